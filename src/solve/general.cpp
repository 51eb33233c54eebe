#include "solve/general.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>

#include "model/geometry.hpp"
#include "model/step.hpp"
#include "solve/position_table.hpp"

namespace carom::general {
namespace {

using Id = PositionTable::Id;
constexpr std::int64_t states_between_polls = 64;

/// The moves that a search has made, as a tree whose node 0 is the start.
class Tree {
 public:
  explicit Tree(Budget& budget) : nodes_(1, budget) {}

  std::uint32_t add(std::uint32_t parent, Move move) {
    if (nodes_.size() == std::numeric_limits<std::uint32_t>::max()) {
      throw LimitReached(LimitReached::Cause::memory);
    }
    nodes_.push_back({parent, move});
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }

  [[nodiscard]] Route route_to(std::uint32_t node) const {
    Route route;
    for (; node != 0; node = nodes_[node].parent) route.push_back(nodes_[node].move);
    std::ranges::reverse(route);
    return route;
  }

 private:
  struct Node {
    std::uint32_t parent = 0;
    Move move;
  };
  BudgetVector<Node> nodes_;
};

/// For the fewest moves. Positions are numbered as they are found, so the table is the queue too.
Result breadth_first(const Game& game, Budget& budget) {
  PositionTable positions(game, budget);
  Tree tree(budget);
  Ticker ticker(budget, states_between_polls);
  positions.insert(game.start());

  Id id = 0;
  for (std::int64_t moves = 1; moves <= game.rules().max_moves && id < positions.size(); ++moves) {
    budget.raise_lower_bound(moves);
    for (const std::size_t end = positions.size(); id < end; ++id) {
      const Position from = positions[id];
      for (const Move move : game.moves()) {
        Position to = from;
        const Step made = step(game, to, move);
        ticker.tick(1 + made.distance / 64);
        if (made.outcome == Outcome::won) return solved_by(game, tree.route_to(tree.add(id, move)));
        if (made.legal() && positions.insert(to).is_new) tree.add(id, move);
      }
    }
  }
  return no_route();
}

/// One way of reaching a position. Labels order by what is minimised, then by the tie-breaks.
struct Label {
  std::int64_t cost = 0;
  std::int64_t moves = 0;
  std::int64_t breaks = 0;
  std::uint32_t node = 0;
  Id position = 0;

  friend auto operator<=>(const Label&, const Label&) = default;
};

/// Dijkstra's search. Where a number other than the minimised one is capped, a dearer way to a
/// position still counts if it has used less of that cap.
class CheapestFirst {
 public:
  CheapestFirst(const Game& game, Budget& budget)
      : game_(game),
        rules_(game.rules()),
        budget_(budget),
        positions_(game, budget),
        tree_(budget),
        least_used_(1, unlimited, budget),
        open_(std::greater<>(), BudgetVector<Label>(budget)) {
    positions_.insert(game.start());
    open_.emplace();
  }

  /// Calls `settled` with each label that counts, cheapest first, until it returns true.
  void run(const std::function<bool(const Label&, const Position&)>& settled) {
    Ticker ticker(budget_, states_between_polls);
    while (!open_.empty()) {
      const Label label = open_.top();
      open_.pop();
      if (used(label) >= least_used_[label.position]) continue;
      least_used_[label.position] = used(label);
      budget_.raise_lower_bound(label.cost);

      Position position = positions_[label.position];
      position.breaks = label.breaks;
      if (settled(label, position)) return;
      if (label.moves >= rules_.max_moves) continue;
      for (const Move move : game_.moves()) ticker.tick(1 + extend(label, position, move) / 64);
    }
  }

  [[nodiscard]] Route route_to(const Label& label) const { return tree_.route_to(label.node); }

 private:
  [[nodiscard]] std::int64_t used(const Label& label) const {
    if (rules_.minimize != Minimize::moves) return rules_.max_moves == unlimited ? 0 : label.moves;
    return rules_.walking() && rules_.max_breaks != unlimited ? label.breaks : 0;
  }

  /// Returns the cells travelled.
  std::int64_t extend(const Label& from, Position position, Move move) {
    const Step made = step(game_, position, move);
    if (!made.legal()) return 0;
    Label label{.moves = from.moves + 1, .breaks = position.breaks};
    label.cost = rules_.minimize == Minimize::moves    ? label.moves
                 : rules_.minimize == Minimize::breaks ? label.breaks
                                                       : from.cost + made.distance;
    label.position = positions_.insert(position).id;
    least_used_.resize(positions_.size(), unlimited);
    if (used(label) < least_used_[label.position]) {
      label.node = tree_.add(from.node, move);
      open_.push(label);
    }
    return made.distance;
  }

  const Game& game_;
  const RuleSet& rules_;
  Budget& budget_;
  PositionTable positions_;
  Tree tree_;
  BudgetVector<std::int64_t> least_used_;
  std::priority_queue<Label, BudgetVector<Label>, std::greater<>> open_;
};

}  // namespace

Result solve(const Game& game, Budget& budget) {
  if (game.is_won(game.start())) return solved_by(game, {});
  if (game.rules().minimize == Minimize::moves && !game.rules().walking()) {
    return breadth_first(game, budget);
  }
  CheapestFirst search(game, budget);
  Result result = no_route();
  search.run([&](const Label& label, const Position& position) {
    if (!game.is_won(position)) return false;
    result = solved_by(game, search.route_to(label));
    return true;
  });
  return result;
}

void fill_field(const Game& game, Budget& budget, std::span<std::int64_t> values) {
  CheapestFirst(game, budget).run([&](const Label& label, const Position& position) {
    std::int64_t& value = values[index_of(game.board(), position.pieces[0])];
    if (value < 0) value = label.cost;
    return false;
  });
}

}  // namespace carom::general
