#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/detail/bit_plane.hpp"
#include "carom/tile.hpp"

namespace carom {

inline constexpr std::int64_t max_board_side = std::int64_t{1} << 24;
inline constexpr std::int64_t max_board_cells = std::int64_t{1} << 32;

/// [row, col], from 0 at the top left. Cells order as they are read.
struct Cell {
  std::int32_t row = 0;
  std::int32_t col = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

/// An unbreakable wall along one side of a cell.
struct ThinWall {
  Cell at;
  Direction side = Direction::right;

  friend constexpr auto operator<=>(const ThinWall&, const ThinWall&) = default;
};

enum class Slant : std::uint8_t { slash, backslash };

/// A diagonal on a floor cell. It turns every sliding piece but the one named `colour`.
struct Deflector {
  Cell at;
  Slant slant = Slant::slash;
  std::string colour;

  friend bool operator==(const Deflector&, const Deflector&) = default;
};

/// The part of a level that does not move. It takes a bit a cell for each kind of tile in use.
/// Calls cost O(1) unless they say otherwise, and throw Error for a cell off the board.
class Board {
 public:
  /// A board with no cells, to be assigned later.
  Board() = default;

  /// All floor. Each side is 1 to max_board_side, and the area at most max_board_cells.
  Board(std::int64_t rows, std::int64_t cols);

  /// Reads `rows * cols` values in row-major order; nonzero is a wall. O(cells).
  template <class Value>
  static Board from_array(const Value* walls, std::int64_t rows, std::int64_t cols);

  /// Reads a cost for each cell, where 0 or infinity is a wall. Cell [row, col] is
  /// `costs[row * row_stride + col * col_stride]`. O(cells). Throws Error as add_costs() does.
  template <class Value>
  static Board from_costs(const Value* costs, std::int64_t rows, std::int64_t cols,
                          std::int64_t row_stride, std::int64_t col_stride);

  [[nodiscard]] std::int32_t rows() const noexcept { return rows_; }
  [[nodiscard]] std::int32_t cols() const noexcept { return cols_; }
  [[nodiscard]] bool contains(Cell at) const noexcept {
    return at.row >= 0 && at.row < rows_ && at.col >= 0 && at.col < cols_;
  }

  [[nodiscard]] Tile tile(Cell at) const {
    const std::uint64_t bit = checked_index(at);
    for (std::size_t plane = 0; plane < tiles_.size(); ++plane) {
      if (tiles_[plane].test(bit)) return static_cast<Tile>(plane + 1);
    }
    return Tile::floor;
  }
  /// The first tile of each kind costs O(cells). Any tile but floor replaces a deflector.
  void set_tile(Cell at, Tile tile);
  /// Makes a wall of each cell whose value is nonzero, reading on in row-major order from
  /// `first`. The other cells stay as they are. O(values), by vector compare.
  void add_walls(Cell first, std::span<const std::uint8_t> values);
  /// How many cells hold this tile.
  [[nodiscard]] std::int64_t count(Tile tile) const noexcept;

  /// Of a step on to the cell: its own cost, or where that is 1, its tile's.
  [[nodiscard]] double cost(Cell at) const;
  /// Whether any cell has been given a cost of its own. Those take half a byte a cell if they are
  /// whole and at most 16, and otherwise the fewest of 1, 2, 4 and 8 bytes that lose nothing.
  [[nodiscard]] bool has_costs() const noexcept { return costs_ != nullptr; }
  /// Gives a cell its own cost, above 0 and at most max_cost. It takes O(cells) the first time that
  /// a copy of a board is changed, and when the costs come to need more bytes.
  void set_cost(Cell at, double cost);
  /// Gives cells their own costs, reading on in row-major order from `first`. A value of 0 or
  /// infinity makes a wall. O(values). Throws Error for one that is negative, NaN or too large.
  void add_costs(Cell first, std::span<const double> values);

  /// Adds a kind of tile, for set_tile(). `symbol` is its character in files: any but . # X _ O S G
  /// and $. A board takes up to 120. Throws Error for properties with no meaning. O(kinds^2).
  Tile define_tile(std::string_view symbol, const TileProperties& properties);
  /// The kinds of tile are Tile{0} up to, but not including, this many.
  [[nodiscard]] std::size_t tile_kinds() const noexcept;
  /// These two throw Error for a tile that the board does not know, and last until define_tile().
  [[nodiscard]] const TileProperties& properties(Tile tile) const;
  /// Empty for what is left of a tile of the board's own when its gem is taken.
  [[nodiscard]] std::string_view symbol(Tile tile) const;

  [[nodiscard]] bool thin_wall(Cell at, Direction side) const;
  /// Either of the two cells may name the wall between them. The rim takes thin walls too.
  void set_thin_wall(Cell at, Direction side, bool present = true);
  /// Each thin wall once, sorted, by its `down` or `right` side wherever it has one. O(cells).
  [[nodiscard]] std::vector<ThinWall> thin_walls() const;

  /// The deflector on a cell, or null. O(log deflectors).
  [[nodiscard]] const Deflector* deflector(Cell at) const noexcept;
  /// The cell must be plain floor. O(deflectors).
  void set_deflector(Deflector deflector);
  void remove_deflector(Cell at);
  /// In reading order.
  [[nodiscard]] const std::vector<Deflector>& deflectors() const noexcept { return deflectors_; }

  /// A board's own tiles are compared by what they do, not by their characters. O(cells).
  friend bool operator==(const Board& a, const Board& b);

 private:
  friend struct detail::BoardPlanes;

  void check_tile(Tile tile) const;
  void check_run(Cell first, std::size_t cells) const;
  [[nodiscard]] detail::CostPlane& costs_to_change();
  [[noreturn]] void throw_outside(Cell at) const;
  [[nodiscard]] std::uint64_t checked_index(Cell at) const {
    if (!contains(at)) throw_outside(at);
    return static_cast<std::uint64_t>(std::int64_t{at.row} * cols_ + at.col);
  }

  std::int32_t rows_ = 0;
  std::int32_t cols_ = 0;
  detail::TilePlanes tiles_;
  detail::BitPlane walls_above_;  // (rows + 1) x cols
  detail::BitPlane walls_left_;   // rows x (cols + 1)
  std::vector<Deflector> deflectors_;
  std::shared_ptr<const detail::TileTable> table_;  // Null without tiles of its own.
  std::shared_ptr<detail::CostPlane> costs_;        // Shared between copies until one changes it.
};

template <class Value>
Board Board::from_array(const Value* walls, std::int64_t rows, std::int64_t cols) {
  Board board(rows, cols);
  std::array<std::uint8_t, 4096> chunk{};
  const std::int64_t cells = rows * cols;
  for (std::int64_t done = 0; done < cells; done += std::ssize(chunk)) {
    const std::int64_t size = std::min<std::int64_t>(std::ssize(chunk), cells - done);
    std::transform(walls + done, walls + done + size, chunk.begin(),
                   [](const Value& value) { return value != Value{}; });
    const Cell first{static_cast<std::int32_t>(done / cols),
                     static_cast<std::int32_t>(done % cols)};
    board.add_walls(first, {chunk.data(), static_cast<std::size_t>(size)});
  }
  return board;
}

template <class Value>
Board Board::from_costs(const Value* costs, std::int64_t rows, std::int64_t cols,
                        std::int64_t row_stride, std::int64_t col_stride) {
  Board board(rows, cols);
  std::array<double, 256> chunk{};
  // A band of rows goes across together, so that a column-major array is read from the cache.
  const std::int64_t band = col_stride == 1 ? 1 : 64;
  for (std::int64_t top = 0; top < rows; top += band) {
    for (std::int64_t left = 0; left < cols; left += std::ssize(chunk)) {
      const std::int64_t size = std::min<std::int64_t>(std::ssize(chunk), cols - left);
      for (std::int64_t row = top; row < std::min(top + band, rows); ++row) {
        const Value* first = costs + row * row_stride + left * col_stride;
        for (std::int64_t i = 0; i < size; ++i) {
          chunk[static_cast<std::size_t>(i)] = static_cast<double>(first[i * col_stride]);
        }
        board.add_costs({static_cast<std::int32_t>(row), static_cast<std::int32_t>(left)},
                        {chunk.data(), static_cast<std::size_t>(size)});
      }
    }
  }
  return board;
}

}  // namespace carom
