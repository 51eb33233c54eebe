#include "formats/text/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/ascii.hpp"

namespace carom {
namespace {

constexpr std::size_t longest_sample = 256;

/// The inside of a line such as "S..#", with or without a comma after it.
std::optional<std::string_view> quoted_row(std::string_view line) {
  if (line.empty() || !is_quote(line[0])) return std::nullopt;
  const std::size_t close = closing_quote(line);
  if (close == npos || line.find_first_not_of(",; ", close + 1) != npos) return std::nullopt;
  return line.substr(1, close - 1);
}

std::optional<char> separator_in(std::string_view line, const SymbolTable& symbols) {
  const bool has_empty_cells = symbols.knows("");
  line = (has_empty_cells ? line : trim(line)).substr(0, longest_sample);
  for (const char separator : {',', ';', '\t', ' '}) {
    if (contains(line, separator) && !symbols.knows(separator)) return separator;
  }
  return line.find("\xC2\xA0") == npos ? std::nullopt : std::optional(' ');
}

/// Whether splitting gives single cells, and not runs of them with a stray separator between.
bool splits_into_cells(const GridText& grid, std::string_view line, const SymbolTable& symbols) {
  CellScanner cell(grid, trim(line));
  for (int seen = 0; seen < 16 && cell.next(); ++seen) {
    const std::string_view symbol = cell.symbol();
    if (count_characters(symbol) <= 1 || symbols.knows(symbol)) continue;
    const bool is_number = is_digit(symbol[0]) || symbol[0] == '-';
    const bool is_run = std::ranges::all_of(symbol, [&](char c) { return symbols.knows(c); });
    if (is_run && !is_number) return false;
  }
  return true;
}

/// Where spaces are cells, an editor may have stripped those at the end of a row, or added more.
void fit_spaces(const Source& source, GridText& grid) {
  const std::int64_t first_width = count_cells(grid, grid.rows[0]);
  if (std::ranges::all_of(grid.rows,
                          [&](auto row) { return count_cells(grid, row) == first_width; })) {
    return;
  }
  std::int64_t width = 0;
  for (std::string_view& row : grid.rows) {
    row = row.substr(0, row.find_last_not_of(" \t") + 1);
    width = std::max(width, count_cells(grid, row));
  }
  // A small file must not pad out to a huge board.
  if (width * std::ssize(grid.rows) <= 16 * std::ssize(source.text) + (1 << 16)) {
    grid.padded_width = width;
  }
}

/// The first few cells of a row or of a column.
using Labels = std::vector<std::string>;
constexpr std::size_t most_labels = 9;

/// As 0 1 2, 1 2 3, V1 V2 V3 and A B C do.
bool counts_up(const Labels& labels) {
  if (labels.size() < 2) return false;
  std::string expected = labels[0];
  if (!expected.ends_with('0') && !expected.ends_with('1') && lower_case(expected) != "a") {
    return false;
  }
  for (const std::string& label : labels) {
    if (label != expected) return false;
    ++expected.back();
  }
  return true;
}

/// Whether a first row or column surely labels the others. If it may, that is refused or noted.
bool are_labels(const Labels& labels, std::string_view line, const Source& source,
                const GridText& grid, const SymbolTable& symbols) {
  if (labels.size() < 3 || !counts_up(labels)) return false;
  bool is_in_doubt = grid.syntax == CellSyntax::separated;
  for (const std::string& label : labels) {
    const Meaning* meaning = symbols.find(label);
    if (meaning == nullptr) return true;
    is_in_doubt = is_in_doubt && meaning->is_plain_tile();
  }
  if (symbols.is_version_2()) return false;
  // Costs may well rise from 1, and programs number their columns from 0.
  if (symbols.given().reads_costs() && labels[0] != "0") is_in_doubt = false;
  const std::string message =
      fmt::format("the first {} counts {}, {}, {}, so it may be a header; if it is, remove it",
                  line, labels[0], labels[1], labels[2]);
  const char* place = begin_of(trim(grid.rows[0]));
  if (is_in_doubt) {
    source.fail(place, message + ", and if not, put the grid's size above it, as in 5x7");
  }
  source.note(place, message);
  return false;
}

}  // namespace

GridText choose_layout(std::string_view row, std::string_view other_row,
                       const SymbolTable& symbols) {
  GridText grid;
  const std::string_view cells = trim(row);
  if (quoted_row(cells) && !symbols.knows(cells[0])) {
    grid.syntax = CellSyntax::escaped;
    return grid;
  }
  const std::optional<char> separator = separator_in(row, symbols);
  grid.syntax = CellSyntax::separated;
  grid.separator = separator.value_or(' ');
  if (!separator) {
    const bool is_one_word = count_characters(cells.substr(0, 16)) > 1 && symbols.knows(cells) &&
                             !symbols.knows(first_character(cells));
    return is_one_word ? grid : GridText{};
  }
  // One row can look separated through a slip, as "S,G" does over "...".
  const bool other_agrees = contains(other_row.substr(0, longest_sample), *separator) ||
                            separator_in(other_row, symbols) || trim(other_row).size() <= 1;
  const bool either_splits =
      splits_into_cells(grid, row, symbols) ||
      (!trim(other_row).empty() && splits_into_cells(grid, other_row, symbols));
  return other_agrees && either_splits ? grid : GridText{};
}

std::string_view strip_row(const GridText& grid, std::string_view line,
                           const SymbolTable& symbols) {
  if (grid.syntax == CellSyntax::packed) return symbols.knows(' ') ? line : trim(line);
  if (grid.syntax == CellSyntax::escaped) return quoted_row(trim(line)).value_or(trim(line));
  if (symbols.knows("") && grid.separator != ' ') return line;
  line = trim(line);
  while (line.starts_with(grid.separator)) line = trim(line.substr(1));
  while (line.ends_with(grid.separator)) line = trim(line.substr(0, line.size() - 1));
  return line;
}

void drop_labels(const Source& source, GridText& grid, const SymbolTable& symbols) {
  const bool is_table = grid.syntax == CellSyntax::separated;
  const auto stripped = [&](std::size_t row) { return strip_row(grid, grid.rows[row], symbols); };
  if (grid.rows.size() < 2 || !(is_table || only_digits(stripped(0)))) return;
  const auto first_column = [&](std::size_t row) {
    Labels labels;
    for (; is_table && row < grid.rows.size() && labels.size() < most_labels; ++row) {
      if (CellScanner cell(grid, stripped(row)); cell.next()) labels.emplace_back(cell.symbol());
    }
    return labels;
  };
  Labels top;
  for (CellScanner cell(grid, stripped(0)); top.size() < most_labels && cell.next();) {
    top.emplace_back(cell.symbol());
  }
  if (top.empty()) return;

  // A table that has both kinds of label leaves its corner empty, or names it.
  const bool is_corner = top[0].empty() || (!symbols.knows(top[0]) && !counts_up(top));
  const bool has_both =
      counts_up(first_column(1)) && counts_up({top.begin() + (is_corner ? 1 : 0), top.end()}) &&
      (is_corner || count_cells(grid, stripped(0)) + 1 == count_cells(grid, stripped(1)));
  if (has_both || are_labels(top, "row", source, grid, symbols)) {
    source.note(begin_of(stripped(0)), "skipped a header, which numbers the columns");
    grid.rows.erase(grid.rows.begin());
  }
  if (has_both || are_labels(first_column(0), "column", source, grid, symbols)) {
    source.note(begin_of(stripped(0)), "skipped the first column, which numbers the rows");
    const std::string separators = grid.separator == ' ' ? " \t" : std::string(1, grid.separator);
    for (std::string_view& row : grid.rows) {
      row = strip_row(grid, row, symbols);
      const std::size_t end = row.find_first_of(separators);
      row.remove_prefix(end == npos ? row.size() : end + 1);
    }
  }
}

void strip_rows(const Source& source, GridText& grid, const SymbolTable& symbols) {
  const bool has_columns = grid.syntax == CellSyntax::separated && grid.separator != ' ';
  std::optional<std::ptrdiff_t> empty_columns;
  std::ptrdiff_t indent = 0;
  bool is_uneven = false;
  for (std::string_view& row : grid.rows) {
    const char* begin = begin_of(row);
    row = strip_row(grid, row, symbols);
    // Copying often leaves out the indentation of the first row alone.
    const bool differs = std::exchange(indent, begin_of(row) - begin) != begin_of(row) - begin;
    if (grid.syntax == CellSyntax::packed && differs && &row - grid.rows.data() > 1 &&
        !std::exchange(is_uneven, true)) {
      source.note(begin,
                  "the rows are indented unevenly; if spaces are cells, give --legend space=floor");
    }
    if (!has_columns) continue;
    const std::ptrdiff_t skipped = std::count(begin, begin_of(row), grid.separator);
    if (skipped != empty_columns.value_or(skipped)) {
      source.fail(skipped > empty_columns ? begin : begin_of(row),
                  "this row and the first start in different columns; fill in the empty cells, or "
                  "give --legend empty=floor");
    }
    empty_columns = skipped;
  }
  if (grid.syntax == CellSyntax::packed && symbols.knows(' ')) fit_spaces(source, grid);
}

}  // namespace carom
