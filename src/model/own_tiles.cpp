// The rows that a level adds to the table of tiles.
#include <fmt/format.h>

#include <limits>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "model/terrain.hpp"
#include "model/tiles.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// Leaves room for the row that each tile with a gem leaves behind.
constexpr std::size_t max_own_tiles = 120;

TileProperties without_after(TileProperties properties) {
  properties.after.clear();
  return properties;
}

void check_name(std::string_view property, std::string_view name) {
  if (is_name(name)) return;
  throw Error(fmt::format("{} cannot name a {}; use up to 64 of a-z, 0-9 and _, other than 'any'",
                          quote(name), property));
}

}  // namespace

std::optional<Tile> tile_with_symbol(std::span<const TileType> rows, std::string_view symbol) {
  for (std::size_t row = rows.size(); !symbol.empty() && row-- > 0;) {
    if (rows[row].symbol == symbol) return static_cast<Tile>(row);
  }
  return std::nullopt;
}

std::vector<TileType> link_rows(std::vector<TileType> rows) {
  std::vector<std::string_view> names;
  const auto flag = [&](std::string_view name) -> Flags {
    if (name.empty()) return 0;
    const auto bit = std::ranges::find(names, name) - names.begin();
    if (bit == std::numeric_limits<Flags>::digits) {
      throw Error(fmt::format("keys, switches and doors may have at most {} names", bit));
    }
    if (bit == std::ssize(names)) names.push_back(name);
    return Flags{1} << bit;
  };
  for (TileType& row : rows) {
    row.becomes = tile_with_symbol(rows, row.after);
    row.sets = flag(row.key);
    row.flips = flag(row.toggle);
    (row.door.starts_with('!') ? row.forbids : row.needs) = flag(row.door_name());
    row.acts =
        row.turn != Turn::none || row.gem || !row.portal.empty() || (row.sets | row.flips) != 0;
  }
  return rows;
}

bool is_free_symbol(std::string_view symbol) {
  return !symbol.empty() && utf8_length(symbol) == symbol.size() && printable(symbol) == symbol &&
         std::string_view(".#X_OSG$").find(symbol) == std::string_view::npos;
}

void check_properties(const TileProperties& properties) {
  const auto& [enter, stop, turn, after, gem, key, toggle, door, portal, blocks, cost] = properties;
  if (std::ranges::max(enter) > Entry::pit || turn > Turn::backslash || blocks > Blocks::fill) {
    throw Error("a property of the tile has no such value");
  }
  check_cost(cost);
  if (stop && turn != Turn::none) throw Error("a tile cannot have both stop and turn; keep one");
  if (!key.empty()) check_name("key", key);
  if (!toggle.empty()) check_name("switch", toggle);
  if (!door.empty()) check_name("door", door.substr(door.starts_with('!') ? 1 : 0));
  if (portal.empty()) return;
  check_name("portal", portal);
  if (properties != TileProperties{.portal = portal}) {
    throw Error("a portal can have no other property");
  }
}

Tile Board::define_tile(std::string_view symbol, const TileProperties& properties) {
  if (!is_free_symbol(symbol)) {
    throw Error(quote(symbol) +
                " cannot stand for a tile; use one character, other than . # X _ O S G $");
  }
  check_properties(properties);
  std::vector<TileType> rows(tiles_of(*this).begin(), tiles_of(*this).end());
  const std::optional<Tile> earlier = tile_with_symbol(rows, symbol);
  if (earlier && (is_own(*earlier) || count(*earlier) > 0)) {
    throw Error(quote(symbol) + " stands for a tile of this board already");
  }
  const auto is_defined = [](const TileType& row) {
    return row.name.empty() && !row.symbol.empty();
  };
  if (std::ranges::count_if(rows, is_defined) == max_own_tiles) {
    throw Error(fmt::format("a level may define at most {} tiles", max_own_tiles));
  }

  const auto tile = static_cast<Tile>(rows.size());
  rows.push_back({properties, "", std::string(symbol), "the tile " + quote(symbol)});
  if (properties.gem && properties != TileProperties{.gem = true}) {
    TileType rest = rows.back();
    rest.gem = false;
    rest.symbol.clear();
    rows.back().emptied = static_cast<Tile>(rows.size());
    rows.push_back(std::move(rest));
  }
  table_ = std::make_shared<detail::TileTable>(detail::TileTable{link_rows(std::move(rows))});
  return tile;
}

const TileProperties& Board::properties(Tile tile) const {
  check_tile(tile);
  return type_of(*this, tile);
}

std::string_view Board::symbol(Tile tile) const {
  check_tile(tile);
  return type_of(*this, tile).symbol;
}

std::size_t Board::tile_kinds() const noexcept { return tiles_of(*this).size(); }

std::vector<Tile> stages_of(const Board& board, Tile tile) {
  std::vector<Tile> stages;
  while (std::ranges::find(stages, tile) == stages.end()) {
    stages.push_back(tile);
    const TileType& type = type_of(board, tile);
    tile = type.gem ? type.emptied : type.becomes.value_or(tile);
  }
  return stages;
}

bool plays_alike(const Board& a, Tile of_a, const Board& b, Tile of_b) {
  // Two sequences that agree for as long as their periods together agree for ever.
  for (std::size_t stage = 0; stage < a.tile_kinds() + b.tile_kinds(); ++stage) {
    const TileType& mine = type_of(a, of_a);
    const TileType& theirs = type_of(b, of_b);
    if (without_after(mine) != without_after(theirs) || mine.breakable != theirs.breakable ||
        mine.becomes.has_value() != theirs.becomes.has_value()) {
      return false;
    }
    if (!mine.becomes) return mine.after == theirs.after;
    of_a = *mine.becomes;
    of_b = *theirs.becomes;
  }
  return true;
}

}  // namespace carom
