#include "design/analyze/check.hpp"

#include "design/analyze/graph.hpp"
#include "design/analyze/route_count.hpp"
#include "solve/engine.hpp"

namespace carom {

Verdict check_demands(const Game& game, const Demands& demands, Budget& budget) {
  Verdict verdict;
  const auto fail = [&](Demand demand) {
    verdict.failed = demand;
    return std::move(verdict);
  };
  Budget solving(budget, 1);
  verdict.solution = run_engine(game, solving);
  const std::int64_t par = verdict.solution.moves;
  if (verdict.solution.status != Status::solved) return fail(Demand::solvable);
  if (!allows_moves(demands, par)) return fail(Demand::moves);
  if (!demands.unique && !demands.no_traps) return verdict;

  const auto space = analysis::make_plain_space(game, budget);
  analysis::Graph graph(game, *space, budget);
  if (demands.unique) {
    graph.grow(par);
    verdict.optimal_routes = analysis::count_routes(graph, par).capped();
    if (verdict.optimal_routes > 1) return fail(Demand::unique);
  }
  if (demands.no_traps) {
    graph.grow();
    verdict.traps = std::ssize(analysis::Traps(budget).find(graph));
    if (verdict.traps > 0) return fail(Demand::no_traps);
  }
  return verdict;
}

}  // namespace carom
