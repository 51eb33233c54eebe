#include "formats/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "carom/names.hpp"
#include "formats/legend.hpp"
#include "formats/picture/grid.hpp"
#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

using picture::Bitmap;
using picture::PixelGrid;
using picture::Tones;

Board board_from(const Bitmap& dark, const PixelGrid& grid) {
  const std::uint64_t cols = grid.cols();
  const bool whole_rows = grid.cols() == dark.width() && grid.rows() == grid.height();
  detail::TilePlanes planes;
  BitPlane& walls = planes[static_cast<std::size_t>(Tile::wall) - 1];
  walls.grow(cols * grid.rows());
  std::vector<std::uint64_t> sampled((grid.cols() + 63) / 64);
  for (int row = 0; row < grid.rows(); ++row) {
    if (!whole_rows) {
      picture::mark_pixels(grid.cols(), sampled, [&](std::size_t col) {
        return is_wall(dark, grid, row, static_cast<int>(col));
      });
    }
    walls.merge(cols * row, whole_rows ? dark.row(grid.ys[row]) : sampled);
  }
  Board board(grid.rows(), grid.cols());
  BoardPlanes::adopt(board, std::move(planes));
  return board;
}

/// The cells of the border, clockwise from the top left.
std::vector<Cell> border_of(const Board& board) {
  const int bottom = board.rows() - 1;
  const int right = board.cols() - 1;
  std::vector<Cell> cells;
  cells.reserve(2 * (static_cast<std::size_t>(bottom) + right) + 1);
  for (int col = 0; col <= right; ++col) cells.push_back({0, col});
  for (int row = 1; row <= bottom; ++row) cells.push_back({row, right});
  if (bottom == 0 || right == 0) return cells;
  for (int col = right - 1; col >= 0; --col) cells.push_back({bottom, col});
  for (int row = bottom - 1; row > 0; --row) cells.push_back({row, 0});
  return cells;
}

std::string describe(const PixelGrid& grid, bool is_given) {
  std::string text = fmt::format("read the picture as {} and {}", counted(grid.rows(), "row"),
                                 counted(grid.cols(), "column"));
  if (grid.thin_lines) {
    text += ", one for each line of walls and one for each corridor";
  } else {
    text += fmt::format(", each cell {:.3g} by {:.3g} pixels", 1.0 * grid.width() / grid.cols(),
                        1.0 * grid.height() / grid.rows());
  }
  if (grid.xs.front() > 0 || grid.ys.front() > 0) {
    text += fmt::format(", from x={} y={}", grid.xs.front(), grid.ys.front());
  }
  if (grid.ruled) text += ", ignoring grid lines";
  if (grid.specks) text += ", ignoring stray pixels";
  if (grid.doubtful) {
    text += "; that grid does not follow the picture well, so check it with convert";
    if (!is_given) text += ", or give the true size with --legend grid=ROWSxCOLS";
  }
  return text;
}

PixelGrid choose_grid(const Bitmap& dark, PixelScale scale, const Location& where,
                      const std::optional<GridSize>& size) {
  if (size ? size->is_pixels() : scale == PixelScale::one_cell) return even_grid(dark.bounds(), 1);
  std::optional<PixelGrid> grid =
      size ? grid_of_size(dark, size->rows, size->cols) : find_grid(dark);
  if (grid && !grid->unclear) return *std::move(grid);
  if (size) {
    throw Error(fmt::format("the maze has too few pixels for a grid of {}x{}; correct --legend",
                            size->rows, size->cols),
                where);
  }
  if (grid) {
    throw Error(fmt::format("the cell at x={} y={} is neither clearly wall nor clearly floor; "
                            "retouch it, or let most of each cell's pixels decide with --legend "
                            "grid={}x{}",
                            grid->unclear->x, grid->unclear->y, grid->rows(), grid->cols()),
                where);
  }
  throw Error(
      "the picture looks resized or marked, and no grid of cells explains all of it; give its "
      "size, walls "
      "included, with --legend grid=ROWSxCOLS, or make each pixel a cell with --legend grid=pixels",
      where);
}

/// The cells whose middle pixel is set.
template <class Visit>
void for_each_cell_in(const Bitmap& pixels, const PixelGrid& grid, Visit visit) {
  const PixelGrid plain{grid.xs, grid.ys};
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (is_wall(pixels, plain, row, col)) visit(Cell{row, col});
    }
  }
}

/// Where much is black and much is white, much grey is a third thing. If it is dark it can only
/// block the way, and that is said. If it is light it could open one, so the user must choose.
std::string check_greys(const Tones& tones, const PixelGrid& grid, const Board& board,
                        const Location& where) {
  // Smoothing alone turns small cells grey.
  if (tones.walls().is_smoothed && !grid.is_pixels() && grid.width() < 4 * grid.cols()) return {};
  const std::optional<Bitmap> greys = tones.mid_greys();
  if (!greys) return {};
  std::int64_t floors = 0;
  std::int64_t walls = 0;
  for_each_cell_in(*greys, grid,
                   [&](Cell at) { ++(board.tile(at) == Tile::wall ? walls : floors); });
  const auto is_split = [&](std::int64_t grey, Tile tile) {
    const std::int64_t large = std::clamp<std::int64_t>(cell_count(board) / 20, 4, 400);
    return std::min(grey, board.count(tile) - grey) >= large;
  };
  if (is_split(floors, Tile::floor)) {
    throw Error(
        fmt::format("{} cells are mid-grey, which is neither wall nor floor; say which with "
                    "--legend grey=wall or --legend grey=floor",
                    floors),
        where);
  }
  if (!is_split(walls, Tile::wall)) return {};
  return fmt::format("took {} cells of dark grey for walls; --legend grey=floor makes them floor",
                     walls);
}

/// The marked cells of floor, if they are few enough to be the ends of a route. Green is first.
std::vector<Cell> marked_ends(const Tones& tones, const PixelGrid& grid, const Board& board) {
  const auto cells_in = [&](const std::optional<Bitmap>& pixels) {
    std::vector<Cell> cells;
    if (!pixels) return cells;
    for_each_cell_in(*pixels, grid, [&](Cell at) {
      if (cells.size() < 3 && board.tile(at) == Tile::floor) cells.push_back(at);
    });
    return cells;
  };
  std::vector<Cell> ends = cells_in(tones.marks());
  if (ends.size() > 2) return {};
  if (ends.size() < 2) return ends;
  // Side by side they are more likely one mark.
  if (std::abs(ends[0].row - ends[1].row) + std::abs(ends[0].col - ends[1].col) == 1) return {};
  if (cells_in(tones.green_marks()) == std::vector{ends[1]}) std::swap(ends[0], ends[1]);
  return ends;
}

}  // namespace

std::vector<Cell> border_gaps(const Board& board, std::span<const Cell> marks) {
  std::vector<Cell> border = border_of(board);
  const auto closed = [&](Cell at) { return board.tile(at) != Tile::floor; };
  // A gap may run around the first corner.
  if (board.rows() > 1 && board.cols() > 1) {
    std::ranges::rotate(border, std::ranges::find_if(border, closed));
  }
  std::vector<Cell> gaps;
  auto first = std::ranges::find_if_not(border, closed);
  while (first != border.end()) {
    const auto end = std::find_if(first, border.end(), closed);
    const auto mark = std::find_first_of(first, end, marks.begin(), marks.end());
    gaps.push_back(mark != end ? *mark : first[(end - first - 1) / 2]);
    first = std::find_if_not(end, border.end(), closed);
  }
  std::ranges::sort(gaps);
  return gaps;
}

Level maze_from_tones(const Tones& tones, PixelScale scale, const Location& where,
                      const ReadOptions& options) {
  const auto note = [&](const std::string& text) {
    if (options.note && !text.empty()) options.note(where, text);
  };
  const Bitmap& dark = tones.walls();
  const std::optional<GridSize> size = Legend(options.legend).grid();
  const PixelGrid grid = choose_grid(dark, scale, where, size);
  if (grid.doubtful || grid.cols() != dark.width() || grid.rows() != dark.height()) {
    note(describe(grid, size.has_value()));
  }
  if (tones.has_dark_marks()) {
    note("took strong colours for marks on the floor; --legend colour=wall makes them walls");
  }
  Level level{.board = board_from(dark, grid), .settings = {Rules::walk}};
  note(check_greys(tones, grid, level.board, where));

  const std::vector<Cell> marks = marked_ends(tones, grid, level.board);
  std::vector<Cell> ends = border_gaps(level.board, marks);
  if (marks.size() == 2 && (ends.size() != 2 || std::ranges::is_permutation(ends, marks))) {
    ends = marks;
    note(fmt::format("took the mark at {} for the start, and that at {} for the goal",
                     to_string(ends[0]), to_string(ends[1])));
  }
  if (ends.size() == 2) {
    level.pieces.push_back({ends[0]});
    level.goals.push_back({ends[1]});
  } else if (level.board.count(Tile::wall) == 0) {
    note("no pixel is darker than mid-grey, so the maze has no walls, start or goal");
  } else {
    note(fmt::format("the border has {}, not 2; give the start and goal with --from and --to",
                     counted(std::ssize(ends), "gap")));
  }
  return level;
}

Level maze_from_rgba(std::span<const std::uint8_t> rgba, std::int64_t width, std::int64_t height,
                     const Location& where, const ReadOptions& options) {
  picture::check_size(width, height, where);
  if (static_cast<std::int64_t>(rgba.size()) != 4 * width * height) {
    throw Error(fmt::format("{} by {} pixels take {} bytes, not {}", width, height,
                            4 * width * height, rgba.size()),
                where);
  }
  const auto scan = [&](picture::ToneFilter& filter) {
    Bitmap picked(static_cast<int>(width), static_cast<int>(height));
    const auto row_bytes = static_cast<std::size_t>(4 * width);
    for (std::size_t first = 0; first < rgba.size(); first += row_bytes) {
      filter.apply(rgba.subspan(first, row_bytes), {}, picked.add_row());
    }
    return picked;
  };
  return maze_from_tones(Tones(scan, Legend(options.legend)), PixelScale::unknown, where, options);
}

}  // namespace carom
