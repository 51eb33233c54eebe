#include "model/board_builder.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "model/bit_kernels.hpp"
#include "model/board_planes.hpp"

namespace carom {
namespace {

constexpr std::size_t chunk_words = 64;
// Below this, the calls into vector code cost more than they save.
constexpr std::size_t shortest_for_vectors = 24;

}  // namespace

void BoardBuilder::put(std::uint64_t index, Tile tile) {
  if (tile == Tile::floor) return;
  BitPlane& plane = planes_[static_cast<std::size_t>(tile) - 1];
  plane.grow(index + 1);
  plane.set(index, true);
}

void BoardBuilder::append(Tile tile) { put(cells_++, tile); }

void BoardBuilder::append(const BoardBuilder& other) {
  for (std::size_t plane = 0; plane < other.planes_.size(); ++plane) {
    const std::span<const std::uint64_t> words = other.planes_[plane].words();
    if (words.empty()) continue;
    planes_[plane].grow(cells_ + other.cells_);
    // The last is the spare one.
    planes_[plane].merge(cells_, words.first(words.size() - 1));
  }
  cells_ += other.cells_;
}

void BoardBuilder::reserve(std::int64_t cells) { planes_[0].reserve(cells); }

std::size_t BoardBuilder::append(std::string_view text, const ByteTiles& table) {
  std::size_t taken = 0;
  // A caller that meets many bytes outside the table must not pay for a whole chunk each time.
  for (std::size_t chunk = 256; taken < text.size(); chunk = chunk_words * 64) {
    const std::string_view part = text.substr(taken, chunk);
    const std::size_t count = append_blocks(part, table);
    taken += count;
    if (count < part.size()) break;
  }
  return taken;
}

std::size_t BoardBuilder::append_blocks(std::string_view text, const ByteTiles& table) {
  std::array<std::uint64_t, chunk_words> walls;
  std::array<std::uint64_t, chunk_words> floors;
  if (text.size() < shortest_for_vectors) {
    walls[0] = floors[0] = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      walls[0] |= static_cast<std::uint64_t>(text[i] == table.wall) << i;
      floors[0] |= static_cast<std::uint64_t>(text[i] == table.floor) << i;
    }
  } else {
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
    match_bytes(bytes, table.wall, walls.data());
    match_bytes(bytes, table.floor, floors.data());
  }

  std::size_t size = text.size();
  std::size_t words = 0;
  for (; words * 64 < size; ++words) {
    std::uint64_t others = ~(walls[words] | floors[words]) & low_bits(size - words * 64);
    for (; others != 0; others &= others - 1) {
      const int bit = std::countr_zero(others);
      const std::optional<Tile> tile = table[text[words * 64 + bit]];
      if (!tile) {
        size = words * 64 + bit;
        walls[words] &= low_bits(bit);
        break;
      }
      if (tile == Tile::wall) {
        walls[words] |= std::uint64_t{1} << bit;
      } else {
        put(cells_ + words * 64 + bit, *tile);
      }
    }
  }

  planes_[0].grow(cells_ + size);
  if (size > 0) planes_[0].merge(cells_, {walls.data(), (size + 63) / 64});
  cells_ += size;
  return size;
}

Board BoardBuilder::finish(std::int64_t rows, std::int64_t cols) && {
  Board board(rows, cols);
  if (rows * cols != cells()) throw std::logic_error("the cells given do not fill the board");
  for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
    if (planes_[plane].count() > 0) planes_[plane].grow(cells_);
  }
  BoardPlanes::adopt(board, std::move(planes_));
  return board;
}

}  // namespace carom
