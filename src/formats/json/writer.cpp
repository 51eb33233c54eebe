#include <algorithm>
#include <tuple>

#include "carom/formats.hpp"
#include "carom/names.hpp"
#include "formats/costs.hpp"
#include "formats/grid/rows.hpp"
#include "formats/json/tile_rows.hpp"
#include "formats/stored_meta.hpp"
#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// Appends "[row,col", for the caller to close.
void open_cell(std::string& out, Cell at) {
  out.append("[").append(std::to_string(at.row)).append(",").append(std::to_string(at.col));
}

/// Appends `,"key":[item,item]`, unless there are none.
template <class Item, class WriteItem>
void append_list(std::string& out, std::string_view key, std::string_view brackets,
                 const std::vector<Item>& items, const WriteItem& write_item) {
  if (items.empty()) return;
  out.append(",\"").append(key).append("\":") += brackets[0];
  for (const Item& item : items) {
    write_item(item);
    out += ',';
  }
  out.back() = brackets[1];
}

void append_settings(std::string& out, const Settings& settings) {
  for (const std::string_view key : setting_keys) {
    const std::optional<std::string> value = settings.get(key);
    if (!value) continue;
    const std::string_view quotes = key.starts_with("max_") || key == "must_turn" ? "" : "\"";
    out.append(",\"").append(key).append("\":").append(quotes).append(*value).append(quotes);
  }
}

/// Gives each cell of the rows from `first` on the character that `symbols` has for its tile.
void spell_own_tiles(std::string& out, std::size_t first, const Board& board,
                     std::vector<std::string> symbols) {
  for (std::string& symbol : symbols) {
    std::string quoted;
    append_json_string(quoted, symbol);
    // Bare, a selector would be read as part of the cell before it.
    symbol = symbol == emoji_selector ? "\\ufe0f" : quoted.substr(1, quoted.size() - 2);
  }
  const std::string rows = out.substr(first);
  out.resize(first);
  const std::size_t stride = static_cast<std::size_t>(board.cols()) + 3;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (rows[index] != unlisted_symbol) {
      out += rows[index];
      continue;
    }
    const Cell at{static_cast<std::int32_t>(index / stride),
                  static_cast<std::int32_t>(index % stride)};
    out += symbols[static_cast<std::size_t>(board.tile(at))];
  }
}

/// Draws S and G where they say all there is to say, and removes those from the lists.
void append_grid(std::string& out, const Board& board, std::vector<Piece>& pieces,
                 std::vector<Goal>& goals) {
  const bool has_own = BoardPlanes::table(board) != nullptr;
  // A level's own tile may have taken the character of any row after the pit.
  const std::string_view plain =
      tile_symbols().substr(0, has_own ? static_cast<std::size_t>(Tile::pit) + 1 : npos);
  out += ",\"grid\":[";
  const std::size_t stride = static_cast<std::size_t>(board.cols()) + 3;
  const std::size_t first = out.size() + 1;
  out.reserve(first + stride * static_cast<std::size_t>(board.rows()) + 64);
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    out += '"';
    append_row(out, board, row, plain);
    out += "\",";
  }
  out.back() = ']';

  const auto symbol_at = [&](Cell at) -> char& {
    return out[first + static_cast<std::size_t>(at.row) * stride +
               static_cast<std::size_t>(at.col)];
  };
  const auto is_free = [&](Cell at) { return symbol_at(at) == symbol_of(Tile::floor); };
  if (pieces.size() == 1 && pieces[0].name == default_piece && is_free(pieces[0].at)) {
    symbol_at(pieces[0].at) = start_symbol;
    pieces.clear();
  }
  const auto is_plain = [&](const Goal& goal) {
    return goal.piece == any_piece && is_free(goal.at);
  };
  if (pieces.empty() && std::ranges::all_of(goals, is_plain)) {
    for (const Goal& goal : goals) symbol_at(goal.at) = goal_symbol;
    goals.clear();
  }
  if (!has_own) return;
  const std::vector<std::string> symbols = json_symbols(board);
  spell_own_tiles(out, first, board, symbols);
  append_tile_rows(out, board, symbols);
}

/// Version 1 has no lists of pieces, so there a cell has an entry for each.
void append_goals(std::string& out, const std::vector<Goal>& goals, int version) {
  std::vector<std::vector<Goal>> entries;
  for (const Goal& goal : goals) {
    if (version == 1 || entries.empty() || entries.back()[0].at != goal.at) entries.emplace_back();
    entries.back().push_back(goal);
  }
  append_list(out, "goals", "[]", entries, [&](const std::vector<Goal>& entry) {
    open_cell(out += "{\"at\":", entry[0].at);
    out += ']';
    if (entry.size() > 1) {
      append_list(out, "piece", "[]", entry,
                  [&](const Goal& goal) { append_json_string(out, goal.piece); });
    } else if (entry[0].piece != any_piece) {
      append_json_string(out += ",\"piece\":", entry[0].piece);
    }
    out += '}';
  });
}

void append_cells(std::string& out, std::string_view key, std::vector<Cell> cells) {
  std::ranges::sort(cells);
  append_list(out, key, "[]", cells, [&](Cell at) {
    open_cell(out, at);
    out += ']';
  });
}

}  // namespace

std::string to_json(const Level& level) {
  check_writable(level, written_features, "JSON");
  const Board& board = level.board;
  std::vector<Piece> pieces = level.pieces;
  std::vector<Goal> goals = level.goals;
  std::ranges::sort(pieces, {}, &Piece::name);
  std::ranges::sort(goals, [](const Goal& a, const Goal& b) {
    return std::tie(a.at, a.piece) < std::tie(b.at, b.piece);
  });

  const int version = version_of(level);
  std::string out = "{\"carom\":" + std::to_string(version);
  if (!level.name.empty()) append_json_string(out += ",\"name\":", level.name);
  append_settings(out, level.settings);
  append_grid(out, board, pieces, goals);
  if (board.has_costs()) out.append(",\"costs\":") += write_costs(board);
  if (has_thin_walls(board)) {
    append_list(out, "thin_walls", "[]", board.thin_walls(), [&](const ThinWall& wall) {
      open_cell(out, wall.at);
      out.append(",\"").append(1, letter_of(wall.side)).append("\"]");
    });
  }
  append_list(out, "deflectors", "[]", board.deflectors(), [&](const Deflector& deflector) {
    open_cell(out += "{\"at\":", deflector.at);
    append_json_string(out += "],\"shape\":", std::string(1, symbol_of(deflector.slant)));
    append_json_string(out += ",\"colour\":", deflector.colour);
    out += '}';
  });
  append_list(out, "pieces", "{}", pieces, [&](const Piece& piece) {
    append_json_string(out, piece.name);
    open_cell(out += ':', piece.at);
    out += ']';
  });
  append_cells(out, "blocks", level.blocks);
  append_cells(out, "targets", level.targets);
  append_goals(out, goals, version);
  if (!level.meta.empty()) out.append(",\"meta\":").append(checked_meta(level.meta));
  out += '}';
  return out;
}

}  // namespace carom
