#include "solving/report.hpp"

#include <fmt/core.h>

#include "model/game.hpp"
#include "model/names.hpp"
#include "model/text.hpp"

namespace carom::cli::solving {
namespace {

constexpr std::size_t longest_route_shown = 400;

Minimize minimised_by(const Level& level) { return *level.settings.with_defaults().minimize; }

std::int64_t value_of(const Result& result, Minimize what) {
  if (what == Minimize::moves) return result.moves;
  return what == Minimize::breaks ? result.breaks : result.distance;
}

std::string in_words(std::int64_t value, Minimize what) {
  if (what == Minimize::moves) return counted(value, "move");
  return what == Minimize::breaks ? counted(value, "wall") + " broken"
                                  : counted(value, "cell") + " travelled";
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
  const Result& result = answer.result;
  JsonLine line(answer.name, name_of(result.status));
  if (result.status == Status::limit) line.number("lower_bound", result.lower_bound);
  if (result.status != Status::solved) {
    if (!result.reason.empty()) line.text("reason", result.reason);
    return line;
  }
  if (answer.count_only) {
    const Minimize what = minimised_by(answer.level);
    line.number(name_of(what), value_of(result, what));
    return line;
  }
  const bool breaks = RuleSet(answer.level.settings).counts_breaks();
  line.number("moves", result.moves);
  if (breaks) line.number("breaks", result.breaks);
  line.number("distance", result.distance).text("route", format_route(answer.level, result.route));
  if (breaks) line.cells("broken", result.broken);
  if (answer.is_hint) line.number("hint", std::ssize(result.route));
  return line;
}

std::string verdict(const Answer& answer) {
  const Result& result = answer.result;
  const Minimize what = minimised_by(answer.level);
  if (result.status == Status::limit) {
    return fmt::format("stopped, as {}; any route takes at least {}", result.reason,
                       in_words(result.lower_bound, what));
  }
  if (result.status == Status::unsolvable) {
    return result.reason.empty() ? "unsolvable" : "unsolvable: " + result.reason;
  }
  if (answer.count_only) return std::to_string(value_of(result, what));

  std::string text = "solved in " + in_words(result.moves, Minimize::moves);
  if (result.breaks > 0 || what == Minimize::breaks) {
    text += ", " + in_words(result.breaks, Minimize::breaks);
  }
  if (!RuleSet(answer.level.settings).walking()) {
    text += ", " + in_words(result.distance, Minimize::distance);
  }
  return text;
}

std::string route_line(const Answer& answer) {
  const Route& route = answer.result.route;
  if (route.empty()) return "";
  const char* label = answer.is_hint ? "Hint" : "Route";
  if (route.size() <= longest_route_shown) {
    return fmt::format("{}: {}\n", label, format_route(answer.level, route));
  }
  const Route start(route.begin(), route.begin() + longest_route_shown / 2);
  return fmt::format("{}: {}... (--json gives all of it)\n", label,
                     format_route(answer.level, start));
}

}  // namespace carom::cli::solving
