// Checks a grid against the pixels in its cells. Each call is O(pixels).
#pragma once

#include <optional>

#include "formats/picture/grid.hpp"

namespace carom::picture {

/// The grid, if the middle of each cell is of one shade and the rest mostly agrees. With
/// `allow_specks` a few pixels may differ even there, and the grid that is returned says so.
[[nodiscard]] std::optional<Grid> verified(const Bitmap& picture, Grid grid, bool allow_specks);

/// Whether, along either axis, most walls and corridors are more than one block thick.
[[nodiscard]] bool is_too_fine(const Bitmap& picture, const Grid& grid);

}  // namespace carom::picture
