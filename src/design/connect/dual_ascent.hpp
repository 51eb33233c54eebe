// A lower bound on the walls to break, by Wong's dual ascent.
//
// Hang any tree from a root region, and charge each wall to the step into it. Take a set of nodes
// that holds a region but not the root: the tree has a step into that set. If several such sets
// are entered only at walls, and share no step in, the tree has at least as many walls as there
// are sets. The ascent grows sets outward from the regions, a ring at a time, and marks the steps
// into each as paid for.
#pragma once

#include <cstdint>

#include "design/connect/graph.hpp"

namespace carom::connecting {

struct Dual {
  Node root = 0;
  std::int64_t bound = 0;
  /// For each arc into a wall.
  BudgetVector<std::uint8_t> paid;
  /// Paid steps lead from the root to every region. It is false if the work was cut short.
  bool complete = false;
};

/// The graph must be connected. Near linear: it stops early rather than take longer.
[[nodiscard]] Dual ascend(const Graph& graph, Node root);

/// `open` for each wall that a tree of fewer than `cutoff` walls might need, and `stands` for the
/// rest: the unpaid steps to it and on to a region come on top of the bound. O(size).
[[nodiscard]] BudgetVector<Fate> walls_in_play(const Graph& graph, const Dual& dual,
                                               std::int64_t cutoff);

}  // namespace carom::connecting
