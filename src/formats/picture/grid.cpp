#include "formats/picture/grid.hpp"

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

Grid even_grid(const Box& box, int size) {
  return {even_lines(box.left, box.right, size), even_lines(box.top, box.bottom, size)};
}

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

/// Square cells are likelier than stretched ones.
double cost_of(const Grid& grid) {
  // The end of a thin line is lost with the specks, and a line of cells may go with it.
  if (grid.thin_lines) return cells_of(grid) * (grid.specks ? 1.5 : 1);
  const double width = inner_size(grid.xs);
  const double height = inner_size(grid.ys);
  const double cost = cost_of(grid.xs) * cost_of(grid.ys);
  if (std::abs(width - height) <= 1.0 / (grid.cols() - 2) + 1.0 / (grid.rows() - 2)) return cost;
  // Stretched cells of which the frame shows less than half are more probably wide rooms.
  return cost * (2 * frame_size(grid.xs) < width || 2 * frame_size(grid.ys) < height ? 3 : 1.5);
}

void add_pairs(Candidates& grids, const std::vector<Lines>& columns, const std::vector<Lines>& rows,
               bool thin_lines, bool specks) {
  for (const Lines& xs : columns) {
    for (const Lines& ys : rows) {
      const Grid grid{xs, ys, thin_lines, specks};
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
  const Edges columns = find_edges(outline.columns, 0);
  const Edges rows = find_edges(outline.rows, 0);
  for (const bool thin_lines : {true, false}) {
    const auto fit = thin_lines ? fit_thin_lines : fit_blocks;
    std::optional<Lines> xs = fit(columns, Fit::exact);
    std::optional<Lines> ys = fit(rows, Fit::exact);
    if (xs && ys) return Grid{std::move(*xs), std::move(*ys), thin_lines};
  }
  return std::nullopt;
}

/// Blocks with sharp edges, as scaling by nearest neighbour leaves them.
std::optional<Grid> fit_sharply(const Bitmap& picture, const std::vector<Outline>& outlines) {
  Candidates grids;
  for (const Outline& outline : outlines) {
    // In a smaller cell, a speck cannot be told from a wall.
    const double least_size = outline.without_specks() ? 3 : 2;
    add_pairs(grids, sharp_fits(find_edges(outline.columns, 0), least_size),
              sharp_fits(find_edges(outline.rows, 0), least_size), false, outline.without_specks());
  }
  return first_verified(picture, grids);
}

/// The size of a cell is not known yet, nor so that of its rounded corners: each is tried.
std::vector<Lines> loose_fits(const Changes& changes, bool thin_lines) {
  std::vector<Lines> fits;
  const auto add = [&](std::optional<Lines> lines) {
    if (lines && std::ranges::find(fits, *lines) == fits.end()) fits.push_back(std::move(*lines));
  };
  for (const int reach : {0, 1, 2, 3, 5, 8, 16, 32}) {
    const Edges edges = find_edges(changes, reach);
    add((thin_lines ? fit_thin_lines : fit_blocks)(edges, Fit::loose));
    if (!thin_lines) add(fit_cut_blocks(edges));
  }
  return fits;
}

std::optional<Grid> fit_loosely(const Bitmap& picture, const std::vector<Outline>& outlines,
                                bool only_clean_lines) {
  Candidates grids;
  for (const Outline& outline : outlines) {
    for (const bool thin_lines : {true, false}) {
      if (only_clean_lines && (!thin_lines || outline.without_specks())) continue;
      add_pairs(grids, loose_fits(outline.columns, thin_lines),
                loose_fits(outline.rows, thin_lines), thin_lines, outline.without_specks());
    }
  }
  return first_verified(picture, grids);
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
  if (best && best->thin_lines) return best;
  const bool exact = best.has_value();
  offer(fit_sharply(picture, outlines), 1.5);
  if (exact) return best;
  // Blocks that explain every pixel may yet be thin lines, scaled by a fraction.
  const bool convincing = best && !best->specks && !best->doubtful;
  offer(fit_loosely(picture, outlines, convincing), 1.25);
  return best;
}

bool has_frame(const Bitmap& picture, const Outline& outline) {
  const Edges xs = find_edges(outline.columns, 0);
  const Edges ys = find_edges(outline.rows, 0);
  if (xs.starts.empty() || xs.ends.empty() || ys.starts.empty() || ys.ends.empty()) return false;
  return is_frame(picture, {xs.starts.front(), ys.starts.front(), xs.ends.back(), ys.ends.back()});
}

}  // namespace

Grid pixel_grid(const Bitmap& picture) {
  return even_grid({0, 0, picture.width(), picture.height()}, 1);
}

Grid find_grid(const Bitmap& picture) {
  const std::optional<Box> bounds = dark_bounds(picture);
  if (!bounds) return pixel_grid(picture);
  // Without a frame, what looks like a margin may be floor.
  const bool framed = is_frame(picture, *bounds);
  const Box box = framed ? *bounds : Box{0, 0, picture.width(), picture.height()};
  if (has_pixel_corridor(picture, box)) {
    Grid grid = even_grid(box, 1);
    grid.doubtful = has_thick_walls(picture, box);
    return grid;
  }

  const Outline whole = outline_of(picture, 1);
  std::vector<Outline> outlines;
  if (framed) outlines.push_back(whole);
  for (const int least_edge : {2, 3}) {
    Outline clean = outline_of(picture, least_edge);
    if (has_frame(picture, clean)) outlines.push_back(std::move(clean));
  }
  if (!outlines.empty()) {
    if (std::optional<Grid> grid = fit_in_frame(picture, outlines)) return std::move(*grid);
  }
  const int size =
      std::gcd(common_size(find_edges(whole.columns, 0), box.left, box.right - box.left),
               common_size(find_edges(whole.rows, 0), box.top, box.bottom - box.top));
  Grid grid = even_grid(box, size);
  grid.doubtful =
      size == 1 && (has_thick_walls(picture, box) || (framed && is_sparse(picture, box)));
  return grid;
}

}  // namespace carom::picture
