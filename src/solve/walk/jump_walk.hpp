// Fewest moves where the walls are long and straight, at a cost that follows the turns.
#pragma once

#include <array>
#include <optional>

#include "solve/walk/query.hpp"

namespace carom::walk {

/// By Direction: the cells that a step that way cannot enter, on the way from the goal to the
/// start. Each plane is laid out as a BitPlane's words.
using BarredCells = std::array<const std::uint64_t*, 4>;

/// Nothing unless there are walls, and they are all that is in a walker's way.
[[nodiscard]] std::optional<BarredCells> barred_by_walls(const Board& board);

/// Whether a sample of the board shows few corners.
[[nodiscard]] bool has_straight_walls(const Board& board);

/// For a query with one goal, within `max_moves`. Nothing if it gave up, since it was doing too
/// much work for each move.
[[nodiscard]] std::optional<Answer> walk_by_jumps(const Query& query, const BarredCells& barred);

}  // namespace carom::walk
