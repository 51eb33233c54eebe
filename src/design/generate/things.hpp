// The tiles and blocks that each mechanic of a request stands for.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "carom/generate.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"

namespace carom::generating {

/// A portal is two things in a row, and so are a key and then its door.
struct Thing {
  Mechanic kind = Mechanic::rough;
  /// Floor for a block.
  Tile tile = Tile::floor;
  /// It may be any of so many rows of the table from `first_tile` on: an arrow's ways, or a
  /// mirror's slants.
  Tile first_tile = tile;
  std::uint8_t variants = 1;
  bool is_second = false;
  Spot at = no_spot;

  [[nodiscard]] bool is_block() const { return kind == Mechanic::block && tile == Tile::floor; }
};

/// Not yet placed, in an order that does not depend on that of `mechanics`. It defines the tiles
/// that they need. Throws Error if there are too many of a kind.
[[nodiscard]] std::vector<Thing> things_for(std::span<const Mechanic> mechanics, Board& board);

/// Those that a level has on its board, each once.
[[nodiscard]] std::vector<Mechanic> mechanics_in(const Level& level);

}  // namespace carom::generating
