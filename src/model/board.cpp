#include "carom/board.hpp"

#include <fmt/format.h>

#include <bit>
#include <set>
#include <tuple>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "model/bit_kernels.hpp"
#include "model/board_planes.hpp"
#include "model/cost_plane.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"

namespace carom {
namespace {

/// The bit of a thin wall, in the plane for its axis.
std::uint64_t thin_wall_bit(const Board& board, Cell at, Direction side) {
  if (is_diagonal(side)) throw Error("a thin wall lies on a side of a cell, not on a corner");
  const std::int64_t row = at.row + (side == Direction::down ? 1 : 0);
  const std::int64_t col = at.col + (side == Direction::right ? 1 : 0);
  return row * (board.cols() + (is_vertical(side) ? 0 : 1)) + col;
}

template <class Deflectors>
auto first_from(Deflectors& deflectors, Cell at) {
  return std::ranges::lower_bound(deflectors, at, {}, &Deflector::at);
}

}  // namespace

void check_board_size(std::int64_t rows, std::int64_t cols) {
  if (rows < 1 || cols < 1) {
    throw Error(fmt::format("a board of {}x{} is empty; it needs at least one cell", rows, cols));
  }
  if (rows > max_board_side || cols > max_board_side || rows * cols > max_board_cells) {
    throw Error(fmt::format("a board of {}x{} is too large; the limit is {} cells and {} on a side",
                            rows, cols, max_board_cells, max_board_side));
  }
}

Board::Board(std::int64_t rows, std::int64_t cols)
    : rows_(static_cast<std::int32_t>(rows)), cols_(static_cast<std::int32_t>(cols)) {
  check_board_size(rows, cols);
}

void Board::throw_outside(Cell at) const {
  throw Error(fmt::format("cell {} is outside the {}x{} board; a cell is [row, col], from 0",
                          to_string(at), rows_, cols_));
}

void Board::check_tile(Tile tile) const {
  const auto row = static_cast<std::size_t>(tile);
  if (row >= tile_kinds()) throw Error(fmt::format("there is no tile number {}", row));
}

bool operator==(const Board& a, const Board& b) {
  if (std::tie(a.rows_, a.cols_, a.walls_above_, a.walls_left_, a.deflectors_) !=
      std::tie(b.rows_, b.cols_, b.walls_above_, b.walls_left_, b.deflectors_)) {
    return false;
  }
  if (a.costs_ != b.costs_ && (!a.costs_ || !b.costs_ || !a.costs_->equals(*b.costs_)))
    return false;
  if (!a.table_ && !b.table_) return a.tiles_ == b.tiles_;
  std::set<std::pair<Tile, Tile>> pairs;
  for (std::int32_t row = 0; row < a.rows_; ++row) {
    for (std::int32_t col = 0; col < a.cols_; ++col)
      pairs.insert({a.tile({row, col}), b.tile({row, col})});
  }
  return std::ranges::all_of(pairs,
                             [&](auto pair) { return plays_alike(a, pair.first, b, pair.second); });
}

void Board::set_tile(Cell at, Tile tile) {
  const std::uint64_t bit = checked_index(at);
  const auto row = static_cast<std::size_t>(tile);
  if (tile > Tile::pit) check_tile(tile);
  if (tile != Tile::floor) tiles_[row - 1].grow(cell_count(*this));
  for (std::size_t plane = 0; plane < tiles_.size(); ++plane) {
    tiles_[plane].set(bit, plane + 1 == row);
  }
  if (tile != Tile::floor && !deflectors_.empty()) remove_deflector(at);
}

void Board::check_run(Cell first, std::size_t cells) const {
  if (cells <= cell_count(*this) - checked_index(first)) return;
  throw Error(fmt::format("{} cells from {} run past the end of the {}x{} board", cells,
                          to_string(first), rows_, cols_));
}

void Board::add_walls(Cell first, std::span<const std::uint8_t> values) {
  check_run(first, values.size());
  std::uint64_t bit = index_of(*this, first);
  if (count(Tile::floor) + count(Tile::wall) < cell_count(*this) || !deflectors_.empty()) {
    for (const std::uint8_t value : values) {
      if (value != 0) set_tile(cell_at(*this, bit), Tile::wall);
      ++bit;
    }
    return;
  }
  BitPlane& walls = tiles_[0];
  walls.grow(cell_count(*this));
  std::array<std::uint64_t, 64> words;
  while (!values.empty()) {
    const std::size_t size = std::min(values.size(), words.size() * 64);
    const std::span<std::uint64_t> used(words.data(), (size + 63) / 64);
    match_bytes(values.first(size), 0, used.data());
    for (std::uint64_t& word : used) word = ~word;
    used.back() &= low_bits((size - 1) % 64 + 1);
    walls.merge(bit, used);
    bit += size;
    values = values.subspan(size);
  }
}

std::int64_t Board::count(Tile tile) const noexcept {
  if (tile != Tile::floor) return BoardPlanes::tiles(*this, tile).count();
  std::int64_t floor = cell_count(*this);
  for (std::size_t plane = 0; plane < tiles_.size(); ++plane) floor -= tiles_[plane].count();
  return floor;
}

bool Board::thin_wall(Cell at, Direction side) const {
  if (!contains(at)) throw_outside(at);
  return (is_vertical(side) ? walls_above_ : walls_left_).test(thin_wall_bit(*this, at, side));
}

void Board::set_thin_wall(Cell at, Direction side, bool present) {
  if (!contains(at)) throw_outside(at);
  BitPlane& plane = is_vertical(side) ? walls_above_ : walls_left_;
  if (present) plane.grow(cell_count(*this) + (is_vertical(side) ? cols_ : rows_));
  plane.set(thin_wall_bit(*this, at, side), present);
}

std::vector<ThinWall> Board::thin_walls() const {
  std::vector<ThinWall> walls;
  for_each_bit(walls_above_.words(), [&](std::uint64_t bit) {
    const auto row = static_cast<std::int32_t>(bit / cols_);
    const auto col = static_cast<std::int32_t>(bit % cols_);
    walls.push_back({{std::max(row - 1, 0), col}, row == 0 ? Direction::up : Direction::down});
  });
  for_each_bit(walls_left_.words(), [&](std::uint64_t bit) {
    const auto row = static_cast<std::int32_t>(bit / (cols_ + 1));
    const auto col = static_cast<std::int32_t>(bit % (cols_ + 1));
    walls.push_back({{row, std::max(col - 1, 0)}, col == 0 ? Direction::left : Direction::right});
  });
  std::ranges::sort(walls);
  return walls;
}

const Deflector* Board::deflector(Cell at) const noexcept {
  const auto found = first_from(deflectors_, at);
  return found != deflectors_.end() && found->at == at ? &*found : nullptr;
}

void Board::set_deflector(Deflector deflector) {
  if (const Tile under = tile(deflector.at); under != Tile::floor) {
    throw Error(fmt::format("the deflector at {} lies on {}; it needs plain floor",
                            to_string(deflector.at), type_of(*this, under).phrase));
  }
  if (!is_name(deflector.colour)) {
    throw Error(fmt::format("the deflector at {} needs a colour: up to 64 of a-z, 0-9 and _",
                            to_string(deflector.at)));
  }
  remove_deflector(deflector.at);
  const auto place = first_from(deflectors_, deflector.at);
  deflectors_.insert(place, std::move(deflector));
}

void Board::remove_deflector(Cell at) {
  if (!contains(at)) throw_outside(at);
  if (deflector(at) != nullptr) deflectors_.erase(first_from(deflectors_, at));
}

}  // namespace carom
