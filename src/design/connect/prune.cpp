// A wall can go if its neighbours are joined without it. To ask that of every wall in turn, break
// one half of them, ask of the other half, and mend them again.
#include <algorithm>
#include <numeric>

#include "design/connect/trees.hpp"

namespace carom::connecting {
namespace {

class Pruner {
 public:
  Pruner(const Graph& graph, const Tree& tree)
      : graph_(graph),
        ticker_(ticker_for(graph)),
        kept_(graph.size(), 1, graph.budget()),
        parents_(graph.size(), graph.budget()),
        sizes_(graph.size(), 1, graph.budget()),
        history_(graph.budget()) {
    std::fill_n(kept_.begin(), graph.walls(), 0);
    for (const Node wall : tree) kept_[wall] = 1;
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void run(Tree& tree) {
    Tree walls = tree;
    std::ranges::sort(walls);
    do {
      for (const Node wall : walls) drop_dead_end(wall);
      std::erase_if(walls, [&](Node wall) { return kept_[wall] == 0; });
      dropped_ = false;
      sweep(walls);
    } while (dropped_);
    tree = std::move(walls);
  }

 private:
  void drop_dead_end(Node node) {
    while (graph_.is_wall(node) && kept_[node] != 0) {
      const std::span around = graph_.neighbours(node);
      const auto is_kept = [&](Node next) { return kept_[next] != 0; };
      if (std::ranges::count_if(around, is_kept) != 1) return;
      kept_[node] = 0;
      node = *std::ranges::find_if(around, is_kept);
    }
  }

  /// All the other kept walls are united with their neighbours.
  void sweep(std::span<const Node> walls) {
    ticker_.tick(std::ssize(walls));
    if (walls.size() == 1) {
      drop_if_spare(walls[0]);
      return;
    }
    const std::array halves{walls.first(walls.size() / 2), walls.subspan(walls.size() / 2)};
    for (std::size_t half = 0; half < 2; ++half) {
      const std::size_t before = history_.size();
      for (const Node wall : halves[1 - half]) unite_around(wall, halves[half]);
      sweep(halves[half]);
      while (history_.size() > before) undo();
    }
  }

  void drop_if_spare(Node wall) {
    Node first = no_node;
    for (const Node node : graph_.neighbours(wall)) {
      if (kept_[node] == 0) continue;
      if (first == no_node) first = leader(node);
      if (leader(node) != first) return;
    }
    kept_[wall] = 0;
    dropped_ = true;
  }

  /// `in_doubt` is a run of the sorted tree.
  void unite_around(Node wall, std::span<const Node> in_doubt) {
    if (kept_[wall] == 0) return;
    for (const Node node : graph_.neighbours(wall)) {
      if (kept_[node] == 0 || (node >= in_doubt.front() && node <= in_doubt.back())) continue;
      Node small = leader(wall);
      Node large = leader(node);
      if (small == large) continue;
      if (sizes_[small] > sizes_[large]) std::swap(small, large);
      parents_[small] = large;
      sizes_[large] += sizes_[small];
      history_.push_back(small);
    }
  }

  void undo() {
    const Node small = history_.back();
    history_.pop_back();
    sizes_[std::exchange(parents_[small], small)] -= sizes_[small];
  }

  [[nodiscard]] Node leader(Node node) const {
    while (parents_[node] != node) node = parents_[node];
    return node;
  }

  const Graph& graph_;
  Ticker ticker_;
  BudgetVector<std::uint8_t> kept_;
  BudgetVector<Node> parents_;
  BudgetVector<std::uint32_t> sizes_;
  BudgetVector<Node> history_;
  bool dropped_ = false;
};

}  // namespace

void prune(const Graph& graph, Tree& tree) { Pruner(graph, tree).run(tree); }

}  // namespace carom::connecting
