#include "carom/generate.hpp"

#include <algorithm>
#include <fstream>
#include <set>
#include <stdexcept>

#include "model/geometry.hpp"
#include "support/levels.hpp"

namespace carom {
namespace {

GenerateRequest request_for(Level room, std::int64_t least, std::int64_t most, std::int64_t count) {
  return {.room = std::move(room), .demands = {least, most}, .count = count};
}

std::vector<Level> pack_of(const GenerateRequest& request, int threads = 1) {
  std::vector<Level> pack;
  const auto take = [&](Generated made) {
    EXPECT_EQ(test::plain_solve(made.level).moves, made.moves) << to_text(made.level);
    pack.push_back(std::move(made.level));
  };
  const GenerateResult result = generate(request, take, {.time_limit = 600, .threads = threads});
  EXPECT_EQ(result.status, Status::solved) << result.reason;
  EXPECT_EQ(result.count, request.count);
  EXPECT_EQ(std::ssize(pack), request.count);
  return pack;
}

std::vector<std::int64_t> pars_of(const std::vector<Level>& pack) {
  std::vector<std::int64_t> pars(pack.size());
  std::ranges::transform(pack, pars.begin(), [](const Level& level) { return solve(level).moves; });
  return pars;
}

bool meets(const Level& level, const Demands& demands) {
  return failed_demands(analyze(level, {.idle_walls = false}), demands).empty();
}

int walls_that_change_nothing(Level level, Demands demands) {
  demands.min_moves = demands.max_moves = solve(level).moves;
  int walls = 0;
  for (std::uint32_t index = 0; index < cell_count(level.board); ++index) {
    const Cell at = cell_at(level.board, index);
    if (level.board.tile(at) != Tile::wall) continue;
    level.board.set_tile(at, Tile::floor);
    walls += meets(level, demands) ? 1 : 0;
    level.board.set_tile(at, Tile::wall);
  }
  return walls;
}

Board without_walls(Board board) {
  for (std::uint32_t index = 0; index < cell_count(board); ++index) {
    const Cell at = cell_at(board, index);
    if (board.tile(at) == Tile::wall) board.set_tile(at, Tile::floor);
  }
  return board;
}

void expect_made_to_order(const GenerateRequest& request) {
  const Level& room = request.room;
  for (const Level& level : pack_of(request)) {
    SCOPED_TRACE(to_text(level));
    EXPECT_TRUE(meets(level, request.demands));
    EXPECT_EQ(walls_that_change_nothing(level, request.demands), 0);
    EXPECT_EQ(without_walls(level.board), without_walls(room.board));
    EXPECT_EQ(level.settings, room.settings);
    EXPECT_EQ(std::ssize(level.pieces), request.pieces.value_or(1));
    EXPECT_TRUE(room.goals.empty() || level.goals == room.goals);
    for (const Piece& piece : room.pieces) EXPECT_EQ(std::ranges::count(level.pieces, piece), 1);
  }
}

void expect_under_every_demand(GenerateRequest request) {
  for (const int demands : {0, 1, 2, 3}) {
    request.demands.unique = demands % 2 == 1;
    request.demands.no_traps = demands >= 2;
    expect_made_to_order(request);
  }
}

TEST(Generate, MeetsEveryDemandWithNoSpareWall) {
  for (const Arrive arrive : {Arrive::stop, Arrive::touch}) {
    expect_under_every_demand(
        request_for({.board = {9, 11}, .settings{.arrive = arrive}}, 3, 25, 8));
  }
}

TEST(Generate, FollowsEverySetting) {
  const std::vector<Settings> choices{{.edge = Edge::fall},
                                      {.must_turn = true},
                                      {.max_moves = 7},
                                      {.rules = Rules::walk},
                                      {.rules = Rules::walk, .max_breaks = 1},
                                      {.rules = Rules::curling},
                                      {.rules = Rules::tilt}};
  for (const Settings& settings : choices) {
    expect_under_every_demand(request_for({.board = {5, 6}, .settings = settings}, 6, 6, 2));
  }
}

TEST(Generate, KeepsTheRoom) {
  for (const char* outline : {"XX.....X\n"
                              "S....._.\n"
                              "..O..#..\n"
                              "........\n"
                              "X....G.X\n",
                              "XX.....X\n"
                              "..S.....\n"
                              "........\n"
                              "X......X\n",
                              "XX.....X\n"
                              "........\n"
                              ".....G..\n"
                              "X......X\n"}) {
    Level room = parse(outline);
    room.board.set_thin_wall({2, 4}, Direction::down);
    expect_under_every_demand(request_for(room, 5, 8, 3));
    room.board.set_deflector({{0, 4}, Slant::slash, "blue"});
    expect_under_every_demand(request_for(room, 6, 6, 1));
  }
}

TEST(Generate, MakesLevelsWithSeveralPieces) {
  GenerateRequest request = request_for({{5, 5}}, 7, 7, 2);
  request.pieces = 2;
  expect_under_every_demand(request);
  request.pieces = 3;
  expect_made_to_order(request);
  request.room.settings.rules = Rules::tilt;
  expect_made_to_order(request);
}

TEST(Generate, TakesLinesLongerThanAWord) {
  expect_made_to_order(request_for({{3, 150}}, 20, 20, 2));
  expect_made_to_order(request_for({{130, 4}}, 20, 20, 2));
}

TEST(Generate, ReachesAParThatFillsTheBoard) {
  GenerateRequest request = request_for({{16, 16}}, 135, 135, 3);
  request.demands.unique = request.demands.no_traps = true;
  expect_made_to_order(request);
}

TEST(Generate, KeepsDecoysOnRequest) {
  GenerateRequest request = request_for({{12, 12}}, 12, 12, 5);
  request.decoys = true;
  for (const Level& level : pack_of(request)) {
    EXPECT_TRUE(meets(level, request.demands));
    EXPECT_GT(walls_that_change_nothing(level, request.demands), 0) << to_text(level);
  }
}

TEST(Generate, RampsEvenly) {
  using Pars = std::vector<std::int64_t>;
  EXPECT_EQ(pars_of(pack_of(request_for({{10, 10}}, 4, 24, 5))), (Pars{4, 9, 14, 19, 24}));
  EXPECT_EQ(pars_of(pack_of(request_for({{10, 10}}, 6, 8, 6))), (Pars{6, 6, 7, 7, 8, 8}));
}

TEST(Generate, RampsOnlyAsHighAsTheBoardAllows) {
  const std::vector<std::int64_t> pars = pars_of(pack_of(request_for({{6, 6}}, 3, 500, 5)));
  EXPECT_TRUE(std::ranges::is_sorted(pars));
  EXPECT_EQ(pars.front(), 3);
  EXPECT_GE(pars.back(), 15);
}

TEST(Generate, RampsPastAParThatCannotBeHad) {
  using Pars = std::vector<std::int64_t>;
  Level corners{.board = {6, 6}, .pieces = {{{0, 0}}}, .goals = {{{5, 5}}}};
  // No level has par 1, and only the empty one has par 2.
  EXPECT_EQ(pars_of(pack_of(request_for(corners, 1, 5, 5))), (Pars{2, 3, 3, 4, 5}));
  // A walk between these corners takes an even number of moves.
  corners.settings.rules = Rules::walk;
  EXPECT_EQ(pars_of(pack_of(request_for(corners, 12, 16, 5))), (Pars{12, 14, 14, 16, 16}));
  EXPECT_EQ(pars_of(pack_of(request_for(corners, 1, 14, 3))), (Pars{10, 12, 14}));
}

TEST(Generate, GivesOnePackAtAnyThreadCountAndAnotherForEachSeed) {
  GenerateRequest request = request_for({{5, 5}}, 4, 8, 300);
  const std::vector<Level> pack = pack_of(request);
  EXPECT_EQ(pack_of(request, 2), pack);
  EXPECT_EQ(pack_of(request, 5), pack);
  request.seed = 1;
  EXPECT_NE(pack_of(request), pack);
}

TEST(Generate, SlotsRebuildThePack) {
  const GenerateRequest request = request_for({{4, 4}}, 4, 4, 60);
  std::vector<Level> pack;
  std::set<std::string> keys;
  int duplicates = 0;
  for (Slot slot; slot.index < request.count;) {
    generate_slots(request, {&slot, 1}, [&](Generated made) {
      const bool is_new = keys.insert(canonical_key(made.level)).second;
      if (is_new) pack.push_back(std::move(made.level));
      duplicates += is_new ? 0 : 1;
    });
    slot =
        std::ssize(pack) > slot.index ? Slot{slot.index + 1} : Slot{slot.index, slot.attempt + 1};
  }
  EXPECT_GT(duplicates, 0);
  EXPECT_EQ(pack, pack_of(request));
}

// A change here changes every user's packs, and the WebAssembly build must make the same levels.
TEST(Generate, MakesThePinnedLevels) {
  std::ifstream file(test::source_dir() / "tests/generate/pinned.jsonl");
  const auto expect_pinned = [&](const GenerateRequest& request) {
    for (const Level& level : pack_of(request)) {
      std::string line;
      std::getline(file, line);
      EXPECT_EQ(to_json(level), line);
    }
  };
  expect_pinned({.room = {{12, 12}}, .demands = {30, 30, true, true}, .count = 3, .seed = 1});
  expect_pinned({.room = {.board = {8, 10}, .settings{.arrive = Arrive::touch}},
                 .demands = {5, 20},
                 .count = 4,
                 .seed = 2});
  expect_pinned({.room = {{6, 6}}, .demands = {8, 8}, .count = 2, .seed = 3, .pieces = 2});
  expect_pinned({.room = {{10, 10}}, .hardest = true, .rounds = 2, .count = 2, .seed = 4});
  expect_pinned({.room = {{8, 8}},
                 .demands{.min_difficulty = 3, .max_difficulty = 6},
                 .count = 3,
                 .seed = 5,
                 .symmetry = WallSymmetry::rotate});
  expect_pinned({.room = {{7, 7}},
                 .demands = {7, 7},
                 .seed = 6,
                 .mechanics = {Mechanic::pit, Mechanic::arrow, Mechanic::door}});
  expect_pinned({.room = {{6, 6}},
                 .demands = {6, 6},
                 .seed = 7,
                 .mechanics = {Mechanic::block, Mechanic::gem},
                 .min_walls = 4,
                 .max_walls = 6});
}

TEST(Generate, HardestBeatsTheTargetsInOneRound) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    for (const auto& [side, target] : {std::pair{12, 75}, {16, 140}}) {
      const Level room{.board = {side, side}, .settings{.arrive = Arrive::touch}};
      const auto pack = pack_of({.room = room, .hardest = true, .rounds = 1, .seed = seed});
      EXPECT_GE(pars_of(pack).at(0), target);
    }
  }
}

TEST(Generate, HardestKeepsDemandsAndAgreesAtAnyThreadCount) {
  const GenerateRequest request{.room = {{6, 7}},
                                .demands = {.no_traps = true, .unique = true},
                                .hardest = true,
                                .rounds = 12,
                                .count = 4};
  expect_made_to_order(request);
  const std::vector<Level> pack = pack_of(request);
  EXPECT_TRUE(std::ranges::is_sorted(pars_of(pack), std::greater()));
  EXPECT_EQ(pack_of(request, 3), pack);
}

TEST(Generate, StopsAtALimitWithTheLevelsSoFar) {
  for (const int threads : {1, 3}) {
    std::atomic<bool> stop = false;
    std::int64_t taken = 0;
    const GenerateResult result = generate(request_for({{8, 8}}, 10, 10, 100'000),
                                           [&](const Generated&) { stop = ++taken >= 5; },
                                           {.threads = threads, .stop = &stop});
    EXPECT_EQ(result.status, Status::limit);
    EXPECT_EQ(result.count, taken);
    EXPECT_GE(taken, 5);
  }
  const auto ignore = [](const Generated&) {};
  EXPECT_EQ(generate(request_for({{4, 4}}, 15, 15, 1), ignore, {.time_limit = 0.02}).status,
            Status::limit);
  EXPECT_EQ(generate(request_for({{500, 500}}, 9, 9, 1), ignore, {.memory_limit = 1}).reason,
            "the memory limit was reached");
}

TEST(Generate, PassesOnWhatTheCallbackThrows) {
  const auto refuse = [](const Generated&) { throw std::range_error("enough"); };
  EXPECT_THROW(generate(request_for({{8, 8}}, 10, 10, 1000), refuse, {.threads = 3}),
               std::range_error);
}

TEST(Generate, RefusesContradictions) {
  const std::vector<std::pair<GenerateRequest, std::string>> cases{
      {request_for({{1, 1}}, 1, 1, 1), "1x1"},
      {request_for({{2000, 2000}}, 5, 5, 1), "too large"},
      {request_for({{3, 3}}, 9, 9, 1), "more than 8 moves"},
      {request_for({{1, 9}}, 2, 2, 1), "more than 1 move"},
      {request_for({{5, 5}}, 0, 0, 1), "0 moves"},
      {request_for({{5, 5}}, 3, 3, 0), "count"},
      {request_for(parse("S.X.G\n"), 1, 1, 1), "seal"},
      {request_for(parse("rules: walk\nS...G\n.....\n"), 2, 3, 1), "4 moves from the goal"},
      {request_for(parse("XSX\n"), 1, 1, 1), "free cell"},
      {request_for({.board = {5, 5}, .settings{.rules = Rules::dig}}, 3, 3, 1), "minimise"},
      {request_for({.board = {5, 5}, .settings{.max_moves = 2}}, 3, 3, 1), "max_moves"},
      {request_for({.board = {5, 5}, .settings{.must_turn = true}}, 1, 1, 1), "must_turn"},
      {{.room = {{5, 5}}}, "longest"},
      {{.room = {{5, 5}}, .demands = {3, 3}, .hardest = true}, "not both"},
      {{.room = {{5, 5}}, .demands = {3, 3}, .rounds = 2}, "rounds"},
      {{.room = {{5, 5}}, .demands = {3, 3}, .pieces = 9}, "1 to 8"}};
  for (const auto& [request, words] : cases) {
    try {
      generate(request, [](const Generated&) {});
      ADD_FAILURE() << "not refused: " << words;
    } catch (const Error& error) {
      EXPECT_NE(error.message().find(words), std::string::npos) << error.message();
    }
  }
}

}  // namespace
}  // namespace carom
