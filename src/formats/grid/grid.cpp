#include "formats/grid/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "carom/names.hpp"
#include "formats/cell_meanings.hpp"
#include "formats/costs.hpp"
#include "formats/grid/advice.hpp"
#include "formats/grid/rows.hpp"
#include "model/board_planes.hpp"
#include "model/checks.hpp"
#include "model/geometry.hpp"
#include "model/terrain.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// A symbol with no meaning.
struct UnreadCell {
  std::string symbol;
  const char* at = nullptr;
};

class GridReader {
 public:
  GridReader(const Source& source, const GridText& grid, const SymbolTable& symbols,
             const Board& own)
      : source_(source), grid_(grid), symbols_(symbols), own_(own) {}

  /// Stops at the first symbol that has no meaning. That is no Error yet: another legend may fit.
  std::optional<UnreadCell> read_rows() {
    for (const std::string_view row : grid_.rows) {
      row_start_ = builder_.cells();
      const bool is_packed = grid_.syntax == CellSyntax::packed ||
                             (grid_.syntax == CellSyntax::escaped && !contains(row, '\\'));
      if (auto unread = is_packed ? read_packed(row) : read_cells(row)) return unread;
      end_row(row);
    }
    return std::nullopt;
  }

  GridContents finish() && {
    contents_.level.board = std::move(builder_).finish(row_, cols_);
    own_.give_to(contents_.level.board);
    if (symbols_.given().reads_costs()) {
      costs_.resize(static_cast<std::size_t>(cell_count(contents_.level.board)), 1);
      contents_.level.board.add_costs({}, costs_);
    }
    for (Deflector& deflector : deflectors_) {
      contents_.level.board.set_deflector(std::move(deflector));
    }
    return std::move(contents_);
  }

 private:
  std::optional<UnreadCell> read_packed(std::string_view row) {
    while (true) {
      row.remove_prefix(builder_.append(row, symbols_.plain_tiles()));
      if (row.empty()) break;
      const std::string_view symbol = first_character(row);
      if (!add(symbol, begin_of(row))) return UnreadCell{std::string(symbol), begin_of(row)};
      row.remove_prefix(symbol.size());
    }
    while (builder_.cells() - row_start_ < grid_.padded_width && add(" ", begin_of(row))) {
    }
    return std::nullopt;
  }

  std::optional<UnreadCell> read_cells(std::string_view row) {
    for (CellScanner cell(grid_, row); cell.next();) {
      if (!add(cell.symbol(), begin_of(cell.raw()))) {
        return UnreadCell{std::string(cell.symbol()), begin_of(cell.raw())};
      }
    }
    return std::nullopt;
  }

  bool add(std::string_view symbol, const char* place) {
    const Meaning* meaning = symbols_.find(symbol);
    if (meaning == nullptr) return false;
    if (symbols_.is_cost(meaning)) add_cost(*parse_cost(symbol), place);
    if (meaning->has_marks()) add_markers(*meaning, place);
    builder_.append(source_.placing(place, [&] { return own_.tile_for(*meaning, symbol); }));
    return true;
  }

  [[nodiscard]] Cell next_cell() const {
    return {row_,
            static_cast<std::int32_t>(std::min(builder_.cells() - row_start_, max_board_side))};
  }

  void add_cost(double cost, const char* place) {
    if (!is_wall_cost(cost)) source_.placing(place, [&] { check_cost(cost, next_cell()); });
    costs_.resize(static_cast<std::size_t>(builder_.cells()), 1);
    costs_.push_back(cost);
  }

  void add_markers(const Meaning& meaning, const char* place) {
    const Cell at = next_cell();
    Level& level = contents_.level;
    if (!meaning.piece.empty()) {
      for (const Piece& piece : level.pieces) {
        if (piece.name != meaning.piece) continue;
        source_.fail(place, fmt::format("a second start for {}, which starts at {} already; keep "
                                        "one, and leave a blank line between levels",
                                        quote(piece.name), to_string(piece.at)));
      }
      level.pieces.push_back({at, meaning.piece});
      contents_.piece_places.push_back(place);
      if (level.pieces.size() > max_pieces) {
        source_.fail(place,
                     fmt::format("too many pieces: a level has at most {} pieces", max_pieces));
      }
    }
    for (const std::string& piece : meaning.goals) {
      level.goals.push_back({at, piece});
      if (piece != any_piece || !meaning.is_version_1()) {
        contents_.goal_places.emplace_back(level.goals.back(), place);
      }
    }
    if (meaning.block) level.blocks.push_back(at);
    if (meaning.target) level.targets.push_back(at);
    if (meaning.slant) deflectors_.push_back({at, *meaning.slant, meaning.colour});
  }

  void end_row(std::string_view row) {
    const std::int64_t cells = builder_.cells() - row_start_;
    if (row_++ > 0) {
      if (cells != cols_) fail_ragged(row, cells);
      return;
    }
    cols_ = cells;
    if (cols_ == 0) source_.fail(begin_of(row), "this row has no cells");
    source_.placing(begin_of(row), [&] { check_board_size(std::ssize(grid_.rows), cols_); });
    builder_.reserve(
        std::min(std::ssize(grid_.rows) * cols_, static_cast<std::int64_t>(source_.text.size())));
  }

  [[noreturn]] void fail_ragged(std::string_view row, std::int64_t cells) const {
    CellScanner cell(grid_, row);
    for (std::int64_t col = 0; col <= cols_ && cell.next();) ++col;
    // A space at either end of a row is dropped, here or by an editor, though it may be a door.
    const std::string_view top = grid_.rows[0];
    const char* begin = begin_of(top) - (begin_of(top) == begin_of(source_.text) ? 0 : 1);
    const bool is_walled = cells < cols_ && top.front() == top.back() && top.back() != '.' &&
                           !row.ends_with(top.back());
    const bool may_have_door = grid_.syntax == CellSyntax::packed && !symbols_.knows(' ') &&
                               (is_walled || contains(between(begin, end_of(source_.text)), ' '));
    source_.fail(cells > cols_ ? begin_of(cell.raw()) : end_of(row),
                 fmt::format("ragged row: it has {}, but the first row has {}; make every row the "
                             "same length{}",
                             counted(cells, "cell"), cols_,
                             may_have_door ? ", or if a space at the start or end of a row is a "
                                             "door, give --legend space=floor"
                                           : ""));
  }

  const Source& source_;
  const GridText& grid_;
  const SymbolTable& symbols_;
  OwnTiles own_;
  BoardBuilder builder_;
  GridContents contents_;
  std::vector<Deflector> deflectors_;
  /// Up to the last cell that was a number.
  std::vector<double> costs_;
  std::int64_t row_start_ = 0;
  std::int64_t cols_ = 0;
  std::int32_t row_ = 0;
};

/// A legend is detected only by its own start and goal, so that one slip of the finger in
/// Carom's legend, such as 0 for O, never passes for it.
std::optional<BaseLegend> detect_legend(const GridText& grid) {
  if (holds_any(grid, "#")) return std::nullopt;
  if (holds_any(grid, "G")) {
    if (holds_any(grid, "R") && !holds_any(grid, "S")) return BaseLegend::drg;
  } else if (holds_any(grid, "F") && holds_any(grid, "S")) {
    // With no '.' in sight, 0 or F may well be the floor.
    if (holds_any(grid, ".")) return BaseLegend::zero_sf;
  }
  return std::nullopt;
}

/// Takes strings such as "S . #" and "S,.,#" as separated cells, as such rows are without quotes.
void find_separator_in_strings(GridText& grid, const SymbolTable& symbols) {
  if (grid.syntax != CellSyntax::escaped || grid.rows[0].size() < 3) return;
  const char separator = grid.rows[0][1];
  if (!contains(" ,;", separator) || symbols.knows(separator) || symbols.given().other() != nullptr)
    return;
  const auto alternates = [&](std::string_view row) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      if ((row[at] == separator) != (at % 2 == 1) || row[at] == '\\') return false;
    }
    return row.size() % 2 == 1;
  };
  if (!std::ranges::all_of(grid.rows, alternates)) return;
  grid.syntax = CellSyntax::separated;
  grid.separator = separator;
}

}  // namespace

bool holds_any(const GridText& grid, std::string_view characters) {
  // The little that lies between rows holds no grid characters, save in a comment.
  const std::string_view text = between(begin_of(grid.rows.front()), end_of(grid.rows.back()));
  return std::ranges::any_of(characters, [&](char c) {
    const auto in = [&](std::string_view part) {
      return contains(part, c) || (is_upper(c) && contains(part, to_lower(c)));
    };
    return in(text) && std::ranges::any_of(grid.rows, in);
  });
}

GridContents read_grid(const Source& source, GridText& grid, const SymbolTable& symbols,
                       const Board& own) {
  find_separator_in_strings(grid, symbols);
  GridReader reader(source, grid, symbols, own);
  std::optional<UnreadCell> unread = reader.read_rows();
  if (!unread) return std::move(reader).finish();

  if (const auto base = symbols.given().empty() ? detect_legend(grid) : std::nullopt) {
    grid.base = *base;
    GridReader second_reader(source, grid, SymbolTable::of(*base), own);
    unread = second_reader.read_rows();
    if (!unread) {
      source.note(begin_of(grid.rows.front()),
                  base == BaseLegend::drg
                      ? "detected the legend D R G: D is a wall, R the start and G the goal"
                      : "detected the legend 0 S F: 0 is a wall, S the start and F the goal");
      return std::move(second_reader).finish();
    }
  }
  source.fail(unread->at, describe_unknown(unread->symbol, grid, symbols));
}

void check_placed(const Source& source, const GridText& grid, const Level& level,
                  const std::map<Cell, const char*>& listed) {
  try {
    check_parts(level);
  } catch (const CellError& error) {
    if (listed.contains(error.at)) source.fail(listed.at(error.at), error.message());
    CellScanner cell(grid, grid.rows[static_cast<std::size_t>(error.at.row)]);
    for (std::int32_t col = 0; col <= error.at.col && cell.next();) ++col;
    source.fail(begin_of(cell.raw()), error.message());
  }
}

Level GridContents::finish(const Source& source) && {
  // Only a table of costs has any by now, and it can be nothing but a map to walk on.
  if (level.board.has_costs() && !level.settings.rules) level.settings.rules = Rules::walk;
  for (std::size_t index = 0; index < level.pieces.size(); ++index) {
    source.placing(piece_places[index], [&] { check_piece(level, index); });
  }
  for (const auto& named : goal_places) {
    source.placing(named.second, [&] { check_goal(level, named.first); });
  }
  std::ranges::sort(level.pieces, {}, &Piece::name);
  std::ranges::sort(level.goals, [](const Goal& a, const Goal& b) {
    return std::tie(a.at, a.piece) < std::tie(b.at, b.piece);
  });
  level.goals.erase(std::ranges::unique(level.goals).begin(), level.goals.end());
  return std::move(level);
}

}  // namespace carom
