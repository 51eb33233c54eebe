#include "design/connect/dual_ascent.hpp"

#include <algorithm>

#include "design/connect/partition.hpp"

namespace carom::connecting {
namespace {

constexpr std::int64_t visits_per_node = 64;

/// What each arc into a wall adds to the width of a ring. Paying for a wall among three regions
/// joins the other two for nothing, which costs the bound most, so that is put off.
BudgetVector<std::uint8_t> widths_of(const Graph& graph) {
  BudgetVector<std::uint8_t> widths(graph.first_arc(graph.walls()), 1, graph.budget());
  const auto is_region = [&](Node node) { return !graph.is_wall(node); };
  for (Node wall = 0; wall < graph.walls(); ++wall) {
    if (std::ranges::count_if(graph.neighbours(wall), is_region) < 3) continue;
    for (Arc arc = graph.first_arc(wall); arc < graph.first_arc(wall + 1); ++arc) {
      if (is_region(graph.tail(arc))) widths[arc] = 24;
    }
  }
  return widths;
}

class Ascent {
 public:
  Ascent(const Graph& graph, Node root)
      : graph_(graph),
        ticker_(ticker_for(graph)),
        dual_{root, 0, BudgetVector<std::uint8_t>(graph.first_arc(graph.walls()), graph.budget())},
        widths_(widths_of(graph)),
        fed_by_(graph.regions(), graph.budget()),
        seen_(graph.size(), graph.budget()),
        open_(graph.budget()),
        ring_(graph.budget()),
        visits_left_(visits_per_node * graph.size()) {}

  /// Narrow rings go first, since they raise the bound for the fewest steps.
  Dual run() && {
    struct Seeker {
      Node region;
      std::size_t ring;
    };
    BudgetVector<Seeker> seekers(graph_.budget());
    for (Node region = graph_.walls(); region < graph_.size(); ++region) {
      if (region != dual_.root) seekers.push_back({region, graph_.neighbours(region).size()});
    }
    for (std::size_t widest = 4; !seekers.empty() && visits_left_ > 0; widest += widest / 4) {
      for (Seeker& seeker : seekers) {
        if (seeker.ring <= widest && visits_left_ > 0) seeker.ring = grow(seeker.region, widest);
      }
      std::erase_if(seekers, [](const Seeker& seeker) { return seeker.ring == 0; });
    }
    dual_.complete = seekers.empty();
    return std::move(dual_);
  }

 private:
  /// Pays for ring after ring around all that reaches `region` by paid steps. It gives the width of
  /// the first ring that is too wide, or 0 once another seeker or the root reaches the region.
  std::size_t grow(Node region, std::size_t widest) {
    ++turn_;
    open_.clear();
    ring_.clear();
    see(region);
    while (flood(region)) {
      std::erase_if(ring_, [&](Arc arc) { return seen_[graph_.tail(arc)] == turn_; });
      std::size_t width = 0;
      for (const Arc arc : ring_) width += widths_[arc];
      if (width > widest) return width;
      ++dual_.bound;
      for (const Arc arc : ring_) {
        dual_.paid[arc] = 1;
        see(graph_.tail(arc));
      }
      ring_.clear();
    }
    return 0;
  }

  void see(Node node) {
    if (std::exchange(seen_[node], turn_) != turn_) open_.push_back(node);
  }

  /// Follows paid steps backward. False if it comes on a region that is fed from elsewhere.
  bool flood(Node region) {
    const Node own = region - graph_.walls();
    for (std::size_t head = 0; head < open_.size();) {
      const Node node = open_[head++];
      const bool is_wall = graph_.is_wall(node);
      if (!is_wall) {
        const Node feeder = fed_by_.leader(node - graph_.walls());
        if (feeder != own) {
          fed_by_.follow(own, feeder);
          return false;
        }
      }
      for (Arc arc = graph_.first_arc(node); arc < graph_.first_arc(node + 1); ++arc) {
        if (!is_wall || dual_.paid[arc] != 0) {
          see(graph_.tail(arc));
        } else {
          ring_.push_back(arc);
        }
      }
      --visits_left_;
      ticker_.tick();
    }
    open_.clear();
    return true;
  }

  const Graph& graph_;
  Ticker ticker_;
  Dual dual_;
  BudgetVector<std::uint8_t> widths_;
  /// Each region follows the seeker, or the root, from which paid steps lead to it.
  Partition fed_by_;
  BudgetVector<std::uint32_t> seen_;
  std::uint32_t turn_ = 0;
  BudgetVector<Node> open_;
  BudgetVector<Arc> ring_;
  std::int64_t visits_left_;
};

/// The fewest unpaid steps from `open` to each node, up to `most`.
template <class Unpaid>
BudgetVector<std::uint32_t> unpaid_steps(const Graph& graph, BudgetVector<Node> open,
                                         std::uint32_t most, Unpaid unpaid) {
  Ticker ticker = ticker_for(graph);
  BudgetVector<std::uint32_t> steps(graph.size(), most, graph.budget());
  BudgetVector<Node> later(graph.budget());
  for (const Node node : open) steps[node] = 0;
  for (std::uint32_t level = 0; !open.empty(); ++level, std::swap(open, later)) {
    while (!open.empty()) {
      const Node node = open.back();
      open.pop_back();
      if (steps[node] < level) continue;
      ticker.tick();
      for (Arc arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
        const Node next = graph.tail(arc);
        if (steps[next] <= level) continue;
        const std::uint32_t total = level + (unpaid(node, arc) ? 1 : 0);
        if (total == steps[next]) continue;
        steps[next] = total;
        (total == level ? open : later).push_back(next);
      }
    }
  }
  return steps;
}

}  // namespace

Dual ascend(const Graph& graph, Node root) { return Ascent(graph, root).run(); }

BudgetVector<Fate> walls_in_play(const Graph& graph, const Dual& dual, std::int64_t cutoff) {
  Budget& budget = graph.budget();
  const auto gap = static_cast<std::uint32_t>(cutoff - dual.bound);
  const auto to_wall =
      unpaid_steps(graph, BudgetVector<Node>(1, dual.root, budget), gap, [&](Node node, Arc arc) {
        const Node next = graph.tail(arc);
        return graph.is_wall(next) && dual.paid[graph.arc_into(next, node)] == 0;
      });
  BudgetVector<Node> leaves(budget);
  for (Node region = graph.walls(); region < graph.size(); ++region) {
    if (region != dual.root) leaves.push_back(region);
  }
  const auto to_region = unpaid_steps(graph, std::move(leaves), gap, [&](Node node, Arc arc) {
    return graph.is_wall(node) && dual.paid[arc] == 0;
  });

  BudgetVector<Fate> fates(graph.walls(), budget);
  for (Node wall = 0; wall < graph.walls(); ++wall) {
    fates[wall] = to_wall[wall] + to_region[wall] < gap ? Fate::open : Fate::stands;
  }
  return fates;
}

}  // namespace carom::connecting
