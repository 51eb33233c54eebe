#include "limits.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>

#include "output.hpp"
#include "platform.hpp"

namespace carom::cli {
namespace {

// Work that is over sooner than this shows no progress line.
constexpr double quiet_seconds = 0.3;

std::atomic<bool> interrupt_flag = false;
std::atomic<std::int64_t> first_interrupt_ms = 0;

void on_interrupt(int /*signal*/) {
  const std::int64_t now_ms =
      std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  if (!interrupt_flag) {
    first_interrupt_ms = now_ms;
    interrupt_flag = true;
  } else if (now_ms - first_interrupt_ms > 500) {
    // Not sooner, since a supervisor may signal both the process and its group.
    std::_Exit(static_cast<int>(Exit::limit));
  }
}

std::string rounded(std::int64_t count) {
  if (count < 10'000) return std::to_string(count);
  if (count < 1'000'000) return fmt::format("{}k", count / 1000);
  return fmt::format("{:.1f}M", static_cast<double>(count) / 1e6);
}

void show(const Progress& progress) {
  if (progress.seconds < quiet_seconds) return;
  std::string line = fmt::format("{:.1f} s", progress.seconds);
  if (progress.total > 0) line += fmt::format(", {} of {}", progress.done, progress.total);
  if (progress.lower_bound > 0) line += fmt::format(", bound {}", progress.lower_bound);
  if (progress.best) line += fmt::format(", best {}", *progress.best);
  show_progress(fmt::format("{}, {} states, {} MB", line, rounded(progress.states),
                            progress.memory_bytes >> 20));
}

}  // namespace

void LimitFlags::add_to(Command& command) {
  command.integer("--threads", "N", "Threads to use (default: one for each core)", 1, 1024,
                  threads);
  command.positive("--time-limit", "SECONDS", "Stop after this long; in a pack, for each level",
                   time_limit);
  command.positive("--memory-limit", "MB",
                   "Stop rather than use more (default: half of what the process may use)",
                   memory_limit);
}

Control LimitFlags::control() const {
  Control control{.time_limit = time_limit,
                  .memory_limit = memory_limit,
                  .threads = static_cast<int>(threads.value_or(0)),
                  .stop = &interrupted()};
  if (can_show_progress()) control.progress = show;
  return control;
}

const std::atomic<bool>& interrupted() {
  [[maybe_unused]] static const bool installed = [] {
    handle_interrupts(on_interrupt);
    return true;
  }();
  return interrupt_flag;
}

Exit exit_for(Status status) {
  if (status == Status::limit) return Exit::limit;
  return status == Status::unsolvable ? Exit::failed : Exit::done;
}

}  // namespace carom::cli
