// The tiles here are those of longer_table.cpp. The program also runs the random tests of the
// search, analyze and repair, whose levels then hold them.
#include <gmock/gmock.h>

#include "carom/names.hpp"
#include "design/generate/carver.hpp"
#include "design/generate/draft.hpp"
#include "design/repair/approaches.hpp"
#include "design/repair/tunnel.hpp"
#include "solve/robots/robots.hpp"
#include "solve/walk/walk.hpp"
#include "support/levels.hpp"

namespace carom::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Tile ledge{10};
// Going up, the piece stops below the ledge. On floor in its place, it would slide past the goal.
constexpr std::string_view ledge_level =
    "..#\n"
    "=.#\n"
    "G.#\n"
    "..S\n";

Level with_floor_for_ledge(Level level) {
  level.board.set_tile({1, 0}, Tile::floor);
  return level;
}

TEST(NewTile, IsReadSolvedAndAnalyzed) {
  const Level level = parse(ledge_level);
  ASSERT_EQ(level.board.tile({1, 0}), ledge);
  EXPECT_EQ(format_route(level, solve(level).route), "LU");
  EXPECT_EQ(analyze(level).optimal_routes, 1);
  EXPECT_EQ(solve(with_floor_for_ledge(level)).status, Status::unsolvable);
}

TEST(NewTile, IsConvertedOrRefusedByName) {
  const Level level = parse(ledge_level);
  const std::filesystem::path folder = testing::TempDir() + "carom_new_tile";
  std::filesystem::create_directories(folder);
  for (const char* name : {"level.txt", "level.csv", "level.json", "level.tmx", "level.tmj"}) {
    if (CAROM_CODECS == 0 && std::string_view(name).starts_with("level.tm")) continue;
    save(level, folder / name);
    EXPECT_EQ(load(folder / name).board, level.board) << name;
  }
  Level map{.board = level.board};
  EXPECT_THAT([&] { save(map, folder / "level.map"); }, ThrowsMessage<Error>(HasSubstr("a ledge")));
  std::filesystem::remove_all(folder);
}

TEST(NewTile, IsDrawnUnlikeAnyOtherTile) {
  Level level = parse(ledge_level);
  std::set<std::string> pictures;
  for (std::size_t row = 0; row < tile_count(); ++row) {
    level.board.set_tile({1, 0}, static_cast<Tile>(row));
    EXPECT_TRUE(pictures.insert(to_svg(level)).second) << name_of(static_cast<Tile>(row));
  }
}

TEST(NewTile, ReachesNoEngineBoundOrShortcutThatHasNotDeclaredIt) {
  const auto expect_to_refuse = [](const Level& level, auto handles) {
    const Level known = with_floor_for_ledge(level);
    EXPECT_TRUE(handles(Game(known)));
    EXPECT_FALSE(handles(Game(level)));
  };
  Level level = parse(ledge_level);
  expect_to_refuse(level, repairing::Tunnel::handles);
  expect_to_refuse(level, repairing::Approaches::handles);
  for (const auto suits : {generating::can_carve, generating::has_plain_slides}) {
    expect_to_refuse(level, [&](const Game& game) {
      return suits(generating::Room({.room = game.level(), .hardest = true}));
    });
  }
  level.settings.rules = Rules::walk;
  expect_to_refuse(level, walk::handles);
  expect_to_refuse(level, [](const Game& game) { return game.is_reversible(); });
  level.settings.rules = Rules::slide;
  level.pieces.push_back({{0, 0}, "other"});
  expect_to_refuse(level, robots::handles);
  expect_to_refuse(level, robots::has_bound);
  EXPECT_THAT([&] { (void)connect(level); }, ThrowsMessage<Error>(HasSubstr("a ledge")));
}

TEST(NewTile, ASettingThatNoListNamesIsWithinNoList) {
  const Features unknown(version_1, static_cast<Edge>(3));
  EXPECT_FALSE(unknown.within(version_2));
  EXPECT_FALSE(Features(static_cast<Feature>(63)).within(version_2));
}

TEST(NewTile, IsGeneratedAround) {
  GenerateRequest request{
      .room = {.board = Board(6, 6)}, .demands = {5, 5, true, true}, .count = 5};
  for (const Cell at : {Cell{2, 2}, {4, 1}}) request.room.board.set_tile(at, ledge);
  int count = 0;
  generate(request, [&](const Generated& made) {
    ++count;
    EXPECT_EQ(made.level.board.count(ledge), 2);
    EXPECT_EQ(plain_solve(made.level).moves, 5);
  });
  EXPECT_EQ(count, 5);
}

}  // namespace
}  // namespace carom::test
