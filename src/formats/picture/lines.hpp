// Fits evenly spaced cells to the places where a picture changes along one axis.
#pragma once

#include <optional>
#include <vector>

#include "formats/picture/grid.hpp"

namespace carom::picture {

/// Cells of exactly `size` pixels.
[[nodiscard]] Lines even_lines(int first, int end, int size);

/// The greatest size that divides the distance between any two edges.
[[nodiscard]] int common_size(const Lines& edges);

/// Cells of one size, which need not be a whole number of pixels.
[[nodiscard]] std::optional<Lines> fit_blocks(const Lines& edges);

/// Narrow walls and wide corridors by turns.
[[nodiscard]] std::optional<Lines> fit_thin_lines(const Lines& edges);

/// Drops the edges that split a narrow wall, as where one line ends in the middle of another.
[[nodiscard]] Lines join_narrow_runs(const Lines& edges);

/// Drops the short edges that smoothing leaves at corners. `lengths` has one for each edge.
[[nodiscard]] Lines drop_weak_edges(const Lines& edges, const std::vector<int>& lengths);

}  // namespace carom::picture
