#include "judge/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "carom/solve.hpp"
#include "judge/answer.hpp"
#include "pictures.hpp"
#include "support/text.hpp"

namespace carom::judge {
namespace {

constexpr std::size_t longest_input_shown = 12'000;
constexpr std::size_t longest_route_shown = 1000;
constexpr std::size_t longest_line_shown = 200;
constexpr std::size_t most_lines_shown = 12;
constexpr int longest_side_drawn = 33;

std::string headline(const TestResult& failure, const RunLimits& limits) {
  const Termination& termination = failure.run.termination;
  switch (failure.verdict) {
    case Verdict::crash:
      if (termination.cause == StopCause::exited)
        return fmt::format("Crash: exit code {}", termination.code);
      return fmt::format("Crash: signal {} ({})", termination.code, strsignal(termination.code));
    case Verdict::time:
      return fmt::format("Time-out: still running after {:g} s (--time-limit)", limits.seconds);
    case Verdict::memory:
      return fmt::format("Out of memory: more than {:g} MB (--memory-limit)", limits.megabytes);
    case Verdict::flood:
      return fmt::format("Too much output: more than {} MB", max_output_bytes >> 20U);
    case Verdict::chatty:
      return "Right answer, but other lines too";
    default:
      return "Wrong answer";
  }
}

/// The lines from `first` on, escaped and indented, as many as are worth reading.
std::string excerpt(const std::vector<std::string_view>& lines, std::size_t first = 0) {
  if (lines.empty()) return "  (nothing)\n";
  std::string text = first > 0 ? "  ...\n" : "";
  const std::size_t end = std::min(lines.size(), first + most_lines_shown);
  for (std::size_t index = first; index < end; ++index) {
    const std::string_view line = lines[index];
    text += fmt::format("  {}{}\n", printable_code(line.substr(0, longest_line_shown)),
                        line.size() > longest_line_shown ? "..." : "");
  }
  return end < lines.size() ? text + "  ...\n" : text;
}

/// Java explains a crash in its first lines, and Python in its last.
std::string both_ends(std::string_view text) {
  std::vector<std::string_view> lines = lines_of(text);
  if (lines.size() > most_lines_shown) {
    lines.erase(lines.begin() + most_lines_shown / 2, lines.end() - most_lines_shown / 2);
    lines[most_lines_shown / 2 - 1] = "...";
  }
  return excerpt(lines);
}

/// In the problem's own characters, with an arrow after each cell that the route leaves.
std::string draw_board(const Problem& problem, const Puzzle& puzzle, const Level& level,
                       const Route& route) {
  if (std::max(puzzle.rows, puzzle.cols) > longest_side_drawn) return "";
  constexpr std::array<std::string_view, 4> arrows{"↑", "↓", "←", "→"};
  std::vector<std::string_view> after(puzzle.cells.size(), " ");
  std::array<Cell, max_pieces> last;
  for (const Visit& visit : route.empty() ? std::vector<Visit>() : trace(level, route)) {
    // Under `tilt` blue's arrows would hide red's.
    const bool shown =
        problem.settings.rules != Rules::tilt || level.pieces[visit.piece].name == "red";
    if (visit.move > 0 && shown) {
      after[puzzle.index(last[visit.piece])] =
          arrows[static_cast<std::size_t>(route[visit.move - 1].direction)];
    }
    last[visit.piece] = visit.at;
  }

  std::string text;
  for (std::size_t index = 0; index < after.size(); ++index) {
    const std::size_t kind = puzzle_legend.find(puzzle.cells[index]);
    const int col = puzzle.cell_at(index).col;
    text += fmt::format("{}{}{}", col == 0 ? "  " : " ",
                        (kind < problem.legend.size() ? problem.legend : puzzle_legend)[kind],
                        after[index]);
    if (col + 1 < puzzle.cols) continue;
    if (text.back() == ' ') text.pop_back();
    text += '\n';
  }
  return fmt::format("{}{}{}\n", text, problem.input_help.substr(problem.input_help.find(": ") + 2),
                     problem.ends == Ends::listed ? ", S start, G destination" : "");
}

std::string draw_solution(const Problem& problem, const Puzzle& puzzle) {
  const Level level = to_level(problem, puzzle);
  const Result result = answer(problem, level, {}).result;
  std::string board = draw_board(problem, puzzle, level, result.route);
  if (result.status != Status::solved) return fmt::format("{}No route: {}\n", board, result.reason);
  if (result.route.empty() || result.route.size() > longest_route_shown) return board;
  return fmt::format("{}Right route: {}\n", board, format_route(level, result.route));
}

}  // namespace

std::string describe_size(const TestInput& input) {
  if (input.size() > 1) return counted(std::ssize(input), "case");
  return fmt::format("{}x{}", input.front().rows, input.front().cols);
}

std::string describe_failure(const Problem& problem, const TestResult& failure,
                             const RunLimits& limits) {
  const Question& question = failure.question;
  std::string text = fmt::format("\n{}\n\nSmallest failing input ({}):\n",
                                 headline(failure, limits), describe_size(question.input));
  if (question.text.size() <= longest_input_shown) {
    text += question.text;
  } else {
    text += "  (too large to show; --save FILE writes it)\n";
  }

  const std::vector<std::string_view> printed = lines_of(failure.run.output);
  const std::size_t first = failure.wrong_case < most_lines_shown ? 0 : failure.wrong_case - 1;
  text += "\nExpected:\n" + excerpt(lines_of(question.expected), first);
  text += "Your program printed:\n" + excerpt(printed, first);
  if (!failure.remark.empty()) text += failure.remark + '\n';
  if (failure.verdict == Verdict::chatty) return text;
  if (!failure.run.chatter.empty()) text += "Its debug lines:\n" + both_ends(failure.run.chatter);
  if (!failure.run.errors.empty())
    text += "And on standard error:\n" + both_ends(failure.run.errors);

  text += '\n';
  if (question.input.size() > 1) text += fmt::format("Case {}:\n", failure.wrong_case + 1);
  return text + draw_solution(problem, question.input[failure.wrong_case]);
}

}  // namespace carom::judge
