#include "api/editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <set>

#include "carom/names.hpp"
#include "carom/table.hpp"
#include "formats/costs.hpp"
#include "formats/json/tile_rows.hpp"
#include "formats/results/results.hpp"
#include "formats/symbols.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"
#include "support/text.hpp"

namespace carom::api {
namespace {

/// For each piece that moved, the cell that it left and then those that it entered.
std::vector<std::string> paths_of(const Level& level, std::span<const Cell> from,
                                  std::span<const Event> events) {
  std::vector<std::string> paths;
  for (std::size_t piece = 0; piece < from.size(); ++piece) {
    std::vector<Cell> cells{from[piece]};
    for (const Event& event : events) {
      const bool arrives = event.kind == EventKind::entered || event.kind == EventKind::jumped;
      if (arrives && event.piece == piece) cells.push_back(event.at);
    }
    if (cells.size() == 1) continue;
    paths.push_back(
        JsonLine().text("piece", level.pieces[piece].name).cells("cells", cells).object());
  }
  return paths;
}

std::vector<std::string> rows_of(const Board& board, std::span<const std::string> symbols) {
  std::vector<std::string> rows(board.rows());
  for (Cell at; at.row < board.rows(); ++at.row) {
    for (at.col = 0; at.col < board.cols(); ++at.col) {
      rows[at.row] += symbols[static_cast<std::size_t>(board.tile(at))];
    }
  }
  return rows;
}

std::string thin_wall_json(const ThinWall& wall) {
  return fmt::format(R"([{},{},"{}"])", wall.at.row, wall.at.col, letter_of(wall.side));
}

std::string deflector_json(const Deflector& deflector) {
  return JsonLine()
      .cell("at", deflector.at)
      .text("shape", std::string{symbol_of(deflector.slant)})
      .text("colour", deflector.colour)
      .object();
}

std::string piece_json(const Piece& piece) {
  return JsonLine().cell("at", piece.at).text("name", piece.name).object();
}

std::string event_json(const Level& level, const Event& event) {
  return JsonLine()
      .text("kind", name_of(event.kind))
      .cell("at", event.at)
      .text("tile", level.board.symbol(event.tile))
      .text("piece", level.pieces[event.piece].name)
      .object();
}

/// Adds where the piece dies, if this move is a death.
void try_move(Playthrough& game, Move move, std::set<Cell>& deaths) {
  const MoveResult made = game.move(move);
  if (made.legal) game.undo();
  if (!made.death) return;
  const auto last =
      std::ranges::find_if(made.events.rbegin(), made.events.rend(), [](const Event& event) {
        return event.kind == EventKind::entered || event.kind == EventKind::jumped ||
               event.kind == EventKind::bumped;
      });
  deaths.insert(last == made.events.rend() ? game.pieces()[move.piece] : last->at);
}

/// The table numbers its positions in the order that this reaches them.
void try_every_move(const Playthrough& start, std::set<Cell>& deaths) {
  const HintTable table = hint_table(start.level());
  std::deque<Playthrough> waiting{start};
  std::int32_t known = 1;
  for (auto next = table.next.begin(); next != table.next.end(); waiting.pop_front()) {
    for (const Move move : table.moves) {
      if (*next < 0) try_move(waiting.front(), move, deaths);
      if (*next++ != known) continue;
      ++known;
      waiting.emplace_back(waiting.front()).move(move);
    }
  }
}

}  // namespace

std::string settings_json(const Settings& settings) {
  JsonLine line;
  for (const std::string_view key : setting_keys) {
    const std::optional<std::string> value = settings.get(key);
    if (!value) continue;
    if (value == "true" || value == "false" || parse_integer(*value)) {
      line.json(key, *value);
    } else {
      line.text(key, *value);
    }
  }
  return line.object();
}

std::string goal_json(const Goal& goal) {
  return JsonLine().cell("at", goal.at).text("piece", goal.piece).object();
}

std::string editable_json(const Level& level) {
  if (const std::string feature = unknown_feature(level, editor_features); !feature.empty()) {
    throw Error(
        fmt::format("the studio cannot edit a level that has {}; use the carom command", feature));
  }
  const std::vector<std::string> symbols = json_symbols(level.board);
  JsonLine line(level.name);
  line.json("settings", settings_json(level.settings))
      .texts("grid", rows_of(level.board, symbols))
      .list("thin_walls", level.board.thin_walls(), thin_wall_json)
      .list("deflectors", level.board.deflectors(), deflector_json)
      .list("pieces", level.pieces, piece_json)
      .list("goals", level.goals, goal_json)
      .text("meta", level.meta);
  if (!level.blocks.empty()) line.cells("blocks", level.blocks);
  if (!level.targets.empty()) line.cells("targets", level.targets);
  if (level.board.has_costs()) line.json("costs", write_costs(level.board));
  std::string json = line.object();
  json.pop_back();
  append_tile_rows(json, level.board, symbols);
  return json + '}';
}

std::string opening_json(const Playthrough& game) {
  std::vector<std::string> events;
  for (std::size_t piece = 0; piece < game.pieces().size(); ++piece) {
    const Cell at = game.pieces()[piece];
    if (game.tile(at) == game.level().board.tile(at)) continue;
    const Event took{EventKind::took, static_cast<std::uint8_t>(piece), {}, game.tile(at), at};
    events.push_back(event_json(game.level(), took));
  }
  return JsonLine().list("events", events, std::identity()).texts("flags", game.flags()).object();
}

std::optional<std::string> add_steps(JsonLine& line, Playthrough& game, const Route& route) {
  std::vector<std::string> steps;
  std::optional<std::string> refusal;
  for (const Move move : route) {
    const std::vector<Cell> from(game.pieces().begin(), game.pieces().end());
    MoveResult made = game.move(move);
    if (!made.legal) {
      refusal = made.reason;
      break;
    }
    JsonLine step;
    step.text("piece", game.level().pieces[move.piece].name)
        .text("direction", std::string{letter_of(move.direction)})
        .list("paths", paths_of(game.level(), from, made.events), std::identity());
    for (const Event& event : made.events) {
      if (event.kind == EventKind::broke) step.cell("broken", event.at);
    }
    std::erase_if(made.events, [](const Event& event) { return event.kind <= EventKind::broke; });
    if (!made.events.empty()) {
      step.list("events", made.events,
                [&](const Event& event) { return event_json(game.level(), event); });
    }
    if (std::ranges::count(made.events, EventKind::switched, &Event::kind) > 0) {
      step.texts("flags", game.flags());
    }
    steps.push_back(step.object());
  }
  line.list("steps", steps, std::identity());
  return refusal;
}

JsonLine solution_line(Playthrough game, const Result& result) {
  JsonLine line(game.level().name);
  line.always_has_breaks = true;
  add_result(line, game.level(), result);
  add_steps(line, game, result.route);
  return line;
}

std::vector<Cell> death_cells(const Level& level, const Analysis& found) {
  // This many take a few milliseconds.
  constexpr std::int64_t most_positions = 2048;
  if (!found.death_route) return {};
  Level uncapped = level;
  uncapped.settings.max_moves.reset();
  Playthrough game(std::move(uncapped));
  std::set<Cell> deaths;
  if (found.states <= most_positions) try_every_move(game, deaths);
  for (const Move move : std::span(*found.death_route).first(found.death_route->size() - 1))
    game.move(move);
  try_move(game, found.death_route->back(), deaths);
  for (const WrongTurn& turn : found.wrong_turns) {
    if (turn.dies) deaths.insert(turn.to);
  }
  return {deaths.begin(), deaths.end()};
}

std::string repair_json(const Level& level, const Repair& repair) {
  const Playthrough after(repaired(level, repair));
  JsonLine item;
  add_repair(item, level, repair);
  return item.json("level", editable_json(after.level()))
      .json("solution", solution_line(after, repair.solution).object())
      .object();
}

}  // namespace carom::api
