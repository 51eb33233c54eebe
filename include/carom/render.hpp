#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "carom/analyze.hpp"
#include "carom/level.hpp"
#include "carom/route.hpp"

namespace carom {

inline constexpr int max_cell_size = 256;
inline constexpr std::size_t max_panels = 400;

/// What to draw over a level. Every part may be left empty.
struct Overlay {
  /// Numbered, and drawn up to its first bad move.
  Route route;
  /// Walls to show as broken, besides those that the route breaks.
  std::vector<Cell> broken;
  std::vector<Cell> traps;
  std::vector<Cell> idle_walls;
  /// A repair's edits. The level should be the one after them.
  std::vector<Cell> added;
  std::vector<Cell> removed;
  /// One value for each cell in row-major order, as in Field::values. Below 0 means no value.
  std::vector<std::int64_t> heat;
  /// One line of text. Pictures put it under the level's name.
  std::string caption;
  /// A step for each cell, as in Field::next. It is drawn where cells are 7 pixels or more, on a
  /// board of up to 65,536.
  std::vector<std::optional<Direction>> flow;
  /// The cells that they start from are marked. A picture of one or two boards also draws them.
  std::vector<WrongTurn> wrong_turns;
  std::vector<Cell> idle_things;
  /// A picture of three or more boards that have one ends with their curve.
  std::optional<double> difficulty;
  /// In a picture of many boards, this one begins a row.
  bool starts_row = false;
};

/// One board of a picture that holds several, such as a repair's before and after, or a pack.
struct Panel {
  Level level;
  Overlay overlay;
};

struct PictureOptions {
  /// The side of a cell in pixels, 1 to max_cell_size. The default suits the size of the board.
  std::optional<int> cell_size;
  /// The pieces play the route, or else the heat spreads, over and over. SVG only.
  bool animate = false;
};

/// A whole SVG document. A level may lack a start or a goal unless it has a route. O(cells).
/// Throws Error for an overlay that does not fit the board, or a picture that would be too large.
[[nodiscard]] std::string to_svg(const Level& level, const Overlay& overlay = {},
                                 const PictureOptions& options = {});
/// 1 to max_panels boards in rows, with one legend.
[[nodiscard]] std::string to_svg(std::span<const Panel> panels, const PictureOptions& options = {});

/// The same pictures as the bytes of a PNG file. O(cells + pixels).
/// Also throws Error if asked to animate, or in a build without CAROM_CODECS.
[[nodiscard]] std::string to_png(const Level& level, const Overlay& overlay = {},
                                 const PictureOptions& options = {});
[[nodiscard]] std::string to_png(std::span<const Panel> panels, const PictureOptions& options = {});

}  // namespace carom
