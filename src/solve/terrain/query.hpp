// What the searches in this folder are asked.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "model/game.hpp"
#include "solve/terrain/cells.hpp"
#include "support/memory.hpp"

namespace carom::terrain {

struct Query {
  Cell start;
  /// At least one, and none is the start.
  std::span<const Game::GoalCell> goals;
  Budget& budget;
};

/// Empty when it is proved that there is no route.
using Answer = std::optional<Route>;

/// The rectangle round the goals. No route is shorter than the way to it over open ground.
class GoalBox {
 public:
  GoalBox() = default;
  explicit GoalBox(std::span<const Game::GoalCell> goals) : first_(goals[0].at), last_(first_) {
    for (const Game::GoalCell& goal : goals) {
      first_ = {std::min(first_.row, goal.at.row), std::min(first_.col, goal.at.col)};
      last_ = {std::max(last_.row, goal.at.row), std::max(last_.col, goal.at.col)};
    }
  }

  [[nodiscard]] bool contains(Cell at) const {
    return at.row >= first_.row && at.row <= last_.row && at.col >= first_.col &&
           at.col <= last_.col;
  }

  /// The cost of that way, given those of a straight step and a diagonal one.
  template <class Number>
  [[nodiscard]] Number bound(Cell from, Number straight, Number diagonal) const {
    const std::int32_t rows = std::max({first_.row - from.row, from.row - last_.row, 0});
    const std::int32_t cols = std::max({first_.col - from.col, from.col - last_.col, 0});
    const std::int32_t both = std::min(rows, cols);
    return static_cast<Number>(rows + cols - 2 * both) * straight +
           static_cast<Number>(both) * diagonal;
  }

 private:
  Cell first_;
  Cell last_;
};

/// The route by which a search came from the start to `end`, given the last step into each place.
template <class WayInto>
Route traced(const Query& query, const Layout& layout, Index end, WayInto way_into) {
  Route route;
  for (const Index start = layout.index(query.start); end != start;
       end -= layout.offset(route.back().direction)) {
    route.push_back({way_into(end)});
  }
  const Charge fits(query.budget, route.size() * sizeof(Move));
  std::ranges::reverse(route);
  return route;
}

}  // namespace carom::terrain
