#include "support/levels.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "carom/names.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"
#include "solve/engine.hpp"

namespace carom {

void PrintTo(const Cell& cell, std::ostream* out) { *out << to_string(cell); }
void PrintTo(Status status, std::ostream* out) { *out << name_of(status); }
void PrintTo(const Level& level, std::ostream* out) { *out << '\n' << to_json(level); }

}  // namespace carom

namespace carom::test {
namespace {

// Sorted, as a reader leaves them.
constexpr std::array<const char*, few_pieces> piece_names{"blue", "green",  "orange", "pink",
                                                          "red",  "silver", "white",  "yellow"};

double draw_share(Random& random, double most, double chance_of_none) {
  return random.chance(chance_of_none) ? 0 : most * random.below(1001) / 1000;
}

void scatter(Random& random, const Recipe& recipe, std::span<const Cell> cells, Level& level) {
  const std::array named{recipe.walls, recipe.bedrock, recipe.rough, recipe.pits};
  std::vector<std::pair<Tile, double>> shares;
  for (std::size_t row = 1; row < tiles_of(level.board).size(); ++row) {
    const TileType& type = tiles_of(level.board)[row];
    if (type.acts) continue;  // random_mechanics() draws these.
    const double most = row <= named.size() ? named[row - 1] : recipe.other_tiles;
    shares.emplace_back(static_cast<Tile>(row), draw_share(random, most, row == 1 ? 0.05 : 0.4));
  }
  const double deflectors = draw_share(random, recipe.deflectors, 0.4);
  for (const Cell at : cells) {
    for (const auto& [tile, share] : shares) {
      if (share > 0 && random.chance(share)) level.board.set_tile(at, tile);
    }
    if (deflectors > 0 && level.board.tile(at) == Tile::floor && random.chance(deflectors)) {
      const std::size_t owner = random.below(recipe.pieces + 1);
      level.board.set_deflector({at, random.chance(0.5) ? Slant::slash : Slant::backslash,
                                 owner < level.pieces.size() ? level.pieces[owner].name : "black"});
    }
  }
}

}  // namespace

Level random_level(Random& random, const Recipe& recipe) {
  const int goals = random.between(1, recipe.max_goals);
  const int marked = recipe.pieces + goals;
  Level level;
  do {
    const int rows = random.between(1, recipe.max_rows);
    level.board = Board(rows, random.between(1, recipe.max_cols));
  } while (cell_count(level.board) < marked);

  std::vector<Cell> cells(cell_count(level.board));
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = cell_at(level.board, i);
  random.shuffle(std::span(cells));

  for (int i = 0; i < recipe.pieces; ++i) {
    level.pieces.push_back({cells[i], recipe.pieces == 1 ? "robot" : piece_names[i]});
  }
  for (int i = recipe.pieces; i < marked; ++i) {
    const bool named = recipe.pieces > 1 && random.chance(0.75);
    level.goals.push_back({cells[i], named ? piece_names[random.below(recipe.pieces)] : "any"});
  }
  for (int i = 0; i < marked; ++i) {
    if (random.chance(recipe.rough / 2)) level.board.set_tile(cells[i], Tile::rough);
  }
  scatter(random, recipe, std::span(cells).subspan(marked), level);

  if (const double share = draw_share(random, recipe.thin_walls, 0.4); share > 0) {
    for (const Cell at : cells) {
      for (const Direction side : all_directions) {
        if (random.chance(share / 2)) level.board.set_thin_wall(at, side);
      }
    }
  }
  return level;
}

testing::AssertionResult replays(const Level& level, const Result& result) {
  const Replay played = replay(level, result.route);
  if (played.won && played.moves == result.moves && played.breaks == result.breaks &&
      played.distance == result.distance && played.pushes == result.pushes &&
      played.broken == result.broken) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "route " << format_route(level, result.route) << " claims moves, breaks, distance "
         << result.moves << ", " << result.breaks << ", " << result.distance << " but plays as "
         << played.moves << ", " << played.breaks << ", " << played.distance << " ("
         << (played.won ? "won" : played.reason) << ") on" << testing::PrintToString(level);
}

testing::AssertionResult agrees_with_plain_search(const Level& level, const Result& result) {
  const Result plain = plain_solve(level);
  const RuleSet rules(level.settings);
  if (result.status != plain.status || result.moves != plain.moves ||
      minimised(rules, result) != minimised(rules, plain)) {
    return testing::AssertionFailure()
           << name_of(result.status) << " at " << minimised(rules, result) << " in " << result.moves
           << " moves, but the plain search has " << name_of(plain.status) << " at "
           << minimised(rules, plain) << " by " << format_route(level, plain.route) << " on"
           << testing::PrintToString(level);
  }
  return result.status == Status::solved ? replays(level, result) : testing::AssertionSuccess();
}

void on_every_vector_target(const std::function<void()>& body) {
#ifdef HWY_COMPILE_ONLY_STATIC
  body();
#else
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    body();
  }
  hwy::SetSupportedTargetsForTest(0);
#endif
}

std::optional<std::filesystem::path> corpus() {
  const char* folder = std::getenv("CAROM_CORPUS");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return folder;
}

std::filesystem::path source_dir() { return CAROM_SOURCE_DIR; }

}  // namespace carom::test
