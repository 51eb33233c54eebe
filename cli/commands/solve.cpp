#include <fmt/format.h>

#include <memory>

#include "batch.hpp"
#include "carom/names.hpp"
#include "carom/solutions.hpp"
#include "formats/costs.hpp"
#include "output.hpp"
#include "pictures.hpp"
#include "solving/published.hpp"
#include "solving/report.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

using solving::Answer;

struct SolveFlags {
  InputFlags input;
  LimitFlags limits;
  Pictures pictures;
  std::optional<std::int64_t> hint;
  std::optional<std::int64_t> max_solutions;
  bool all = false;
  bool count_only = false;
  bool straight = false;
  bool json = false;
  solving::PublishedLengths published;

  [[nodiscard]] bool needs_whole_level() const { return all || hint || pictures.wanted(); }
};

Answer answer_level(const Job& job, const SolveFlags& flags) {
  Answer answer{.name = job.name, .level = job.level, .count_only = flags.count_only};
  if (flags.all) {
    SolutionsOptions options{.control = job.control};
    options.max_solutions = flags.max_solutions.value_or(options.max_solutions);
    Solutions solutions = solve_all(job.level, options);
    answer.result = std::move(solutions.result);
    answer.all_routes = std::move(solutions.routes);
    answer.more_routes = solutions.capped;
  } else {
    answer.result = solve(job.level, {flags.count_only, job.control, flags.straight});
  }
  if (flags.hint) cut_to_hint(answer, *flags.hint);
  return answer;
}

/// Each thread keeps the map packed from one query to the next.
Result solve_query(const MapQuery& query, const SolveOptions& options) {
  thread_local std::shared_ptr<const Level> map;
  thread_local std::optional<Solver> solver;
  if (!solver || map != query.map) solver.emplace(*query.map);
  map = query.map;
  return solver->solve(query.from, query.to, options);
}

std::string for_people(const Job& job, const Answer& answer) {
  if (answer.count_only && job.alone) return verdict(answer) + '\n';
  std::string text = fmt::format("{}: {}\n", printable(answer.name), verdict(answer));
  if (answer.count_only) return text;
  text += route_lines(answer);
  if (job.query) return text;
  text += render::draw_board(answer.level, {.route = answer.result.route}, terminal_style());
  return job.alone ? text : text + '\n';
}

Report report_on(const Job& job, const Answer& answer, SolveFlags& flags) {
  const std::optional<bool> matches =
      job.query ? flags.published.check(*job.query, answer.result) : std::nullopt;
  const Exit exit = matches == false ? Exit::failed : exit_for(answer.result.status);
  if (!flags.json) {
    std::string text = for_people(job, answer);
    if (matches == false)
      text += fmt::format("That differs from the scenario's length, {}\n",
                          describe_cost(job.query->length->value));
    return {std::move(text), exit};
  }
  JsonLine line = as_json(answer);
  if (job.query) line.cell("from", job.query->from).cell("to", job.query->to);
  if (matches)
    line.real("published", job.query->length->value, std::nullopt).boolean("matches", *matches);
  return {line.line(), exit};
}

Report solve_level(Job& job, SolveFlags& flags) {
  const Answer answer = answer_level(job, flags);
  Report report = report_on(job, answer, flags);
  if (job.alone && answer.result.status == Status::unsolvable &&
      job.level.board.count(Tile::pit) > 0 && job.level.board.tile_kinds() == tile_count() &&
      job.level.blocks.empty()) {
    print_note(
        "O is read as a pit. If it stands for a rock or for floor, add --legend O=wall or "
        "--legend O=floor");
  }
  if (flags.pictures.wanted()) {
    Panel panel{std::move(job.level), overlay_of(answer.result)};
    panel.level.name = job.name;
    report.then = [&flags, panel = std::move(panel)]() mutable {
      flags.pictures.add(std::move(panel.level), std::move(panel.overlay));
    };
  }
  return report;
}

Exit run(SolveFlags& flags) {
  flags.pictures.check(flags.input);
  if (flags.max_solutions && !flags.all) throw Error("--max-solutions needs --all");
  if (flags.hint && flags.all) throw Error("--hint hides what --all lists; give only one of them");
  if (flags.straight && flags.all)
    throw Error("--straight picks one of the routes that --all lists; give only one of them");
  if (flags.count_only && flags.needs_whole_level()) {
    throw Error("--count-only finds no route, so it cannot go with --hint, --all or --picture");
  }

  const auto work = [&](Job& job) {
    if (!job.query || flags.needs_whole_level()) return solve_level(job, flags);
    const Answer answer{job.name, *job.query->map,
                        solve_query(*job.query, {flags.count_only, job.control, flags.straight}),
                        flags.count_only};
    return report_on(job, answer, flags);
  };
  const Exit exit =
      for_each_level(flags.input, flags.limits, flags.json, work,
                     flags.needs_whole_level() ? QueryLevels::copied : QueryLevels::left_empty);
  flags.published.print_summary();
  flags.pictures.save();
  return exit;
}

}  // namespace

Command solve_command() {
  const auto flags = std::make_shared<SolveFlags>();
  Command command{.name = "solve",
                  .summary = "Find the best route, or prove that there is none",
                  .details =
                      "Examples:\n"
                      "  carom solve level.txt\n"
                      "  carom solve cave.txt --rules dig --picture cave.svg\n"
                      "  carom solve city.map --from 10,4 --to 200,180 --json\n"
                      "  carom solve city.map --queries city.map.scen --diagonal strict\n"
                      "  carom solve 0765+42+2E21BD0F+93 --hint 2\n"};
  flags->input.add_to(command);
  command.flag("--json", "Write one line of JSON for each level", flags->json);
  command.flag("--count-only", "Give just the minimised number, which is quicker",
               flags->count_only);
  command.flag("--straight", "On foot, pick an optimal route near the straight line",
               flags->straight);
  command.integer("--hint", "N", "Show only the first N moves", 0, any_number, flags->hint);
  command.flag("--all", "List every optimal route, orders of the same moves folded together",
               flags->all);
  command.integer("--max-solutions", "N", "The most that --all lists (default 100)", 1, any_number,
                  flags->max_solutions);
  flags->pictures.add_to(command);
  flags->limits.add_to(command);
  command.run = [flags] { return run(*flags); };
  return command;
}

}  // namespace carom::cli
