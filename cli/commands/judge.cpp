#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <memory>

#include "command.hpp"
#include "judge/answer.hpp"
#include "judge/help.hpp"
#include "judge/languages.hpp"
#include "judge/overlay.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "pictures.hpp"
#include "platform.hpp"
#include "support/text.hpp"

#ifndef _WIN32
#include <unistd.h>

#include "judge/tester.hpp"
#endif

namespace carom::cli {
namespace {

constexpr std::int64_t default_seed = 1;
constexpr std::int64_t default_cases = 200;
constexpr double default_megabytes = 2048;

struct JudgeFlags {
  std::string problem;
  std::vector<std::string> command;
  bool list = false;
  bool test = false;
  std::optional<std::int64_t> seed;
  std::optional<std::int64_t> cases;
  std::string save;
  LimitFlags limits;
  Pictures pictures;
};

Exit answer_input(const judge::Problem& problem, const LimitFlags& limits, Pictures& pictures) {
  if (is_terminal(Stream::input)) {
    print_note(fmt::format("type or paste the input, then press Ctrl-D: {}", problem.input_help));
  }
  judge::Scanner in(static_cast<int>(Stream::input));
  judge::CaseReader reader(problem, in, limits.control().threads);
  while (const std::optional<Level> level = reader.next()) {
    const judge::JudgeAnswer found = judge::answer(
        problem, *level, {.count_only = !pictures.wanted(), .control = limits.control()});
    if (found.result.status == Status::limit) {
      print_note(fmt::format("no answer: {}", found.result.reason));
      return Exit::limit;
    }
    reader.check(found);
    print(found.text);
    if (pictures.wanted()) pictures.add(*level, judge::answer_overlay(*level, found));
    if (interrupted()) return Exit::limit;
  }
  return Exit::done;
}

#ifdef _WIN32
Exit test(const judge::Problem& /*problem*/, JudgeFlags& /*flags*/) {
  throw Error("judge --test needs a POSIX system; on Windows, run Carom under WSL");
}
#else
/// A lone source file is built, unless it is a script that can be started as it is.
bool is_source(const std::vector<std::string>& words) {
  if (words.size() > 1 || !judge::is_source_name(words[0])) return false;
  if (access(words[0].c_str(), F_OK) != 0) return false;
  if (words[0].find('/') == std::string::npos || access(words[0].c_str(), X_OK) != 0) return true;
  std::ifstream script(words[0]);
  return script.get() != '#' || script.get() != '!';
}

Exit test(const judge::Problem& problem, JudgeFlags& flags) {
  if (flags.command.empty()) {
    throw Error(fmt::format(
        "--test needs a command or a source file, as in: carom judge {} --test Solution.java",
        problem.name));
  }
  std::error_code ignored;
  for (const std::string& word : flags.command) {
    if (judge::is_source_name(word) && std::filesystem::equivalent(word, flags.save, ignored)) {
      throw Error("--save would replace the solution; give it another name", {flags.save});
    }
  }
  static_cast<void>(interrupted());  // From here on, Ctrl-C ends the test in good order.
  const judge::Submission submission = is_source(flags.command)
                                           ? judge::Submission(problem, flags.command[0])
                                           : judge::Submission(flags.command);
  return judge::test_solution(
      problem, submission,
      {.seed = static_cast<std::uint64_t>(flags.seed.value_or(default_seed)),
       .cases = flags.cases.value_or(default_cases),
       .limits = {flags.limits.time_limit.value_or(problem.bounds.seconds),
                  flags.limits.memory_limit.value_or(default_megabytes)},
       .save = flags.save},
      flags.pictures);
}
#endif

Exit run(JudgeFlags& flags) {
  if (flags.list) {
    print(judge::list_problems());
    return Exit::done;
  }
  if (flags.problem.empty()) throw Error("name a problem; 'carom judge --list' shows them all");
  const judge::Problem& problem = judge::find_problem(flags.problem);
  if (!flags.test && (flags.seed || flags.cases || !flags.save.empty())) {
    throw Error("--seed, --cases and --save need --test");
  }
  if (!flags.test && !flags.command.empty() && flags.command != std::vector<std::string>{"-"}) {
    throw Error(fmt::format("unexpected {}; give an input as '< FILE', or a solution after --test",
                            quote(flags.command.front())));
  }
  flags.pictures.check();
  const Exit exit =
      flags.test ? test(problem, flags) : answer_input(problem, flags.limits, flags.pictures);
  flags.pictures.save();
  return exit;
}

std::string help_on(std::span<const std::string> arguments) {
  for (const judge::Problem& problem : judge::all_problems()) {
    if (std::ranges::find(arguments, problem.name) != arguments.end())
      return judge::describe(problem);
  }
  return "";
}

}  // namespace

Command judge_command() {
  const auto flags = std::make_shared<JudgeFlags>();
  Command command{
      .name = "judge",
      .summary = "Answer an online judge's input, or test your own solution",
      .details =
          "Reads a judge's input on standard input and prints its exact output.\n"
          "H is the number of rows and W of columns. PROBLEM --help shows an example.\n\n" +
          judge::list_layouts() +
          "\nExamples:\n"
          "  carom judge boj-2665 < maze.txt\n"
          "  carom judge boj-2665 --help\n"
          "  carom judge boj-2665 --test Main.java\n"
          "  carom judge boj-2665 --test -- node solution.js\n",
      .run = [flags] { return run(*flags); },
      .help_on = help_on};

  Option& problem = command.text("PROBLEM", "PROBLEM", "The problem, by name", flags->problem);
  for (const judge::Problem& known : judge::all_problems())
    problem.choices.emplace_back(known.name);
  command.texts("SOLUTION", "WORD", "With --test: a .java, .py or .cpp file, or -- and a command",
                flags->command);
  command.flag("--list", "List the problems", flags->list);
  command.flag("--test", "Find a small input on which SOLUTION fails", flags->test);
  command.integer("--seed", "N", fmt::format("Seed of the test inputs (default {})", default_seed),
                  0, std::numeric_limits<std::int64_t>::max(), flags->seed);
  command.integer("--cases", "N",
                  fmt::format("Random test inputs after the pitfalls (default {})", default_cases),
                  0, 1'000'000'000, flags->cases);
  command.text("--save", "FILE", "Write the smallest failing input to this file", flags->save);
  command.positive("--time-limit", "SECONDS",
                   "For each case; with --test, for each run (default 5 or 30)",
                   flags->limits.time_limit);
  command.positive(
      "--memory-limit", "MB",
      fmt::format("For each case; with --test, for each run (default {})", default_megabytes),
      flags->limits.memory_limit);
  command.integer("--threads", "N", "Threads for one hard case (default: all cores)", 1, 1024,
                  flags->limits.threads);
  flags->pictures.add_to(command);
  return command;
}

}  // namespace carom::cli
