#include "judge/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "judge/faulty_search.hpp"
#include "judge/generator.hpp"
#include "judge/mistakes.hpp"
#include "limits.hpp"

namespace carom::judge {
namespace {

constexpr std::size_t most_cells = 200;
/// Inputs that are tried on the models. Only the telling ones go on to the program.
constexpr int most_tries = 400;
/// The new inputs to run on which the model is wrong, and as many on which it is right.
constexpr int wanted_each_way = 10;
/// Enough wrong answers for a mistake that seldom shows.
constexpr int least_wrong = 4;
/// Some mistakes are hardly ever right, and some pairs never differ. Looking for either ends here.
constexpr int tries_for_rare = 80;

/// What a model has to give for this result. Where a route follows the count, it gives the count.
std::string output_of(const Problem& problem, const TestResult& result) {
  if (result.verdict == Verdict::crash) return std::string(crashed);
  const std::vector<std::string_view> lines = answer_lines(problem, result.run.output);
  const bool one_answer =
      lines.size() == 1 || (lines.size() == 2 && problem.output == Output::route);
  return one_answer ? std::string(lines[0]) : "no answer";
}

std::set<std::string_view> causes_of(const std::vector<MistakeModel>& models) {
  std::set<std::string_view> causes;
  for (const MistakeModel& model : models) causes.insert(model.cause);
  return causes;
}

bool disagree(const std::vector<MistakeModel>& models, const Puzzle& puzzle) {
  const std::string first = models[0].output(puzzle);
  return std::ranges::any_of(models,
                             [&](const auto& model) { return model.output(puzzle) != first; });
}

}  // namespace

bool is_evidence(const TestResult& result) {
  const TestInput& input = result.question.input;
  return input.size() == 1 && input[0].cells.size() <= most_cells &&
         (result.verdict == Verdict::right || result.verdict == Verdict::wrong ||
          result.verdict == Verdict::crash);
}

std::string diagnose(const Problem& problem, const TestResult& failure,
                     std::span<const TestResult> seen,
                     const std::function<TestResult(Question)>& ask) {
  if (!is_evidence(failure)) return "";
  std::vector<MistakeModel> models = models_of_mistakes(problem);
  std::set<std::string> inputs;
  std::set<std::string> outputs;
  const auto weigh = [&](const TestResult& result) {
    inputs.insert(result.question.text);
    const std::string& output = *outputs.insert(output_of(problem, result)).first;
    std::erase_if(models, [&](const MistakeModel& model) {
      return model.output(result.question.input[0]) != output;
    });
  };
  weigh(failure);
  std::ranges::for_each(seen, weigh);

  int right = 0;
  int wrong = 0;
  for (int tries = 0; tries < most_tries && !models.empty(); ++tries) {
    if (cli::interrupted()) return "";
    const std::set<std::string_view> causes = causes_of(models);
    const bool rivals = causes.size() > 1;
    const bool settled = tries < tries_for_rare ? !rivals && right >= wanted_each_way
                                                : !rivals || !shared_cause(causes).empty();
    if (settled && wrong >= wanted_each_way) break;

    // Of 200 inputs, the first 135 are small.
    const Puzzle puzzle = random_input(problem, tries, tries * 37 % 135, 200).front();
    Question question = make_question(problem, {puzzle}).value();
    const bool exposes = models[0].output(puzzle) != answer_lines(problem, question.expected)[0];
    const bool wanted = (exposes ? wrong : right) < wanted_each_way;
    if (inputs.contains(question.text) || !(wanted || (rivals && disagree(models, puzzle))))
      continue;

    const TestResult result = ask(std::move(question));
    if (!is_evidence(result)) return "";
    weigh(result);
    ++(result.verdict == Verdict::right ? right : wrong);
  }
  const std::set<std::string_view> causes = causes_of(models);
  const std::string_view cause = causes.size() == 1 ? *causes.begin() : shared_cause(causes);
  // Any number of bugs make a program print the same thing every time.
  if (cause.empty() || wrong < least_wrong || outputs.size() < 2) return "";
  return fmt::format(
      "\nCause: {}.\nA model of that mistake does just as your program does on {} inputs.\n", cause,
      inputs.size());
}

}  // namespace carom::judge
