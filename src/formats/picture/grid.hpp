// Finds where the cells of a maze lie among its pixels.
#pragma once

#include <vector>

#include "formats/picture/bitmap.hpp"

namespace carom::picture {

/// The first pixel of each cell along one axis, and then the end of the last cell.
using Lines = std::vector<int>;

struct Grid {
  Lines xs;
  Lines ys;
  /// Narrow and wide cells take turns: walls drawn as lines, and the corridors between them.
  bool thin_lines = false;
  /// Some pixels differ from their cell, so no one pixel can stand for it.
  bool specks = false;
  /// The walls and corridors look wider than these cells, but no coarser grid fits.
  bool doubtful = false;

  [[nodiscard]] int cols() const { return static_cast<int>(xs.size()) - 1; }
  [[nodiscard]] int rows() const { return static_cast<int>(ys.size()) - 1; }
  [[nodiscard]] int width() const { return xs.back() - xs.front(); }
  [[nodiscard]] int height() const { return ys.back() - ys.front(); }
};

/// Every pixel is a cell.
[[nodiscard]] Grid pixel_grid(const Bitmap& picture);

/// The coarsest grid that explains the picture, less any margin around its frame. O(pixels).
[[nodiscard]] Grid find_grid(const Bitmap& picture);

[[nodiscard]] bool is_wall(const Bitmap& picture, const Grid& grid, int row, int col);

}  // namespace carom::picture
