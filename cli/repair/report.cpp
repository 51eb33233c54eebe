#include "repair/report.hpp"

#include <fmt/format.h>

#include "carom/names.hpp"
#include "pictures.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

std::string listed(std::string_view verb, const std::vector<Cell>& cells) {
  constexpr std::size_t most_listed = 20;
  std::string text(verb);
  for (std::size_t i = 0; i < cells.size() && i < most_listed; ++i)
    text += " " + to_string(cells[i]);
  if (cells.size() > most_listed) text += fmt::format(" and {} more", cells.size() - most_listed);
  return text;
}

std::string describe(const Repair& repair) {
  std::string text;
  if (!repair.remove.empty()) text += listed("remove", repair.remove) + "; ";
  if (!repair.add.empty()) text += listed("add", repair.add) + "; ";
  text += "par " + describe_route(repair.solution);
  return repair.difficulty ? fmt::format("{}, difficulty {:.2f}", text, *repair.difficulty) : text;
}

std::string verdict(const RepairResult& result) {
  if (result.status == Status::unsolvable) return "cannot be repaired; " + result.reason;
  const std::string bound = "at least " + counted(result.lower_bound, "edit") + " needed";
  if (result.repairs.empty()) {
    return fmt::format("{} before any repair was found; {}", result.reason, bound);
  }
  const Repair& best = result.repairs.front();
  const std::string edits = counted(best.edits(), "edit");
  if (best.edits() == 0) return "needs no edits; " + describe(best);
  if (best.edits() == result.lower_bound) return edits + ", the fewest: " + describe(best);
  return fmt::format("{}; {}, and the best so far has {}: {}", result.reason, bound, best.edits(),
                     describe(best));
}

std::string list_alternatives(const RepairOptions& options, const RepairResult& result) {
  std::string text;
  for (std::size_t i = 1; i < result.repairs.size(); ++i) {
    text += "  or " + describe(result.repairs[i]) + '\n';
  }
  const std::int64_t edits = result.repairs.front().edits();
  if (edits == 0 || edits > result.lower_bound ||
      std::ssize(result.repairs) > options.alternatives) {
    return text;
  }
  if (result.status == Status::limit)
    return text + "  There may be others; " + result.reason + ".\n";
  return text + fmt::format("  No other repair has {}.\n", counted(edits, "edit"));
}

}  // namespace

Panel panel_before(const Job& job) {
  const Control moment{.time_limit = 0.5, .memory_limit = job.control.memory_limit};
  const Result result = solve(job.level, {.control = moment});
  Panel panel{job.level, overlay_of(result)};
  panel.level.name = job.name;
  std::string& caption = panel.overlay.caption;
  caption = result.status == Status::limit    ? "Before"
            : result.status == Status::solved ? "Before: " + caption
                                              : "Before: unsolvable";
  return panel;
}

Panel panel_after(const Job& job, const Repair& repair) {
  Panel panel{repaired(job.level, repair),
              {.route = repair.solution.route,
               .added = repair.add,
               .removed = repair.remove,
               .caption = "After: " + describe_route(repair.solution)}};
  if (panel.level.name.empty()) panel.level.name = job.name;
  return panel;
}

std::string report_in_words(const Job& job, const RepairOptions& options,
                            const RepairResult& result) {
  std::string text = fmt::format("{}: {}\n", printable(job.name), verdict(result));
  if (result.repairs.empty()) return text;
  text += list_alternatives(options, result);
  const Repair& best = result.repairs.front();
  if (!job.alone || best.edits() == 0) return text;
  return text + render::draw_pair(panel_before(job), panel_after(job, best), terminal_style());
}

}  // namespace carom::cli
