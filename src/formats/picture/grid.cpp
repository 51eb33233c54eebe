#include "formats/picture/grid.hpp"

#include "formats/picture/blocks.hpp"
#include "formats/picture/lattice.hpp"
#include "formats/picture/lines.hpp"
#include "formats/picture/survey.hpp"

namespace carom::picture {
namespace {

/// Without a frame, what looks like a margin may be floor.
std::optional<Box> frame_of(const Bitmap& picture) {
  const std::optional<Box> bounds = dark_bounds(picture);
  return bounds && is_frame(picture, *bounds) ? bounds : std::nullopt;
}

std::optional<Grid> fit_whole(const Bitmap& picture, const std::optional<Box>& frame) {
  std::optional<Grid> lattice = find_lattice(picture);
  if (!lattice || lattice->is_pixels()) return find_blocks(picture, frame);
  // What it takes for marks may be the walls of a finer grid.
  const bool is_in_doubt = lattice->unclear || (lattice->specks && !lattice->thin_lines);
  if (is_in_doubt && is_tiled_exactly(picture, *lattice)) return find_blocks(picture, frame);
  return lattice;
}

Lines lines_between(int first, int end, int cells) {
  Lines lines(cells + 1);
  for (int i = 0; i <= cells; ++i) lines[i] = first + rounded(1.0 * (end - first) * i / cells);
  return lines;
}

}  // namespace

Grid even_grid(const Box& box, int size) {
  return {even_lines(box.left, box.right, size), even_lines(box.top, box.bottom, size)};
}

std::optional<Grid> find_grid(const Bitmap& picture) {
  const std::optional<Box> frame = frame_of(picture);
  if (frame && is_pixel_lattice(picture, *frame)) {
    return picture.is_smoothed() ? std::nullopt : std::optional(even_grid(*frame, 1));
  }
  if (!dark_bounds(picture)) return even_grid(picture.bounds(), 1);

  std::optional<Grid> grid = fit_whole(picture, frame);
  if (grid && grid->lattice && grid->is_clean()) return grid;
  if (grid && grid->is_pixels() && frame && !grid->doubtful) return grid;
  const std::optional<Box> part = main_part(picture);
  if (!part || (grid && !grid->doubtful && !grid->is_pixels() && grid->is_exact())) return grid;
  std::optional<Grid> inner = fit_whole(picture.only(*part), part);
  // A small room of its own may well stand in an open field.
  const bool is_board = inner && !inner->is_pixels() && inner->rows() > 6 && inner->cols() > 6;
  return is_board || (!inner && !(grid && grid->lattice)) ? inner : grid;
}

std::optional<Grid> grid_of_size(const Bitmap& picture, int rows, int cols) {
  const std::optional<Box> part = main_part(picture);
  const std::optional<Grid> lattice = find_lattice(part ? picture.only(*part) : picture);
  if (lattice && lattice->rows() == rows && lattice->cols() == cols) {
    return Grid{.xs = lattice->xs, .ys = lattice->ys, .specks = true};
  }
  const Box box = part.value_or(frame_of(picture).value_or(picture.bounds()));
  if (rows > box.bottom - box.top || cols > box.right - box.left) return std::nullopt;
  return Grid{.xs = lines_between(box.left, box.right, cols),
              .ys = lines_between(box.top, box.bottom, rows),
              .specks = true};
}

}  // namespace carom::picture
