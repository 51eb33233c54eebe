// A board's rows as characters, for the writers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "carom/level.hpp"
#include "formats/symbols.hpp"
#include "model/features.hpp"

namespace carom {

/// What append_row() writes for a tile past the end of its `symbols`.
inline constexpr char unlisted_symbol = '?';

/// Appends a character for each tile of a row. O(cols / 64 + tiles that are not floor).
void append_row(std::string& out, const Board& board, std::int32_t row,
                std::string_view symbols = tile_symbols());

/// Checks the level's own tiles, blocks and targets, whatever its settings. O(1) if it has none.
void check_parts(const Level& level);

/// The oldest format version that holds the level.
[[nodiscard]] int version_of(const Level& level);

/// Throws Error for a level that no reader would take back. A map with no start or goal passes.
void check_writable(const Level& level);
/// Throws Error too for a feature that `held` does not list. `format` is as in "a table".
void check_writable(const Level& level, Features held, std::string_view format);

/// What text and JSON hold.
inline constexpr Features written_features(version_2, terrain_features);

}  // namespace carom
