#include "design/generate/things.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "carom/error.hpp"

namespace carom::generating {
namespace {

constexpr std::array<std::string_view, 8> door_names{"red",    "blue",   "green",  "yellow",
                                                     "purple", "orange", "silver", "pink"};
constexpr std::array<std::string_view, 8> portal_names{"one",  "two", "three", "four",
                                                       "five", "six", "seven", "eight"};

/// Under the first of these characters that is free, or else any that is.
Tile define(Board& board, std::string_view symbols, const TileProperties& properties) {
  for (const char symbol : std::string(symbols) + "ijklmnpqrtuwyzIJKLMNPQRTUVWYZ") {
    const std::string_view text(&symbol, 1);
    if (!tile_with_symbol(tiles_of(board), text)) return board.define_tile(text, properties);
  }
  throw Error("the room has so many tiles of its own that no character is left for another");
}

/// The first that no tile of the board has.
std::string free_name(const Board& board, std::span<const std::string_view> names,
                      std::string_view what) {
  for (const std::string_view name : names) {
    const auto has_it = [&](const TileType& type) {
      return type.key == name || type.toggle == name || type.door_name() == name ||
             type.portal == name;
    };
    if (std::ranges::none_of(tiles_of(board), has_it)) return std::string(name);
  }
  throw Error(fmt::format("a generated level has at most {} {}", names.size(), what));
}

std::vector<Thing> first_of(Mechanic kind, Board& board) {
  switch (kind) {
    case Mechanic::rough:
      return {{kind, Tile::rough}};
    case Mechanic::pit:
      return {{kind, Tile::pit}};
    case Mechanic::arrow:
      return {{kind, Tile::arrow_up, Tile::arrow_up, 4}};
    case Mechanic::mirror: {
      const Tile slash = define(board, "/", {.turn = Turn::slash});
      define(board, "\\", {.turn = Turn::backslash});
      return {{kind, slash, slash, 2}};
    }
    case Mechanic::gem:
      return {{kind, Tile::gem}};
    case Mechanic::cracked:
      return {{kind, define(board, "%", {.after = "O"})}};
    case Mechanic::portal: {
      const Tile end =
          define(board, "12345678", {.portal = free_name(board, portal_names, "portals")});
      return {{kind, end}, {.kind = kind, .tile = end, .is_second = true}};
    }
    case Mechanic::door: {
      const std::string name = free_name(board, door_names, "doors");
      const Tile key = define(board, "abcdefhi", {.key = name});
      return {{kind, key},
              {.kind = kind, .tile = define(board, "ABCDEFHI", {.door = name}), .is_second = true}};
    }
    case Mechanic::block:
      return {{kind}};
  }
  throw Error("there is no such mechanic");
}

}  // namespace

std::vector<Thing> things_for(std::span<const Mechanic> mechanics, Board& board) {
  std::vector<Mechanic> kinds(mechanics.begin(), mechanics.end());
  std::ranges::sort(kinds);
  std::vector<Thing> things;
  for (const Mechanic kind : kinds) {
    const bool is_like_last =
        !things.empty() && things.back().kind == kind && !things.back().is_second;
    for (const Thing& thing : is_like_last ? std::vector{things.back()} : first_of(kind, board)) {
      things.push_back(thing);
    }
  }
  return things;
}

std::vector<Mechanic> mechanics_in(const Level& level) {
  std::vector<Mechanic> kinds;
  const auto add = [&](Mechanic kind, bool is_there) {
    if (is_there && std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
  };
  for_each_tile_in_use(level.board, [&](Tile /*tile*/, const TileType& type) {
    add(Mechanic::rough, type.stop);
    add(Mechanic::pit, type.is(Entry::pit));
    add(type.turn >= Turn::slash ? Mechanic::mirror : Mechanic::arrow, type.turn != Turn::none);
    add(Mechanic::gem, type.gem);
    add(Mechanic::cracked, type.becomes == Tile::pit);
    add(Mechanic::portal, !type.portal.empty());
    add(Mechanic::door, !type.door.empty());
  });
  add(Mechanic::block, !level.blocks.empty());
  return kinds;
}

}  // namespace carom::generating
