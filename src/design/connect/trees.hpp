// Ways to find a tree in a connected graph of two or more regions.
#pragma once

#include <cstdint>
#include <optional>

#include "design/connect/dual_ascent.hpp"

namespace carom::connecting {

/// A minimum spanning tree of the best tunnels between pairs of regions. O(size).
[[nodiscard]] Tree spanning_tunnels(const Graph& graph);

/// Digs from the dual's root to the nearest region, again and again, keeping to paid steps where
/// those are complete. Later tunnels branch off earlier ones. Near linear.
[[nodiscard]] Tree grow_tree(const Graph& graph, const Dual& dual);

/// Drops walls until every one is needed. O(size + walls log^2 walls) for each round.
void prune(const Graph& graph, Tree& tree);

/// The steps that fewest_walls() takes, or nothing if its table would be too large.
[[nodiscard]] std::optional<std::int64_t> exact_cost(const Graph& graph);

/// The fewest walls, if they are fewer than `cutoff`. Exponential in the regions.
[[nodiscard]] std::optional<Tree> fewest_walls(const Graph& graph, std::int64_t cutoff);

}  // namespace carom::connecting
