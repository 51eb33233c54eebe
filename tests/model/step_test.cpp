// The rules of play, on boards small enough to check by eye.
#include "model/step.hpp"

#include <gmock/gmock.h>

#include "support/levels.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Replay play(const Level& level, std::string_view route) {
  return replay(level, parse_route(level, route));
}

Level with(Settings settings, std::string_view text) {
  Level level = parse(text);
  level.settings = settings;
  return level;
}

Level marbles(std::string_view grid, Cell red, Cell blue) {
  Level level = with({.rules = Rules::tilt}, grid);
  level.pieces = {{red, "red"}, {blue, "blue"}};
  level.goals[0].piece = "red";
  return level;
}

TEST(Slide, PassingOverTheGoalDoesNotWin) {
  EXPECT_FALSE(play(parse("S.G."), "R").won);
  EXPECT_THAT(play(parse("S.G."), "R").pieces, ElementsAre(Cell{0, 3}));
}

TEST(Slide, AWallBedrockOrTheEdgeStopsThePiece) {
  for (const char* text : {"S.G#.", "S.GX.", "S.G"}) EXPECT_TRUE(play(parse(text), "R").won);
}

TEST(Slide, TouchWinsAtOnceWhateverLiesBeyond) {
  const Replay played = play(with({.arrive = Arrive::touch}, "S.G.O"), "R");
  EXPECT_TRUE(played.won);
  EXPECT_EQ(played.distance, 2);
}

TEST(Slide, RoughFloorStopsThePieceAndLetsItGoOn) {
  EXPECT_THAT(play(parse("S._.G"), "R").pieces, ElementsAre(Cell{0, 2}));
  EXPECT_TRUE(play(parse("S._.G"), "RR").won);
}

TEST(Slide, AMoveIntoAPitIsNotAllowed) {
  const Replay played = play(parse("S.GO"), "R");
  EXPECT_EQ(played.bad_move, 1);
  EXPECT_THAT(played.reason, HasSubstr("pit"));
  EXPECT_THAT(played.pieces, ElementsAre(Cell{0, 0}));
}

TEST(Slide, AThinWallStopsThePieceFromEitherSide) {
  Level level = parse("S.G.");
  level.board.set_thin_wall({0, 3}, Direction::left);
  EXPECT_TRUE(play(level, "R").won);
  level.pieces[0].at = {0, 3};
  EXPECT_EQ(play(level, "L").bad_move, 1);
}

TEST(Slide, OnlyAThinWallOnTheRimSavesAPieceFromFalling) {
  Level level = with({.edge = Edge::fall}, "S.G");
  EXPECT_THAT(play(level, "R").reason, HasSubstr("leaves the board"));
  level.board.set_thin_wall({0, 2}, Direction::right);
  EXPECT_TRUE(play(level, "R").won);
}

TEST(Slide, AnotherPieceStopsThePieceAndStaysPut) {
  Level level = parse("..G..");
  level.pieces = {{{0, 0}, "red"}, {{0, 3}, "blue"}};
  level.goals[0].piece = "red";
  EXPECT_THAT(play(level, "red:R").pieces, ElementsAre(Cell{0, 2}, Cell{0, 3}));
  EXPECT_TRUE(play(level, "red:R").won);
  level.goals[0].piece = "blue";
  EXPECT_FALSE(play(level, "red:R").won);
}

TEST(MustTurn, TheWinnerNeedsBothAxes) {
  const Level level = with({.must_turn = true}, "S.G\n...");
  EXPECT_FALSE(play(level, "R").won);
  EXPECT_TRUE(play(level, "RDU").won);
}

TEST(MustTurn, AStartOnTheGoalHasNotWon) {
  Level level = with({.must_turn = true}, "S.\n.G");
  level.goals[0].at = {0, 0};
  EXPECT_EQ(plain_solve(level).moves, 4);
  level.settings.must_turn = false;
  EXPECT_TRUE(play(level, "").won);
}

TEST(Deflector, TurnsEveryPieceButItsOwn) {
  Level level = parse("S..\n.G.");
  level.board.set_deflector({{0, 1}, Slant::backslash, "red"});
  EXPECT_TRUE(play(level, "R").won);
  level.pieces[0].name = "red";
  EXPECT_THAT(play(level, "R").pieces, ElementsAre(Cell{0, 2}));
}

TEST(Deflector, AMoveMayNotEndOnOne) {
  Level level = parse("S..\n.G.");
  level.board.set_deflector({{0, 1}, Slant::slash, "red"});
  EXPECT_THAT(play(level, "R").reason, HasSubstr("ends on a deflector"));
}

TEST(Deflector, AMoveMustEnd) {
  Level level = parse(".S.\n.G.\n...");
  for (const Cell at : {Cell{0, 0}, {2, 2}}) level.board.set_deflector({at, Slant::slash, "red"});
  for (const Cell at : {Cell{0, 2}, {2, 0}}) level.board.set_deflector({at, Slant::backslash, "a"});
  EXPECT_THAT(play(level, "R").reason, HasSubstr("for ever"));
  level.board.set_tile({0, 1}, Tile::rough);
  EXPECT_EQ(play(level, "R").distance, 8);
}

TEST(Walk, BreaksWallsUpToItsBudget) {
  EXPECT_EQ(play(with({.rules = Rules::walk}, "S##G"), "RRR").bad_move, 1);
  EXPECT_EQ(play(with({.rules = Rules::walk, .max_breaks = 1}, "S##G"), "RRR").bad_move, 2);
  EXPECT_THAT(play(with({.rules = Rules::dig}, "S##G"), "RRR").broken,
              ElementsAre(Cell{0, 1}, Cell{0, 2}));
}

TEST(Walk, AWallBreaksOnlyOnce) {
  const Replay played = play(with({.rules = Rules::walk, .max_breaks = 1}, "S#G"), "RLRR");
  EXPECT_TRUE(played.won);
  EXPECT_EQ(played.breaks, 1);
}

TEST(Walk, BedrockAndPitsNeverGiveWay) {
  EXPECT_EQ(play(with({.rules = Rules::dig}, "SXG"), "RR").bad_move, 1);
  EXPECT_EQ(play(with({.rules = Rules::dig}, "SOG"), "RR").bad_move, 1);
}

TEST(Curling, TheWallThatStopsTheStoneIsGone) {
  const Replay played = play(with({.rules = Rules::curling}, "S.#G"), "RR");
  EXPECT_TRUE(played.won);
  EXPECT_THAT(played.broken, ElementsAre(Cell{0, 2}));
}

TEST(Curling, ATouchingWallBedrockAndAWallBehindRoughFloorStay) {
  EXPECT_EQ(play(with({.rules = Rules::curling}, "S#G"), "R").bad_move, 1);
  EXPECT_EQ(play(with({.rules = Rules::curling}, "S.XG"), "RR").bad_move, 2);
  EXPECT_EQ(play(with({.rules = Rules::curling}, "S_#G"), "RR").bad_move, 2);
}

TEST(Tilt, TheLeaderGoesFirst) {
  EXPECT_THAT(play(marbles("....\nG###", {0, 0}, {0, 1}), "R").pieces,
              ElementsAre(Cell{0, 2}, Cell{0, 3}));
}

TEST(Tilt, AMarbleThatFollowsIntoTheHoleLosesTheMove) {
  EXPECT_THAT(play(marbles("..G.", {0, 1}, {0, 0}), "R").reason, HasSubstr("hole"));
  EXPECT_TRUE(play(marbles(".G..", {0, 0}, {0, 2}), "R").won);
}

TEST(Replay, RefusesAMoveAfterTheWinOrPastMaxMoves) {
  EXPECT_EQ(play(parse("S.G"), "RL").bad_move, 2);
  EXPECT_FALSE(play(parse("S.G"), "RL").won);
  EXPECT_EQ(play(with({.max_moves = 1}, "S_G"), "RR").bad_move, 2);
}

TEST(Trace, ListsTheStartAndEachCellEntered) {
  const Level level = parse("S.\n.G");
  EXPECT_THAT(trace(level, parse_route(level, "r, d")),
              ElementsAre(Visit{0, {0, 0}}, Visit{1, {0, 1}}, Visit{2, {1, 1}}));
}

}  // namespace
}  // namespace carom::test
