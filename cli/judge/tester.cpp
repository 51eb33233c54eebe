#include "judge/tester.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <unordered_set>
#include <utility>

#include "judge/diagnosis.hpp"
#include "judge/generator.hpp"
#include "judge/overlay.hpp"
#include "judge/pitfalls.hpp"
#include "judge/report.hpp"
#include "judge/shrink.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "support/atomic_file.hpp"
#include "support/text.hpp"

namespace carom::judge {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds shrinking_time{30};
constexpr std::chrono::seconds note_interval{5};
constexpr std::size_t most_kept = 300;

class Tester {
 public:
  Tester(const Problem& problem, const Submission& submission, const TestOptions& options,
         cli::Pictures& pictures)
      : problem_(problem), submission_(submission), options_(options), pictures_(pictures) {}

  cli::Exit run() {
    const std::vector<TestInput> known = pitfalls(problem_);
    const std::int64_t total = std::ssize(known) + options_.cases;
    cli::print(fmt::format("Testing {} on {} and {} (seed {}).\n", problem_.name,
                           counted(std::ssize(known), "known pitfall"),
                           counted(options_.cases, "random input"), options_.seed));
    cli::flush_output();

    auto next_note = Clock::now() + note_interval;
    for (std::int64_t done = 0; done < total; ++done) {
      const std::int64_t index = done - std::ssize(known);
      TestInput input = index < 0 ? known[static_cast<std::size_t>(done)]
                                  : random_input(problem_, options_.seed, index, options_.cases);
      TestResult attempt = ask(make_question(problem_, std::move(input)).value(), options_.limits);
      if (attempt.verdict == Verdict::abandoned) {
        cli::print(
            fmt::format("Stopped after {} of {} inputs, with no failure so far.\n", done, total));
        return cli::Exit::limit;
      }
      if (attempt.verdict != Verdict::right) {
        if (done == 0) check_for_bare_function(attempt.run);
        cli::print(fmt::format("Input {} of {} fails ({}). Shrinking it.\n", done + 1, total,
                               describe_size(attempt.question.input)));
        cli::flush_output();
        explain(std::move(attempt));
        return cli::Exit::failed;
      }
      note_time(attempt);
      if (Clock::now() >= next_note && done + 1 < total) {
        cli::print_note(fmt::format("{} of {} inputs passed so far.", done + 1, total));
        next_note = Clock::now() + note_interval;
      }
    }
    cli::print(fmt::format("Passed all {} inputs. The slowest run took {:.2f} s ({}).\n", total,
                           slowest_, slowest_size_));
    if (chatty_) cli::print("Your function also prints debug lines, which this judge ignores.\n");
    return cli::Exit::done;
  }

 private:
  TestResult ask(Question question, const RunLimits& limits) {
    ProgramRun run = submission_.run(question.text, limits);
    TestResult result = mark(problem_, std::move(question), std::move(run));
    chatty_ |= !result.run.chatter.empty();
    if (is_evidence(result) && seen_.size() < most_kept) seen_.push_back(result);
    return result;
  }

  /// A function that nothing calls fails at once, for no fault of its own.
  void check_for_bare_function(const ProgramRun& run) const {
    if (problem_.function.empty() || submission_.is_wrapped() || run.read_input) return;
    const std::string advice = fmt::format(
        "a bare function needs a wrapper to call it, which Carom supplies if you give just the "
        "file: carom judge {} --test FILE",
        problem_.name);
    if (run.termination.cause == StopCause::exited && run.termination.code == 0 &&
        run.output.empty()) {
      throw Error("the command read nothing and printed nothing; " + advice);
    }
    cli::print_note(advice);
  }

  void note_time(const TestResult& passed) {
    const double seconds = passed.run.termination.seconds;
    quickest_ = std::min(quickest_.value_or(seconds), seconds);
    if (seconds < slowest_) return;
    slowest_ = seconds;
    slowest_size_ = describe_size(passed.question.input);
  }

  /// Shrinking runs the command hundreds of times, so it cannot wait out the whole limit for each.
  [[nodiscard]] RunLimits hurried_limits(const TestResult& failure) const {
    const double seconds = failure.verdict == Verdict::time
                               ? 0.3 + 4 * quickest_.value_or(0)
                               : 2 + 4 * failure.run.termination.seconds;
    return {std::min(options_.limits.seconds, seconds), options_.limits.megabytes};
  }

  /// Returns whether it ran until no smaller input failed.
  bool shrink_failure(TestResult& failure) {
    const RunLimits limits = hurried_limits(failure);
    const auto deadline = Clock::now() + shrinking_time;
    const auto stop = [&] { return cli::interrupted() || Clock::now() >= deadline; };
    std::unordered_set<std::size_t> tried;
    const auto still_fails = [&](const TestInput& input) {
      std::optional<Question> question = make_question(problem_, input);
      if (!question || !tried.insert(std::hash<std::string>{}(question->text)).second) return false;
      TestResult attempt = ask(std::move(*question), limits);
      if (attempt.verdict != failure.verdict) return false;
      failure = std::move(attempt);
      return true;
    };
    shrink(problem_, failure.question.input, still_fails, stop);
    return !stop();
  }

  void explain(TestResult failure) {
    TestResult smallest = failure;
    if (!shrink_failure(smallest))
      cli::print("Shrinking was cut short, so a smaller input may fail.\n");
    if (smallest.verdict == Verdict::time && smallest.question.text != failure.question.text) {
      // Only the full limit makes a time-out.
      smallest = ask(std::move(smallest.question), options_.limits);
      if (smallest.verdict == Verdict::right || smallest.verdict == Verdict::abandoned) {
        cli::print("The smallest slow input did not time out, so here is the first one.\n");
        smallest = std::move(failure);
      }
    }
    cli::print(describe_failure(problem_, smallest, options_.limits));
    cli::flush_output();
    cli::print(diagnose(problem_, smallest, std::exchange(seen_, {}), [&](Question question) {
      return ask(std::move(question), hurried_limits(smallest));
    }));
    if (pictures_.wanted()) {
      const Level level = to_level(problem_, smallest.question.input[smallest.wrong_case]);
      pictures_.add(level, answer_overlay(level, answer(problem_, level, {})));
    }
    if (!options_.save.empty()) {
      write_file(options_.save, smallest.question.text);
      cli::print(fmt::format("\nSaved the input as {}.\n", printable(options_.save)));
    }
  }

  const Problem& problem_;
  const Submission& submission_;
  const TestOptions& options_;
  cli::Pictures& pictures_;
  /// What a cause has to explain.
  std::vector<TestResult> seen_;
  bool chatty_ = false;
  std::optional<double> quickest_;
  double slowest_ = 0;
  std::string slowest_size_;
};

}  // namespace

cli::Exit test_solution(const Problem& problem, const Submission& submission,
                        const TestOptions& options, cli::Pictures& pictures) {
  return Tester(problem, submission, options, pictures).run();
}

}  // namespace carom::judge
