#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <memory>
#include <utility>

#include "batch.hpp"
#include "carom/analyze.hpp"
#include "carom/names.hpp"
#include "formats/instructions.hpp"
#include "formats/results/results.hpp"
#include "output.hpp"
#include "pictures.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

struct RenderFlags {
  InputFlags input;
  LimitFlags limits;
  Pictures pictures;
  bool board_only = false;
  bool traps = false;
  bool idle_walls = false;
  bool heat = false;
  bool json = false;
};

struct Drawing {
  Overlay overlay;
  /// Unset if nothing was searched for.
  std::optional<Status> status;
};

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

Drawing analysed(const Level& level, const RenderFlags& flags, const Control& control) {
  Analysis analysis = analyze(level, {.idle_walls = flags.idle_walls, .control = control});
  Overlay overlay = overlay_of(analysis.solution);
  if (flags.traps) {
    overlay.traps = std::move(analysis.trap_cells);
    overlay.caption += ", " + (analysis.traps ? counted(*analysis.traps, "trap") : "traps unknown");
  }
  if (flags.idle_walls && analysis.idle_walls) {
    overlay.idle_walls = std::move(*analysis.idle_walls);
    overlay.caption += ", " + counted(std::ssize(overlay.idle_walls), "idle wall");
  }
  return {std::move(overlay), analysis.status};
}

Drawing drawing_of(const Level& level, const RenderFlags& flags, const Control& control) {
  if (flags.heat) return heat_map(level, control);
  if (flags.traps || flags.idle_walls) return analysed(level, flags, control);
  if (flags.board_only || level.pieces.empty() || !has_aim(level)) {
    return {{.caption = fmt::format("{}x{}", level.board.rows(), level.board.cols())}};
  }
  const Result result = solve(level, {.control = control});
  return {overlay_of(result), result.status};
}

Exit run(RenderFlags& flags) {
  flags.pictures.check(flags.input);
  const bool marks = flags.traps || flags.idle_walls;
  if ((flags.heat && marks) || (flags.board_only && (flags.heat || marks))) {
    throw Error("give only one of --board-only, --heat, and --traps or --idle-walls");
  }

  std::atomic<bool> sheet_full = false;
  bool is_saved = false;
  const Exit exit = for_each_level(flags.input, flags.limits, flags.json, [&](Job& job) {
    Drawing drawing;
    if (flags.json || !sheet_full) drawing = drawing_of(job.level, flags, job.control);
    Report report;
    std::string line;
    if (flags.json) {
      line = JsonLine(job.name, drawing.status ? name_of(*drawing.status) : "done").line();
    }
    if (drawing.status == Status::limit) report.exit = Exit::limit;
    job.level.name = job.name;
    report.then = [&, line, alone = job.alone,
                   panel = Panel{std::move(job.level), std::move(drawing.overlay)}]() mutable {
      flags.pictures.add(std::move(panel.level), std::move(panel.overlay));
      sheet_full = flags.pictures.full();
      // If this fails, the level's line is the error.
      is_saved = alone;
      if (alone) flags.pictures.save();
      print(line);
    };
    return report;
  });
  try {
    if (!is_saved) flags.pictures.save();
  } catch (const Error& error) {
    if (flags.json) print(error_line(error.where().file, error).line());
    throw;
  }
  return exit;
}

}  // namespace

Command render_command() {
  const auto flags = std::make_shared<RenderFlags>();
  Command command{.name = "render",
                  .summary = "Draw levels as an SVG or PNG picture",
                  .details = R"(It draws the board with an optimal route, where there is one.
Several levels make a contact sheet.

Examples:
  carom render cave.txt -o cave.svg --animate
  carom render cave.txt -o traps.png --traps
  carom render city.map -o heat.png --heat --from 40,60
  carom render maze.txt -o search.svg --heat --animate --rules walk
  carom render pack.jsonl -o sheet.svg --board-only)",
                  .run = [flags] { return run(*flags); }};
  flags->pictures.add_required_to(command, "-o,--output");
  command.flag("--board-only", "Draw no route", flags->board_only);
  command.flag("--traps", "Mark the cells from which play may be lost", flags->traps);
  command.flag("--idle-walls", "Mark the walls that make no difference to par", flags->idle_walls);
  command.flag("--heat", "Colour each cell by how far it is from the start", flags->heat);
  command.flag("--json", "Write a line of JSON for each level", flags->json);
  flags->input.add_to(command);
  flags->limits.add_to(command);
  return command;
}

}  // namespace carom::cli
