// The fields of each result, for the command, Python and the C interface alike. Those that do not
// apply are left out.
#pragma once

#include "carom/analyze.hpp"
#include "carom/connect.hpp"
#include "carom/error.hpp"
#include "carom/repair.hpp"
#include "carom/route.hpp"
#include "carom/solve.hpp"
#include "carom/table.hpp"
#include "formats/results/json_line.hpp"

namespace carom {

/// The number that the level minimises. A cost is rounded down.
[[nodiscard]] std::int64_t minimized(const Level& level, const Result& result);

// Each of these starts with the status.
void add_result(Fields& out, const Level& level, const Result& result, bool count_only = false);
void add_analysis(Fields& out, const Level& level, const Analysis& analysis,
                  const std::optional<std::vector<Demand>>& failed = {});
void add_connection(Fields& out, const Connection& connection);

/// What solve_all() lists, after its result.
void add_solutions(Fields& out, const Level& level, std::span<const Route> routes, bool capped);
/// One repair of this level.
void add_repair(Fields& out, const Level& level, const Repair& repair);

/// What a position of a table holds besides its pieces.
void add_state(JsonLine& line, const Level& level, const HintTable::State& state);

/// "won", "illegal" or "unfinished"
[[nodiscard]] std::string_view status_of(const Replay& played);
/// What follows the status.
void add_replay(Fields& out, const Level& level, const Replay& played);

[[nodiscard]] JsonLine replay_line(std::string_view name, const Level& level, const Replay& played);
[[nodiscard]] JsonLine repair_line(std::string_view name, const Level& level,
                                   const RepairOptions& options, const RepairResult& result);
[[nodiscard]] JsonLine table_line(std::string_view name, const Level& level,
                                  const HintTable& table);
[[nodiscard]] JsonLine error_line(std::string_view name, const Error& error);

}  // namespace carom
