#include <fmt/format.h>
#include <utf8/checked.h>

#include <algorithm>

#include "carom/names.hpp"
#include "formats/costs.hpp"
#include "formats/json/value.hpp"
#include "formats/stored_meta.hpp"
#include "formats/text/drawing.hpp"
#include "formats/text/layout.hpp"
#include "formats/text/lines.hpp"
#include "formats/text/list.hpp"
#include "formats/text/text.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

bool describes(const SizeLine& size, std::int64_t rows, std::int64_t cols) {
  if (!size.second) return size.first == rows;
  return std::minmax(size.first, *size.second) == std::minmax(rows, cols);
}

bool has_rim_of_gems(const Board& board) {
  std::int64_t lead = 0;
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    const bool is_whole = row == 0 || row + 1 == board.rows() || board.cols() == 1;
    for (std::int32_t col = 0; col < board.cols(); col += is_whole ? 1 : board.cols() - 1) {
      lead += board.tile({row, col}) == Tile::gem ? 1 : -1;
    }
  }
  return lead > 0;
}

class TextReader {
 public:
  TextReader(const Source& source, const SymbolTable& symbols)
      : source_(source), symbols_(symbols) {}

  void read_preamble(std::string_view text) {
    // A newer version explains any key that is unknown here.
    for (std::string_view rest = text; !rest.empty();) {
      const std::optional<KeyLine> split = split_key(trim(take_line(rest)));
      if (split && split->key == "carom") check_version(source_, split->value);
    }
    for (LineKind before = LineKind::blank; !text.empty();) {
      const std::string_view line = take_line(text);
      const LineKind kind = classify(line, symbols_);
      const bool is_underline = kind == LineKind::rule && before != LineKind::blank;
      const bool is_doubtful = kind == LineKind::maybe_title || kind == LineKind::rule ||
                               (kind == LineKind::title && could_be_row(line));
      doubtful_ = is_doubtful && !is_underline ? line : std::string_view();
      if (kind == LineKind::rule && trim(line)[0] == '*') stars_ = trim(line);
      if (kind == LineKind::key) read_key(trim(line));
      if (kind == LineKind::size) size_line_ = trim(line);
      if (kind == LineKind::title || kind == LineKind::maybe_title) titles_.push_back(trim(line));
      before = kind;
    }
  }

  Level read_body(std::string_view body, bool is_list, GridText& grid) {
    std::vector<std::string_view> lines;
    if (is_list) {
      grid = read_list(source_, body);
      if (grid.syntax == CellSyntax::escaped) lines = grid.rows;
    } else {
      lines.reserve(16);
      while (!body.empty()) lines.push_back(take_line(body));
      if (lines.empty()) fail_without_grid();
    }
    const auto walls = lines.empty() ? std::nullopt : read_drawing(source_, lines, symbols_, grid);
    if (!walls && !is_list) lay_out(std::move(lines), grid);
    Level level = read_cells(grid);
    if (walls) {
      for (const ThinWall& wall : *walls) level.board.set_thin_wall(wall.at, wall.side);
    }
    check_size(level.board);
    if (costs_) read_costs(source_, *costs_, level.board);
    check_placed(source_, grid, level);
    note_stars(grid, level.board);
    level.name = std::move(name_);
    level.meta = std::move(meta_);
    note_titles();
    return level;
  }

 private:
  void read_key(std::string_view line) {
    const std::optional<KeyLine> split = split_key(line);
    if (!split) source_.fail(begin_of(line), "write a setting with a colon, as in 'rules: dig'");
    const std::string& key = split->key;
    const std::string value = split->text();
    const char* place = begin_of(split->value);
    if (std::ranges::count(keys_, key) > 0) {
      source_.fail(begin_of(line), "the key " + quote(key) + " is given twice");
    }
    keys_.push_back(key);
    if (key == "name") {
      name_ = source_.placing(place, [&] { return read_name(value); });
    } else if (key == "meta" && split->is_quoted) {
      // A spreadsheet drops quotes from a line that it splits into cells.
      meta_ = meta_from_text(value);
      if (meta_ != value) source_.note(place, "this meta is not JSON, so it is kept as a string");
      meta_ = compact_json(meta_);
    } else if (key == "meta") {
      meta_ = source_.placing(place, [&] { return checked_meta(value); });
    } else if (key == "costs") {
      costs_ = split->value;
    } else if (key == "legend") {
      check_legend(value, place);
    } else if (std::ranges::count(setting_keys, key) > 0) {
      source_.placing(place, [&] { settings_.set(key, lower_case(value)); });
    } else if (key != "carom") {
      std::string known = "carom, name, legend, costs, meta";
      for (const std::string_view setting : setting_keys) known.append(", ").append(setting);
      source_.fail(begin_of(line), fmt::format("unknown key {}; the keys are {}",
                                               quote(trim(line.substr(0, line.find(':')))), known));
    }
  }

  static std::string read_name(const std::string& value) {
    if (!utf8::is_valid(value)) throw Error("this is not UTF-8; save the file as UTF-8");
    const bool is_string = value.starts_with('"') && closing_quote(value) == value.size() - 1;
    return is_string ? JsonValue(Source{value}, value, outline_json(value)).string() : value;
  }

  /// The splitter has put a valid legend into the symbols, and leaves a bad one to be told here.
  void check_legend(std::string_view value, const char* place) const {
    try {
      const Legend legend(value);
    } catch (const Error& error) {
      source_.fail(place + error.where().column - 1, error.message());
    }
  }

  void lay_out(std::vector<std::string_view> lines, GridText& grid) {
    if (size_line_.empty() && lines.size() > 1 && is_size_line(lines)) {
      size_line_ = trim(lines[0]);
      lines.erase(lines.begin());
      doubtful_ = {};
    }
    grid = choose_layout(lines[0], lines.size() > 1 ? lines.back() : "", symbols_);
    if (!doubtful_.empty() && width(grid, doubtful_) == width(grid, lines[0])) {
      lines.insert(lines.begin(), doubtful_);
      if (!titles_.empty() && begin_of(titles_.back()) == begin_of(trim(doubtful_)))
        titles_.pop_back();
    } else {
      doubtful_ = {};
    }
    grid.rows = std::move(lines);
    if (size_line_.empty()) drop_labels(source_, grid, symbols_);
    strip_rows(source_, grid, symbols_);
  }

  void check_rim(const GridText& grid, const Board& board) const {
    if (board.count(Tile::gem) == 0 || !symbols_.is_assumed("*") || !holds_any(grid, "*") ||
        !has_rim_of_gems(board)) {
      return;
    }
    source_.fail(begin_of(grid.rows[0]),
                 "the rim is mostly *, which may be walls or gems; for walls give --legend "
                 "'*=wall', and for gems put the line 'carom: 2' above the grid");
  }

  /// Before version 2 such a line could only underline what stands above it.
  void note_stars(const GridText& grid, const Board& board) const {
    if (std::ssize(stars_) != board.cols() || begin_of(stars_) >= begin_of(grid.rows[0])) return;
    source_.note(begin_of(stars_),
                 "skipped a line of *; if it is a row of gems, put the line 'carom: 2' above it");
  }

  Level read_cells(GridText& grid) const {
    try {
      GridContents contents = read_grid(source_, grid, symbols_);
      check_rim(grid, contents.level.board);
      contents.level.settings = settings_;
      return std::move(contents).finish(source_);
    } catch (const Error& error) {
      if (is_title_among_rows(grid, error.where().line)) {
        throw Error(error.message() + "; if this line is a title, put a blank line above it",
                    error.where());
      }
      if (doubtful_.empty() || doubtful_.find_first_not_of("* ") == npos ||
          error.where().line != source_.locate(begin_of(doubtful_)).line)
        throw;
      throw Error(error.message() + "; if this line is a title, put a blank line under it",
                  error.where());
    }
  }

  [[nodiscard]] bool is_title_among_rows(const GridText& grid, std::int64_t line) const {
    if (grid.syntax != CellSyntax::packed && grid.syntax != CellSyntax::separated) return false;
    const std::int64_t row = line - source_.locate(begin_of(grid.rows[0])).line;
    return row > 0 && row < std::ssize(grid.rows) &&
           classify(grid.rows[static_cast<std::size_t>(row)], symbols_) == LineKind::maybe_title;
  }

  std::int64_t width(const GridText& grid, std::string_view line) const {
    return count_cells(grid, strip_row(grid, line, symbols_));
  }

  /// For a first line whose digits are also symbols of the grid.
  bool is_size_line(const std::vector<std::string_view>& lines) const {
    const std::optional<SizeLine> size = read_size(trim(lines[0]));
    if (!size) return false;
    const GridText below = choose_layout(lines[1], lines.size() > 2 ? lines.back() : "", symbols_);
    const std::int64_t cols = width(below, lines[1]);
    const bool fits = describes(*size, std::ssize(lines) - 1, cols);
    bool is_row = width(below, lines[0]) == cols;
    CellScanner cell(below, strip_row(below, lines[0], symbols_));
    while (is_row && cell.next()) is_row = symbols_.find(cell.symbol()) != nullptr;
    if (is_row && symbols_.is_version_2()) return false;
    if (is_row && fits) {
      source_.fail(begin_of(trim(lines[0])),
                   "this line may be the grid's size or its first row; put a size line such as "
                   "3x2 above the rows");
    }
    const bool has_digit_cells = lines[1].find_first_of("123456789") != std::string_view::npos;
    return fits || (!is_row && !has_digit_cells && symbols_.given().empty() && size->second);
  }

  void check_size(const Board& board) const {
    if (size_line_.empty() || describes(*read_size(size_line_), board.rows(), board.cols())) return;
    source_.fail(begin_of(size_line_),
                 fmt::format("the size line promises {}, but the grid has {} and {}; correct it or "
                             "remove it",
                             quote(size_line_), counted(board.rows(), "row"),
                             counted(board.cols(), "column")));
  }

  void note_titles() const {
    // Each is placed from the one before, so that many titles do not take quadratic time.
    Source rest = source_;
    for (const std::string_view title : titles_) {
      rest.begin.advance_over(between(begin_of(rest.text), begin_of(title)));
      rest.text = between(begin_of(title), end_of(rest.text));
      rest.note(begin_of(title), title_note(title));
    }
  }

  [[noreturn]] void fail_without_grid() const {
    const char* begin = begin_of(trim(source_.text));
    if (!keys_.empty()) source_.fail(begin, "no grid follows; settings go above their grid");
    if (!size_line_.empty()) source_.fail(begin_of(size_line_), "no grid follows this size line");
    source_.fail(
        begin, "found no grid; draw one with . # S G, or say what your symbols mean with --legend");
  }

  const Source& source_;
  const SymbolTable& symbols_;
  Settings settings_;
  std::string name_;
  std::string meta_;
  std::optional<std::string_view> costs_;
  std::vector<std::string> keys_;
  std::vector<std::string_view> titles_;
  std::string_view size_line_;
  /// The last rule of * above the body.
  std::string_view stars_;
  /// The line just above the body, if only its width can tell whether it is a row.
  std::string_view doubtful_;
};

}  // namespace

std::string title_note(std::string_view line) { return "skipped the title " + quote(line); }

Level read_text(const Source& source, TextShape shape, const SharedSymbols& symbols,
                GridTrace* trace) {
  TextReader reader(source, *symbols);
  reader.read_preamble(source.text.substr(0, shape.body));
  GridText grid;
  Level level = reader.read_body(source.text.substr(shape.body), shape.is_list, grid);
  if (shape.resembles_last && (level.pieces.empty() || level.goals.empty())) {
    source.note(begin_of(source.text),
                "the blank line above starts a new level; remove it if these rows belong to the "
                "grid before it");
  }
  if (trace != nullptr) *trace = {std::move(grid), symbols};
  return level;
}

}  // namespace carom
