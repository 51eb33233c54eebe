#include "render/playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "carom/error.hpp"
#include "carom/playthrough.hpp"
#include "model/geometry.hpp"
#include "render/standing.hpp"

namespace carom::render {
namespace {

void check_fits(const Level& level, const Overlay& overlay, const Playback& playback) {
  const Board& board = level.board;
  const auto check = [&](Cell at, std::string_view what) {
    if (board.contains(at)) return;
    throw Error(fmt::format("cannot draw {} at {}, which is off the {}x{} board", what,
                            to_string(at), board.rows(), board.cols()));
  };
  if (cell_count(board) == 0) throw Error("cannot draw a board with no cells");
  if (level.pieces.size() > max_pieces) {
    throw Error(fmt::format("cannot draw more than {} pieces", max_pieces));
  }
  for (const Piece& piece : level.pieces) check(piece.at, "a piece");
  for (const Goal& goal : level.goals) check(goal.at, "a goal");
  for (const Cell at : level.blocks) check(at, "a block");
  for (const Cell at : level.targets) check(at, "a target");
  for (const Cell at : overlay.idle_things) check(at, "an idle thing");
  for (const WrongTurn& turn : overlay.wrong_turns) {
    for (const Cell at : {turn.from, turn.to}) check(at, "a wrong turn");
  }
  for (const Marking& marking : markings_of(overlay, playback)) {
    for (const Cell at : marking.cells) check(at, marking.look.phrase);
  }
  if (!overlay.flow.empty() && (std::ssize(overlay.flow) != cell_count(board) ||
                                std::ranges::max(overlay.flow) > eight_directions.back())) {
    throw Error(
        "the flow field does not fit the board; it needs a direction, or none, for each cell");
  }
  if (!overlay.heat.empty() && std::ssize(overlay.heat) != cell_count(board)) {
    throw Error(fmt::format("the heat map has {} values, but the board has {} cells",
                            overlay.heat.size(), cell_count(board)));
  }
}

/// Gives each event of a move its moment, and adds it to its track or to the changes.
void follow(Playback& playback, const Level& level, Standing& standing,
            std::span<const Event> events) {
  std::array<double, max_pieces> piece_beats{};
  double block_beat = 0;
  for (const Event& event : events) {
    standing.apply(level, event);
    double& beat = piece_beats[event.piece];
    const std::size_t block = level.pieces.size() + standing.moving_block;
    const auto extend = [&](std::size_t track, double& clock) {
      playback.tracks[track].push_back(event);
      playback.beats[track].push_back(clock += is_jump(event) ? 0 : 1);
    };
    const auto change = [&](double when) {
      playback.changes.push_back({{playback.moves, when}, event.at, event.tile, standing.flags});
    };
    switch (event.kind) {
      case EventKind::entered:
      case EventKind::jumped:
        extend(event.piece, beat);
        break;
      case EventKind::pushed:
        block_beat = beat;
        break;
      case EventKind::block_entered:
      case EventKind::block_jumped:
        extend(block, block_beat);
        break;
      case EventKind::dropped:
        if (standing.gone[event.piece]) playback.ends[event.piece] = {playback.moves, beat};
        break;
      case EventKind::filled:
        playback.ends[block] = {playback.moves, block_beat};
        change(block_beat);
        break;
      case EventKind::changed:
        change(beat + 0.5);
        break;
      case EventKind::took:
      case EventKind::switched:
        change(beat);
        break;
      default:
        break;
    }
  }
}

void add_move(Playback& playback, const Level& level, Standing& standing,
              std::span<const Event> events) {
  const std::int64_t move = ++playback.moves;
  std::vector<std::size_t> firsts;
  firsts.reserve(playback.tracks.size());
  for (const Track& track : playback.tracks) firsts.push_back(track.size() - 1);
  follow(playback, level, standing, events);
  for (std::size_t track = 0; track < firsts.size(); ++track) {
    const Leg leg{move, track, firsts[track], playback.tracks[track].size() - 1};
    if (leg.last == leg.first) continue;
    (track < level.pieces.size() ? playback.legs : playback.block_legs).push_back(leg);
  }
  for (const Event& event : events) {
    if (event.kind != EventKind::broke) continue;
    // A wall that the piece goes into must be gone by the time that it sets out.
    const bool entered = playback.tracks[event.piece].back().at == event.at;
    playback.breaks.push_back({event.at, entered ? move - 1 : move});
    playback.broken.push_back(event.at);
  }
}

}  // namespace

bool is_step(const Event& from, const Event& to) {
  return !is_jump(to) && stepped(from.at, to.direction) == to.at;
}

Playback playback_of(const Level& level, const Overlay& overlay) {
  Playback playback{
      .broken = overlay.broken,
      .walking = level.settings.rules == Rules::walk || level.settings.rules == Rules::dig};
  check_fits(level, overlay, playback);
  for (const Piece& piece : level.pieces) playback.tracks.push_back({{.at = piece.at}});
  for (const Cell at : level.blocks) playback.tracks.push_back({{.at = at}});
  playback.beats.resize(playback.tracks.size(), {0.0});
  playback.ends.resize(playback.tracks.size());
  if (!overlay.route.empty()) {
    Playthrough game(level);
    Standing standing = Standing::of(game);
    standing.blocks = level.blocks;
    // A piece may start on a gem or a key.
    for (const Piece& piece : level.pieces) {
      if (!type_at(level.board, piece.at).acts) continue;
      playback.changes.push_back({{1, 0}, piece.at, game.tile(piece.at), standing.flags});
    }
    for (const Move move : overlay.route) {
      const MoveResult result = game.move(move);
      if (!result.legal) break;
      add_move(playback, level, standing, result.events);
    }
  }
  std::ranges::sort(playback.broken);
  playback.broken.erase(std::ranges::unique(playback.broken).begin(), playback.broken.end());
  return playback;
}

std::array<Marking, 5> markings_of(const Overlay& overlay, const Playback& playback) {
  return {{{{Symbol::idle_wall, "an idle wall"}, overlay.idle_walls},
           {{Symbol::added_wall, "an added wall"}, overlay.added},
           {{Symbol::removed_wall, "a removed wall"}, overlay.removed},
           {{Symbol::broken_wall, "a broken wall"}, playback.broken},
           {{Symbol::trap, "a trap"}, overlay.traps}}};
}

bool has_open_edge(const Level& level) {
  const Settings defaults = Settings{.rules = level.settings.rules}.with_defaults();
  return (level.settings.edge ? level.settings.edge : defaults.edge) == Edge::fall;
}

}  // namespace carom::render
