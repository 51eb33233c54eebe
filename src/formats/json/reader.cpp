#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "carom/names.hpp"
#include "formats/costs.hpp"
#include "formats/json/fields.hpp"
#include "formats/json/json.hpp"
#include "formats/json/tile_rows.hpp"
#include "formats/stored_meta.hpp"
#include "formats/symbols.hpp"
#include "formats/text/drawing.hpp"
#include "model/checks.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

constexpr auto level_keys = [] {
  constexpr std::array<std::string_view, 12> own{"carom",  "name",       "grid",       "tiles",
                                                 "blocks", "targets",    "thin_walls", "pieces",
                                                 "goals",  "deflectors", "costs",      "meta"};
  std::array<std::string_view, own.size() + setting_keys.size()> keys;
  std::ranges::copy(setting_keys, std::ranges::copy(own, keys.begin()).out);
  return keys;
}();
constexpr std::array<std::string_view, 2> goal_keys{"at", "piece"};
constexpr std::array<std::string_view, 3> deflector_keys{"at", "shape", "colour"};

GridText read_rows(const JsonValue& list) {
  GridText grid{.syntax = CellSyntax::escaped, .separator = ','};
  grid.rows.reserve(16);
  list.items(R"(a list of rows, such as ["S.", "#G"], for 'grid')", [&](const JsonValue& row) {
    if (grid.rows.empty() && *row.place() == '[') grid.syntax = CellSyntax::separated;
    if (grid.syntax == CellSyntax::escaped) {
      grid.rows.push_back(row.raw_string("a row as a string"));
    } else {
      if (*row.place() != '[') row.fail_expecting("a row as a list, like the first");
      grid.rows.push_back(row.text().substr(1, row.text().size() - 2));
    }
  });
  if (grid.rows.empty()) list.fail("the grid has no rows");
  return grid;
}

/// [row, col], or [row, col, side] for a caller that takes the side.
Cell read_cell(const JsonValue& list, Direction* side = nullptr) {
  const std::string_view what =
      side == nullptr ? "a cell as [row, col]" : R"(a thin wall such as [0, 2, "R"])";
  const int size = side == nullptr ? 2 : 3;
  Cell at;
  int count = 0;
  list.items(what, [&](const JsonValue& item) {
    if (++count > size) item.fail(fmt::format("this list is too long; expected {}", what));
    if (count <= 2) {
      const std::int64_t value = item.integer();
      if (value < 0 || value >= max_board_side) {
        item.fail(fmt::format("{} is off the board; cells count from 0", value));
      }
      (count == 1 ? at.row : at.col) = static_cast<std::int32_t>(value);
      return;
    }
    const std::string letter = item.string(R"(a side: "U", "D", "L" or "R")");
    const auto found = letter.size() == 1 ? direction_of(letter[0]) : std::nullopt;
    if (!found) item.fail(quote(letter) + " is not a side; use U, D, L or R");
    *side = *found;
  });
  if (count < size) list.fail(fmt::format("this list is too short; expected {}", what));
  return at;
}

/// The level's goals are in order.
void read_deflectors(const Source& source, const JsonValue& list, Level& level) {
  std::vector<std::pair<Deflector, const char*>> deflectors;
  list.items("a list for 'deflectors'", [&](const JsonValue& item) {
    const JsonFields fields(item,
                            R"(a deflector such as {"at": [0, 2], "shape": "/", "colour": "red"})",
                            deflector_keys);
    const std::string shape = fields["shape"].string(R"("/" or "\\")");
    Deflector deflector{read_cell(fields["at"]), shape == "/" ? Slant::slash : Slant::backslash,
                        fields["colour"].string("a piece's name")};
    if (shape != std::string(1, symbol_of(deflector.slant))) {
      fields["shape"].fail(quote(shape) + R"( is not a shape; use "/" or "\\")");
    }
    source.placing(fields["colour"].place(), [&] { check_piece_name(deflector.colour); });
    if (level.settings.win != Win::shape &&
        std::ranges::binary_search(level.goals, deflector.at, {}, &Goal::at)) {
      item.fail("a deflector cannot lie on the goal at " + to_string(deflector.at));
    }
    if (std::ranges::count(level.pieces, deflector.at, &Piece::at) > 0) {
      item.fail("a piece cannot start on the deflector at " + to_string(deflector.at));
    }
    deflectors.emplace_back(std::move(deflector), item.place());
  });
  // In reading order, each one costs O(1) to add.
  std::ranges::sort(deflectors, {},
                    [](const auto& each) { return std::pair(each.first.at, each.second); });
  for (const auto& placed : deflectors) {
    if (level.board.deflector(placed.first.at) != nullptr) {
      source.fail(placed.second, "a second deflector at " + to_string(placed.first.at));
    }
    source.placing(placed.second, [&] { level.board.set_deflector(placed.first); });
  }
}

void read_goal(const JsonValue& item, GridContents& contents) {
  const JsonFields parts(item, R"(a goal such as {"at": [0, 2]})", goal_keys);
  const Cell at = read_cell(parts["at"]);
  const auto add = [&](std::string piece) {
    contents.level.goals.push_back({at, std::move(piece)});
    contents.goal_places.emplace_back(contents.level.goals.back(), item.place());
  };
  const JsonValue* piece = parts.find("piece");
  if (piece == nullptr || *piece->place() != '[') {
    add(piece == nullptr ? std::string(any_piece)
                         : piece->string(R"(a piece's name, a list, or "any")"));
    return;
  }
  const std::size_t before = contents.level.goals.size();
  piece->items("a list", [&](const JsonValue& name) { add(name.string("a piece's name")); });
  if (contents.level.goals.size() == before) piece->fail("this list names no piece");
}

void read_cell_list(const JsonValue* list, std::vector<Cell>& cells,
                    std::map<Cell, const char*>& places) {
  if (list == nullptr) return;
  list->items("a list of cells, such as [[0, 2]]", [&](const JsonValue& item) {
    places[cells.emplace_back(read_cell(item))] = item.place();
  });
}

/// The symbols of the user's legend, then those of the level's own tiles, then Carom's.
SharedSymbols symbols_with(const SharedSymbols& symbols, const Board& own, bool is_version_2) {
  if (!is_version_2 && !BoardPlanes::table(own)) return symbols;
  Legend legend = symbols->given();
  for (std::size_t row = tile_count(); row < own.tile_kinds(); ++row) {
    const auto tile = static_cast<Tile>(row);
    if (!own.symbol(tile).empty()) legend.insert({std::string(own.symbol(tile)), {tile}});
  }
  return symbols_under(std::move(legend), is_version_2);
}

Level read_level(const Source& source, const JsonFields& fields, const GridText& grid,
                 GridContents contents) {
  for (const std::string_view key : setting_keys) {
    if (const JsonValue* value = fields.find(key))
      read_setting(source, key, *value, contents.level.settings);
  }
  if (const JsonValue* pieces = fields.find("pieces")) {
    pieces->members(R"(an object such as {"red": [0, 2]} for 'pieces')",
                    [&](const JsonValue& name, const JsonValue& at) {
                      contents.level.pieces.push_back({read_cell(at), name.string()});
                      contents.piece_places.push_back(name.place());
                    });
  }
  if (const JsonValue* goals = fields.find("goals")) {
    goals->items("a list for 'goals'", [&](const JsonValue& item) { read_goal(item, contents); });
  }
  Level level = std::move(contents).finish(source);
  if (const JsonValue* walls = fields.find("thin_walls")) {
    walls->items("a list for 'thin_walls'", [&](const JsonValue& item) {
      Direction side{};
      const Cell at = read_cell(item, &side);
      source.placing(item.place(), [&] { level.board.set_thin_wall(at, side); });
    });
  }
  if (const JsonValue* list = fields.find("deflectors")) read_deflectors(source, *list, level);
  if (const JsonValue* costs = fields.find("costs")) read_costs(source, costs->text(), level.board);
  if (const JsonValue* name = fields.find("name")) level.name = name->string("a string for 'name'");
  if (const JsonValue* meta = fields.find("meta")) level.meta = compact_json(meta->text());
  std::map<Cell, const char*> places;
  read_cell_list(fields.find("targets"), level.targets, places);
  read_cell_list(fields.find("blocks"), level.blocks, places);
  check_placed(source, grid, level, places);
  std::ranges::sort(level.blocks);
  std::ranges::sort(level.targets);
  return level;
}

}  // namespace

void read_setting(const Source& source, std::string_view key, const JsonValue& json,
                  Settings& settings) {
  std::string value(json.text());
  if (key.starts_with("max_")) {
    value = std::to_string(json.integer());
  } else if (key != "must_turn") {
    value = json.string();
  } else if (value != "true" && value != "false") {
    json.fail_expecting("true or false for 'must_turn'");
  }
  source.placing(json.place(), [&] { settings.set(key, value); });
}

std::optional<Level> read_json(const Source& source, const JsonOutline& outline,
                               const SharedSymbols& symbols, GridTrace* trace) {
  constexpr std::string_view what = R"(a level such as {"grid": ["S.G"]})";
  const JsonValue root(source, source.text, outline);
  bool has_layers = false;
  bool has_tilesets = false;
  root.members(what, [&](const JsonValue& key, const JsonValue& value) {
    // A newer version explains any key that is unknown here.
    if (key.text() == R"("carom")") check_version(source, value.text());
    has_layers |= key.text() == R"("layers")";
    has_tilesets |= key.text() == R"("tilesets")";
  });
  if (has_layers && has_tilesets) return std::nullopt;

  const JsonFields fields(root, what, level_keys);
  GridText grid = read_rows(fields["grid"]);
  const JsonValue* tiles = fields.find("tiles");
  const JsonValue* version = fields.find("carom");
  const Board own = tiles != nullptr ? read_tile_rows(source, *tiles) : Board();
  SharedSymbols all =
      symbols_with(symbols, own, version != nullptr && version_in(version->text()) == 2);
  grid.has_tiles = tiles != nullptr;
  if (!grid.has_tiles) check_lines(source, grid.rows, *all);
  Level level = read_level(source, fields, grid, read_grid(source, grid, *all, own));
  if (trace != nullptr) *trace = {std::move(grid), std::move(all)};
  return level;
}

}  // namespace carom
