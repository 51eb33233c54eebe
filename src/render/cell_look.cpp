#include "render/cell_look.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/geometry.hpp"

namespace carom::render {
namespace {

/// Each name takes its initial if that is free, and its own colour if it names one.
NameTag tag_for(std::span<const TileType> rows, std::string_view wanted, bool is_portal) {
  if (wanted.empty()) return {};
  std::vector<std::string_view> names;
  for (const TileType& row : rows) {
    using Three = std::array<std::string_view, 3>;
    for (const auto name :
         is_portal ? Three{row.portal} : Three{row.key, row.toggle, row.door_name()}) {
      if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  std::string taken = "_";
  for (std::size_t i = 0;; ++i) {
    const std::string choices = std::string(names[i]) + "abcdefghijklmnopqrstuvwxyz1234567890";
    const std::size_t free = choices.find_first_not_of(taken);
    const std::string label = free == std::string::npos
                                  ? fmt::format("{:c}{}", static_cast<char>('a' + i / 10), i % 10)
                                  : choices.substr(free, 1);
    taken += label[0];
    if (names[i] != wanted) continue;
    // Doors start from orange and portals from purple, to keep clear of the first pieces.
    const std::size_t turn = (is_portal ? 5 + 2 * i + i / 4 : 6 + 5 * i) % hue_count;
    return {label, hue_named(wanted).value_or(static_cast<Hue>(turn))};
  }
}

CellLook look_alone(const Board& board, Tile tile, Flags flags) {
  const std::span<const TileType> rows = tiles_of(board);
  const auto row = static_cast<std::size_t>(tile);
  const TileType& type = rows[row];
  const auto earlier = rows.first(row);
  const bool first = std::ranges::find(earlier, symbol_of(type), symbol_of) == earlier.end();
  return {symbol_of(type),
          type.phrase,
          first ? nullptr : &type,
          row,
          tag_for(rows, type.key, false),
          tag_for(rows, type.toggle, false),
          tag_for(rows, type.door_name(), false),
          tag_for(rows, type.portal, true),
          type.is_shut(flags)};
}

/// "up/left"
std::string ways_into(const TileType& type, Entry entry) {
  std::string ways;
  for (const Direction way : all_directions) {
    if (type.entry(way) == entry) ways.append(ways.empty() ? "" : "/").append(name_of(way));
  }
  return ways;
}

void describe_ground(const TileType& type, std::vector<std::string>& parts) {
  if (type.is(Entry::solid)) parts.emplace_back("solid");
  if (type.is(Entry::pit)) parts.emplace_back("deadly");
  if (type.is_sided()) {
    const std::string solid = ways_into(type, Entry::solid);
    const std::string deadly = ways_into(type, Entry::pit);
    if (!deadly.empty()) parts.push_back("spikes: deadly going " + deadly);
    if (!solid.empty())
      parts.push_back((deadly.empty() ? "one-way: " : "") + ("solid going " + solid));
  }
  if (type.stop) parts.emplace_back("stops a slide");
  if (type.blocks == Blocks::solid) parts.emplace_back("keeps blocks out");
  if (type.blocks == Blocks::fill) parts.emplace_back("a block fills it");
}

void describe_fittings(const TileType& type, std::vector<std::string>& parts) {
  if (type.turn >= Turn::slash) {
    parts.push_back(fmt::format("mirror: turns rightward into {}ward",
                                name_of(turned(Direction::right, type.turn))));
  } else if (type.turn != Turn::none) {
    parts.push_back(fmt::format("arrow {}", name_of(turned(Direction::up, type.turn))));
  }
  if (type.gem) parts.emplace_back("gem");
  if (!type.key.empty()) parts.push_back(fmt::format("key: turns {} on", type.key));
  if (!type.toggle.empty()) parts.push_back(fmt::format("switch: flips {}", type.toggle));
  if (!type.door.empty()) {
    parts.push_back(fmt::format("door: {} while {} is on", type.needs != 0 ? "open" : "shut",
                                type.door_name()));
  }
  if (!type.portal.empty())
    parts.push_back(fmt::format("portal {}: leads to its twin", type.portal));
}

std::string describe_change(const CellLook& next) {
  const bool shuts = next.symbol == Symbol::wall || next.symbol == Symbol::bedrock;
  std::string what(next.phrase);
  if (next.variant != nullptr && !next.is_bare()) {
    what = next.meaning() == "cracked" ? "a cracked tile" : '(' + next.meaning() + ')';
  }
  return fmt::format("{}: becomes {} when a piece leaves", shuts ? "gate" : "cracked", what);
}

}  // namespace

Symbol symbol_of(const TileType& type) {
  if (type.is(Entry::solid)) return type.breakable ? Symbol::wall : Symbol::bedrock;
  if (type.is(Entry::pit)) return Symbol::pit;
  return type.stop ? Symbol::rough : Symbol::floor;
}

CellLook look_of(const Board& board, Tile tile, Flags flags) {
  CellLook look = look_alone(board, tile, flags);
  if (const std::optional<Tile> next = type_of(board, tile).becomes) {
    look.next = std::make_shared<CellLook>(look_alone(board, *next, flags));
  }
  return look;
}

std::optional<Direction> heading_into(const TileType& type, Entry entry) {
  const auto count = std::ranges::count(type.enter, entry);
  for (const Direction way : all_directions) {
    if (count == 1 && type.entry(way) == entry) return way;
    if (count == 3 && type.entry(way) != entry) return opposite(way);
  }
  return std::nullopt;
}

std::vector<Tile> tiles_in_use(const Board& board) {
  std::vector<Tile> tiles;
  for (std::size_t row = 1; row < tiles_of(board).size(); ++row) {
    if (board.count(static_cast<Tile>(row)) > 0) tiles.push_back(static_cast<Tile>(row));
  }
  return tiles;
}

bool CellLook::is_bare() const {
  return variant != nullptr && !variant->acts && !variant->is_sided() && !variant->becomes &&
         variant->door.empty() && variant->blocks != Blocks::solid;
}

std::string CellLook::meaning() const {
  const bool has_article =
      phrase.starts_with("a ") || phrase.starts_with("an ") || phrase.starts_with("the ");
  std::string text(phrase.substr(has_article ? phrase.find(' ') + 1 : 0));
  if (variant == nullptr) return text;

  std::vector<std::string> parts;
  describe_fittings(*variant, parts);
  describe_ground(*variant, parts);
  if (variant->becomes) parts.push_back(next ? describe_change(*next) : "cracked");
  std::string all;
  for (const std::string& part : parts) all.append(all.empty() ? "" : ", ").append(part);
  return is_bare() ? text + ": " + (all.empty() ? "plays as floor" : all) : all;
}

}  // namespace carom::render
