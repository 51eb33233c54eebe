// Each struct is taken apart by a structured binding, so that a new member stops the build here
// until it has been given a feature.
#include "model/features.hpp"

#include <fmt/format.h>

#include "carom/names.hpp"
#include "model/board_planes.hpp"
#include "model/tiles.hpp"

namespace carom {
namespace {

constexpr std::array<std::string_view, 19> feature_phrases{"several pieces",
                                                           "thin walls",
                                                           "deflectors",
                                                           "must_turn",
                                                           "a cap on moves",
                                                           "a cap on breaks",
                                                           "tiles of its own",
                                                           "one-way tiles",
                                                           "tiles of its own",
                                                           "tiles that turn a piece",
                                                           "tiles that change",
                                                           "gems",
                                                           "keys, switches or doors",
                                                           "portals",
                                                           "blocks",
                                                           "targets",
                                                           "more than 8 pieces",
                                                           "costs",
                                                           "diagonal steps"};

Features features_of(Tile tile, const TileProperties& properties) {
  if (tile <= Tile::pit) return Features(tile);
  // `blocks` means nothing without Feature::blocks.
  [[maybe_unused]] const auto& [enter, stop, turn, after, gem, key, toggle, door, portal, blocks,
                                cost] = properties;
  Features features(Feature::other_tiles);
  if (enter != every_way(enter[0])) features.add(Feature::sided_tiles);
  if (turn != Turn::none) features.add(Feature::turns);
  if (!after.empty()) features.add(Feature::changing_tiles);
  if (gem) features.add(Feature::gems);
  if (!key.empty() || !toggle.empty() || !door.empty()) features.add(Feature::flags);
  if (cost != 1) features.add(Feature::costs);
  if (!portal.empty()) features.add(Feature::portals);
  return features;
}

}  // namespace

Features features_of(const Board& board) {
  Features features;
  if (BoardPlanes::table(board)) features.add(Feature::own_tiles);
  for_each_tile_in_play(
      board, [&](Tile tile, const TileType& type) { features.add(features_of(tile, type)); });
  if (board.has_costs()) features.add(Feature::costs);
  if (has_thin_walls(board)) features.add(Feature::thin_walls);
  if (!board.deflectors().empty()) features.add(Feature::deflectors);
  return features;
}

Features features_of(const Settings& settings) {
  const auto& [rules, arrive, edge, minimize, max_moves, max_breaks, must_turn, win, push,
               diagonal] = settings;
  Features features;
  if (rules) features.add(*rules);
  if (arrive) features.add(*arrive);
  if (edge) features.add(*edge);
  if (minimize) features.add(*minimize);
  if (win) features.add(*win);
  if (push) features.add(*push);
  if (diagonal > Diagonal::never) features.add(Feature::diagonals);
  if (max_moves) features.add(Feature::move_cap);
  if (max_breaks) features.add(Feature::break_cap);
  if (must_turn.value_or(false)) features.add(Feature::must_turn);
  return features;
}

Features features_of(const Level& level) {
  [[maybe_unused]] const auto& [board, pieces, goals, settings, name, meta, blocks, targets] =
      level;
  Features features(features_of(board), features_of(settings));
  if (pieces.size() > 1) features.add(Feature::several_pieces);
  if (pieces.size() > few_pieces) features.add(Feature::many_pieces);
  if (!blocks.empty()) features.add(Feature::blocks);
  if (!targets.empty()) features.add(Feature::targets);
  return features;
}

std::string unknown_feature(const Level& level, Features known) {
  const Features unknown = features_of(level).without(known);
  if (unknown.empty()) return {};
  std::string words;
  for_each_tile_in_use(level.board, [&](Tile tile, const TileType& type) {
    if (words.empty() && !is_own(tile) && !features_of(tile, type).within(known))
      words = type.phrase;
  });
  // The later say more.
  for (std::size_t index = feature_phrases.size(); words.empty() && index-- > 0;) {
    if (unknown.has(static_cast<Feature>(index))) words = feature_phrases[index];
  }
  for (const std::string_view key : setting_keys) {
    const std::optional<std::string> value = level.settings.get(key);
    if (!words.empty() || !value) continue;
    Settings alone;
    alone.set(key, *value);
    if (!features_of(alone).within(known)) words = fmt::format("{}: {}", key, *value);
  }
  return words.empty() ? "a feature that is not supported here" : words;
}

}  // namespace carom
