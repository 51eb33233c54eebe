// The words that files, flags and messages use for the library's values. carom.hpp leaves this
// header out, so that these short names never collide with a program's own.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "carom/analyze.hpp"
#include "carom/control.hpp"
#include "carom/event.hpp"
#include "carom/generate.hpp"
#include "carom/level.hpp"

namespace carom {

// Each in the order of its enum.
inline constexpr std::array<std::string_view, 5> rules_names{"slide", "walk", "dig", "curling",
                                                             "tilt"};
inline constexpr std::array<std::string_view, 2> arrive_names{"stop", "touch"};
inline constexpr std::array<std::string_view, 3> edge_names{"wall", "fall", "wrap"};
inline constexpr std::array<std::string_view, 5> minimize_names{"moves", "breaks", "distance",
                                                                "pushes", "cost"};
inline constexpr std::array<std::string_view, 3> win_names{"any", "all", "shape"};
inline constexpr std::array<std::string_view, 2> push_names{"shove", "kick"};
inline constexpr std::array<std::string_view, 3> diagonal_names{"never", "strict", "always"};
inline constexpr std::array<std::string_view, 3> entry_names{"open", "solid", "pit"};
inline constexpr std::array<std::string_view, 7> turn_names{"", "U", "D", "L", "R", "/", "\\"};
inline constexpr std::array<std::string_view, 3> blocks_names{"open", "solid", "fill"};
inline constexpr std::array<std::string_view, 8> direction_names{
    "up", "down", "left", "right", "up_left", "down_right", "up_right", "down_left"};
inline constexpr std::array<std::string_view, 4> status_names{"solved", "unsolvable", "limit",
                                                              "feasible"};
inline constexpr std::array<std::string_view, 12> event_names{
    "entered", "bumped",   "broke",  "dropped",       "jumped",       "took",
    "changed", "switched", "pushed", "block_entered", "block_jumped", "filled"};
inline constexpr std::array<std::string_view, 9> mechanic_names{
    "rough", "pit", "arrow", "mirror", "gem", "cracked", "portal", "door", "block"};
inline constexpr std::array<std::string_view, 3> symmetry_names{"none", "mirror", "rotate"};

/// The keys of Settings::set, in the order that files list them.
inline constexpr std::array<std::string_view, 10> setting_keys{
    "rules",      "arrive",    "edge", "minimize", "max_moves",
    "max_breaks", "must_turn", "win",  "push",     "diagonal"};

inline constexpr std::string_view any_piece = "any";
inline constexpr std::string_view default_piece = "robot";

constexpr std::string_view name_of(Rules value) { return rules_names[std::size_t(value)]; }
constexpr std::string_view name_of(Arrive value) { return arrive_names[std::size_t(value)]; }
constexpr std::string_view name_of(Edge value) { return edge_names[std::size_t(value)]; }
constexpr std::string_view name_of(Minimize value) { return minimize_names[std::size_t(value)]; }
constexpr std::string_view name_of(Win value) { return win_names[std::size_t(value)]; }
constexpr std::string_view name_of(Push value) { return push_names[std::size_t(value)]; }
constexpr std::string_view name_of(Diagonal value) { return diagonal_names[std::size_t(value)]; }
constexpr std::string_view name_of(Direction value) { return direction_names[std::size_t(value)]; }
constexpr std::string_view name_of(Mechanic value) { return mechanic_names[std::size_t(value)]; }
constexpr std::string_view name_of(Status value) { return status_names[std::size_t(value)]; }
constexpr std::string_view name_of(EventKind value) { return event_names[std::size_t(value)]; }

/// The built-in tiles are Tile{0} up to, but not including, this many.
[[nodiscard]] std::size_t tile_count();
/// Empty for a tile of a level's own.
[[nodiscard]] std::string_view name_of(Tile value);

/// The demand as JSON spells it, which is the name of its enumerator.
[[nodiscard]] std::string_view name_of(Demand demand);
/// The par that is asked for: "7 moves", "5 to 9 moves", "at least 5 moves" or "at most 9 moves".
[[nodiscard]] std::string describe_moves(const Demands& demands);
/// The same for difficulty: "4 to 6.5", "at least 4" or "at most 6.5".
[[nodiscard]] std::string describe_difficulty(const Demands& demands);

/// "[row, col]"
[[nodiscard]] std::string to_string(Cell at);

/// Whether a piece may be called this.
constexpr bool is_name(std::string_view word) {
  return !word.empty() && word.size() <= 64 && word != any_piece &&
         word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

}  // namespace carom
