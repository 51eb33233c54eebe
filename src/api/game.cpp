// A game in progress. It is a level and the route played so far, which the caller keeps.
#include <fmt/format.h>

#include "api/calls.hpp"
#include "carom/names.hpp"
#include "model/terrain.hpp"
#include "support/text.hpp"

namespace carom::api {
namespace {

std::string game_event_json(const Level& level, const Event& event) {
  JsonLine line;
  line.text("kind", name_of(event.kind))
      .text("piece", level.pieces[event.piece].name)
      .cell("at", event.at);
  return line.object();
}

void try_move(JsonLine& line, Playthrough& game, const std::string& text) {
  const Route moves = parse_route(game.level(), text);
  if (moves.size() != 1) throw Error("move must be one move, not " + quote(text));
  const MoveResult made = game.move(moves[0]);
  line.boolean("legal", made.legal);
  if (!made.legal) line.text("reason", made.reason).boolean("death", made.death);
  line.list("events", made.events,
            [&](const Event& event) { return game_event_json(game.level(), event); });
}

void add_board(JsonLine& line, const Playthrough& game) {
  const Board& board = game.level().board;
  std::vector<std::string> rows(board.rows());
  std::vector<Cell> gems;
  for (Cell at; at.row < board.rows(); ++at.row) {
    for (at.col = 0; at.col < board.cols(); ++at.col) {
      const Tile tile = game.tile(at);
      // A level's own tile has no other character for when its gem is gone.
      const std::string_view symbol = board.symbol(tile);
      rows[at.row] += symbol.empty() ? board.symbol(Tile(static_cast<int>(tile) - 1)) : symbol;
      if (board.properties(tile).gem) gems.push_back(at);
    }
  }
  JsonLine pieces;
  for (std::size_t piece = 0; piece < game.pieces().size(); ++piece) {
    if (!game.is_gone(piece)) pieces.cell(game.level().pieces[piece].name, game.pieces()[piece]);
  }
  line.texts("grid", rows)
      .json("pieces", pieces.object())
      .cells("blocks", game.blocks())
      .cells("gems", gems)
      .texts("flags", game.flags());
}

}  // namespace

Playthrough Call::game() {
  Playthrough game(level());
  for (const Move move : parse_route(game.level(), options.text("played").value_or(""))) {
    const MoveResult made = game.move(move);
    if (made.legal) continue;
    throw Error(
        fmt::format("move {} of played is not allowed: {}", game.route().size() + 1, made.reason));
  }
  return game;
}

JsonLine call_game(Call& call) {
  Playthrough game = call.game();
  const Level& level = game.level();
  std::int64_t undo = call.options.integer("undo").value_or(0);
  if (undo < 0) throw Error("undo cannot be negative");
  while (undo > 0 && game.undo()) --undo;

  JsonLine line(level.name);
  if (const std::optional<std::string> move = call.options.text("move"))
    try_move(line, game, *move);
  std::vector<std::string> legal;
  for (const Move move : game.legal_moves()) legal.push_back(format_route(level, {move}));
  line.text("status", game.won() ? "won" : "unfinished")
      .text("played", format_route(level, game.route()))
      .texts("legal_moves", legal)
      .number("moves", std::ssize(game.route()))
      .number("breaks", std::ssize(game.broken()))
      .number("pushes", game.pushes())
      .number("distance", game.distance());
  if (has_terrain(level)) line.real("cost", game.cost(), std::nullopt);
  add_board(line, game);
  return line;
}

JsonLine call_hint(Call& call) {
  const Playthrough game = call.game();
  const Result result = game.solve({.control = call.control()});
  JsonLine line(game.level().name, name_of(result.status));
  if (result.status != Status::solved) return line.text("reason", result.reason);
  if (!result.route.empty()) line.text("move", format_route(game.level(), {result.route[0]}));
  return line.number("moves", result.moves);
}

}  // namespace carom::api
