#include "solve/solutions/route_graph.hpp"

#include <algorithm>
#include <queue>

#include "model/step.hpp"
#include "solve/position_table.hpp"

namespace carom {
namespace {

using Node = RouteGraph::Node;
using Edge = RouteGraph::Edge;

struct Score {
  std::int64_t cost = 0;
  std::int64_t moves = 0;

  friend auto operator<=>(const Score&, const Score&) = default;
};

/// Dijkstra's search, keeping every move that ties. A node is a position with a score.
class TieSearch {
 public:
  TieSearch(const Game& game, const Result& best, const RouteGraph::Filter& filter, Budget& budget)
      : game_(game),
        rules_(game.rules()),
        filter_(filter),
        best_{minimised(rules_, best), best.moves},
        ticker_(budget, 64),
        positions_(game, budget,
                   rules_.minimize == Minimize::moves && rules_.max_breaks != unlimited),
        least_moves_(budget),
        open_(std::greater<>(), BudgetVector<Arrival>(budget)),
        edges_(budget) {}

  /// Each edge comes after all those that lead to its own start.
  BudgetVector<Edge> run() && {
    Node node = RouteGraph::start;
    visit(node, {}, positions_.insert(game_.start()).id);
    while (!open_.empty()) {
      const Arrival first = open_.top();
      const bool counts = improves(first.position, first.score);
      if (counts && ++node == RouteGraph::win) throw LimitReached(LimitReached::Cause::memory);
      for (; !open_.empty() && open_.top().ties_with(first); open_.pop()) {
        if (counts) edges_.push_back({open_.top().from, open_.top().move, node});
      }
      if (counts) visit(node, first.score, first.position);
    }
    return std::move(edges_);
  }

 private:
  struct Arrival {
    Score score;
    PositionTable::Id position;
    Node from;
    Move move;

    [[nodiscard]] bool ties_with(const Arrival& other) const {
      return score == other.score && position == other.position;
    }
    friend auto operator<=>(const Arrival&, const Arrival&) = default;
  };

  /// Under `max_moves`, a dearer way to a position still counts if it is shorter.
  [[nodiscard]] bool improves(PositionTable::Id position, Score score) const {
    if (position >= least_moves_.size() || least_moves_[position] == unlimited) return true;
    return rules_.max_moves != unlimited && score.moves < least_moves_[position];
  }

  [[nodiscard]] std::int64_t cost_of(const Step& made) const {
    if (rules_.minimize == Minimize::distance) return made.distance;
    return rules_.minimize == Minimize::moves || made.broken ? 1 : 0;
  }

  void visit(Node node, Score score, PositionTable::Id id) {
    least_moves_.resize(positions_.size(), unlimited);
    least_moves_[id] = score.moves;
    const Position from = positions_[id];
    for (const Move move : game_.moves()) {
      Position to = from;
      const Step made = step(game_, to, move);
      ticker_.tick(1 + made.distance / 64);
      const Score next{score.cost + cost_of(made), score.moves + 1};
      if (made.outcome == Outcome::won && next == best_) {
        edges_.push_back({node, move, RouteGraph::win});
      }
      if (made.outcome != Outcome::moved || next.cost > best_.cost || next.moves >= best_.moves ||
          (filter_ && !filter_(to, next.moves))) {
        continue;
      }
      const PositionTable::Id position = positions_.insert(to).id;
      if (improves(position, next)) open_.push({next, position, node, move});
    }
  }

  const Game& game_;
  const RuleSet& rules_;
  const RouteGraph::Filter& filter_;
  Score best_;
  Ticker ticker_;
  PositionTable positions_;
  BudgetVector<std::int64_t> least_moves_;
  std::priority_queue<Arrival, BudgetVector<Arrival>, std::greater<>> open_;
  BudgetVector<Edge> edges_;
};

}  // namespace

RouteGraph::RouteGraph(const Game& game, const Result& best, const Filter& filter, Budget& budget)
    : edges_(budget) {
  const BudgetVector<Edge> all = TieSearch(game, best, filter, budget).run();
  // Every node but the start has an edge of its own.
  BudgetVector<bool> leads_to_win(all.size() + 1, false, budget);
  for (std::size_t left = all.size(); left > 0; --left) {
    const Edge& edge = all[left - 1];
    if (edge.to != win && !leads_to_win[edge.to]) continue;
    leads_to_win[edge.from] = true;
    edges_.push_back(edge);
  }
  std::ranges::sort(edges_);
}

std::span<const RouteGraph::Edge> RouteGraph::edges_from(Node node) const {
  return {std::ranges::lower_bound(edges_, node, {}, &Edge::from),
          std::ranges::upper_bound(edges_, node, {}, &Edge::from)};
}

}  // namespace carom
