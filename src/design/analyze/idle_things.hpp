// Finds the things that a level could do without: its blocks, and its tiles other than floor, walls
// and bedrock.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "carom/solve.hpp"
#include "support/budget.hpp"

namespace carom::analysis {

[[nodiscard]] std::int64_t count_things(const Level& level);
/// Their cells, each once, in reading order.
[[nodiscard]] std::vector<Cell> things_of(const Level& level);

/// Those of `cells` whose tile or block can be taken away, or whose block can be made a wall, with
/// no change to the optimum. It costs a solve for each. Throws LimitReached.
[[nodiscard]] std::vector<Cell> idle_among(const Level& level, const Result& solution,
                                           std::span<const Cell> cells, Budget& budget);

}  // namespace carom::analysis
