// Maps of the Tiled editor, in XML (.tmx) and JSON (.tmj). Every call throws Error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "carom/formats.hpp"
#include "support/file_batch.hpp"

namespace carom::tiled {

enum class Syntax : std::uint8_t { xml, json };

/// Reads UTF-8 in either syntax. `file` names the map in messages, and its folder is where
/// tilesets and templates are looked for. O(size + cells of all layers).
[[nodiscard]] Level read(std::string_view text, const std::filesystem::path& file,
                         const ReadOptions& options);

/// A new map, which read() gives back whole. Tiled draws it with a tile sheet.
[[nodiscard]] std::string write(const Level& level, Syntax syntax);

/// Adds the picture that a new map names, unless its folder has it already. Carom itself never
/// reads it.
void add_tile_sheets(FileBatch& files, const std::filesystem::path& folder, std::string_view map);

/// The map `text`, changed only in the cells whose tile differs in `edited`, and with its
/// relative references made to work from `target`. `syntax` must be that of the original.
[[nodiscard]] std::string patch(std::string_view text, const std::filesystem::path& file,
                                const ReadOptions& options, const Level& edited,
                                const std::filesystem::path& target, Syntax syntax);

/// As patch(), for a level that was generated in this room. What the map lacks, such as a start,
/// goes into a new layer of objects, and the level's settings into its properties.
[[nodiscard]] std::string furnish(std::string_view text, const std::filesystem::path& file,
                                  const ReadOptions& options, const Level& level,
                                  const std::filesystem::path& target, Syntax syntax);

}  // namespace carom::tiled
