// Any board whose cells are blocks of one size. Each call is O(pixels).
#pragma once

#include <optional>

#include "formats/picture/grid.hpp"

namespace carom::picture {

/// The coarsest blocks that explain the frame, or else the whole picture; perhaps single pixels.
/// Nothing if the picture shows larger cells than any that fit.
[[nodiscard]] std::optional<Grid> find_blocks(const Bitmap& picture,
                                              const std::optional<Box>& frame);

/// Whether blocks of 2 pixels or more explain every pixel of the grid, which marks hardly allow.
[[nodiscard]] bool is_tiled_exactly(const Bitmap& picture, const Grid& grid);

}  // namespace carom::picture
