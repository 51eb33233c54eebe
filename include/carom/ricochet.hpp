// The board game Ricochet Robots: its printed tiles, game IDs and random deals.
// Every call takes microseconds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/level.hpp"

namespace carom::ricochet {

/// Tiles are numbered from 0. The last four carry deflectors.
inline constexpr int tile_count = 16;

/// The names of the robots, in the order of Setup::robots.
inline constexpr std::array<std::string_view, 5> colours{"red", "green", "blue", "yellow",
                                                         "silver"};

/// The tiles of a board: north-west, north-east, south-east, south-west.
using Tiles = std::array<int, 4>;

/// A symbol printed on the board.
struct Target {
  Cell at;
  /// One of `colours`, or "any" for the vortex.
  std::string colour;
  /// "circle", "triangle", "square", "hexagon" or "vortex".
  std::string shape;
};

/// A position as it stands on the table.
struct Setup {
  Tiles tiles{0, 1, 2, 3};
  /// Whether the deflectors printed on these tiles are in play.
  bool deflectors = false;
  /// 1 to 5 cells, in the order of `colours`.
  std::vector<Cell> robots;
  /// A printed target and its colour. Silver has no targets of its own, so it may take any.
  Goal goal;

  friend bool operator==(const Setup&, const Setup&) = default;
};

/// "1A" to "4D". A board from the box has one tile of each digit.
/// This and the next two throw Error for a number that is no tile's.
[[nodiscard]] std::string tile_name(int tile);
/// The 16x16 board, with its thin walls.
[[nodiscard]] Board make_board(const Tiles& tiles, bool deflectors = false);
/// In reading order.
[[nodiscard]] std::vector<Target> targets(const Tiles& tiles);

/// Where the setup has a game ID, that is the level's name, and `game_id` in its `meta`.
/// Throws Error for a robot or a goal that cannot be where it is.
[[nodiscard]] Level make_level(const Setup& setup);

/// Whether the text was probably meant as a game ID, even a malformed one, and not as a file name.
[[nodiscard]] bool looks_like_game_id(std::string_view text);
/// Reads an ID such as "0765+42+2E21BD0F+93", in either case. Throws Error, with the cause.
[[nodiscard]] Setup parse_game_id(std::string_view text);
/// Nothing if deflectors are in play, which an ID cannot say. Throws as make_level does.
[[nodiscard]] std::optional<std::string> game_id(const Setup& setup);

struct DealOptions {
  std::uint64_t seed = 0;
  /// 4 or 5.
  int robots = 4;
  /// Whether at least one tile has deflectors. Otherwise none has.
  bool deflectors = false;
};

/// A seed's deal number `index`, the same on every platform: one tile of each digit, robots on
/// unmarked cells, and a target. Throws Error for a bad option.
[[nodiscard]] Setup deal(const DealOptions& options, std::uint64_t index = 0);
/// That deal as a level. One with no game ID is named for its seed and number.
[[nodiscard]] Level dealt_level(const DealOptions& options, std::uint64_t index = 0);

}  // namespace carom::ricochet
