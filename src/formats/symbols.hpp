// The characters of Carom's own legend. Readers, writers and drawings all take them from here.
#pragma once

#include <array>

#include "carom/board.hpp"

namespace carom {

/// In the order of Tile.
inline constexpr std::array tile_symbols{'.', '#', 'X', '_', 'O'};
inline constexpr char start_symbol = 'S';
inline constexpr char goal_symbol = 'G';

constexpr char symbol_of(Tile tile) { return tile_symbols[static_cast<std::size_t>(tile)]; }
constexpr char symbol_of(Slant slant) { return slant == Slant::slash ? '/' : '\\'; }

}  // namespace carom
