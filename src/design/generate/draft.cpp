#include "design/generate/draft.hpp"

#include "model/geometry.hpp"

namespace carom::generating {
namespace {

/// The bits given to a line of cells, so that a short line never straddles two words.
std::uint32_t padded(std::uint32_t length) {
  return length <= 64 ? std::bit_ceil(length) : (length + 63) / 64 * 64;
}

}  // namespace

Draft::Draft(const Room& room)
    : room_(room),
      pieces_(room.piece_count()),
      has_rough_(room.rules.walking() || room.blank.board.count(Tile::rough) > 0),
      bits_(room.cells),
      fatal_(room.cells) {
  layout_.walls.resize(room.cells);
  for (std::size_t index = 0; index < room.fixed_pieces; ++index) {
    set_piece(index, index_of(room.blank.board, room.blank.pieces[index].at));
  }
  lay_out_planes();
  for (Spot spot = 0; spot < room.cells; ++spot) mark_fixed_tiles(spot);
  halts_ = fixed_halts_;
}

void Draft::lay_out_planes() {
  const auto rows = static_cast<std::uint32_t>(room_.blank.board.rows());
  const auto cols = static_cast<std::uint32_t>(room_.blank.board.cols());
  strides_ = {0 - cols, cols, 0 - Spot{1}, 1};

  const std::uint32_t vertical_bits = (cols * padded(rows) + 63) / 64 * 64;
  const std::uint32_t horizontal_bits = (rows * padded(cols) + 63) / 64 * 64;
  const std::uint32_t up = 64;  // Every cell has a bit before it.
  const std::uint32_t down = up + vertical_bits;
  const std::uint32_t left = down + vertical_bits;
  const std::uint32_t right = left + horizontal_bits;
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t col = 0; col < cols; ++col) {
      bits_[row * cols + col] = {
          up + col * padded(rows) + rows - 1 - row, down + col * padded(rows) + row,
          left + row * padded(cols) + cols - 1 - col, right + row * padded(cols) + col};
    }
  }
  fixed_halts_.assign((right + horizontal_bits) / 64, ~std::uint64_t{0});
  rough_.resize(fixed_halts_.size());
}

void Draft::mark_fixed_tiles(Spot spot) {
  const Board& board = room_.blank.board;
  const Cell at = cell_at(board, spot);
  const bool rough = room_.rules.walking() || board.tile(at) == Tile::rough;
  const Tile outside = room_.rules.edge == Edge::fall ? Tile::pit : Tile::bedrock;
  for (Way way = 0; way < way_count; ++way) {
    const std::uint32_t word = bits_[spot][way] / 64;
    const std::uint64_t bit = std::uint64_t{1} << bits_[spot][way] % 64;
    if (rough) rough_[word] |= bit;
    if (board.thin_wall(at, all_directions[way])) continue;
    const Cell next = neighbour(at, all_directions[way]);
    const Tile ahead = board.contains(next) ? board.tile(next) : outside;
    if (ahead == Tile::pit && !rough) fatal_[spot] |= 1U << way;
    if (ahead != Tile::pit && ahead != Tile::bedrock) fixed_halts_[word] &= ~bit;
  }
}

void Draft::load(const Layout& layout) {
  for (const Spot spot : room_.wall_spots) {
    if (layout.walls[spot] != layout_.walls[spot]) flip(spot);
  }
  layout_.pieces = layout.pieces;
  layout_.goal = layout.goal;
}

std::uint32_t Draft::long_slide_length(std::uint32_t bit) const {
  std::uint32_t word = bit / 64 + 1;
  while ((halts_[word] | rough_[word]) == 0) ++word;
  return word * 64 + std::countr_zero(halts_[word] | rough_[word]) - bit;
}

}  // namespace carom::generating
