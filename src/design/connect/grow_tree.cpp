// The shortest path heuristic, as one search whose distances fall each time the tree grows.
#include <algorithm>

#include "design/connect/trees.hpp"

namespace carom::connecting {
namespace {

/// Small keys, which may be lower than the last one taken.
class BucketQueue {
 public:
  explicit BucketQueue(Budget& budget) : heads_(budget), entries_(budget) {}

  void push(std::uint32_t key, Node node) {
    if (key >= heads_.size()) heads_.resize(key + 1, none);
    if (spare_ == none) {
      spare_ = static_cast<std::uint32_t>(entries_.size());
      entries_.push_back({no_node, none});
    }
    const std::uint32_t entry = std::exchange(spare_, entries_[spare_].next);
    entries_[entry] = {node, std::exchange(heads_[key], entry)};
    least_ = std::min(least_, key);
  }

  /// The least key and its node. It must not be empty.
  std::pair<std::uint32_t, Node> pop() {
    while (heads_[least_] == none) ++least_;
    const std::uint32_t entry = heads_[least_];
    heads_[least_] = std::exchange(entries_[entry].next, spare_);
    spare_ = entry;
    return {least_, entries_[entry].node};
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  struct Entry {
    Node node;
    std::uint32_t next;
  };

  BudgetVector<std::uint32_t> heads_;
  BudgetVector<Entry> entries_;
  std::uint32_t spare_ = none;
  std::uint32_t least_ = 0;
};

class Grower {
 public:
  Grower(const Graph& graph, const Dual& dual)
      : graph_(graph), dual_(dual), reach_(graph.size(), graph.budget()), queue_(graph.budget()) {}

  Tree run() && {
    Ticker ticker = ticker_for(graph_);
    join_region(dual_.root);
    while (joined_ < graph_.regions()) {
      ticker.tick();
      const auto [key, wall] = queue_.pop();
      if (reach_[wall].walls == 0 || key_of(wall) < key) continue;
      if (key_of(wall) > key) {
        queue_.push(key_of(wall), wall);
      } else if (key % 4 == 0) {
        reach_on_from(wall);
      } else {
        dig_to(wall);
      }
    }
    return std::move(tree_);
  }

 private:
  struct Reach {
    /// How many to break to get here from the tree; 0 within it.
    std::uint32_t walls = no_node;
    Node parent = no_node;
  };

  /// Of equally near walls, those that open onto more new regions come first.
  [[nodiscard]] std::uint32_t key_of(Node wall) const {
    std::uint32_t key = 4 * reach_[wall].walls;
    for (const Node node : graph_.neighbours(wall)) {
      if (!graph_.is_wall(node) && reach_[node].walls != 0) --key;
    }
    return key;
  }

  void reach_on_from(Node node) {
    const std::uint32_t walls = reach_[node].walls + 1;
    for (const Node next : graph_.neighbours(node)) {
      if (!graph_.is_wall(next) || reach_[next].walls <= walls) continue;
      if (dual_.complete && dual_.paid[graph_.arc_into(next, node)] == 0) continue;
      reach_[next] = {walls, node};
      queue_.push(key_of(next), next);
    }
  }

  void join_region(Node region) {
    ++joined_;
    reach_[region].walls = 0;
    reach_on_from(region);
  }

  void dig_to(Node end) {
    const std::size_t first = tree_.size();
    for (Node wall = end; reach_[wall].walls != 0; wall = reach_[wall].parent) {
      reach_[wall].walls = 0;
      tree_.push_back(wall);
    }
    for (const Node wall : std::span(tree_).subspan(first)) {
      for (const Node node : graph_.neighbours(wall)) {
        if (!graph_.is_wall(node) && reach_[node].walls != 0) join_region(node);
      }
      reach_on_from(wall);
    }
  }

  const Graph& graph_;
  const Dual& dual_;
  BudgetVector<Reach> reach_;
  BucketQueue queue_;
  std::uint32_t joined_ = 0;
  Tree tree_;
};

}  // namespace

Tree grow_tree(const Graph& graph, const Dual& dual) { return Grower(graph, dual).run(); }

}  // namespace carom::connecting
