// The board as the searches in this folder see it: a cost for each cell, where 0 means closed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "model/board_planes.hpp"
#include "model/cost_plane.hpp"
#include "model/geometry.hpp"

namespace carom::terrain {

/// A cell's place in a Layout.
using Index = std::uint32_t;

/// Rows with closed cells all round them, so that every cell has eight neighbours.
class Layout {
 public:
  /// Whether every place has an Index.
  [[nodiscard]] static bool fits(const Board& board);
  explicit Layout(const Board& board);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Index stride() const { return stride_; }
  [[nodiscard]] Index index(Cell at) const {
    return static_cast<Index>(at.row + 1) * stride_ + static_cast<Index>(at.col + 1);
  }
  [[nodiscard]] Cell cell(Index at) const {
    return {static_cast<std::int32_t>(at / stride_) - 1,
            static_cast<std::int32_t>(at % stride_) - 1};
  }
  /// What a step adds to an index, modulo 2^32.
  [[nodiscard]] Index offset(Direction way) const {
    return static_cast<Index>(offset_of(way).row) * stride_ +
           static_cast<Index>(offset_of(way).col);
  }

 private:
  Index stride_;
  std::size_t size_;
};

/// Takes a search's marks off the cells, by `unmarked(cell)`. The marks hang together round the
/// start, so it clears ever larger squares until one holds none.
template <class Word, class Unmarked>
void clear_marks(const Board& board, const Layout& layout, Cell start, Word* cells,
                 Unmarked unmarked) {
  Word cleared = 1;
  for (std::int32_t reach = 8; std::exchange(cleared, 0) != 0; reach *= 2) {
    const std::int32_t left = std::max(start.col - reach, 0);
    const std::size_t width = std::min(start.col + reach + 1, board.cols()) - left;
    const std::int32_t bottom = std::min(start.row + reach + 1, board.rows());
    for (std::int32_t row = std::max(start.row - reach, 0); row < bottom; ++row) {
      for (Word& cell : std::span(cells + layout.index({row, left}), width)) {
        const Word plain = unmarked(cell);
        cleared |= cell ^ plain;
        cell = plain;
      }
    }
  }
}

/// Reads runs of cells. It is good until the board next changes.
class CellReader {
 public:
  /// Without `weighs`, every open cell costs 1.
  CellReader(const Board& board, bool weighs);

  /// Enough for every cost.
  [[nodiscard]] CostWidth width() const { return width_; }
  /// `Cost` is as for CostPlane::read(), and holds every cost of that width.
  template <class Cost>
  void read(Cell first, std::span<Cost> costs) const;
  /// The cost of each of these cells, which are open.
  void gather(std::span<const Spot> cells, double* costs) const;
  /// A bit for each of 64 cells from this row-major index on. Those past the board are arbitrary.
  [[nodiscard]] std::uint64_t closed_from(std::uint64_t first) const {
    std::uint64_t bits = 0;
    for (const BitPlane* plane : closed_) bits |= bits_from(*plane, first);
    return bits;
  }

 private:
  const Board& board_;
  const CostPlane* own_costs_;
  CostWidth width_ = CostWidth::half_byte;
  std::vector<const BitPlane*> closed_;
  std::vector<std::pair<const BitPlane*, double>> costly_;
};

/// What a sample of the open cells costs. It picks a search and its tuning, never an answer.
struct CostSample {
  CostSample(const Board& board, bool weighs);

  /// Whether most steps are so near the cheapest that a bound made from that is worth its price.
  [[nodiscard]] bool is_even() const { return median <= 3 * least; }

  double least = 1;
  double median = 1;
};

}  // namespace carom::terrain
