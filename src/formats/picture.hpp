// From the pixels of a maze to a level. It needs no codec, so a browser can decode the picture.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "carom/formats.hpp"
#include "formats/picture/bitmap.hpp"

namespace carom {

/// Reads `width * height` pixels of four bytes each: red, green, blue, and alpha that is not
/// premultiplied. Dark is wall, and transparent is floor. Margins and scaling are undone, the two
/// gaps in the border become start and goal, and the rules are walk. `where` is for messages.
/// O(pixels). Throws Error.
[[nodiscard]] Level maze_from_rgba(std::span<const std::uint8_t> rgba, std::int64_t width,
                                   std::int64_t height, const Location& where = {},
                                   const ReadOptions& options = {});

enum class PixelScale : std::uint8_t { unknown, one_cell };

/// The same, for a decoder that has already told dark from light.
[[nodiscard]] Level maze_from_bitmap(const picture::Bitmap& dark, PixelScale scale,
                                     const Location& where, const ReadOptions& options);

/// A cell in the middle of each stretch of floor on the border, in reading order. O(border).
[[nodiscard]] std::vector<Cell> border_gaps(const Board& board);

}  // namespace carom
