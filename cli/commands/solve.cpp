#include <fmt/core.h>

#include <limits>
#include <memory>

#include "batch.hpp"
#include "model/text.hpp"
#include "pictures.hpp"
#include "solving/report.hpp"

namespace carom::cli {
namespace {

using solving::Answer;

struct SolveFlags {
  InputFlags input;
  LimitFlags limits;
  Pictures pictures;
  std::optional<std::int64_t> hint;
  bool count_only = false;
  bool json = false;
};

std::string for_people(const Job& job, const Answer& answer) {
  if (answer.count_only && job.alone) return verdict(answer) + '\n';
  std::string text = fmt::format("{}: {}\n", printable(answer.name), verdict(answer));
  if (answer.count_only) return text;
  text += route_line(answer);
  text += render::draw_board(answer.level, {.route = answer.result.route}, terminal_style());
  return job.alone ? text : text + '\n';
}

Report solve_level(Job& job, SolveFlags& flags) {
  Answer answer{job.name, job.level, solve(job.level, {flags.count_only, job.control}),
                flags.count_only};
  if (flags.hint) cut_to_hint(answer, *flags.hint);

  Report report{flags.json ? as_json(answer).line() : for_people(job, answer),
                exit_for(answer.result.status)};
  if (flags.pictures.wanted()) {
    Panel panel{job.level, overlay_of(answer.result)};
    panel.level.name = job.name;
    report.then = [&flags, panel = std::move(panel)]() mutable {
      flags.pictures.add(std::move(panel.level), std::move(panel.overlay));
    };
  }
  return report;
}

Exit run(SolveFlags& flags) {
  flags.pictures.check(flags.input.files);
  if (flags.count_only && (flags.hint || flags.pictures.wanted())) {
    throw Error("--count-only finds no route, so it cannot go with --hint, --all or --picture");
  }
  const Exit exit = for_each_level(flags.input, flags.limits, flags.json,
                                   [&](Job& job) { return solve_level(job, flags); });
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
                      "  carom solve 0765+42+2E21BD0F+93 --hint 2\n"};
  flags->input.add_to(command);
  command.flag("--json", "Write one line of JSON for each level", flags->json);
  command.flag("--count-only", "Give just the minimised number, which is quicker",
               flags->count_only);
  command.integer("--hint", "N", "Show only the first N moves", 0,
                  std::numeric_limits<std::int64_t>::max(), flags->hint);
  flags->pictures.add_to(command);
  flags->limits.add_to(command);
  command.run = [flags] { return run(*flags); };
  return command;
}

}  // namespace carom::cli
