#pragma once

#include <cstdint>

#include "carom/board.hpp"

namespace carom::python {

/// A rectangle of bytes in any layout. A step may be negative or 0.
struct ByteBlock {
  const std::uint8_t* first = nullptr;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::int64_t row_step = 0;
  std::int64_t col_step = 0;

  [[nodiscard]] const std::uint8_t* at(std::int64_t row, std::int64_t col) const {
    return first + row * row_step + col * col_step;
  }
};

/// Lays the block on the board with its top left on `corner`, and makes a wall of each cell whose
/// byte is nonzero. O(bytes), in constant memory.
void add_walls(Board& board, Cell corner, const ByteBlock& block);

}  // namespace carom::python
