#include "design/connect/graph.hpp"

#include <algorithm>

#include "design/connect/partition.hpp"

namespace carom::connecting {

Graph::Graph(std::uint32_t walls, Budget& budget)
    : walls_(walls), first_arcs_(budget), tails_(budget), cells_(budget), origins_(budget) {
  first_arcs_.reserve(walls + 1);
  first_arcs_.push_back(0);
  tails_.reserve(std::size_t{walls} * 4);
  cells_.reserve(walls);
  origins_.reserve(walls);
}

void Graph::add_wall(Cell at, Node origin, const std::array<Node, 4>& around) {
  for (const Node& node : around) {
    if (node != no_node && std::find(around.data(), &node, node) == &node) tails_.push_back(node);
  }
  first_arcs_.push_back(static_cast<Arc>(tails_.size()));
  cells_.push_back(at);
  origins_.push_back(origin);
}

void Graph::finish(std::uint32_t regions) {
  regions_ = regions;
  // Each region's entry counts its arcs, then marks their end, and so comes down to their start.
  BudgetVector<Arc> ends(regions, budget());
  for (const Node node : tails_) {
    if (!is_wall(node)) ++ends[node - walls_];
  }
  first_arcs_.reserve(size() + 1);
  for (Arc& end : ends) first_arcs_.push_back(end += first_arcs_.back());
  tails_.reserve(first_arcs_.back());
  tails_.resize(first_arcs_.back());
  for (Node wall = walls_; wall-- > 0;) {
    for (const Node node : neighbours(wall)) {
      if (!is_wall(node)) tails_[--ends[node - walls_]] = wall;
    }
  }
}

Graph settle(const Graph& graph, std::span<const Fate> fates) {
  Budget& budget = graph.budget();
  const auto is_floor = [&](Node node) {
    return !graph.is_wall(node) || fates[node] == Fate::broken;
  };
  Partition floors(graph.size(), budget);
  BudgetVector<Node> images(graph.size(), no_node, budget);
  Node walls = 0;
  for (Node wall = 0; wall < graph.walls(); ++wall) {
    if (fates[wall] == Fate::open) images[wall] = walls++;
    if (fates[wall] != Fate::broken) continue;
    for (const Node node : graph.neighbours(wall)) {
      if (is_floor(node)) floors.unite(wall, node);
    }
  }
  std::uint32_t regions = 0;
  for (Node node = 0; node < graph.size(); ++node) {
    if (!is_floor(node)) continue;
    const Node leader = floors.leader(node);
    images[node] = leader == node ? walls + regions++ : images[leader];
  }

  Graph rest(walls, budget);
  for (Node wall = 0; wall < graph.walls(); ++wall) {
    if (fates[wall] != Fate::open) continue;
    std::array<Node, 4> around{no_node, no_node, no_node, no_node};
    std::ranges::transform(graph.neighbours(wall), around.begin(),
                           [&](Node node) { return images[node]; });
    rest.add_wall(graph.cell(wall), wall, around);
  }
  rest.finish(regions);
  budget.poll(graph.size());
  return rest;
}

}  // namespace carom::connecting
