#include "formats/tiled/sheet.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/png/codec.hpp"
#include "formats/tiled/meanings.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"
#include "support/atomic_file.hpp"

namespace carom::tiled {
namespace {

/// 0xRRGGBB, or nothing where the tile is clear.
using Paint = std::optional<std::uint32_t>;

constexpr std::uint32_t ice = 0xEAF3FA;
constexpr std::uint32_t ice_seam = 0xCFE0EE;
constexpr std::uint32_t stone = 0x66788C;
constexpr std::uint32_t mortar = 0x4B5A6B;
constexpr std::uint32_t ink = 0x1B2430;
constexpr std::uint32_t sand = 0xEBD9AE;
constexpr std::uint32_t grit = 0xA8894A;
constexpr std::uint32_t blue = 0x0072B2;
constexpr std::uint32_t orange = 0xD55E00;
constexpr std::uint32_t green = 0x2BBF91;
constexpr std::uint32_t dark_green = 0x007F5C;
constexpr std::uint32_t purple = 0x8E4B8E;

Paint floor_at(double x, double y) { return x > 15 || y > 15 ? ice_seam : ice; }

Paint bricks_at(double x, double y) {
  const double joint = y < 0 ? 15.5 : -0.5;
  return y > 15 || (y > -1 && y < 0) || std::abs(x - joint) < 0.5 ? mortar : stone;
}

Paint stripe(double across, double along) {
  return std::abs(across) < 3 && std::abs(along) < 26 ? Paint(purple) : std::nullopt;
}

bool is_in_box(double x, double y, double half_width, double half_height) {
  return std::abs(x) < half_width && std::abs(y) < half_height;
}

Paint turn_at(Turn turn, double x, double y) {
  if (turn >= Turn::slash) {
    const double across = turn == Turn::slash ? x + y : x - y;
    return std::abs(across) < 2.5 && is_in_box(x, y, 12, 12) ? Paint(ink) : std::nullopt;
  }
  const Cell ahead = neighbour({}, turned({}, turn));
  const double along = x * ahead.col + y * ahead.row;
  const double across = std::abs(x * ahead.row + y * ahead.col);
  return (along > 0 ? along + across < 11 : along > -10 && across < 3.5) ? Paint(blue)
                                                                         : std::nullopt;
}

Paint flag_at(const TileProperties& tile, double x, double y) {
  if (!tile.door.empty() && is_in_box(x, y, 14, 14))
    return std::hypot(x, y + 2) < 3.5 || is_in_box(x, y - 3, 1.5, 5) ? ink : orange;
  if (!tile.toggle.empty() && std::hypot(x, y) < 9) return is_in_box(x, y, 1.5, 5) ? ice : orange;
  const bool is_on_key = std::abs(std::hypot(x + 6, y) - 4) < 1.6 || is_in_box(x - 5, y, 7, 1.5) ||
                         is_in_box(x - 9, y - 3, 1.5, 3);
  return !tile.key.empty() && is_on_key ? Paint(orange) : std::nullopt;
}

/// What lies over the ground.
Paint sign_at(const TileProperties& tile, double x, double y) {
  if (tile.gem && std::abs(x) + 0.8 * std::abs(y) < 9) return x < 0 ? green : dark_green;
  if (!tile.portal.empty() && std::hypot(x, y) < 14)
    return std::fmod(std::hypot(x, y), 5) < 2.5 ? ice : purple;
  if (tile.turn != Turn::none) return turn_at(tile.turn, x, y);
  if (tile.after == "O") {
    const double bend = std::abs(std::remainder(x, 10)) - 2.5;
    if (std::abs(y - bend - x / 2) < 1 ||
        std::abs(x + y / 2 + std::abs(std::remainder(y, 9)) - 2) < 1)
      return stone;
  } else if (!tile.after.empty() && std::abs(y) > 9 && std::abs(std::remainder(x + 3.5, 7)) < 1.3) {
    return ink;
  }
  return flag_at(tile, x, y);
}

/// From its properties alone.
Paint tile_at(const TileType& type, double x, double y) {
  if (const Paint sign = sign_at(type, x, y)) return sign;
  const double radius = std::hypot(x, y);
  if (type.is(Entry::solid) && type.breakable) return bricks_at(x, y);
  if (type.is(Entry::solid)) return std::abs(std::remainder(x + y, 8)) < 0.8 ? mortar : ink;
  if (type.is(Entry::pit) && radius < 13) return radius < 11 ? ink : stone;
  for (const Direction way : all_directions) {
    // A band lies along each side through which a piece cannot come in.
    const Cell ahead = neighbour({}, way);
    if (type.is_sided() && type.entry(way) != Entry::open && x * ahead.col + y * ahead.row < -10) {
      return type.entry(way) == Entry::pit ? ink : stone;
    }
  }
  if (!type.stop) return floor_at(x, y);
  return std::hypot(std::remainder(x + 4, 8), std::remainder(y + 4, 8)) < 1.4 ? grit : sand;
}

/// `x` and `y` are in pixels from the middle of the tile.
Paint paint_at(Gid id, const TileType& type, double x, double y) {
  const double radius = std::hypot(x, y);
  switch (static_cast<Marker>(id)) {
    case Marker::start:
      return radius < 9 ? Paint(blue) : radius < 10.5 ? Paint(ink) : std::nullopt;
    case Marker::goal:
      return radius < 4 || (radius > 11 && radius < 14.5) ? Paint(orange) : std::nullopt;
    case Marker::slash:
      return stripe(x + y, x - y);
    case Marker::backslash:
      return stripe(x - y, x + y);
    case Marker::thin_wall:
      return ink;
    case Marker::block:
      if (!is_in_box(x, y, 12, 12)) return std::nullopt;
      return is_in_box(x, y, 10, 10) && std::abs(std::abs(x) - std::abs(y)) > 1.5 ? sand : grit;
    case Marker::target:
      return is_in_box(x, y, 15, 15) && !is_in_box(x, y, 12, 12) &&
                     std::min(std::abs(x), std::abs(y)) > 5
                 ? Paint(dark_green)
                 : std::nullopt;
  }
  // A further row may do just what another does, so a dot of its own colour tells them apart.
  if (id > gid_of(Tile::gem) - 1 && radius < 3.5) return id * 0x9E3779B9U >> 8U;
  return tile_at(type, x, y);
}

/// The mean of four by four samples.
void paint_pixel(Gid id, const TileType& type, int x, int y, std::span<std::uint8_t> rgba) {
  constexpr int samples = 4;
  const auto centred = [](int pixel, int sample) {
    return pixel + (sample + 0.5) / samples - sheet_tile_size / 2.0;
  };
  std::array<unsigned, 3> sums{};
  unsigned covered = 0;
  for (int i = 0; i < samples * samples; ++i) {
    const Paint paint = paint_at(id, type, centred(x, i % samples), centred(y, i / samples));
    if (!paint) continue;
    ++covered;
    for (unsigned c = 0; c < sums.size(); ++c) sums[c] += *paint >> (16 - 8 * c) & 0xFFU;
  }
  if (covered == 0) return;
  for (unsigned c = 0; c < sums.size(); ++c) rgba[c] = static_cast<std::uint8_t>(sums[c] / covered);
  rgba[3] = static_cast<std::uint8_t>(255 * covered / (samples * samples));
}

std::string picture_of(const Sheet& sheet) {
  std::vector<TileType> types;
  for (const std::string_view words : sheet.classes) {
    const Meaning meaning = words == thin_wall_class ? Meaning{} : parse_meaning(words);
    types.push_back(meaning.own.empty() ? built_in_tiles()[static_cast<std::size_t>(meaning.tile)]
                                        : TileType{meaning.own[0]});
  }
  const auto paint_row = [&](int y, std::span<std::uint8_t> row) {
    for (int x = 0; 4 * x < std::ssize(row); ++x) {
      paint_pixel(x / sheet_tile_size, types[x / sheet_tile_size], x % sheet_tile_size, y,
                  row.subspan(4 * x, 4));
    }
  };
  return png::encode(sheet.width(), sheet_tile_size, png::Pixels::rgba, paint_row);
}

}  // namespace

Sheet::Sheet(bool whole_table) : file_name("carom-tiles.png") {
  constexpr auto first_rows = static_cast<std::size_t>(Marker::start);
  for (const TileType& type : built_in_tiles()) classes.push_back(type.name);
  classes.insert(classes.begin() + first_rows, marker_classes.begin(), marker_classes.end());
  if (whole_table) {
    file_name = fmt::format("carom-tiles-{}.png", classes.size());
  } else {
    classes.resize(gid_of(Marker::thin_wall));
  }
}

void add_tile_sheets(FileBatch& files, const std::filesystem::path& folder, std::string_view map) {
  for (const Sheet& sheet : {Sheet(false), Sheet(true)}) {
    const std::filesystem::path file = folder / sheet.file_name;
    std::error_code unknown;
    if (map.find('"' + sheet.file_name + '"') != std::string_view::npos && !files.holds(file) &&
        !std::filesystem::exists(file, unknown)) {
      files.add(file, picture_of(sheet));
    }
  }
}

}  // namespace carom::tiled
