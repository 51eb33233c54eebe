// The calls that solve and play a level, and those that give the rules: which settings go
// together, and the table of tiles.
#include <fmt/format.h>

#include "api/calls.hpp"
#include "api/editor.hpp"
#include "carom/names.hpp"
#include "model/geometry.hpp"
#include "model/terrain.hpp"
#include "model/tiles.hpp"

namespace carom::api {
namespace {

bool has_meaning(Rules rules, std::string_view key, std::string_view value) {
  Settings settings{.rules = rules};
  settings.set(key, value);
  if (!features_of(settings).within(editor_features)) return false;
  try {
    static_cast<void>(settings.with_defaults());
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::string allowed_json(Rules rules) {
  JsonLine line;
  const auto add_words = [&](std::string_view key, std::span<const std::string_view> words) {
    std::vector<std::string> kept;
    for (const std::string_view word : words) {
      if (has_meaning(rules, key, word)) kept.emplace_back(word);
    }
    line.texts(key, kept);
  };
  add_words("arrive", arrive_names);
  add_words("edge", edge_names);
  add_words("minimize", minimize_names);
  add_words("win", win_names);
  add_words("push", push_names);
  add_words("diagonal", diagonal_names);
  return line.boolean("max_breaks", has_meaning(rules, "max_breaks", "1"))
      .boolean("must_turn", has_meaning(rules, "must_turn", "true"))
      .object();
}

std::string tile_json(const TileType& tile) {
  JsonLine enter;
  for (const Direction heading :
       {Direction::up, Direction::down, Direction::left, Direction::right}) {
    enter.text(std::string{letter_of(heading)},
               entry_names.at(static_cast<std::size_t>(tile.entry(heading))));
  }
  return JsonLine(tile.name)
      .text("symbol", tile.symbol)
      .text("phrase", tile.phrase)
      .json("enter", enter.object())
      .boolean("stop", tile.stop)
      .text("turn", turn_names.at(static_cast<std::size_t>(tile.turn)))
      .boolean("gem", tile.gem)
      .text("blocks", blocks_names.at(static_cast<std::size_t>(tile.blocks)))
      .boolean("breakable", tile.breakable)
      .boolean("holds", tile.can_hold())
      .object();
}

}  // namespace

JsonLine call_solve(Call& call) {
  if (call.options.flag("all")) return call_solve_all(call);
  Playthrough game = call.game();
  const bool for_editor = call.options.flag("editor");
  const bool count_only = !for_editor && call.options.flag("count_only");
  const bool straight = call.options.flag("straight");
  const std::optional<std::int64_t> hint = call.options.integer("hint");
  if (hint && (*hint < 0 || count_only))
    throw Error("hint takes 0 or more moves, and no count_only");
  Result result = game.solve({count_only, call.control(), straight});
  if (hint && *hint < std::ssize(result.route)) {
    result.route.resize(static_cast<std::size_t>(*hint));
    Playthrough after = game;
    for (const Move move : result.route) after.move(move);
    result.broken.resize(after.broken().size() - game.broken().size());
  }
  if (for_editor) return solution_line(std::move(game), result);
  JsonLine line(call.level_name);
  add_result(line, game.level(), result, count_only);
  if (hint && result.status == Status::solved) line.number("hint", std::ssize(result.route));
  return line;
}

JsonLine call_play(Call& call) {
  Playthrough game(call.level());
  JsonLine line;
  line.json("opening", opening_json(game));
  const Route route = parse_route(game.level(), call.options.text("played").value_or(""));
  if (const auto refusal = add_steps(line, game, route)) line.text("refusal", *refusal);
  if (!game.level().blocks.empty())
    line.number("pushes", game.pushes()).cells("blocks", game.blocks());
  if (has_terrain(game.level())) line.real("cost", game.cost(), std::nullopt);
  return line.boolean("won", game.won())
      .number("moves", std::ssize(game.route()))
      .number("breaks", std::ssize(game.broken()))
      .number("distance", game.distance())
      .number("gems_left", game.gems_left());
}

JsonLine call_rules(Call& call) {
  Settings settings = call.options.settings("settings");
  settings.override_with(call.options.overrides());
  const Settings in_force = settings.with_defaults();
  Level plain{.board = Board(1, 1), .settings = {.rules = in_force.rules}};
  if (call.options.flag("terrain") && in_force.rules == Rules::walk) plain.board.set_cost({}, 2);
  return JsonLine()
      .json("settings", settings_json(settings))
      .json("in_force", settings_json(in_force))
      .json("defaults", settings_json(settings_in_force(plain)))
      .json("allowed", allowed_json(*in_force.rules));
}

JsonLine call_tiles(Call& /*call*/) {
  return JsonLine().list("tiles", built_in_tiles(), tile_json);
}

}  // namespace carom::api
