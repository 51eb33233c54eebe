#include "solve/straighten.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "carom/error.hpp"
#include "model/step.hpp"
#include "support/memory.hpp"

namespace carom {
namespace {

/// Steps in just two directions, on to floor of one cost, so that any order of them ties.
struct Stretch {
  Cell from;
  std::span<Move> moves;
};

class Straightener {
 public:
  Straightener(const Game& game, Budget& budget)
      : game_(game), budget_(budget), ticker_(budget), position_(game.start()) {}

  void run(std::span<Move> rest) {
    for (Cell at = game_.start().pieces[0]; !rest.empty();) {
      const std::span<Move> moves = rest.first(measure(at, rest));
      // The last run of like steps may go better with the steps that follow.
      std::size_t done = std::max<std::size_t>(moves.size(), 1);
      if (pull_tight({at, moves})) {
        while (moves[done - 1] == moves.back()) --done;
      }
      for (const Move move : rest.first(done)) at = stepped(at, move.direction);
      rest = rest.subspan(done);
    }
  }

 private:
  /// How many of the moves make a Stretch. It sets `cost_`.
  std::size_t measure(Cell at, std::span<const Move> moves) {
    const Board& board = game_.board();
    cost_ = board.cost(stepped(at, moves[0].direction));
    std::optional<Move> second;
    std::size_t count = 0;
    for (const Move move : moves) {
      at = stepped(at, move.direction);
      if (move != moves[0] && !second) second = move;
      if ((move != moves[0] && move != second) || !is_even(at)) break;
      ++count;
      ticker_.tick();
    }
    return count;
  }

  [[nodiscard]] bool is_even(Cell at) const {
    const Board& board = game_.board();
    return board.contains(at) && type_at(board, at).is(Entry::open) && board.cost(at) == cost_;
  }

  bool can_step(Cell from, Move move) {
    position_.pieces[0] = from;
    return is_even(stepped(from, move.direction)) && step(game_, position_, move).legal();
  }

  /// Like a string: where something holds the route off the line, each side gets a line of its own.
  /// False if the steps are all alike.
  bool pull_tight(Stretch whole) {
    if (std::ranges::adjacent_find(whole.moves, std::not_equal_to()) == whole.moves.end())
      return false;
    for (std::vector<Stretch> parts{whole}; !parts.empty();) {
      const Stretch part = parts.back();
      parts.pop_back();
      const std::size_t bend = follow_line(part);
      if (bend == 0) continue;
      Cell at = part.from;
      for (const Move move : part.moves.first(bend)) at = stepped(at, move.direction);
      parts.insert(parts.end(),
                   {{part.from, part.moves.first(bend)}, {at, part.moves.subspan(bend)}});
    }
    return true;
  }

  /// A depth-first search that always tries the step nearer the line first. It cannot fail, since
  /// the old order is among those that it tries. Returns after how many steps the route is furthest
  /// from the line, or 0 if that is within a cell.
  std::size_t follow_line(Stretch part) {
    const std::span<Move> moves = part.moves;
    const auto turn = std::ranges::adjacent_find(moves, std::not_equal_to());
    if (turn == moves.end()) return 0;
    const std::array<Move, 2> kinds{turn[0], turn[1]};
    const std::int64_t firsts = std::ranges::count(moves, kinds[0]);
    const std::array<std::int64_t, 2> total{firsts, std::ssize(moves) - firsts};
    // What a step of each kind adds to the distance from the line, to some scale.
    const std::array<std::int64_t, 2> drift{total[1], -total[0]};

    const ZeroedArray<std::uint8_t> dead_ends(
        budget_, static_cast<std::size_t>((total[0] + 1) * (total[1] + 1) / 8 + 1),
        Touch::sparsely);
    const auto slot_of = [&](std::array<std::int64_t, 2> taken) {
      return static_cast<std::size_t>(taken[0] * (total[1] + 1) + taken[1]);
    };
    std::array<std::int64_t, 2> taken{};
    Cell at = part.from;
    const auto is_free = [&](std::size_t kind) {
      std::array<std::int64_t, 2> then = taken;
      return ++then[kind] <= total[kind] &&
             (dead_ends[slot_of(then) / 8] >> slot_of(then) % 8 & 1U) == 0 &&
             can_step(at, kinds[kind]);
    };
    for (std::size_t depth = 0; depth < moves.size(); ticker_.tick()) {
      const std::int64_t off = taken[0] * drift[0] + taken[1] * drift[1];
      std::size_t kind = std::abs(off + drift[0]) <= std::abs(off + drift[1]) ? 0 : 1;
      const bool is_best_free = is_free(kind);
      if (!is_best_free) kind ^= 1U;
      if (is_best_free || is_free(kind)) {
        ++taken[kind];
        moves[depth++] = kinds[kind];
        at = stepped(at, kinds[kind].direction);
      } else {
        dead_ends[slot_of(taken) / 8] |= 1U << slot_of(taken) % 8;
        --taken[moves[--depth] == kinds[0] ? 0 : 1];
        at = stepped(at, opposite(moves[depth].direction));
      }
    }

    std::int64_t off = 0;
    std::int64_t furthest = std::max(total[0], total[1]);
    std::size_t bend = 0;
    for (std::size_t depth = 0; depth < moves.size(); ++depth) {
      off += drift[moves[depth] == kinds[0] ? 0 : 1];
      if (std::abs(off) <= furthest) continue;
      furthest = std::abs(off);
      bend = depth + 1;
    }
    return bend;
  }

  const Game& game_;
  Budget& budget_;
  Ticker ticker_;
  Position position_;
  double cost_ = 1;
};

}  // namespace

void check_can_straighten(const Game& game) {
  constexpr Features known(version_1_any_tiles, terrain_features);
  if (game.rules().walking() && game.features().within(known)) return;
  throw Error("straight is for walk and dig, on a board with no mechanics but walls and terrain");
}

void straighten(const Game& game, Route& route, Budget& budget) {
  Straightener(game, budget).run(route);
}

}  // namespace carom
