// Facts about the printed board that the files of this folder share.
#pragma once

#include "carom/ricochet.hpp"

namespace carom::ricochet {

inline constexpr int board_side = 16;
/// Tile `n` has the digit `n % 4 + 1` and the letter `n / 4`.
inline constexpr int tiles_per_letter = 4;

constexpr bool has_deflectors(int tile) { return tile >= tile_count - tiles_per_letter; }

constexpr bool in_centre_block(Cell at) {
  return (at.row == 7 || at.row == 8) && (at.col == 7 || at.col == 8);
}

/// Throws Error for a robot or a goal that cannot be where it is.
void check_setup(const Setup& setup);

}  // namespace carom::ricochet
