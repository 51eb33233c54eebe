// Boards drawn in characters.
#pragma once

#include <optional>
#include <string>

#include "carom/render.hpp"

namespace carom::render {

struct TerminalStyle {
  bool colour = false;
  /// In characters. Unset for a pipe or a file.
  std::optional<int> width;
};

/// The caption, the board, and a legend of the marks in use, in whole lines. A board too large for
/// the width gets one line that says so, in O(1). The level's name is not drawn.
[[nodiscard]] std::string draw_board(const Level& level, const Overlay& overlay,
                                     const TerminalStyle& style);

/// Two boards with one legend: side by side if they fit, else one above the other.
[[nodiscard]] std::string draw_pair(const Panel& before, const Panel& after,
                                    const TerminalStyle& style);

}  // namespace carom::render
