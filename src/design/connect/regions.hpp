// From a board to its graph of walls and floor regions.
#pragma once

#include <vector>

#include "design/connect/graph.hpp"

namespace carom::connecting {

struct Regions {
  Graph graph;
  /// The first cell of each region, in reading order.
  std::vector<Cell> first_cells;
};

/// O(cells). Throws LimitReached.
[[nodiscard]] Regions find_regions(const Board& board, Budget& budget);

/// The first cell of a region that no tunnel can join to the first one, if there is any. O(size).
[[nodiscard]] std::optional<Cell> sealed_off(const Regions& regions);

}  // namespace carom::connecting
