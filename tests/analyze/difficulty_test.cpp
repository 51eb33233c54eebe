#include <gmock/gmock.h>

#include <cmath>

#include "support/levels.hpp"

namespace carom {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Difficulty, OfALevelThatIsHardToMiss) {
  EXPECT_NEAR(analyze(parse("S.#\n...\n#.G")).difficulty.value(), 0.0001, 5e-5);
}

TEST(Difficulty, EachPointHalvesTheChance) {
  // The first move is down or into the pit, and the second wins.
  EXPECT_EQ(analyze(parse("SO\n.G")).difficulty, 1);
}

TEST(Difficulty, IsZeroAtParZeroAndAbsentWithNoRoute) {
  Level level = parse("S.G.");
  EXPECT_EQ(analyze(level).difficulty, std::nullopt);
  level.goals[0].at = level.pieces[0].at;
  EXPECT_EQ(analyze(level).difficulty, 0);
}

TEST(Difficulty, DoesNotHeedMaxMoves) {
  Level level = parse("S..#\n#...\n..#G");
  const Analysis free = analyze(level);
  level.settings.max_moves = free.solution.moves;
  EXPECT_EQ(analyze(level).difficulty, free.difficulty.value());
}

/// A walker on a ledge of one-way cells above pits has an even chance at each step but the last.
Level ledge_of(int steps) {
  Level level{.board = Board(2, steps + 1),
              .pieces = {{{0, 0}}},
              .goals = {{{0, steps}}},
              .settings{.rules = Rules::walk}};
  const Tile one_way = level.board.define_tile(
      "=", {.enter = {Entry::open, Entry::open, Entry::solid, Entry::open}});
  for (int col = 0; col <= steps; ++col) {
    level.board.set_tile({0, col}, one_way);
    level.board.set_tile({1, col}, Tile::pit);
  }
  return level;
}

TEST(Difficulty, IsExactWhereTheChanceIsBelowEveryDouble) {
  for (const int steps : {5, 880, 1100}) {
    EXPECT_EQ(analyze(ledge_of(steps), {.idle_walls = false, .needs_difficulty = true}).difficulty,
              steps - 1);
  }
}

TEST(Difficulty, IsLeftOutOfALargeLevelUnlessItIsAskedFor) {
  const Level open{.board = Board(140, 140),
                   .pieces = {{{0, 0}}},
                   .goals = {{{139, 139}}},
                   .settings{.rules = Rules::walk}};
  const Analysis found = analyze(open);
  EXPECT_EQ(found.status, Status::solved);
  EXPECT_EQ(found.difficulty, std::nullopt);
  EXPECT_THAT(found.reason, HasSubstr("difficulty is left out"));
  const Demands hard{.min_difficulty = 2};
  EXPECT_THAT([&] { (void)failed_demands(found, hard); },
              ThrowsMessage<Error>(HasSubstr("needs_difficulty")));
  EXPECT_THAT(failed_demands(analyze(open, options_for(hard)), hard), ElementsAre());
}

TEST(Difficulty, DemandsIncludeBothEnds) {
  const Analysis found = analyze(parse("SO\n.G"));
  EXPECT_THAT(failed_demands(found, {.min_difficulty = 1, .max_difficulty = 1}), ElementsAre());
  EXPECT_THAT(failed_demands(found, {.min_difficulty = 1.001}), ElementsAre(Demand::difficulty));
  EXPECT_THAT(failed_demands(found, {.max_difficulty = 0.999}), ElementsAre(Demand::difficulty));
  for (const Demands& bad : {Demands{.min_difficulty = 3, .max_difficulty = 2},
                             {.min_difficulty = -1},
                             {.max_difficulty = NAN}}) {
    EXPECT_THROW(validate(bad), Error);
  }
}

TEST(WrongTurns, LeadToDeathsAndTraps) {
  EXPECT_THAT(analyze(parse("SO\n.G")).wrong_turns,
              ElementsAre(WrongTurn{
                  .move = {Direction::right}, .from = {0, 0}, .to = {0, 1}, .dies = true}));
  const Analysis found = analyze(parse(".S..\n#G.#"));
  EXPECT_THAT(found.wrong_turns,
              ElementsAre(WrongTurn{.move = {Direction::left}, .from = {0, 1}, .to = {0, 0}},
                          WrongTurn{.move = {Direction::right}, .from = {0, 1}, .to = {0, 3}}));
}

TEST(WrongTurns, OfAHardLevelEachCostAPointAndAMove) {
  int detours = 0;
  const auto check = [&](const Generated& made) {
    const Analysis found = analyze(made.level);
    for (const WrongTurn& turn : found.wrong_turns) {
      Playthrough game(made.level);
      for (const Move move : std::span(found.solution.route).first(turn.after)) game.move(move);
      EXPECT_EQ(game.pieces()[0], turn.from);
      EXPECT_TRUE(game.move(turn.move).legal);
      EXPECT_EQ(game.pieces()[0], turn.to);
      EXPECT_EQ(turn.after + 1 + game.solve().moves, made.moves + turn.extra.value());
      EXPECT_GE(turn.points, 1);
      ++detours;
    }
  };
  generate({.room = {Board(8, 8)}, .demands = {.no_traps = true, .min_difficulty = 5}, .count = 3},
           check);
  EXPECT_GE(detours, 9);
}

TEST(IdleThings, AreThoseThatChangeNothing) {
  // Only the first pit rules out a shorter route, and a wall could stand in for the block.
  EXPECT_THAT(analyze(parse("SO.G\n....\n###X\nO...")).idle_things.value(),
              ElementsAre(Cell{3, 0}));
  EXPECT_THAT(analyze(parse("carom: 2\nS.G$")).idle_things.value(), ElementsAre(Cell{0, 3}));
}

}  // namespace
}  // namespace carom
