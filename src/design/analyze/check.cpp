#include "design/analyze/check.hpp"

#include "design/analyze/graph.hpp"
#include "design/analyze/route_count.hpp"
#include "design/analyze/second_route.hpp"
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
    const bool may_sprawl = game.piece_count() > 1 && !graph.weighted();
    const bool several =
        graph.grow(par, may_sprawl ? analysis::most_positions_to_count : analysis::no_node)
            ? analysis::count_routes(graph, par).capped() > 1
            : analysis::second_route(game, verdict.solution.route, budget).has_value();
    if (several) return fail(Demand::unique);
  }
  if (demands.no_traps) {
    graph.grow();
    if (!analysis::Traps(budget).find(graph).empty()) return fail(Demand::no_traps);
  }
  return verdict;
}

}  // namespace carom
