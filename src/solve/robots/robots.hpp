// The engine for several sliding pieces. See docs/engines/robots.md.
#pragma once

#include "solve/engine.hpp"

namespace carom::robots {

/// `slide` for fewest moves with two or more pieces, if a position fits in 64 bits.
[[nodiscard]] bool handles(const Game& game);

[[nodiscard]] Result solve(const Game& game, Budget& budget, Want want);

}  // namespace carom::robots
