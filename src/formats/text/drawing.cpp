#include "formats/text/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "model/board_planes.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// Posts that are left out are looked for at most this far apart. Wider spaces are rooms.
constexpr std::size_t widest_pitch = 6;

bool is_box(std::string_view c) {
  return c.size() == 3 && c >= "─" && c <= "╿" && (c < "╱" || c > "╳");
}
bool is_box_among(std::string_view c, std::string_view list) {
  return is_box(c) && list.find(c) != npos;
}

/// + for a post, - and | for walls, a space, or ? for anything else. A line of cells has no `post`.
char part_of(std::string_view c, std::string_view post) {
  if (c == " " || c == "|") return c[0];
  if (is_box(c)) return is_box_among(c, "─━═") ? '-' : is_box_among(c, "│┃║") ? '|' : '+';
  if (!post.empty() && (c == "-" || c == "=")) return '-';
  if (post == "." && (c == ":" || c == "'")) return '+';
  return c == post ? '+' : trim(c).empty() ? ' ' : '?';
}

/// One byte for each character, without the spaces at the end.
template <class PartOf>
std::string shape_of(std::string_view line, const PartOf& part) {
  std::string shape;
  shape.reserve(line.size());
  for (std::string_view c; !line.empty(); line.remove_prefix(c.size())) {
    c = is_ascii(line[0]) ? line.substr(0, 1) : first_character(line);
    shape += part(c);
  }
  shape.erase(shape.find_last_not_of(' ') + 1);
  return shape;
}

bool is_solid(const Meaning* meaning) {
  return meaning != nullptr &&
         built_in_tiles()[static_cast<std::size_t>(meaning->tile)].is(Entry::solid);
}

bool wants_characters(const SymbolTable& symbols) {
  return symbols.given().grid() && symbols.given().grid()->is_pixels();
}

/// Even lines hold posts, and odd lines cells.
class DrawingReader {
 public:
  DrawingReader(const Source& source, const std::vector<std::string_view>& lines,
                std::string_view post, GridText& grid)
      : source_(source), grid_(grid), posts_(grid.posts), is_boxed_(is_box(post)) {
    grid.syntax = CellSyntax::drawn;
    // Box-drawing characters may leave the lines of cells out, since a post shows its walls.
    const bool is_compact =
        is_boxed_ && shape_of(lines[1], [](auto c) { return part_of(c, ""); }).find('+') != npos;
    for (const std::string_view line : lines) {
      if (is_compact && !lines_.empty()) {
        const std::string_view above = lines_.back();
        add(above.substr(above.size()), shape_of(above, [](auto c) {
              return is_box_among(c, "│┃║┌┏╔╭┐┓╗╮├┣╠┤┫╣┬┳╦┼╋╬╷╻") ? '|' : ' ';
            }));
      }
      const std::string_view own_post = lines_.size() % 2 == 0 ? post : "";
      add(line, shape_of(line, [&](auto c) { return part_of(c, own_post); }));
    }
    find_posts(is_compact);
  }

  std::vector<ThinWall> read() {
    if (posts_.size() < 2) fail(0, 0, "a drawn grid has a post, such as +, at every corner");
    if (lines_.size() < 3 || lines_.size() % 2 == 0) {
      source_.fail(
          begin_of(trim(lines_.back())),
          "a drawn grid has a line of posts, such as +, above and below each row of cells");
    }
    source_.placing(begin_of(lines_[0]),
                    [&] { check_board_size(std::ssize(lines_) / 2, std::ssize(posts_) - 1); });
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      for (const std::size_t from : {std::size_t{0}, posts_.back() + 1}) {
        const std::size_t column = shapes_[line].find_first_not_of(' ', from);
        if (column == npos || (column >= posts_.front() && column <= posts_.back())) continue;
        fail(line, column, "this lies outside the posts of the drawn grid's top line");
      }
      line % 2 == 0 ? read_posts(line) : read_cells(line);
    }
    return std::move(walls_);
  }

  [[nodiscard]] bool has_every_post() const { return has_every_post_; }

 private:
  void add(std::string_view line, std::string shape) {
    lines_.push_back(line);
    shapes_.push_back(std::move(shape));
  }

  [[nodiscard]] char at(std::size_t line, std::size_t column) const {
    return column < shapes_[line].size() ? shapes_[line][column] : ' ';
  }

  /// Those of the top line; or, where some corners lack one, evenly spaced columns that explain
  /// every post and upright wall.
  void find_posts(bool is_compact) {
    for (std::size_t column = 0; column < shapes_[0].size(); ++column) {
      if (shapes_[0][column] == '+') posts_.push_back(column);
    }
    bool is_complete = true;
    for (std::size_t line = 0; line < shapes_.size(); line += 2) {
      if (shapes_[line].find_first_of("+-") == npos) return;
      is_complete = is_complete && std::ranges::count(shapes_[line], '+') == std::ssize(posts_) &&
                    std::ranges::all_of(posts_, [&](auto post) { return at(line, post) == '+'; });
    }
    if (is_complete && !is_compact) return;

    std::vector<std::size_t> marks;
    for (const std::string& shape : shapes_) {
      for (std::size_t column = 0; column < shape.size(); ++column) {
        if (shape[column] == '+' || shape[column] == '|') marks.push_back(column);
      }
    }
    std::ranges::sort(marks);
    marks.erase(std::ranges::unique(marks).begin(), marks.end());
    std::size_t pitch = 0;
    for (const std::size_t mark : marks) pitch = std::gcd(pitch, mark - marks[0]);
    // Cells that are one line high are narrow.
    if (is_compact) posts_.clear();
    if (pitch < 2 || pitch > (is_compact ? 3 : widest_pitch)) return;
    const std::size_t count = (marks.back() - marks[0]) / pitch + 1;
    // One mistyped + must not halve every cell, nor a small file make a huge board.
    if ((!is_boxed_ && marks.size() * 4 < count * 3) ||
        count * lines_.size() > 4 * source_.text.size()) {
      return;
    }
    has_every_post_ = false;
    posts_.clear();
    for (std::size_t index = 0; index < count; ++index) posts_.push_back(marks[0] + index * pitch);
  }

  void expect_post(bool is_there, std::size_t line, std::size_t column) const {
    if (is_there) return;
    fail(line, column, "expected + here, or a post like the first: each corner of a cell has one");
  }

  void read_posts(std::size_t line) {
    for (const std::size_t post : posts_) {
      expect_post(has_every_post_ ? at(line, post) == '+' : at(line, post) != '?', line, post);
    }
    const auto row = static_cast<std::int32_t>(line / 2);
    for (std::size_t col = 0; col + 1 < posts_.size(); ++col) {
      const std::size_t left = posts_[col];
      const std::size_t right = posts_[col + 1];
      if (right == left + 1) fail(line, right, "there is no room for a cell between these posts");
      bool is_wall = false;
      for (std::size_t column = left + 1; column < right; ++column) {
        const char part = at(line, column);
        is_wall |= part == '-';
        // With posts left out, half a wall shows that the cells are narrower than they seemed.
        const bool is_half = !has_every_post_ && part != at(line, left + right - column);
        if ((part == '-' || part == ' ') && !is_half) continue;
        fail(line, column,
             "expected - for a thin wall, or spaces, from one post to the next; a start or a goal "
             "goes inside a cell");
      }
      if (!is_wall) continue;
      for (const std::size_t end : {left, right}) {
        expect_post(is_boxed_ || at(line, end) != ' ', line, end);
      }
      const Cell below{row, static_cast<std::int32_t>(col)};
      walls_.push_back(row == 0 ? ThinWall{below, Direction::up}
                                : ThinWall{{row - 1, below.col}, Direction::down});
    }
  }

  void read_cells(std::size_t line) {
    for (std::size_t col = 0; col < posts_.size(); ++col) {
      const std::size_t post = posts_[col];
      if (at(line, post) == ' ') continue;
      if (at(line, post) != '|') fail(line, post, "expected | for a thin wall, or a space");
      expect_post(at(line - 1, post) != '-', line - 1, post);
      expect_post(at(line + 1, post) != '-', line + 1, post);
      expect_post(at(line - 1, post) != ' ' || at(line + 1, post) != ' ', line - 1, post);
      const Cell after{static_cast<std::int32_t>(line / 2), static_cast<std::int32_t>(col)};
      walls_.push_back(col == 0 ? ThinWall{after, Direction::left}
                                : ThinWall{{after.row, after.col - 1}, Direction::right});
    }
    grid_.rows.push_back(lines_[line]);
  }

  [[noreturn]] void fail(std::size_t line, std::size_t column, const char* message) const {
    std::string_view rest = lines_[line];
    for (; column > 0 && !rest.empty(); --column) rest.remove_prefix(first_character(rest).size());
    source_.fail(begin_of(rest), message);
  }

  const Source& source_;
  GridText& grid_;
  std::vector<std::size_t>& posts_;
  bool is_boxed_;
  bool has_every_post_ = true;
  std::vector<std::string_view> lines_;
  std::vector<std::string> shapes_;
  std::vector<ThinWall> walls_;
};

/// Under `other`, a wall or a room full of characters would pass for one cell.
void check_cells(const Source& source, const GridText& grid, const SymbolTable& symbols) {
  for (const std::string_view row : grid.rows) {
    for (CellScanner cell(grid, row); cell.next();) {
      const std::string_view symbol = cell.symbol();
      const bool is_one = first_character(symbol) == symbol && part_of(symbol, "") == '?';
      if (is_one || symbols.knows(symbol)) continue;
      source.fail(begin_of(cell.raw()), quote(symbol) + " is not one cell of a drawn grid");
    }
  }
}

bool has_upright_walls(const std::vector<std::string_view>& lines) {
  return std::ranges::any_of(lines, [](std::string_view line) {
    return contains(line, '|') || line.find("\xE2\x94") != npos || line.find("║") != npos;
  });
}

}  // namespace

void check_lines(const Source& source, const std::vector<std::string_view>& lines,
                 const SymbolTable& symbols) {
  const std::string_view top = trim(lines[0]);
  // An underscore is then an open cell with a wall under it, which no legend can say.
  const bool has_underscores =
      contains(lines.back(), '_') && std::ranges::count(top, '_') * 3 > std::ssize(top);
  const auto is_wall = [&](std::string_view dash) {
    return (top.find(dash) != npos || lines.back().find(dash) != npos) &&
           is_solid(symbols.find(dash));
  };
  const bool has_dashes =
      !symbols.given().empty() && (is_wall("-") || is_wall("─") || is_wall("━") || is_wall("═"));
  if ((!has_underscores && !has_dashes) || wants_characters(symbols) || !has_upright_walls(lines)) {
    return;
  }
  const std::string message = fmt::format(
      "this looks like a maze drawn with {}, but is read in cells only as text with a post at "
      "every "
      "corner, as in +--+--+",
      has_underscores ? "_ and |" : "lines");
  if (has_underscores && symbols.given().find("_") == nullptr) source.fail(begin_of(top), message);
  source.note(begin_of(top), message + "; here each character counts as a cell");
}

bool starts_drawing(std::string_view line, const SymbolTable& symbols) {
  line = trim(line);
  if (line.size() < 3 || wants_characters(symbols)) return false;
  if (line[0] == '+' && contains("- ", line[1]) && !symbols.knows('+')) return true;
  const std::string_view post = first_character(line);
  if (!is_box(post) && !contains(line, '-') && !contains(line, '=')) return false;
  // Posts and dashes alone, none of which the legend makes anything but a wall.
  bool has_dash = false;
  const std::string shape = shape_of(line, [&](std::string_view c) {
    const char part = part_of(c, post);
    const Meaning* meaning = part == '-' ? symbols.find(c) : symbols.given().find(c);
    has_dash |= part == '-';
    return part == ' ' || meaning == nullptr || is_solid(meaning) ? part : '?';
  });
  return has_dash && !contains(shape, '?') && (is_box(post) || shape[0] == '+');
}

std::optional<std::vector<ThinWall>> read_drawing(const Source& source,
                                                  const std::vector<std::string_view>& lines,
                                                  const SymbolTable& symbols, GridText& grid) {
  if (!starts_drawing(lines[0], symbols)) {
    check_lines(source, lines, symbols);
    return std::nullopt;
  }
  const std::string_view post = first_character(trim(lines[0]));
  const bool is_own = post == "+" && !symbols.knows('+');
  if (!is_own && (lines.size() < 2 || !has_upright_walls(lines))) return std::nullopt;
  // A legend that makes walls of the lines may be for a map with a frame or with rooms.
  const bool may_be_map = !is_own && is_solid(symbols.find(post));
  GridText drawn;
  DrawingReader reader(source, lines, post, drawn);
  const std::vector<std::size_t>& posts = drawn.posts;
  if (may_be_map && posts.size() == 2) return std::nullopt;
  try {
    std::vector<ThinWall> walls = reader.read();
    if (may_be_map || symbols.given().other() != nullptr) check_cells(source, drawn, symbols);
    if (symbols.given().find(post) != nullptr && posts[1] == posts[0] + 2) {
      source.fail(begin_of(post), "the legend makes a cell of its posts; leave those out of it");
    }
    if (!is_own || !reader.has_every_post()) {
      source.note(begin_of(post), fmt::format("read a maze drawn with lines as {} and {} of cells",
                                              counted(std::ssize(drawn.rows), "row"),
                                              counted(std::ssize(posts) - 1, "column")));
    }
    grid = std::move(drawn);
    return walls;
  } catch (const Error& error) {
    if (!may_be_map) throw;
    source.note(begin_of(post),
                fmt::format("each character counts as a cell, since this does not read as a maze "
                            "drawn with lines like +--+ (line {}: {})",
                            error.where().line, error.message()));
    return std::nullopt;
  }
}

void append_posts(std::string& out, const Board& board, std::int32_t row,
                  std::size_t symbol_width) {
  for (std::int32_t col = 0; col < board.cols(); ++col) {
    const bool is_wall = row == 0 ? board.thin_wall({0, col}, Direction::up)
                                  : board.thin_wall({row - 1, col}, Direction::down);
    out.append("+").append(symbol_width + 2, is_wall ? '-' : ' ');
  }
  out += "+\n";
}

void append_drawn_row(std::string& out, const Board& board, std::int32_t row,
                      std::string_view symbols, std::size_t symbol_width) {
  for (std::int32_t col = 0; col < board.cols(); ++col) {
    out += board.thin_wall({row, col}, Direction::left) ? "| " : "  ";
    out.append(symbols.substr(static_cast<std::size_t>(col) * symbol_width, symbol_width)) += ' ';
  }
  if (board.thin_wall({row, board.cols() - 1}, Direction::right)) out += '|';
  while (out.back() == ' ') out.pop_back();
  out += '\n';
}

}  // namespace carom
