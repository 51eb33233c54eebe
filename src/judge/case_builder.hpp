// One case while it is being read: what every notation gathers, and the level made from it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "carom/level.hpp"
#include "judge/problem.hpp"
#include "judge/scanner.hpp"

namespace carom::judge {

inline constexpr std::size_t max_robots = 8;

struct MarkedCell {
  Cell at;
  TextPlace place;
};

struct CaseBuilder {
  explicit CaseBuilder(const Problem& problem);
  ~CaseBuilder();

  /// Saves regrowth, once the input is known to hold every cell.
  void reserve();

  /// Reads cells of row `row` from column `col` on, up to column `end` or to the first byte that
  /// is no cell. Returns the column reached.
  std::int64_t read_cells(Scanner& in, std::int64_t row, std::int64_t col, std::int64_t end);
  /// Reads up to `most` whole lines that hold just floor and walls, from the start of one. It is a
  /// short cut for narrow boards, and stops at anything unusual. Returns how many it read.
  std::int64_t read_narrow_rows(Scanner& in, std::int64_t most);
  /// Reads `count` such lines of `line_bytes` each, half on each of two threads. It is a short cut
  /// for large files, and reads none if any is unusual. Returns how many it read.
  std::int64_t read_rows_in_halves(Scanner& in, std::int64_t count, std::int64_t line_bytes);
  /// Whether this byte stands for a cell.
  [[nodiscard]] bool is_cell(int byte) const;
  /// Throws the error for a byte that should have been a cell.
  [[noreturn]] void expected_cell(Scanner& in) const;
  /// Throws Error if a board of this size would be past the limits.
  static void check_size(std::int64_t rows, std::int64_t cols, TextPlace place);

  /// Throws Error if the case breaks a promise that the problem's answer rests on.
  [[nodiscard]] Level finish() &&;

  const Problem& problem;
  /// As Control::threads.
  int threads = 1;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  /// The breaks or moves allowed, if the input gives them.
  std::optional<std::int64_t> allowance;
  std::int64_t pieces;
  /// By place in the legend.
  std::array<std::optional<MarkedCell>, helper_index + max_robots - 1> marks;

  TextPlace first_cell;
  TextPlace last_cell;
  /// Where each row starts. Kept only if the problem has a ring to check.
  std::vector<TextPlace> row_starts;

 private:
  [[nodiscard]] std::string_view legend() const;
  void read_mark(Scanner& in, Cell at);
  void check_ring(const Board& board) const;
  [[nodiscard]] Cell floor_cell(const Board& board, const MarkedCell& mark,
                                std::string_view role) const;
  [[nodiscard]] Cell marked_cell(const Board& board, std::size_t index) const;

  struct PackedCells;
  std::unique_ptr<PackedCells> cells_;
};

/// A header line, then rows. Returns false at the header that ends the input.
bool read_rows(Scanner& in, CaseBuilder& builder);

/// The arguments of a function, with or without their names.
void read_arguments(Scanner& in, CaseBuilder& builder);

}  // namespace carom::judge
