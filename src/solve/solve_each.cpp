#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "carom/error.hpp"
#include "carom/solve.hpp"
#include "support/parallel.hpp"

namespace carom {
namespace {

void validate_each(std::span<const Level> levels) {
  for (std::size_t index = 0; index < levels.size(); ++index) {
    try {
      validate(levels[index]);
    } catch (const Error& error) {
      throw Error(fmt::format("the level at index {}: {}", index, error.message()));
    }
  }
}

}  // namespace

std::vector<Result> solve_each(std::span<const Level> levels, const SolveOptions& options) {
  const Budget checked(options.control);
  validate_each(levels);
  if (levels.size() == 1) return {solve(levels[0], options)};

  Control whole = options.control;
  whole.time_limit.reset();
  Budget budget(whole);
  const int workers = static_cast<int>(std::min<std::size_t>(budget.threads(), levels.size()));

  SolveOptions each = options;
  each.control.threads = 1;
  each.control.memory_limit = static_cast<double>(budget.memory_left()) / (1 << 20) / workers;
  // This carries the caller's progress and stop into a long level.
  each.control.progress = [&budget](const Progress& /*own*/) { budget.poll(); };

  const Result skipped{.reason = LimitReached(LimitReached::Cause::stop).what()};
  std::vector<Result> results(levels.size());
  std::atomic<std::size_t> next = 0;
  std::atomic<std::int64_t> done = 0;
  try {
    run_workers(budget, workers, [&](int /*worker*/) {
      for (std::size_t index = next++; index < levels.size(); index = next++) {
        results[index] = solve(levels[index], each);
        budget.set_items(++done, std::ssize(levels));
        budget.poll();
      }
    });
  } catch (const LimitReached&) {
    std::fill(results.begin() + std::min<std::size_t>(next, levels.size()), results.end(), skipped);
  }
  return results;
}

}  // namespace carom
