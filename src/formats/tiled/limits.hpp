// What a Tiled map may ask of the reader. docs/tiled.md states these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace carom::tiled {

inline constexpr std::int64_t max_map_cells = std::int64_t{1} << 25;
/// The cells of all the layers that are read. It bounds what compressed data may inflate to.
inline constexpr std::int64_t max_layer_cells = std::int64_t{1} << 26;
/// XML elements or JSON objects in one file, not counting the tiles of layers.
inline constexpr std::size_t max_nodes = std::size_t{1} << 20;
inline constexpr std::size_t max_fields = 1024;
inline constexpr std::size_t max_layers = 4096;
/// A longer class or name has no meaning.
inline constexpr std::size_t max_key_bytes = 256;
inline constexpr std::size_t max_nesting = 128;
inline constexpr std::size_t max_template_depth = 16;
/// Tilesets and templates, in all.
inline constexpr std::uintmax_t max_referenced_bytes = std::uintmax_t{1} << 26;
/// Different tiles, counted once for each layer that uses them.
inline constexpr std::size_t max_distinct_tiles = std::size_t{1} << 20;
/// Starts, goals and deflectors in all, and corners of thin walls in all.
inline constexpr std::size_t max_marks = std::size_t{1} << 20;
/// Of any coordinate, in pixels or cells.
inline constexpr std::int64_t max_coordinate = std::int64_t{1} << 31;

}  // namespace carom::tiled
