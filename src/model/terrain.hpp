// Costs and diagonal steps.
#pragma once

#include <limits>
#include <numbers>
#include <optional>
#include <string_view>

#include "carom/level.hpp"
#include "model/geometry.hpp"

namespace carom {

/// The cost of a route. The diagonal steps are summed apart, so that with whole costs the order of
/// the steps cannot change the last digit.
struct CostSum {
  double straight = 0;
  double diagonal = 0;

  /// A step that enters a cell of this cost.
  void add(Direction direction, double cost) {
    (is_diagonal(direction) ? diagonal : straight) += cost;
  }
  [[nodiscard]] double total() const;
};

[[nodiscard]] constexpr bool is_valid_cost(double cost) { return cost > 0 && cost <= max_cost; }
/// Where an array or a table gives the costs, these stand for a wall.
[[nodiscard]] constexpr bool is_wall_cost(double cost) {
  return cost == 0 || cost == std::numeric_limits<double>::infinity();
}
/// Throws Error unless the cost is valid. `at` is its cell, if it has one.
void check_cost(double cost, std::optional<Cell> at = std::nullopt);

/// Whether it has costs, diagonals or `minimize: cost`. O(rows of the table).
[[nodiscard]] bool has_terrain(const Level& level);
/// Throws Error if it has, and has anything that cannot go with them.
void check_terrain(const Level& level);
/// Throws Error if it has. `work` is a command, such as "analyze".
void refuse_terrain(const Level& level, std::string_view work);

/// A whole number that is at most the cost, for Result::lower_bound.
[[nodiscard]] inline std::int64_t whole_part(double cost) {
  return static_cast<std::int64_t>(std::min(cost, 0x1p62));
}

}  // namespace carom
