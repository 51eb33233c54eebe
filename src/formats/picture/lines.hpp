// Fits evenly spaced cells to the places where a picture changes along one axis.
#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "formats/picture/grid.hpp"

namespace carom::picture {

[[nodiscard]] inline int rounded(double value) { return static_cast<int>(std::lround(value)); }

/// The lines, unless some cell between them has no pixels.
[[nodiscard]] std::optional<Lines> if_increasing(Lines lines);

/// For each place along an axis, how many pixels turn there from light to dark, and back.
struct Changes {
  std::vector<int> to_dark;
  std::vector<int> to_light;
};

/// The places, in order, where walls start and where they end.
struct Edges {
  Lines starts;
  Lines ends;
};

/// An edge gives way to a longer one that faces the same way within `reach` pixels. That leaves out
/// the short edges of rounded corners, and of lines that end inside other lines.
[[nodiscard]] Edges find_edges(const Changes& changes, int reach);

/// Cells of exactly `size` pixels.
[[nodiscard]] Lines even_lines(int first, int end, int size);
/// The greatest size that divides `length` and the distance of every edge from `first`.
[[nodiscard]] int common_size(const Edges& edges, int first, int length);

/// The fewest cells of one whole number of pixels, above 1.
[[nodiscard]] std::optional<Lines> fit_whole_blocks(const Edges& edges);
/// The fewest cells of one size, if each edge may lie a pixel or so from its place, as scaling
/// leaves it.
[[nodiscard]] std::optional<Lines> fit_loose_blocks(const Edges& edges);
/// A loose fit of blocks to the inside of the frame, which may be cut short.
[[nodiscard]] std::optional<Lines> fit_cut_blocks(const Edges& edges);
/// The few coarsest ways in which rounding to whole pixels gives just these edges, from cells of
/// at least `least_size` pixels. The frame may be cut short.
[[nodiscard]] std::vector<Lines> sharp_fits(const Edges& edges, double least_size);

/// A cell for each stretch in which nothing changes, if nearly all are one or two pixels long and
/// some are two: what enlarging by less than 2 leaves.
[[nodiscard]] std::optional<Lines> fit_doubled_lines(const Changes& changes);
/// Whether rounding even cells to whole pixels gives these lines.
[[nodiscard]] bool is_even(const Lines& lines);

/// The distance from one long edge to the next, if most of them agree on it or all are multiples.
[[nodiscard]] std::optional<int> rhythm_of(const Changes& changes);

}  // namespace carom::picture
