#include "formats/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// Two numbers with one of `separators` between them.
std::optional<std::pair<int, int>> pair_in(std::string_view text, std::string_view separators) {
  const std::size_t middle = text.find_first_of(separators);
  if (middle == std::string_view::npos) return std::nullopt;
  const std::optional<std::int64_t> a = parse_integer(trim(text.substr(0, middle)));
  const std::optional<std::int64_t> b = parse_integer(trim(text.substr(middle + 1)));
  if (!a || !b || !std::in_range<int>(*a) || !std::in_range<int>(*b)) return std::nullopt;
  return std::pair(static_cast<int>(*a), static_cast<int>(*b));
}

std::optional<Cell> cell_in(std::string_view text) {
  constexpr std::string_view brackets = " []()";
  text.remove_prefix(std::min(text.find_first_not_of(brackets), text.size()));
  const auto pair = pair_in(text.substr(0, text.find_last_not_of(brackets) + 1), ",");
  return pair ? std::optional(Cell{pair->first, pair->second}) : std::nullopt;
}

/// The two sides of "A..B", or the text twice.
std::pair<std::string_view, std::string_view> sides_of(std::string_view text) {
  const std::size_t dots = text.find("..");
  return {text.substr(0, dots), dots == std::string_view::npos ? text : text.substr(dots + 2)};
}

CellRectangle parse_rectangle(std::string_view text) {
  const std::optional<Cell> a = cell_in(sides_of(text).first);
  const std::optional<Cell> b = cell_in(sides_of(text).second);
  if (!a || !b) {
    throw Error(quote(text) +
                " is not a cell or a rectangle; write 2,5 or 0,0..3,7, counting from 0");
  }
  return {{std::min(a->row, b->row), std::min(a->col, b->col)},
          {std::max(a->row, b->row), std::max(a->col, b->col)}};
}

}  // namespace

Cell parse_cell(std::string_view text) {
  if (const std::optional<Cell> cell = cell_in(text)) return *cell;
  throw Error(quote(text) + " is not a cell; give its row and column from 0, as in 3,12");
}

BoardSize parse_size(std::string_view text) {
  const auto [rows, cols] = pair_in(text, "xX").value_or(std::pair(0, 0));
  if (rows > 0 && cols > 0) return {rows, cols};
  throw Error(quote(text) + " is not a size; write ROWSxCOLS, as in 12x16");
}

NumberRange parse_range(std::string_view text) {
  const auto [least, most] = sides_of(text);
  const NumberRange range{parse_integer(least), parse_integer(most)};
  if ((range.least || range.most) && (range.least || least.empty()) && (range.most || most.empty()))
    return range;
  throw Error(quote(text) + " is not a number or a range; write 12, 8..12, 8.. or ..12");
}

void parse_moves(std::string_view text, Demands& demands) {
  const NumberRange range = parse_range(text);
  demands.min_moves = range.least;
  demands.max_moves = range.most;
  validate(demands);
}

void parse_difficulty(std::string_view text, Demands& demands) {
  const auto [least, most] = sides_of(text);
  if (const std::optional<double> one = parse_real(text); one >= 0) {
    throw Error(
        fmt::format("hardly any level has a difficulty of just {0:g}; write a range, as in {0:g}.. "
                    "or {1:g}..{2:g}",
                    *one, std::max(*one - 0.5, 0.0), *one + 0.5));
  }
  demands.min_difficulty = parse_real(least);
  demands.max_difficulty = parse_real(most);
  if ((!demands.min_difficulty && !least.empty()) || (!demands.max_difficulty && !most.empty()) ||
      (least.empty() && most.empty()) || text.find("...") != npos) {
    throw Error(quote(text) + " is not a range of difficulty; write 4..6.5, 4.. or ..6.5");
  }
  validate(demands);
}

void parse_walls(std::string_view text, GenerateRequest& request) {
  const NumberRange range = parse_range(text);
  request.min_walls = range.least;
  request.max_walls = range.most;
}

void parse_mechanic(std::string_view text, std::vector<Mechanic>& mechanics) {
  const std::size_t colon = text.find(':');
  const std::string_view name = text.substr(0, colon);
  const auto kind = std::ranges::find(mechanic_names, name) - mechanic_names.begin();
  if (kind == std::ssize(mechanic_names)) {
    throw Error(fmt::format("{} is not a mechanic; the kinds are {}", quote(name),
                            fmt::join(mechanic_names, ", ")));
  }
  const std::optional<std::int64_t> count =
      colon == npos ? 1 : parse_integer(text.substr(colon + 1));
  if (count < 1 || count > std::int64_t{max_blocks}) {
    throw Error(fmt::format("{} does not give a count from 1 to {}; write {}:2", quote(text),
                            max_blocks, name));
  }
  mechanics.insert(mechanics.end(), static_cast<std::size_t>(*count), static_cast<Mechanic>(kind));
}

WallSymmetry parse_symmetry(std::string_view text) {
  const auto index = std::ranges::find(symmetry_names, text) - symmetry_names.begin();
  if (index < std::ssize(symmetry_names)) return static_cast<WallSymmetry>(index);
  throw Error(quote(text) + " is not a symmetry; write mirror or rotate");
}

std::uint64_t parse_seed(std::string_view text) {
  std::uint64_t seed = 0;
  const auto [stop, error] = std::from_chars(begin_of(text), end_of(text), seed);
  if (error == std::errc() && stop == end_of(text)) return seed;
  throw Error(quote(text) + " is not a seed; give a whole number from 0 to 2^64 - 1");
}

std::vector<CellRectangle> parse_rectangles(std::string_view text) {
  std::vector<CellRectangle> rectangles;
  std::string word;
  for (const char letter : std::string(text) + ';') {
    const bool separates = letter == ';' || (letter == ' ' && !word.ends_with(','));
    if (separates && !word.empty()) rectangles.push_back(parse_rectangle(std::exchange(word, {})));
    if (letter != ';' && letter != ' ') word += letter;
  }
  if (rectangles.empty()) rectangles.push_back(parse_rectangle(text));
  return rectangles;
}

}  // namespace carom
