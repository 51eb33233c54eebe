#include "carom/repair.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "carom/campaign.hpp"
#include "carom/names.hpp"
#include "demands.hpp"
#include "formats/notation.hpp"
#include "formats/results/results.hpp"
#include "output.hpp"
#include "repair/report.hpp"
#include "saving.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

// In the order of Edits.
constexpr std::array<std::string_view, 3> edits_names{"remove", "add", "both"};

struct RepairFlags : SavingFlags {
  RepairOptions options;
  std::optional<std::int64_t> alternatives;
  std::vector<CellRectangle> keep;
  bool record = false;
};

Edits parse_edits(const std::string& text) {
  const auto index = std::distance(edits_names.begin(), std::ranges::find(edits_names, text));
  if (index < std::ssize(edits_names)) return static_cast<Edits>(index);
  throw Error(quote(text) + " is not a kind of edit; write remove, add or both");
}

std::vector<Cell> cells_of(std::span<const CellRectangle> rectangles, const Board& board) {
  std::vector<Cell> cells;
  for (const auto& [first, last] : rectangles) {
    if (!board.contains(first) || !board.contains(last)) {
      throw Error(fmt::format("--keep names {}, which is outside the board; its last cell is {}",
                              to_string(board.contains(first) ? last : first),
                              to_string(Cell{board.rows() - 1, board.cols() - 1})));
    }
    for (std::int32_t row = first.row; row <= last.row; ++row) {
      for (std::int32_t col = first.col; col <= last.col; ++col) cells.push_back({row, col});
    }
  }
  return cells;
}

// A search with no time limit may never end, so it speaks up even where no progress line shows.
Control with_reminders(const Job& job) {
  Control control = job.control;
  if (control.time_limit) return control;
  control.progress = [&job, due = 10.0](const Progress& progress) mutable {
    if (job.control.progress) job.control.progress(progress);
    if (progress.seconds < due) return;
    due *= 6;
    print_note(
        fmt::format("{}: still searching; at least {} needed, {}. Ctrl-C, --time-limit or "
                    "--max-edits ends the search",
                    job.name, counted(progress.lower_bound, "edit"),
                    progress.best ? fmt::format("and the best so far has {}", *progress.best)
                                  : "and no repair found so far"));
  };
  return control;
}

Report repair_level(Job& job, RepairFlags& flags, EditSaver* saver) {
  RepairOptions options = flags.options;
  options.alternatives = flags.alternatives.value_or(0);
  options.keep = cells_of(flags.keep, job.level.board);
  options.control = with_reminders(job);
  const RepairResult result = repair(job.level, options);

  Report report{.text = flags.json ? repair_line(job.name, job.level, options, result).line()
                                   : report_in_words(job, options, result),
                .exit = exit_for(result.status)};
  if (saver == nullptr && !flags.pictures.wanted()) return report;

  const bool found = !result.repairs.empty();
  if (saver != nullptr && saver->takes_standard_output) {
    report.text.clear();
    if (result.status != Status::solved) print_note(job.name + ": " + result.reason);
  }
  std::vector<Panel> panels;
  if (flags.pictures.wanted()) {
    panels.push_back(panel_before(job));
    for (const Repair& each : result.repairs) {
      if (panels.size() < max_panels) panels.push_back(panel_after(job, each));
    }
  }
  Level level =
      found ? repaired(std::move(job.level), result.repairs.front()) : std::move(job.level);
  if (found && flags.record) {
    const LevelRecord record = record_of(level, job.control);
    if (!record.par) {
      print_note(job.name +
                 ": a limit came before its difficulty was known, so its record is not renewed");
      report.exit = Exit::limit;
    }
    write_record(level, record);
  }
  report.then = [&flags, saver, found, level = std::move(level),
                 panels = std::move(panels)]() mutable {
    for (Panel& panel : panels)
      flags.pictures.add(std::move(panel.level), std::move(panel.overlay));
    if (saver != nullptr) saver->add(std::move(level), found);
  };
  return report;
}

Exit run(RepairFlags& flags) {
  check_demands(flags.options.demands, flags.input.settings);
  if (flags.record && flags.output.empty())
    throw Error("--record writes into the saved level; add -o FILE");
  return flags.run_edits(
      [&](Job& job, EditSaver* saver) { return repair_level(job, flags, saver); });
}

}  // namespace

Command repair_command() {
  const auto flags = std::make_shared<RepairFlags>();
  Command command{
      .name = "repair",
      .summary = "Find the fewest wall edits that make a level meet demands",
      .details =
          R"(An edit turns a wall into floor, or empty floor into a wall. With no demands, the
level need only be solvable. At a limit it gives the best repair so far, with a
proved lower bound. The input is changed only if -o names it.

Examples:
  carom repair cave.txt
  carom repair cave.txt --moves 12..20 --no-traps --unique -o mended.txt
  carom repair cave.txt --difficulty 6.. --time-limit 10
  carom repair cave.txt --edits add --keep 0,0..2,9 --alternatives 5)",
      .run = [flags] { return run(*flags); }};
  add_demand_options(command, flags->options.demands);
  command
      .custom("--edits", "KIND", "Which edits to allow (default: both)",
              [flags](const std::string& text) { flags->options.edits = parse_edits(text); })
      .choices.assign(edits_names.begin(), edits_names.end());
  command.integer("--max-edits", "K", "Give up, as unsolvable, past this many edits", 0, any_number,
                  flags->options.max_edits);
  command.integer("--alternatives", "N", "List up to N other repairs of the same size", 0,
                  any_number, flags->alternatives);
  command
      .custom("--keep", "R,C[..R,C]",
              "Leave this cell or rectangle as it is; repeat it for several",
              [flags](const std::string& text) {
                std::ranges::copy(parse_rectangles(text), std::back_inserter(flags->keep));
              })
      .repeats = true;
  command.flag("--record", "Write the par, route and difficulty into the saved level's meta",
               flags->record);
  flags->add_to(command, "Save the repaired level; - prints it in place of the report");
  return command;
}

}  // namespace carom::cli
