// Levels in text. to_text() is the writer.
#pragma once

#include <cstddef>
#include <string>

#include "formats/grid/grid.hpp"
#include "formats/source.hpp"

namespace carom {

/// What the splitter has learnt of a level.
struct TextShape {
  /// The offset of the first line that is surely part of the grid. Keys and titles come before it.
  std::size_t body = 0;
  bool is_list = false;
  /// Only blank lines part it from a grid of the same width.
  bool resembles_last = false;
};

/// `symbols` holds the level's own `legend:` line, if that is valid. Throws Error.
[[nodiscard]] Level read_text(const Source& source, TextShape shape, const SharedSymbols& symbols,
                              GridTrace* trace);

/// What is said of a line that is skipped.
[[nodiscard]] std::string title_note(std::string_view line);

/// to_text() with a comma or a tab between cells. Refuses thin walls.
[[nodiscard]] std::string to_table(const Level& level, char separator);

}  // namespace carom
