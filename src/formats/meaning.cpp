#include "formats/meaning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "formats/costs.hpp"
#include "model/checks.hpp"
#include "model/geometry.hpp"
#include "model/terrain.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

constexpr std::size_t most_stages = 120;

constexpr std::array<std::pair<std::string_view, std::string TileProperties::*>, 4> named_words{
    {{"key", &TileProperties::key},
     {"switch", &TileProperties::toggle},
     {"door", &TileProperties::door},
     {"portal", &TileProperties::portal}}};

const TileType& built_in(Tile tile) { return built_in_tiles()[static_cast<std::size_t>(tile)]; }

template <class Matches>
std::optional<Tile> find_built_in(const Matches& matches) {
  const std::span<const TileType> types = built_in_tiles();
  const auto found = std::ranges::find_if(types, matches);
  if (found == types.end()) return std::nullopt;
  return static_cast<Tile>(found - types.begin());
}

std::optional<Tile> tile_named(std::string_view word) {
  return find_built_in([&](const TileType& type) {
    return word == type.name || (word.size() == 1 && word[0] == to_lower(type.symbol[0]));
  });
}

std::optional<Tile> tile_like(const TileProperties& properties) {
  return find_built_in([&](const TileType& type) { return !type.breakable && properties == type; });
}

/// `entry` for the headings in "left" or in letters such as "ud", and `others` for the rest.
std::optional<TileProperties> sided_tile(std::string_view headings, Entry entry, Entry others) {
  if (std::ranges::count(std::span(direction_names).first(all_directions.size()), headings) > 0)
    headings = headings.substr(0, 1);
  TileProperties properties{.enter = every_way(others)};
  for (const char letter : headings) {
    const std::optional<Direction> heading = direction_of(to_upper(letter));
    if (!heading) return std::nullopt;
    properties.enter[static_cast<std::size_t>(*heading)] = entry;
  }
  return properties;
}

/// What WORD:VALUE gives a tile.
std::optional<TileProperties> properties_with(std::string_view word, std::string_view value) {
  if (word == "solid") return sided_tile(value, Entry::solid, Entry::open);
  if (word == "pit") return sided_tile(value, Entry::pit, Entry::open);
  if (word == "oneway") return sided_tile(value, Entry::open, Entry::solid);
  TileProperties properties;
  for (const auto& [name, member] : named_words) {
    if (word == name) properties.*member = value;
  }
  if (word == "mirror" && (value == "slash" || value == "/")) properties.turn = Turn::slash;
  if (word == "mirror" && (value == "backslash" || value == "\\"))
    properties.turn = Turn::backslash;
  if (word == "blocks" && value == "solid") properties.blocks = Blocks::solid;
  if (word == "blocks" && value == "fill") properties.blocks = Blocks::fill;
  if (word == "cost") {
    const std::optional<double> cost = parse_cost(value);
    if (!cost) throw Error(quote(value) + " is not a cost; give a number, as in cost:3");
    check_cost(*cost);
    return TileProperties{.cost = *cost};
  }
  if (word == "after") {
    const std::optional<Tile> tile = tile_named(value);
    if (!tile && !only_digits(value)) {
      throw Error(
          fmt::format("the after {} names no tile; name a built-in one, as in after:pit, "
                      "or describe it, as in rough+then+cracked",
                      quote(value)));
    }
    properties.after = tile ? built_in(*tile).symbol : value;
  }
  return properties == TileProperties{} ? std::nullopt : std::optional(properties);
}

std::optional<TileProperties> properties_named(std::string_view part) {
  if (part == "cracked") part = "after:pit";
  if (part == "gate") part = "after:bedrock";
  if (part == "stop") part = "rough";
  if (const std::optional<Tile> tile = tile_named(part)) return built_in(*tile);
  const std::size_t colon = part.find(':');
  if (colon == npos || colon + 1 == part.size()) return std::nullopt;
  return properties_with(part.substr(0, colon), part.substr(colon + 1));
}

/// Throws Error if both give the same property.
void merge_properties(TileProperties& into, const TileProperties& from) {
  const auto merge = []<class Value>(Value& mine, const Value& theirs) {
    if (theirs == Value{}) return;
    if (mine != Value{}) throw Error("two of its words give the same property; keep one");
    mine = theirs;
  };
  const auto& [enter, stop, turn, after, gem, key, toggle, door, portal, blocks, cost] = from;
  for (std::size_t way = 0; way < enter.size(); ++way) merge(into.enter[way], enter[way]);
  merge(into.stop, stop);
  merge(into.turn, turn);
  merge(into.after, after);
  merge(into.gem, gem);
  merge(into.key, key);
  merge(into.toggle, toggle);
  merge(into.door, door);
  merge(into.portal, portal);
  merge(into.blocks, blocks);
  if (cost != 1 && std::exchange(into.cost, cost) != 1) throw Error("it has two costs; keep one");
}

/// Adds what lies on a tile. False if `part` is no such thing, or the cell has one already.
bool add_marker(Meaning& meaning, std::string_view part) {
  if (part == "block" || part == "$") return !std::exchange(meaning.block, true);
  if (part == "target") return !std::exchange(meaning.target, true);
  const std::size_t colon = part.find(':');
  const std::string_view word = part.substr(0, colon);
  const auto name = colon == npos ? std::nullopt : std::optional(part.substr(colon + 1));
  if ((word == "start" || word == "s") && meaning.piece.empty()) {
    meaning.piece = name.value_or(default_piece);
    check_piece_name(meaning.piece);
  } else if (word == "goal" || word == "g") {
    const std::string_view piece = name.value_or(any_piece);
    if (piece != any_piece) check_piece_name(piece);
    if (std::ranges::count(meaning.goals, piece) == 0) meaning.goals.emplace_back(piece);
    return meaning.goals.size() <= max_pieces + 1;
  } else if ((word == "slash" || word == "backslash") && name && !meaning.slant) {
    check_piece_name(*name);
    meaning.slant = word == "slash" ? Slant::slash : Slant::backslash;
    meaning.colour = *name;
  } else {
    return false;
  }
  return true;
}

void check_stages(const std::vector<TileProperties>& stages) {
  for (const TileProperties& stage : stages) {
    check_properties(stage);
    if (stage.after.empty()) continue;
    const std::int64_t number = parse_integer(stage.after).value_or(0);
    const std::optional<Tile> tile = tile_with_symbol(built_in_tiles(), stage.after);
    if (!tile && (number < 1 || number > std::ssize(stages))) {
      throw Error(fmt::format("the after {} names no tile, since it has {}", quote(stage.after),
                              counted(std::ssize(stages), "stage")));
    }
    const TileProperties& next =
        tile ? built_in(*tile) : stages[static_cast<std::size_t>(number - 1)];
    if (next.gem || !next.portal.empty()) throw Error("a cell cannot become a gem or a portal");
  }
}

/// From the words that are no markers.
void set_tile_of(Meaning& meaning, const std::vector<std::string_view>& words) {
  std::vector<TileProperties> stages(1);
  for (const std::string_view word : words) {
    if (const std::optional<Tile> tile = tile_named(word); tile && built_in(*tile).breakable) {
      if (words.size() > 1) throw Error("a wall has no other property, and follows only after:");
      meaning.tile = *tile;
      return;
    }
    if (word != "then") {
      merge_properties(stages.back(), *properties_named(word));
      continue;
    }
    if (stages.size() == most_stages) throw Error("it has too many stages");
    merge_properties(stages.back(), {.after = std::to_string(stages.size() + 1)});
    stages.emplace_back();
  }
  check_stages(stages);
  const std::optional<Tile> tile = tile_like(stages[0]);
  meaning.tile = tile.value_or(Tile::floor);
  if (!tile) meaning.own = std::move(stages);
}

void check_marks(const Meaning& meaning) {
  const bool needs_room = !meaning.piece.empty() || meaning.block || meaning.target;
  if (meaning.slant && (needs_room || meaning.tile != Tile::floor || !meaning.own.empty())) {
    throw Error("a deflector lies alone on plain floor");
  }
  const TileType type =
      meaning.own.empty() ? built_in(meaning.tile) : TileType{meaning.own[0], "", "", "that tile"};
  if (needs_room && !type.can_hold()) {
    throw Error(fmt::format("no start, block or target lies on {}; put it on floor or rough floor",
                            type.phrase));
  }
  if (meaning.block && !meaning.piece.empty()) throw Error("no piece starts on a block");
}

void add_entry_words(std::vector<std::string>& words, const Entries& enter) {
  std::array<std::string, 3> headings;
  for (const Direction way : all_directions) {
    headings[static_cast<std::size_t>(enter[static_cast<std::size_t>(way)])] += letter_of(way);
  }
  const auto& [open, solid, pit] = headings;
  if (open.size() == 1 && pit.empty()) {
    words.push_back("oneway:" + open);
    return;
  }
  if (!solid.empty()) words.push_back("solid:" + solid);
  if (!pit.empty()) words.push_back("pit:" + pit);
}

/// All but its `after`.
void add_stage_words(std::vector<std::string>& words, TileProperties stage) {
  stage.after.clear();
  if (stage == TileProperties{}) return;
  if (const std::optional<Tile> tile = tile_like(stage)) {
    words.emplace_back(name_of(*tile));
    return;
  }
  add_entry_words(words, stage.enter);
  if (stage.stop) words.emplace_back(name_of(Tile::rough));
  if (stage.turn >= Turn::slash) {
    words.emplace_back(stage.turn == Turn::slash ? "mirror:slash" : "mirror:backslash");
  } else if (stage.turn != Turn::none) {
    words.emplace_back(name_of(*tile_like({.turn = stage.turn})));
  }
  if (stage.gem) words.emplace_back(name_of(Tile::gem));
  for (const auto& [name, member] : named_words) {
    if (!(stage.*member).empty()) words.push_back(fmt::format("{}:{}", name, stage.*member));
  }
  if (stage.cost != 1) {
    // A + would end the word.
    std::erase(words.emplace_back(fmt::format("cost:{}", stage.cost)), '+');
  }
  if (stage.blocks != Blocks::open) {
    words.push_back(fmt::format("blocks:{}", blocks_names[static_cast<std::size_t>(stage.blocks)]));
  }
}

std::string after_word(const std::string& after, std::size_t stage) {
  const std::optional<Tile> tile = tile_with_symbol(built_in_tiles(), after);
  if (tile == Tile::pit) return "cracked";
  if (tile == Tile::bedrock) return "gate";
  if (after == std::to_string(stage + 2)) return "then";
  return fmt::format("after:{}", tile ? name_of(*tile) : after);
}

}  // namespace

bool Meaning::is_version_1() const {
  return tile <= Tile::pit && own.empty() && !block && !target &&
         (goals.empty() || (!slant && built_in(tile).can_hold()));
}

Meaning parse_meaning(std::string_view text) {
  Meaning meaning;
  const std::string lower = lower_case(trim(text));
  if (lower == "ignore") return {.ignore = true};
  std::vector<std::string_view> tile_words;
  std::string_view rest = lower;
  std::string_view part = take_word(rest, "+");
  do {
    if (part == "then" || properties_named(part)) {
      tile_words.push_back(part);
    } else if (!add_marker(meaning, part)) {
      std::string tiles;
      for (const TileType& type : built_in_tiles()) tiles.append(type.name) += ", ";
      throw Error(fmt::format(
          "{} is not something a cell can hold; use {}start, goal, start:NAME, goal:NAME, "
          "slash:COLOUR, backslash:COLOUR, block, target, cracked, gate, key:NAME, switch:NAME, "
          "door:NAME, portal:NAME, mirror:slash, mirror:backslash, oneway:R, solid:UDLR, pit:UDLR, "
          "blocks:solid, blocks:fill, cost:NUMBER, after:TILE or then",
          quote(trim(text)), tiles));
    }
    part = take_word(rest, "+");
  } while (!part.empty());

  try {
    set_tile_of(meaning, tile_words);
    check_marks(meaning);
  } catch (const Error& error) {
    throw Error(fmt::format("{} cannot be: {}", quote(trim(text)), error.message()));
  }
  return meaning;
}

std::string to_string(const Meaning& meaning) {
  if (meaning.ignore) return "ignore";
  std::vector<std::string> words;
  const auto add = [&](std::string_view word, std::string_view name, std::string_view implied) {
    words.push_back(name == implied ? std::string(word) : fmt::format("{}:{}", word, name));
  };
  if (!meaning.piece.empty()) add("start", meaning.piece, default_piece);
  for (const std::string& piece : meaning.goals) add("goal", piece, any_piece);
  if (meaning.slant) add(meaning.slant == Slant::slash ? "slash" : "backslash", meaning.colour, "");
  if (meaning.block) words.emplace_back("block");
  if (meaning.target) words.emplace_back("target");
  for (std::size_t index = 0; index < meaning.own.size(); ++index) {
    const TileProperties& stage = meaning.own[index];
    const std::size_t before = words.size();
    add_stage_words(words, stage);
    const std::string after = stage.after.empty() ? "" : after_word(stage.after, index);
    if (words.size() == before && (after.empty() || after == "then")) words.emplace_back("floor");
    if (!after.empty()) words.push_back(after);
  }
  if (words.empty() || meaning.tile != Tile::floor) words.emplace_back(name_of(meaning.tile));
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : "+").append(word);
  return text;
}

}  // namespace carom
