#include "judge/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "carom/route.hpp"
#include "judge/answer.hpp"
#include "support/ascii.hpp"

namespace carom::judge {
namespace {

/// Why these letters are not a best route; empty if they are one.
std::string fault_in_route(const Level& level, std::string_view letters, std::size_t moves) {
  if (letters.find_first_not_of("LRUD") != std::string_view::npos) {
    return "The route must be the letters L, R, U and D, with nothing between.";
  }
  if (letters.size() != moves) return "The route is not as long as the first line says.";
  const Replay played = replay(level, parse_route(level, letters));
  return played.won ? "" : fmt::format("The route does not win: {}.", played.reason);
}

void compare(const Problem& problem, TestResult& attempt) {
  const std::vector<std::string_view> expected = answer_lines(problem, attempt.question.expected);
  const std::vector<std::string_view> given = answer_lines(problem, attempt.run.output);
  // How many of the expected lines are there, in order. Any best route stands for Carom's.
  std::size_t found = 0;
  for (const std::string_view line : given) {
    if (found == expected.size()) break;
    if (problem.output == Output::route && found == 1) {
      attempt.remark = fault_in_route(to_level(problem, attempt.question.input.front()), line,
                                      expected[1].size());
      if (attempt.remark.empty()) ++found;
    } else if (line == expected[found]) {
      ++found;
    }
  }
  if (found < expected.size()) attempt.verdict = Verdict::wrong;
  if (given.size() > expected.size()) {
    if (found == expected.size()) attempt.verdict = Verdict::chatty;
    attempt.remark = "There are too many lines. Print anything but the answer to standard error.";
  }
  if (attempt.verdict != Verdict::wrong) return;
  const auto line = std::ranges::mismatch(expected, given).in1 - expected.begin();
  attempt.wrong_case = std::min(static_cast<std::size_t>(line), attempt.question.input.size() - 1);
}

Verdict verdict_of(const Termination& termination) {
  switch (termination.cause) {
    case StopCause::exited:
      return termination.code == 0 ? Verdict::right : Verdict::crash;
    case StopCause::signalled:
      return Verdict::crash;
    case StopCause::time:
      return Verdict::time;
    case StopCause::memory:
      return Verdict::memory;
    case StopCause::output:
      return Verdict::flood;
    default:
      return Verdict::abandoned;
  }
}

}  // namespace

std::optional<Question> make_question(const Problem& problem, TestInput input) {
  Question question{.text = write_input(problem, input)};
  question.input = std::move(input);
  Scanner in(question.text);
  CaseReader reader(problem, in);
  while (const std::optional<Level> level = reader.next()) {
    const JudgeAnswer right = answer(problem, *level);
    if (right.result.status == Status::limit)
      throw Error("cannot solve a test input: " + right.result.reason);
    if (right.text.empty()) return std::nullopt;
    question.expected += right.text;
  }
  return question;
}

TestResult mark(const Problem& problem, Question question, ProgramRun run) {
  TestResult attempt{std::move(question), std::move(run)};
  attempt.verdict = verdict_of(attempt.run.termination);
  if (attempt.verdict == Verdict::right) compare(problem, attempt);
  return attempt;
}

std::vector<std::string_view> answer_lines(const Problem& problem, std::string_view text) {
  constexpr std::string_view blanks = " \t\r";
  std::vector<std::string_view> lines;
  for (std::string_view line : lines_of(text)) {
    const std::size_t first = line.find_first_not_of(blanks);
    if (first == std::string_view::npos) continue;
    line = line.substr(first, line.find_last_not_of(blanks) + 1 - first);
    // These judges take a function's return value, so the way that Python prints it is as good.
    if (problem.output == Output::word_true && line == "True") line = "true";
    if (problem.output == Output::word_true && line == "False") line = "false";
    lines.push_back(line);
  }
  return lines;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_line(text));
  return lines;
}

}  // namespace carom::judge
