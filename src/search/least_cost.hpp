// The general search for a level with costs or diagonals: Dijkstra's, over step().
#pragma once

#include <optional>

#include "model/game.hpp"
#include "support/budget.hpp"

namespace carom::search {

/// Least by the minimised number, within `max_moves`. Under that cap a cell may be visited once for
/// each number of moves. The start must not be won. Throws LimitReached.
[[nodiscard]] std::optional<Route> least_cost_route(const Game& game, Budget& budget);

/// Writes the minimised number for each cell that can be reached, and leaves the rest at -1.
void fill_least_costs(const Game& game, Budget& budget, std::span<double> values);

}  // namespace carom::search
