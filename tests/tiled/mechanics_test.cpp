// Maps with the mechanics of format version 2.
#include <fmt/format.h>

#include "formats/png/codec.hpp"
#include "formats/png/maze.hpp"
#include "maps.hpp"
#include "support/mechanics.hpp"

namespace carom::test {
namespace {

using testing::HasSubstr;

const std::string version_2 = R"(<properties><property name="carom" value="2"/></properties>)";
const std::string new_classes = R"(<tileset firstgid="1" name="t"><tile id="0" type="arrow_up"/>
    <tile id="1" type="start"/><tile id="2" type="oneway:R+after:arrow_left"/><tile id="3" type="block+target"/></tileset>)";

TEST(TiledMechanics, AnyLevelConvertsAndComesBack) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const Level level = random_mechanics(random);
    ASSERT_EQ(
        read_map(tiled::write(level, seed % 2 == 0 ? tiled::Syntax::xml : tiled::Syntax::json)),
        level);
  }
}

TEST(TiledMechanics, AMapWithoutThemDoesNotMentionThem) {
  const std::string map = tiled::write(parse("S#G"), tiled::Syntax::xml);
  EXPECT_THAT(map, HasSubstr(R"(<image source="carom-tiles.png" width="320")"));
  EXPECT_THAT(map, testing::Not(HasSubstr("gem")));
}

TEST(TiledMechanics, ANewNameIsAClassOnlyInVersion2) {
  const std::string body = layer("L", "1,0") + objects(R"(<object type="gem" x="24" y="8"/>)");
  EXPECT_EQ(drawn(read_map(tmx(2, 1, body, "", new_classes), {"other=floor"})), "..");
  EXPECT_EQ(drawn(read_map(tmx(2, 1, body, "", new_classes), {"gem=gem,other=floor"})), ".*");
  EXPECT_EQ(drawn(read_map(tmx(2, 1, version_2 + body, "", new_classes))), "^*");
}

TEST(TiledMechanics, AGamesOwnWinPropertyIsLeftAlone) {
  const std::string own = R"(<properties><property name="win" value="level2.tmx"/></properties>)";
  EXPECT_EQ(read_map(tmx(1, 1, own + layer("L", "2"), "", new_classes)).settings, Settings{});
}

TEST(TiledMechanics, AStartOrABlockKeepsTheTileBeneath) {
  const Level level =
      read_map(tmx(2, 1, version_2 + layer("Low", "1,1") + layer("High", "2,4"), "", new_classes));
  EXPECT_EQ(level.board.count(Tile::arrow_up), 2);
  EXPECT_EQ(std::pair(level.blocks, level.targets),
            std::pair(std::vector{Cell{0, 1}}, std::vector{Cell{0, 1}}));
}

TEST(TiledMechanics, ATurnedTileFacesThatWayAndSoDoesWhatItBecomes) {
  const auto board = [](std::uint32_t flips) {
    return read_map(tmx(2, 1, version_2 + layer("L", fmt::format("{},{}", flips + 1, flips + 3)),
                        "", new_classes))
        .board;
  };
  const auto drawing = [](const std::string& text) {
    return parse("carom: 2\nlegend: " + text).board;
  };
  EXPECT_EQ(board(0x80000000), drawing("a=oneway:L+after:arrow_right\n^a"));
  EXPECT_EQ(board(0xA0000000), drawing("a=oneway:D+after:arrow_up\n>a"));
  EXPECT_EQ(board(0x40000000), drawing("a=oneway:R+after:arrow_left\nva"));
}

TEST(TiledMechanics, WallsArePatchedInAmongThem) {
  const std::string legend = "legend: a=key:blue, A=door:blue\n";
  const std::string map = tiled::write(parse(legend + "Sa.A*#$G"), tiled::Syntax::xml);
  const Level edited = parse(legend + "Sa#A*.$G");
  EXPECT_EQ(read_map(tiled::patch(map, "map", {}, edited, "out", tiled::Syntax::xml)), edited);
}

TEST(TiledMechanics, OnlyTheSheetThatAMapNamesIsWritten) {
  const Folder folder;
  save(parse("S.*"), folder / "gem.tmx");
  EXPECT_FALSE(std::filesystem::exists(folder / "carom-tiles.png"));
  picture::ToneFilter filter;
  png::Labels labels;
  const auto dark = png::decode(contents_of(folder / "carom-tiles-26.png"), {}, filter, labels);
  // The one-way tile is open on its left alone.
  EXPECT_TRUE(dark.dark(20 * 32 + 30, 16));
  EXPECT_FALSE(dark.dark(20 * 32 + 1, 16));
}

TEST(TiledMechanics, APngMazeRefusesThem) {
  EXPECT_THAT(error_of([] { (void)png::write_maze(parse("S*G")); }), HasSubstr("a gem"));
}

}  // namespace
}  // namespace carom::test
