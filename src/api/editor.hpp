// What an editor needs beyond the command's output: a level as plain lists, and each move's path.
#pragma once

#include <string>
#include <vector>

#include "carom/analyze.hpp"
#include "carom/playthrough.hpp"
#include "carom/repair.hpp"
#include "formats/results/json_line.hpp"
#include "model/features.hpp"

namespace carom::api {

/// What the studio can draw and edit.
inline constexpr Features editor_features(version_2, terrain_features);

[[nodiscard]] std::string settings_json(const Settings& settings);
[[nodiscard]] std::string goal_json(const Goal& goal);
/// The level with nothing folded into its grid.
[[nodiscard]] std::string editable_json(const Level& level);

/// For a game with no move made: the `events` and `flags` of what the pieces start on.
[[nodiscard]] std::string opening_json(const Playthrough& game);

/// Plays the route up to its first bad move, and adds `steps`, which say what each move does.
/// Gives the reason if a move was not legal.
std::optional<std::string> add_steps(JsonLine& line, Playthrough& game, const Route& route);

/// A result for the position that the game is in, with the steps of its route.
[[nodiscard]] JsonLine solution_line(Playthrough game, const Result& result);

/// Where a piece can die, in reading order. If positions are many, only where a wrong turn or the
/// shortest route to a death ends.
[[nodiscard]] std::vector<Cell> death_cells(const Level& level, const Analysis& found);

/// A repair with the level after it, and that level's solution.
[[nodiscard]] std::string repair_json(const Level& level, const Repair& repair);

}  // namespace carom::api
