// What a picture shows before any grid is laid over it. Each call is O(pixels).
#pragma once

#include <optional>

#include "formats/picture/bitmap.hpp"
#include "formats/picture/lines.hpp"

namespace carom::picture {

/// Pixels from `left` and `top` up to, but not including, `right` and `bottom`.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

[[nodiscard]] std::optional<Box> dark_bounds(const Bitmap& picture);

/// Whether each side of the box is mostly dark, at its very edge or, since smoothing leaves that
/// ragged, one pixel further in.
[[nodiscard]] bool is_frame(const Bitmap& picture, const Box& box);

/// Whether three light pixels in a row have dark ones above and below: a corridor one pixel
/// wide. A maze drawn at a pixel a cell shows one in its first rows, which ends the search.
[[nodiscard]] bool has_pixel_corridor(const Bitmap& picture, const Box& box);

/// Whether, in a sample of rows, few dark pixels belong to a wall one pixel thick.
[[nodiscard]] bool has_thick_walls(const Bitmap& picture, const Box& box);

/// Whether the box is nearly all light, as it is with hairlines between wide corridors.
[[nodiscard]] bool is_sparse(const Bitmap& picture, const Box& box);

struct Outline {
  Changes columns;
  Changes rows;
  /// Only straight edges of this many pixels count, from 1 to 3. A smaller speck leaves no trace.
  int least_edge = 1;

  [[nodiscard]] bool without_specks() const { return least_edge > 1; }
};

[[nodiscard]] Outline outline_of(const Bitmap& picture, int least_edge);

}  // namespace carom::picture
