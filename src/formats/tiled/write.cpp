#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "carom/names.hpp"
#include "formats/cell_meanings.hpp"
#include "formats/tiled/limits.hpp"
#include "formats/tiled/meanings.hpp"
#include "formats/tiled/properties.hpp"
#include "formats/tiled/sheet.hpp"
#include "model/features.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"

namespace carom::tiled {
namespace {

/// Larger maps are compressed. Up to here, CSV can be read and compared by eye.
constexpr std::int64_t max_csv_cells = std::int64_t{1} << 16;
constexpr int thin_wall_pixels = 4;

/// A tile object, in pixels. `x` and `y` give its bottom left.
struct NewObject {
  Marker marker;
  std::string class_name;
  std::int64_t x;
  std::int64_t y;
  std::int64_t width = sheet_tile_size;
  std::int64_t height = sheet_tile_size;
  /// A label for the editor to show.
  std::string name;
};

bool uses_version_2(const Level& level) { return !features_of(level).within(version_1); }

/// How each tile of a board is written.
struct TileArt {
  /// In the tile layer.
  Gid gid;
  /// If the sheet has no tile of this class, an object with the likeliest art lies on floor.
  std::optional<Marker> marker;
};

std::vector<TileArt> art_of(const Board& board) {
  std::vector<TileArt> art;
  for (std::size_t row = 0; row < board.tile_kinds(); ++row) {
    const auto tile = static_cast<Tile>(row);
    const std::string words = to_string(meaning_of(board, tile));
    const auto is_like = [&](std::string_view other) {
      return words.find(other.substr(0, other.find(':'))) != std::string::npos;
    };
    const auto tiles =
        std::span(marker_classes).subspan(gid_of(Marker::target) + 1 - gid_of(Marker::start));
    auto found = std::ranges::find(tiles, words);
    const bool is_on_sheet = found != tiles.end();
    if (!is_on_sheet) found = std::find_if(tiles.begin(), tiles.end() - 1, is_like);
    const auto marker = static_cast<Marker>(gid_of(Marker::target) + (found - tiles.begin()));
    if (!is_own(tile) || is_on_sheet) {
      art.push_back({is_on_sheet ? gid_of(marker) : gid_of(tile)});
    } else {
      art.push_back({gid_of(Tile::floor), marker});
    }
  }
  return art;
}

NewObject object_at(Cell at, Marker marker, const Meaning& meaning) {
  std::string class_name = to_string(meaning);
  if (class_name.size() > max_key_bytes) {
    throw Error(fmt::format("the name at {} is too long for a class in Tiled", to_string(at)));
  }
  return {marker, std::move(class_name), std::int64_t{at.col} * sheet_tile_size,
          (std::int64_t{at.row} + 1) * sheet_tile_size};
}

/// One object for each straight stretch of thin wall.
void add_thin_walls(const Board& board, std::vector<NewObject>& objects) {
  // Whether it is level, the grid line that it lies on, and how far along.
  std::vector<std::tuple<bool, std::int64_t, std::int64_t>> walls;
  for (const auto& [at, side] : board.thin_walls()) {
    const int beyond = side == Direction::down || side == Direction::right ? 1 : 0;
    const bool level = is_vertical(side);
    walls.emplace_back(level, (level ? at.row : at.col) + beyond, level ? at.col : at.row);
  }
  std::ranges::sort(walls);
  for (auto wall = walls.begin(); wall != walls.end();) {
    const auto [level, line, first] = *wall;
    std::int64_t end = first + 1;
    for (++wall; wall != walls.end() && *wall == std::tuple(level, line, end); ++wall) ++end;
    constexpr int half = thin_wall_pixels / 2;
    const std::int64_t length = (end - first) * sheet_tile_size + thin_wall_pixels;
    objects.push_back({Marker::thin_wall, std::string(thin_wall_class),
                       (level ? first : line) * sheet_tile_size - half,
                       (level ? line : end) * sheet_tile_size + half,
                       level ? length : thin_wall_pixels, level ? thin_wall_pixels : length});
  }
}

std::vector<NewObject> objects_of(const Level& level) {
  std::vector<NewObject> objects;
  const std::vector<TileArt> art = art_of(level.board);
  for_each_tile_in_use(level.board, [&](Tile tile, const TileType& /*type*/) {
    const std::optional<Marker> marker = art[static_cast<std::size_t>(tile)].marker;
    if (!marker) return;
    const Meaning meaning = meaning_of(level.board, tile);
    for_each_cell_of(level.board, tile, [&](Spot at) {
      if (objects.size() > max_nodes) return;
      objects.push_back(object_at(cell_at(level.board, at), *marker, meaning));
      objects.back().name = objects.back().class_name;
    });
  });
  for (const Cell at : level.targets)
    objects.push_back(object_at(at, Marker::target, {.target = true}));
  for (const Cell at : level.blocks)
    objects.push_back(object_at(at, Marker::block, {.block = true}));
  add_thin_walls(level.board, objects);
  for (const auto& [at, slant, colour] : level.board.deflectors()) {
    objects.push_back(object_at(at, slant == Slant::slash ? Marker::slash : Marker::backslash,
                                {.slant = slant, .colour = colour}));
  }
  for (const Goal& goal : level.goals) {
    objects.push_back(object_at(goal.at, Marker::goal, {.goals = {goal.piece}}));
    if (goal.piece != any_piece) objects.back().name = goal.piece;
  }
  for (const Piece& piece : level.pieces) {
    objects.push_back(object_at(piece.at, Marker::start, {.piece = piece.name}));
    if (piece.name != default_piece) objects.back().name = piece.name;
  }
  // The rest of the file takes a few dozen parts.
  if (objects.size() + 100 > max_nodes) {
    throw Error(fmt::format("the level needs {} objects, and a Tiled map may have {}",
                            objects.size(), max_nodes - 100));
  }
  return objects;
}

std::string csv_of(const Board& board, std::string_view indent) {
  const std::vector<TileArt> art = art_of(board);
  std::string csv;
  for (int row = 0; row < board.rows(); ++row) {
    csv.append("\n").append(indent);
    for (int col = 0; col < board.cols(); ++col) {
      csv.append(std::to_string(art[static_cast<std::size_t>(board.tile({row, col}))].gid))
          .append(",");
    }
  }
  csv.back() = '\n';
  return csv;
}

std::string base64_of(const Board& board) {
  const std::vector<TileArt> art = art_of(board);
  std::vector<Gid> gids;
  gids.reserve(cell_count(board));
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col)
      gids.push_back(art[static_cast<std::size_t>(board.tile({row, col}))].gid);
  }
  return pack_tiles(gids, Compression::zlib);
}

std::string write_xml(const Level& level, const std::vector<NewObject>& objects) {
  const Board& board = level.board;
  const Sheet sheet(uses_version_2(level));
  std::string out = fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{0}" height="{1}" )"
      R"(tilewidth="{2}" tileheight="{2}" infinite="0" nextlayerid="3" nextobjectid="{3}">)"
      "\n",
      board.cols(), board.rows(), sheet_tile_size, objects.size() + 1);
  std::string properties;
  for (const Property& property : properties_of(level)) {
    properties += "  " + written(property, Syntax::xml) + '\n';
  }
  if (!properties.empty()) out += " <properties>\n" + properties + " </properties>\n";

  out += fmt::format(
      R"( <tileset firstgid="1" name="carom" tilewidth="{0}" tileheight="{0}" tilecount="{1}" )"
      "columns=\"{1}\">\n  <image source=\"{2}\" width=\"{3}\" height=\"{0}\"/>\n",
      sheet_tile_size, sheet.classes.size(), sheet.file_name, sheet.width());
  for (std::size_t id = 0; id < sheet.classes.size(); ++id) {
    out += fmt::format("  <tile id=\"{}\" type=\"{}\"/>\n", id, sheet.classes[id]);
  }
  out += fmt::format(" </tileset>\n <layer id=\"1\" name=\"Board\" width=\"{}\" height=\"{}\">\n",
                     board.cols(), board.rows());
  out += cell_count(board) <= max_csv_cells
             ? R"(  <data encoding="csv">)" + csv_of(board, "")
             : R"(  <data encoding="base64" compression="zlib">)" + base64_of(board);
  out += "</data>\n </layer>\n <objectgroup id=\"2\" name=\"Objects\" draworder=\"index\">\n";
  std::size_t id = 0;
  for (const NewObject& object : objects) {
    out += fmt::format(
        R"(  <object id="{}" name="{}" type="{}" gid="{}" x="{}" y="{}" width="{}" height="{}"/>)"
        "\n",
        ++id, escaped(object.name, Syntax::xml), escaped(object.class_name, Syntax::xml),
        gid_of(object.marker), object.x, object.y, object.width, object.height);
  }
  return out + " </objectgroup>\n</map>\n";
}

std::string write_json(const Level& level, const std::vector<NewObject>& objects) {
  const Board& board = level.board;
  const Sheet sheet(uses_version_2(level));
  std::string out = fmt::format(
      R"({{"type":"map", "version":"1.8", "orientation":"orthogonal", "renderorder":"right-down",
 "width":{0}, "height":{1}, "tilewidth":{2}, "tileheight":{2}, "infinite":false,
 "nextlayerid":3, "nextobjectid":{3},
 "properties":[)",
      board.cols(), board.rows(), sheet_tile_size, objects.size() + 1);
  const auto add_item = [&out](const std::string& item) {
    out.append(out.back() == '[' ? "\n   " : ",\n   ").append(item);
  };
  for (const Property& property : properties_of(level)) add_item(written(property, Syntax::json));
  out += fmt::format(R"(],
 "tilesets":[{{"firstgid":1, "name":"carom", "tilewidth":{0}, "tileheight":{0}, "tilecount":{1},
  "columns":{1}, "margin":0, "spacing":0, "image":"{2}", "imagewidth":{3}, "imageheight":{0},
  "tiles":[)",
                     sheet_tile_size, sheet.classes.size(), sheet.file_name, sheet.width());
  for (std::size_t id = 0; id < sheet.classes.size(); ++id) {
    add_item(fmt::format(R"({{"id":{}, "type":"{}"}})", id, sheet.classes[id]));
  }
  out += fmt::format(R"(]}}],
 "layers":[{{"id":1, "name":"Board", "type":"tilelayer", "visible":true, "opacity":1,
  "x":0, "y":0, "width":{}, "height":{}, )",
                     board.cols(), board.rows());
  out += cell_count(board) <= max_csv_cells
             ? R"("data":[)" + csv_of(board, "   ") + "  ]"
             : R"("encoding":"base64", "compression":"zlib", "data":")" + base64_of(board) + '"';
  out += R"(},
  {"id":2, "name":"Objects", "type":"objectgroup", "visible":true, "opacity":1,
  "x":0, "y":0, "draworder":"index", "objects":[)";
  std::size_t id = 0;
  for (const NewObject& object : objects) {
    add_item(fmt::format(R"({{"id":{}, "name":"{}", "type":"{}", "gid":{}, "x":{}, "y":{}, )"
                         R"("width":{}, "height":{}, "rotation":0, "visible":true}})",
                         ++id, escaped(object.name, Syntax::json),
                         escaped(object.class_name, Syntax::json), gid_of(object.marker), object.x,
                         object.y, object.width, object.height));
  }
  return out + "]}]\n}\n";
}

}  // namespace

std::vector<Property> properties_of(const Level& level) {
  std::vector<Property> properties;
  if (uses_version_2(level)) properties.push_back({own_property, "int", "2"});
  if (!level.name.empty()) properties.push_back({"name", "string", level.name});
  for (const std::string_view key : setting_keys) {
    const std::optional<std::string> value = level.settings.get(key);
    if (!value) continue;
    // Tiled's integers have 32 bits.
    const bool is_int = only_digits(*value) && value->size() < 10;
    const bool is_bool = value == "true" || value == "false";
    properties.push_back({key, is_int ? "int" : is_bool ? "bool" : "string", *value});
  }
  if (!level.meta.empty()) properties.push_back({"meta", "string", level.meta});
  return properties;
}

std::string written(const Property& property, Syntax syntax) {
  const auto& [name, type, value] = property;
  const std::string text = escaped(value, syntax);
  if (syntax == Syntax::xml) {
    return fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", name, type, text);
  }
  return fmt::format(R"({{"name":"{}", "type":"{}", "value":{}}})", name, type,
                     type == "string" ? '"' + text + '"' : value);
}

std::string write(const Level& level, Syntax syntax) {
  if (const std::string feature = unknown_feature(level, version_2); !feature.empty()) {
    throw Error(fmt::format("a Tiled map cannot hold {}; write .json instead", feature));
  }
  const std::int64_t cells = cell_count(level.board);
  if (cells < 1 || cells > max_map_cells) {
    throw Error(fmt::format("a Tiled map holds from 1 to {} cells, and the level has {}",
                            max_map_cells, cells));
  }
  const std::vector<NewObject> objects = objects_of(level);
  return syntax == Syntax::xml ? write_xml(level, objects) : write_json(level, objects);
}

}  // namespace carom::tiled
