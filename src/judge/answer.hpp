// From a judge's input to its output.
#pragma once

#include <optional>
#include <string>

#include "carom/solve.hpp"
#include "judge/problem.hpp"
#include "judge/scanner.hpp"

namespace carom::judge {

struct JudgeAnswer;

/// Streams the cases of one input as levels.
class CaseReader {
 public:
  /// `threads` is as Control::threads.
  CaseReader(const Problem& problem, Scanner& in, int threads = 1)
      : problem_(problem), in_(in), threads_(threads) {}

  /// Throws Error for bad input.
  [[nodiscard]] std::optional<Level> next();
  /// Throws Error, placed at the latest case, if the problem has no answer for it.
  void check(const JudgeAnswer& found) const;

 private:
  const Problem& problem_;
  Scanner& in_;
  int threads_;
  TextPlace place_;
};

struct JudgeAnswer {
  /// Where cells are counted, it has only a status and a reason.
  Result result;
  /// The number that a solved case minimises or counts.
  std::optional<std::int64_t> value;
  /// The lines that the judge expects. Empty at a limit, and where the problem has no answer.
  std::string text;
};

[[nodiscard]] JudgeAnswer answer(const Problem& problem, const Level& level,
                                 SolveOptions options = {.count_only = true});

/// The first line that the judge expects for this value, or for no route.
[[nodiscard]] std::string answer_line(const Problem& problem, std::optional<std::int64_t> value);

}  // namespace carom::judge
