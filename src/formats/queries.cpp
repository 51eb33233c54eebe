#include "formats/queries.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "formats/costs.hpp"
#include "support/ascii.hpp"
#include "support/path.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

// Bucket, map, width, height, start x and y, goal x and y, length. Version 0 has no width or
// height.
constexpr std::size_t scenario_fields = 9;
constexpr std::size_t version_0_fields = 7;

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::string_view word; !(word = take_word(text, separators)).empty();) words.push_back(word);
  return words;
}

std::int32_t read_number(const Source& line, std::string_view word) {
  // pandas writes 2.0 for 2 in a column that has a gap.
  const std::int64_t number =
      parse_integer(word.substr(0, word.size() - (word.ends_with(".0") ? 2 : 0))).value_or(-1);
  if (number < 0 || number > max_board_side) {
    line.fail(begin_of(word), fmt::format("expected a whole number from 0 to {}, but found {}",
                                          max_board_side, quote(word)));
  }
  return static_cast<std::int32_t>(number);
}

std::optional<PublishedLength> read_length(std::string_view word) {
  const std::optional<double> value = parse_cost(word);
  if (!value || !std::isfinite(*value)) return std::nullopt;
  // Scenarios have two decimals, eight, or six digits in all, and some were summed in floats.
  const std::size_t decimals = word.size() - std::min(word.find('.'), word.size() - 1) - 1;
  const double rounding = decimals == 0 ? 0 : std::pow(10, -static_cast<double>(decimals));
  return PublishedLength{*value, std::min(rounding, 0.01) + *value * 1e-5};
}

void read_scenario_line(const Source& line, std::size_t fields, Query& query) {
  const std::vector<std::string_view> words = words_of(line.text, ",;\"");
  const bool has_size = fields == scenario_fields;
  // The map's name may hold spaces, so the numbers are counted from the end. Tabs leave no doubt.
  const std::size_t numbers = words.size() + 2 - fields;
  if (words.size() >= fields) query.map = between(begin_of(words[1]), end_of(words[numbers - 1]));
  if (query.map.empty() || query.map.find_first_of("\t,;") != std::string::npos ||
      only_digits(words[numbers - 1])) {
    line.fail(
        begin_of(line.text),
        fmt::format(
            "this scenario's lines have {} start x, start y, goal x, goal y and length",
            has_size ? "nine fields: bucket, map, width, height," : "seven fields: bucket, map,"));
  }
  const auto number = [&](std::size_t index) { return read_number(line, words[numbers + index]); };
  if (has_size) {
    query.map_cols = number(0);
    query.map_rows = number(1);
  }
  const std::size_t ends = has_size ? 2 : 0;
  query.from = {number(ends + 1), number(ends)};
  query.to = {number(ends + 3), number(ends + 2)};
  query.length = read_length(words.back());
}

/// The line up to its comment. Throws Error for a cell such as #DIV/0!, which is no comment.
std::string_view without_comment(const Source& line) {
  constexpr std::string_view separators = ",;\"";
  const std::size_t mark = line.text.find('#');
  if (mark == std::string_view::npos) return line.text;
  std::string_view rest = line.text.substr(mark);
  const std::string_view word = take_word(rest, separators);
  const bool is_cell = !rest.empty() && contains(",;\"\t", rest[0]);
  const std::string_view next = take_word(rest, separators);
  // In other languages, and in a column that is too narrow, it may be #NV or ####.
  const bool is_error =
      is_spreadsheet_error(word) ||
      (is_cell && word.size() > 2 && !is_digit(word.back()) &&
       std::ranges::none_of(word, is_lower) && (only_digits(next) || next.starts_with('#')));
  if (is_error && words_of(line.text.substr(0, mark), ",;:()[]\"").size() < 4) {
    line.fail(begin_of(word), quote(word) + " is a spreadsheet's error; correct it");
  }
  return line.text.substr(0, mark);
}

/// False for a header of column names.
bool read_plain_line(const Source& line, bool may_be_header, Query& query) {
  std::vector<std::string_view> words = words_of(line.text, ",;:()[]\"");
  std::erase(words, "->");
  // A row of NaN or NULL is no header.
  if (may_be_header && words.size() == 4 && words[0] != words[1] &&
      std::ranges::all_of(words, [](std::string_view word) { return is_letter(word[0]); })) {
    const std::string first = lower_case(words[0]);
    const auto holds = [&](std::string_view part) { return first.find(part) != std::string::npos; };
    const std::string_view stem(first.data(), first.find_last_not_of("0123456789") + 1);
    if (first.starts_with('x') || stem.ends_with('x') || holds("col") || stem == "c" ||
        stem.ends_with("_c")) {
      line.fail(begin_of(words[0]), "a query gives the row before the column; swap the columns");
    }
    if (holds("goal") || holds("end") || holds("target") || first.starts_with("to_")) {
      line.fail(begin_of(words[0]), "a query gives the start before the goal; swap the columns");
    }
    return false;
  }
  if (words.size() != 4) {
    line.fail(
        begin_of(line.text),
        "a query is four numbers: the start's row and column, then the goal's, as in 0,0 4,7");
  }
  query.from = {read_number(line, words[0]), read_number(line, words[1])};
  query.to = {read_number(line, words[2]), read_number(line, words[3])};
  return true;
}

}  // namespace

bool QueryReader::read_line(const Source& line, Query& query) {
  const bool is_first = std::exchange(is_first_line_, false);
  if (is_first) {
    const std::vector<std::string_view> words = words_of(line.text, ",;\"");
    const bool has_version = lower_case(words[0]) == "version";
    if (has_version) {
      constexpr std::array<std::string_view, 4> versions{"0", "0.0", "1", "1.0"};
      fields_ = words.back().starts_with('0') ? version_0_fields : scenario_fields;
      if (words.size() == 2 && std::ranges::count(versions, words[1]) > 0) return false;
      line.fail(begin_of(words.back()), "Carom reads only scenarios of versions 0 and 1");
    }
    if (words.size() >= version_0_fields) {
      const bool has_size = words.size() >= scenario_fields && only_digits(words[words.size() - 7]);
      if (has_size || !only_digits(words[1]))
        fields_ = has_size ? scenario_fields : version_0_fields;
    }
  }
  if (fields_ == 0) return read_plain_line(line, is_first, query);
  read_scenario_line(line, fields_, query);
  if (first_map_.empty()) first_map_ = query.map;
  if (query.map != first_map_) {
    line.fail(begin_of(line.text),
              fmt::format("this query is for the map {}, but the first was for {}; keep one map to "
                          "a scenario",
                          quote(query.map), quote(first_map_)));
  }
  return true;
}

std::optional<Query> QueryReader::next() {
  for (std::string_view text; !(text = input_.line_at(0)).empty();) {
    Query query{.where = input_.where()};
    // The bytes stay where they are until the next read.
    input_.skip(text.size());
    Source line{text, input_.name(), {query.where.line}};
    try {
      const std::string_view content = trim(without_comment(line));
      if (content.find_first_not_of(",;\" \t\v\f\r") == std::string_view::npos) continue;
      line.begin.advance_over(between(begin_of(text), begin_of(content)));
      line.text = content;
      if (!read_line(line, query)) continue;
    } catch (const Error& error) {
      query.error = error;
    }
    found_any_ = true;
    return query;
  }
  if (std::exchange(found_any_, true)) return std::nullopt;
  throw Error("the input holds no query", {input_.name(), 1, 1});
}

bool is_scenario_file(const fs::path& file) {
  return lower_case(file.extension().string()) == ".scen";
}

fs::path find_map(const fs::path& scenario, const Query& query) {
  if (query.error) throw Error(*query.error);
  if (query.map.empty()) {
    throw Error("a plain list of queries names no map; give it after a map, with --queries",
                query.where);
  }
  std::string name = query.map;
  std::ranges::replace(name, '\\', '/');
  const fs::path map = to_path(name);
  const fs::path folder = scenario.parent_path();
  const std::array places{folder / map, folder / map.filename(), folder / scenario.stem(), map};
  std::error_code unknown;
  for (const fs::path& place : places) {
    if (fs::is_regular_file(place, unknown)) return place;
  }
  throw Error(fmt::format("cannot find the map {}; put it beside the scenario, or name the map and "
                          "give the scenario with --queries",
                          quote(query.map)),
              query.where);
}

void check_query(const Query& query, const Board& board) {
  if (query.error) throw Error(*query.error);
  if (query.map_rows + query.map_cols == 0 ||
      (query.map_rows == board.rows() && query.map_cols == board.cols()))
    return;
  throw Error(fmt::format("the scenario is for a map of {} and {}, but this map has {} and {}",
                          counted(query.map_rows, "row"), counted(query.map_cols, "column"),
                          board.rows(), board.cols()),
              query.where);
}

}  // namespace carom
