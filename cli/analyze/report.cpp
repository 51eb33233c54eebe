#include "analyze/report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "carom/names.hpp"
#include "formats/results/results.hpp"
#include "pictures.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

constexpr std::string_view unknown = "?";

std::string route_count(const Analysis& analysis) {
  if (!analysis.optimal_routes) return std::string(unknown);
  if (!analysis.optimal_routes_rounded) return fmt::format("{:.0f}", *analysis.optimal_routes);
  const double log10 = analysis.optimal_routes_log10;
  const double exponent = std::floor(log10 + 0.0002);  // So that 9.999 is not shown as 10.00.
  return fmt::format("{:.2f}e{:.0f}", std::pow(10, log10 - exponent), exponent);
}

std::string number(const std::optional<std::int64_t>& value) {
  return value ? std::to_string(*value) : std::string(unknown);
}

std::string idle_count(const Analysis& analysis) {
  if (analysis.idle_walls) return std::to_string(analysis.idle_walls->size());
  return std::string(analysis.status == Status::limit ? unknown : "-");
}

std::string failure(const Examined& examined, Demand demand) {
  const Analysis& analysis = examined.analysis;
  switch (demand) {
    case Demand::moves:
      return fmt::format("--moves: par is {}, not {}", analysis.solution.moves,
                         describe_moves(examined.demands));
    case Demand::no_traps:
      return "--no-traps: " + counted(*analysis.traps, "trap");
    case Demand::unique:
      return fmt::format("--unique: {} optimal routes", route_count(analysis));
    case Demand::no_deaths:
      return "--no-deaths: " + counted(*analysis.deaths, "death");
    case Demand::solvable:
      break;
  }
  return "every demand: it is unsolvable";
}

// A route of thousands of moves would bury the figures.
std::string shown_route(const Level& level, const Route& route) {
  constexpr std::size_t most_moves = 200;
  if (route.size() <= most_moves) return format_route(level, route);
  return format_route(level, {route.begin(), route.begin() + most_moves}) + "...";
}

std::string par_line(const Level& level, const Result& solution) {
  if (solution.status == Status::unsolvable) return "none";
  if (solution.status == Status::limit) return std::string(unknown);
  std::string line = describe_route(solution);
  if (level.settings.minimize == Minimize::distance)
    line += ", " + counted(solution.distance, "cell");
  if (!level.blocks.empty()) line += fmt::format(", {} with a push", solution.pushes);
  return solution.moves == 0 ? line : line + ": " + shown_route(level, solution.route);
}

std::string trap_line(const Level& level, const Analysis& analysis) {
  if (!analysis.trap_route) return number(analysis.traps);
  if (analysis.trap_route->empty()) return number(analysis.traps) + " (all of them)";
  return fmt::format("{}; the shortest way into one is {}", *analysis.traps,
                     shown_route(level, *analysis.trap_route));
}

std::string table_line(std::string_view par, std::string_view routes, std::string_view states,
                       std::string_view traps, std::string_view idle, std::string_view level) {
  return fmt::format("{:>5} {:>8} {:>9} {:>7} {:>6}  {}\n", par, routes, states, traps, idle,
                     level);
}

}  // namespace

Overlay overlay_of(const Analysis& analysis) {
  Overlay overlay = overlay_of(analysis.solution);
  overlay.traps = analysis.trap_cells;
  if (analysis.idle_walls) overlay.idle_walls = *analysis.idle_walls;
  return overlay;
}

std::string full_report(const Examined& examined, bool to_terminal) {
  const Level& level = examined.job.level;
  const Analysis& analysis = examined.analysis;
  Overlay overlay = overlay_of(analysis);
  overlay.caption.clear();

  std::string text = printable(examined.job.name) + ": ";
  if (analysis.status == Status::solved) {
    text += describe_route(analysis.solution);
    if (!analysis.reason.empty()) text += "; " + analysis.reason;
  } else {
    text += (analysis.status == Status::limit ? "stopped; " : "unsolvable; ") + analysis.reason;
  }
  text += '\n';
  text +=
      render::draw_board(level, overlay, to_terminal ? terminal_style() : render::TerminalStyle{});
  const auto add = [&](std::string_view name, const std::string& value) {
    text += fmt::format("{:<16}{}\n", name, value);
  };
  add("Par", par_line(level, analysis.solution));
  add("Optimal routes", (analysis.optimal_routes_rounded ? "about " : "") + route_count(analysis));
  add("Positions", number(analysis.states));
  add("Traps", trap_line(level, analysis));
  if (analysis.death_route) {
    add("Deaths", fmt::format("{}; the shortest way to one is {}", *analysis.deaths,
                              shown_route(level, *analysis.death_route)));
  }
  if (idle_count(analysis) != "-") add("Idle walls", idle_count(analysis));
  for (const Demand demand : examined.failed) {
    text += fmt::format("{} fails {}\n", printable(examined.job.name), failure(examined, demand));
  }
  return text;
}

std::string table_heading() {
  return table_line("par", "routes", "positions", "traps", "idle", "level");
}

std::string table_row(const Examined& examined) {
  const Analysis& analysis = examined.analysis;
  std::string par = std::to_string(analysis.solution.moves);
  if (analysis.solution.status == Status::unsolvable) par = "none";
  if (analysis.solution.status == Status::limit) par = unknown;

  std::string level = printable(examined.job.name);
  for (const Demand demand : examined.failed) level += "; fails " + failure(examined, demand);
  if (analysis.deaths > 0 && !examined.demands.no_deaths)
    level += "; " + counted(*analysis.deaths, "death");
  if (!analysis.traps) level += "; " + analysis.reason;
  return table_line(par, route_count(analysis), number(analysis.states), number(analysis.traps),
                    idle_count(analysis), level);
}

std::string json_report(const Examined& examined) {
  JsonLine line(examined.job.name);
  add_analysis(line, examined.job.level, examined.analysis, examined.demands);
  return line.line();
}

}  // namespace carom::cli
