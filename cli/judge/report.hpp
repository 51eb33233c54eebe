// A failure, written out for the person who has to mend it.
#pragma once

#include <string>

#include "judge/answer.hpp"
#include "judge/verdict.hpp"

namespace carom::judge {

/// "3x5", or "4 cases"
[[nodiscard]] std::string describe_size(const TestInput& input);

/// What went wrong, the input, both answers, and the board with a right route.
[[nodiscard]] std::string describe_failure(const Problem& problem, const TestResult& failure,
                                           const RunLimits& limits);

}  // namespace carom::judge
