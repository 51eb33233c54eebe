// Each mechanic on a board small enough to check by eye.
#include <gmock/gmock.h>

#include <map>

#include "model/geometry.hpp"
#include "model/tiles.hpp"
#include "support/levels.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// `T` is a target, and `$` a block.
Level drawn(const std::vector<std::string>& rows, const Settings& settings = {}) {
  static const std::map<std::string, TileProperties> own{
      {"%", {.after = "O"}},    {"g", {.after = "X"}},       {"a", {.key = "red"}},
      {"A", {.door = "red"}},   {"w", {.toggle = "red"}},    {"B", {.door = "!red"}},
      {"1", {.portal = "one"}}, {"/", {.turn = Turn::slash}}};
  Level level{.board = Board(std::ssize(rows), std::ssize(rows[0])), .settings = settings};
  for (const auto& [symbol, properties] : own) level.board.define_tile(symbol, properties);
  for (Spot spot = 0; spot < cell_count(level.board); ++spot) {
    const Cell at = cell_at(level.board, spot);
    const std::string symbol = rows[at.row].substr(at.col, 1);
    if (symbol == "S") level.pieces.push_back({at, level.pieces.empty() ? "robot" : "other"});
    if (symbol == "G") level.goals.push_back({at});
    if (symbol == "$") level.blocks.push_back(at);
    if (symbol == "T") level.targets.push_back(at);
    level.board.set_tile(at, tile_with_symbol(tiles_of(level.board), symbol).value_or(Tile::floor));
  }
  return level;
}

std::string best(const std::vector<std::string>& rows, const Settings& settings = {}) {
  const Level level = drawn(rows, settings);
  const Result result = solve(level);
  return result.status == Status::solved ? format_route(level, result.route) : result.reason;
}

std::string refusal(const Level& level) try {
  validate(level);
  return "";
} catch (const Error& error) {
  return error.message();
}

TEST(Rules, EveryGemMustBeTaken) {
  EXPECT_EQ(best({"*.S.G"}), "LR");
  EXPECT_EQ(best({"S.*."}), "R");
  EXPECT_EQ(best({"S.G", ".*.", "..."}), "no slide crosses the gem at [1, 1]");
}

TEST(Rules, AnArrowSendsAWalkerSliding) {
  EXPECT_EQ(best({"Sv", "#.", "#.", "#G"}, {.rules = Rules::walk}), "R");
  EXPECT_EQ(best({"#G", "S/"}), "R");
}

TEST(Rules, APortalKeepsTheDirectionAndAddsNoDistance) {
  const Result result = solve(drawn({"S1#1.G"}));
  EXPECT_EQ(result.moves, 1);
  EXPECT_EQ(result.distance, 3);
}

TEST(Rules, AKeyOpensItsDoorAndASwitchFlipsIt) {
  EXPECT_EQ(best({"a.SAG"}), "LR");
  EXPECT_EQ(best({"SwBG"}), "RLR");
  EXPECT_EQ(best({"SAaG"}),
            "no slide crosses the goal at [0, 3]; the red key at [0, 2] is behind its own door");
}

TEST(Rules, ATileChangesWhenAPieceLeavesIt) {
  EXPECT_EQ(best({"SgG."}), "RL");
  const Analysis found = analyze(drawn({"S%G."}));
  EXPECT_EQ(found.deaths, 1);
  EXPECT_THAT(*found.death_route, ElementsAre(Move{Direction::right}, Move{Direction::left}));
  EXPECT_EQ(best({"S%G."}, {.arrive = Arrive::touch}), "R");
}

TEST(Rules, BlocksAreShovedOrKickedAndFillPits) {
  EXPECT_EQ(best({"S$.T"}, {.rules = Rules::walk}), "RR");
  EXPECT_EQ(best({"S$.T"}, {.rules = Rules::walk, .push = Push::kick}), "R");
  EXPECT_EQ(best({"S$O.G"}), "R");
  EXPECT_EQ(best({"S$T."}), "none of the positions that play can reach is a win");
  EXPECT_EQ(best({"TS$."}), "no block can be brought to the target at [0, 0]");
}

TEST(Rules, TheEdgeMayWrap) {
  EXPECT_EQ(best({"S#G."}, {.edge = Edge::wrap}), "L");
  EXPECT_EQ(analyze(drawn({"S#G."}, {.edge = Edge::wrap})).deaths, 2);
}

TEST(Rules, AllGoalsOrTheirShape) {
  EXPECT_EQ(solve(drawn({"S.G", "S.G"})).moves, 1);
  EXPECT_EQ(solve(drawn({"S.G", "S.G"}, {.win = Win::all})).moves, 2);
  EXPECT_EQ(solve(drawn({"S.G", "S.G"}, {.win = Win::shape})).moves, 0);
  EXPECT_EQ(best({"SS.G."}, {.rules = Rules::tilt, .win = Win::all}), "R");
}

TEST(Rules, ThirtyTwoPiecesAndNoMore) {
  Level level{.board = Board(2, 40), .goals = {{{1, 31}, "p31"}}};
  for (std::int32_t col = 0; col < 32; ++col)
    level.pieces.push_back({{0, col}, "p" + std::to_string(col)});
  EXPECT_EQ(format_route(level, solve(level).route), "p31:D");
  level.pieces.push_back({{0, 32}, "extra"});
  EXPECT_THAT(refusal(level), HasSubstr("at most 32"));
}

TEST(Rules, BadLevelsAreRefusedWithThePlace) {
  EXPECT_THAT(refusal(drawn({"S1G"})), HasSubstr("[0, 1] has only one end"));
  EXPECT_THAT(refusal(drawn({"S111G"})), HasSubstr("third end at [0, 3]"));
  EXPECT_THAT(refusal(drawn({"SAG"})), HasSubstr("[0, 1] has no key or switch"));
  EXPECT_THAT(refusal(drawn({"S$TT"})), HasSubstr("2 targets but only 1 block"));
  EXPECT_THAT(refusal(drawn({"S$G"}, {.rules = Rules::curling})),
              HasSubstr("curling cannot go with blocks"));
  EXPECT_THAT(refusal(drawn({"S*G"}, {.rules = Rules::tilt})),
              HasSubstr("tilt cannot go with a gem"));
  EXPECT_THAT(refusal(drawn({"S>G"}, {.must_turn = true})),
              HasSubstr("must_turn cannot go with an arrow"));
  Level level = drawn({"S#G"});
  level.blocks = {{0, 1}};
  EXPECT_THAT(refusal(level), HasSubstr("block at [0, 1] is on a wall"));
  level.blocks.clear();
  level.board.define_tile("?", {.after = "!"});
  EXPECT_THAT(refusal(level), HasSubstr("names no tile"));
  EXPECT_THROW(level.board.define_tile("#", {}), Error);
  EXPECT_THROW(level.board.define_tile("z", {.stop = true, .turn = Turn::up}), Error);
}

// Each cell of the top row is a bit, which a piece flips as it leaves, so one move counts to 2^40.
TEST(Rules, AMoveThatCountsForAgesIsRefused) {
  constexpr std::int32_t bits = 40;
  Level level{.board = Board(2, bits + 2), .pieces = {{{0, 0}}}, .goals = {{{0, bits + 1}}}};
  const Tile zero = level.board.define_tile("0", {.turn = Turn::down, .after = "1"});
  level.board.define_tile("1", {.after = "0"});
  for (std::int32_t col = 1; col <= bits; ++col) {
    level.board.set_tile({0, col}, zero);
    level.board.set_tile({1, col}, Tile::arrow_left);
  }
  level.board.set_tile({1, 0}, Tile::arrow_up);
  level.board.set_tile({0, 0}, Tile::arrow_right);
  EXPECT_THROW(static_cast<void>(solve(level)), Error);
}

TEST(Rules, APlaythroughReportsAndUndoesEveryChange) {
  Playthrough game(drawn({"S*a%$O1#1G"}));
  std::vector<EventKind> kinds;
  for (const Event& event : game.move({Direction::right}).events) {
    if (event.kind != EventKind::entered) kinds.push_back(event.kind);
  }
  using enum EventKind;
  EXPECT_THAT(kinds, ElementsAre(took, switched, pushed, block_entered, filled, changed, jumped));
  EXPECT_THAT(game.flags(), ElementsAre("red"));
  EXPECT_EQ(std::tuple(game.won(), game.pushes(), game.tile({0, 3})),
            std::tuple(true, 1, Tile::pit));
  game.undo();
  EXPECT_THAT(game.blocks(), ElementsAre(Cell{0, 4}));
  EXPECT_EQ(std::tuple(game.flags().size(), game.tile({0, 1}), game.tile({0, 5})),
            std::tuple(0, Tile::gem, Tile::pit));
  EXPECT_TRUE(Playthrough(drawn({"OSG"})).move({Direction::left}).death);
}

TEST(Rules, AKeyThatIsItsOwnDoorIsExplainedAndNoError) {
  const Result result = solve(parse("legend: a=key:red+door:red, B=door:!red\nBS.aG"));
  EXPECT_EQ(result.status, Status::unsolvable);
  EXPECT_THAT(result.reason, testing::HasSubstr("behind its own door"));
}

TEST(Rules, GenerateAvoidsDeathsOnDemand) {
  GenerateRequest request{.room = parse("..O..\n.....\nO...O\n.....\n..O.."),
                          .demands = {.min_moves = 3, .max_moves = 4, .no_deaths = true},
                          .count = 3};
  std::vector<std::int64_t> deaths;
  generate(request, [&](const Generated& made) { deaths.push_back(*analyze(made.level).deaths); });
  EXPECT_THAT(deaths, ElementsAre(0, 0, 0));
  request.room.board.set_tile({0, 0}, Tile::gem);
  EXPECT_THROW(static_cast<void>(connect(request.room)), Error);
}

}  // namespace
}  // namespace carom::test
