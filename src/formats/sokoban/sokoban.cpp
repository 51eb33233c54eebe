#include "formats/sokoban/sokoban.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "carom/names.hpp"
#include "formats/grid/grid.hpp"
#include "formats/grid/rows.hpp"
#include "formats/json/value.hpp"
#include "formats/text/lines.hpp"
#include "model/geometry.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom::sokoban {
namespace {

constexpr std::string_view cell_characters = "#@+$*. -_pPbB";
constexpr std::string_view author_start = R"({"author":)";
constexpr Features plain_sokoban(Tile::floor, Tile::wall, Rules::walk, Feature::blocks,
                                 Feature::targets);

bool only_of(std::string_view line, std::string_view characters) {
  return line.find_first_not_of(characters) == npos;
}

Cell next_to(Cell at, Direction way) {
  const int step = way == Direction::up || way == Direction::left ? -1 : 1;
  return is_vertical(way) ? Cell{at.row + step, at.col} : Cell{at.row, at.col + step};
}

/// What the lines on one side of a board say of it.
struct Notes {
  std::string title;
  std::string author;
  /// The last line that is no KEY: VALUE.
  std::string comment;

  /// Only the last paragraph counts, since those before it are about the pack.
  explicit Notes(std::string_view text) {
    for (bool after_blank = false; !text.empty();) {
      const std::string_view line = trim(take_line(text));
      if (std::exchange(after_blank, line.empty()) && !line.empty()) title = author = comment = "";
      add(trim(line.substr(std::min(line.find_first_not_of(';'), line.size()))),
          line.starts_with(';'));
    }
  }

 private:
  void add(std::string_view line, bool is_comment) {
    const std::optional<KeyLine> split = split_key(line);
    const std::string key = split ? split->key : "";
    if (key == "title" || key == "author") {
      (key == "title" ? title : author) = trim(line.substr(line.find(':') + 1));
    } else if (key.starts_with("comment")) {
      comment.clear();
    } else if ((!split || is_comment) && !only_of(line, "#-=*:_ ")) {
      comment = line;
    }
  }
};

void name_level(Level& level, const Notes& above, const Notes& below) {
  for (const std::string& name : {below.title, above.title, above.comment, below.comment}) {
    if (level.name.empty()) level.name = printable(name);
  }
  const std::string& author = below.author.empty() ? above.author : below.author;
  if (author.empty()) return;
  append_json_string(level.meta = author_start, printable(author));
  level.meta += '}';
}

GridText rows_of(const Source& source, std::string_view board) {
  GridText grid{.base = BaseLegend::sokoban};
  while (!board.empty()) {
    const std::string_view line = take_line(board);
    const std::string_view row = between(begin_of(line), end_of(trim(line)));
    if (const std::size_t bad = row.find_first_not_of(cell_characters); bad != npos) {
      source.fail(&row[bad],
                  is_digit(row[bad]) || row[bad] == '|'
                      ? "rows with counts, such as 4#, are not read; write each cell"
                      : fmt::format("unknown character {}: a Sokoban board has # @ + $ * . and a "
                                    "space, - or _ for floor",
                                    quote(first_character(row.substr(bad)))));
    }
    grid.rows.push_back(row);
    grid.padded_width = std::max<std::int64_t>(grid.padded_width, std::ssize(row));
  }
  if (grid.padded_width * std::ssize(grid.rows) > 16 * std::ssize(source.text) + (1 << 16)) {
    source.fail(begin_of(grid.rows[0]), "the rows of this board differ too much in length");
  }
  return grid;
}

/// A cell on the rim that the player could walk to, if there were no blocks.
std::optional<Cell> leak_of(const Level& level) {
  Board unseen = level.board;
  for (std::vector<Cell> open{level.pieces[0].at}; !open.empty();) {
    const Cell at = open.back();
    open.pop_back();
    for (const Direction way : all_directions) {
      const Cell next = next_to(at, way);
      if (!unseen.contains(next)) return at;
      if (unseen.tile(next) == Tile::wall) continue;
      unseen.set_tile(next, Tile::wall);
      open.push_back(next);
    }
  }
  return std::nullopt;
}

std::string rows_text(const Level& level) {
  std::vector<std::string> rows(static_cast<std::size_t>(level.board.rows()));
  for (std::int32_t row = 0; row < level.board.rows(); ++row) {
    append_row(rows[static_cast<std::size_t>(row)], level.board, row, " #");
  }
  const auto put = [&](Cell at, char plain, char on_target) {
    char& cell = rows[static_cast<std::size_t>(at.row)][static_cast<std::size_t>(at.col)];
    cell = cell == '.' ? on_target : plain;
  };
  for (const Cell at : level.targets) put(at, '.', '.');
  for (const Cell at : level.blocks) put(at, '$', '*');
  put(level.pieces[0].at, '@', '+');
  // Spaces at the end of a row do not count, so the full width needs a floor that shows.
  const auto ends_blank = [](const std::string& row) { return row.back() == ' '; };
  if (std::ranges::all_of(rows, ends_blank)) rows[0].back() = '-';
  std::string out;
  for (const std::string& row : rows) out.append(row, 0, row.find_last_not_of(' ') + 1) += '\n';
  return out;
}

/// Empty unless `meta` starts as name_level() writes it.
std::string author_in(const std::string& meta) {
  if (!meta.starts_with(author_start) || meta[author_start.size()] != '"') return "";
  const std::string_view rest = std::string_view(meta).substr(author_start.size());
  return unescape(rest.substr(1, closing_quote(rest) - 1));
}

/// Why the format cannot hold a level that has only its features. Empty if that is not plain yet.
std::string_view obstacle_in(const Level& level) {
  if (level.settings.rules != Rules::walk) return "any rules but walk";
  if (!level.goals.empty()) return "goals";
  if (level.pieces.empty() || level.targets.empty()) return "a level with no start or no target";
  if (level.pieces[0].name != default_piece) return "the name of a piece";
  return leak_of(level) ? "a level that walls do not enclose" : "";
}

}  // namespace

bool starts_board(std::string_view line) {
  line = trim(line);
  if (!contains(line, '#')) return false;
  // A whole board on one line, with counts, must not be skipped as a comment.
  return only_of(line, cell_characters) ||
         (only_of(line, "#@+$*. -_0123456789|()") && line.find_first_of("$*") != npos &&
          contains(line, '|'));
}

bool continues_board(std::string_view line) {
  line = trim(line);
  const std::size_t first = line.find_first_not_of("-_ ");
  return first != npos && (line[first] == '#' || starts_board(line) ||
                           (only_of(line, cell_characters) && !only_of(line, "*.pPbB")));
}

Level read(const Source& source, std::string_view board, GridTrace* trace) {
  GridText grid = rows_of(source, board);
  const SymbolTable& symbols = SymbolTable::of(BaseLegend::sokoban);
  Level level = read_grid(source, grid, symbols).finish(source);
  level.settings.rules = Rules::walk;
  if (level.pieces.empty()) source.fail(begin_of(board), "this board has no player; add @ or +");
  if (level.targets.empty()) source.fail(begin_of(board), "this board has no target; add . or *");
  check_placed(source, grid, level);
  // Where short rows end is a guess, which is harmless only behind walls.
  if (const std::optional<Cell> leak = leak_of(level)) {
    const std::string_view row = grid.rows[static_cast<std::size_t>(leak->row)];
    source.fail(begin_of(row) + std::min<std::size_t>(leak->col, row.size()),
                "the player can walk off the board here; close the wall");
  }
  name_level(level, Notes(between(begin_of(source.text), begin_of(board))),
             Notes(between(end_of(board), end_of(source.text))));
  if (trace != nullptr) *trace = {std::move(grid), {SharedSymbols(), &symbols}};
  return level;
}

std::string write(const Level& level) {
  check_writable(level, plain_sokoban, "a Sokoban file");
  std::string_view obstacle = obstacle_in(level);
  if (obstacle.empty()) {
    std::string out = rows_text(level);
    if (!level.name.empty()) out += fmt::format("Title: {}\n", printable(level.name));
    if (const std::string author = author_in(level.meta); !author.empty()) {
      out += fmt::format("Author: {}\n", printable(author));
    }
    obstacle = "a row with no wall in it";
    try {
      const Level reread = parse(out);
      if (reread == level) return out;
      if (reread.name != level.name) obstacle = "this name";
      if (reread.meta != level.meta) obstacle = "any meta but an author";
    } catch (const Error&) {
      obstacle = "the rows of this board";
    }
  }
  throw Error(fmt::format("a Sokoban file cannot hold {}; write .txt or .json", obstacle));
}

std::optional<std::string> lurd(const Level& level, const Route& route) {
  constexpr Features played_alike(plain_sokoban, Tile::bedrock, Edge::wall, Minimize::moves,
                                  Minimize::pushes, Minimize::distance, Win::any, Win::all,
                                  Push::shove, Feature::move_cap, Feature::break_cap);
  if (level.targets.empty() || level.pieces.size() != 1 || !level.goals.empty() ||
      level.settings.rules != Rules::walk || level.settings.max_breaks.value_or(0) > 0 ||
      !features_of(level).within(played_alike)) {
    return std::nullopt;
  }
  std::string letters;
  std::set<Cell> blocks(level.blocks.begin(), level.blocks.end());
  Cell at = level.pieces[0].at;
  for (const Move move : route) {
    at = next_to(at, move.direction);
    const bool pushes = blocks.erase(at) > 0;
    if (pushes) blocks.insert(next_to(at, move.direction));
    letters += pushes ? letter_of(move.direction) : to_lower(letter_of(move.direction));
  }
  return letters;
}

}  // namespace carom::sokoban
