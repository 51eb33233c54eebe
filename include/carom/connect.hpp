#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carom/control.hpp"
#include "carom/level.hpp"

namespace carom {

inline constexpr std::int64_t max_connect_cells = std::int64_t{1} << 30;

struct Connection {
  /// `solved` when no fewer walls will do, and `feasible` when that is not proved. `unsolvable`
  /// when bedrock, pits or thin walls seal a region off.
  Status status = Status::limit;
  /// The separate floor regions that the map had. 0 if a limit came before they were counted.
  std::int64_t regions = 0;
  /// The walls to break, in reading order.
  std::vector<Cell> broken;
  /// Joining the regions is proved to take at least this many breaks.
  std::int64_t lower_bound = 0;
  /// The map with those walls gone. At a limit it is the best so far, if there is one.
  std::optional<Level> level;
  /// For people: what is sealed off, or which limit was reached. The words may change.
  std::string reason;
};

/// Breaks few walls so that every floor cell can be walked to from every other. The map needs no
/// pieces or goals, and its settings play no part. Time and memory are near linear in the cells,
/// plus at most a few seconds spent on a proof. The answer is always `solved` for up to 4 regions
/// among 2^22 walls, 10 among 2^16, or 14 among 2^10. It uses one thread.
/// Throws Error for a map with no cells or more than max_connect_cells.
[[nodiscard]] Connection connect(const Level& map, const Control& control = {});

}  // namespace carom
