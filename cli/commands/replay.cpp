#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>

#include "batch.hpp"
#include "formats/costs.hpp"
#include "formats/results/results.hpp"
#include "pictures.hpp"
#include "support/path.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

struct ReplayFlags {
  InputFlags input;
  std::string route;
  bool json = false;
};

/// "@FILE" stands for that file's text, since a long route does not fit on a command line.
std::string route_text(const std::string& argument) {
  if (!argument.starts_with('@')) return argument;
  const std::ifstream file(to_path(argument.substr(1)), std::ios::binary);
  if (!file) throw Error("cannot open the file of the route", {argument.substr(1)});
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Route read_route(const Level& level, const std::string& text) {
  try {
    return parse_route(level, text);
  } catch (const Error& error) {
    throw Error(error.message(), {"--route", error.where().line, error.where().column});
  }
}

std::string for_people(const Job& job, const Route& route, const Replay& played) {
  std::string verdict;
  if (played.bad_move) {
    verdict = fmt::format("move {} ({}) is not allowed: {}", *played.bad_move,
                          format_route(job.level, {route[*played.bad_move - 1]}), played.reason);
  } else if (played.won) {
    verdict = "the route is legal and wins in " + counted(played.moves, "move");
    if (played.cost > 0) verdict += ", at a cost of " + describe_cost(played.cost);
    if (played.breaks > 0) verdict += ", breaking " + counted(played.breaks, "wall");
  } else {
    verdict = "the route is legal, but does not win after " + counted(played.moves, "move");
  }
  return fmt::format("{}: {}\n", printable(job.name), verdict) +
         render::draw_board(job.level, {.route = route}, terminal_style());
}

Exit run(const ReplayFlags& flags) {
  const std::string text = route_text(flags.route);
  return for_each_level(flags.input, {}, flags.json, [&](Job& job) {
    validate(job.level);
    const Route route = read_route(job.level, text);
    const Replay played = replay(job.level, route);
    return Report{flags.json ? replay_line(job.name, job.level, played).line()
                             : for_people(job, route, played),
                  played.won ? Exit::done : Exit::failed};
  });
}

}  // namespace

Command replay_command() {
  const auto flags = std::make_shared<ReplayFlags>();
  Command command{.name = "replay",
                  .summary = "Check that a route is legal and wins",
                  .details =
                      "Exits 0 if it wins, and 1 if it has a bad move or stops short.\n\n"
                      "Examples:\n"
                      "  carom replay level.txt --route DLURD\n"
                      "  carom replay robots.json --route \"red:U blue:L\"\n"};
  flags->input.add_to(command);
  command.text("--route", "ROUTE", "The moves, or @FILE to read them from a file", flags->route)
      .required = true;
  command.flag("--json", "Write one line of JSON for each level", flags->json);
  command.run = [flags] { return run(*flags); };
  return command;
}

}  // namespace carom::cli
