#include "carom/ricochet.hpp"

#include <gmock/gmock.h>

#include <set>

#include "support/levels.hpp"

namespace carom::ricochet {
namespace {

using testing::HasSubstr;

std::string refusal(std::string_view id) {
  try {
    static_cast<void>(parse_game_id(id));
  } catch (const Error& error) {
    return error.message();
  }
  return "accepted";
}

TEST(GameId, NamesTilesRobotsAndGoal) {
  const ricochet::Setup setup = parse_game_id(" 0765+42+2e21bd0f+93\n");
  EXPECT_EQ(setup.tiles, (Tiles{0, 7, 6, 5}));
  EXPECT_EQ(setup.robots, (std::vector<Cell>{{2, 14}, {2, 1}, {11, 13}, {0, 15}}));
  EXPECT_EQ(setup.goal, (Goal{{9, 3}, "blue"}));
  const Level level = make_level(setup);
  EXPECT_EQ(level.name, "0765+42+2E21BD0F+93");
  EXPECT_EQ(level.meta, R"({"game_id":"0765+42+2E21BD0F+93"})");
  EXPECT_EQ(level.pieces.front(), (Piece{{11, 13}, "blue"}));
}

TEST(GameId, AMalformedOneIsRefusedWithTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"0765+42+2E21BD0F", "four parts"},
      {"0765+42+2E21BD0F+93+1", "four parts"},
      {"0765+42+2E21BD0G+93", "character 16, 'G'"},
      {"765+42+2E21BD0F+93", "(the tiles) needs 4 digits, not 3"},
      {"0765+4+2E21BD0F+93", "needs 2 digits, not 1"},
      {"0765+92+2E21BD0F+93", "9 robots"},
      {"0765+47+2E21BD0F+93", "colour is 7"},
      {"0765+52+2E21BD0F+93", "5 robots) needs 10 digits, not 8"},
      {"0765+42+2E21BD0F+", "needs 2 digits, not 0"},
      {"0765+42+2E2EBD0F+93", "green robot at [2, 14] is on the same cell as red"},
      {"0765+42+7721BD0F+93", "centre block"},
      {"0765+44+2E21BD0F+93", "'silver', which is not among the 4 robots"},
      {"0765+42+2E21BD0F+94", "[9, 4] is not a printed target for blue"},
      {"0765+40+2E21BD0F+93", "not a printed target for red"},
  };
  for (const auto& [id, cause] : cases) {
    EXPECT_TRUE(looks_like_game_id(id)) << id;
    EXPECT_THAT(refusal(id), HasSubstr(cause));
  }
}

TEST(GameId, FileNamesDoNotLookLikeOne) {
  for (const char* name : {"", "-", "cafe", "a+b", "level+1", "0765+42.txt", "abc/0765+42"}) {
    EXPECT_FALSE(looks_like_game_id(name)) << name;
  }
}

TEST(GameId, NeverHasDeflectors) {
  ricochet::Setup setup{.tiles = {12, 13, 14, 15}, .robots = {{0, 0}}, .goal = {{3, 1}, "red"}};
  EXPECT_EQ(game_id(setup), "CDEF+10+00+31");
  EXPECT_TRUE(make_level(parse_game_id("CDEF+10+00+31")).board.deflectors().empty());
  setup.deflectors = true;
  EXPECT_EQ(game_id(setup), std::nullopt);
  EXPECT_EQ(make_level(setup).board.deflectors().size(), 8U);
  setup.robots[0] = {1, 4};
  EXPECT_THROW(static_cast<void>(make_level(setup)), Error);
}

TEST(Tiles, TurnWithTheirSlot) {
  const Board board = make_board({12, 12, 12, 12}, true);
  EXPECT_EQ(*board.deflector({1, 4}), (Deflector{{1, 4}, Slant::slash, "green"}));
  EXPECT_EQ(*board.deflector({4, 14}), (Deflector{{4, 14}, Slant::backslash, "green"}));
  EXPECT_EQ(*board.deflector({14, 11}), (Deflector{{14, 11}, Slant::slash, "green"}));
  EXPECT_EQ(tile_name(12), "1D");
  EXPECT_THROW(static_cast<void>(tile_name(16)), Error);
  EXPECT_THROW(static_cast<void>(targets({0, 1, 2, -1})), Error);
}

TEST(Deal, MakesABoardFromTheBox) {
  for (int index = 0; index < 200; ++index) {
    const DealOptions options{.seed = 1, .robots = 4 + index % 2, .deflectors = index % 3 == 0};
    const ricochet::Setup setup = deal(options, index);
    const Level level = make_level(setup);
    EXPECT_NO_THROW(validate(level));
    EXPECT_EQ(std::ssize(level.pieces), options.robots);
    EXPECT_EQ(level.board.deflectors().empty(), !options.deflectors);

    std::set<std::pair<std::string, std::string>> symbols;
    for (const Target& target : targets(setup.tiles)) {
      symbols.emplace(target.colour, target.shape);
      EXPECT_THAT(setup.robots, testing::Not(testing::Contains(target.at)));
    }
    EXPECT_EQ(symbols.size(), 17U);
    if (!options.deflectors) {
      EXPECT_EQ(parse_game_id(game_id(setup).value()), setup);
    }
  }
  EXPECT_THROW(static_cast<void>(deal({.robots = 6})), Error);
}

TEST(Deal, ASeedGivesTheSameBoardInEveryRelease) {
  EXPECT_EQ(game_id(deal({.seed = 1})), "7012+42+01407E5B+65");
  EXPECT_EQ(game_id(deal({.seed = 1, .robots = 5}, 1)), "70A5+53+94330B2806+6C");
}

}  // namespace
}  // namespace carom::ricochet
