#include "model/play.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace carom {
namespace {

std::string why_not(Outcome outcome, const RuleSet& rules) {
  switch (outcome) {
    case Outcome::blocked:
      return "the way is blocked, so nothing moves";
    case Outcome::enters_pit:
      return "it enters a pit";
    case Outcome::leaves_board:
      return "it leaves the board";
    case Outcome::too_many_breaks:
      return rules.max_breaks == 0
                 ? "a wall is in the way, and none may be broken"
                 : fmt::format("it breaks more than {}", counted(rules.max_breaks, "wall"));
    case Outcome::ends_on_deflector:
      return "it ends on a deflector";
    case Outcome::never_ends:
      return "it goes round and round for ever";
    case Outcome::block_never_stops:
      return "the block would slide for ever";
    case Outcome::cuts_corner:
      return "it cuts a corner, which diagonal: strict does not allow";
    case Outcome::wrong_piece_drops:
      return "a piece drops into a hole where it does not win";
    case Outcome::moved:
    case Outcome::won:
      break;
  }
  return {};
}

}  // namespace

std::string Play::make(const Game& game, Move move, std::vector<Event>* events, Changes* changes) {
  outcome = Outcome::blocked;
  if (won) return "the level is already won";
  if (moves >= game.rules().max_moves) {
    return fmt::format("the level allows only {}", counted(moves, "move"));
  }
  if (move.piece >= game.piece_count()) return "there is no such piece";
  if (move.direction > eight_directions.back()) return "there is no such direction";
  if (is_diagonal(move.direction) && game.rules().diagonal == Diagonal::never) {
    return "the level allows no diagonal steps";
  }
  const Step made = step(game, position, move, events, changes);
  outcome = made.outcome;
  if (!made.legal()) return why_not(made.outcome, game.rules());
  ++moves;
  distance += made.distance;
  pushes += made.pushed ? 1 : 0;
  if (game.has_terrain()) cost.add(move.direction, game.board().cost(position.pieces[0]));
  won = made.outcome == Outcome::won;
  if (made.broken) broken.push_back(*made.broken);
  return {};
}

Replay replay(const Game& game, const Route& route) {
  Play play(game);
  Replay replay;
  for (const Move move : route) {
    replay.reason = play.make(game, move);
    if (replay.reason.empty()) continue;
    replay.bad_move = play.moves + 1;
    break;
  }
  replay.won = play.won && !replay.bad_move;
  if (!replay.won && !replay.bad_move) replay.reason = "the route ends before the level is won";
  replay.moves = play.moves;
  replay.breaks = play.position.breaks;
  replay.distance = play.distance;
  replay.pushes = play.pushes;
  replay.cost = play.cost.total();
  replay.blocks.assign(play.position.blocks.begin(), play.position.blocks.end());
  replay.broken = std::move(play.broken);
  replay.pieces.assign(play.position.pieces.begin(),
                       play.position.pieces.begin() + game.piece_count());
  return replay;
}

Replay replay(const Level& level, const Route& route) { return replay(Game(level), route); }

std::vector<Visit> trace(const Level& level, const Route& route) {
  const Game game(level);
  Play play(game);
  std::vector<Visit> visits;
  visits.reserve(game.piece_count() + route.size());
  for (std::size_t piece = 0; piece < game.piece_count(); ++piece) {
    visits.push_back({0, play.position.pieces[piece], static_cast<std::uint8_t>(piece)});
  }
  std::vector<Event> events;
  for (const Move move : route) {
    events.clear();
    if (!play.make(game, move, &events).empty()) break;
    for (const Event& event : events) {
      if (event.kind != EventKind::entered && event.kind != EventKind::jumped) continue;
      visits.push_back({play.moves, event.at, event.piece});
    }
  }
  return visits;
}

}  // namespace carom
