// The layout of the tile sheet. Maps that users keep depend on it: add tiles only at the end.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/tiled/block.hpp"

namespace carom::tiled {

inline constexpr int sheet_tile_size = 32;

/// It begins as Tile does.
enum class Sprite : std::uint8_t {
  floor,
  wall,
  bedrock,
  rough,
  pit,
  start,
  goal,
  slash,
  backslash,
  thin_wall,
};

/// In the order of Sprite.
inline constexpr std::array<std::string_view, 10> sprite_classes{
    "floor", "wall", "bedrock",   "rough",         "pit",
    "start", "goal", "slash:red", "backslash:red", "thin_wall"};

inline constexpr int sheet_width = sheet_tile_size * static_cast<int>(sprite_classes.size());

constexpr Gid gid_of(Sprite sprite) { return static_cast<Gid>(sprite) + 1; }
constexpr Gid gid_of(Tile tile) { return static_cast<Gid>(tile) + 1; }

}  // namespace carom::tiled
