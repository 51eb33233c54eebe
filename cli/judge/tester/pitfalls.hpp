// Small inputs that each expose a common mistake.
#pragma once

#include <string_view>
#include <vector>

#include "judge/tester/puzzle.hpp"

namespace carom::cli::judge {

struct Trial {
  Input input;
  /// The mistake that the input is known to expose, if any.
  std::string_view mistake;
};

[[nodiscard]] std::vector<Trial> pitfalls(const Problem& problem);

}  // namespace carom::cli::judge
