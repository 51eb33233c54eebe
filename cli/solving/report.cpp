#include "solving/report.hpp"

#include <fmt/format.h>

#include "formats/costs.hpp"
#include "formats/sokoban/sokoban.hpp"
#include "support/text.hpp"

namespace carom::cli::solving {
namespace {

constexpr std::size_t longest_route_shown = 400;

std::string in_words(std::int64_t value, Minimize what) {
  if (what == Minimize::moves) return counted(value, "move");
  if (what == Minimize::cost) return fmt::format("a cost of {}", value);
  if (what == Minimize::pushes) return fmt::format("{} push{}", value, value == 1 ? "" : "es");
  return what == Minimize::breaks ? counted(value, "wall") + " broken"
                                  : counted(value, "cell") + " travelled";
}

std::string shortened(const Level& level, const Route& route) {
  if (route.size() <= longest_route_shown) return format_route(level, route);
  const Route start(route.begin(), route.begin() + longest_route_shown / 2);
  return format_route(level, start) + "... (--json gives all of it)";
}

}  // namespace

void cut_to_hint(Answer& answer, std::int64_t moves) {
  Result& result = answer.result;
  answer.is_hint = true;
  if (moves >= std::ssize(result.route)) return;
  result.route.resize(moves);
  result.broken = replay(answer.level, result.route).broken;
}

JsonLine as_json(const Answer& answer) {
  JsonLine line(answer.name);
  add_result(line, answer.level, answer.result, answer.count_only);
  if (answer.is_hint && answer.result.status == Status::solved) {
    line.number("hint", std::ssize(answer.result.route));
  }
  add_solutions(line, answer.level, answer.all_routes, answer.more_routes);
  return line;
}

std::string verdict(const Answer& answer) {
  const Result& result = answer.result;
  const Settings settings = settings_in_force(answer.level);
  const Minimize what = *settings.minimize;
  if (result.status == Status::limit) {
    return fmt::format("stopped, as {}; any route takes at least {}", result.reason,
                       in_words(result.lower_bound, what));
  }
  if (result.status == Status::unsolvable) {
    return result.reason.empty() ? "unsolvable" : "unsolvable: " + result.reason;
  }
  if (answer.count_only && what == Minimize::cost) return describe_cost(result.cost);
  if (answer.count_only) return std::to_string(minimized(answer.level, result));

  std::string text = "solved in " + in_words(result.moves, Minimize::moves);
  if (result.breaks > 0 || what == Minimize::breaks) {
    text += ", " + in_words(result.breaks, Minimize::breaks);
  }
  if (result.cost > 0) text += ", cost " + describe_cost(result.cost);
  if (!answer.level.blocks.empty()) text += ", " + in_words(result.pushes, Minimize::pushes);
  if (settings.rules != Rules::walk && settings.rules != Rules::dig) {
    text += ", " + in_words(result.distance, Minimize::distance);
  }
  return text;
}

std::string route_lines(const Answer& answer) {
  if (answer.result.route.empty()) return "";
  if (answer.all_routes.empty()) {
    const std::optional<std::string> lurd = sokoban::lurd(answer.level, answer.result.route);
    return fmt::format("{}: {}\n{}", answer.is_hint ? "Hint" : "Route",
                       shortened(answer.level, answer.result.route),
                       lurd ? fmt::format("LURD: {}\n", *lurd) : "");
  }
  const std::string count = counted(std::ssize(answer.all_routes), "optimal route");
  std::string text = answer.more_routes
                         ? fmt::format("The first {} (--max-solutions lists more):\n", count)
                         : count + ":\n";
  for (const Route& route : answer.all_routes) text += "  " + shortened(answer.level, route) + '\n';
  return text;
}

}  // namespace carom::cli::solving
