#include "search/costs.hpp"

#include <algorithm>

namespace carom::search {
namespace {

constexpr auto dearer = [](const Costed& a, const Costed& b) { return a.cost > b.cost; };

/// The arcs into each node of a graph.
class Inflow {
 public:
  explicit Inflow(const Graph& graph)
      : first_(graph.size(), no_arc, graph.budget()),
        next_(graph.first_arc(graph.expanded()), graph.budget()) {
    for (Arc arc = 0; arc < next_.size(); ++arc) {
      if (arc % 65536 == 65535) graph.budget().poll();
      const Node target = graph.target(arc);
      if (target != no_node) next_[arc] = std::exchange(first_[target], arc);
    }
  }

  template <class Visit>
  void for_each(Node node, Visit visit) const {
    for (Arc arc = first_[node]; arc != no_arc; arc = next_[arc]) visit(arc);
  }

 private:
  BudgetVector<Arc> first_;
  BudgetVector<Arc> next_;
};

// Dijkstra's search from the nodes that cost 0. `follow(node, relax)` offers each neighbour.
template <class Follow>
void spread(BudgetVector<Cost>& costs, Budget& budget, Follow follow) {
  CostQueue queue(budget);
  for (Node node = 0; node < costs.size(); ++node) {
    if (costs[node] == 0) queue.push({0, node}, 0);
  }
  Ticker ticker(budget);
  for (Costed from{}; queue.pop(from);) {
    if (from.cost > costs[from.node]) continue;
    ticker.tick();
    follow(from.node, [&](Node next, std::uint32_t weight) {
      if (weight_in(from.cost) + weight >= weight_in(no_way)) {
        throw LimitReached(LimitReached::Cause::memory);
      }
      const Cost cost = from.cost + cost_of_move(weight);
      if (cost >= costs[next]) return;
      costs[next] = cost;
      queue.push({cost, next}, weight);
    });
  }
}

// The same where every weight is 0, and a plain queue will do.
template <class Follow>
void spread_evenly(BudgetVector<Cost>& costs, Budget& budget, Follow follow) {
  BudgetVector<Node> queue(costs.size() + 1, no_node, budget);
  std::size_t end = 0;
  for (Node node = 0; node < costs.size(); ++node) {
    if (costs[node] == 0) queue[end++] = node;
  }
  Ticker ticker(budget);
  for (std::size_t head = 0; head < end; ++head) {
    ticker.tick();
    const Cost cost = costs[queue[head]] + cost_of_move(0);
    follow(queue[head], [&](Node next, std::uint32_t /*weight*/) {
      queue[end] = next;
      end += costs[next] == no_way ? 1 : 0;
      costs[next] = std::min(costs[next], cost);
    });
  }
}

BudgetVector<Cost> to_win(const Graph& graph, bool weighted) {
  const Inflow inflow(graph);
  BudgetVector<Cost> costs(graph.size(), no_way, graph.budget());
  for (Node node = 0; node < graph.size(); ++node) {
    if (graph.won(node)) costs[node] = 0;
  }
  const auto follow = [&](Node node, auto relax) {
    inflow.for_each(node, [&](Arc arc) { relax(graph.source(arc), graph.weight(arc)); });
  };
  if (weighted) {
    spread(costs, graph.budget(), follow);
  } else {
    spread_evenly(costs, graph.budget(), follow);
  }
  return costs;
}

}  // namespace

void CostQueue::push(Costed entry, std::uint32_t weight) {
  if (weight < lanes_.size()) {
    lanes_[weight].entries.push_back(entry);
    return;
  }
  heap_.push_back(entry);
  std::ranges::push_heap(heap_, dearer);
}

bool CostQueue::pop(Costed& entry) {
  Lane& lane = lanes_[lanes_[1].front() < lanes_[0].front() ? 1 : 0];
  if (!heap_.empty() && heap_.front().cost < lane.front()) {
    std::ranges::pop_heap(heap_, dearer);
    entry = heap_.back();
    heap_.pop_back();
    return true;
  }
  if (lane.head == lane.entries.size()) return false;
  entry = lane.entries[lane.head++];
  if (lane.head >= 1024 && 2 * lane.head >= lane.entries.size()) {
    lane.entries.erase(lane.entries.begin(),
                       lane.entries.begin() + static_cast<std::ptrdiff_t>(lane.head));
    lane.head = 0;
  }
  return true;
}

void CostQueue::clear() {
  for (Lane& lane : lanes_) {
    lane.entries.clear();
    lane.head = 0;
  }
  heap_.clear();
}

BudgetVector<Cost> costs_from_start(const Graph& graph) {
  BudgetVector<Cost> costs(graph.size(), no_way, graph.budget());
  costs[0] = 0;
  if (!graph.weighted()) {
    for (Cost depth = 1; graph.nearer_than(depth) < graph.size(); ++depth) {
      std::fill(costs.begin() + graph.nearer_than(depth),
                costs.begin() + graph.nearer_than(depth + 1), depth);
    }
    return costs;
  }
  spread(costs, graph.budget(), [&](Node node, auto relax) {
    if (node >= graph.expanded()) return;
    for (Arc arc = graph.first_arc(node); arc < graph.end_arc(node); ++arc) {
      if (graph.target(arc) != no_node) relax(graph.target(arc), graph.weight(arc));
    }
  });
  return costs;
}

BudgetVector<Cost> costs_to_win(const Graph& graph) { return to_win(graph, graph.weighted()); }

BudgetVector<Cost> moves_to_win(const Graph& graph) { return to_win(graph, false); }

Cost least_win(const Graph& graph, std::span<const Cost> costs) {
  Cost least = no_way;
  for (Node node = 0; node < costs.size(); ++node) {
    if (graph.won(node)) least = std::min(least, costs[node]);
  }
  return least;
}

}  // namespace carom::search
