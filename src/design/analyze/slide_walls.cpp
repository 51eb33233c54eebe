// Which walls matter to one sliding piece.
//
// Removing a wall changes only the moves that run into it. Every position that costs no more than
// the first of those moves keeps its cost from the start, and every position nearer to a win than
// the last of them keeps its way there. So most walls are settled by adding two known costs, and
// the rest by searching only the stretch of play in between.

#include <algorithm>
#include <numeric>

#include "design/analyze/idle_walls.hpp"

namespace carom::analysis {
namespace {

// What the moves that run into one wall have in common.
struct Wall {
  Spot at = no_spot;
  /// The least cost from the start to a position with such a move.
  Cost first_met = no_way;
  /// The greatest cost on to a win from such a position.
  Cost farthest = 0;
  /// The least cost on to a win that begins with such a move.
  Cost last_met = no_way;
  /// No move through the gap, with all that follows it, costs less.
  Cost through = no_way;
  bool stops_optimal_route = false;
};

class WallTrials {
 public:
  WallTrials(const Game& game, Graph& graph, LoneSpace& space, std::span<const Cost> from_start)
      : graph_(graph),
        space_(space),
        from_start_(from_start),
        optimum_(least_win(graph, from_start)),
        tags_(game.rules().must_turn ? 4 : 1),
        ticker_(graph.budget()),
        walls_(graph.budget()),
        wall_hit_(graph.budget()),
        to_win_(graph.budget()),
        by_cost_(graph.budget()),
        reached_(graph.budget()),
        changed_(graph.budget()),
        queue_(graph.budget()) {
    add_gaps();
    to_win_ = costs_to_win(graph);
    survey_walls();
    order_by_cost();
    reached_.assign(graph.size(), no_way);
  }

  void find(CellSet& walls) {
    for (const Wall& wall : walls_) {
      if (!wall.stops_optimal_route && wall.first_met + wall.through >= optimum_) continue;
      space_.grid().flip(wall.at);
      if (matters(wall)) walls.insert(wall.at);
      space_.grid().flip(wall.at);
    }
  }

 private:
  void note_walls_hit() {
    const Arc end = graph_.first_arc(graph_.size());
    wall_hit_.reserve(end);
    for (auto arc = static_cast<Arc>(wall_hit_.size()); arc < end; ++arc) {
      ticker_.tick();
      const Node node = graph_.source(arc);
      wall_hit_.push_back(graph_.won(node) ? no_spot : space_.play(node, graph_.move(arc)).wall);
    }
  }

  // A slide through a gap ends where one that starts in it does, so positions on the walls bring
  // in all that their removal could open up. Wall `i` gets the `i`th run of `tags_` new nodes.
  void add_gaps() {
    note_walls_hit();
    CellSet met(space_.grid().layout(), graph_.budget());
    for (Arc arc = 0; arc < wall_hit_.size(); ++arc) {
      if (from_start_[graph_.source(arc)] < optimum_) met.insert(wall_hit_[arc]);
    }
    met.erase(no_spot);
    walls_.reserve(met.size());
    met.for_each([&](Spot at) {
      walls_.push_back({at});
      for (std::uint32_t tag = 0; tag < tags_; ++tag) space_.node_at({at, tag});
    });
    graph_.grow();
    note_walls_hit();
    for (Spot& at : wall_hit_) {
      if (!met.contains(at)) at = no_spot;
    }
  }

  void survey_walls() {
    const auto reachable = static_cast<Node>(from_start_.size());
    for (Node gap = 0; gap < walls_.size() * tags_; ++gap) {
      Wall& wall = walls_[gap / tags_];
      wall.through = std::min(wall.through, to_win_[reachable + gap]);
    }
    for (Arc arc = 0; arc < wall_hit_.size(); ++arc) {
      if (wall_hit_[arc] == no_spot) continue;
      Wall& wall = walls_[(space_.node_at({wall_hit_[arc], 0}) - reachable) / tags_];
      const Node from = graph_.source(arc);
      const Spot standing = space_.place(from).at;
      if (standing != wall.at && space_.grid().ground(standing) == Ground::wall) continue;
      const Node to = graph_.target(arc);
      const Cost before = from < reachable ? from_start_[from] : no_way;
      const Cost after = to == no_node ? no_way : cost_of_move(graph_.weight(arc)) + to_win_[to];
      wall.first_met = std::min(wall.first_met, before);
      wall.farthest = std::max(wall.farthest, to_win_[from]);
      wall.last_met = std::min(wall.last_met, after);
      if (before + after == optimum_) wall.stops_optimal_route = true;
    }
  }

  void order_by_cost() {
    by_cost_.resize(from_start_.size());
    std::iota(by_cost_.begin(), by_cost_.end(), 0);
    if (!graph_.weighted()) return;
    std::ranges::sort(by_cost_, {}, [&](Node node) { return from_start_[node]; });
    for (Arc arc = 0; arc < wall_hit_.size(); ++arc) {
      if (graph_.target(arc) == no_node) continue;
      dearest_move_ = std::max(dearest_move_, cost_of_move(graph_.weight(arc)));
    }
  }

  // With the wall gone from the grid.
  bool matters(const Wall& wall) {
    // Until a route is known to match the optimum, one that does is worth finding.
    wanted_ = wall.stops_optimal_route ? optimum_ : optimum_ - 1;
    improved_ = false;
    const auto after = [&](Cost cost) {
      return std::ranges::upper_bound(by_cost_, cost, {},
                                      [&](Node node) { return from_start_[node]; });
    };
    const auto end = after(wall.first_met);
    for (auto node = after(wall.first_met - dearest_move_); node < end && !improved_; ++node) {
      visit(wall, {from_start_[*node], *node});
    }
    for (Costed entry{}; !improved_ && queue_.pop(entry);) {
      if (entry.cost == reached_[entry.node]) visit(wall, entry);
    }
    queue_.clear();
    for (const Node node : changed_) reached_[node] = no_way;
    changed_.clear();
    return improved_ || wanted_ == optimum_;
  }

  // Whether a position might yet lie on a route that costs at most wanted_.
  [[nodiscard]] bool promising(const Wall& wall, Costed entry) const {
    const Cost onward = to_win_[entry.node];
    const Cost by_gap = std::max<Cost>(onward - wall.farthest, 0) + wall.through;
    return entry.cost + std::min(onward, by_gap) <= wanted_;
  }

  void visit(const Wall& wall, Costed from) {
    ticker_.tick();
    if (!promising(wall, from)) return;
    for (Arc arc = graph_.first_arc(from.node); arc < graph_.end_arc(from.node); ++arc) {
      Node next = graph_.target(arc);
      std::uint32_t weight = graph_.weight(arc);
      if (wall_hit_[arc] == wall.at) {
        const LoneSpace::Motion motion = space_.play(from.node, graph_.move(arc));
        next = motion.end.at == no_spot ? no_node : space_.node_at(motion.end);
        weight = graph_.weighted() ? motion.weight : 0;
      }
      if (next != no_node) arrive(wall, {from.cost + cost_of_move(weight), next}, weight);
    }
  }

  void arrive(const Wall& wall, Costed entry, std::uint32_t weight) {
    const Node node = entry.node;
    const bool settled = node < from_start_.size() && from_start_[node] <= wall.first_met;
    if (settled || entry.cost >= reached_[node]) return;
    const Cost total = entry.cost + to_win_[node];
    if (to_win_[node] < wall.last_met && total <= wanted_) {
      if (total < optimum_) improved_ = true;
      wanted_ = optimum_ - 1;
    }
    if (!promising(wall, entry)) return;
    if (std::exchange(reached_[node], entry.cost) == no_way) changed_.push_back(node);
    queue_.push(entry, weight);
  }

  Graph& graph_;
  LoneSpace& space_;
  std::span<const Cost> from_start_;
  Cost optimum_;
  std::uint32_t tags_;
  Cost dearest_move_ = cost_of_move(0);
  Ticker ticker_;
  BudgetVector<Wall> walls_;
  BudgetVector<Spot> wall_hit_;  // By arc.
  BudgetVector<Cost> to_win_;
  BudgetVector<Node> by_cost_;

  // The search for one wall.
  Cost wanted_ = 0;
  bool improved_ = false;
  BudgetVector<Cost> reached_;
  BudgetVector<Node> changed_;
  CostQueue queue_;
};

}  // namespace

void find_slide_walls(const Game& game, Graph& graph, LoneSpace& space,
                      std::span<const Cost> from_start, CellSet& walls) {
  WallTrials(game, graph, space, from_start).find(walls);
}

}  // namespace carom::analysis
