#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "model/board_planes.hpp"
#include "model/cost_plane.hpp"
#include "support/levels.hpp"

namespace carom {
namespace {

using std::numbers::sqrt2;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr double infinity = std::numeric_limits<double>::infinity();

Level walk(const std::string& text) { return parse("rules: walk\n" + text); }

std::string best_route(const Level& level) { return format_route(level, solve(level).route); }

Replay played(const Level& level, std::string_view route) {
  return replay(level, parse_route(level, route));
}

template <class Call>
void expect_refusal(Call call, const std::string& words) {
  EXPECT_THAT([&] { static_cast<void>(call()); }, ThrowsMessage<Error>(HasSubstr(words)));
}

TEST(Costs, AStepCostsWhatTheCellThatItEntersDoes) {
  const Level level = walk("costs: [[50,9,2],[1,1.5,1]]\nS.G\n...");
  EXPECT_EQ(best_route(level), "DRRU");
  EXPECT_EQ(solve(level).cost, 5.5);
  EXPECT_EQ(solve(level, {.count_only = true}).cost, 5.5);
  EXPECT_EQ(played(level, "RR").cost, 11);
}

TEST(Costs, ACellsOwnCostOverridesItsTiles) {
  Level level = walk("legend: ~=cost:4\nS~~G");
  EXPECT_EQ(solve(level).cost, 9);
  level.board.set_cost({0, 1}, 2);
  EXPECT_EQ(solve(level).cost, 7);
}

TEST(Costs, MovesCanStillBeMinimisedOrCapped) {
  const std::string map = "costs: [[1,9,1],[1,1,1]]\nS.G\n...";
  EXPECT_EQ(solve(walk("minimize: moves\n" + map)).cost, 10);
  EXPECT_EQ(best_route(walk("max_moves: 3\n" + map)), "RR");
  EXPECT_EQ(best_route(walk("max_moves: 4\n" + map)), "DRRU");
  EXPECT_EQ(solve(walk("max_moves: 1\n" + map)).status, Status::unsolvable);
}

TEST(Costs, TheLargestDoNotOverflow) {
  const std::vector<double> costs(500, max_cost);
  EXPECT_NEAR(solve(Level::from_costs(costs.data(), 1, 500, {0, 0}, {0, 499})).cost / max_cost, 499,
              1e-9);
  const std::vector<std::uint32_t> whole(500, 4'000'000'001);
  EXPECT_EQ(solve(Level::from_costs(whole.data(), 1, 500, {0, 0}, {0, 499})).cost,
            499 * 4'000'000'001.0);
}

TEST(Costs, AreKeptInTheNarrowestWidthAndLoseNothing) {
  Board board(3, 7);
  EXPECT_FALSE(board.has_costs());
  std::vector<double> expected(21, 1);
  std::int32_t index = 0;
  for (const auto& [cost, width] : {std::pair{16.0, CostWidth::half_byte},
                                    {3.0, CostWidth::half_byte},
                                    {17.0, CostWidth::byte},
                                    {256.0, CostWidth::byte},
                                    {65536.0, CostWidth::two_bytes},
                                    {0.5, CostWidth::single},
                                    {0.1, CostWidth::full}}) {
    const Board before = board;
    index += 1 + index % 3;
    board.set_cost({index / 7, index % 7}, cost);
    expected[index] = cost;
    EXPECT_EQ(BoardPlanes::costs(board)->width(), width);
    EXPECT_NE(board, before) << "a copy keeps its own costs";
    for (std::int32_t cell = 0; cell < 21; ++cell)
      ASSERT_EQ(board.cost({cell / 7, cell % 7}), expected[cell]);
  }
}

TEST(Costs, ComeFromAnyLayoutWithZeroAndInfinityAsWalls) {
  const std::array<double, 6> by_rows{1, 0, 3, 4, infinity, 6};
  const std::array<std::int16_t, 6> by_columns{1, 4, 0, 0, 3, 6};
  const Board board = Board::from_costs(by_rows.data(), 2, 3, 3, 1);
  EXPECT_EQ(board, parse("costs: [[1,1,3],[4,1,6]]\n.#.\n.#.").board);
  EXPECT_EQ(Board::from_costs(by_columns.data(), 2, 3, 1, 2), board);
  EXPECT_EQ(Board::from_costs(&by_rows[5], 2, 3, -3, -1).cost({0, 2}), 4);
}

TEST(Costs, ABadOneIsRefusedWithItsCell) {
  for (const double bad : {-1.0, std::nan(""), -infinity, 1e300}) {
    const std::array<double, 4> costs{1, 0, bad, 1};
    expect_refusal([&] { return Board::from_costs(costs.data(), 2, 2, 2, 1); }, "[1, 0]");
  }
  expect_refusal([] { return walk("costs: [[1,0]]\nSG"); }, "2:12: the cost at [0, 1] is 0");
  expect_refusal([] { return walk("costs: [[1,x]]\nSG"); }, "not a number");
  expect_refusal([] { return walk("costs: [[1]]\nSG"); }, "row 0 of costs has 1 number");
  expect_refusal([] { return walk("costs: [[1,1,1]]\nSG"); }, "row 0 of costs is longer");
  expect_refusal([] { return walk("costs: [[1,1],[1,1]]\nSG"); }, "more rows");
  expect_refusal([] { return walk("costs: [[1]]\nS\nG"); }, "costs has 1 row");
  expect_refusal([] { return walk("legend: ~=cost:-2\nS~G"); }, "above 0");
  expect_refusal([] { return parse("5,2\n3,-4", {.legend = "numbers=cost"}); },
                 "2:3: the cost at [1, 1]");
}

TEST(Costs, ATableIsReadAsThem) {
  const Level expected = walk("costs: [[1,2,3],[25,1,1],[1,7,1]]\n...\n.#.\nS.G");
  for (const char* table : {"1,2,3\n25,0,1\nS,7,G", "1.0 2. 3e0\n2.5e+01 inf 1\nS 7 G"}) {
    EXPECT_EQ(parse(table, {.legend = "numbers=cost"}), expected);
  }
  EXPECT_EQ(solve(parse("legend: numbers=cost\nS91\n1#1\n23G")).cost, 7);
  expect_refusal([] { return parse("4,5\n6,7"); }, "--legend numbers=cost");
}

TEST(Costs, SurviveTextAndJson) {
  Level level = walk("diagonal: always\nlegend: ~=cost:1e25, m=cost:2.5\nS~#\nm.G");
  level.board.set_cost({0, 0}, 0.1);
  level.board.set_cost({1, 1}, 1e-300);
  EXPECT_EQ(parse(to_text(level)), level);
  EXPECT_EQ(parse(to_json(level)), level);
  EXPECT_THAT(to_json(level), HasSubstr(R"("carom":2)"));
  EXPECT_EQ(parse("Costs: the first room\n\nS.G"), parse("S.G"));
  EXPECT_EQ(parse("Diagonal: the first room\n\nS.G"), parse("S.G"));
}

TEST(Diagonals, AreWrittenAsOnAKeypad) {
  const Level level = walk("diagonal: strict\n....\n.S..\n....\n...G");
  EXPECT_EQ(best_route(level), "33");
  EXPECT_EQ(solve(level).cost, 2 * sqrt2);
  EXPECT_EQ(played(level, "7").pieces[0], (Cell{0, 0}));
  EXPECT_EQ(played(level, "9").pieces[0], (Cell{0, 2}));
  EXPECT_EQ(played(level, "1").pieces[0], (Cell{2, 0}));
  EXPECT_EQ(played(walk("S.\n.G"), "3").bad_move, 1);
}

TEST(Diagonals, StrictOnesCutNoCorner) {
  EXPECT_EQ(best_route(walk("diagonal: strict\nS#\n.G")), "DR");
  EXPECT_EQ(best_route(walk("diagonal: strict\nS.\nOG")), "RD");
  EXPECT_EQ(best_route(walk("diagonal: always\nS#\n#G")), "3");
  EXPECT_THAT(played(walk("diagonal: strict\nS#\n.G"), "3").reason, HasSubstr("corner"));
  Level fenced = walk("diagonal: strict\nS.\n.G");
  fenced.board.set_thin_wall({0, 1}, Direction::down);
  EXPECT_EQ(best_route(fenced), "DR");
  fenced.settings.diagonal = Diagonal::always;
  EXPECT_EQ(best_route(fenced), "3");
}

TEST(Diagonals, CanBePlayedAndTakenBack) {
  Playthrough game(walk("diagonal: strict\ncosts: [[1,1,1],[1,3,1]]\nS..\n..G"));
  EXPECT_EQ(game.legal_moves().size(), 3);
  ASSERT_TRUE(game.move({Direction::down_right}).legal);
  EXPECT_EQ(game.cost(), 3 * sqrt2);
  EXPECT_EQ(game.solve().cost, 1);
  game.undo();
  EXPECT_EQ(game.cost(), 0);
}

TEST(Terrain, IsRefusedWithWhatItCannotGoWith) {
  const auto refused = [](const std::string& text, const std::string& words) {
    expect_refusal([&] { return solve(parse(text)); }, words);
  };
  refused("costs: [[1,2]]\nSG", "costs cannot go with the rules slide");
  refused("rules: dig\ndiagonal: strict\nSG", "diagonal has no meaning under dig");
  refused("rules: walk\nmax_breaks: 1\ndiagonal: always\nSG", "breaking walls");
  refused("rules: walk\nedge: wrap\ndiagonal: always\nSG", "edge: wrap");
  refused("rules: walk\ndiagonal: always\nS$.G", "blocks");
  refused("rules: walk\ndiagonal: always\nS.>G", "an arrow, as at [0, 2]");
  refused("rules: walk\nlegend: ~=cost:2+oneway:R\nS~G", "as at [0, 1]");
}

TEST(Terrain, IsRefusedByTheDesignTools) {
  for (const std::string text : {"costs: [[1,2,1]]\nS.G", "diagonal: strict\nS.G"}) {
    const Level level = walk(text);
    const std::string words = text[0] == 'c' ? "has costs" : "has diagonal steps";
    expect_refusal([&] { return analyze(level); }, words);
    expect_refusal([&] { return repair(level, {}); }, words);
    expect_refusal([&] { return connect(level); }, words);
    expect_refusal([&] { return generate({.room = level}, {}); }, words);
  }
}

}  // namespace
}  // namespace carom
