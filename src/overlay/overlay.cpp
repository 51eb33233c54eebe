#include "overlay/overlay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "carom/analyze.hpp"
#include "carom/names.hpp"
#include "formats/costs.hpp"
#include "formats/instructions.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

Drawing heat_map(const Level& level, const Control& control) {
  if (level.pieces.size() != 1) {
    throw Error(level.pieces.empty() ? "a heat map needs a start; give one with --from R,C"
                                     : "a heat map needs a level with one piece");
  }
  Field field = distance_field(level, control);
  if (field.status == Status::limit) return {overlay_of(Result{}), Status::limit};
  for (const double cost : field.costs) field.values.push_back(std::llround(std::min(cost, 1e18)));

  // On foot, distance is counted in moves.
  const Settings settings = settings_in_force(level);
  const bool steps = settings.minimize == Minimize::distance &&
                     (settings.rules == Rules::walk || settings.rules == Rules::dig);
  const std::string caption =
      fmt::format("Least {} from the start", name_of(steps ? Minimize::moves : *settings.minimize));
  return {{.heat = std::move(field.values), .caption = caption}, field.status};
}

Drawing analysed(const Level& level, const Marks& marks, const Control& control) {
  Analysis analysis = analyze(level, {.idle_walls = marks.idle_walls, .control = control});
  Overlay overlay = overlay_of(analysis.solution);
  if (marks.traps) {
    overlay.traps = std::move(analysis.trap_cells);
    overlay.caption += ", " + (analysis.traps ? counted(*analysis.traps, "trap") : "traps unknown");
  }
  if (marks.idle_walls && analysis.idle_walls) {
    overlay.idle_walls = std::move(*analysis.idle_walls);
    overlay.caption += ", " + counted(std::ssize(overlay.idle_walls), "idle wall");
  }
  return {std::move(overlay), analysis.status};
}

}  // namespace

void validate(const Marks& marks) {
  const bool analyses = marks.traps || marks.idle_walls;
  if ((marks.heat && analyses) || (marks.board_only && (marks.heat || analyses))) {
    throw Error("give only one of --board-only, --heat, and --traps or --idle-walls");
  }
}

Drawing drawing_of(const Level& level, const Marks& marks, const Control& control) {
  if (marks.heat) return heat_map(level, control);
  if (marks.traps || marks.idle_walls) return analysed(level, marks, control);
  if (marks.board_only || level.pieces.empty() || !has_aim(level)) {
    return {{.caption = fmt::format("{}x{}", level.board.rows(), level.board.cols())}};
  }
  const Result result = solve(level, {.control = control});
  return {overlay_of(result), result.status};
}

std::string describe_route(const Result& result) {
  std::string text = counted(result.moves, "move");
  if (result.breaks > 0) text += ", " + counted(result.breaks, "break");
  if (result.cost > 0) text += ", cost " + describe_cost(result.cost);
  if (result.pushes > 0)
    text += fmt::format(", {} {}", result.pushes, result.pushes == 1 ? "push" : "pushes");
  return text;
}

Overlay overlay_of(const Result& result) {
  if (result.status == Status::unsolvable) return {.caption = "Unsolvable"};
  if (result.status == Status::limit) return {.caption = "Stopped before an answer"};
  // A count has no route, and just one of its numbers.
  if (result.route.empty() && result.moves == 0 && result.breaks + result.distance > 0) {
    return {.caption = result.breaks > 0 ? counted(result.breaks, "break")
                                         : counted(result.distance, "cell")};
  }
  return {.route = result.route, .caption = describe_route(result)};
}

}  // namespace carom
