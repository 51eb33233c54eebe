#include "design/demands.hpp"

#include <fmt/format.h>

#include <array>

#include "carom/error.hpp"
#include "design/analyze/second_route.hpp"
#include "search/route_count.hpp"
#include "search/step_space.hpp"
#include "search/traps.hpp"
#include "solve/engine.hpp"
#include "support/text.hpp"

namespace carom {

void validate(const Demands& demands) {
  const std::int64_t least = demands.min_moves.value_or(0);
  const std::int64_t most = demands.max_moves.value_or(unlimited);
  if (least < 0 || most < 0) throw Error("a number of moves cannot be negative");
  if (least > most) {
    throw Error(
        fmt::format("the range of moves {0}..{1} runs backward; write {1}..{0}", least, most));
  }
}

std::vector<Demand> failed_demands(const Analysis& analysis, const Demands& demands) {
  validate(demands);
  const Result& solution = analysis.solution;
  if (solution.status == Status::unsolvable) return {Demand::solvable};
  if ((demands.no_traps || demands.no_deaths) && !analysis.traps &&
      analysis.status == Status::solved) {
    throw Error(
        "the analysis left the traps out; set needs_traps in its options to judge no_traps or "
        "no_deaths");
  }
  std::vector<Demand> failed;
  if (solution.status == Status::solved && !allows_moves(demands, solution.moves)) {
    failed.push_back(Demand::moves);
  }
  if (demands.no_traps && analysis.traps.value_or(0) > 0) failed.push_back(Demand::no_traps);
  if (demands.unique && analysis.optimal_routes.value_or(1) > 1) failed.push_back(Demand::unique);
  if (demands.no_deaths && analysis.deaths.value_or(0) > 0) failed.push_back(Demand::no_deaths);
  return failed;
}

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
  if (!demands.unique && !demands.no_traps && !demands.no_deaths) return verdict;

  search::StepSpace space(game, breaks_for(game, demands), Pieces::folded, budget);
  search::Graph graph(space, budget);
  if (demands.unique) {
    const bool may_sprawl = game.piece_count() > 1 && !graph.weighted();
    const bool several =
        graph.grow(par, may_sprawl ? analysis::most_positions_to_count : search::no_node)
            ? search::count_routes(graph, par).capped() > 1
            : analysis::second_route(game, verdict.solution.route, budget).has_value();
    if (several) return fail(Demand::unique);
  }
  if (demands.no_traps) {
    graph.grow();
    if (!search::TrapFinder(budget).find(graph).empty()) return fail(Demand::no_traps);
  }
  if (demands.no_deaths) {
    graph.grow();
    if (space.deaths() > 0) return fail(Demand::no_deaths);
  }
  return verdict;
}

std::string_view name_of(Demand demand) {
  constexpr std::array<std::string_view, 5> names{"solvable", "moves", "no_traps", "unique",
                                                  "no_deaths"};
  return names[static_cast<std::size_t>(demand)];
}

std::string describe_moves(const Demands& demands) {
  const std::int64_t least = demands.min_moves.value_or(0);
  if (!demands.max_moves) return "at least " + counted(least, "move");
  const std::string most = counted(*demands.max_moves, "move");
  if (least == *demands.max_moves) return counted(least, "move");
  return least == 0 ? "at most " + most : fmt::format("{} to {}", least, most);
}

}  // namespace carom
