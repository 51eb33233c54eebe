// The model's values, to and from JSON.
#pragma once

#include <optional>
#include <string>

#include "calls.hpp"
#include "carom/solve.hpp"

namespace carom {

// nlohmann-json finds these by their arguments' namespace.
void to_json(web::Json& json, const Cell& cell);
void from_json(const web::Json& json, Cell& cell);
void to_json(web::Json& json, const Goal& goal);
void from_json(const web::Json& json, Goal& goal);
void to_json(web::Json& json, const Settings& settings);
void from_json(const web::Json& json, Settings& settings);

}  // namespace carom

namespace carom::web {

/// Nothing if the key is absent. Throws Error unless it is a whole number that a double holds.
[[nodiscard]] std::optional<std::int64_t> integer_in(const Json& object, const char* key);

/// The request's `level`, which is text in any format.
[[nodiscard]] Level level_in(const Call& call);
/// The request's `played`, a list of moves.
[[nodiscard]] Route played_in(const Call& call, const Level& level);
/// The request's limits, with progress sent as news. It refers to the call.
[[nodiscard]] Control control_in(const Call& call);

/// The level as the editor holds it, with nothing folded into the grid.
[[nodiscard]] Json draft_of(const Level& level);
/// What each move of a legal route does, after the legal moves in `before`.
[[nodiscard]] Json steps_of(const Level& level, const Route& route, const Route& before = {});
/// With the keys of `carom solve --json`.
[[nodiscard]] Json result_of(const Level& level, const Result& result);
/// The same, with the steps of the route.
[[nodiscard]] Json solution_of(const Level& level, const Result& result, const Route& before = {});

}  // namespace carom::web
