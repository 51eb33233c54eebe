#include "judge/help.hpp"

#include <fmt/format.h>

#include "judge/answer.hpp"

namespace carom::judge {
namespace {

std::string describe_bounds(const Problem& problem) {
  const auto span = [](Interval range) { return fmt::format("{} to {}", range.least, range.most); };
  const Bounds& bounds = problem.bounds;
  std::string text = fmt::format("{} rows, {} columns", span(bounds.rows), span(bounds.cols));
  if (std::int64_t{bounds.rows.most} * bounds.cols.most > bounds.cells.most) {
    text += fmt::format(", {} cells", span(bounds.cells));
  }
  if (problem.takes(Parameter::robots)) text += fmt::format(", 1 to {} robots", bounds.pieces);
  if (problem.takes(Parameter::limit)) text += ", a limit of " + span(bounds.allowance);
  if (problem.takes(Parameter::breaks)) {
    text += bounds.allowance_within_area ? ", k from 1 to the number of cells"
                                         : ", K from " + span(bounds.allowance);
  }
  if (bounds.cases > 1) text += fmt::format(", up to {} cases", bounds.cases);
  return text;
}

}  // namespace

std::string list_problems() {
  std::string text;
  for (const Problem& problem : all_problems()) {
    text += fmt::format("{:<20}{}\n", problem.name, problem.title);
  }
  return text;
}

std::string list_layouts() {
  std::string text;
  for (const Problem& problem : all_problems()) {
    text += fmt::format("  {:<20}{}\n", problem.name, problem.input_help);
  }
  return text;
}

std::string describe(const Problem& problem) {
  std::string text = fmt::format(
      "{0}: {1}\n\nUsage:  carom judge {0} < INPUT\n"
      "        carom judge {0} --test Solution.java    (or .py, or .cpp)\n"
      "        carom judge {0} --test -- COMMAND...\n\n"
      "Input:  {2}\nOutput: {3}\nLimits: {4} (Carom takes larger boards too)\n\n"
      "Example input:\n{5}\nExample output:\n",
      problem.name, problem.title, problem.input_help, problem.output_help,
      describe_bounds(problem), problem.example);
  Scanner in(problem.example);
  CaseReader reader(problem, in);
  while (const std::optional<Level> level = reader.next()) text += answer(problem, *level).text;
  return text;
}

}  // namespace carom::judge
