#include "formats/picture/grid.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <optional>

#include "formats/picture/lines.hpp"

namespace carom::picture {
namespace {

/// Pixels from `left` and `top` up to, but not including, `right` and `bottom`.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

Grid even_grid(const Box& box, int cell_width, int cell_height) {
  return {even_lines(box.left, box.right, cell_width),
          even_lines(box.top, box.bottom, cell_height)};
}

int count_bits(std::span<const std::uint64_t> words) {
  int count = 0;
  for (const std::uint64_t word : words) count += std::popcount(word);
  return count;
}

std::optional<Box> dark_bounds(const Bitmap& picture) {
  Box box{picture.width(), picture.height(), 0, 0};
  const auto set = [](std::uint64_t word) { return word != 0; };
  for (int y = 0; y < picture.height(); ++y) {
    const auto row = picture.row(y);
    const auto first = std::ranges::find_if(row, set);
    if (first == row.end()) continue;
    const auto last = std::find_if(row.rbegin(), row.rend(), set);
    box.left = std::min<int>(box.left, (first - row.begin()) * 64 + std::countr_zero(*first));
    box.right = std::max<int>(box.right, (row.rend() - last) * 64 - std::countl_zero(*last));
    box.top = std::min(box.top, y);
    box.bottom = y + 1;
  }
  return box.bottom > 0 ? std::optional(box) : std::nullopt;
}

/// Whether each side of the box is mostly dark, at its very edge or, since smoothing leaves that
/// ragged, one pixel further in.
bool is_frame(const Bitmap& picture, const Box& box) {
  const int width = box.right - box.left;
  const int height = box.bottom - box.top;
  if (width < 3 || height < 3) return false;
  const auto dark_row = [&](int y) { return 2 * count_bits(picture.row(y)) > width; };
  const auto dark_column = [&](int x) {
    int count = 0;
    for (int y = box.top; y < box.bottom; ++y) count += static_cast<int>(picture.dark(x, y));
    return 2 * count > height;
  };
  return (dark_row(box.top) || dark_row(box.top + 1)) &&
         (dark_row(box.bottom - 1) || dark_row(box.bottom - 2)) &&
         (dark_column(box.left) || dark_column(box.left + 1)) &&
         (dark_column(box.right - 1) || dark_column(box.right - 2));
}

/// Whether three light pixels in a row have dark ones above and below: a corridor one pixel
/// wide. A maze drawn at a pixel a cell shows one in its first rows, which ends the search.
bool has_pixel_corridor(const Bitmap& picture, const Box& box) {
  for (int y = box.top + 1; y + 1 < box.bottom; ++y) {
    const auto above = picture.row(y - 1);
    const auto row = picture.row(y);
    const auto below = picture.row(y + 1);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::uint64_t between = above[i] & ~row[i] & below[i];
      if ((between & between >> 1U & between >> 2U) != 0) return true;
    }
  }
  return false;
}

Changes column_changes(const Bitmap& picture) {
  const std::vector<int> none(picture.row(0).size() * 64 + 1);
  Changes changes{none, none};
  const auto count = [](std::uint64_t bits, int first, std::vector<int>& counts) {
    for (; bits != 0; bits &= bits - 1) ++counts[first + std::countr_zero(bits)];
  };
  for (int y = 0; y < picture.height(); ++y) {
    std::uint64_t carry = 0;
    int first = 0;
    for (const std::uint64_t word : picture.row(y)) {
      const std::uint64_t before = word << 1U | carry;
      count(word & ~before, first, changes.to_dark);
      count(before & ~word, first, changes.to_light);
      carry = word >> 63U;
      first += 64;
    }
    count(carry, first, changes.to_light);
  }
  return changes;
}

Changes row_changes(const Bitmap& picture) {
  const std::vector<int> none(picture.height() + 1);
  Changes changes{none, none};
  changes.to_dark.front() = count_bits(picture.row(0));
  changes.to_light.back() = count_bits(picture.row(picture.height() - 1));
  for (int y = 1; y < picture.height(); ++y) {
    const auto above = picture.row(y - 1);
    const auto row = picture.row(y);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i] == above[i]) continue;
      changes.to_dark[y] += std::popcount(row[i] & ~above[i]);
      changes.to_light[y] += std::popcount(above[i] & ~row[i]);
    }
  }
  return changes;
}

/// The pixels of a cell, along one axis, that scaling cannot have blurred.
std::pair<int, int> middle_of(const Grid& grid, const Lines& lines, int cell) {
  const int size = lines[cell + 1] - lines[cell];
  if (grid.thin_lines && cell % 2 == 0) {
    const int centre = lines[cell] + (size - 1) / 2;
    return {centre, centre + 1};
  }
  const int inset = std::min(grid.thin_lines ? size / 8 + 1 : (size + 2) / 4, (size - 1) / 2);
  return {lines[cell] + inset, lines[cell + 1] - inset};
}

bool is_one_shade(const Bitmap& picture, const Grid& grid, int row, int col) {
  const auto [left, right] = middle_of(grid, grid.xs, col);
  const auto [top, bottom] = middle_of(grid, grid.ys, row);
  const bool dark = picture.dark((left + right) / 2, (top + bottom) / 2);
  const bool has_corners = right - left > 2 && bottom - top > 2;
  for (int y = top; y < bottom; ++y) {
    const int corner = has_corners && (y == top || y + 1 == bottom) ? 1 : 0;
    for (int x = left + corner; x < right - corner; ++x) {
      if (picture.dark(x, y) != dark) return false;
    }
  }
  return true;
}

/// Between thin lines, every room must be open too, and most of the posts must stand.
bool explains(const Bitmap& picture, const Grid& grid) {
  std::int64_t posts = 0;
  std::int64_t missing = 0;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (!is_one_shade(picture, grid, row, col)) return false;
      if (!grid.thin_lines || row % 2 == 0 || col % 2 == 0) continue;
      if (is_wall(picture, grid, row, col)) return false;
      if (row > 1 && col > 1) ++(is_wall(picture, grid, row - 1, col - 1) ? posts : missing);
    }
  }
  return posts >= 3 * missing;
}

std::optional<Grid> fit_exactly(const Edges& columns, const Edges& rows) {
  for (const bool thin_lines : {true, false}) {
    const auto fit = thin_lines ? fit_thin_lines : fit_blocks;
    std::optional<Lines> xs = fit(columns, Fit::exact);
    std::optional<Lines> ys = fit(rows, Fit::exact);
    if (xs && ys) return Grid{std::move(*xs), std::move(*ys), thin_lines};
  }
  return std::nullopt;
}

/// The size of a cell is not known yet, nor so that of its rounded corners: each is tried.
std::vector<Lines> loose_fits(const Changes& changes, bool thin_lines) {
  std::vector<Lines> fits;
  for (const int reach : {0, 1, 2, 3, 5, 8, 16, 32}) {
    const auto fit = thin_lines ? fit_thin_lines : fit_blocks;
    std::optional<Lines> lines = fit(find_edges(changes, reach), Fit::loose);
    if (lines && (fits.empty() || fits.back() != *lines)) fits.push_back(std::move(*lines));
  }
  return fits;
}

std::optional<Grid> fit_loosely(const Bitmap& picture, const Changes& columns,
                                const Changes& rows) {
  // The coarsest first, and among equals the one that leaves out fewest edges.
  std::multimap<int, Grid> grids;
  for (const bool thin_lines : {true, false}) {
    const std::vector<Lines> row_fits = loose_fits(rows, thin_lines);
    for (const Lines& xs : loose_fits(columns, thin_lines)) {
      for (const Lines& ys : row_fits) {
        const Grid grid{xs, ys, thin_lines};
        grids.emplace(grid.rows() * grid.cols(), grid);
      }
    }
  }
  for (auto& [cells, grid] : grids) {
    if (explains(picture, grid)) return std::move(grid);
  }
  return std::nullopt;
}

}  // namespace

Grid pixel_grid(const Bitmap& picture) {
  return even_grid({0, 0, picture.width(), picture.height()}, 1, 1);
}

Grid find_grid(const Bitmap& picture) {
  const std::optional<Box> bounds = dark_bounds(picture);
  if (!bounds) return pixel_grid(picture);
  // Without a frame, what looks like a margin may be floor.
  const bool framed = is_frame(picture, *bounds);
  const Box box = framed ? *bounds : Box{0, 0, picture.width(), picture.height()};
  if (has_pixel_corridor(picture, box)) return even_grid(box, 1, 1);

  const Changes columns = column_changes(picture);
  const Changes rows = row_changes(picture);
  const Edges x_edges = find_edges(columns, 0);
  const Edges y_edges = find_edges(rows, 0);
  if (framed) {
    std::optional<Grid> grid = fit_exactly(x_edges, y_edges);
    if (!grid) grid = fit_loosely(picture, columns, rows);
    if (grid) return std::move(*grid);
  }
  const int size = std::gcd(common_size(x_edges, box.left, box.right - box.left),
                            common_size(y_edges, box.top, box.bottom - box.top));
  return even_grid(box, size, size);
}

bool is_wall(const Bitmap& picture, const Grid& grid, int row, int col) {
  const int left = grid.xs[col];
  const int right = grid.xs[col + 1] - 1;
  const int top = grid.ys[row];
  const int bottom = grid.ys[row + 1] - 1;
  if (picture.dark((left + right) / 2, (top + bottom) / 2)) return true;
  // A line may end before it has covered the whole of the post where it meets others.
  if (!grid.thin_lines || row % 2 != 0 || col % 2 != 0) return false;
  for (const int y : {top, (top + bottom) / 2, bottom}) {
    for (const int x : {left, (left + right) / 2, right}) {
      if (picture.dark(x, y)) return true;
    }
  }
  return false;
}

}  // namespace carom::picture
