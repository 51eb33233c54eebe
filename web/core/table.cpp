// The calls for the board game Ricochet Robots.
#include <algorithm>

#include "carom/ricochet.hpp"
#include "values.hpp"

namespace carom::web {
namespace {

using ricochet::Setup;
using ricochet::Target;

Json targets_of(const ricochet::Tiles& tiles) {
  Json list = Json::array();
  for (const auto& [at, colour, shape] : ricochet::targets(tiles)) {
    list.push_back({{"at", at}, {"colour", colour}, {"shape", shape}});
  }
  return list;
}

Json table_of(const Setup& setup) {
  Json table{{"level", draft_of(ricochet::make_level(setup))},
             {"targets", targets_of(setup.tiles)},
             {"colours", ricochet::colours},
             {"setup",
              {{"tiles", setup.tiles},
               {"deflectors", setup.deflectors},
               {"robots", setup.robots},
               {"goal", setup.goal}}}};
  for (const int tile : setup.tiles) table["tile_names"].push_back(ricochet::tile_name(tile));
  if (const auto id = ricochet::game_id(setup)) table["game_id"] = *id;
  return table;
}

/// After a change of tiles or robots the goal may be gone. Another target then takes its place.
void keep_goal_printed(Setup& setup) {
  const std::vector<Target> printed = ricochet::targets(setup.tiles);
  const bool is_silvers = setup.goal.piece == ricochet::colours.back() &&
                          setup.robots.size() == ricochet::colours.size();
  auto target = std::ranges::find(printed, setup.goal.at, &Target::at);
  if (target != printed.end() && is_silvers) return;
  if (target == printed.end()) {
    target = std::ranges::find(printed, setup.goal.piece, &Target::colour);
  }
  if (target == printed.end()) target = printed.begin();
  setup.goal = {target->at, target->colour};
}

}  // namespace

Json call_deal(const Call& call) {
  const Json& request = call.request;
  return table_of(ricochet::deal({.seed = request.at("seed"),
                                  .robots = request.at("robots"),
                                  .deflectors = request.at("deflectors")}));
}

Json call_table(const Call& call) {
  if (call.request.contains("game_id")) {
    return table_of(ricochet::parse_game_id(call.request["game_id"].get<std::string>()));
  }
  const Json& given = call.request.at("setup");
  Setup setup{.tiles = given.at("tiles"),
              .deflectors = given.at("deflectors"),
              .robots = given.at("robots"),
              .goal = given.at("goal")};
  keep_goal_printed(setup);
  return table_of(setup);
}

Json call_tiles(const Call& call) {
  Json list = Json::array();
  for (int tile = 0; tile < ricochet::tile_count; ++tile) {
    const ricochet::Tiles everywhere{tile, tile, tile, tile};
    const Level level{.board = ricochet::make_board(everywhere, call.request.at("deflectors"))};
    list.push_back({{"name", ricochet::tile_name(tile)},
                    {"level", draft_of(level)},
                    {"targets", targets_of(everywhere)}});
  }
  return list;
}

}  // namespace carom::web
