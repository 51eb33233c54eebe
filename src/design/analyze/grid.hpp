// A board as a byte a cell, quick to slide over and to edit.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>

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
    if (remembers_runs_) forget_runs_beside(at);
  }

  /// How many cells ahead are bare floor that a piece slides straight over.
  [[nodiscard]] std::uint32_t run_ahead(Spot at, Direction heading) {
    const Spot step = layout_.step(heading);
    const unsigned mask = ground_bits | goal_bit | fence_bit(heading);
    for (std::uint32_t length = 0; length < long_run; ++length) {
      at += step;
      if ((bytes_[at] & mask) != 0) return length;
    }
    return long_run + long_run_ahead(at, heading);
  }

 private:
  static constexpr std::uint8_t ground_bits = 7;
  static constexpr std::uint8_t goal_bit = 8;
  static constexpr std::uint32_t long_run = 128;
  static constexpr std::uint8_t fence_bit(Direction heading) {
    return static_cast<std::uint8_t>(16U << static_cast<unsigned>(heading));
  }

  std::uint32_t long_run_ahead(Spot at, Direction heading);
  void forget_runs_beside(Spot at);
  [[nodiscard]] std::int64_t place_along(Spot at, Direction heading) const;

  Layout layout_;
  BudgetVector<std::uint8_t> bytes_;
  unsigned halting_;  // A bit for each Ground.
  // For each heading, the long runs found so far, so that many slides along one cost its length
  // only once. Each maps its last cell to its first, as places along the heading.
  std::array<std::map<std::int64_t, std::int64_t>, 4> runs_;
  bool remembers_runs_ = false;
};

}  // namespace carom::analysis
