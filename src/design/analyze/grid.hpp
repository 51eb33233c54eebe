// A board as a byte a cell, quick to slide over and to edit.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <utility>

#include "design/analyze/cell_set.hpp"
#include "model/board_planes.hpp"
#include "model/game.hpp"
#include "model/geometry.hpp"

namespace carom::analysis {

/// The first five are those of Tile.
enum class Ground : std::uint8_t { floor, wall, bedrock, rough, pit, outside, slash, backslash };

/// Calls `visit` with each cell that holds a tile other than floor, in reading order.
template <class Visit>
void for_each_tile(const Board& board, Tile tile, Visit visit) {
  const BitPlane& plane = BoardPlanes::tiles(board, tile);
  if (plane.count() == 0) return;
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    for (std::int32_t col = 0; col < board.cols(); col += 64) {
      std::uint64_t bits = bits_from(plane, index_of(board, {row, col}));
      if (board.cols() - col < 64) bits &= (std::uint64_t{1} << (board.cols() - col)) - 1;
      for (; bits != 0; bits &= bits - 1) visit(Cell{row, col + std::countr_zero(bits)});
    }
  }
}

class Grid {
 public:
  /// Whether it knows every tile of this board.
  [[nodiscard]] static bool handles(const Board& board);

  Grid(const Game& game, Budget& budget);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Ground ground(Spot at) const { return Ground(bytes_[at] & ground_bits); }
  [[nodiscard]] bool is_goal(Spot at) const { return (bytes_[at] & goal_bit) != 0; }
  /// Whether a thin wall bars the way into a cell with this heading.
  [[nodiscard]] bool fenced(Spot into, Direction heading) const {
    return (bytes_[into] & fence_bit(heading)) != 0;
  }
  /// Whether a sliding piece comes to a halt in front of this cell.
  [[nodiscard]] bool halts(Spot into, Direction heading) const {
    return (halting_ >> (bytes_[into] & ground_bits) & 1U) != 0 || fenced(into, heading);
  }

  /// Turns a wall into floor, or floor into a wall.
  void flip(Spot at) {
    bytes_[at] ^= static_cast<std::uint8_t>(Ground::wall);
    if (is_small()) mark_stops(at);
    if (remembers_runs_) forget_runs_beside(at);
  }

  /// How many cells ahead are bare floor that a piece slides straight over.
  [[nodiscard]] std::uint32_t run_ahead(Spot at, Direction heading) {
    if (!is_small()) return step_ahead(at, heading);
    const auto [line, place] = line_through(at, heading);
    const std::uint64_t stops = stops_[static_cast<std::size_t>(heading)][line];
    const bool forward = heading == Direction::down || heading == Direction::right;
    return static_cast<std::uint32_t>(forward ? std::countr_zero(stops >> (place + 1))
                                              : std::countl_zero(stops << (64 - place)));
  }

 private:
  static constexpr std::uint8_t ground_bits = 7;
  static constexpr std::uint8_t goal_bit = 8;
  static constexpr std::uint32_t long_run = 128;
  static constexpr std::uint8_t fence_bit(Direction heading) {
    return static_cast<std::uint8_t>(16U << static_cast<unsigned>(heading));
  }

  [[nodiscard]] bool ends_run(Spot at, Direction heading) const {
    return (bytes_[at] & (ground_bits | goal_bit | fence_bit(heading))) != 0;
  }

  // A small board keeps a word for each line, and so finds the end of a run with no loop.
  [[nodiscard]] bool is_small() const { return reciprocal_ != 0; }
  [[nodiscard]] std::pair<Spot, Spot> line_through(Spot at, Direction heading) const {
    const Spot row = at * reciprocal_ >> 20U;
    const Spot col = at - row * layout_.step(Direction::down);
    return is_vertical(heading) ? std::pair(col, row) : std::pair(row, col);
  }
  void mark_stops(Spot at);

  std::uint32_t step_ahead(Spot at, Direction heading);
  std::uint32_t long_run_ahead(Spot at, Direction heading);
  void forget_runs_beside(Spot at);
  [[nodiscard]] std::int64_t place_along(Spot at, Direction heading) const;

  Layout layout_;
  BudgetVector<std::uint8_t> bytes_;
  unsigned halting_;     // A bit for each Ground.
  Spot reciprocal_ = 0;  // 2^20 over the stride, rounded up.
  std::array<std::array<std::uint64_t, 64>, 4> stops_{};
  // For each heading, the long runs found so far, so that many slides along one cost its length
  // only once. Each maps its last cell to its first, as places along the heading.
  std::array<std::map<std::int64_t, std::int64_t>, 4> runs_;
  bool remembers_runs_ = false;
};

}  // namespace carom::analysis
