#include "design/analyze/route_count.hpp"

#include <algorithm>
#include <optional>

#include "design/analyze/costs.hpp"

namespace carom::analysis {
namespace {

struct ExactCount {
  std::int64_t value = 1;
};

void add(ExactCount& sum, ExactCount more) {
  sum.value = std::min(sum.value + more.value, most_exact_routes + 1);
}

// Exponents are multiples of 512, so a term two of them apart is too small to matter.
void add(RoundedCount& sum, RoundedCount more) {
  if (sum.exponent < more.exponent) std::swap(sum, more);
  if (sum.exponent == more.exponent) sum.mantissa += more.mantissa;
  if (sum.exponent == more.exponent + 512) sum.mantissa += more.mantissa * 0x1p-512;
  if (sum.mantissa >= 0x1p512) sum = {sum.mantissa * 0x1p-512, sum.exponent + 512};
}

// For each node, a weight that no optimal route has reached on arriving there.
BudgetVector<std::int64_t> weight_ceilings(const Graph& graph, std::int64_t par) {
  if (!graph.weighted()) return {graph.size(), 1, graph.budget()};
  BudgetVector<Cost> ceilings = costs_from_start(graph);
  // Under max_moves, a route may have to take a heavier way to a node because it is shorter.
  const bool hurried = moves_in(least_win(graph, ceilings)) > par;
  for (Cost& cost : ceilings) cost = hurried ? no_way : weight_in(cost) + 1;
  return ceilings;
}

// The lightest ways to each node in so many moves, if they are lighter than any in fewer moves.
template <class Count>
class Layer {
 public:
  Layer(const Graph& graph, std::int64_t par)
      : graph_(graph),
        ceilings_(weight_ceilings(graph, par)),
        slots_(graph.size(), no_node, graph.budget()),
        ways_(1, Ways{}, graph.budget()),
        earlier_(graph.budget()),
        ticker_(graph.budget()) {
    ceilings_[0] = 0;
    for (std::int64_t moves = 0; moves < par; ++moves) advance();
  }

  [[nodiscard]] Count lightest_wins() const {
    std::optional<Ways> best;
    for (const Ways& ways : ways_) {
      if (!graph_.won(ways.node)) continue;
      if (!best || ways.weight < best->weight) {
        best = ways;
      } else if (ways.weight == best->weight) {
        add(best->count, ways.count);
      }
    }
    return best.value().count;
  }

 private:
  struct Ways {
    Node node = 0;
    std::int64_t weight = 0;
    Count count;
  };

  void advance() {
    std::swap(ways_, earlier_);
    ways_.clear();
    for (const Ways& from : earlier_) {
      ticker_.tick();
      for (Arc arc = graph_.first_arc(from.node); arc < graph_.end_arc(from.node); ++arc) {
        const Node next = graph_.target(arc);
        if (next != no_node) offer({next, from.weight + graph_.weight(arc), from.count});
      }
    }
    for (const Ways& ways : ways_) {
      ceilings_[ways.node] = ways.weight;
      slots_[ways.node] = no_node;
    }
  }

  void offer(const Ways& ways) {
    if (ways.weight >= ceilings_[ways.node]) return;
    Node& slot = slots_[ways.node];
    if (slot == no_node) {
      slot = static_cast<Node>(ways_.size());
      ways_.push_back(ways);
    } else if (ways.weight < ways_[slot].weight) {
      ways_[slot] = ways;
    } else if (ways.weight == ways_[slot].weight) {
      add(ways_[slot].count, ways.count);
    }
  }

  const Graph& graph_;
  BudgetVector<std::int64_t> ceilings_;
  BudgetVector<Node> slots_;
  BudgetVector<Ways> ways_;
  BudgetVector<Ways> earlier_;
  Ticker ticker_;
};

}  // namespace

std::int64_t count_routes(const Graph& graph, std::int64_t par) {
  return Layer<ExactCount>(graph, par).lightest_wins().value;
}

RoundedCount count_routes_roughly(const Graph& graph, std::int64_t par) {
  return Layer<RoundedCount>(graph, par).lightest_wins();
}

}  // namespace carom::analysis
