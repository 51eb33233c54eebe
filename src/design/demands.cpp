#include "design/demands.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "carom/error.hpp"
#include "design/analyze/difficulty.hpp"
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
  const double easiest = demands.min_difficulty.value_or(0);
  const double hardest = demands.max_difficulty.value_or(easiest);
  if (!std::isfinite(easiest) || !std::isfinite(hardest)) {
    throw Error("a difficulty must be a finite number; leave out an end that is open");
  }
  if (easiest < 0 || hardest < 0) throw Error("a difficulty cannot be negative");
  if (easiest > hardest) {
    throw Error(fmt::format("the range of difficulty {0}..{1} runs backward; write {1}..{0}",
                            easiest, hardest));
  }
}

AnalyzeOptions options_for(const Demands& demands, AnalyzeOptions options) {
  options.needs_traps |= demands.no_traps || demands.no_deaths;
  options.needs_difficulty |= demands_difficulty(demands);
  return options;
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
  if (demands_difficulty(demands) && !analysis.difficulty && analysis.status == Status::solved) {
    throw Error("the analysis left the difficulty out; set needs_difficulty in its options");
  }
  std::vector<Demand> failed;
  if (solution.status == Status::solved && !allows_moves(demands, solution.moves)) {
    failed.push_back(Demand::moves);
  }
  if (demands.no_traps && analysis.traps.value_or(0) > 0) failed.push_back(Demand::no_traps);
  if (demands.unique && analysis.optimal_routes.value_or(1) > 1) failed.push_back(Demand::unique);
  if (demands.no_deaths && analysis.deaths.value_or(0) > 0) failed.push_back(Demand::no_deaths);
  if (analysis.difficulty && difficulty_gap(demands, *analysis.difficulty) > 0) {
    failed.push_back(Demand::difficulty);
  }
  return failed;
}

namespace {

/// The first to fail of the demands that are about positions.
std::optional<Demand> judge_positions(const Game& game, const Demands& demands,
                                      const Result& solution, Budget& budget) {
  if (!demands.unique && !demands.no_traps && !demands.no_deaths) return std::nullopt;
  search::StepSpace space(game, breaks_for(game, demands), Pieces::folded, budget);
  search::Graph graph(space, budget);
  if (demands.unique) {
    const bool may_sprawl = game.piece_count() > 1 && !graph.weighted();
    const bool several =
        graph.grow(solution.moves, may_sprawl ? analysis::most_positions_to_count : search::no_node)
            ? search::count_routes(graph, solution.moves).capped() > 1
            : analysis::second_route(game, solution.route, budget).has_value();
    if (several) return Demand::unique;
  }
  if (demands.no_traps || demands.no_deaths) graph.grow();
  if (demands.no_traps && !search::TrapFinder(budget).find(graph).empty()) return Demand::no_traps;
  if (demands.no_deaths && space.deaths() > 0) return Demand::no_deaths;
  return std::nullopt;
}

}  // namespace

Verdict check_demands(const Game& game, const Demands& demands, Budget& budget) {
  Verdict verdict;
  Budget solving(budget, 1);
  verdict.solution = run_engine(game, solving);
  if (verdict.solution.status != Status::solved) {
    verdict.failed = Demand::solvable;
  } else if (!allows_moves(demands, verdict.solution.moves)) {
    verdict.failed = Demand::moves;
  } else {
    verdict.failed = judge_positions(game, demands, verdict.solution, budget);
  }
  if (verdict.met() && demands_difficulty(demands)) {
    verdict.difficulty = analysis::difficulty_of(game, budget);
    if (difficulty_gap(demands, *verdict.difficulty) > 0) verdict.failed = Demand::difficulty;
  }
  return verdict;
}

std::string_view name_of(Demand demand) {
  constexpr std::array<std::string_view, 9> names{"solvable", "moves",     "no_traps",
                                                  "unique",   "no_deaths", "difficulty",
                                                  "recorded", "rising",    "distinct"};
  return names[static_cast<std::size_t>(demand)];
}

std::string describe_difficulty(const Demands& demands) {
  const double least = demands.min_difficulty.value_or(0);
  if (!demands.max_difficulty) return fmt::format("at least {:g}", least);
  if (least == 0) return fmt::format("at most {:g}", *demands.max_difficulty);
  return fmt::format("{:g} to {:g}", least, *demands.max_difficulty);
}

std::string describe_moves(const Demands& demands) {
  const std::int64_t least = demands.min_moves.value_or(0);
  if (!demands.max_moves) return "at least " + counted(least, "move");
  const std::string most = counted(*demands.max_moves, "move");
  if (least == *demands.max_moves) return counted(least, "move");
  return least == 0 ? "at most " + most : fmt::format("{} to {}", least, most);
}

}  // namespace carom
