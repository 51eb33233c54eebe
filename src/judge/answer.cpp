#include "judge/answer.hpp"

#include <fmt/format.h>

#include <utility>

#include "judge/case_builder.hpp"
#include "judge/labels.hpp"
#include "model/game.hpp"
#include "solve/slide/slide.hpp"
#include "support/budget.hpp"

namespace carom::judge {
namespace {

JudgeAnswer count_touched(const Level& level, const Control& control) {
  try {
    Budget budget(control);
    return {{.status = Status::solved}, slide::count_touched(Game(level, Goals::ignored), budget)};
  } catch (const LimitReached& limit) {
    return {{.status = Status::limit, .reason = limit.what()}};
  }
}

std::int64_t value_of(Output output, const Result& result) {
  if (output == Output::breaks) return result.breaks;
  return output == Output::distance ? result.distance : result.moves;
}

}  // namespace

std::optional<Level> CaseReader::next() {
  const bool first = place_.line == 0;
  if (first) in_.skip_byte_order_mark();
  in_.skip_space();
  place_ = in_.place();
  const bool empty = in_.at_end();
  if (!find_case(in_, problem_)) {
    if (!first) return std::nullopt;
    fail(place_, fmt::format("the input {}; {} reads {}", empty ? "is empty" : "holds no case",
                             problem_.name, problem_.input_help));
  }
  place_ = in_.place();

  CaseBuilder builder(problem_);
  builder.threads = threads_;
  if (!problem_.has_header()) {
    read_arguments(in_, builder);
    expect_end_of_example(in_, problem_, "the last argument");
  } else if (!read_rows(in_, builder)) {
    expect_end_of_example(in_, problem_, "'0 0'");
    return std::nullopt;
  } else if (problem_.cases == Cases::one) {
    expect_end_of_example(in_, problem_,
                          fmt::format("row {}, as the header promises", builder.rows));
  }
  return std::move(builder).finish();
}

void CaseReader::check(const JudgeAnswer& found) const {
  if (!found.text.empty()) return;
  fail(place_, fmt::format("no route joins the corners, but {} promises one and has no answer for "
                           "this; open a way through",
                           problem_.name));
}

JudgeAnswer answer(const Problem& problem, const Level& level, SolveOptions options) {
  options.count_only &= problem.output != Output::route;
  JudgeAnswer found;
  if (problem.output == Output::touched) {
    found = count_touched(level, options.control);
  } else {
    found.result = solve(level, options);
    if (found.result.status == Status::solved) found.value = value_of(problem.output, found.result);
  }
  if (found.result.status != Status::limit) found.text = answer_line(problem, found.value);
  if (found.value && problem.output == Output::route) {
    found.text += '\n' + format_route(level, found.result.route);
  }
  if (!found.text.empty()) found.text += '\n';
  return found;
}

std::string answer_line(const Problem& problem, std::optional<std::int64_t> value) {
  if (!value) return std::string(problem.failure);
  if (problem.output == Output::word_true) return "true";
  if (problem.output == Output::one) return "1";
  return std::to_string(*value + (problem.output == Output::cells ? 1 : 0));
}

}  // namespace carom::judge
