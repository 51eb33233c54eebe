#include "judge/case_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "carom/names.hpp"
#include "model/board_builder.hpp"
#include "support/parallel.hpp"
#include "support/platform.hpp"

namespace carom::judge {
namespace {

/// Beyond this, a row is long enough to be packed by itself.
constexpr std::int64_t widest_narrow_row = 24;

std::string piece_name(const Problem& problem, std::size_t piece) {
  if (problem.settings.rules == Rules::tilt) return piece == 0 ? "red" : "blue";
  return problem.takes(Parameter::robots) ? std::to_string(piece + 1) : "robot";
}

/// False unless each line is `cols` cells of floor or wall, and then a line break.
bool pack_lines(Scanner::Bookmark from, std::int64_t lines, std::size_t line_bytes,
                std::size_t cols, const ByteTiles& table, BoardBuilder& builder) {
  const std::string_view ending = line_bytes == cols + 1 ? "\n" : "\r\n";
  const auto at_once = static_cast<std::int64_t>((std::size_t{64} << 10U) / line_bytes + 1);
  std::vector<char> buffer(static_cast<std::size_t>(at_once) * line_bytes);
  for (; lines > 0; lines -= at_once) {
    const std::span part(buffer.data(),
                         static_cast<std::size_t>(std::min(lines, at_once)) * line_bytes);
    if (!platform::read_at(from.descriptor, from.position, part)) return false;
    from.position += std::ssize(part);
    for (std::size_t first = 0; first < part.size(); first += line_bytes) {
      const std::string_view line(&part[first], line_bytes);
      if (line.substr(cols) != ending || builder.append(line.substr(0, cols), table) < cols)
        return false;
    }
  }
  return true;
}

std::string_view role_of(std::size_t index) {
  if (index == goal_index) return "goal";
  return index == start_index ? "start" : "piece";
}

}  // namespace

struct CaseBuilder::PackedCells {
  ByteTiles table;
  BoardBuilder builder;
};

CaseBuilder::CaseBuilder(const Problem& problem)
    : problem(problem),
      pieces(problem.bounds.pieces),
      cells_(new PackedCells{{problem.legend[floor_index], problem.legend[wall_index]}}) {}

CaseBuilder::~CaseBuilder() = default;

void CaseBuilder::reserve() { cells_->builder.reserve(rows * cols); }

std::string_view CaseBuilder::legend() const {
  return problem.legend.substr(0, helper_index + static_cast<std::size_t>(pieces) - 1);
}

bool CaseBuilder::is_cell(int byte) const {
  return byte > ' ' && legend().find(static_cast<char>(byte)) != std::string_view::npos;
}

std::int64_t CaseBuilder::read_cells(Scanner& in, std::int64_t row, std::int64_t col,
                                     std::int64_t end) {
  if (row == 0 && col == 0) first_cell = in.place();
  if (problem.ringed && col == 0) row_starts.push_back(in.place());
  while (col < end && is_cell(in.peek())) {
    const std::string_view text = in.window().substr(0, static_cast<std::size_t>(end - col));
    std::size_t taken = cells_->builder.append(text, cells_->table);
    if (taken == 0) {
      read_mark(in, {static_cast<std::int32_t>(row), static_cast<std::int32_t>(col)});
      taken = 1;
    }
    in.advance(taken);
    col += static_cast<std::int64_t>(taken);
  }
  last_cell = {in.place().line, in.place().column - 1};
  return col;
}

std::int64_t CaseBuilder::read_narrow_rows(Scanner& in, std::int64_t most) {
  if (cols > widest_narrow_row || problem.notation != Notation::rows || problem.ringed) return 0;
  const auto width = static_cast<std::size_t>(cols);
  const char floor = cells_->table.floor;
  const char wall = cells_->table.wall;
  const std::string_view text = in.window();
  std::array<char, 4096> cells;
  std::size_t size = 0;
  std::size_t used = 0;
  std::int64_t lines = 0;
  for (; lines < most && size + width <= cells.size() && used + width + 2 <= text.size(); ++lines) {
    std::size_t plain = 0;
    for (std::size_t col = 0; col < width; ++col) {
      const char cell = cells[size + col] = text[used + col];
      plain += static_cast<std::size_t>(cell == floor) + static_cast<std::size_t>(cell == wall);
    }
    const std::size_t end = used + width + (text[used + width] == '\r' ? 1 : 0);
    if (plain < width || text[end] != '\n') break;
    size += width;
    used = end + 1;
  }
  cells_->builder.append({cells.data(), size}, cells_->table);
  in.advance_lines(used, lines);
  return lines;
}

std::int64_t CaseBuilder::read_rows_in_halves(Scanner& in, std::int64_t count,
                                              std::int64_t line_bytes) {
  constexpr std::int64_t worth_a_thread = 1 << 21;
  const bool has_marks = problem.legend.size() > start_index;
  if (count * cols < worth_a_thread || cols <= widest_narrow_row || has_marks ||
      problem.notation != Notation::rows || problem.ringed ||
      !in.surely_holds(count * line_bytes)) {
    return 0;
  }
  const Control control{.threads = threads};
  Budget budget(control);
  const std::optional<Scanner::Bookmark> first = in.bookmark();
  if (!first || budget.threads() == 1) return 0;

  struct alignas(128) Half {
    Scanner::Bookmark from;
    std::int64_t lines;
    BoardBuilder builder;
    bool is_plain = false;
  };
  // The first half is the smaller, since its thread also clears the memory for the second.
  const std::int64_t near = count * 9 / 20;
  const Scanner::Bookmark middle{first->descriptor, first->position + near * line_bytes};
  std::array halves{Half{*first, near, cells_->builder}, Half{middle, count - near}};
  run_workers(budget, 2, [&](int worker) {
    Half& half = halves[worker];
    half.builder.prepare((worker == 0 ? rows : half.lines) * cols);
    half.is_plain = pack_lines(half.from, half.lines, static_cast<std::size_t>(line_bytes),
                               static_cast<std::size_t>(cols), cells_->table, half.builder);
  });
  const std::int64_t lines = halves[0].is_plain && halves[1].is_plain ? count : 0;
  if (lines > 0) {
    cells_->builder = std::move(halves[0].builder);
    cells_->builder.append(halves[1].builder);
  }
  in.resume(*first, lines * line_bytes, lines);
  return lines;
}

void CaseBuilder::read_mark(Scanner& in, Cell at) {
  const auto byte = static_cast<char>(in.peek());
  std::optional<MarkedCell>& mark = marks[problem.legend.find(byte)];
  if (mark) {
    fail(in.place(), fmt::format("a second '{}', after the one at line {}, column {}; keep one",
                                 byte, mark->place.line, mark->place.column));
  }
  mark = {at, in.place()};
  cells_->builder.append(Tile::floor);
}

void CaseBuilder::expected_cell(Scanner& in) const {
  std::string choices;
  for (const char byte : legend()) {
    if (!choices.empty()) choices += byte == legend().back() ? " or " : ", ";
    choices += fmt::format("'{}'", byte);
  }
  in.expected(fmt::format("a cell ({})", choices));
}

void CaseBuilder::check_size(std::int64_t rows, std::int64_t cols, TextPlace place) {
  if (rows > max_board_side || cols > max_board_side || rows * cols > max_board_cells) {
    fail(place, fmt::format("the board is too large; the limits are {} cells a side and {} in all",
                            max_board_side, max_board_cells));
  }
}

void CaseBuilder::check_ring(const Board& board) const {
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    const bool whole = row == 0 || row == board.rows() - 1;
    const std::int32_t stride = whole ? 1 : std::max(board.cols() - 1, 1);
    for (std::int32_t col = 0; col < board.cols(); col += stride) {
      if (board.tile({row, col}) == Tile::wall) continue;
      const TextPlace start = row_starts[static_cast<std::size_t>(row)];
      fail({start.line, start.column + col},
           fmt::format("a gap in the outer ring, which {} promises is all '{}'", problem.name,
                       problem.legend[wall_index]));
    }
  }
}

Cell CaseBuilder::floor_cell(const Board& board, const MarkedCell& mark,
                             std::string_view role) const {
  if (!board.contains(mark.at)) {
    fail(mark.place, fmt::format("the {} is off the {}x{} board; rows and columns count from 0",
                                 role, rows, cols));
  }
  if (board.tile(mark.at) != Tile::floor) {
    fail(mark.place, fmt::format("the {} {} is a wall ('{}'); {} promises floor ('{}') there", role,
                                 to_string(mark.at), problem.legend[wall_index], problem.name,
                                 problem.legend[floor_index]));
  }
  return mark.at;
}

Cell CaseBuilder::marked_cell(const Board& board, std::size_t index) const {
  if (!marks[index]) {
    fail(first_cell, fmt::format("the board has no {}; mark it with '{}'", role_of(index),
                                 problem.legend[index]));
  }
  return floor_cell(board, *marks[index], role_of(index));
}

Level CaseBuilder::finish() && {
  Level level;
  level.board = std::move(cells_->builder).finish(rows, cols);
  level.settings = problem.settings;
  if (problem.takes(Parameter::breaks)) level.settings.max_breaks = allowance;
  if (problem.takes(Parameter::limit)) level.settings.max_moves = allowance;

  if (problem.ringed) check_ring(level.board);
  if (problem.ends == Ends::corners) {
    marks[start_index] = {{0, 0}, first_cell};
    marks[goal_index] = {{level.board.rows() - 1, level.board.cols() - 1}, last_cell};
  } else if (problem.ends == Ends::inside_ring) {
    if (rows < 3 || cols < 3) fail(first_cell, "the board has no inside; make it at least 3x3");
    marks[start_index] = {{1, 1}, {row_starts[1].line, row_starts[1].column + 1}};
  }

  for (std::size_t piece = 0; std::cmp_less(piece, pieces); ++piece) {
    const std::size_t index = piece == 0 ? std::size_t{start_index} : helper_index + piece - 1;
    level.pieces.push_back({marked_cell(level.board, index), piece_name(problem, piece)});
  }
  if (problem.ends != Ends::inside_ring) {
    level.goals.push_back({marked_cell(level.board, goal_index)});
    if (pieces > 1) level.goals.back().piece = level.pieces.front().name;
  }
  std::ranges::sort(level.pieces, {}, &Piece::name);
  return level;
}

}  // namespace carom::judge
