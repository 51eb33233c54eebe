#include "analyze/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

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

std::string why_it_fails(const Analysis& analysis, const Demands& demands, Demand demand) {
  switch (demand) {
    case Demand::moves:
      return fmt::format("par is {}, not {}", analysis.solution.moves, describe_moves(demands));
    case Demand::no_traps:
      return counted(*analysis.traps, "trap");
    case Demand::unique:
      return route_count(analysis) + " optimal routes";
    case Demand::no_deaths:
      return counted(*analysis.deaths, "death");
    case Demand::difficulty:
      return fmt::format("it is {:.4g}, not {}", *analysis.difficulty,
                         describe_difficulty(demands));
    default:
      return "it is unsolvable";
  }
}

/// Each as "--unique: 2 optimal routes".
std::vector<std::string> failures_in_words(const Examined& examined) {
  std::vector<std::string> lines;
  for (const auto& [demand, reason] :
       examined.failures.value_or(std::vector<PackCheck::Failure>())) {
    std::string flag = "--" + std::string(name_of(demand));
    std::ranges::replace(flag, '_', '-');
    lines.push_back((demand == Demand::solvable ? "every demand" : flag) + ": " + reason);
  }
  return lines;
}

std::string listed_cells(std::span<const Cell> cells) {
  constexpr std::size_t most_listed = 8;
  std::string text = std::to_string(cells.size()) + ':';
  for (const Cell at : cells.first(std::min(cells.size(), most_listed)))
    text += ' ' + to_string(at);
  return cells.size() > most_listed ? text + "..." : text;
}

std::string cost_in_words(const WrongTurn& turn) {
  if (turn.points) return fmt::format(" and adds {:.1f}", *turn.points);
  if (turn.extra) return " and adds " + counted(*turn.extra, "move");
  return turn.dies ? "" : ", a trap";
}

/// A line for each decision.
std::vector<std::string> decision_lines(const Level& level, std::span<const WrongTurn> turns) {
  constexpr std::size_t most_lines = 12;
  constexpr int most_turns_a_line = 3;
  std::vector<std::string> lines;
  std::int64_t last = -1;
  int on_line = 0;
  for (const WrongTurn& turn : turns) {
    if (std::exchange(last, turn.after) != turn.after) {
      if (lines.size() == most_lines) {
        lines.emplace_back("...");
        break;
      }
      lines.push_back(fmt::format("move {}:", turn.after + 1));
      on_line = 0;
    }
    if (++on_line == most_turns_a_line + 1) lines.back() += "...";
    if (on_line > most_turns_a_line) continue;
    lines.back() +=
        fmt::format("{} {} {} {}{}", on_line > 1 ? ";" : "", format_route(level, {turn.move}),
                    turn.dies ? "dies at" : "goes to", to_string(turn.to), cost_in_words(turn));
  }
  return lines;
}

/// The figure, and a bar of a character a point, so that a table's rows draw the pack's curve.
std::string difficulty_column(const Analysis& analysis) {
  constexpr double longest_bar = 14;
  if (!analysis.difficulty)
    return fmt::format("{:>5}", analysis.solution.status == Status::unsolvable ? "-" : unknown);
  std::string bar(
      static_cast<std::size_t>(std::lround(std::min(*analysis.difficulty, longest_bar))), '=');
  if (*analysis.difficulty > longest_bar + 0.5) bar.back() = '>';
  return fmt::format("{:>5.1f} {}", *analysis.difficulty, bar);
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

std::string table_columns(std::string_view par, std::string_view routes, std::string_view states,
                          std::string_view traps, std::string_view idle,
                          std::string_view difficulty, std::string_view level) {
  return fmt::format("{:>5} {:>8} {:>9} {:>7} {:>6} {:<20}  {}\n", par, routes, states, traps, idle,
                     difficulty, level);
}

}  // namespace

void Examined::judge(const Demands& demands) {
  failures.emplace();
  for (const Demand demand : failed_demands(analysis, demands)) {
    failures->push_back({demand, why_it_fails(analysis, demands, demand)});
  }
}

Overlay overlay_of(const Analysis& analysis) {
  Overlay overlay = overlay_of(analysis.solution);
  overlay.traps = analysis.trap_cells;
  if (analysis.idle_walls) overlay.idle_walls = *analysis.idle_walls;
  if (analysis.idle_things) overlay.idle_things = *analysis.idle_things;
  overlay.wrong_turns = analysis.wrong_turns;
  overlay.difficulty = analysis.difficulty;
  if (analysis.difficulty)
    overlay.caption += fmt::format(", difficulty {:.1f}", *analysis.difficulty);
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
  if (analysis.idle_things && !analysis.idle_things->empty())
    add("Idle things", listed_cells(*analysis.idle_things));
  if (analysis.difficulty) add("Difficulty", fmt::format("{:.2f}", *analysis.difficulty));
  for (std::string_view name = "Wrong turns";
       const std::string& line : decision_lines(level, analysis.wrong_turns)) {
    add(std::exchange(name, ""), line);
  }
  for (const std::string& failure : failures_in_words(examined)) {
    text += fmt::format("{} fails {}\n", printable(examined.job.name), failure);
  }
  return text;
}

std::string table_heading() {
  return table_columns("par", "routes", "positions", "traps", "idle", "  difficulty", "level");
}

std::string table_row(const Examined& examined) {
  const Analysis& analysis = examined.analysis;
  std::string par = std::to_string(analysis.solution.moves);
  if (analysis.solution.status == Status::unsolvable) par = "none";
  if (analysis.solution.status == Status::limit) par = unknown;

  std::string level = printable(examined.job.name);
  for (const std::string& failure : failures_in_words(examined)) level += "; fails " + failure;
  if (analysis.deaths > 0 && level.find("; fails --no-deaths") == std::string::npos)
    level += "; " + counted(*analysis.deaths, "death");
  if (analysis.idle_things && !analysis.idle_things->empty())
    level += "; " + counted(std::ssize(*analysis.idle_things), "idle thing");
  if (!analysis.traps || (analysis.status == Status::solved && !analysis.reason.empty()))
    level += "; " + analysis.reason;
  return table_columns(par, route_count(analysis), number(analysis.states), number(analysis.traps),
                       idle_count(analysis), difficulty_column(analysis), level);
}

std::string json_report(const Examined& examined) {
  std::optional<std::vector<Demand>> failed;
  if (examined.failures) {
    failed.emplace();
    for (const PackCheck::Failure& failure : *examined.failures) failed->push_back(failure.demand);
  }
  JsonLine line(examined.job.name);
  add_analysis(line, examined.job.level, examined.analysis, failed);
  return line.line();
}

}  // namespace carom::cli
