// Hopcroft and Tarjan's search for cut nodes, cutting only at regions.
#include <algorithm>

#include "design/connect/graph.hpp"

namespace carom::connecting {
namespace {

/// The walls of each block, one block after another.
struct Blocks {
  BudgetVector<Node> walls;
  BudgetVector<std::uint32_t> ends;
  std::uint32_t regions_reached = 1;
};

Blocks find_blocks(const Graph& graph) {
  struct Frame {
    Node node;
    Arc next;
    /// The earliest node that its subtree borders on.
    std::uint32_t low;
    /// How many walls were waiting for a block before it.
    std::uint32_t waiting;
  };
  Budget& budget = graph.budget();
  Ticker ticker = ticker_for(graph);
  Blocks blocks{BudgetVector<Node>(budget), BudgetVector<std::uint32_t>(budget)};
  blocks.walls.reserve(graph.walls());
  BudgetVector<std::uint32_t> order(graph.size(), budget);
  BudgetVector<Node> waiting(budget);
  BudgetVector<Frame> path(budget);
  std::uint32_t found = 0;
  const auto enter = [&](Node node) {
    order[node] = ++found;
    path.push_back(
        {node, graph.first_arc(node), found, static_cast<std::uint32_t>(waiting.size())});
    if (graph.is_wall(node)) waiting.push_back(node);
    ticker.tick();
  };

  for (enter(graph.walls());;) {
    Frame& top = path.back();
    if (top.next < graph.first_arc(top.node + 1)) {
      const Node node = graph.tail(top.next++);
      if (order[node] == 0) {
        enter(node);
      } else {
        top.low = std::min(top.low, order[node]);
      }
      continue;
    }
    const Frame done = top;
    path.pop_back();
    if (path.empty()) return blocks;
    if (!graph.is_wall(done.node)) ++blocks.regions_reached;
    Frame& parent = path.back();
    parent.low = std::min(parent.low, done.low);
    if (graph.is_wall(parent.node) || done.low < order[parent.node]) continue;
    blocks.walls.insert(blocks.walls.end(), waiting.begin() + done.waiting, waiting.end());
    blocks.ends.push_back(static_cast<std::uint32_t>(blocks.walls.size()));
    waiting.resize(done.waiting);
  }
}

/// `images` holds no_node for every region, before and after.
void add_block(const Graph& graph, std::span<Node> walls, std::span<Node> images,
               std::vector<Graph>& parts) {
  std::vector<Node> regions;
  const auto size = static_cast<std::uint32_t>(walls.size());
  for (const Node wall : walls) {
    for (const Node node : graph.neighbours(wall)) {
      if (graph.is_wall(node) || images[node] != no_node) continue;
      images[node] = 0;
      regions.push_back(node);
    }
  }
  if (regions.size() > 1) {
    // Reading order keeps neighbours close in memory.
    std::ranges::sort(walls);
    std::ranges::sort(regions);
    for (std::uint32_t index = 0; index < size; ++index) images[walls[index]] = index;
    for (std::uint32_t index = 0; index < regions.size(); ++index) {
      images[regions[index]] = size + index;
    }
    Graph& part = parts.emplace_back(size, graph.budget());
    for (const Node wall : walls) {
      std::array<Node, 4> around{no_node, no_node, no_node, no_node};
      std::ranges::transform(graph.neighbours(wall), around.begin(),
                             [&](Node node) { return images[node]; });
      part.add_wall(graph.cell(wall), wall, around);
    }
    part.finish(static_cast<std::uint32_t>(regions.size()));
    graph.budget().poll(size);
  }
  for (const Node region : regions) images[region] = no_node;
}

}  // namespace

std::optional<std::vector<Graph>> split(const Graph& graph) {
  std::vector<Graph> parts;
  if (graph.regions() < 2) return parts;
  Blocks blocks = find_blocks(graph);
  if (blocks.regions_reached < graph.regions()) return std::nullopt;
  BudgetVector<Node> images(graph.size(), no_node, graph.budget());
  std::uint32_t begin = 0;
  for (const std::uint32_t end : blocks.ends) {
    add_block(graph, std::span(blocks.walls).subspan(begin, end - begin), images, parts);
    begin = end;
  }
  return parts;
}

}  // namespace carom::connecting
