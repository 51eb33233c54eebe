// The searches that work on bit tiles, on the best vector target that the machine has.
#pragma once

#include "solve/flood/query.hpp"

namespace carom::flood {

/// Fewest moves over floor alone, within `max_moves`.
[[nodiscard]] Answer walk_on_tiles(const Query& query);

/// Fewest breaks within `max_breaks`, then fewest moves. It ignores `max_moves`.
[[nodiscard]] Answer dig_on_tiles(const Query& query);

}  // namespace carom::flood
