// The JSON of a table of hints.
#include <fmt/format.h>

#include "carom/names.hpp"
#include "formats/results/results.hpp"
#include "model/tiles.hpp"

namespace carom {
namespace {

std::vector<std::string> pieces_among(const Level& level, std::uint32_t pieces) {
  std::vector<std::string> names;
  for (std::size_t piece = 0; piece < level.pieces.size(); ++piece) {
    if ((pieces >> piece & 1U) != 0) names.push_back(level.pieces[piece].name);
  }
  return names;
}

std::string position_json(const Level& level, const HintTable& table, std::size_t position,
                          std::span<const std::string> moves) {
  JsonLine pieces;
  for (std::size_t piece = 0; piece < level.pieces.size(); ++piece) {
    pieces.cell(level.pieces[piece].name, table.pieces[position * level.pieces.size() + piece]);
  }
  JsonLine line;
  line.json("pieces", pieces.object());
  add_state(line, level, table.states.empty() ? HintTable::State() : table.states[position]);
  if (table.moves_left[position] >= 0) line.number("moves", table.moves_left[position]);
  std::vector<std::string> best;
  JsonLine next;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    const std::int32_t to = table.next[position * moves.size() + move];
    if (to >= 0) next.number(moves[move], to);
    if (table.is_best(position, move)) best.push_back(moves[move]);
  }
  return line.texts("best", best).json("next", next.object()).object();
}

}  // namespace

void add_state(JsonLine& line, const Level& level, const HintTable::State& state) {
  if (!level.blocks.empty()) line.cells("blocks", state.blocks);
  if (!state.tiles.empty()) {
    line.list("tiles", state.tiles, [&](const std::pair<Cell, Tile>& changed) {
      const auto& [at, tile] = changed;
      JsonLine item;
      // What is left of a level's own tile without its gem has no character.
      const bool is_emptied = level.board.symbol(tile).empty();
      item.cell("at", at).text("tile",
                               level.board.symbol(is_emptied ? level.board.tile(at) : tile));
      if (is_emptied) item.boolean("gem", false);
      return item.object();
    });
  }
  if (!state.flags.empty()) line.texts("flags", state.flags);
  for (const auto& [key, pieces] : {std::pair("dropped", state.dropped),
                                    {"moved_vertically", state.moved_vertically},
                                    {"moved_horizontally", state.moved_horizontally}}) {
    if (pieces != 0) line.texts(key, pieces_among(level, pieces));
  }
}

JsonLine table_line(std::string_view name, const Level& level, const HintTable& table) {
  JsonLine line(name, name_of(table.status));
  if (table.status == Status::limit) return line.text("reason", table.reason);
  if (table.status == Status::solved) line.number("moves", table.moves_left[0]);
  std::vector<std::string> moves;
  moves.reserve(table.moves.size());
  for (const Move move : table.moves) moves.push_back(format_route(level, {move}));
  std::size_t position = 0;
  line.list("positions", table.moves_left,
            [&](std::int32_t /*left*/) { return position_json(level, table, position++, moves); });
  return line;
}

}  // namespace carom
