// The lines that pieces and blocks leave on a board of characters.
#include <array>
#include <string_view>

#include "model/geometry.hpp"
#include "render/terminal/text_board.hpp"

namespace carom::render {
namespace {

/// By Links.
constexpr std::array<std::string_view, 16> route_lines{" ", "│", "│", "│", "─", "╯", "╮", "┤",
                                                       "─", "╰", "╭", "├", "─", "┴", "┬", "┼"};

/// Calls `link(spot, way)` for each way that the leg's line leaves each character. The line stops
/// at a portal, and runs out to the rim at a wrapping edge. A diagonal step has an arrow instead.
template <class Link>
void trace_leg(const TextWindow& window, const Playback& playback, const Leg& leg, Link link) {
  const auto run = [&](Cell from, Direction way, int characters) {
    Cell spot{window.y_of(from), window.x_of(from)};
    for (int done = 0; done < characters; ++done) {
      link(spot, way);
      spot = neighbour(spot, way);
      link(spot, opposite(way));
    }
  };
  const auto run_to_rim = [&](Cell from, Direction way) {
    const int margin = way == Direction::left ? (window.cell_width - 1) / 2 : window.cell_width / 2;
    run(from, way, 1 + (is_vertical(way) ? 0 : margin));
  };
  const Track& track = playback.tracks[leg.piece];
  for (std::size_t i = leg.first; i < leg.last; ++i) {
    const Direction way = track[i + 1].direction;
    if (is_diagonal(way)) continue;
    if (is_step(track[i], track[i + 1])) {
      run(track[i].at, way,
          is_vertical(way) ? 1 + window.line_gap : window.cell_width + window.gap);
    } else if (!is_jump(track[i + 1])) {
      run_to_rim(track[i].at, way);
      run_to_rim(track[i + 1].at, opposite(way));
    }
  }
}

}  // namespace

void draw_line(TextGrid& grid, const TextWindow& window, const Playback& playback, const Leg& leg,
               Ink ink) {
  trace_leg(window, playback, leg, [&](Cell spot, Direction way) {
    if (window.is_inside_rim(spot)) grid.join(spot, way, route_lines, ink);
  });
}

void draw_block_line(TextGrid& grid, const TextWindow& window, const Playback& playback,
                     const Leg& leg, Ink ink) {
  trace_leg(window, playback, leg, [&](Cell spot, Direction way) {
    if (window.is_inside_rim(spot)) grid.put(spot.col, spot.row, is_vertical(way) ? "┇" : "┅", ink);
  });
}

bool runs_straight(const TextGrid::Glyph& glyph, Direction way) {
  return glyph.text == route_lines[link(way)];
}

}  // namespace carom::render
