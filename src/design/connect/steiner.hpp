// Finds a small tree and a bound on the smallest, within work that is near linear in the graph.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "design/connect/graph.hpp"

namespace carom::connecting {

struct Plan {
  /// In no particular order.
  std::vector<Cell> broken;
  std::int64_t lower_bound = 0;
  /// What cut the work short after there was a tree.
  std::optional<LimitReached> limit;
};

/// Takes the blocks that split() gives. Throws LimitReached if that comes before the first tree.
[[nodiscard]] Plan plan_tunnels(std::vector<Graph> blocks, Budget& budget);

}  // namespace carom::connecting
