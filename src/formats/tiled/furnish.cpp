// Puts a new level into the map of the room that it was made for.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "carom/names.hpp"
#include "formats/cell_meanings.hpp"
#include "formats/tiled/contents.hpp"
#include "formats/tiled/properties.hpp"
#include "formats/tiled/splices.hpp"
#include "model/tiles.hpp"

namespace carom::tiled {
namespace {

/// Cells that the room has no tile for, and what lies on any cell.
using Additions = std::vector<std::pair<Cell, Meaning>>;

template <class Visit>
void for_each_change(const Board& before, const Board& after, const Visit& visit) {
  for (Cell at; at.row < after.rows(); ++at.row) {
    for (at.col = 0; at.col < after.cols(); ++at.col) {
      if (!plays_alike(before, before.tile(at), after, after.tile(at))) visit(at);
    }
  }
}

Additions additions_to(const Level& room, const Level& level) {
  Additions added;
  for_each_change(room.board, level.board, [&](Cell at) {
    added.emplace_back(at, meaning_of(level.board, level.board.tile(at)));
  });
  const auto add_new = [&](const auto& had, const auto& has, const auto& describe) {
    for (const auto& item : has) {
      if (std::ranges::count(had, item) == 0) added.push_back(describe(item));
    }
  };
  using Addition = Additions::value_type;
  add_new(room.targets, level.targets, [](Cell at) { return Addition(at, {.target = true}); });
  add_new(room.blocks, level.blocks, [](Cell at) { return Addition(at, {.block = true}); });
  add_new(room.goals, level.goals,
          [](const Goal& goal) { return Addition(goal.at, {.goals = {goal.piece}}); });
  add_new(room.pieces, level.pieces,
          [](const Piece& piece) { return Addition(piece.at, {.piece = piece.name}); });
  return added;
}

/// Takes `count` of the ids that Tiled hands out in turn, and returns the first.
std::int64_t take_ids(const Document& document, std::string_view key, std::int64_t count,
                      std::vector<Splice>& splices) {
  const Field* next = document.root().field(key);
  // Tiled numbers whatever has the id 0.
  if (next == nullptr) return 0;
  const std::int64_t first = document.integer(document.root(), key, 0, std::int64_t{1} << 31);
  splices.push_back({next->span, std::to_string(first + count)});
  return first;
}

void add_object_layer(const OpenMap& open, const Additions& added, std::vector<Splice>& splices) {
  if (added.empty()) return;
  const Document& document = open.map.document();
  const bool is_xml = document.syntax() == Syntax::xml;
  const auto [width, height] = open.map.cell_size();
  const auto grid = std::ranges::find_if(
      open.contents.layers, [](const LayerUse& use) { return use.layer->holds_tiles(); });
  const Point offset = grid == open.contents.layers.end() ? Point{} : grid->layer->offset;
  const std::int64_t layer_id = take_ids(document, "nextlayerid", 1, splices);
  std::int64_t id = take_ids(document, "nextobjectid", std::ssize(added), splices);
  std::vector<std::string> objects;
  for (const auto& [at, meaning] : added) {
    objects.push_back(fmt::format(
        fmt::runtime(is_xml ? R"(<object id="{0}" name="{1}" type="{1}" x="{2}" y="{3}" )"
                              R"(width="{4}" height="{5}"/>)"
                            : R"({{"id":{0}, "name":"{1}", "type":"{1}", "x":{2}, "y":{3}, )"
                              R"("width":{4}, "height":{5}, "rotation":0, "visible":true}})"),
        id == 0 ? 0 : id++, escaped(to_string(meaning), document.syntax()),
        offset.x + width * static_cast<double>(open.contents.board.left + at.col),
        offset.y + height * static_cast<double>(open.contents.board.top + at.row), width, height));
  }
  if (is_xml) {
    const std::size_t end = document.text().rfind("</map");
    splices.push_back({{end, end},
                       fmt::format(" <objectgroup id=\"{}\" name=\"Carom\" draworder=\"index\">\n"
                                   "  {}\n </objectgroup>\n",
                                   layer_id, fmt::join(objects, "\n  "))});
  } else {
    const std::size_t end = document.root().field("layers")->span.end;
    splices.push_back({{end, end},
                       fmt::format(R"(, {{"id":{}, "name":"Carom", "type":"objectgroup", )"
                                   R"("visible":true, "opacity":1, "x":0, "y":0, )"
                                   "\"draworder\":\"index\", \"objects\":[\n   {}]}}",
                                   layer_id, fmt::join(objects, ",\n   "))});
  }
}

void set_properties(const Document& document, const Level& level, std::vector<Splice>& splices) {
  const Node& map = document.root();
  const Syntax syntax = document.syntax();
  std::vector<std::string> added;
  for (const Property& property : properties_of(level)) {
    const Node* old = map.property(property.name);
    if (old == nullptr || old->field("value") == nullptr) {
      added.push_back(written(property, syntax));
    } else if (old->text("value") != property.value) {
      splices.push_back({old->field("value")->span, escaped(property.value, syntax)});
    }
  }
  if (added.empty()) return;
  const std::string_view separator = syntax == Syntax::xml ? "\n  " : ",\n   ";
  const std::string list = fmt::to_string(fmt::join(added, separator));
  const auto insert = [&](std::size_t at, std::string text) {
    splices.push_back({{at, at}, std::move(text)});
  };
  if (const Node* first = map.child("property")) {
    insert(first->span.begin, list + std::string(separator));
  } else if (syntax == Syntax::xml) {
    insert(tag_end(document.text(), map.span.begin),
           "\n <properties>\n  " + list + "\n </properties>");
  } else if (const Field* empty = map.field("properties")) {
    insert(empty->span.begin, list);
  } else {
    insert(map.span.begin + 1, "\"properties\":[" + list + "],");
  }
}

}  // namespace

std::string furnish(std::string_view text, const std::filesystem::path& file,
                    const ReadOptions& options, const Level& level,
                    const std::filesystem::path& target, Syntax syntax) {
  const ReadOptions quiet{options.legend, options.layers};
  // The walls must be the room's own. Each other kind of tile is too, where the room has one.
  Level drawn = OpenMap(text, file, quiet).level(quiet);
  for_each_change(Board(drawn.board), level.board, [&](Cell at) {
    drawn.board.set_tile(at, level.board.tile(at) == Tile::wall ? Tile::wall : Tile::floor);
  });
  std::string map = patch(text, file, quiet, drawn, target, syntax);
  for (std::size_t kind = 2; kind < tile_count(); ++kind) {
    const auto tile = static_cast<Tile>(kind);
    if (level.board.count(tile) == drawn.board.count(tile)) continue;
    Level next = drawn;
    for_each_change(drawn.board, level.board, [&](Cell at) {
      if (level.board.tile(at) == tile) next.board.set_tile(at, tile);
    });
    try {
      map = patch(map, target, quiet, next, target, syntax);
      drawn = std::move(next);
    } catch (const Error&) {
      continue;  // These cells become objects.
    }
  }

  const OpenMap open(map, target, quiet);
  std::vector<Splice> splices;
  add_object_layer(open, additions_to(drawn, level), splices);
  set_properties(open.map.document(), level, splices);
  std::string furnished = apply_splices(map, std::move(splices));
  if (OpenMap(furnished, target, quiet).level(quiet) != level) {
    throw Error("the level would not read back from the room's map, as when a start has moved");
  }
  return furnished;
}

}  // namespace carom::tiled
