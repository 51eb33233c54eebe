#include "model/step.hpp"

#include "model/rule_book.hpp"

namespace carom {
namespace {

/// Whether a walker could get there in two straight steps.
bool can_go_round(const Board& board, Cell at, Direction first, Direction second) {
  const Cell corner = neighbour(at, first);
  return board.contains(corner) && type_at(board, corner).is(Entry::open) &&
         !board.thin_wall(at, first) && !board.thin_wall(corner, second);
}

/// It stands apart from the rule book, which the searches compile, since diagonals go with no
/// mechanic: the board never changes, and each tile is the same from every side.
Step step_diagonally(const Game& game, Movers& movers, Direction heading,
                     std::vector<Event>* events) {
  const Board& board = game.board();
  const Cell at = movers.pieces[0];
  const Cell next = stepped(at, heading);
  if (!board.contains(next)) {
    return {game.rules().edge == Edge::fall ? Outcome::leaves_board : Outcome::blocked};
  }
  const Direction vertical = vertical_part(heading);
  const Direction horizontal = horizontal_part(heading);
  if (game.rules().diagonal == Diagonal::strict &&
      !(can_go_round(board, at, vertical, horizontal) &&
        can_go_round(board, at, horizontal, vertical))) {
    return {Outcome::cuts_corner};
  }
  const Tile tile = board.tile(next);
  const TileType& type = type_of(board, tile);
  if (events != nullptr) {
    events->push_back(
        {type.is(Entry::open) ? EventKind::entered : EventKind::bumped, 0, heading, tile, next});
  }
  if (type.is(Entry::pit)) return {Outcome::enters_pit};
  if (type.is(Entry::solid)) return {type.breakable ? Outcome::too_many_breaks : Outcome::blocked};
  movers.pieces[0] = next;
  return {.outcome = game.is_won(movers) ? Outcome::won : Outcome::moved, .distance = 1};
}

}  // namespace

Step step(const Game& game, Position& position, Move move, std::vector<Event>* events,
          Changes* changes) {
  Movers& movers = position;
  if (is_diagonal(move.direction)) return step_diagonally(game, movers, move.direction, events);
  const Movers before = movers;
  const auto report = [events](const Event& event) {
    if (events != nullptr) events->push_back(event);
  };
  PlainGround ground(game, position);
  Changes own;
  const auto restore = [&] {
    take_back(ground, own);
    movers = before;
  };
  Step made;
  try {
    made = RuleBook(game, ground, movers, game.piece_count(), own, report).play(move);
  } catch (...) {
    restore();
    throw;
  }
  if (!made.legal()) {
    restore();
    return made;
  }
  if (made.broken) change_tile(ground, own, *made.broken, Tile::floor);
  if (changes != nullptr) changes->insert(changes->end(), own.begin(), own.end());
  return made;
}

}  // namespace carom
