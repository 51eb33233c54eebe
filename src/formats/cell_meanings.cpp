#include "formats/cell_meanings.hpp"

#include <utf8/checked.h>

#include <algorithm>

#include "carom/error.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

bool is_spare(const Board& board, std::string_view taken, std::string_view symbol) {
  return is_free_symbol(symbol) && !tile_with_symbol(tiles_of(board), symbol) &&
         taken.find(symbol) == npos;
}

/// Defines each stage whose character is not yet a tile's.
void define_stages(Board& board, const std::vector<TileProperties>& stages,
                   const std::vector<std::string>& symbols) {
  for (std::size_t index = 0; index < stages.size(); ++index) {
    if (tile_with_symbol(tiles_of(board), symbols[index])) continue;
    TileProperties stage = stages[index];
    if (const auto next = parse_integer(stage.after)) {
      stage.after = symbols[static_cast<std::size_t>(*next - 1)];
    }
    board.define_tile(symbols[index], stage);
  }
}

}  // namespace

std::string spare_symbol(const Board& board, std::string_view taken) {
  for (const char symbol : std::string_view("%&!?~zywutrqpnmlkjihfedcbaZYWUTQPNMLKJIHECBA")) {
    if (is_spare(board, taken, {&symbol, 1})) return {symbol};
  }
  for (char32_t letter = U'\u0100';; ++letter) {
    std::string symbol = utf8::utf32to8(std::u32string(1, letter));
    if (is_spare(board, taken, symbol)) return symbol;
  }
}

OwnTiles::OwnTiles(const Board& board) { BoardPlanes::share_table(table_, board); }

void OwnTiles::give_to(Board& board) const { BoardPlanes::share_table(board, table_); }

Tile OwnTiles::tile_for(const Meaning& meaning, std::string_view symbol) {
  if (meaning.own.empty()) return meaning.tile;
  if (const auto found = known_.find(&meaning); found != known_.end()) return found->second;
  return known_[&meaning] = define(meaning.own, symbol);
}

Tile OwnTiles::define(const std::vector<TileProperties>& stages, std::string_view symbol) {
  // On a board of their own, the stages can be compared with the tiles that are known.
  Board alone;
  std::vector<std::string> symbols;
  std::string taken;
  while (symbols.size() < stages.size()) taken += symbols.emplace_back(spare_symbol(alone, taken));
  define_stages(alone, stages, symbols);
  const auto plays_as = [&](const std::string& known, const std::string& stage) {
    const std::optional<Tile> tile = tile_with_symbol(tiles_of(table_), known);
    return tile && plays_alike(table_, *tile, alone, *tile_with_symbol(tiles_of(alone), stage));
  };

  std::vector<std::string> chosen;
  taken.clear();
  for (const std::string& stage : symbols) {
    const std::span<const TileType> rows = tiles_of(table_);
    const auto same = std::ranges::find_if(
        rows, [&](const TileType& row) { return plays_as(row.symbol, stage); });
    if (same != rows.end()) {
      chosen.push_back(same->symbol);
    } else {
      const bool keeps = chosen.empty() && is_spare(table_, taken, symbol);
      taken += chosen.emplace_back(keeps ? std::string(symbol) : spare_symbol(table_, taken));
    }
  }
  define_stages(table_, stages, chosen);
  if (!plays_as(chosen[0], symbols[0])) {
    throw Error("this tile becomes an arrow whose character the level uses for a tile of its own");
  }
  return *tile_with_symbol(tiles_of(table_), chosen[0]);
}

Meaning meaning_of(const Board& board, Tile tile) {
  if (!is_own(tile)) return {tile};
  Meaning meaning;
  std::vector<Tile> stages{tile};
  while (meaning.own.size() < stages.size()) {
    const TileType& type = type_of(board, stages[meaning.own.size()]);
    TileProperties& stage = meaning.own.emplace_back(static_cast<const TileProperties&>(type));
    if (!type.becomes || !is_own(*type.becomes)) break;
    const auto place = std::ranges::find(stages, *type.becomes) - stages.begin();
    if (place == std::ssize(stages)) stages.push_back(*type.becomes);
    stage.after = std::to_string(place + 1);
  }
  return meaning;
}

std::map<Cell, Meaning> marked_cells(const Level& level) {
  std::map<Cell, Meaning> cells;
  const auto cell = [&](Cell at) -> Meaning& {
    return cells.try_emplace(at, meaning_of(level.board, level.board.tile(at))).first->second;
  };
  for (const Piece& piece : level.pieces) cell(piece.at).piece = piece.name;
  for (const Goal& goal : level.goals) cell(goal.at).goals.push_back(goal.piece);
  for (const Cell at : level.blocks) cell(at).block = true;
  for (const Cell at : level.targets) cell(at).target = true;
  for (const Deflector& deflector : level.board.deflectors()) {
    cell(deflector.at).slant = deflector.slant;
    cell(deflector.at).colour = deflector.colour;
  }
  for (auto& [at, meaning] : cells) std::ranges::sort(meaning.goals);
  return cells;
}

}  // namespace carom
