// The sixteen printed tiles, and the boards that they make.
#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "carom/ricochet.hpp"
#include "ricochet/table.hpp"

namespace carom::ricochet {
namespace {

/// Every target sits in a corner of two walls.
struct Corner {
  Direction vertical;
  Direction horizontal;
};
constexpr Corner nw{Direction::up, Direction::left};
constexpr Corner ne{Direction::up, Direction::right};
constexpr Corner sw{Direction::down, Direction::left};
constexpr Corner se{Direction::down, Direction::right};

enum Colour : std::uint8_t { red, green, blue, yellow, any };
enum Shape : std::uint8_t { no_shape, circle, triangle, square, hexagon, vortex };
constexpr std::array shape_names{"", "circle", "triangle", "square", "hexagon", "vortex"};

struct PrintedTarget {
  Cell at;
  Corner corner;
  Colour colour;
  Shape shape;
};

struct PrintedDeflector {
  Cell at;
  Slant slant;
  Colour colour;
};

/// As it lies in the north-west, with its quarter of the centre block on [7, 7].
struct PrintedTile {
  const char* name;
  /// The top row has a wall right of this column, and the left column one below this row.
  int top_wall;
  int left_wall;
  PrintedTarget targets[5];
  PrintedDeflector deflectors[2];
};

constexpr PrintedTile printed_tiles[tile_count]{
    {"1A",
     1,
     5,
     {{{1, 4}, nw, red, circle},
      {{2, 1}, ne, green, triangle},
      {{3, 6}, se, yellow, hexagon},
      {{6, 3}, sw, blue, square}}},
    {"2A",
     3,
     3,
     {{{1, 5}, se, green, hexagon},
      {{2, 1}, sw, red, square},
      {{4, 6}, nw, yellow, circle},
      {{6, 2}, ne, blue, triangle}}},
    {"3A",
     3,
     4,
     {{{2, 5}, se, blue, hexagon},
      {{4, 2}, ne, green, circle},
      {{5, 7}, sw, red, triangle},
      {{6, 1}, nw, yellow, square}}},
    {"4A",
     3,
     6,
     {{{1, 6}, sw, blue, circle},
      {{3, 1}, ne, yellow, triangle},
      {{4, 5}, nw, green, square},
      {{5, 2}, se, red, hexagon},
      {{5, 7}, se, any, vortex}}},
    {"1B",
     4,
     5,
     {{{1, 6}, se, yellow, hexagon},
      {{2, 1}, nw, green, triangle},
      {{5, 6}, ne, blue, square},
      {{6, 3}, sw, red, circle}}},
    {"2B",
     4,
     4,
     {{{1, 2}, nw, yellow, circle},
      {{3, 6}, sw, blue, triangle},
      {{5, 4}, ne, red, square},
      {{6, 1}, se, green, hexagon}}},
    {"3B",
     3,
     5,
     {{{1, 1}, sw, red, triangle},
      {{2, 6}, ne, green, circle},
      {{4, 2}, se, blue, hexagon},
      {{5, 7}, nw, yellow, square}}},
    {"4B",
     4,
     4,
     {{{1, 2}, se, red, hexagon},
      {{3, 1}, sw, green, square},
      {{4, 6}, nw, yellow, triangle},
      {{6, 5}, ne, blue, circle},
      {{7, 3}, se, any, vortex}}},
    {"1C",
     1,
     6,
     {{{1, 3}, nw, green, triangle},
      {{3, 6}, se, yellow, hexagon},
      {{4, 1}, sw, red, circle},
      {{6, 4}, ne, blue, square}}},
    {"2C",
     5,
     3,
     {{{2, 3}, nw, yellow, circle},
      {{3, 5}, sw, blue, triangle},
      {{4, 2}, ne, red, square},
      {{5, 4}, se, green, hexagon}}},
    {"3C",
     1,
     5,
     {{{1, 4}, ne, green, circle},
      {{3, 1}, sw, red, triangle},
      {{5, 5}, nw, yellow, square},
      {{6, 3}, se, blue, hexagon}}},
    {"4C",
     2,
     3,
     {{{1, 5}, sw, blue, circle},
      {{2, 7}, se, any, vortex},
      {{4, 3}, se, red, hexagon},
      {{5, 6}, nw, green, square},
      {{6, 1}, ne, yellow, triangle}}},
    {"1D",
     5,
     5,
     {{{3, 1}, nw, red, circle},
      {{4, 6}, se, yellow, hexagon},
      {{6, 2}, ne, green, triangle},
      {{6, 3}, sw, blue, square}},
     {{{1, 4}, Slant::slash, green}, {{7, 5}, Slant::backslash, yellow}}},
    {"2D",
     2,
     6,
     {{{2, 5}, se, green, hexagon},
      {{2, 6}, nw, yellow, circle},
      {{5, 1}, sw, red, square},
      {{7, 4}, ne, blue, triangle}},
     {{{1, 2}, Slant::slash, blue}, {{4, 7}, Slant::backslash, red}}},
    {"3D",
     4,
     2,
     {{{2, 6}, se, blue, hexagon},
      {{4, 2}, ne, green, circle},
      {{4, 3}, sw, red, triangle},
      {{6, 5}, nw, yellow, square}},
     {{{1, 4}, Slant::backslash, blue}, {{3, 6}, Slant::backslash, yellow}}},
    {"4D",
     4,
     6,
     {{{2, 6}, nw, yellow, triangle},
      {{3, 2}, ne, blue, circle},
      {{3, 3}, sw, green, square},
      {{5, 1}, se, red, hexagon},
      {{7, 5}, se, any, vortex}},
     {{{1, 2}, Slant::backslash, red}, {{6, 3}, Slant::backslash, green}}},
};

const PrintedTile& printed(int tile) {
  if (tile < 0 || tile >= tile_count) {
    throw Error(fmt::format("there is no tile {}; the tiles are 0 to {}", tile, tile_count - 1));
  }
  return printed_tiles[tile];
}

std::string colour_name(Colour colour) {
  return std::string(colour == any ? any_piece : colours[colour]);
}

// Each slot is a quarter turn clockwise from the one before.
Cell turned(Cell at, std::size_t slot) {
  for (; slot > 0; --slot) at = {at.col, board_side - 1 - at.row};
  return at;
}

Direction turned(Direction side, std::size_t slot) {
  constexpr std::array clockwise{Direction::right, Direction::left, Direction::up, Direction::down};
  for (; slot > 0; --slot) side = clockwise[static_cast<std::size_t>(side)];
  return side;
}

Slant turned(Slant slant, std::size_t slot) {
  return (slant == Slant::slash) == (slot % 2 == 0) ? Slant::slash : Slant::backslash;
}

}  // namespace

std::string tile_name(int tile) { return printed(tile).name; }

Board make_board(const Tiles& tiles, bool deflectors) {
  Board board(board_side, board_side);
  for (std::size_t slot = 0; slot < tiles.size(); ++slot) {
    const PrintedTile& tile = printed(tiles[slot]);
    const auto add_wall = [&](Cell at, Direction side) {
      board.set_thin_wall(turned(at, slot), turned(side, slot));
    };
    add_wall({0, tile.top_wall}, Direction::right);
    add_wall({tile.left_wall, 0}, Direction::down);
    add_wall({7, 7}, Direction::up);
    add_wall({7, 7}, Direction::left);
    for (const PrintedTarget& target : tile.targets) {
      if (target.shape == no_shape) continue;
      add_wall(target.at, target.corner.vertical);
      add_wall(target.at, target.corner.horizontal);
    }
    if (!deflectors || !has_deflectors(tiles[slot])) continue;
    for (const auto& [at, slant, colour] : tile.deflectors) {
      board.set_deflector({turned(at, slot), turned(slant, slot), colour_name(colour)});
    }
  }
  return board;
}

std::vector<Target> targets(const Tiles& tiles) {
  std::vector<Target> all;
  for (std::size_t slot = 0; slot < tiles.size(); ++slot) {
    for (const PrintedTarget& target : printed(tiles[slot]).targets) {
      if (target.shape == no_shape) continue;
      all.push_back(
          {turned(target.at, slot), colour_name(target.colour), shape_names[target.shape]});
    }
  }
  std::ranges::sort(all, {}, &Target::at);
  return all;
}

}  // namespace carom::ricochet
