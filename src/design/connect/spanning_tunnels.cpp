// One flood from all the regions at once. The best tunnel of a spanning tree always crosses where
// two regions' floods meet (Mehlhorn), and the flood meets those places in order of cost.
#include "design/connect/partition.hpp"
#include "design/connect/trees.hpp"

namespace carom::connecting {
namespace {

class Flood {
 public:
  explicit Flood(const Graph& graph)
      : graph_(graph),
        ticker_(ticker_for(graph)),
        reach_(graph.size(), graph.budget()),
        joined_(graph.regions(), graph.budget()),
        layer_(graph.budget()),
        next_(graph.budget()) {}

  Tree run() && {
    for (Node region = graph_.walls(); region < graph_.size(); ++region) {
      reach_[region] = {region - graph_.walls(), no_node, 0};
      layer_.push_back(region);
    }
    for (std::uint32_t depth = 1; apart_ > 1; ++depth) {
      spread(depth);
      join_floods(depth - 1);
      join_floods(depth);
    }
    return std::move(tree_);
  }

 private:
  struct Reach {
    std::uint32_t region = no_node;
    /// The step back toward the region; no_node once the wall is in the tree.
    Node parent = no_node;
    std::uint32_t depth = no_node;
  };

  void spread(std::uint32_t depth) {
    next_.clear();
    for (const Node node : layer_) {
      ticker_.tick();
      for (const Node next : graph_.neighbours(node)) {
        if (reach_[next].region != no_node) continue;
        reach_[next] = {reach_[node].region, node, depth};
        next_.push_back(next);
      }
    }
    std::swap(layer_, next_);
  }

  void join_floods(std::uint32_t other_depth) {
    for (const Node wall : layer_) {
      for (const Node other : graph_.neighbours(wall)) {
        if (reach_[other].depth != other_depth) continue;
        if (!joined_.unite(reach_[wall].region, reach_[other].region)) continue;
        --apart_;
        dig_back(wall);
        dig_back(other);
      }
    }
  }

  void dig_back(Node node) {
    for (; reach_[node].parent != no_node; node = std::exchange(reach_[node].parent, no_node)) {
      tree_.push_back(node);
    }
  }

  const Graph& graph_;
  Ticker ticker_;
  BudgetVector<Reach> reach_;
  Partition joined_;
  std::uint32_t apart_ = graph_.regions();
  BudgetVector<Node> layer_;
  BudgetVector<Node> next_;
  Tree tree_;
};

}  // namespace

Tree spanning_tunnels(const Graph& graph) { return Flood(graph).run(); }

}  // namespace carom::connecting
