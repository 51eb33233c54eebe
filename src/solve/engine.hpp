// What solve() asks of an engine, and the way in for work that solves levels as it goes.
//
// An engine lives in a namespace of its own and offers
//   bool handles(const Game&);
//   Result solve(const Game&, Budget&, Want);
// It answers `solved` or `unsolvable`, and lets LimitReached pass, having kept the budget's lower
// bound up to date. solve() deals with a start that is already won, and finds the reason why a
// level is unsolvable.
#pragma once

#include <cstdint>

#include "carom/solve.hpp"
#include "model/game.hpp"
#include "support/budget.hpp"

namespace carom {

/// With `count`, an engine need fill in only the minimised number.
enum class Want : std::uint8_t { route, count };

/// Runs the best engine for the game. Throws LimitReached.
[[nodiscard]] Result run_engine(const Game& game, Budget& budget, Want want = Want::route);

/// The result for an optimal route, its numbers found by playing it through step().
[[nodiscard]] Result solved_by(const Game& game, Route route);

[[nodiscard]] inline Result no_route() { return {.status = Status::unsolvable}; }

/// The number that the rules minimise. A cost is rounded down.
[[nodiscard]] std::int64_t minimised(const RuleSet& rules, const Result& result);

/// What that number is at least, for a game that is not yet won.
[[nodiscard]] inline std::int64_t least_of_any_route(const Game& game) {
  const Minimize what = game.rules().minimize;
  return what == Minimize::moves || (what == Minimize::distance && game.start().blocks.empty()) ? 1
                                                                                                : 0;
}

[[nodiscard]] inline Result at_limit(const Budget& budget, const LimitReached& limit) {
  return {.status = Status::limit, .lower_bound = budget.lower_bound(), .reason = limit.what()};
}

}  // namespace carom
