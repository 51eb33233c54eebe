// The rules again, written from docs/rules.md with nothing but the public Level, and as plainly as
// can be. It shares no code with step().
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "carom/level.hpp"
#include "carom/route.hpp"

namespace carom::test {

/// All that analyze() tells, from a graph of every position. `max_moves` is not heeded.
struct Census {
  /// The minimised number (0 if that is the moves), then the moves.
  std::optional<std::pair<std::int64_t, std::int64_t>> optimum;
  double routes = 0;
  std::int64_t states = 0;
  std::int64_t traps = 0;
  std::int64_t deaths = 0;
  /// Only if it is asked for.
  std::optional<double> difficulty;
};

/// Nothing if there are more than `most` positions.
std::optional<Census> take_census(const Level& level, std::size_t most,
                                  bool with_difficulty = false);

/// Whether each move is legal, and the last and no other wins.
bool twin_wins(const Level& level, const Route& route);

}  // namespace carom::test
