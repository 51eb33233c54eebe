// --keep: cells and rectangles that a repair must leave alone.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "carom/board.hpp"

namespace carom::cli {

/// Both corners are included.
struct Rectangle {
  Cell first;
  Cell last;
};

/// "R,C" or "R,C..R,C", or several with spaces or semicolons between them. Throws Error.
void parse_rectangles(const std::string& text, std::vector<Rectangle>& rectangles);

/// Throws Error if a rectangle reaches outside the board.
[[nodiscard]] std::vector<Cell> cells_of(std::span<const Rectangle> rectangles, const Board& board);

}  // namespace carom::cli
