#include "formats/moving_ai.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/grid/rows.hpp"
#include "model/board_planes.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

struct Side {
  std::int64_t cells = 0;
  const char* place = nullptr;
};

struct Header {
  Side height;
  Side width;
};

Header take_header(const Source& source, std::string_view& text) {
  Header header;
  while (true) {
    if (text.empty()) source.fail(begin_of(text), "the header ends without the line 'map'");
    const std::string_view line = trim(take_line(text));
    std::string_view value = line;
    const std::string key = lower_case(take_word(value));
    value = trim(value);
    if (key.empty() || key == "type") continue;
    if (key == "map" && value.empty()) {
      if (header.height.place != nullptr && header.width.place != nullptr) return header;
      source.fail(begin_of(line), "the header must give 'height' and 'width' before 'map'");
    }
    if (key != "height" && key != "width") {
      source.fail(begin_of(line), "expected 'height', 'width' or 'map', but found " + quote(line));
    }
    Side& side = key == "height" ? header.height : header.width;
    if (side.place != nullptr) source.fail(begin_of(line), "the " + key + " is given twice");
    side = {parse_integer(value).value_or(0), begin_of(value)};
    if (side.cells < 1 || side.cells > max_board_side) {
      source.fail(side.place, fmt::format("the {} must be a number from 1 to {}, not {}", key,
                                          max_board_side, quote(value)));
    }
  }
}

/// Maps draw most of their walls with @ or most with T, for trees.
char common_wall(const GridText& grid) {
  std::int64_t lead = 0;
  for (std::size_t row = 0; row < grid.rows.size(); row += grid.rows.size() / 8 + 1) {
    lead += std::ranges::count(grid.rows[row], 'T') - std::ranges::count(grid.rows[row], '@');
  }
  return lead > 0 ? 'T' : '@';
}

}  // namespace

Level read_moving_ai(const Source& source, const Legend& legend, GridTrace* trace) {
  std::string_view text = source.text;
  const Header header = take_header(source, text);
  source.placing(header.height.place,
                 [&] { check_board_size(header.height.cells, header.width.cells); });

  GridText grid;
  while (!text.empty()) {
    const std::string_view row = trim(take_line(text));
    if (row.empty()) continue;
    if (std::ssize(grid.rows) == header.height.cells) {
      source.fail(begin_of(row), fmt::format("the header promises {}, but there are more; correct "
                                             "the height",
                                             counted(header.height.cells, "row")));
    }
    grid.rows.push_back(row);
  }
  if (std::ssize(grid.rows) < header.height.cells) {
    source.fail(header.height.place,
                fmt::format("the header promises {}, but the file holds {}; it may be cut short",
                            counted(header.height.cells, "row"), grid.rows.size()));
  }
  if (const std::int64_t cells = count_cells(grid, grid.rows[0]); cells != header.width.cells) {
    source.fail(end_of(grid.rows[0]), fmt::format("the header promises {} a row, but this has {}",
                                                  counted(header.width.cells, "cell"), cells));
  }

  const auto symbols =
      std::make_shared<const SymbolTable>(legend, BaseLegend::moving_ai, common_wall(grid));
  Level level = read_grid(source, grid, *symbols).finish(source);
  check_placed(source, grid, level);
  level.settings.rules = Rules::walk;
  if (trace != nullptr) *trace = {std::move(grid), symbols};
  return level;
}

std::string write_moving_ai(const Level& level) {
  check_writable(level, Features(Tile::floor, Tile::wall, Rules::walk, Feature::several_pieces),
                 "a Moving AI map");
  const bool has_ends = !level.pieces.empty() || !level.goals.empty();
  if (has_ends || !level.name.empty() || !level.meta.empty()) {
    throw Error(fmt::format("a Moving AI map cannot hold {}; write .txt or .json",
                            has_ends ? "a start or a goal" : "a name or meta"));
  }
  const Board& board = level.board;
  std::string out =
      fmt::format("type octile\nheight {}\nwidth {}\nmap\n", board.rows(), board.cols());
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    append_row(out, board, row, ".@");
    out += '\n';
  }
  return out;
}

}  // namespace carom
