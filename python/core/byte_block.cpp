#include "byte_block.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

namespace carom::python {
namespace {

// A tile is a cache line of each column, and fits the first-level cache. Its width is no power of
// two, so that its rows do not fall on the same few cache sets.
constexpr std::int64_t tile_rows = 64;
constexpr std::int64_t tile_cols = 320;

using Square = std::array<std::uint64_t, 8>;

/// Swaps the top right and bottom left quarters of every square of 2 * Side bytes a side.
template <std::size_t Side>
void swap_quarters(Square& words, std::uint64_t left_halves) {
  for (std::size_t row = 0; row < words.size(); ++row) {
    if ((row & Side) != 0) continue;
    const std::uint64_t change = ((words[row] >> (8 * Side)) ^ words[row + Side]) & left_halves;
    words[row] ^= change << (8 * Side);
    words[row + Side] ^= change;
  }
}

void transpose_square(const std::uint8_t* from, std::int64_t from_step, std::uint8_t* to,
                      std::int64_t to_step) {
  Square words;
  for (std::int64_t i = 0; i < 8; ++i) std::memcpy(&words[i], from + i * from_step, 8);
  swap_quarters<4>(words, 0x00000000FFFFFFFF);
  swap_quarters<2>(words, 0x0000FFFF0000FFFF);
  swap_quarters<1>(words, 0x00FF00FF00FF00FF);
  for (std::int64_t i = 0; i < 8; ++i) std::memcpy(to + i * to_step, &words[i], 8);
}

/// Copies a tile into row-major order: by 8x8 squares if its columns are runs, and the rest singly.
void gather(const ByteBlock tile, std::uint8_t* out) {
  const bool by_squares = tile.row_step == 1 && std::endian::native == std::endian::little;
  const std::int64_t square_rows = by_squares ? tile.rows / 8 * 8 : 0;
  const std::int64_t square_cols = tile.cols / 8 * 8;
  for (std::int64_t col = 0; col < square_cols; col += 8) {
    for (std::int64_t row = 0; row < square_rows; row += 8) {
      transpose_square(tile.at(row, col), tile.col_step, out + row * tile.cols + col, tile.cols);
    }
  }
  for (std::int64_t row = 0; row < tile.rows; ++row) {
    for (std::int64_t col = row < square_rows ? square_cols : 0; col < tile.cols; ++col) {
      out[row * tile.cols + col] = *tile.at(row, col);
    }
  }
}

/// For a block whose rows are runs of bytes.
void add_rows(Board& board, Cell corner, const ByteBlock& block) {
  if (block.cols == board.cols() && block.row_step == block.cols) {
    board.add_walls(corner, {block.first, static_cast<std::size_t>(block.rows * block.cols)});
    return;
  }
  for (std::int32_t row = 0; row < block.rows; ++row) {
    board.add_walls({corner.row + row, corner.col},
                    {block.at(row, 0), static_cast<std::size_t>(block.cols)});
  }
}

}  // namespace

void add_walls(Board& board, Cell corner, const ByteBlock& block) {
  if (block.col_step == 1) {
    add_rows(board, corner, block);
    return;
  }
  std::array<std::uint8_t, tile_rows * tile_cols> buffer;
  for (std::int32_t left = 0; left < block.cols; left += tile_cols) {
    for (std::int32_t top = 0; top < block.rows; top += tile_rows) {
      const std::int64_t rows = std::min(tile_rows, block.rows - top);
      const std::int64_t cols = std::min(tile_cols, block.cols - left);
      gather({block.at(top, left), rows, cols, block.row_step, block.col_step}, buffer.data());
      add_rows(board, {corner.row + top, corner.col + left}, {buffer.data(), rows, cols, cols, 1});
    }
  }
}

}  // namespace carom::python
