// Marks one run of the command.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/tester/process.hpp"
#include "judge/tester/puzzle.hpp"

namespace carom::cli::judge {

enum class Verdict : std::uint8_t { right, wrong, crash, time, memory, flood, abandoned };

/// An input with its right answer.
struct Question {
  Input input;
  std::string text;
  std::string expected;
};

/// Nothing if the input breaks the problem's promise of a route.
[[nodiscard]] std::optional<Question> make_question(const Problem& problem, Input input);

struct Attempt {
  Question question;
  Run run;
  Verdict verdict = Verdict::right;
  /// For a wrong answer: the first case that is wrong, and what a comparison by eye would miss.
  std::size_t wrong_case = 0;
  std::string remark;
};

[[nodiscard]] Attempt mark(const Problem& problem, Question question, Run run);

[[nodiscard]] std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace carom::cli::judge
