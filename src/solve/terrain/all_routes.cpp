// Every optimal route: those whose steps each cost just what they take off the rest of the way.
#include <cmath>
#include <limits>

#include "carom/error.hpp"
#include "model/step.hpp"
#include "model/terrain.hpp"
#include "solve/terrain/terrain.hpp"

namespace carom::terrain {

void list_routes(const Game& game, std::int64_t most, Budget& budget, Solutions& solutions) {
  const Board& board = game.board();
  if (!handles(game) || !handles_field(game)) {
    throw Error(
        "with costs or diagonals, all the routes can be listed only to any one goal, and "
        "with no max_moves on a route of the least cost");
  }
  const auto cells = static_cast<std::size_t>(cell_count(board));
  const Charge memory(budget, cells * (sizeof(double) + sizeof(std::optional<Direction>)));
  Field to_go{.costs = std::vector<double>(cells, -1),
              .next = std::vector<std::optional<Direction>>(cells)};
  std::vector<Cell> goals;
  for (const Game::GoalCell& goal : game.goals()) goals.push_back(goal.at);
  Workspace().fill_field(game, {goals, std::numeric_limits<double>::infinity(), true, budget},
                         to_go);

  const auto is_optimal = [&](Spot from, Direction way, Cell to) {
    const double before = to_go.costs[from];
    const double after = to_go.costs[index_of(board, to)];
    if (after < 0) return false;
    if (game.rules().minimize != Minimize::cost) return std::floor(after) + 1 == std::floor(before);
    CostSum cost{.straight = after};
    cost.add(way, board.cost(to));
    // Sums that tie may differ in their last digits.
    return way == to_go.next[from] || (after < before && cost.total() <= before * (1 + 0x1p-46));
  };

  Position position = game.start();
  Cell at = position.pieces[0];
  Route route;
  Ticker ticker(budget, 1024);
  for (std::size_t move = 0; move < game.moves().size() || !route.empty(); ticker.tick()) {
    if (move == game.moves().size()) {
      at = stepped(at, opposite(route.back().direction));
      move = static_cast<std::size_t>(route.back().direction) + 1;
      route.pop_back();
      continue;
    }
    const Move next = game.moves()[move++];
    position.pieces[0] = at;
    const Step made = step(game, position, next);
    if (!made.legal() || !is_optimal(index_of(board, at), next.direction, position.pieces[0]))
      continue;
    at = position.pieces[0];
    route.push_back(next);
    move = made.outcome == Outcome::won ? game.moves().size() : 0;
    if (made.outcome != Outcome::won) continue;
    solutions.capped = std::ssize(solutions.routes) == most;
    if (solutions.capped) return;
    budget.charge(3 * sizeof(Route) + heap_bytes(route));
    solutions.routes.push_back(route);
  }
}

}  // namespace carom::terrain
