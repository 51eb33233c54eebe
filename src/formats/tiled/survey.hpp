// The first pass over a map: which layers count, what their tiles and objects mean, and where the
// board lies. It checks all the data before anything the size of the board is allocated.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "formats/tiled/meanings.hpp"

namespace carom::tiled {

struct TileUse {
  const Meaning* meaning = nullptr;
  std::int64_t cells = 0;
};

/// An object with a meaning.
struct Placed {
  const Node* node = nullptr;
  std::string_view name;
  const Meaning* meaning = nullptr;
  /// Its cells on the grid or, for a thin wall, one straight stretch of it.
  Area area;
};

struct LayerUse {
  const Layer* layer = nullptr;
  /// From the layer's own cells to the grid's.
  std::int64_t shift_x = 0;
  std::int64_t shift_y = 0;
  std::vector<Block> blocks;
  std::unordered_map<Gid, TileUse> tiles;
  std::vector<Placed> objects;
};

/// The grid is that of the lowest tile layer that is read.
struct Survey {
  /// From the bottom to the top.
  std::vector<LayerUse> layers;
  /// The part of the grid that is the board.
  Area board;
};

/// Throws Error, which lists every tile without a meaning if there are any.
[[nodiscard]] Survey survey(Map& map, Meanings& meanings, const ReadOptions& options);

/// The layers that the options choose, from the bottom to the top.
[[nodiscard]] std::vector<const Layer*> choose_layers(const Map& map, const ReadOptions& options);

/// The second pass.
[[nodiscard]] Level build_level(const Map& map, const Meanings& meanings, const Survey& survey,
                                const ReadOptions& options);

void note(const Map& map, const ReadOptions& options, std::string_view text);

}  // namespace carom::tiled
