#include "formats/results/results.hpp"

#include <utility>

#include "carom/names.hpp"
#include "formats/sokoban/sokoban.hpp"
#include "model/terrain.hpp"

namespace carom {
namespace {

bool has_breaks(const Fields& out, const Level& level) {
  const Rules rules = level.settings.rules.value_or(Rules::slide);
  return out.always_has_breaks || (rules != Rules::slide && rules != Rules::tilt);
}

void add_reason(Fields& out, std::string_view reason) {
  if (!reason.empty()) out.text("reason", reason);
}

/// The numbers and the route of a solved level, or the bound at a limit.
void add_optimum(Fields& out, const Level& level, const Result& result) {
  if (result.status == Status::limit) out.number("lower_bound", result.lower_bound);
  if (result.status != Status::solved) return;
  out.number("moves", result.moves);
  if (has_breaks(out, level)) out.number("breaks", result.breaks);
  if (!level.blocks.empty()) out.number("pushes", result.pushes);
  if (has_terrain(level)) out.real("cost", result.cost, std::nullopt);
  out.number("distance", result.distance).text("route", format_route(level, result.route));
}

void add_wrong_turns(Fields& out, const Level& level, std::span<const WrongTurn> turns) {
  std::vector<Cell> decisions;
  std::string list;
  for (std::int64_t last = -1; const WrongTurn& turn : turns) {
    if (std::exchange(last, turn.after) != turn.after || decisions.back() != turn.from)
      decisions.push_back(turn.from);
    JsonLine item;
    item.number("after", turn.after)
        .text("move", format_route(level, {turn.move}))
        .cell("from", turn.from)
        .cell("to", turn.to)
        .text("leads_to", turn.extra  ? "detour"
                          : turn.dies ? "death"
                                      : "trap");
    if (turn.extra) item.number("extra", *turn.extra);
    if (turn.points) item.real("points", *turn.points, 3);
    list.append(list.empty() ? "" : ",").append(item.object());
  }
  out.cells("decisions", decisions).json("wrong_turns", '[' + list + ']');
}

}  // namespace

std::int64_t minimized(const Level& level, const Result& result) {
  switch (*settings_in_force(level).minimize) {
    case Minimize::cost:
      return whole_part(result.cost);
    case Minimize::breaks:
      return result.breaks;
    case Minimize::distance:
      return result.distance;
    case Minimize::pushes:
      return result.pushes;
    case Minimize::moves:
      break;
  }
  return result.moves;
}

void add_result(Fields& out, const Level& level, const Result& result, bool count_only) {
  out.text("status", name_of(result.status));
  if (result.status == Status::solved && count_only) {
    const Minimize what = *settings_in_force(level).minimize;
    if (what == Minimize::cost) {
      out.real("cost", result.cost, std::nullopt);
    } else {
      out.number(name_of(what), minimized(level, result));
    }
    return;
  }
  add_optimum(out, level, result);
  if (result.status != Status::solved) {
    add_reason(out, result.reason);
    return;
  }
  if (const auto lurd = sokoban::lurd(level, result.route)) out.text("lurd", *lurd);
  if (has_breaks(out, level)) out.cells("broken", result.broken);
}

void add_analysis(Fields& out, const Level& level, const Analysis& analysis,
                  const std::optional<std::vector<Demand>>& failed) {
  add_optimum(out.text("status", name_of(analysis.status)), level, analysis.solution);
  if (analysis.optimal_routes_rounded) {
    out.real("optimal_routes", *analysis.optimal_routes, std::nullopt)
        .boolean("optimal_routes_rounded", true)
        .real("optimal_routes_log10", analysis.optimal_routes_log10, 9);
  } else if (analysis.optimal_routes) {
    out.number("optimal_routes", static_cast<std::int64_t>(*analysis.optimal_routes));
  }
  if (analysis.states) out.number("states", *analysis.states);
  if (analysis.traps) out.number("traps", *analysis.traps).cells("trap_cells", analysis.trap_cells);
  if (analysis.trap_route) out.text("trap_route", format_route(level, *analysis.trap_route));
  if (analysis.deaths) out.number("deaths", *analysis.deaths);
  if (analysis.death_route) out.text("death_route", format_route(level, *analysis.death_route));
  if (analysis.idle_walls) out.cells("idle_walls", *analysis.idle_walls);
  if (analysis.idle_things) out.cells("idle_things", *analysis.idle_things);
  if (analysis.difficulty) {
    out.real("difficulty", *analysis.difficulty, 9);
    add_wrong_turns(out, level, analysis.wrong_turns);
  }
  if (failed) {
    std::vector<std::string> names;
    for (const Demand demand : *failed) names.emplace_back(name_of(demand));
    out.texts("failed", names);
  }
  add_reason(out, analysis.reason);
}

void add_connection(Fields& out, const Connection& connection) {
  out.text("status", name_of(connection.status));
  if (connection.level) {
    out.number("breaks", std::ssize(connection.broken)).cells("broken", connection.broken);
  }
  if (connection.status != Status::unsolvable) out.number("lower_bound", connection.lower_bound);
  if (connection.level || connection.regions > 0) out.number("regions", connection.regions);
  add_reason(out, connection.reason);
  if (connection.level) out.level("level", *connection.level);
}

void add_solutions(Fields& out, const Level& level, std::span<const Route> routes, bool capped) {
  if (routes.empty()) return;
  std::vector<std::string> written;
  for (const Route& route : routes) written.push_back(format_route(level, route));
  out.texts("solutions", written).boolean("more_solutions", capped);
}

void add_repair(Fields& out, const Level& level, const Repair& repair) {
  out.number("edits", repair.edits())
      .cells("remove", repair.remove)
      .cells("add", repair.add)
      .number("moves", repair.solution.moves)
      .text("route", format_route(level, repair.solution.route));
  if (repair.difficulty) out.real("difficulty", *repair.difficulty, 9);
}

std::string_view status_of(const Replay& played) {
  if (played.won) return "won";
  return played.bad_move ? "illegal" : "unfinished";
}

void add_replay(Fields& out, const Level& level, const Replay& played) {
  if (played.bad_move) out.number("bad_move", *played.bad_move);
  out.number("moves", played.moves).number("distance", played.distance);
  if (has_breaks(out, level)) out.number("breaks", played.breaks).cells("broken", played.broken);
  if (!level.blocks.empty()) out.number("pushes", played.pushes);
  if (has_terrain(level)) out.real("cost", played.cost, std::nullopt);
  if (!played.won) out.text("reason", played.reason);
}

JsonLine replay_line(std::string_view name, const Level& level, const Replay& played) {
  JsonLine line(name, status_of(played));
  add_replay(line.boolean("legal", !played.bad_move).boolean("wins", played.won), level, played);
  return line;
}

JsonLine repair_line(std::string_view name, const Level& level, const RepairOptions& options,
                     const RepairResult& result) {
  JsonLine line(name, name_of(result.status));
  if (result.status == Status::limit) line.number("lower_bound", result.lower_bound);
  if (!result.repairs.empty()) {
    add_repair(line, level, result.repairs.front());
    line.level("level", repaired(level, result.repairs.front()));
  }
  if (!result.repairs.empty() && options.alternatives > 0) {
    line.list("alternatives", std::span(result.repairs).subspan(1), [&](const Repair& repair) {
      JsonLine other;
      add_repair(other, level, repair);
      return other.object();
    });
  }
  add_reason(line, result.reason);
  return line;
}

JsonLine error_line(std::string_view name, const Error& error) {
  const Location& where = error.where();
  JsonLine line(name, "error");
  line.text("file", where.file);
  if (where.line > 0) line.number("line", where.line);
  if (where.column > 0) line.number("column", where.column);
  line.text("message", error.message());
  return line;
}

}  // namespace carom
