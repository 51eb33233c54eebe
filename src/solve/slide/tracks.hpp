// A board packed so that a slide costs a scan of bits, not a step for each cell.
#pragma once

#include <cstddef>

#include "carom/board.hpp"
#include "model/geometry.hpp"
#include "solve/slide/lanes.hpp"

namespace carom::slide {

/// Marks every cell that is not plain floor, and the cells on both sides of each thin wall.
class Tracks {
 public:
  explicit Tracks(const Board& board);

  [[nodiscard]] static std::size_t bytes_for(const Board& board) {
    return static_cast<std::size_t>(cell_count(board) / 4);
  }

  /// Takes in a cell's new tile.
  void update(const Board& board, Cell at);

  /// True only if every mark simply blocks: the board has only floor, walls and bedrock.
  [[nodiscard]] bool only_blocks() const { return only_blocks_; }

  /// The last cell before the next mark or the edge. That is `from` itself if either is adjacent.
  [[gnu::always_inline]] Cell run_up(Cell from, Direction direction) {
    switch (direction) {
      case Direction::up:
        return {columns_.previous(from.col, from.row) + 1, from.col};
      case Direction::down:
        return {columns_.next(from.col, from.row) - 1, from.col};
      case Direction::left:
        return {from.row, rows_.previous(from.row, from.col) + 1};
      default:
        break;
    }
    return {from.row, rows_.next(from.row, from.col) - 1};
  }

 private:
  struct Marks;
  Tracks(const Board& board, Marks marks);

  bool only_blocks_;
  Lanes columns_;
  Lanes rows_;
};

}  // namespace carom::slide
