#include "formats/picture/cells.hpp"

#include <algorithm>
#include <utility>

#include "formats/picture/lattice.hpp"

namespace carom::picture {
namespace {

using Range = std::pair<int, int>;

struct Shades {
  int dark = 0;
  int light = 0;

  [[nodiscard]] int fewer() const { return std::min(dark, light); }
  [[nodiscard]] int all() const { return dark + light; }
};

Shades shades_in(const Bitmap& picture, Range xs, Range ys, bool with_corners) {
  const auto [left, right] = xs;
  const auto [top, bottom] = ys;
  const bool trim = !with_corners && right - left > 2 && bottom - top > 2;
  Shades shades;
  for (int y = top; y < bottom; ++y) {
    const int corner = trim && (y == top || y + 1 == bottom) ? 1 : 0;
    for (int x = left + corner; x < right - corner; ++x) {
      ++(picture.dark(x, y) ? shades.dark : shades.light);
    }
  }
  return shades;
}

/// The pixels of a cell, along one axis, that scaling cannot have blurred.
Range middle_of(const Lines& lines, int cell) {
  const int size = lines[cell + 1] - lines[cell];
  const int inset = std::min((size + 2) / 4, (size - 1) / 2);
  return {lines[cell] + inset, lines[cell + 1] - inset};
}

Shades middle_shades(const Bitmap& picture, const Grid& grid, int row, int col) {
  return shades_in(picture, middle_of(grid.xs, col), middle_of(grid.ys, row), false);
}

Shades cell_shades(const Bitmap& picture, const Grid& grid, int row, int col) {
  return shades_in(picture, {grid.xs[col], grid.xs[col + 1]}, {grid.ys[row], grid.ys[row + 1]},
                   true);
}

/// Whether a line of the other shade lies between the middles of two neighbours of one shade: a
/// wall or a corridor for which the grid has no cell.
bool hides_a_line(const Bitmap& picture, const Grid& grid, int row, int col, bool across) {
  const int next_row = across ? row : row + 1;
  const int next_col = across ? col + 1 : col;
  if (next_row == grid.rows() || next_col == grid.cols()) return false;
  const bool dark = is_wall(picture, grid, row, col);
  if (is_wall(picture, grid, next_row, next_col) != dark) return false;
  const Range xs = middle_of(grid.xs, col);
  const Range ys = middle_of(grid.ys, row);
  const int end = across ? middle_of(grid.xs, next_col).first : middle_of(grid.ys, next_row).first;
  for (int at = across ? xs.second : ys.second; at < end; ++at) {
    const Range line{at, at + 1};
    const Shades shades = shades_in(picture, across ? line : xs, across ? ys : line, true);
    const bool is_speck = grid.specks && shades.all() <= 2;
    if ((dark ? shades.dark : shades.light) == 0 && !is_speck) return true;
  }
  return false;
}

bool keeps_every_line(const Bitmap& picture, const Grid& grid) {
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (hides_a_line(picture, grid, row, col, true) ||
          hides_a_line(picture, grid, row, col, false))
        return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Grid> verified(const Bitmap& picture, Grid grid, bool allow_specks) {
  constexpr int most_strays_in_a_cell = 8;
  std::int64_t strays = 0;
  std::int64_t misplaced = 0;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      const Shades middle = middle_shades(picture, grid, row, col);
      if (middle.fewer() > (allow_specks ? most_strays_in_a_cell : 0)) return std::nullopt;
      const Shades cell = cell_shades(picture, grid, row, col);
      // A speck must leave no doubt of the shade of its cell.
      if (middle.fewer() > 0 && 3 * cell.fewer() > cell.all()) return std::nullopt;
      strays += middle.fewer();
      misplaced += cell.fewer();
    }
  }
  const std::int64_t area = std::int64_t{grid.width()} * grid.height();
  if (200 * strays > area || 8 * misplaced > area) return std::nullopt;
  grid.specks = allow_specks && misplaced > 0;
  if (!keeps_every_line(picture, grid)) return std::nullopt;
  return grid;
}

bool is_too_fine(const Bitmap& picture, const Grid& grid) {
  const auto few_singles = [&](bool across) {
    const int length = across ? grid.cols() : grid.rows();
    std::int64_t runs = 0;
    std::int64_t singles = 0;
    for (int line = 0; line < (across ? grid.rows() : grid.cols()); ++line) {
      const auto wall = [&](int at) {
        return across ? is_wall(picture, grid, line, at) : is_wall(picture, grid, at, line);
      };
      for (int at = 0; at < length; ++runs) {
        const int first = at;
        const bool shade = wall(at++);
        while (at < length && wall(at) == shade) ++at;
        singles += static_cast<int>(at - first == 1);
      }
    }
    return 5 * singles < 2 * runs;
  };
  return few_singles(true) || few_singles(false);
}

bool is_wall(const Bitmap& picture, const Grid& grid, int row, int col) {
  if (grid.lattice) return is_lattice_wall(picture, grid, row, col);
  if (grid.specks) {
    const Shades shades = cell_shades(picture, grid, row, col);
    if (shades.dark != shades.light) return shades.dark > shades.light;
  }
  return picture.dark((grid.xs[col] + grid.xs[col + 1] - 1) / 2,
                      (grid.ys[row] + grid.ys[row + 1] - 1) / 2);
}

}  // namespace carom::picture
