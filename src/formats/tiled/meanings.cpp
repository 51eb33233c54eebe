#include "formats/tiled/meanings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <tuple>

#include "carom/names.hpp"
#include "formats/tiled/limits.hpp"
#include "formats/tiled/placement.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"

namespace carom::tiled {
namespace {

const Meaning* first_of(std::initializer_list<const Meaning*> meanings) {
  for (const Meaning* meaning : meanings) {
    if (meaning) return meaning;
  }
  return nullptr;
}

/// A name that any number of tiles share must not be costly to look up.
bool can_be_key(std::string_view name) { return !name.empty() && name.size() <= max_key_bytes; }

bool is_true(std::string_view value) { return value == "true" || value == "True"; }

Direction flipped_direction(Direction way, Gid flips) {
  if ((flips & flip_diagonal) != 0) way = deflected(way, Slant::backslash);
  return (flips & (is_vertical(way) ? flip_down : flip_across)) != 0 ? opposite(way) : way;
}

Slant flipped_slant(Slant slant, Gid flips) {
  const bool swaps = ((flips & flip_across) != 0) != ((flips & flip_down) != 0);
  return swaps == (slant == Slant::slash) ? Slant::backslash : Slant::slash;
}

/// A new property stops the build here until it is known how it turns.
TileProperties flipped_tile(const TileProperties& tile, Gid flips) {
  TileProperties result = tile;
  [[maybe_unused]] auto& [enter, stop, turn, after, gem, key, toggle, door, portal, blocks, cost] =
      result;
  for (const Direction way : all_directions) {
    enter[static_cast<std::size_t>(flipped_direction(way, flips))] =
        tile.enter[static_cast<std::size_t>(way)];
  }
  if (turn >= Turn::slash) {
    const Slant slant = flipped_slant(turn == Turn::slash ? Slant::slash : Slant::backslash, flips);
    turn = slant == Slant::slash ? Turn::slash : Turn::backslash;
  } else if (turn != Turn::none) {
    turn = static_cast<Turn>(static_cast<int>(flipped_direction(turned({}, turn), flips)) + 1);
  }
  return result;
}

/// What the tile becomes turns with it.
Meaning flipped_meaning(Meaning meaning, Gid flips) {
  if (meaning.slant) meaning.slant = flipped_slant(*meaning.slant, flips);
  const std::span<const TileType> types = built_in_tiles();
  const auto is_changed = [&](const TileProperties& tile) {
    return flipped_tile(tile, flips) != tile;
  };
  if (meaning.own.empty()) {
    const TileProperties& tile = types[static_cast<std::size_t>(meaning.tile)];
    if (!is_changed(tile)) return meaning;
    meaning.own = {tile};
  } else if (const auto last = tile_with_symbol(types, meaning.own.back().after);
             last && is_changed(types[static_cast<std::size_t>(*last)])) {
    meaning.own.back().after = std::to_string(meaning.own.size() + 1);
    meaning.own.push_back(types[static_cast<std::size_t>(*last)]);
  }
  for (TileProperties& stage : meaning.own) stage = flipped_tile(stage, flips);
  const auto same = std::ranges::find_if(
      types, [&](const TileType& type) { return !type.breakable && meaning.own[0] == type; });
  meaning.tile = same == types.end() ? Tile::floor : static_cast<Tile>(same - types.begin());
  if (same != types.end()) meaning.own.clear();
  return meaning;
}

bool has_direction(const Meaning* meaning) {
  return meaning != nullptr && flipped_meaning(*meaning, flip_diagonal | flip_across) != *meaning;
}

bool says_version_2(const Node& map) {
  const Node* version = map.property(own_property);
  return version != nullptr && version->text("value") == "2";
}

}  // namespace

Meanings::Meanings(const Map& map, std::string_view legend)
    : document_(map.document()), is_version_2_(says_version_2(document_.root())) {
  try {
    legend_ = Legend(legend);
  } catch (const Error& error) {
    throw Error("in the legend: " + error.message());
  }
  if (const Meaning* empty = first_of({from_key(""), from_key("0")})) {
    if (!empty->is_plain_tile() && !empty->ignore) {
      throw Error("in the legend: an empty cell can only be a kind of tile, such as floor or pit");
    }
    empty_ = empty->tile;
  }
  for (const auto& [first, tileset] : map.tilesets()) first_gids_[tileset] = first;
}

std::string Meanings::tile_classes() const {
  std::string names;
  for (std::size_t row = 0; row < (is_version_2_ ? tile_count() : 5); ++row) {
    names.append(row == 0 ? "" : ", ").append(built_in_tiles()[row].name);
  }
  return names;
}

std::vector<std::string> Meanings::unmatched_keys() const {
  std::vector<std::string> keys;
  for (const Legend::Entry& entry : legend_.entries()) {
    if (matched_.contains(&entry.meaning)) continue;
    keys.push_back(entry.is_range ? fmt::format("{}{}-{}", entry.key, entry.first, entry.last)
                                  : entry.key);
  }
  return keys;
}

const Meaning* Meanings::from_key(std::string_view key) {
  const Meaning* meaning = legend_.find(key);
  if (meaning) matched_.insert(meaning);
  return meaning;
}

const Meaning* Meanings::from_name(std::string_view name) {
  // A number in the legend is a tile's, never a class or a name.
  return can_be_key(name) && !only_digits(name) ? from_key(name) : nullptr;
}

const Meaning* Meanings::from_legend(const Sprite& sprite, const Traits* object) {
  const Meaning* by_traits = from_legend(sprite.traits(), object);
  if (legend_.entries().empty()) return nullptr;
  const std::string_view set = sprite.tileset->name;
  const auto first = first_gids_.find(sprite.tileset);
  return first_of(
      {can_be_key(set) ? from_key(fmt::format("{}:{}", set, sprite.id)) : nullptr,
       first != first_gids_.end() ? from_key(std::to_string(first->second + sprite.id)) : nullptr,
       by_traits});
}

const Meaning* Meanings::from_legend(const Traits& traits, const Traits* object) {
  if (can_be_key(traits.class_name)) classes_seen_.insert(traits.class_name);
  for (const Traits* own = &traits; own != nullptr && traits_seen_.insert(own).second;
       own = own->base) {
    for (const auto& [name, value] : own->properties) {
      if (is_true(value) && can_be_key(name)) flags_seen_.insert(name);
    }
  }
  const Meaning* meaning = from_name(traits.class_name);
  for (const Legend::Entry& entry : legend_.entries()) {
    const bool is_overridden = object != nullptr && !object->property(entry.key).empty();
    if (entry.is_range || is_overridden || !is_true(traits.property(entry.key))) continue;
    meaning = first_of({meaning, from_name(entry.key)});
  }
  return meaning;
}

const Meaning* Meanings::from_words(std::string_view words) {
  // A single letter, such as an object called "X", is too likely to be meant otherwise.
  if (words.size() < 2 || !can_be_key(words)) return nullptr;
  if (lower_case(words) == thin_wall_class) return &thin_wall_;
  const auto [entry, is_new] = by_words_.try_emplace(words);
  try {
    if (is_new) entry->second = parse_meaning(words);
  } catch (const Error&) {
    return nullptr;  // The game's own class.
  }
  return entry->second && (is_version_2_ || entry->second->is_version_1()) ? &*entry->second
                                                                           : nullptr;
}

const Meaning* Meanings::from_traits(const Traits& traits) {
  const std::string_view words = traits.property(own_property);
  return from_words(words.empty() ? traits.class_name : words);
}

const Meaning* Meanings::from_layer_traits(const Layer& layer) {
  return first_of({from_legend(*layer.traits), from_traits(*layer.traits)});
}

const Meaning* Meanings::flipped(const Meaning* meaning, Gid flips) {
  if (flips == 0 || !has_direction(meaning)) return meaning;
  return &flipped_.try_emplace({meaning, flips}, flipped_meaning(*meaning, flips)).first->second;
}

const Meaning* Meanings::of_layer(const Layer& layer) {
  const auto [entry, is_new] = by_layer_.try_emplace(&layer);
  if (!is_new) return entry->second;
  for (const std::string& key : layer.keys()) {
    if (can_be_key(key)) entry->second = first_of({from_key("layer:" + key), entry->second});
  }
  const Meaning* own = from_layer_traits(layer);
  if (!entry->second && own && own->ignore) entry->second = own;
  return entry->second;
}

bool Meanings::asks_for(const Layer& layer) {
  const Meaning* by_traits = from_legend(*layer.traits);
  const Traits* group = layer.node->flag("visible", true) ? nullptr : layer.traits->base;
  if (by_traits && (!group || by_traits != from_legend(*group))) return true;
  return std::ranges::any_of(layer.keys(), [&](const std::string& key) {
    return legend_.find("layer:" + key) != nullptr && layer.is_asked_for(key);
  });
}

const Meaning* Meanings::of_sprite(const Sprite& sprite, const Layer& layer) {
  const Meaning* meaning =
      first_of({from_legend(sprite), of_layer(layer), from_traits(sprite.traits()),
                from_layer_traits(layer), legend_.other()});
  return is_thin_wall(meaning) ? nullptr : flipped(meaning, sprite.flips);
}

const Meaning* Meanings::of_object(const Object& object, const Layer& layer) {
  const std::optional<Sprite>& sprite = object.sprite;
  const Traits& traits = *object.traits;
  // A name may be only a label, so it counts for less than any class.
  const Meaning* by_class = first_of({from_name(traits.class_name), from_name(object.name),
                                      from_legend(traits), from_traits(traits)});
  const Meaning* by_name = traits.class_name.empty() ? from_words(object.name) : nullptr;
  const Meaning* by_sprite =
      sprite ? first_of({from_legend(*sprite, &traits), from_traits(sprite->traits())}) : nullptr;
  const bool is_art = by_sprite != nullptr && (by_sprite->ignore || *by_sprite == Meaning{});
  const Meaning* meaning =
      first_of({by_class, is_art ? by_name : nullptr, by_sprite, by_name, of_layer(layer),
                from_layer_traits(layer), sprite ? legend_.other() : nullptr});
  // A shape shows no direction that could turn.
  if (!sprite || !object.visible || !has_direction(meaning)) return meaning;
  if (!is_upright(object)) {
    document_.fail(*object.node,
                   "this object has a direction, so it can turn only by right angles");
  }
  constexpr std::array<Gid, 4> turns{0, flip_diagonal | flip_across, flip_across | flip_down,
                                     flip_diagonal | flip_down};
  const Gid turn = turns[static_cast<std::uint64_t>(std::llround(object.rotation / 90)) % 4];
  return flipped(flipped(meaning, sprite->flips), turn);
}

}  // namespace carom::tiled
