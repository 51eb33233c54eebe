// The plain search over step(). It solves any level, and every tuned engine is tested against it.
#pragma once

#include <cstdint>
#include <span>

#include "solve/engine.hpp"

namespace carom::general {

/// Least by the minimised number, then by moves, then (on foot) by breaks. Throws LimitReached.
[[nodiscard]] Result solve(const Game& game, Budget& budget);

/// Writes the minimised number for each cell that the one piece can arrive on, and leaves the rest.
void fill_field(const Game& game, Budget& budget, std::span<std::int64_t> values);

}  // namespace carom::general
