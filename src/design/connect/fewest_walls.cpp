// Dreyfus and Wagner's table: for each set of regions and each node, the fewest other walls that
// join them all. The best tree either forks at that node, or runs on from a neighbour.
#include <algorithm>
#include <bit>
#include <numeric>

#include "design/connect/trees.hpp"

namespace carom::connecting {
namespace {

constexpr std::int64_t most_entries = std::int64_t{5} << 23;
/// Spreading a row costs about this many merges of one.
constexpr std::int64_t spread_cost = 32;

/// A bit for each region but the last, which is the root.
using Set = std::uint32_t;

class Table {
 public:
  Table(const Graph& graph, std::int64_t cutoff)
      : graph_(graph),
        ticker_(ticker_for(graph)),
        cutoff_(static_cast<std::int32_t>(cutoff)),
        all_((Set{1} << (graph.regions() - 1)) - 1),
        costs_(std::size_t{all_} * graph.size(), cutoff_, graph.budget()),
        sorted_(graph.size(), graph.budget()),
        open_(graph.budget()),
        later_(graph.budget()) {}

  std::optional<Tree> run() {
    for (Set set = 1; set <= all_; ++set) {
      if (std::has_single_bit(set)) row(set)[region_of(set)] = 0;
      for (Set part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
        merge(row(part), row(set ^ part), row(set));
      }
      spread(row(set));
    }
    const Node root = graph_.size() - 1;
    if (row(all_)[root] >= cutoff_) return std::nullopt;
    Tree tree;
    collect(all_, root, tree);
    std::ranges::sort(tree);
    tree.erase(std::ranges::unique(tree).begin(), tree.end());
    return tree;
  }

 private:
  using Row = std::span<std::int32_t>;

  Row row(Set set) {
    return Row(costs_).subspan(std::size_t{set - 1} * graph_.size(), graph_.size());
  }
  [[nodiscard]] Node region_of(Set single) const {
    return graph_.walls() + std::countr_zero(single);
  }
  [[nodiscard]] std::int32_t price(Node node) const { return graph_.is_wall(node) ? 1 : 0; }

  void merge(Row a, Row b, Row both) {
    for (std::size_t node = 0; node < both.size(); ++node) {
      both[node] = std::min(both[node], a[node] + b[node]);
    }
    ticker_.tick(std::ssize(both) / spread_cost + 1);
  }

  /// Dijkstra's search from every node at once, a cost at a time.
  void spread(Row costs) {
    std::vector<std::uint32_t> ends(static_cast<std::size_t>(cutoff_) + 2);
    for (const std::int32_t cost : costs) ++ends[cost + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (Node node = 0; node < costs.size(); ++node) sorted_[ends[costs[node]]++] = node;

    std::uint32_t begin = 0;
    for (std::int32_t cost = 0; cost < cutoff_; ++cost, std::swap(open_, later_)) {
      open_.insert(open_.end(), sorted_.begin() + begin, sorted_.begin() + ends[cost]);
      begin = ends[cost];
      while (!open_.empty()) {
        const Node node = open_.back();
        open_.pop_back();
        if (costs[node] != cost) continue;
        ticker_.tick();
        for (const Node next : graph_.neighbours(node)) {
          if (costs[next] <= cost + price(node)) continue;
          costs[next] = cost + price(node);
          (graph_.is_wall(node) ? later_ : open_).push_back(next);
        }
      }
    }
  }

  void collect(Set set, Node node, Tree& tree) {
    while (!std::has_single_bit(set) || node != region_of(set)) {
      const std::int32_t cost = row(set)[node];
      for (Set part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
        if (row(part)[node] + row(set ^ part)[node] != cost) continue;
        collect(part, node, tree);
        collect(set ^ part, node, tree);
        return;
      }
      node = *std::ranges::find_if(graph_.neighbours(node),
                                   [&](Node from) { return row(set)[from] + price(from) == cost; });
      if (graph_.is_wall(node)) tree.push_back(node);
    }
  }

  const Graph& graph_;
  Ticker ticker_;
  std::int32_t cutoff_;
  Set all_;
  BudgetVector<std::int32_t> costs_;
  BudgetVector<Node> sorted_;
  BudgetVector<Node> open_;
  BudgetVector<Node> later_;
};

}  // namespace

std::optional<std::int64_t> exact_cost(const Graph& graph) {
  std::int64_t entries = graph.size();
  std::int64_t merges = graph.size();
  for (std::uint32_t region = 1; region < graph.regions(); ++region) {
    entries *= 2;
    merges *= 3;
    if (entries > most_entries) return std::nullopt;
  }
  return merges / 2 + entries * spread_cost;
}

std::optional<Tree> fewest_walls(const Graph& graph, std::int64_t cutoff) {
  return Table(graph, cutoff).run();
}

}  // namespace carom::connecting
