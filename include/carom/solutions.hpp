#pragma once

#include <cstdint>
#include <vector>

#include "carom/solve.hpp"

namespace carom {

struct SolutionsOptions {
  /// At least 1.
  std::int64_t max_solutions = 100;
  Control control;
};

struct Solutions {
  /// What solve() gives. It is `limit` unless the listing was finished too.
  Result result;
  /// Sorted, and empty unless the level is solved.
  std::vector<Route> routes;
  /// There are more than `max_solutions`, and these are the first.
  bool capped = false;
};

/// Lists every route that ties with solve()'s in the minimised number and in moves. Routes in which
/// each piece takes the same directions in the same order count as one, however the pieces take
/// turns, and the least is listed. For several sliding pieces it costs up to about three times
/// solve(); otherwise it is a plain search that keeps every position up to the optimum.
/// With costs or diagonals, routes tie whatever their moves.
/// Throws Error for an invalid level or option.
[[nodiscard]] Solutions solve_all(const Level& level, const SolutionsOptions& options = {});

}  // namespace carom
