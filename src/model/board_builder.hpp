// Packs rows of text into a Board as they stream in.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "carom/board.hpp"

namespace carom {

/// The tile that each byte stands for.
struct ByteTiles {
  /// The commonest floor and wall bytes, which are matched by vector compare.
  ByteTiles(char floor, char wall) : floor(floor), wall(wall) {
    set(floor, Tile::floor);
    set(wall, Tile::wall);
  }
  void set(char byte, Tile tile) { tiles[static_cast<unsigned char>(byte)] = tile; }
  [[nodiscard]] std::optional<Tile> operator[](char byte) const {
    return tiles[static_cast<unsigned char>(byte)];
  }

  char floor;
  char wall;
  std::array<std::optional<Tile>, 256> tiles{};
};

/// Takes cells in row-major order. Its memory follows the cells given, never a header's promise.
class BoardBuilder {
 public:
  /// Appends a cell for each byte, up to the first that is not in the table. Returns how many.
  std::size_t append(std::string_view text, const ByteTiles& table);
  void append(Tile tile);
  /// The cells that another builder has taken.
  void append(const BoardBuilder& other);

  /// Saves regrowth, for a caller that has checked the size against the input.
  void reserve(std::int64_t cells);
  /// The same, and clears that memory now rather than as the cells come.
  void prepare(std::int64_t cells) { planes_[0].grow(cells); }
  [[nodiscard]] std::int64_t cells() const { return static_cast<std::int64_t>(cells_); }

  /// `rows * cols` must equal cells(). Throws Error past the limits of a board.
  [[nodiscard]] Board finish(std::int64_t rows, std::int64_t cols) &&;

 private:
  std::size_t append_blocks(std::string_view text, const ByteTiles& table);
  void put(std::uint64_t index, Tile tile);

  detail::TilePlanes planes_;
  std::uint64_t cells_ = 0;
};

}  // namespace carom
