// Judges a level against demands by the plain rules.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "carom/campaign.hpp"
#include "carom/names.hpp"
#include "model/state_layout.hpp"
#include "support/budget.hpp"

namespace carom {

struct Verdict {
  /// The first demand that fails: solvable, moves, unique, no_traps, no_deaths, difficulty.
  std::optional<Demand> failed;
  Result solution;
  /// Set if it is demanded, and no other demand fails.
  std::optional<double> difficulty;

  [[nodiscard]] bool met() const { return !failed; }
};

/// Par comes from the solver, and routes and traps from a search over step(), which goes no
/// further than the demands need. Where several pieces have too many positions for that, the solver
/// looks for a second route. Throws LimitReached.
[[nodiscard]] Verdict check_demands(const Game& game, const Demands& demands, Budget& budget);

/// What a position must hold for these demands to be judged.
[[nodiscard]] inline Breaks breaks_for(const Game& game, const Demands& demands) {
  return demands.no_traps ? Breaks::kept : breaks_for_routes(game);
}

[[nodiscard]] inline bool allows_moves(const Demands& demands, std::int64_t moves) {
  return moves >= demands.min_moves.value_or(0) && moves <= demands.max_moves.value_or(unlimited);
}

[[nodiscard]] inline bool demands_difficulty(const Demands& demands) {
  return demands.min_difficulty || demands.max_difficulty;
}

/// How far it lies outside the range that is demanded, or 0.
[[nodiscard]] inline double difficulty_gap(const Demands& demands, double difficulty) {
  return std::max({demands.min_difficulty.value_or(0) - difficulty,
                   difficulty - demands.max_difficulty.value_or(difficulty), 0.0});
}

/// For a verdict that has a difficulty.
[[nodiscard]] inline LevelRecord record_of(const Level& level, const Verdict& verdict) {
  return {.par = verdict.solution.moves,
          .route = format_route(level, verdict.solution.route),
          .difficulty = verdict.difficulty};
}

}  // namespace carom
