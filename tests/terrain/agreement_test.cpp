// The tuned searches against the general one, which plays every step through step().
#include <gmock/gmock.h>

#include <cmath>

#include "model/geometry.hpp"
#include "model/terrain.hpp"
#include "search/least_cost.hpp"
#include "solve/general.hpp"
#include "solve/terrain/terrain.hpp"
#include "support/levels.hpp"

namespace carom {
namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

constexpr int kinds_of_cost = 9;

double random_cost(Random& random, int kind) {
  const double fraction = (random.below(1 << 30) + 1.0) / (1 << 30);
  switch (kind) {
    case 1:
      return random.between(1, 16);
    case 2:
      return random.between(1, 256);
    case 3:
      return random.between(1, 100'000);
    case 4:
      return random.chance(0.8) ? 1 : random.between(2, 5);
    case 5:
      return 1 + 8 * fraction;
    case 6:
      return static_cast<float>(fraction);
    case 7:
      return std::ldexp(fraction, random.between(-20, 20));
    default:
      return random.chance(0.9) ? 0.1 : 1e6;
  }
}

Cell random_cell(Random& random, const Board& board) {
  return cell_at(board, random.below(static_cast<Spot>(cell_count(board))));
}

/// Kind 0 has no costs of its own.
Level random_terrain(Random& random, int side, int kind) {
  const double thin_walls = random.chance(0.2) ? 0.2 : 0;
  Level level = test::random_level(random, {.max_rows = side,
                                            .max_cols = side,
                                            .max_goals = 3,
                                            .bedrock = 0.05,
                                            .pits = 0.05,
                                            .thin_walls = thin_walls});
  Board& board = level.board;
  level.settings = {.rules = Rules::walk,
                    .minimize = random.chance(0.15) ? Minimize::moves : Minimize::cost,
                    .diagonal = static_cast<Diagonal>(random.below(3))};
  const Tile mud = random.chance(0.15)
                       ? board.define_tile("~", {.cost = random.chance(0.5) ? 3 : 0.5})
                       : Tile::floor;
  for (Spot index = 0; index < cell_count(board); ++index) {
    const Cell at = cell_at(board, index);
    if (board.tile(at) == Tile::floor && random.chance(0.3)) board.set_tile(at, mud);
    if (kind > 0) board.set_cost(at, random_cost(random, kind));
  }
  if (!has_terrain(level)) level.settings.minimize = Minimize::cost;
  return level;
}

bool is_near(double a, double b) { return std::abs(a - b) <= 1e-12 * std::abs(b); }

AssertionResult agrees(const Level& level, const Result& result) {
  Budget budget;
  const Result expected = general::solve(Game(level), budget);
  const bool by_cost = settings_in_force(level).minimize == Minimize::cost;
  if (result.status != expected.status ||
      (by_cost ? !is_near(result.cost, expected.cost) : result.moves != expected.moves)) {
    return AssertionFailure() << result.cost << " in " << result.moves << ", not " << expected.cost
                              << " in " << expected.moves << "\n"
                              << to_text(level);
  }
  if (result.status != Status::solved) return AssertionSuccess();
  const Replay played = replay(level, result.route);
  if (played.won && played.cost == result.cost && played.moves == result.moves)
    return AssertionSuccess();
  return AssertionFailure() << format_route(level, result.route) << " does not replay\n"
                            << to_text(level);
}

TEST(TerrainEngine, AgreesWithTheGeneralSearch) {
  for (int seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    Level level = random_terrain(random, seed % 50 == 0 ? 70 : 12, seed % kinds_of_cost);
    if (seed % 7 == 0) level.settings.max_moves = random.between(0, 12);
    ASSERT_TRUE(terrain::handles(Game(level)));
    ASSERT_TRUE(agrees(level, solve(level, {.straight = seed % 2 == 0})));
  }
}

// Called directly, since solve() would hand a noisy board to the buckets.
TEST(JumpPoints, AgreeWithTheGeneralSearch) {
  for (int seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    const int side = seed % 100 == 0 ? 150 : 14;
    Level level = test::random_level(random, {.max_rows = side,
                                              .max_cols = side,
                                              .max_goals = 3,
                                              .walls = seed % 200 == 0 ? 0.02 : 0.5,
                                              .pits = 0.02});
    level.settings = {.rules = Rules::walk,
                      .diagonal = seed % 3 == 0 ? Diagonal::always : Diagonal::strict};
    const Game game(level);
    Budget budget;
    terrain::Answer route = terrain::make_jump_search(level.board, *level.settings.diagonal, budget)
                                ->find({level.pieces[0].at, game.goals(), budget});
    ASSERT_TRUE(agrees(level, route ? solved_by(game, *route) : no_route()));
  }
}

TEST(JumpPoints, GiveOneRouteOnEveryVectorTarget) {
  Random random(1);
  Level level{.board = Board(200, 150),
              .pieces = {{{0, 0}}},
              .goals = {{{199, 149}}},
              .settings = {.rules = Rules::walk, .diagonal = Diagonal::strict}};
  for (int wall = 0; wall < 2000; ++wall)
    level.board.set_tile({random.between(1, 198), random.between(0, 149)}, Tile::wall);
  const Result first = solve(level);
  EXPECT_TRUE(agrees(level, first));
  test::on_every_vector_target([&] { EXPECT_EQ(solve(level), first); });
}

// Called directly, since solve() keeps it for costs that vary much.
TEST(FirstArrival, AgreesWithTheGeneralSearch) {
  for (int seed = 0; seed < 900; ++seed) {
    Random random(seed);
    const int side = seed % 100 < 6 ? 150 : 8;
    Level level = test::random_level(
        random, {.max_rows = side, .max_cols = side, .max_goals = 2, .pits = 0.05});
    level.settings = {.rules = Rules::walk, .diagonal = static_cast<Diagonal>(seed % 3)};
    // Every other board has costs so close that whole buckets fall into one bin.
    const double spread = seed % 2 == 0 ? 8 : 1e-8;
    for (Spot index = 0; index < cell_count(level.board); ++index) {
      level.board.set_cost(cell_at(level.board, index), 1.5 + spread * random_cost(random, 6));
    }
    const Game game(level);
    Budget budget;
    const terrain::Answer route =
        terrain::make_arrival_search(level.board, *level.settings.diagonal, budget)
            ->find({level.pieces[0].at, game.goals(), budget});
    ASSERT_TRUE(agrees(level, route ? solved_by(game, *route) : no_route())) << seed;
  }
}

// Most of the board is dear, so the buckets are wide, and the whole cheap half falls into one.
TEST(TerrainEngine, StaysExactWhereBucketsAreFarTooWide) {
  Random random(1);
  std::vector<double> costs(160 * 160, 1e6);
  for (std::size_t cell = 0; cell < costs.size() / 3; ++cell) costs[cell] = random_cost(random, 6);
  const Level level = Level::from_costs(costs.data(), 160, 160, {0, 0}, {159, 159});
  EXPECT_TRUE(agrees(level, solve(level)));
}

// Here the oracle is every route that there is.
TEST(GeneralSearch, WeighsCostAgainstACapOnMoves) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    Level level = random_terrain(random, 4, 1);
    level.settings.minimize = Minimize::cost;
    level.settings.max_moves = random.between(1, 4);
    std::optional<double> least;
    const auto explore = [&](const auto& self, Playthrough& game) -> void {
      if (game.won()) least = std::min(least.value_or(max_cost), game.cost());
      for (const Move move : game.legal_moves()) {
        game.move(move);
        self(self, game);
        game.undo();
      }
    };
    Playthrough game(level);
    explore(explore, game);
    Budget budget;
    ASSERT_TRUE(is_near(general::solve(Game(level), budget).cost, least.value_or(0)))
        << to_text(level);
  }
}

void change_a_cell(Solver& solver, Random& random, bool keeps_costs, int kind) {
  const Cell at = random_cell(random, solver.board());
  if (random.chance(0.5) || keeps_costs) {
    solver.set_tile(at, random.chance(0.5) ? Tile::wall : Tile::floor);
  } else {
    solver.set_cost(at, random.chance(0.3) ? 0 : random_cost(random, kind));
  }
}

/// Clears a few cells, and returns them.
std::vector<Cell> open_cells(Solver& solver, Random& random) {
  std::vector<Cell> cells(random.between(2, 4));
  for (Cell& at : cells) {
    at = random_cell(random, solver.board());
    if (solver.board().tile(at) <= Tile::pit) solver.set_tile(at, Tile::floor);
  }
  return cells;
}

TEST(Solver, FollowsChangesOfCells) {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const int kind = seed % 2 == 0 ? 0 : seed % kinds_of_cost;
    Level level = random_terrain(random, seed % 30 == 0 ? 80 : 9, kind);
    if (seed % 10 == 4 && !features_of(level.board).has(Feature::costs))
      level.settings = {.rules = Rules::walk};
    Solver solver(level);
    for (int query = 0; query < 12; ++query) {
      change_a_cell(solver, random, seed % 6 == 0, query < 9 ? 1 : query - 7);
      std::vector<Cell> ends = open_cells(solver, random);
      level.board = solver.board();
      level.pieces[0].at = ends.back();
      ends.pop_back();
      level.goals.clear();
      for (const Cell end : ends) level.goals.push_back({end});
      ASSERT_TRUE(agrees(level, solver.solve_nearest(level.pieces[0].at, ends))) << seed;
      if (query % 4 != 0) continue;
      ASSERT_EQ(solver.distance_field(ends).costs, distance_field(level, ends, {}).costs);
      ASSERT_EQ(solver.distance_field(ends).values, distance_field(level, ends, {}).values);
    }
  }
}

// A search's marks must go even where changes have cut them off from its start.
TEST(Solver, ForgetsASearchThatChangesHaveCutInTwo) {
  for (const double dear : {9.0, 8.5}) {
    std::vector<double> costs(400, dear);
    for (std::size_t cell = 0; cell < costs.size(); cell += 3) costs[cell] = 1;
    Solver solver(Level::from_costs(costs.data(), 1, 400, {0, 0}, {0, 399}));
    const Result first = solver.solve({0, 0}, {0, 399});
    for (std::int32_t col = 1; col < 200; ++col) solver.set_cost({0, col}, costs[col]);
    EXPECT_EQ(solver.solve({0, 0}, {0, 399}), first);
  }
}

TEST(Solver, FollowsChangesUnderOtherRules) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Level level = test::random_level(random, {.thin_walls = 0.1});
    level.settings.rules = seed % 4 == 0 ? Rules::dig : Rules::slide;
    Solver solver(level);
    for (int query = 0; query < 10; ++query) {
      ASSERT_TRUE(test::agrees_with_plain_search(
          level, solver.solve(level.pieces[0].at, level.goals[0].at)));
      const Cell at = random_cell(random, level.board);
      if (at == level.pieces[0].at || at == level.goals[0].at) continue;
      const auto tile = static_cast<Tile>(random.below(query < 6 ? 2 : 5));
      solver.set_tile(at, tile);
      level.board.set_tile(at, tile);
    }
  }
}

TEST(Solver, ARefusedChangeChangesNothing) {
  Solver solver(parse("S.G"));
  EXPECT_THROW(solver.set_cost({0, 1}, 2), Error);
  EXPECT_THROW(solver.set_cost({0, 1}, -2), Error);
  EXPECT_THROW(solver.set_tile({0, 3}, Tile::wall), Error);
  EXPECT_EQ(solver.board(), Board(1, 3));
}

std::vector<double> numbers_of(const Field& field) {
  return field.costs.empty() ? std::vector<double>(field.values.begin(), field.values.end())
                             : field.costs;
}

/// From one cell to every other, by the general search.
std::vector<double> general_field(Level level, Cell from) {
  level.pieces[0].at = from;
  std::vector<double> values(cell_count(level.board), -1);
  Budget budget;
  search::fill_least_costs(Game(level, Goals::ignored), budget, values);
  return values;
}

void keep_least(double& least, double value, double radius) {
  if (value >= 0 && value <= radius && (least < 0 || value < least)) least = value;
}

TEST(Fields, GiveTheNearestSourceWithinTheRadius) {
  for (int seed = 0; seed < 600; ++seed) {
    Random random(seed);
    Level level = random_terrain(random, seed % 40 == 0 ? 70 : 10, seed % kinds_of_cost);
    if (seed % 7 == 0) level.settings.max_moves = random.between(0, 6);
    const std::vector sources{level.pieces[0].at, level.goals[0].at};
    const double radius = seed % 2 == 0 ? max_cost : random.between(0, 12);
    std::vector<double> expected(cell_count(level.board), -1);
    for (const Cell source : sources) {
      const std::vector<double> own = general_field(level, source);
      for (std::size_t cell = 0; cell < own.size(); ++cell)
        keep_least(expected[cell], own[cell], radius);
    }
    ASSERT_TRUE(
        std::ranges::equal(numbers_of(distance_field(level, sources, {radius})), expected, is_near))
        << to_text(level);
  }
}

TEST(Fields, TakeSeveralSourcesUnderAnyRules) {
  const std::vector<Cell> ends{{0, 0}, {0, 6}};
  EXPECT_THAT(distance_field(parse("rules: dig\n.##.##."), ends, {1}).values,
              testing::ElementsAre(0, 1, -1, -1, -1, 1, 0));
  EXPECT_THAT(distance_field(parse("...#..."), ends, {}).values,
              testing::ElementsAre(0, -1, 1, -1, 1, -1, 0));
  EXPECT_THAT(distance_field(parse(".."), {}, {}).values, testing::ElementsAre(-1, -1));
  EXPECT_THROW(static_cast<void>(distance_field(parse("...#..."), ends, {.flow = true})), Error);
  EXPECT_THROW(static_cast<void>(distance_field(parse("#......"), ends, {})), Error);
}

TEST(Fields, FlowLeadsFromEachCellByABestRoute) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Level level = random_terrain(random, 7, seed % kinds_of_cost);
    const Board& board = level.board;
    std::vector<Cell> goals;
    goals.reserve(level.goals.size());
    for (const Goal& goal : level.goals) goals.push_back(goal.at);
    const Field field = distance_field(level, goals, {.flow = true});
    const std::vector<double> numbers = numbers_of(field);
    for (Spot index = 0; index < cell_count(board); ++index) {
      Cell at = level.pieces[0].at = cell_at(board, index);
      if (!type_at(board, at).can_hold()) continue;
      Route route;
      while (const std::optional<Direction> way = field.next[index_of(board, at)]) {
        route.push_back({*way});
        at = stepped(at, *way);
      }
      const Result followed = numbers[index] < 0 ? no_route() : solved_by(Game(level), route);
      ASSERT_TRUE(agrees(level, followed));
      if (numbers[index] < 0) continue;
      ASSERT_TRUE(is_near(numbers[index], field.costs.empty() ? followed.moves : followed.cost));
    }
  }
}

TEST(Straight, KeepsWithinACellOfTheLineOnOpenGround) {
  for (const Diagonal diagonal : {Diagonal::never, Diagonal::strict}) {
    for (const Cell goal : {Cell{37, 37}, Cell{11, 37}, Cell{37, 4}}) {
      const Level level{.board = Board(38, 38),
                        .pieces = {{{0, 0}}},
                        .goals = {{goal}},
                        .settings = {.rules = Rules::walk, .diagonal = diagonal}};
      const Result result = solve(level, {.straight = true});
      EXPECT_EQ(result.moves, solve(level).moves);
      for (const Visit& visit : trace(level, result.route)) {
        EXPECT_LT(std::abs(visit.at.row * goal.col - visit.at.col * goal.row),
                  std::hypot(goal.row, goal.col));
      }
    }
  }
}

TEST(Straight, KeepsTheNumbersOfAWalkOrADig) {
  for (int seed = 0; seed < 500; ++seed) {
    Random random(seed);
    Level level = test::random_level(
        random, {.max_rows = 16, .max_cols = 16, .max_goals = 2, .pits = 0.05, .thin_walls = 0.1});
    level.settings.rules = seed % 2 == 0 ? Rules::walk : Rules::dig;
    ASSERT_TRUE(test::agrees_with_plain_search(level, solve(level, {.straight = true})));
  }
  EXPECT_THROW(static_cast<void>(solve(parse("S.G"), {.straight = true})), Error);
}

TEST(AllRoutes, AreThoseOfTheLeastCost) {
  const auto routes = [](const std::string& text) {
    const Level level = parse("rules: walk\n" + text);
    std::string all;
    for (const Route& route : solve_all(level).routes) all += format_route(level, route) + ' ';
    return all;
  };
  EXPECT_EQ(routes("diagonal: strict\nS...\n...G"), "RR3 R3R 3RR ");
  EXPECT_EQ(routes("diagonal: always\nminimize: moves\nS.G\n..."), "RR 39 ");
  EXPECT_EQ(routes("costs: [[1,3,1],[1,1,1]]\nS.G\n..."), "DRRU RR ");
}

TEST(TerrainEngine, StopsAtALimitWithATrueBound) {
  Random random(1);
  for (const int kind : {0, 1, 5}) {
    std::vector<double> costs(700 * 700);
    for (double& cost : costs) cost = kind == 0 ? 1 : random_cost(random, kind);
    Level level = Level::from_costs(costs.data(), 700, 700, {0, 0}, {699, 699});
    if (kind == 0) {
      level.board = Board(700, 700);
      level.settings.diagonal = Diagonal::strict;
      for (int wall = 0; wall < 30'000; ++wall)
        level.board.set_tile({random.between(2, 697), random.between(0, 699)}, Tile::wall);
    }
    EXPECT_EQ(solve(level, {.control = {.memory_limit = 0.1}}).status, Status::limit);
    Solver solver(level);
    const Result whole = solver.solve({0, 0}, {699, 699});
    const std::atomic<bool> stop = true;
    const Result stopped = solver.solve({0, 0}, {699, 699}, {.control = {.stop = &stop}});
    EXPECT_EQ(stopped.status, Status::limit);
    EXPECT_THAT(stopped.lower_bound, testing::AllOf(testing::Gt(0), testing::Le(whole.cost)));
    EXPECT_EQ(solver.solve({0, 0}, {699, 699}), whole);
  }
}

}  // namespace
}  // namespace carom
