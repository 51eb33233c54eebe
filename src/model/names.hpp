// The words that files, flags and messages use for the model's values.
#pragma once

#include <array>
#include <string_view>

#include "carom/control.hpp"
#include "carom/level.hpp"

namespace carom {

// Each in the order of its enum.
inline constexpr std::array<std::string_view, 5> rules_names{"slide", "walk", "dig", "curling",
                                                             "tilt"};
inline constexpr std::array<std::string_view, 2> arrive_names{"stop", "touch"};
inline constexpr std::array<std::string_view, 2> edge_names{"wall", "fall"};
inline constexpr std::array<std::string_view, 3> minimize_names{"moves", "breaks", "distance"};
inline constexpr std::array<std::string_view, 5> tile_names{"floor", "wall", "bedrock", "rough",
                                                            "pit"};
inline constexpr std::array<std::string_view, 4> direction_names{"up", "down", "left", "right"};
inline constexpr std::array<std::string_view, 4> status_names{"solved", "unsolvable", "limit",
                                                              "feasible"};

/// The keys of Settings::set, in the order that files list them.
inline constexpr std::array<std::string_view, 7> setting_keys{
    "rules", "arrive", "edge", "minimize", "max_moves", "max_breaks", "must_turn"};

inline constexpr std::string_view any_piece = "any";
inline constexpr std::string_view default_piece = "robot";

constexpr std::string_view name_of(Rules value) { return rules_names[std::size_t(value)]; }
constexpr std::string_view name_of(Arrive value) { return arrive_names[std::size_t(value)]; }
constexpr std::string_view name_of(Edge value) { return edge_names[std::size_t(value)]; }
constexpr std::string_view name_of(Minimize value) { return minimize_names[std::size_t(value)]; }
constexpr std::string_view name_of(Tile value) { return tile_names[std::size_t(value)]; }
constexpr std::string_view name_of(Direction value) { return direction_names[std::size_t(value)]; }
constexpr std::string_view name_of(Status value) { return status_names[std::size_t(value)]; }

/// As it reads after "on": "a wall", "bedrock".
constexpr std::string_view phrase_for(Tile tile) {
  constexpr std::array<std::string_view, tile_names.size()> phrases{"floor", "a wall", "bedrock",
                                                                    "rough floor", "a pit"};
  return phrases[std::size_t(tile)];
}

/// Whether a piece may be called this.
constexpr bool is_name(std::string_view word) {
  return !word.empty() && word.size() <= 64 && word != any_piece &&
         word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

}  // namespace carom
