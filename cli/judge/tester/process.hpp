// One run of the command under test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/tester/keeper.hpp"

namespace carom::cli::judge {

/// No right answer comes near it.
inline constexpr std::size_t max_output_bytes = std::size_t{1} << 20U;

struct Run {
  Outcome outcome;
  std::string output;
  /// Only the end of it, where a crash is explained.
  std::string errors;
};

/// Runs the command without a shell, with `input` as a file on its standard input. No process of
/// its making outlives the call. Ctrl-C ends it as `abandoned`. Throws Error if it cannot start.
[[nodiscard]] Run run_command(std::vector<std::string> command, std::string_view input,
                              const RunLimits& limits);

}  // namespace carom::cli::judge
