#pragma once

#include <cstdint>

#include "carom/level.hpp"

namespace carom::bench {

/// The fewest moves for a 16x16 board with thin walls and up to 5 robots, by A* with the usual
/// bound: the goal's robot may stop where it likes. It sorts the helpers and keeps no route.
std::int64_t plain_a_star(const Level& level);

}  // namespace carom::bench
