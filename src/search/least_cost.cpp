#include "search/least_cost.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "model/step.hpp"
#include "model/terrain.hpp"
#include "support/memory.hpp"

namespace carom::search {
namespace {

/// One way of reaching a cell, which is all that a position holds.
struct Arrival {
  double cost;
  std::int64_t moves;
  Cell at;
  Direction last;
  /// An index into the arrivals that have been taken.
  std::size_t parent;

  /// No two tie, so the order is the same with every library's heap.
  friend bool operator>(const Arrival& a, const Arrival& b) {
    return std::tie(a.cost, a.moves, a.parent, a.last) >
           std::tie(b.cost, b.moves, b.parent, b.last);
  }
};

/// Appends each arrival that counts to `taken`, cheapest first. True if the last one wins.
bool take_arrivals(const Game& game, Budget& budget, BudgetVector<Arrival>& taken) {
  const Board& board = game.board();
  const RuleSet& rules = game.rules();
  // For each cell, the most moves that any arrival so far had to spare. A dearer one needs more.
  const ZeroedArray<std::int64_t> most_spare(budget, static_cast<std::size_t>(cell_count(board)),
                                             Touch::sparsely);
  const auto spare_after = [&](std::int64_t moves) {
    return rules.max_moves == unlimited ? 1 : rules.max_moves - moves + 1;
  };
  std::priority_queue open{std::greater<>(), BudgetVector<Arrival>(budget)};
  Position position = game.start();
  Ticker ticker(budget, 1024);
  for (open.push({.at = position.pieces[0]}); !open.empty();) {
    const Arrival from = open.top();
    open.pop();
    ticker.tick();
    std::int64_t& spare = most_spare[index_of(board, from.at)];
    if (spare >= spare_after(from.moves)) continue;
    spare = spare_after(from.moves);
    taken.push_back(from);
    position.pieces[0] = from.at;
    if (game.is_won(position)) return true;
    budget.raise_lower_bound(whole_part(from.cost));

    for (const Move move : game.moves()) {
      position.pieces[0] = from.at;
      if (!step(game, position, move).legal()) continue;
      const Cell to = position.pieces[0];
      if (most_spare[index_of(board, to)] >= spare_after(from.moves + 1)) continue;
      CostSum cost;
      cost.add(move.direction, board.cost(to));
      open.push({from.cost + (rules.minimize == Minimize::cost ? cost.total() : 1), from.moves + 1,
                 to, move.direction, taken.size() - 1});
    }
  }
  return false;
}

}  // namespace

std::optional<Route> least_cost_route(const Game& game, Budget& budget) {
  BudgetVector<Arrival> taken(budget);
  if (!take_arrivals(game, budget, taken)) return std::nullopt;
  Route route;
  for (std::size_t id = taken.size() - 1; id != 0; id = taken[id].parent)
    route.push_back({taken[id].last});
  std::ranges::reverse(route);
  return route;
}

void fill_least_costs(const Game& game, Budget& budget, std::span<double> values) {
  BudgetVector<Arrival> taken(budget);
  take_arrivals(game, budget, taken);
  for (const Arrival& arrival : taken) {
    double& least = values[index_of(game.board(), arrival.at)];
    if (least < 0) least = arrival.cost;
  }
}

}  // namespace carom::search
