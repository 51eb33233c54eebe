// What a level uses. Each engine, bound, shortcut and lossy writer lists the features that it is
// right for, so that one added later never reaches code that has not heard of it.
#pragma once

#include <cstdint>
#include <string>

#include "carom/level.hpp"

namespace carom {

/// Besides these, each value of Rules, Arrive, Edge, Minimize, Win and Push is a feature, and so is
/// each Tile up to `pit`.
enum class Feature : std::uint8_t {
  /// More than one.
  several_pieces,
  thin_walls,
  deflectors,
  must_turn,
  move_cap,
  break_cap,
  /// Any row of the table after `pit`. Code that lists this reads `enter`, `stop` and `breakable`
  /// from the table.
  other_tiles,
  /// A tile whose `enter` depends on the direction.
  sided_tiles,
  /// The board has rows of its own, in use or not.
  own_tiles,
  turns,
  /// A tile with an `after`.
  changing_tiles,
  gems,
  /// A key, a switch or a door.
  flags,
  portals,
  blocks,
  targets,
  /// More than `few_pieces`.
  many_pieces,
  /// Of cells, or of a tile in use.
  costs,
  /// The setting `diagonal`, unless it is `never`.
  diagonals,
};

/// The most that version 1 has, and that the code which lists no Feature::many_pieces meets.
inline constexpr std::size_t few_pieces = 8;

class Features {
  // Clang needs this defined before its first use in a constant.
  template <class Value>
  constexpr void add_named(unsigned first, Value value) {
    named_ |= std::uint64_t{1} << (first + static_cast<unsigned>(value));
  }

 public:
  /// Such as Features(Rules::slide, Tile::wall, Feature::thin_walls).
  template <class... Values>
  constexpr explicit Features(Values... values) {
    (add(values), ...);
  }

  constexpr void add(Features other) {
    named_ |= other.named_;
    others_ |= other.others_;
  }
  constexpr void add(Feature value) { others_ |= std::uint64_t{1} << static_cast<unsigned>(value); }
  constexpr void add(Tile value) { add_named(0, value); }
  constexpr void add(Rules value) { add_named(16, value); }
  constexpr void add(Arrive value) { add_named(32, value); }
  constexpr void add(Edge value) { add_named(40, value); }
  constexpr void add(Minimize value) { add_named(48, value); }
  constexpr void add(Win value) { add_named(56, value); }
  constexpr void add(Push value) { add_named(60, value); }

  /// Whether `known` lists every one of these.
  [[nodiscard]] constexpr bool within(Features known) const { return without(known).empty(); }
  template <class Value>
  [[nodiscard]] constexpr bool has(Value value) const {
    return Features(value).within(*this);
  }
  [[nodiscard]] constexpr Features without(Features other) const {
    other.named_ = named_ & ~other.named_;
    other.others_ = others_ & ~other.others_;
    return other;
  }
  [[nodiscard]] constexpr bool empty() const { return (named_ | others_) == 0; }

  friend bool operator==(const Features&, const Features&) = default;

 private:
  std::uint64_t named_ = 0;
  std::uint64_t others_ = 0;
};

// Lists that much code shares. They are closed: a new feature goes into none of them.
inline constexpr Features five_tiles(Tile::floor, Tile::wall, Tile::bedrock, Tile::rough,
                                     Tile::pit);
inline constexpr Features version_1_settings(Rules::slide, Rules::walk, Rules::dig, Rules::curling,
                                             Rules::tilt, Arrive::stop, Arrive::touch, Edge::wall,
                                             Edge::fall, Minimize::moves, Minimize::breaks,
                                             Minimize::distance, Feature::must_turn,
                                             Feature::move_cap, Feature::break_cap);
inline constexpr Features version_1(five_tiles, version_1_settings, Feature::several_pieces,
                                    Feature::thin_walls, Feature::deflectors);
inline constexpr Features version_1_any_tiles(version_1, Feature::other_tiles, Feature::sided_tiles,
                                              Feature::own_tiles);
inline constexpr Features version_2_settings(version_1_settings, Edge::wrap, Minimize::pushes,
                                             Win::any, Win::all, Win::shape, Push::shove,
                                             Push::kick);
inline constexpr Features version_2(version_1_any_tiles, version_2_settings, Feature::turns,
                                    Feature::changing_tiles, Feature::gems, Feature::flags,
                                    Feature::portals, Feature::blocks, Feature::targets,
                                    Feature::many_pieces);
inline constexpr Features terrain_features(Feature::costs, Feature::diagonals, Minimize::cost);

/// The tiles in use or that they become, and what lies between and on them. O(rows of the table).
[[nodiscard]] Features features_of(const Board& board);
/// Only those that are set.
[[nodiscard]] Features features_of(const Settings& settings);
/// Of the board, the pieces, and the settings that the level itself gives.
[[nodiscard]] Features features_of(const Level& level);

/// One of the level's features that `known` does not list, in words that can follow "has" or
/// "cannot hold", such as "thin walls". Empty if there is none.
[[nodiscard]] std::string unknown_feature(const Level& level, Features known);

}  // namespace carom
