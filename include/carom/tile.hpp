#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace carom {

/// The last four are only for steps under the setting `diagonal`.
enum class Direction : std::uint8_t {
  up,
  down,
  left,
  right,
  up_left,
  down_right,
  up_right,
  down_left
};

/// Board::define_tile() makes further values.
enum class Tile : std::uint8_t {
  floor,    ///< Ice, for a sliding piece.
  wall,     ///< Breaks where the rules allow.
  bedrock,  ///< Never breaks.
  rough,    ///< A sliding piece stops on it.
  pit,      ///< A move that enters it is a death. A block fills it.
  arrow_up,
  arrow_down,
  arrow_left,
  arrow_right,
  gem,  ///< Every gem must be taken.
};

/// What a mover meets when it heads into a cell.
enum class Entry : std::uint8_t { open, solid, pit };

/// Where a tile sends a mover that enters it: one way, or as a mirror of that slant would.
enum class Turn : std::uint8_t { none, up, down, left, right, slash, backslash };

/// What a tile does to a block. Under `fill`, one that enters from a pit side is gone, and the cell
/// becomes floor. Otherwise a pit side is solid to blocks.
enum class Blocks : std::uint8_t { open, solid, fill };

/// Low enough that no sum of costs overflows.
inline constexpr double max_cost = 1e290;

/// What a tile does. Each name is a word of a-z, 0-9 and _, and an empty one means none.
struct TileProperties {
  /// By the direction of travel, in the order of Direction.
  std::array<Entry, 4> enter{};
  /// A sliding mover stops on it.
  bool stop = false;
  Turn turn = Turn::none;
  /// The character of the tile that the cell becomes when a piece leaves it.
  std::string after;
  /// A piece that enters takes the gem.
  bool gem = false;
  /// The flag that a piece sets by entering.
  std::string key;
  /// The flag that a piece flips by entering. Files call it `switch`.
  std::string toggle;
  /// The tile is solid while this flag is off, or with "!" before the name, while it is on.
  std::string door;
  /// A mover that enters one of the two cells with this name is put on the other.
  std::string portal;
  Blocks blocks = Blocks::open;
  /// Of a step on to it: above 0, and at most max_cost.
  double cost = 1;

  friend bool operator==(const TileProperties&, const TileProperties&) = default;
};

}  // namespace carom
