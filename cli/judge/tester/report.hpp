// A failure, written out for the person who has to mend it.
#pragma once

#include <string>

#include "judge/tester/tester.hpp"
#include "judge/tester/verdict.hpp"

namespace carom::cli::judge {

/// "3x5", or "4 cases"
[[nodiscard]] std::string describe_size(const Input& input);

/// What went wrong, the input, both answers, and the board with a right route.
[[nodiscard]] std::string describe_failure(const Problem& problem, const Attempt& failure,
                                           const TestOptions& options);

}  // namespace carom::cli::judge
