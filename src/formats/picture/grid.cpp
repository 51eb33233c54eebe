#include "formats/picture/grid.hpp"

#include <algorithm>
#include <bit>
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

/// Where dark meets light along one axis, with the ends of the box, and for how many pixels.
struct Edges {
  Lines at;
  std::vector<int> lengths;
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

Edges edges_from_counts(const std::vector<int>& counts, int first, int end) {
  Edges edges;
  for (int at = first; at <= end; ++at) {
    if (at != first && at != end && counts[at] == 0) continue;
    edges.at.push_back(at);
    edges.lengths.push_back(counts[at]);
  }
  return edges;
}

Edges column_edges(const Bitmap& picture, const Box& box) {
  std::vector<int> counts(picture.row(0).size() * 64 + 1);
  for (int y = box.top; y < box.bottom; ++y) {
    std::uint64_t carry = 0;
    int first = 0;
    for (const std::uint64_t word : picture.row(y)) {
      for (std::uint64_t changes = word ^ (word << 1U | carry); changes; changes &= changes - 1) {
        ++counts[first + std::countr_zero(changes)];
      }
      carry = word >> 63U;
      first += 64;
    }
    counts[first] += static_cast<int>(carry);
  }
  return edges_from_counts(counts, box.left, box.right);
}

Edges row_edges(const Bitmap& picture, const Box& box) {
  std::vector<int> counts(box.bottom + 1);
  counts[box.top] = count_bits(picture.row(box.top));
  counts[box.bottom] = count_bits(picture.row(box.bottom - 1));
  for (int y = box.top + 1; y < box.bottom; ++y) {
    const auto above = picture.row(y - 1);
    const auto row = picture.row(y);
    for (std::size_t i = 0; i < row.size(); ++i) counts[y] += std::popcount(above[i] ^ row[i]);
  }
  return edges_from_counts(counts, box.top, box.bottom);
}

/// The pixel that lies `thirds` of the way across a cell.
int across(const Lines& lines, int cell, int thirds) {
  return lines[cell] + ((lines[cell + 1] - lines[cell]) * thirds * 2 - 1) / 6;
}

/// Whether the middle of every cell is of one shade. Thin lines are checked only in corridors.
bool explains(const Bitmap& picture, const Grid& grid) {
  const int first = grid.thin_lines ? 1 : 0;
  const int step = grid.thin_lines ? 2 : 1;
  for (int row = first; row < grid.rows(); row += step) {
    for (int col = first; col < grid.cols(); col += step) {
      int dark = 0;
      for (const int y : {across(grid.ys, row, 1), across(grid.ys, row, 2)}) {
        for (const int x : {across(grid.xs, col, 1), across(grid.xs, col, 2)}) {
          dark += static_cast<int>(picture.dark(x, y));
        }
      }
      if (dark % 4 != 0) return false;
    }
  }
  return true;
}

std::optional<Grid> fit_grid(const Bitmap& picture, const Edges& columns, const Edges& rows) {
  std::optional<Grid> found;
  const auto fits = [&](std::optional<Lines> xs, std::optional<Lines> ys, bool thin_lines) {
    if (!xs || !ys) return false;
    Grid grid{std::move(*xs), std::move(*ys), thin_lines};
    if (explains(picture, grid)) found = std::move(grid);
    return found.has_value();
  };
  // The fits that use every edge come first.
  if (fits(fit_thin_lines(columns.at), fit_thin_lines(rows.at), true) ||
      fits(fit_blocks(columns.at), fit_blocks(rows.at), false) ||
      fits(fit_thin_lines(join_narrow_runs(columns.at)), fit_thin_lines(join_narrow_runs(rows.at)),
           true) ||
      fits(fit_blocks(drop_weak_edges(columns.at, columns.lengths)),
           fit_blocks(drop_weak_edges(rows.at, rows.lengths)), false)) {
    return found;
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

  const Edges columns = column_edges(picture, box);
  const Edges rows = row_edges(picture, box);
  if (framed) {
    if (std::optional<Grid> grid = fit_grid(picture, columns, rows)) return std::move(*grid);
  }
  const int size = std::gcd(common_size(columns.at), common_size(rows.at));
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
