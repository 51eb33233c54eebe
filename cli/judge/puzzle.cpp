#include "judge/puzzle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "judge/answer.hpp"

namespace carom::judge {
namespace {

int value_of(Parameter number, const Puzzle& puzzle) {
  if (number == Parameter::height || number == Parameter::side) return puzzle.rows;
  if (number == Parameter::width) return puzzle.cols;
  return number == Parameter::robots ? puzzle.pieces() : puzzle.allowance;
}

std::string write_row(const Problem& problem, const Puzzle& puzzle, int row,
                      std::string_view between) {
  std::string text;
  for (int col = 0; col < puzzle.cols; ++col) {
    const std::size_t index = puzzle_legend.find(puzzle[{row, col}]);
    if (col > 0) text += between;
    text += problem.legend[index < problem.legend.size() ? index : std::size_t{floor_index}];
  }
  return text;
}

std::string write_rows(const Problem& problem, const Puzzle& puzzle) {
  std::string text;
  for (const Parameter number : problem.numbers)
    text += fmt::format("{} ", value_of(number, puzzle));
  text.back() = '\n';
  for (int row = 0; row < puzzle.rows; ++row) {
    text += write_row(problem, puzzle, row, problem.notation == Notation::spaced_rows ? " " : "");
    text += '\n';
  }
  return text;
}

std::string write_strings(const Problem& problem, const Puzzle& puzzle) {
  std::string text = "[";
  for (int row = 0; row < puzzle.rows; ++row) {
    text += fmt::format("{}\"{}\"", row > 0 ? ", " : "", write_row(problem, puzzle, row, ""));
  }
  return text + "]\n";
}

std::string write_matrix(const Problem& problem, const Puzzle& puzzle) {
  std::string text = fmt::format("{} = [", problem.grid_name());
  for (int row = 0; row < puzzle.rows; ++row) {
    text += fmt::format("{}[{}]", row > 0 ? "," : "", write_row(problem, puzzle, row, ","));
  }
  text += ']';
  if (problem.takes(Parameter::breaks)) text += fmt::format(", k = {}", puzzle.allowance);
  if (problem.ends == Ends::listed) {
    const Cell start = puzzle.cell_at(puzzle.cells.find(puzzle_legend[start_index]));
    const Cell goal = puzzle.cell_at(puzzle.cells.find(puzzle_legend[goal_index]));
    text += fmt::format(", start = [{},{}], destination = [{},{}]", start.row, start.col, goal.row,
                        goal.col);
  }
  return text + '\n';
}

bool has_its_marks(const Problem& problem, const Puzzle& puzzle) {
  std::string marks;
  for (const char cell : puzzle.cells) {
    if (is_mark(cell)) marks += cell;
  }
  if (problem.ends == Ends::corners || problem.ends == Ends::inside_ring) return marks.empty();
  const int pieces = puzzle.pieces();
  const int least = problem.takes(Parameter::robots) ? 1 : problem.bounds.pieces;
  return Interval{least, problem.bounds.pieces}.contains(pieces) &&
         std::ranges::is_permutation(marks, puzzle_legend.substr(start_index, pieces + 1));
}

}  // namespace

int Puzzle::pieces() const { return static_cast<int>(std::ranges::count_if(cells, is_mark)) - 1; }

Puzzle Puzzle::transposed() const {
  Puzzle turned = *this;
  std::swap(turned.rows, turned.cols);
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) turned[{col, row}] = (*this)[{row, col}];
  }
  return turned;
}

void set_fixed_cells(const Problem& problem, Puzzle& puzzle) {
  if (problem.ringed) {
    for (int row = 0; row < puzzle.rows; ++row) {
      puzzle[{row, 0}] = puzzle[{row, puzzle.cols - 1}] = wall_cell;
    }
    for (int col = 0; col < puzzle.cols; ++col) {
      puzzle[{0, col}] = puzzle[{puzzle.rows - 1, col}] = wall_cell;
    }
  }
  if (problem.ends == Ends::corners) puzzle.cells.front() = puzzle.cells.back() = floor_cell;
  if (problem.ends == Ends::inside_ring && puzzle.contains({1, 1})) puzzle[{1, 1}] = floor_cell;
}

bool within_bounds(const Problem& problem, const Puzzle& puzzle) {
  const Bounds& bounds = problem.bounds;
  const std::int64_t area = std::ssize(puzzle.cells);
  if (!bounds.rows.contains(puzzle.rows) || !bounds.cols.contains(puzzle.cols) ||
      !bounds.cells.contains(area) || !bounds.allowance.contains(puzzle.allowance)) {
    return false;
  }
  if (problem.takes(Parameter::side) && puzzle.rows != puzzle.cols) return false;
  if (bounds.allowance_within_area && puzzle.allowance > area) return false;
  Puzzle fixed = puzzle;
  set_fixed_cells(problem, fixed);
  return fixed.cells == puzzle.cells && has_its_marks(problem, puzzle);
}

std::string write_input(const Problem& problem, const TestInput& input) {
  std::string text;
  for (const Puzzle& puzzle : input) {
    if (problem.notation == Notation::strings) {
      text += write_strings(problem, puzzle);
    } else if (problem.notation == Notation::matrix) {
      text += write_matrix(problem, puzzle);
    } else {
      text += write_rows(problem, puzzle);
    }
  }
  if (problem.cases == Cases::until_zeros) text += "0 0\n";
  return text;
}

Level to_level(const Problem& problem, const Puzzle& puzzle) {
  const std::string text = write_input(problem, {puzzle});
  Scanner in(text);
  return *CaseReader(problem, in).next();
}

}  // namespace carom::judge
