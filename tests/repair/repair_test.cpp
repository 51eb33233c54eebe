#include "carom/repair.hpp"

#include <gmock/gmock.h>

#include <atomic>

#include "model/geometry.hpp"
#include "search/route_count.hpp"
#include "search/step_space.hpp"
#include "support/levels.hpp"

namespace carom {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Level scattered(int side, double walls, std::uint64_t seed) {
  Random random(seed);
  Level level{.board = Board(side, side), .pieces = {{{1, 1}}}, .goals = {{{side - 3, side - 4}}}};
  for (std::uint32_t index = 0; index < cell_count(level.board); ++index) {
    if (random.chance(walls)) level.board.set_tile(cell_at(level.board, index), Tile::wall);
  }
  level.board.set_tile(level.pieces[0].at, Tile::floor);
  level.board.set_tile(level.goals[0].at, Tile::floor);
  return level;
}

std::string why_not(std::string_view text, const RepairOptions& options) {
  const RepairResult result = repair(parse(text), options);
  EXPECT_EQ(result.status, Status::unsolvable) << text;
  EXPECT_THAT(result.repairs, IsEmpty());
  return result.reason;
}

// Stops the search as soon as it has any repair to show.
RepairResult first_answer(const Level& level, RepairOptions options) {
  std::atomic<bool> stop = false;
  options.control.stop = &stop;
  options.control.progress = [&](const Progress& so_far) { stop = so_far.best.has_value(); };
  return repair(level, options);
}

TEST(Repair, TellsOfEachSmallerRepairAsItIsFound) {
  std::vector<Repair> told;
  const RepairResult result =
      repair(scattered(8, 0.1, 1), {.demands = {.min_moves = 9},
                                    .alternatives = 3,
                                    .improved = [&](const Repair& best) { told.push_back(best); }});
  ASSERT_FALSE(told.empty());
  EXPECT_EQ(told.back().edits(), result.repairs.at(0).edits());
  EXPECT_GE(told.back().solution.moves, 9);
  for (std::size_t i = 1; i < told.size(); ++i) EXPECT_LT(told[i].edits(), told[i - 1].edits());
}

TEST(Repair, AddsTheMissingStop) {
  const RepairResult result = repair(parse("S.G..\n"));
  ASSERT_EQ(result.status, Status::solved);
  EXPECT_THAT(result.repairs.at(0).add, ElementsAre(Cell{0, 3}));
  EXPECT_THAT(result.repairs.at(0).remove, IsEmpty());
  EXPECT_EQ(result.repairs.at(0).solution.moves, 1);
}

TEST(Repair, ALevelThatMeetsTheDemandsNeedsNoEdits) {
  const RepairResult result = repair(parse("S.G\n"), {.alternatives = 3});
  ASSERT_EQ(result.repairs.size(), 1);
  EXPECT_EQ(result.repairs[0].edits(), 0);
}

TEST(Repair, LeavesKeptCellsAlone) {
  const Level level = parse("S#G\n.#.\n");
  EXPECT_THAT(repair(level, {.keep = {{0, 1}}}).repairs.at(0).remove, ElementsAre(Cell{1, 1}));
  EXPECT_THAT(repair(level, {.keep = {{1, 1}}}).repairs.at(0).remove, ElementsAre(Cell{0, 1}));
  EXPECT_EQ(repair(level, {.keep = {{0, 1}, {1, 1}}}).status, Status::unsolvable);
}

TEST(Repair, SaysWhyThereIsNone) {
  EXPECT_THAT(why_not("S#G\n", {.edits = Edits::add}), HasSubstr("open a way"));
  EXPECT_THAT(why_not("S.G.\n", {.edits = Edits::remove}), HasSubstr("arrive"));
  EXPECT_THAT(why_not("S##G\n", {.max_edits = 1}), HasSubstr("at most 1 edit"));
  EXPECT_THAT(why_not("S.\n.G\n", {.demands = {.max_moves = 1}}), HasSubstr("at least 2 moves"));
  EXPECT_THAT(why_not("S..\n..G\n", {.demands = {.min_moves = 9}}), HasSubstr("no room"));
  EXPECT_THAT(why_not("S...\n....\n...G\n", {.demands = {.min_moves = 9}}), HasSubstr("no set"));
  EXPECT_THAT(why_not("rules: walk\nS..\n..G\n", {.demands = {.min_moves = 4, .max_moves = 4}}),
              HasSubstr("odd"));
  EXPECT_THAT(why_not("max_moves: 2\nS.G\n", {.demands = {.min_moves = 3}}),
              HasSubstr("max_moves"));
}

TEST(Repair, RefusesBadOptions) {
  const Level level = parse("S#G\n");
  EXPECT_THROW((void)repair(level, {.demands = {.min_moves = 3, .max_moves = 2}}), Error);
  EXPECT_THROW((void)repair(level, {.max_edits = -1}), Error);
  EXPECT_THROW((void)repair(level, {.alternatives = -1}), Error);
  EXPECT_THROW((void)repair(level, {.keep = {{1, 0}}}), Error);
}

TEST(Repaired, RefusesEditsThatDoNotFit) {
  const Level level = parse("S#.G\n");
  EXPECT_EQ(repaired(level, {.remove = {{0, 1}}, .add = {{0, 2}}}), parse("S.#G\n"));
  EXPECT_THROW((void)repaired(level, {.remove = {{0, 2}}}), Error);
  EXPECT_THROW((void)repaired(level, {.add = {{0, 3}}}), Error);
  EXPECT_THROW((void)repaired(level, {.add = {{5, 5}}}), Error);
}

TEST(Repair, AgreesWithDigUnderWalk) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Level level = scattered(200, 0.6, seed);
    level.settings.rules = Rules::dig;
    const Result dug = solve(level);
    level.settings.rules = Rules::walk;
    const RepairResult result = repair(level, {.alternatives = 3});
    ASSERT_EQ(result.status, Status::solved);
    ASSERT_EQ(result.repairs.size(), 4);
    EXPECT_EQ(result.repairs[0].solution.moves, dug.moves);
    for (const Repair& each : result.repairs) EXPECT_EQ(std::ssize(each.remove), dug.breaks);
  }
}

TEST(Repair, ChargesAllThatItsAlternativesHoldToTheMemoryLimit) {
  Level level{.board = Board(20, 20), .pieces = {{{0, 0}}}, .goals = {{{19, 19}}}};
  level.settings.rules = Rules::walk;
  for (Spot at = 1; at < 399; ++at) level.board.set_tile(cell_at(level.board, at), Tile::wall);
  const RepairResult result =
      repair(level, {.alternatives = 1'000'000, .control = {.memory_limit = 1}});
  EXPECT_EQ(result.status, Status::limit);
  std::size_t bytes = result.repairs.capacity() * sizeof(Repair);
  for (const Repair& each : result.repairs) {
    bytes += each.remove.capacity() * sizeof(Cell) + each.solution.route.capacity() * sizeof(Move);
  }
  EXPECT_LE(bytes, 1 << 20);
}

// With this many positions the search asks the solver for a second route, so count them here.
TEST(Repair, MakesTheRouteOfFourPiecesUnique) {
  const auto count_routes = [](const Level& level, std::int64_t par) {
    Budget budget;
    const Game game(level);
    search::StepSpace space(game, Breaks::kept, Pieces::named, budget);
    search::Graph graph(space, budget);
    graph.grow(par);
    return search::count_routes(graph, par).capped();
  };
  int mended = 0;
  for (std::uint64_t seed = 0; seed < 400 && mended < 2; ++seed) {
    Level level = scattered(12, 0.1, seed);
    level.pieces = {{{0, 3}, "a"}, {{1, 1}, "b"}, {{6, 11}, "c"}, {{11, 5}, "d"}};
    level.goals = {{{5, 5}, "b"}};
    level.settings.max_moves = 6;
    for (const Piece& piece : level.pieces) level.board.set_tile(piece.at, Tile::floor);
    level.board.set_tile(level.goals[0].at, Tile::floor);
    if (solve(level).moves != 6) continue;

    const RepairResult result =
        repair(level, {.demands = {.min_moves = 6, .unique = true}, .max_edits = 1});
    const bool was_unique = count_routes(level, 6) == 1;
    EXPECT_EQ(result.status == Status::solved && result.lower_bound == 0, was_unique);
    if (was_unique || result.status != Status::solved) continue;
    EXPECT_EQ(count_routes(repaired(level, result.repairs[0]), 6), 1);
    ++mended;
  }
  EXPECT_EQ(mended, 2);
}

TEST(Repair, GivesTheBestSoFarWhenStopped) {
  const Level level = scattered(16, 0.2, 1);
  const Demands demands{.min_moves = 45, .no_traps = true, .unique = true};
  const RepairResult result = first_answer(level, {.demands = demands});
  ASSERT_EQ(result.status, Status::limit);
  const Repair& best = result.repairs.at(0);
  EXPECT_GE(result.lower_bound, 2);
  EXPECT_GT(best.edits(), result.lower_bound);
  EXPECT_THAT(failed_demands(analyze(repaired(level, best)), demands), IsEmpty());
}

TEST(Repair, FindsSomeWayToSlideThroughRock) {
  const Level level = scattered(200, 0.7, 1);
  const RepairResult result = first_answer(level, {});
  EXPECT_GT(result.lower_bound, 20);
  EXPECT_EQ(solve(repaired(level, result.repairs.at(0))).status, Status::solved);
}

TEST(Repair, GivesTheSameAnswerOnAnyNumberOfThreads) {
  const Level level = scattered(12, 0.2, 2);
  RepairOptions options{.demands = {.min_moves = 22, .unique = true}, .alternatives = 2};
  const RepairResult first = repair(level, options);
  ASSERT_EQ(first.status, Status::solved);
  options.control.threads = 3;
  EXPECT_EQ(repair(level, options), first);
}

TEST(Repair, EndsAtTheMemoryLimit) {
  const RepairResult result = repair(scattered(400, 0.7, 1), {.control = {.memory_limit = 0.1}});
  EXPECT_EQ(result.status, Status::limit);
  EXPECT_THAT(result.reason, HasSubstr("memory"));
}

}  // namespace
}  // namespace carom
