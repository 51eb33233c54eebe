// --threads, --time-limit, --memory-limit, Ctrl-C and the progress line.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "carom/control.hpp"
#include "command.hpp"

namespace carom::cli {

struct LimitFlags {
  std::optional<std::int64_t> threads;
  std::optional<double> time_limit;
  std::optional<double> memory_limit;

  void add_to(Command& command);

  /// All cores unless told otherwise. It stops at Ctrl-C and, if standard error is a terminal,
  /// shows a progress line there, which print() and print_note() wipe.
  [[nodiscard]] Control control() const;
};

/// Turns true at Ctrl-C, from the first call on. A second Ctrl-C exits at once.
const std::atomic<bool>& interrupted();

[[nodiscard]] Exit exit_for(Status status);

}  // namespace carom::cli
