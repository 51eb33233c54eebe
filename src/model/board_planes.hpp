// The engines' view of a board: its bit planes.
#pragma once

#include <bit>
#include <cstdint>

#include "carom/board.hpp"

namespace carom {

/// A plane whose count is above 0 has been grown to the whole board. Any other may have no words.
struct detail::BoardPlanes {
  /// Bit `row * cols + col`. Floor has no plane.
  static const BitPlane& tiles(const Board& board, Tile tile) {
    return board.tiles_[static_cast<std::size_t>(tile) - 1];
  }
  /// Bit `row * cols + col` is the thin wall above that cell, for rows 0 to `rows`.
  static const BitPlane& walls_above(const Board& board) { return board.walls_above_; }
  /// Bit `row * (cols + 1) + col` is the thin wall left of that cell, for columns 0 to `cols`.
  static const BitPlane& walls_left(const Board& board) { return board.walls_left_; }

  /// How many tiles after floor have a plane.
  static std::size_t count(const Board& board) { return board.tiles_.size(); }
  /// Null unless cells have costs of their own.
  static const CostPlane* costs(const Board& board) { return board.costs_.get(); }
  static const std::shared_ptr<const TileTable>& table(const Board& board) { return board.table_; }

  /// Gives a board with no tiles of its own those of another.
  static void share_table(Board& board, const Board& other) { board.table_ = other.table_; }
  static void adopt(Board& board, TilePlanes tiles) { board.tiles_ = std::move(tiles); }
};

using detail::BitPlane;
using detail::BoardPlanes;

/// 64 bits from `first_bit` on, which must lie on the board.
inline std::uint64_t bits_from(const BitPlane& plane, std::uint64_t first_bit) {
  if (plane.count() == 0) return 0;
  const std::uint64_t* word = plane.words().data() + first_bit / 64;
  const unsigned shift = first_bit % 64;
  return word[0] >> shift | word[1] << 1U << (63 - shift);
}

/// Calls `visit` with the index of each set bit, in order.
template <class Visit>
void for_each_bit(std::span<const std::uint64_t> words, Visit visit) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) {
      visit(std::uint64_t{i} * 64 + std::countr_zero(rest));
    }
  }
}

/// Calls `visit` with the row-major index of each cell that holds a tile other than floor.
template <class Visit>
void for_each_cell_of(const Board& board, Tile tile, Visit visit) {
  if (board.count(tile) == 0) return;
  for_each_bit(BoardPlanes::tiles(board, tile).words(),
               [&](std::uint64_t index) { visit(static_cast<std::uint32_t>(index)); });
}

inline bool has_thin_walls(const Board& board) {
  return BoardPlanes::walls_above(board).count() + BoardPlanes::walls_left(board).count() > 0;
}

/// Throws Error unless a board may have this size. It allocates nothing.
void check_board_size(std::int64_t rows, std::int64_t cols);

}  // namespace carom
