// Difficulty, idle things, tables and generated mechanics against the twin.
#include <algorithm>
#include <map>

#include "model/geometry.hpp"
#include "support/levels.hpp"
#include "support/mechanics.hpp"
#include "twin.hpp"

namespace carom::test {
namespace {

/// The level without the tile on a cell.
Level without(Level level, Cell at) {
  Board& board = level.board;
  const TileProperties gone = board.properties(board.tile(at));
  board.set_tile(at, Tile::floor);
  const auto worked_anywhere = [&](const std::string& name) {
    for (Spot spot = 0; spot < cell_count(board); ++spot) {
      const TileProperties& tile = board.properties(board.tile(cell_at(board, spot)));
      if (tile.key == name || tile.toggle == name) return true;
    }
    return false;
  };
  for (Spot spot = 0; spot < cell_count(board); ++spot) {
    const Cell other = cell_at(board, spot);
    const TileProperties tile = board.properties(board.tile(other));
    if (!gone.portal.empty() && tile.portal == gone.portal) board.set_tile(other, Tile::floor);
    if (!gone.key.empty() && tile.door == gone.key && !worked_anywhere(gone.key)) {
      board.set_tile(other, Tile::bedrock);
    }
  }
  return level;
}

/// Each level that taking a thing away, or freezing a block, makes of this one, by that thing's
/// cell.
std::multimap<Cell, Level> simplified(const Level& level) {
  std::multimap<Cell, Level> levels;
  for (Spot spot = 0; spot < cell_count(level.board); ++spot) {
    const Cell at = cell_at(level.board, spot);
    if (level.board.tile(at) > Tile::bedrock) levels.emplace(at, without(level, at));
  }
  for (const Cell at : level.blocks) {
    Level changed = level;
    std::erase(changed.blocks, at);
    levels.emplace(at, changed);
    changed.board.set_tile(at, Tile::wall);
    levels.emplace(at, changed);
  }
  return levels;
}

bool is_valid(const Level& level) {
  try {
    validate(level);
    return true;
  } catch (const Error&) {
    return false;
  }
}

TEST(Difficulty, AgreesWithTheTwin) {
  int telling = 0;
  for (std::uint64_t seed = 0; seed < 4000; ++seed) {
    Random random(seed, 7);
    const Level level = random_mechanics(random);
    const std::optional<Census> census = take_census(level, 300, true);
    if (!census) continue;
    const Analysis found = analyze(level, {.idle_walls = false});
    ASSERT_EQ(found.difficulty.has_value(), census->difficulty.has_value());
    ASSERT_NEAR(found.difficulty.value_or(0), census->difficulty.value_or(0), 2e-9)
        << testing::PrintToString(level);
    telling += found.difficulty > 0.5 ? 1 : 0;
  }
  EXPECT_GT(telling, 150);
}

TEST(Difficulty, OfPublishedLevels) {
  if (!corpus()) GTEST_SKIP();
  std::map<std::string, double> known{{"crystal-mahogany-gym 10", 4.5865},
                                      {"crystal-ice-path-b2f 5", 9.8176},
                                      {"Tilt 40", 14.9231}};
  for (const char* file : {"rooms.jsonl", "tilt.jsonl"}) {
    PackReader reader(*corpus() / "games" / file);
    while (const std::optional<PackEntry> entry = reader.next()) {
      const Level level = entry->parse();
      if (const auto figure = known.extract(level.name)) {
        EXPECT_NEAR(analyze(level).difficulty.value(), figure.mapped(), 5e-5) << level.name;
      }
    }
  }
  EXPECT_TRUE(known.empty());
}

TEST(IdleThings, AgreeWithTheTwin) {
  int idle = 0;
  int needed = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed, 8);
    const Level level = random_mechanics(random);
    const std::optional<Census> census = take_census(level, 40);
    if (!census || !census->optimum) continue;
    const std::vector<Cell> found = analyze(level).idle_things.value();
    std::map<Cell, bool> is_idle;
    std::set<Cell> unjudged;
    for (const auto& [at, changed] : simplified(level)) {
      const std::optional<Census> other =
          is_valid(changed) ? take_census(changed, 3000) : std::nullopt;
      if (!other) unjudged.insert(at);
      is_idle[at] |= other && other->optimum == census->optimum;
    }
    for (const auto& [at, expected] : is_idle) {
      if (unjudged.contains(at)) continue;
      ASSERT_EQ(std::ranges::count(found, at), expected ? 1 : 0)
          << to_string(at) << testing::PrintToString(level);
      ++(expected ? idle : needed);
    }
  }
  EXPECT_GT(idle, 300);
  EXPECT_GT(needed, 50);
}

/// Plays to each position of the table along its own `next`, and compares all that it says.
void expect_table_to_hold(const Level& level, const HintTable& table) {
  std::map<std::int32_t, Route> routes{{0, {}}};
  for (std::size_t position = 0; position < table.moves_left.size(); ++position) {
    Playthrough game(level);
    for (const Move move : routes.at(position)) game.move(move);
    const std::span pieces =
        std::span(table.pieces).subspan(position * level.pieces.size(), level.pieces.size());
    EXPECT_TRUE(std::ranges::equal(pieces, game.pieces()));
    const Result onward = game.solve();
    EXPECT_EQ(table.moves_left[position], onward.status == Status::solved ? onward.moves : -1);
    const HintTable::State state =
        table.states.empty() ? HintTable::State() : table.states[position];
    EXPECT_EQ(state.blocks, replay(level, routes[position]).blocks);
    for (const auto& [at, tile] : state.tiles) EXPECT_EQ(game.tile(at), tile);
    std::vector<Move> legal;
    for (std::size_t move = 0; move < table.moves.size(); ++move) {
      const std::int32_t next = table.next[position * table.moves.size() + move];
      if (next < 0) continue;
      legal.push_back(table.moves[move]);
      const auto [route, is_new] = routes.try_emplace(next, routes[position]);
      if (is_new) route->second.push_back(table.moves[move]);
    }
    EXPECT_EQ(legal, game.legal_moves());
  }
}

TEST(HintTable, AgreesWithPlayAndTheSolver) {
  int tables = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed, 9);
    Level level = random_mechanics(random);
    level.settings.minimize = Minimize::moves;
    if (!take_census(level, 60)) continue;
    const HintTable table = hint_table(level);
    const Analysis found = analyze(level, {.idle_walls = false});
    ASSERT_EQ(table.status, found.status);
    ASSERT_EQ(std::ssize(table.moves_left), found.states);
    ASSERT_EQ(std::ranges::count(table.moves_left, -1), found.traps);
    expect_table_to_hold(level, table);
    ASSERT_FALSE(HasFailure()) << testing::PrintToString(level);
    tables += table.moves_left.size() > 5 ? 1 : 0;
  }
  EXPECT_GT(tables, 100);
}

TEST(Generate, PlacesEachMechanicWhereTheTwinFindsItNeeded) {
  using enum Mechanic;
  const std::vector<std::vector<Mechanic>> lists{{rough},    {pit, pit},         {arrow},  {mirror},
                                                 {gem, gem}, {cracked},          {portal}, {door},
                                                 {block},    {door, portal, pit}};
  for (const std::vector<Mechanic>& mechanics : lists) {
    const auto pairs = std::ranges::count(mechanics, door) + std::ranges::count(mechanics, portal);
    const auto check = [&](const Generated& made) {
      const Census census = take_census(made.level, 100'000).value();
      EXPECT_EQ(census.optimum->second, 7);
      EXPECT_EQ(census.routes, 1);
      const std::multimap<Cell, Level> others = simplified(made.level);
      EXPECT_EQ(std::ssize(others),
                std::ssize(mechanics) + pairs + std::ranges::count(mechanics, block));
      for (const auto& [at, other] : others) {
        EXPECT_NE(take_census(other, 100'000).value().optimum, census.optimum)
            << to_string(at) << testing::PrintToString(made.level);
      }
    };
    const GenerateRequest request{.room = {Board(6, 7)},
                                  .demands = {.min_moves = 7, .max_moves = 7, .unique = true},
                                  .count = 2,
                                  .mechanics = mechanics};
    EXPECT_EQ(generate(request, check, {.time_limit = 200}).count, 2);
  }
}

}  // namespace
}  // namespace carom::test
