#include <atomic>
#include <memory>
#include <utility>

#include "batch.hpp"
#include "carom/names.hpp"
#include "formats/results/results.hpp"
#include "output.hpp"
#include "pictures.hpp"

namespace carom::cli {
namespace {

struct RenderFlags {
  InputFlags input;
  LimitFlags limits;
  Pictures pictures;
  Marks marks;
  bool json = false;
};

Exit run(RenderFlags& flags) {
  flags.pictures.check(flags.input);
  validate(flags.marks);

  std::atomic<bool> sheet_full = false;
  bool is_saved = false;
  const Exit exit = for_each_level(flags.input, flags.limits, flags.json, [&](Job& job) {
    Drawing drawing;
    if (flags.json || !sheet_full) drawing = drawing_of(job.level, flags.marks, job.control);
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
  command.flag("--board-only", "Draw no route", flags->marks.board_only);
  command.flag("--traps", "Mark the cells from which play may be lost", flags->marks.traps);
  command.flag("--idle-walls", "Mark the walls that make no difference to par",
               flags->marks.idle_walls);
  command.flag("--heat", "Colour each cell by how far it is from the start", flags->marks.heat);
  command.flag("--json", "Write a line of JSON for each level", flags->json);
  flags->input.add_to(command);
  flags->limits.add_to(command);
  return command;
}

}  // namespace carom::cli
