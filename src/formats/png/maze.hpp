// Mazes as PNG files. Every call throws Error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "carom/formats.hpp"

namespace carom::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

/// Decodes any kind of PNG and finds the maze in it. `file` is for messages. O(pixels).
[[nodiscard]] Level read_maze(std::string_view bytes, const std::filesystem::path& file,
                              const ReadOptions& options);

/// One pixel a cell. Refuses a level that read_maze() would not give back. O(cells).
[[nodiscard]] std::string write_maze(const Level& level);

}  // namespace carom::png
