#include "judge/labels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom::judge {
namespace {

constexpr std::size_t look_ahead = 4096;
constexpr std::size_t nowhere = std::string_view::npos;

std::string_view next_line(Scanner& in) {
  std::string_view text = in.window(look_ahead).substr(0, look_ahead);
  return take_line(text);
}

void skip_line(Scanner& in) {
  while (!in.at_line_end()) in.advance();
}

/// A label holds a word, which a stray row or argument does not.
bool is_label(const Problem& problem, std::string_view line) {
  const auto wordy = [&](char c) {
    return (is_letter(c) || !is_ascii(c) || c == '`') && !contains(problem.legend, c);
  };
  line = trim(line);
  return !line.empty() && !is_digit(line[0]) && !contains(",]\"'", line[0]) &&
         std::ranges::adjacent_find(line, [&](char a, char b) { return wordy(a) && wordy(b); }) !=
             line.end();
}

/// Where the first line of `text` holds a header with a row after it. A result has no row.
std::size_t header_start(const Problem& problem, std::string_view text) {
  std::string_view line = take_line(text);
  const std::size_t start = line.rfind(':') + 1;
  line.remove_prefix(start);
  for (std::size_t count = 0; count < problem.numbers.size(); ++count) {
    if (!only_digits(take_word(line, "\xC2\xA0"))) return nowhere;
  }
  text = trim(text);
  return trim(line).empty() && !text.empty() && contains(problem.legend, text[0]) ? start : nowhere;
}

/// Where a list of rows or a named argument starts.
std::size_t arguments_start(std::string_view line) {
  const std::size_t sign = line.find_first_of("=[");
  if (sign == nowhere) return nowhere;
  const std::string_view value = trim(line.substr(sign + 1));
  if (line[sign] == '[') return value.empty() || contains("[\"'", value[0]) ? sign : nowhere;

  const std::string_view before = trim(line.substr(0, sign));
  const char* name = end_of(before);
  while (name != begin_of(before) && is_letter(name[-1])) --name;
  const bool is_argument = between(name, end_of(before)) == "k"
                               ? !value.starts_with('=')
                               : name != end_of(before) && (value.empty() || value[0] == '[');
  return is_argument ? static_cast<std::size_t>(name - begin_of(line)) : nowhere;
}

}  // namespace

bool find_case(Scanner& in, const Problem& problem) {
  if (problem.has_header() && is_digit(static_cast<char>(in.peek()))) return true;
  for (bool labelled = false; !in.at_end(); in.skip_space()) {
    const std::size_t start = problem.has_header() ? header_start(problem, in.window(look_ahead))
                                                   : arguments_start(next_line(in));
    if (start != nowhere) {
      in.advance(start);
      in.skip_blanks();
      return true;
    }
    labelled = labelled || is_label(problem, next_line(in));
    if (!labelled) return true;  // The reader will say what is wrong here.
    skip_line(in);
  }
  return false;
}

void expect_end_of_example(Scanner& in, const Problem& problem, std::string_view after) {
  const std::int64_t last_line = in.place().line;
  const bool tab = in.peek() == '\t';
  in.skip_space();
  // Elsewhere a bare number may be an argument of another problem.
  if (!problem.has_header() && (tab || in.peek() == '|' || problem.notation == Notation::strings)) {
    std::string_view cells = next_line(in);
    const std::string_view result = take_word(cells, "|");
    if ((result.empty() || parse_integer(result)) && take_word(cells, "|").empty()) skip_line(in);
    in.skip_space();
  }
  if (in.at_end()) return;

  const std::string_view line = next_line(in);
  const bool same_line = in.place().line == last_line;
  if (is_label(problem, line) && (!same_line || line.find_first_of("=[") == nowhere)) return;
  if (!problem.has_header() && !same_line && arguments_start(line) != nowhere) return;
  in.expected(fmt::format("the input to end after {}", after));
}

}  // namespace carom::judge
