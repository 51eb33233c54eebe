// The notations of judges that call a function, as their pages display the arguments.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>

#include "judge/case_builder.hpp"
#include "support/text.hpp"

namespace carom::judge {
namespace {

void expect(Scanner& in, char byte, std::string_view purpose) {
  in.skip_space();
  if (!in.accept(byte)) in.expected(fmt::format("'{}' {}", byte, purpose));
  in.skip_space();
}

/// Passes what follows an item of a list. Returns whether another item comes.
bool list_goes_on(Scanner& in) {
  in.skip_space();
  const bool comma = in.accept(',');
  in.skip_space();
  if (in.accept(']')) return false;
  if (!comma) in.expected("',' or ']'");
  return true;
}

std::int64_t read_number_row(Scanner& in, CaseBuilder& builder) {
  expect(in, '[', "to open a row");
  std::int64_t cols = 0;
  do {
    if (!builder.is_cell(in.peek())) builder.expected_cell(in);
    CaseBuilder::check_size(1, cols + 1, in.place());
    cols = builder.read_cells(in, builder.rows, cols, cols + 1);
  } while (list_goes_on(in));
  return cols;
}

std::int64_t read_string_row(Scanner& in, CaseBuilder& builder) {
  const char quote_mark = in.peek() == '\'' ? '\'' : '"';
  if (!in.accept(quote_mark)) in.expected("'\"' to open a row");
  const std::int64_t cols = builder.read_cells(in, builder.rows, 0, max_board_side + 1);
  CaseBuilder::check_size(1, cols, in.place());
  if (in.at_line_end()) in.expected("a quote to close the row");
  if (cols == 0 || !in.accept(quote_mark)) builder.expected_cell(in);
  return cols;
}

void read_grid(Scanner& in, CaseBuilder& builder) {
  expect(in, '[', "to open the list of rows");
  do {
    const TextPlace place = in.place();
    const std::int64_t cols = builder.problem.notation == Notation::strings
                                  ? read_string_row(in, builder)
                                  : read_number_row(in, builder);
    if (builder.rows > 0 && cols != builder.cols) {
      fail(place, fmt::format("this row has {}, but the first has {}; make them equally long",
                              counted(cols, "cell"), builder.cols));
    }
    builder.cols = cols;
    CaseBuilder::check_size(++builder.rows, cols, place);
  } while (list_goes_on(in));
}

MarkedCell read_position(Scanner& in) {
  const auto coordinate = [&](std::string_view what) {
    // Anything past the largest side is off the board, and is refused as that.
    return static_cast<std::int32_t>(std::min(in.number(what), max_board_side));
  };
  MarkedCell mark{.place = in.place()};
  expect(in, '[', "to open [row, column]");
  mark.at.row = coordinate("the row");
  expect(in, ',', "after the row");
  mark.at.col = coordinate("the column");
  expect(in, ']', "after the column");
  return mark;
}

/// Takes the next argument out of those still `wanted`: the one named, or else the first.
std::string_view take_name(Scanner& in, std::vector<std::string_view>& wanted) {
  constexpr std::size_t longest_name = 40;
  const TextPlace place = in.place();
  std::string name;
  for (; std::isalpha(in.peek()) != 0 && name.size() < longest_name; in.advance()) {
    name += static_cast<char>(in.peek());
  }
  const auto found = name.empty() ? wanted.begin() : std::ranges::find(wanted, name);
  if (found == wanted.end()) {
    fail(place, fmt::format("expected the argument '{}', but found {}", wanted[0], quote(name)));
  }
  if (!name.empty()) expect(in, '=', "after the argument's name");
  const std::string_view taken = *found;
  wanted.erase(found);
  return taken;
}

}  // namespace

void read_arguments(Scanner& in, CaseBuilder& builder) {
  std::vector<std::string_view> wanted{builder.problem.grid_name()};
  if (builder.problem.takes(Parameter::breaks)) wanted.emplace_back("k");
  if (builder.problem.ends == Ends::listed) wanted.insert(wanted.end(), {"start", "destination"});

  while (!wanted.empty()) {
    in.skip_space();
    if (in.at_end()) in.expected(fmt::format("the argument '{}'", wanted[0]));
    const std::string_view name = take_name(in, wanted);
    if (name == "k") {
      builder.allowance = in.number("k");
    } else if (name == builder.problem.grid_name()) {
      read_grid(in, builder);
    } else {
      builder.marks[name == "start" ? start_index : goal_index] = read_position(in);
    }
    if (!wanted.empty()) in.skip_space();
    if (!in.accept(',') && !wanted.empty()) in.accept('|');
  }
}

}  // namespace carom::judge
