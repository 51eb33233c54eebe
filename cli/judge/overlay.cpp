#include "judge/overlay.hpp"

#include <fmt/format.h>

#include "judge/puzzle.hpp"
#include "overlay/overlay.hpp"

namespace carom::judge {
namespace {

/// For a board with a ring of walls. -1 where no slide touches the cell.
std::vector<std::int64_t> slides_to_touch(const Level& level) {
  const Puzzle board{level.board.rows(), level.board.cols()};
  const std::vector<std::int64_t> to_rest = distance_field(level).values;
  std::vector<std::int64_t> to_touch = to_rest;
  for (std::size_t from = 0; from < to_rest.size(); ++from) {
    if (to_rest[from] < 0) continue;
    for (const Cell step : unit_steps) {
      for (Cell at = board.cell_at(from); level.board.tile(at) != Tile::wall;
           at = stepped(at, step)) {
        std::int64_t& slides = to_touch[board.index(at)];
        if (slides < 0 || slides > to_rest[from]) slides = to_rest[from] + 1;
      }
    }
  }
  return to_touch;
}

}  // namespace

Overlay answer_overlay(const Level& level, const JudgeAnswer& found) {
  Overlay overlay = overlay_of(found.result);
  if (level.goals.empty())
    overlay = {.heat = slides_to_touch(level), .caption = "slides to touch each cell"};
  overlay.caption =
      fmt::format("Answer: {} ({})", found.text.substr(0, found.text.find('\n')), overlay.caption);
  return overlay;
}

}  // namespace carom::judge
