// The notations with a header line and then a line for each row.
#include <fmt/format.h>

#include "judge/case_builder.hpp"
#include "support/text.hpp"

namespace carom::judge {
namespace {

void read_header(Scanner& in, CaseBuilder& builder) {
  const std::string header = builder.problem.header();
  for (const Parameter number : builder.problem.numbers) {
    const TextPlace place = in.place();
    const std::int64_t value =
        in.number(fmt::format("{} in the header '{}'", name_of(number), header));
    if (number == Parameter::height || number == Parameter::side) builder.rows = value;
    if (number == Parameter::width || number == Parameter::side) builder.cols = value;
    if (number == Parameter::breaks || number == Parameter::limit) builder.allowance = value;
    if (number == Parameter::robots) {
      if (!Interval{1, max_robots}.contains(value)) {
        fail(place, fmt::format("there must be 1 to {} robots, not {}", max_robots, value));
      }
      builder.pieces = value;
    }
    in.skip_blanks();
  }
  if (!in.at_line_end()) in.expected(fmt::format("the line to end after the header '{}'", header));
}

[[noreturn]] void fail_ragged(const CaseBuilder& builder, TextPlace place, std::string_view found) {
  fail(place, fmt::format("this row has {}, but the header '{}' gives a width of {}", found,
                          builder.problem.header(), builder.cols));
}

std::int64_t read_spaced_cells(Scanner& in, CaseBuilder& builder, std::int64_t row) {
  std::int64_t col = 0;
  while (col < builder.cols && builder.is_cell(in.peek())) {
    col = builder.read_cells(in, row, col, col + 1);
    if (builder.is_cell(in.peek())) in.expected("a space between cells");
    in.skip_blanks();
  }
  return col;
}

void read_row(Scanner& in, CaseBuilder& builder, std::int64_t row) {
  const std::int64_t cells = builder.problem.notation == Notation::spaced_rows
                                 ? read_spaced_cells(in, builder, row)
                                 : builder.read_cells(in, row, 0, builder.cols);
  const TextPlace end = in.place();
  in.skip_blanks();
  if (in.at_line_end()) {
    if (cells < builder.cols) fail_ragged(builder, end, counted(cells, "cell"));
    return;
  }
  if (!builder.is_cell(in.peek())) {
    if (cells < builder.cols) builder.expected_cell(in);
    in.expected("the row to end");
  }
  if (cells < builder.cols) fail(end, "a space inside a row; write the cells with nothing between");
  fail_ragged(builder, in.place(), "more than " + counted(cells, "cell"));
}

}  // namespace

bool read_rows(Scanner& in, CaseBuilder& builder) {
  const TextPlace header = in.place();
  read_header(in, builder);
  if (builder.problem.cases == Cases::until_zeros && builder.rows == 0 && builder.cols == 0)
    return false;
  if (builder.rows == 0 || builder.cols == 0)
    fail(header, "a board needs at least one row and column");
  CaseBuilder::check_size(builder.rows, builder.cols, header);
  if (in.surely_holds(builder.rows * builder.cols)) builder.reserve();

  for (std::int64_t row = 0; row < builder.rows; ++row) {
    const std::int64_t line_bytes = in.place().column;
    in.skip_space();
    // The first and last rows go the long way, which notes where the corners are.
    if (row == 1) row += builder.read_rows_in_halves(in, builder.rows - 2, line_bytes);
    if (row > 0) row += builder.read_narrow_rows(in, builder.rows - 1 - row);
    in.skip_space();
    if (in.at_end()) {
      fail(in.place(), fmt::format("the input ends after {}, but the header on line {} promises {}",
                                   counted(row, "row"), header.line, builder.rows));
    }
    read_row(in, builder, row);
  }
  return true;
}

}  // namespace carom::judge
