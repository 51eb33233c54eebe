#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "carom/control.hpp"
#include "carom/level.hpp"
#include "carom/route.hpp"

namespace carom {

/// Every position that play can reach, the start first and then by distance from it. They are the
/// positions of analyze(). `max_moves` is not heeded, and only moves are counted.
struct HintTable {
  /// `solved`, `unsolvable`, or `limit` with no positions.
  Status status = Status::limit;
  /// Every move that a player can try.
  std::vector<Move> moves;

  /// For each position, the fewest moves left to win, or -1 in a trap.
  std::vector<std::int32_t> moves_left;
  /// For each position, and each of `moves`: where it leads, or -1 if it is not legal.
  std::vector<std::int32_t> next;
  /// For each position, and each of Level::pieces: where it stands.
  std::vector<Cell> pieces;

  /// What else a position holds.
  struct State {
    /// These two are in reading order.
    std::vector<Cell> blocks;
    /// The cells that differ from the board, with what they hold.
    std::vector<std::pair<Cell, Tile>> tiles;
    /// The keys and switches that are on, by name, sorted.
    std::vector<std::string> flags;
    /// Each has a bit for each piece: it has dropped under `tilt`, or under `must_turn` it has
    /// moved up or down, or left or right.
    std::uint32_t dropped = 0;
    std::uint32_t moved_vertically = 0;
    std::uint32_t moved_horizontally = 0;

    friend bool operator==(const State&, const State&) = default;
  };
  /// One for each position, or none if none has anything in it.
  std::vector<State> states;

  /// For people: which limit was reached. The words may change.
  std::string reason;

  /// Whether this move, an index into `moves`, lowers the moves left.
  [[nodiscard]] bool is_best(std::size_t position, std::size_t move) const {
    const std::int32_t to = next[position * moves.size() + move];
    return to >= 0 && moves_left[position] > 0 &&
           moves_left[static_cast<std::size_t>(to)] == moves_left[position] - 1;
  }
};

/// It costs what the positions of analyze() do, so set limits. Any number of threads may call it at
/// once. Throws Error for an invalid level.
[[nodiscard]] HintTable hint_table(const Level& level, const Control& control = {});

}  // namespace carom
