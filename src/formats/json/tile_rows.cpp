#include "formats/json/tile_rows.hpp"

#include <map>

#include "carom/names.hpp"
#include "formats/cell_meanings.hpp"
#include "formats/costs.hpp"
#include "formats/json/fields.hpp"
#include "formats/symbols.hpp"
#include "model/checks.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"

namespace carom {
namespace {

constexpr std::array<std::string_view, 11> property_keys{
    "enter", "stop", "turn", "after", "gem", "key", "switch", "door", "portal", "blocks", "cost"};
constexpr std::array<std::string_view, 4> heading_keys{"U", "D", "L", "R"};
constexpr std::array<std::pair<std::string_view, std::string TileProperties::*>, 5> text_properties{
    {{"after", &TileProperties::after},
     {"key", &TileProperties::key},
     {"switch", &TileProperties::toggle},
     {"door", &TileProperties::door},
     {"portal", &TileProperties::portal}}};

template <class Value>
Value read_choice(const JsonValue& json, std::span<const std::string_view> names,
                  std::string_view what) {
  const auto found = std::ranges::find(names, json.string(what));
  if (found == names.end() || found->empty()) {
    json.fail(fmt::format("{} is not {}", quote(json.string()), what));
  }
  return static_cast<Value>(found - names.begin());
}

Entries read_entries(const JsonValue& json) {
  const auto entry = [](const JsonValue& value) {
    return read_choice<Entry>(value, entry_names, R"("open", "solid" or "pit" for 'enter')");
  };
  if (*json.place() != '{') return every_way(entry(json));
  const JsonFields sides(json, "an object", heading_keys);
  Entries entries{};
  for (std::size_t way = 0; way < entries.size(); ++way) {
    if (const JsonValue* value = sides.find(heading_keys[way])) entries[way] = entry(*value);
  }
  return entries;
}

bool read_truth(const JsonValue* json) {
  if (json == nullptr || json->text() == "false") return false;
  if (json->text() != "true") json->fail_expecting("true or false");
  return true;
}

/// A keyboard adds a selector to many emoji, and a grid finds them with it or without.
std::string without_selector(std::string symbol) {
  if (symbol.ends_with(emoji_selector) && symbol != emoji_selector) {
    symbol.resize(symbol.size() - emoji_selector.size());
  }
  return symbol;
}

TileProperties read_properties(const JsonFields& fields) {
  TileProperties tile{.stop = read_truth(fields.find("stop")),
                      .gem = read_truth(fields.find("gem"))};
  if (const JsonValue* enter = fields.find("enter")) tile.enter = read_entries(*enter);
  if (const JsonValue* turn = fields.find("turn")) {
    tile.turn =
        read_choice<Turn>(*turn, turn_names, R"("U", "D", "L", "R", "/" or "\\" for 'turn')");
  }
  if (const JsonValue* blocks = fields.find("blocks")) {
    tile.blocks = read_choice<Blocks>(*blocks, blocks_names, R"("solid" or "fill" for 'blocks')");
  }
  if (const JsonValue* cost = fields.find("cost")) {
    const std::optional<double> number = parse_cost(cost->text());
    if (!number) cost->fail_expecting("a number for 'cost'");
    tile.cost = *number;
  }
  for (const auto& [key, member] : text_properties) {
    const JsonValue* value = fields.find(key);
    if (value == nullptr) continue;
    tile.*member = value->string();
    if ((tile.*member).empty()) value->fail(fmt::format("'{}' is empty; fill it in", key));
  }
  tile.after = without_selector(tile.after);
  return tile;
}

/// Starts a member of the object that `out` ends in.
std::string& open_member(std::string& out, std::string_view key) {
  if (out.back() != '{') out += ',';
  append_json_string(out, key);
  return out += ':';
}

void append_properties(std::string& out, const TileType& type) {
  const auto add = [&](std::string_view key, std::span<const std::string_view> names, auto value) {
    if (value == decltype(value){}) return;
    append_json_string(open_member(out, key), names[static_cast<std::size_t>(value)]);
  };
  out += '{';
  if (type.is_sided()) {
    open_member(out, "enter") += '{';
    for (std::size_t way = 0; way < heading_keys.size(); ++way) {
      add(heading_keys[way], entry_names, type.enter[way]);
    }
    out += '}';
  } else {
    add("enter", entry_names, type.enter[0]);
  }
  if (type.stop) open_member(out, "stop") += "true";
  add("turn", turn_names, type.turn);
  if (type.gem) open_member(out, "gem") += "true";
  for (const auto& [key, member] : text_properties) {
    if (!(type.*member).empty()) append_json_string(open_member(out, key), type.*member);
  }
  add("blocks", blocks_names, type.blocks);
  if (type.cost != 1) open_member(out, "cost") += fmt::format("{}", type.cost);
  out += '}';
}

}  // namespace

Board read_tile_rows(const Source& source, const JsonValue& tiles) {
  Board table;
  std::vector<std::pair<Tile, const char*>> changing;
  tiles.members(R"(an object such as {"%": {"after": "O"}} for 'tiles')",
                [&](const JsonValue& key, const JsonValue& value) {
                  const JsonFields fields(value, R"(a tile such as {"after": "O"})", property_keys,
                                          "property");
                  const TileProperties properties = read_properties(fields);
                  const std::string symbol = without_selector(key.string());
                  const Tile tile = source.placing(
                      key.place(), [&] { return table.define_tile(symbol, properties); });
                  if (const JsonValue* after = fields.find("after")) {
                    changing.emplace_back(tile, after->place());
                  }
                });
  for (const auto& each : changing) {
    source.placing(each.second, [&] { check_after(table, each.first); });
  }
  return table;
}

std::vector<std::string> json_symbols(const Board& board) {
  std::vector<std::string> symbols;
  std::string taken;
  for (const TileType& type : tiles_of(board)) {
    const auto tile = static_cast<Tile>(symbols.size());
    std::string& symbol = symbols.emplace_back(type.symbol);
    if (board.count(tile) > 0 && tile_with_symbol(tiles_of(board), symbol) != tile) {
      symbol = spare_symbol(board, taken);
      taken += symbol;
    }
  }
  return symbols;
}

void append_tile_rows(std::string& out, const Board& board,
                      const std::vector<std::string>& symbols) {
  if (!BoardPlanes::table(board)) return;
  std::map<std::string_view, const TileType*> sorted;
  for (std::size_t row = 0; row < symbols.size(); ++row) {
    const TileType& type = tiles_of(board)[row];
    const bool is_built_in = !is_own(static_cast<Tile>(row)) && symbols[row] == type.symbol;
    if (!is_built_in && !symbols[row].empty()) sorted[symbols[row]] = &type;
  }
  out += ",\"tiles\":{";
  for (const auto& [symbol, type] : sorted) append_properties(open_member(out, symbol), *type);
  out += '}';
}

}  // namespace carom
