#include "formats/picture/blocks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "formats/picture/cells.hpp"
#include "formats/picture/lines.hpp"
#include "formats/picture/survey.hpp"

namespace carom::picture {
namespace {

/// Grids by their cost, and among equals in the order of trust.
using Candidates = std::multimap<double, Grid>;

double cells_of(const Grid& grid) { return 1.0 * grid.rows() * grid.cols(); }

/// The size of the cells between the outer two, which may be cut short.
double inner_size(const Lines& lines) {
  return 1.0 * (lines[lines.size() - 2] - lines[1]) / static_cast<double>(lines.size() - 3);
}

/// The thicker side of the frame.
int frame_size(const Lines& lines) {
  return std::max(lines[1] - lines[0], lines.back() - lines[lines.size() - 2]);
}

/// Fewer cells are likelier, and so are an odd number of them and a frame that is not cut short.
double cost_of(const Lines& lines) {
  const auto cells = static_cast<double>(lines.size() - 1);
  const bool cut = std::abs(frame_size(lines) - inner_size(lines)) > 1;
  return cells * (cut ? 1.3 : 1) * (lines.size() % 2 == 0 ? 1 : 1.15);
}

bool is_square(const Grid& grid) {
  return std::abs(inner_size(grid.xs) - inner_size(grid.ys)) <=
         1.0 / (grid.cols() - 2) + 1.0 / (grid.rows() - 2);
}

/// Square cells are likelier than stretched ones.
double cost_of(const Grid& grid) {
  const double cost = cost_of(grid.xs) * cost_of(grid.ys);
  if (is_square(grid)) return cost;
  const auto is_cut = [](const Lines& lines) { return 2 * frame_size(lines) < inner_size(lines); };
  // Stretched cells of which the frame shows less than half are more probably wide rooms.
  return cost * (is_cut(grid.xs) || is_cut(grid.ys) ? 3 : 1.5);
}

void add_pairs(Candidates& grids, const std::vector<Lines>& columns, const std::vector<Lines>& rows,
               bool specks) {
  for (const Lines& xs : columns) {
    for (const Lines& ys : rows) {
      const Grid grid{.xs = xs, .ys = ys, .specks = specks};
      grids.emplace(cost_of(grid), grid);
    }
  }
}

std::optional<Grid> first_verified(const Bitmap& picture, const Candidates& grids) {
  for (const auto& [cost, grid] : grids) {
    if (std::optional<Grid> found = verified(picture, grid, grid.specks)) return found;
  }
  return std::nullopt;
}

std::optional<Grid> fit_exactly(const Outline& outline) {
  std::optional<Lines> xs = fit_whole_blocks(find_edges(outline.columns, 0));
  std::optional<Lines> ys = fit_whole_blocks(find_edges(outline.rows, 0));
  if (!xs || !ys) return std::nullopt;
  return Grid{*std::move(xs), *std::move(ys)};
}

/// Blocks with sharp edges, as scaling by nearest neighbour leaves them.
std::optional<Grid> fit_sharply(const Bitmap& picture, const std::vector<Outline>& outlines) {
  Candidates grids;
  for (const Outline& outline : outlines) {
    // In a smaller cell, a speck cannot be told from a wall.
    const double least_size = outline.without_specks() ? 3 : 2;
    add_pairs(grids, sharp_fits(find_edges(outline.columns, 0), least_size),
              sharp_fits(find_edges(outline.rows, 0), least_size), outline.without_specks());
  }
  return first_verified(picture, grids);
}

/// Whether the innermost edge of the frame is a mere nick, which would make a cell of a sliver.
bool has_ragged_frame(const Changes& changes, const Edges& edges) {
  const auto& [starts, ends] = edges;
  if (starts.empty() || ends.empty()) return true;
  const auto is_nick = [](int depth, int inner, int outer) {
    return depth < 3 && 8 * inner < outer;
  };
  return is_nick(ends.front() - starts.front(), changes.to_light[ends.front()],
                 changes.to_dark[starts.front()]) ||
         is_nick(ends.back() - starts.back(), changes.to_dark[starts.back()],
                 changes.to_light[ends.back()]);
}

/// The size of a cell is not known yet, nor so that of its rounded corners: each is tried.
std::vector<Lines> loose_fits(const Changes& changes) {
  std::vector<Lines> fits;
  const auto add = [&](std::optional<Lines> lines) {
    if (lines && std::ranges::find(fits, *lines) == fits.end()) fits.push_back(std::move(*lines));
  };
  for (const int reach : {0, 1, 2, 3, 5, 8, 16, 32}) {
    const Edges edges = find_edges(changes, reach);
    add(fit_loose_blocks(edges));
    if (!has_ragged_frame(changes, edges)) add(fit_cut_blocks(edges));
  }
  return fits;
}

std::optional<Grid> fit_loosely(const Bitmap& picture, const std::vector<Outline>& outlines) {
  Candidates grids;
  for (const Outline& outline : outlines) {
    add_pairs(grids, loose_fits(outline.columns), loose_fits(outline.rows),
              outline.without_specks());
  }
  return first_verified(picture, grids);
}

/// The cells of a picture that seems to be enlarged by less than 2.
std::optional<Grid> fit_slightly(const Outline& outline) {
  std::optional<Lines> xs = fit_doubled_lines(outline.columns);
  std::optional<Lines> ys = fit_doubled_lines(outline.rows);
  if (!xs || !ys) return std::nullopt;
  Grid grid{*std::move(xs), *std::move(ys)};
  // A few lines may be doubled by chance.
  if (grid.width() - grid.cols() + grid.height() - grid.rows() < 5) return std::nullopt;
  return grid;
}

/// The outlines are those that have a frame. The strictest fit is tried first, and gives way only
/// to one that is clearly coarser, since a fine enough grid explains any picture.
std::optional<Grid> fit_in_frame(const Bitmap& picture, const std::vector<Outline>& outlines) {
  std::optional<Grid> best;
  const auto offer = [&](std::optional<Grid> grid, double times_coarser) {
    if (!grid || (best && times_coarser * cells_of(*grid) > cells_of(*best))) return;
    grid->doubtful = is_too_fine(picture, *grid);
    if (!best || !grid->doubtful) best = std::move(grid);
  };
  if (!outlines.front().without_specks()) offer(fit_exactly(outlines.front()), 1);
  const bool exact = best.has_value();
  offer(fit_sharply(picture, outlines), 1.5);
  const bool convincing = best && !best->specks && !best->doubtful;
  if (!exact && !convincing) offer(fit_loosely(picture, outlines), 1.25);
  return best;
}

bool has_frame(const Bitmap& picture, const Outline& outline) {
  const Edges xs = find_edges(outline.columns, 0);
  const Edges ys = find_edges(outline.rows, 0);
  if (xs.starts.empty() || xs.ends.empty() || ys.starts.empty() || ys.ends.empty()) return false;
  return is_frame(picture, {xs.starts.front(), ys.starts.front(), xs.ends.back(), ys.ends.back()});
}

/// Cells of one size, which is one pixel if nothing larger fits.
Grid coarsest_blocks(const Bitmap& picture, const std::optional<Box>& frame) {
  const Box box = frame.value_or(picture.bounds());
  Grid grid = even_grid(box, 1);
  const bool is_fine = has_pixel_corridor(picture, box);
  if (is_fine && !repeats_a_row(picture, box)) {
    grid.doubtful = has_thick_walls(picture, box);
    return grid;
  }

  const Outline whole = outline_of(picture, 1);
  std::optional<Grid> found;
  if (!is_fine) {
    std::vector<Outline> outlines;
    if (frame) outlines.push_back(whole);
    for (const int least_edge : {2, 3}) {
      Outline clean = outline_of(picture, least_edge);
      if (has_frame(picture, clean)) outlines.push_back(std::move(clean));
    }
    if (!outlines.empty()) found = fit_in_frame(picture, outlines);
  }
  if (found) return *std::move(found);
  if (frame && !picture.is_smoothed()) {
    found = fit_slightly(whole);
    if (found && is_even(found->xs) && is_even(found->ys) && is_square(*found))
      return *std::move(found);
  }

  const int size =
      std::gcd(common_size(find_edges(whole.columns, 0), box.left, box.right - box.left),
               common_size(find_edges(whole.rows, 0), box.top, box.bottom - box.top));
  if (size > 1) return even_grid(box, size);
  grid.doubtful = has_thick_walls(picture, box) || (frame && !is_fine && is_sparse(picture, box));
  return grid;
}

bool shows_larger_cells(const Outline& outline, const Grid& grid) {
  const std::optional<int> across = rhythm_of(outline.columns);
  const std::optional<int> down = rhythm_of(outline.rows);
  return across && down &&
         (2 * *across * grid.cols() > 3 * grid.width() ||
          2 * *down * grid.rows() > 3 * grid.height());
}

/// Whether single pixels were only the last resort. Hairlines may well be meant pixel for pixel.
bool pixels_are_no_cells(const Bitmap& picture, const Grid& grid) {
  if (picture.is_smoothed()) return true;
  const bool is_thick = has_thick_walls(picture, grid.box());
  if (!is_thick && !repeats_a_row(picture, grid.box())) return false;
  const Outline outline = outline_of(picture, 1);
  const std::optional<Grid> doubled = fit_slightly(outline);
  if (is_thick && shows_larger_cells(outline, grid)) return true;
  if (!doubled) return false;
  if (3 * doubled->width() > 4 * doubled->cols() && 3 * doubled->height() > 4 * doubled->rows())
    return true;
  // Neighbouring lines that are alike spoil the fit, but seldom along both axes.
  const auto is_regular = [](const Lines& lines) {
    return lines.back() - lines.front() >= std::ssize(lines) + 2 && is_even(lines);
  };
  return is_regular(doubled->xs) || is_regular(doubled->ys);
}

/// Whether the blocks fit only because they are as small as some mark, or as a thin line.
bool blocks_are_no_cells(const Bitmap& picture, const Grid& grid) {
  const bool is_small = grid.width() < 3 * grid.cols() || grid.height() < 3 * grid.rows();
  if (is_small && !grid.is_exact() && (grid.specks || !is_square(grid))) return true;
  const bool is_suspect = grid.doubtful || (!grid.is_exact() && is_sparse(picture, grid.box()));
  return is_suspect && shows_larger_cells(outline_of(picture, 1), grid);
}

}  // namespace

std::optional<Grid> find_blocks(const Bitmap& picture, const std::optional<Box>& frame) {
  Grid grid = coarsest_blocks(picture, frame);
  if ((grid.is_pixels() ? pixels_are_no_cells : blocks_are_no_cells)(picture, grid)) return {};
  return grid;
}

bool is_tiled_exactly(const Bitmap& picture, const Grid& grid) {
  const std::optional<Grid> exact = fit_exactly(outline_of(picture, 1));
  return exact && exact->box() == grid.box() && !is_too_fine(picture, *exact);
}

}  // namespace carom::picture
