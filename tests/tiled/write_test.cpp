#include <fmt/format.h>

#include "formats/tiled/block.hpp"
#include "maps.hpp"

namespace carom::test {
namespace {

using testing::HasSubstr;
using tiled::Syntax;

/// The text with its first `from` changed to `to`.
std::string replaced(std::string text, const std::string& from, const std::string& to) {
  const std::size_t at = text.find(from);
  EXPECT_NE(at, std::string::npos) << from;
  return text.replace(at, from.size(), to);
}

using Edits = std::vector<std::pair<Cell, Tile>>;

std::string patched(const std::string& map, const Edits& edits, const ReadOptions& options = {}) {
  Level level = read_map(map, options);
  for (const auto& [at, tile] : edits) level.board.set_tile(at, tile);
  return tiled::patch(map, "map", options, level, "out",
                      map[0] == '<' ? Syntax::xml : Syntax::json);
}

TEST(TiledWrite, ANewMapReadsBackWhole) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const int side = seed < 2 ? 600 : 8;
    Level level = random_level(random, {side, side, random.between(1, 8), 3, 0.3, 0.2, 0.2, 0.1,
                                        seed < 2 ? 0 : 0.6, seed < 2 ? 0 : 0.2});
    if (random.chance(0.2)) level.goals.push_back({level.pieces[0].at, level.pieces[0].name});
    if (random.chance(0.5)) level.name = " <a href=\"x\">&amp; 'é'\t\\\r\n]]> ";
    if (random.chance(0.5)) level.meta = R"({"by":"</map>","n":[1,2.50]})";
    if (random.chance(0.5)) {
      level.settings = {Rules::curling,
                        Arrive::stop,
                        Edge::wall,
                        Minimize::distance,
                        std::int64_t{1} << random.below(40),
                        std::nullopt,
                        random.chance(0.5)};
    }
    for (const Syntax syntax : {Syntax::xml, Syntax::json}) {
      ASSERT_EQ(read_map(tiled::write(level, syntax)), level) << "seed " << seed;
    }
  }
}

TEST(TiledWrite, ALargeMapIsCompressed) {
  Level level{Board(300, 300)};
  level.board.set_tile({299, 298}, Tile::pit);
  for (const Syntax syntax : {Syntax::xml, Syntax::json}) {
    const std::string map = tiled::write(level, syntax);
    EXPECT_LT(map.size(), 4000);
    EXPECT_TRUE(read_map(map) == level);
  }
}

TEST(TiledWrite, XmlRefusesWhatItCannotHold) {
  const Level level{.board = Board(1, 1), .name = "bell\a"};
  EXPECT_THAT(error_of([&] { (void)tiled::write(level, Syntax::xml); }), HasSubstr(".tmj"));
  EXPECT_EQ(read_map(tiled::write(level, Syntax::json)), level);
}

TEST(TiledPatch, ChangesOnlyTheEditedNumbers) {
  const std::string map = "<?xml version='1.0'?>\r\n<!-- keep -->" +
                          tmx(3, 2, layer("L", "2147483650,2,1 1,1073741825,2"));
  EXPECT_EQ(patched(map, {}), map);
  EXPECT_EQ(patched(map, {{{0, 1}, Tile::floor}, {{1, 0}, Tile::wall}}),
            replaced(map, "2147483650,2,1,\n1,", "2147483650,1,1,\n2,"));
  const std::string json =
      tmj(3, 1, R"({"data":[2,  1, 1], "type":"tilelayer", "width":3, "height":1})");
  EXPECT_EQ(patched(json, {{{0, 1}, Tile::wall}}), replaced(json, "2,  1,", "2,  2,"));
  const std::string elements = tmx(2, 1, R"(<layer width="2" height="1">
      <data><tile gid='2'></tile> <tile/></data></layer>)");
  EXPECT_EQ(
      patched(elements, {{{0, 0}, Tile::floor}, {{0, 1}, Tile::wall}}),
      replaced(elements, "<tile gid='2'></tile> <tile/>", R"(<tile></tile> <tile gid="2"/>)"));
}

TEST(TiledPatch, KeepsTheCompressionAndTheFlips) {
  for (const auto& [name, kind] :
       {std::pair{"", tiled::Compression::none}, std::pair{"zlib", tiled::Compression::zlib},
        std::pair{"gzip", tiled::Compression::gzip}, std::pair{"zstd", tiled::Compression::zstd}}) {
    const auto map = [name = name, kind = kind](const std::vector<tiled::Gid>& gids) {
      return tmx(3, 1,
                 fmt::format("<layer width='3' height='1'><data encoding='base64' "
                             "compression='{}'>\n  {}\n </data></layer>",
                             name, tiled::pack_tiles(gids, kind)));
    };
    EXPECT_EQ(patched(map({0xC0000002, 2, 1}), {{{0, 1}, Tile::floor}}), map({0xC0000002, 1, 1}));
  }
}

TEST(TiledPatch, EditsTheLayerThatHoldsTheWallsAndSparesTheArt) {
  const auto map = [](const std::string& walls) {
    return tmx(4, 1,
               layer("Ground", "8,9,8,9") + layer("Walls", walls) + layer("Moss", "20,0,0,20"));
  };
  const Edits edits{{{0, 0}, Tile::floor}, {{0, 3}, Tile::wall}};
  EXPECT_EQ(patched(map("11,12,12,0"), edits, {"cave:10-11=wall,other=floor"}), map("0,12,12,12"));
  EXPECT_EQ(patched(map("11,12,12,0"), edits, {"cave:10-11=wall,other=ignore"}), map("0,12,12,12"));
  EXPECT_EQ(patched(map("11,12,12,0"), edits, {"other=wall", {"Walls"}}), map("0,12,12,12"));
}

TEST(TiledPatch, FindsATileThatTheMapDoesNotUseYet) {
  const Edits edit{{{0, 1}, Tile::wall}};
  EXPECT_EQ(patched(tmx(2, 1, layer("L", "1,1")), edit), tmx(2, 1, layer("L", "1,2")));
  const std::string art = R"(<tileset firstgid="1" name="art"/>)";
  const std::string map = tmx(2, 1, layer("L", "1,1"), "", art);
  EXPECT_EQ(patched(map, edit, {"1=floor,art:8-9=wall"}), tmx(2, 1, layer("L", "1,9"), "", art));
  EXPECT_THAT(error_of([&] { patched(map, edit, {"1=floor"}); }),
              HasSubstr("cannot make [0, 1] wall"));
}

TEST(TiledPatch, AddsAChunkWhereAnInfiniteMapHasNone) {
  const std::string map = tmj(9, 9, R"({"type":"tilelayer", "chunks":[
      {"x":-2, "y":0, "width":2, "height":1, "data":[2, 1]},
      {"x":2, "y":0, "width":2, "height":1, "data":[1, 2]}]})",
                              R"("infinite":true,)");
  const std::string result = patched(map, {{{0, 3}, Tile::wall}, {{0, 0}, Tile::floor}});
  EXPECT_THAT(result, HasSubstr(R"({"x":0, "y":0, "width":2, "height":1, "data":[0,2]},)"));
  EXPECT_EQ(drawn(read_map(result)), "...#.#");
}

TEST(TiledPatch, RemovesAWallThatIsAnObject) {
  const auto rock = [](int col) {
    return fmt::format(R"({{"gid":2, "x":{}, "y":16, "width":16, "height":16}})", 16 * col);
  };
  const auto map = [&](unsigned kept) {
    std::string list;
    for (int col = 0; col < 3; ++col) {
      if (kept >> col & 1U) list += (list.empty() ? "" : ", ") + rock(col);
    }
    return tmj(3, 1, R"({"type":"objectgroup", "objects":[)" + list + "]}");
  };
  for (unsigned kept = 0; kept < 8; ++kept) {
    Edits edits;
    for (int col = 0; col < 3; ++col) {
      if (!(kept >> col & 1U)) edits.push_back({{0, col}, Tile::floor});
    }
    EXPECT_EQ(patched(map(7), edits), map(kept));
  }
  const std::string wide = "\n <object type='wall' x='16' width='32' height='16'/>";
  const std::string xml =
      tmx(3, 1, objects("\n <object name='a>b' type='wall'><point/></object>" + wide));
  EXPECT_EQ(patched(xml, {{{0, 0}, Tile::floor}}), tmx(3, 1, objects(wide)));
  EXPECT_THAT(error_of([&] { patched(xml, {{{0, 1}, Tile::floor}}); }), HasSubstr("other cells"));
}

TEST(TiledPatch, ReferencesStillHoldFromAnotherFolder) {
  const Folder folder;
  folder.add("a&b/cave.tsx", cave_tileset);
  folder.add("a&b/hero.tx", "<template><object type='start'/></template>");
  const auto map = [](const std::string& to) {
    return tmx(1, 1,
               fmt::format(R"(<imagelayer><image source="{0}sky.png"/></imagelayer>
        <imagelayer><image source="/art/sky.png"/></imagelayer>
        <objectgroup><object template='{0}hero.tx'><properties>
        <property name="voice" type="file" value="{0}hi.ogg"/>
        <property name="more" type="list"><item type="file" value="{0}ho.ogg"/></property>
        <property name="text" value="hi.ogg"/></properties></object></objectgroup>)",
                           to),
               "", fmt::format(R"(<tileset firstgid="1" source="{}cave.tsx"/>)", to));
  };
  const auto source = folder / "a&b/in.tmx";
  EXPECT_EQ(tiled::patch(map(""), source, {}, tiled::read(map(""), source, {}),
                         folder / "out/deep/x.tmx", Syntax::xml),
            map("../../a&amp;b/"));
}

TEST(TiledPatch, FilePropertiesInJsonMoveToo) {
  for (
      const char* properties :
      {R"("properties":[{"name":"a", "type":"list", "value":[{"type":"file", "value":"hi.ogg"}]}],)",
       R"("properties":{"a":"hi.ogg"}, "propertytypes":{"a":"file"},)"}) {
    const std::string map = tmj(1, 1, "", properties);
    EXPECT_EQ(tiled::patch(map, "map", {}, read_map(map), "out/map", Syntax::json),
              replaced(map, "hi.ogg", "../hi.ogg"));
  }
}

TEST(TiledPatch, EditsTheCellFromWhichAnOffsetTileIsDrawn) {
  const std::string set =
      R"(<tileset firstgid="1"><tileoffset x="16"/><tile id="0" type="wall"/></tileset>)";
  EXPECT_EQ(patched(tmx(3, 1, layer("L", "1,0,0"), "", set),
                    {{{0, 1}, Tile::floor}, {{0, 2}, Tile::wall}}),
            tmx(3, 1, layer("L", "0,1,0"), "", set));
}

TEST(TiledPatch, RefusesAnotherSyntaxOrSize) {
  const std::string map = tmx(1, 1, layer("L", "1"));
  const auto error_for = [&](const Level& level, Syntax syntax) {
    return error_of([&] { (void)tiled::patch(map, "map", {}, level, "out", syntax); });
  };
  EXPECT_THAT(error_for(read_map(map), Syntax::json), HasSubstr("write a .tmx file"));
  EXPECT_THAT(error_for({Board(1, 2)}, Syntax::xml), HasSubstr("not the size"));
}

TEST(TiledPatch, AnyEditsOfAnyStackOfLayersReadBack) {
  for (int seed = 0; seed < 400; ++seed) {
    Random random(seed);
    std::string layers;
    for (int count = random.between(1, 3); count > 0; --count) {
      std::string rows;
      for (int cell = 0; cell < 9; ++cell) {
        rows += "00112345899"[random.below(11)];
        rows += cell == 8 ? "" : cell % 3 == 2 ? " " : ",";
      }
      layers += layer("L", rows);
    }
    const std::string map = tmx(3, 3, layers, random.chance(0.3) ? "infinite='1'" : "");
    const ReadOptions options{random.chance(0.5) ? "8=ignore,other=floor"
                                                 : "other=ignore,empty=wall"};
    Level level = read_map(map, options);
    for (int edit = 0; edit < 4; ++edit) {
      const Cell at{random.between(0, level.board.rows() - 1),
                    random.between(0, level.board.cols() - 1)};
      level.board.set_tile(at, random.chance(0.5) ? Tile::wall : Tile::floor);
    }
    std::string result;
    ASSERT_NO_THROW(result = tiled::patch(map, "map", options, level, "out", Syntax::xml))
        << map << drawn(level);
    ASSERT_EQ(read_map(result, options), level) << map;
    ASSERT_EQ(result.size(), map.size());
  }
}

}  // namespace
}  // namespace carom::test
