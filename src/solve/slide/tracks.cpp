#include "solve/slide/tracks.hpp"

#include <functional>

#include "model/board_planes.hpp"
#include "solve/slide/transpose.hpp"

namespace carom::slide {

/// In row-major order.
struct Tracks::Marks {
  explicit Marks(const Board& board) : words((cell_count(board) + 63) / 64 + 1) {
    for (std::size_t row = 1; row <= BoardPlanes::count(board); ++row) {
      const BitPlane& plane = BoardPlanes::tiles(board, static_cast<Tile>(row));
      if (plane.count() == 0) continue;
      std::ranges::transform(words, plane.words(), words.begin(), std::bit_or());
      count += plane.count();
    }
    const auto mark = [&](Cell at) {
      if (!board.contains(at)) return;
      words[index_of(board, at) / 64] |= std::uint64_t{1} << (index_of(board, at) % 64);
      ++count;
    };
    for (const Deflector& deflector : board.deflectors()) mark(deflector.at);
    if (!has_thin_walls(board)) return;
    for (const ThinWall& wall : board.thin_walls()) {
      mark(wall.at);
      mark(neighbour(wall.at, wall.side));
    }
  }

  std::vector<std::uint64_t> words;
  std::int64_t count = 0;
};

Tracks::Tracks(const Board& board) : Tracks(board, Marks(board)) {}

Tracks::Tracks(const Board& board, Marks marks)
    : only_blocks_(marks.count == board.count(Tile::wall) + board.count(Tile::bedrock)),
      columns_(transposed(marks.words, board.rows(), board.cols(), marks.count), board.rows()),
      rows_(std::move(marks.words), board.cols()) {}

void Tracks::update(const Board& board, Cell at) {
  const Tile tile = board.tile(at);
  const bool is_marked = tile != Tile::floor || board.deflector(at) != nullptr ||
                         std::ranges::any_of(all_directions, [&](Direction side) {
                           return board.thin_wall(at, side);
                         });
  only_blocks_ = only_blocks_ && tile <= Tile::bedrock;
  rows_.set(at.row, at.col, is_marked);
  columns_.set(at.col, at.row, is_marked);
}

}  // namespace carom::slide
