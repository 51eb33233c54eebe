#include "carom/solutions.hpp"

#include <array>
#include <map>
#include <new>
#include <optional>
#include <set>
#include <utility>

#include "carom/error.hpp"
#include "solve/explain.hpp"
#include "solve/robots/robots.hpp"
#include "solve/robots/solver.hpp"
#include "solve/solutions/route_graph.hpp"

namespace carom {
namespace {

/// Tells a route that is new from one that only has the pieces take turns differently.
class Folder {
 public:
  /// For each piece, a number that stands for its directions so far.
  using Histories = std::array<std::size_t, max_pieces>;

  explicit Folder(Budget& budget) : numbers_(budget), seen_(budget) {}

  /// Adds the edge's move. False if the same histories have led to its end before, since all that
  /// can follow has then been listed.
  bool extend(Histories& histories, const RouteGraph::Edge& edge) {
    std::size_t& history = histories[edge.move.piece];
    history =
        numbers_.try_emplace({history, edge.move.direction}, numbers_.size() + 1).first->second;
    return seen_.emplace(edge.to, histories).second;
  }

 private:
  using Extension = std::pair<std::size_t, Direction>;
  using Visit = std::pair<RouteGraph::Node, Histories>;

  std::map<Extension, std::size_t, std::less<>,
           BudgetAllocator<std::pair<const Extension, std::size_t>>>
      numbers_;
  std::set<Visit, std::less<>, BudgetAllocator<Visit>> seen_;
};

void list_routes(const Game& game, const RouteGraph& graph, std::int64_t most, Budget& budget,
                 Solutions& solutions) {
  struct Fork {
    std::span<const RouteGraph::Edge> untried;
    Folder::Histories histories;
  };
  const bool folds = game.moves().size() > all_directions.size();
  Folder folder(budget);
  Ticker ticker(budget);
  Route route;
  BudgetVector<Fork> forks({{graph.edges_from(RouteGraph::start), {}}}, budget);
  while (!forks.empty()) {
    auto [untried, histories] = forks.back();
    if (untried.empty()) {
      forks.pop_back();
      continue;
    }
    ticker.tick();
    const RouteGraph::Edge& edge = untried.front();
    forks.back().untried = untried.subspan(1);
    if (folds && !folder.extend(histories, edge)) continue;
    route.resize(forks.size());
    route.back() = edge.move;
    if (edge.to != RouteGraph::win) {
      forks.push_back({graph.edges_from(edge.to), histories});
    } else if (std::ssize(solutions.routes) < most) {
      budget.charge(2 * sizeof(Route) + route.size() * sizeof(Move));
      solutions.routes.push_back(route);
    } else {
      solutions.capped = true;
      return;
    }
  }
}

Solutions find_all(const Game& game, std::int64_t most, Budget& budget) {
  if (game.is_won(game.start())) return {.result = {.status = Status::solved}, .routes = {Route{}}};
  if (game.rules().minimize != Minimize::breaks) budget.raise_lower_bound(1);

  std::optional<robots::Solver> solver;
  if (robots::handles(game)) solver.emplace(game, budget);
  Solutions solutions{.result = solver ? solver->result(Want::route) : run_engine(game, budget)};
  if (solutions.result.status == Status::unsolvable) {
    solutions.result.reason = explain_unsolvable(game, budget);
    return solutions;
  }
  budget.raise_lower_bound(minimised(game.rules(), solutions.result));

  RouteGraph::Filter filter;
  if (solver) {
    solver->mark_optimal_routes();
    filter = [&](const Position& at, std::int64_t moves) { return solver->is_on_route(at, moves); };
  }
  list_routes(game, RouteGraph(game, solutions.result, filter, budget), most, budget, solutions);
  return solutions;
}

}  // namespace

Solutions solve_all(const Level& level, const SolutionsOptions& options) {
  if (options.max_solutions < 1) throw Error("the most solutions to list must be at least 1");
  const Game game(level);
  Budget budget(options.control);
  const auto at_limit = [&](const LimitReached& limit) {
    return Solutions{
        {.status = Status::limit, .lower_bound = budget.lower_bound(), .reason = limit.what()}};
  };
  try {
    return find_all(game, options.max_solutions, budget);
  } catch (const LimitReached& limit) {
    return at_limit(limit);
  } catch (const std::bad_alloc&) {
    return at_limit(LimitReached(LimitReached::Cause::memory));
  }
}

}  // namespace carom
