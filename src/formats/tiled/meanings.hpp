// What the tiles and objects of a map mean, from the legend and from their own classes.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "formats/legend.hpp"
#include "formats/tiled/map.hpp"

namespace carom::tiled {

inline constexpr std::string_view thin_wall_class = "thin_wall";

/// Each call gives null for no meaning. The others live as long as this does.
class Meanings {
 public:
  /// Throws Error for a bad legend.
  Meanings(const Map& map, std::string_view legend);
  Meanings(const Meanings&) = delete;
  Meanings& operator=(const Meanings&) = delete;

  [[nodiscard]] const Meaning* of_tile(TileId tile, const Layer& layer);
  [[nodiscard]] const Meaning* of_object(const Object& object, const Layer& layer);
  /// What the legend says of every tile in a layer.
  [[nodiscard]] const Meaning* of_layer(const Layer& layer);
  /// A cell that no layer covers.
  [[nodiscard]] Tile of_empty() const { return empty_; }

  /// `other=floor` sweeps up decoration too, so it must not hide a wall that lies beneath.
  [[nodiscard]] bool is_backdrop(const Meaning* meaning) const {
    return meaning == legend_.other() && *meaning == Meaning{};
  }
  /// It is told from any other meaning by its address, since a cell cannot hold it.
  [[nodiscard]] bool is_thin_wall(const Meaning* meaning) const { return meaning == &thin_wall_; }

  [[nodiscard]] const Legend& legend() const { return legend_; }

 private:
  [[nodiscard]] const Meaning* from_legend(TileId tile) const;
  [[nodiscard]] const Meaning* from_legend(const Traits& traits) const;
  [[nodiscard]] const Meaning* from_words(std::string_view words);
  [[nodiscard]] const Meaning* from_traits(const Traits& traits);
  [[nodiscard]] const Meaning* from_layer_traits(const Layer& layer);

  Legend legend_;
  Tile empty_ = Tile::floor;
  Meaning thin_wall_;
  std::map<const Tileset*, Gid> first_gids_;
  std::map<const Layer*, const Meaning*> by_layer_;
  std::map<std::string_view, std::optional<Meaning>> by_words_;
};

}  // namespace carom::tiled
