#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "carom/formats.hpp"
#include "carom/names.hpp"
#include "formats/cell_meanings.hpp"
#include "formats/costs.hpp"
#include "formats/grid/rows.hpp"
#include "formats/stored_meta.hpp"
#include "formats/text/drawing.hpp"
#include "formats/text/text.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// A symbol for each of the level's own tiles, and for each cell that holds more than a tile.
class Markers {
 public:
  explicit Markers(const Level& level) : own_(level.board.tile_kinds()) {
    for_each_tile_in_use(level.board, [&](Tile tile, const TileType& type) {
      if (!is_own(tile)) return;
      // Any other character might be taken for a separator, a line or a formula.
      const char wish = type.symbol.size() == 1 ? type.symbol[0] : ' ';
      const bool suits = is_letter(wish) || is_digit(wish) || contains("%&!?~/\\", wish);
      own_[static_cast<std::size_t>(tile)] =
          symbol_for(meaning_of(level.board, tile), suits ? type.symbol : "");
    });
    for (const auto& [at, meaning] : marked_cells(level)) {
      cells_.emplace_back(at, symbol_for(meaning, wish_of(meaning)));
    }
  }

  [[nodiscard]] std::size_t symbol_width() const { return symbol_width_; }

  void append_legend(std::string& out) const {
    std::string_view separator = "legend: ";
    for (const auto& [meaning, symbol] : symbols_) {
      if (!fixed_symbol(meaning).empty()) continue;
      out.append(std::exchange(separator, ", ")).append(symbol).append("=").append(meaning);
    }
    if (separator == ", ") out += '\n';
  }

  /// The next row, with symbol_width() characters for each cell.
  std::string_view next_row(const Board& board) {
    row_text_.clear();
    append_row(row_text_, board, row_);
    if (symbol_width_ > 1) {
      const std::string tiles = std::exchange(row_text_, {});
      for (const char tile : tiles) row_text_.append(1, tile).append(symbol_width_ - 1, ' ');
    }
    for (std::int32_t col = 0; own_.size() > tile_count() && col < board.cols(); ++col) {
      char& cell = row_text_[static_cast<std::size_t>(col) * symbol_width_];
      if (cell != unlisted_symbol) continue;
      std::ranges::copy(own_[static_cast<std::size_t>(board.tile({row_, col}))], &cell);
    }
    for (; next_cell_ < cells_.size() && cells_[next_cell_].first.row == row_; ++next_cell_) {
      const auto& [at, symbol] = cells_[next_cell_];
      char* cell = &row_text_[static_cast<std::size_t>(at.col) * symbol_width_];
      std::fill_n(cell, symbol_width_, ' ');
      std::ranges::copy(symbol, cell);
    }
    ++row_;
    return row_text_;
  }

 private:
  static std::string fixed_symbol(std::string_view meaning) {
    if (meaning == "start") return {start_symbol};
    if (meaning == "goal") return {goal_symbol};
    if (meaning == "block") return {block_symbol};
    return "";
  }

  /// A piece takes its initial, and its goal the capital, where those are free.
  static std::string wish_of(const Meaning& meaning) {
    std::string wish = meaning.piece.substr(0, 1);
    if (meaning.slant) wish = symbol_of(*meaning.slant);
    if (wish.empty() && meaning.target) wish = meaning.block ? "T" : "t";
    if (wish.empty() && !meaning.goals.empty() && meaning.goals[0] != any_piece) {
      wish = to_upper(meaning.goals[0][0]);
    }
    return only_digits(wish) ? "" : wish;
  }

  std::string_view symbol_for(const Meaning& meaning, const std::string& wish) {
    const auto [entry, is_new] = symbols_.try_emplace(to_string(meaning));
    if (is_new) entry->second = fixed_symbol(entry->first);
    if (entry->second.empty()) entry->second = choose_symbol(wish);
    symbol_width_ = std::max(symbol_width_, entry->second.size());
    return entry->second;
  }

  std::string choose_symbol(const std::string& wish) {
    for (const char symbol : wish + "ABCEHIJKLMNPQTUVWYZabcehijklmnpqtuwyz") {
      const bool is_reserved = symbol == start_symbol || symbol == goal_symbol || symbol == 'v' ||
                               contains(lower_case(tile_symbols()), to_lower(symbol));
      if (is_reserved || contains(taken_, symbol)) continue;
      taken_ += symbol;
      return {symbol};
    }
    return fmt::format("k{}", symbols_.size());
  }

  /// By the text of their meaning.
  std::map<std::string, std::string> symbols_;
  std::vector<std::pair<Cell, std::string_view>> cells_;
  /// By the row of the tile.
  std::vector<std::string_view> own_;
  std::string taken_;
  std::size_t symbol_width_ = 1;
  std::string row_text_;
  std::int32_t row_ = 0;
  std::size_t next_cell_ = 0;
};

std::string header_of(const Level& level, const Markers& markers) {
  std::string out = version_of(level) == 1 ? "" : "carom: 2\n";
  if (const std::string& name = level.name; !name.empty()) {
    out += "name: ";
    if (trim(name) == name && name[0] != '"' && !contains(",;", name.back()) &&
        printable(name) == name) {
      out += name;
    } else {
      append_json_string(out, name);
    }
    out += '\n';
  }
  for (const std::string_view key : setting_keys) {
    if (const std::optional<std::string> value = level.settings.get(key)) {
      out.append(key).append(": ").append(*value) += '\n';
    }
  }
  if (!level.meta.empty()) out.append("meta: ").append(checked_meta(level.meta)) += '\n';
  markers.append_legend(out);
  if (level.board.has_costs()) out.append("costs: ").append(write_costs(level.board)) += '\n';
  return out;
}

}  // namespace

std::string to_text(const Level& level) {
  check_writable(level, written_features, "text");
  const Board& board = level.board;
  Markers markers(level);
  const std::size_t width = markers.symbol_width();
  std::string out = header_of(level, markers);
  if (!has_thin_walls(board) && width == 1) {
    out.reserve(out.size() +
                static_cast<std::size_t>(std::int64_t{board.rows()} * (board.cols() + 1)));
    for (std::int32_t row = 0; row < board.rows(); ++row)
      out.append(markers.next_row(board)) += '\n';
    return out;
  }
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    append_posts(out, board, row, width);
    append_drawn_row(out, board, row, markers.next_row(board), width);
  }
  append_posts(out, board, board.rows(), width);
  return out;
}

std::string to_table(const Level& level, char separator) {
  check_writable(level, written_features.without(Features(Feature::thin_walls)), "a table");
  const Board& board = level.board;
  Markers markers(level);
  const std::size_t width = markers.symbol_width();
  // With no separator in a row, a longer symbol would be read as several cells.
  if (width > 1 && board.cols() == 1) {
    throw Error("a table of one column has too few letters for this level; write .txt or .json");
  }
  // Each key line is one cell, so that no part of it is a formula to a spreadsheet.
  std::string out;
  for (const char c : header_of(level, markers)) {
    if (out.empty() || out.back() == '\n') out += '"';
    if (c == '"' || c == '\n') out += '"';
    out += c;
  }
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    const std::string_view cells = markers.next_row(board);
    for (std::size_t at = 0; at < cells.size(); at += width) {
      out.append(trim(cells.substr(at, width))) += separator;
    }
    out.back() = '\n';
  }
  return out;
}

}  // namespace carom
