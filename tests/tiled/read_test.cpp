#include <fmt/format.h>

#include "maps.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string open_floor(const std::string& things) {
  return tmx(3, 3, layer("Ground", "1,1,1 1,1,1 1,1,1") + things);
}

TEST(TiledRead, ClassesGiveTilesTheirMeaning) {
  EXPECT_EQ(drawn(read_map(tmx(4, 2, layer("L", "1,2,3,4 5,6,7,0")))), ".#X_ OSG.");
}

TEST(TiledRead, EveryEncodingGivesTheSameBoard) {
  // The tiles 2, 1, 0 and 2, the last with all four flip bits set.
  for (
      const std::string data : {
          "<data encoding=\"csv\">\r\n2, 1,&#13;\n0,4026531842\n</data>",
          "<data encoding=\"csv\"><![CDATA[2,1,0,4026531842]]></data>",
          R"(<data><tile gid="2"/><tile gid="1"></tile><tile/><tile gid="4026531842"/></data>)",
          "<data encoding=\"base64\">\n AgAAAAEAAAAA\n AAAAAgAA8A==\n</data>",
          R"(<data encoding="base64" compression="zlib">eJxjYmBgYGSAACYGhg8AATQA9g==</data>)",
          R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NiYGBgZIAAJgaGDwDOGArnEAAAAA==</data>)",
          R"(<data encoding="base64" compression="zstd">KLUv/QRYgQAAAgAAAAEAAAAAAAAAAgAA8HxTdXk=</data>)",
      }) {
    EXPECT_EQ(drawn(read_map(tmx(2, 2, R"(<layer width="2" height="2">)" + data + "</layer>"))),
              "#. .#")
        << data;
  }
  for (
      const std::string data :
      {R"("data":[2, 1, 0, 4026531842])", R"("data":[2,1,0,4026531842], "encoding":"csv")",
       R"("data":"AgAAAAEAAAAA\u0041AAAAgAA8A==", "encoding":"base64", "compression":"")",
       R"("data":"KLUv/QRYgQAAAgAAAAEAAAAAAAAAAgAA8HxTdXk=", "encoding":"base64", "compression":"zstd")"}) {
    const std::string map =
        tmj(2, 2, R"({"type":"tilelayer", "width":2, "height":2, )" + data + "}");
    EXPECT_EQ(drawn(read_map("\xEF\xBB\xBF" + map)), "#. .#") << data;
  }
}

TEST(TiledRead, ATileBelongsToTheTilesetWithTheGreatestFirstGidNotAboveIt) {
  const std::string sets = R"(<tileset firstgid="50" name="b"/><tileset firstgid="1" name="a"/>)";
  const std::string map = tmx(4, 1, layer("L", "1,49,50,51"), "", sets);
  EXPECT_EQ(drawn(read_map(map, {"a:0=wall,a:48=pit,b:0-1=rough"})), "#O__");
  EXPECT_EQ(drawn(read_map(map, {"50=wall,other=floor"})), "..#.");
}

TEST(TiledRead, TheTopLayerCountsUnlessItIsArt) {
  const std::string map = tmx(3, 1, layer("Low", "5,2,2") + layer("High", "1,8,0"));
  EXPECT_EQ(drawn(read_map(map, {"cave:7=floor"})), "..#");
  EXPECT_EQ(drawn(read_map(map, {"cave:7=ignore"})), ".##");
  EXPECT_EQ(drawn(read_map(map, {"other=floor"})), ".##");
  EXPECT_EQ(drawn(read_map(map, {"layer:High=ignore"})), "O##");
}

TEST(TiledRead, ALayerCanGiveItsTilesAMeaning) {
  EXPECT_EQ(drawn(read_map(tmx(3, 1, layer("Rocks", "9,0,3", R"(class="wall")")))), "#.X");
  EXPECT_EQ(drawn(read_map(tmx(3, 1, layer("Path", "9,0,8")), {"layer:Path=floor,empty=pit"})),
            ".O.");
}

TEST(TiledRead, TheLegendAndAPropertyOverrideAClass) {
  const std::string set = R"(<tileset firstgid="1" name="t"><tile id="0" type="Rock"/>
      <tile id="1" type="wall"><properties><property name="carom" value="pit"/></properties></tile>
      <tile id="2" type="wall"/></tileset>)";
  EXPECT_EQ(drawn(read_map(tmx(3, 1, layer("L", "1,2,3"), "", set), {"Rock=wall,t:2=rough"})),
            "#O_");
}

TEST(TiledRead, TheErrorListsEveryTileWithoutAMeaning) {
  const std::string map = tmx(5, 1,
                              layer("A", "8,9,10,1,20") + layer("B", "0,0,0,0,30") +
                                  objects(R"(<object gid="40" x="0" y="16"/>)"));
  EXPECT_THAT(map_error(map),
              HasSubstr("map:6:1: these tiles have no meaning: in layer 'A', cave:7-9, cave:19; in "
                        "layer 'B', cave:29; in layer 'Things', cave:39. "));
}

TEST(TiledRead, LayersAreChosenByNameGroupOrPath) {
  const std::string map =
      tmx(3, 1,
          layer("Art", "8,8,8") + R"(<group name="Play">)" + layer("Walls", "2,0,0") +
              layer("Pits", "0,5,0", R"(visible="0")") + "</group>" +
              objects(R"(<object type="start" x="40" y="8"/>)"));
  EXPECT_EQ(drawn(read_map(map, {.layers = {"Walls"}})), "#.S");
  EXPECT_EQ(drawn(read_map(map, {.layers = {"Play"}})), "#.S");
  EXPECT_EQ(drawn(read_map(map, {.layers = {"Play/Pits", "Walls"}})), "#OS");
  EXPECT_THAT(map_error(map, {.layers = {"walls"}}),
              HasSubstr("no layer 'walls'; it has 'Art', 'Walls', 'Pits', 'Things'"));
}

TEST(TiledRead, SaysWhatItLeavesOut) {
  std::vector<std::string> notes;
  const std::string map =
      tmx(2, 1,
          layer("A", "1,1") + R"(<group visible="0">)" + layer("B", "2,2") + "</group>" +
              layer("C", "2,2", R"(offsetx="16")") + objects(R"(<object class="Bat"/>)"));
  EXPECT_EQ(drawn(read_map(map, noting(notes))), ".#");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("hidden layer 'B'"), HasSubstr("class 'Bat'"),
                                 HasSubstr("1 cell off the map")));
}

TEST(TiledRead, AnInfiniteMapIsCroppedToItsUsedCells) {
  std::vector<std::string> notes;
  const std::string map = tmx(100, 100,
                              R"(<layer><data encoding="csv">
      <chunk x="-3" y="-2" width="3" height="2">0,0,0,0,2,1</chunk>
      <chunk x="0" y="0" width="1" height="2">3,0</chunk></data></layer>)" +
                                  objects(R"(<object type="start" x="-8" y="-8"/>)"),
                              R"(infinite="1")");
  EXPECT_EQ(drawn(read_map(map, noting(notes))), "#S. ..X");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("x=-2 y=-1")));
}

TEST(TiledRead, ShapesHangFromTheirTopLeftAndTilesFromTheirBottomLeft) {
  const auto start_of = [](const std::string& object) {
    return read_map(open_floor(objects("<object type=\"start\" " + object))).pieces.at(0).at;
  };
  EXPECT_EQ(start_of(R"(x="16" y="16"><point/></object>)"), (Cell{1, 1}));
  EXPECT_EQ(start_of(R"(x="16" y="16" width="16" height="16"/>)"), (Cell{1, 1}));
  EXPECT_EQ(start_of(R"(x="14.5" y="17" width="16" height="16"/>)"), (Cell{1, 1}));
  EXPECT_EQ(start_of(R"(x="16" y="16" gid="8" width="16" height="16"/>)"), (Cell{0, 1}));
  EXPECT_EQ(start_of(R"(x="16" y="16" gid="2147483656"/>)"), (Cell{0, 1}));
  EXPECT_EQ(start_of(R"(x="16" y="48" gid="8" width="16" height="32"/>)"), (Cell{2, 1}));
  EXPECT_EQ(start_of(R"(x="16" y="16" gid="8" width="16" height="16" rotation="180"/>)"),
            (Cell{1, 0}));
}

TEST(TiledRead, ATilesetCanAlignItsObjects) {
  const auto start_of = [](const std::string& alignment) {
    const std::string set = fmt::format(R"(<tileset firstgid="1" tilewidth="16" tileheight="16"
        objectalignment="{}"><tile id="0" type="start"/></tileset>)",
                                        alignment);
    return read_map(tmx(3, 3, objects(R"(<object gid="1" x="20" y="20"/>)"), "", set))
        .pieces.at(0)
        .at;
  };
  EXPECT_EQ(start_of("unspecified"), (Cell{0, 1}));
  EXPECT_EQ(start_of("topleft"), (Cell{1, 1}));
  EXPECT_EQ(start_of("topright"), (Cell{1, 0}));
  EXPECT_EQ(start_of("bottomright"), (Cell{0, 0}));
  EXPECT_EQ(start_of("center"), (Cell{1, 1}));
}

TEST(TiledRead, TheOffsetsOfGroupsAddUp) {
  const std::string start = objects(R"(<object name="Start" x="1" y="1"/>)", R"(offsetx="8")");
  EXPECT_EQ(drawn(read_map(open_floor(R"(<group offsetx="12" offsety="16"><group offsetx="12">)" +
                                      start + "</group></group>"))),
            "... ..S ...");
}

TEST(TiledRead, RectanglesCoverCellsAndPolylinesAreThinWalls) {
  const Level level = read_map(open_floor(objects(R"(
      <object type="wall" x="1" y="0" width="30" height="16"/>
      <object type="goal" x="32" y="16" width="16" height="32"/>
      <object type="thin_wall" x="0" y="32"><polyline points="0,0 16,1 16,16"/></object>)")));
  EXPECT_EQ(drawn(level), "##. ..G ..G");
  EXPECT_THAT(level.board.thin_walls(),
              ElementsAre(ThinWall{{1, 0}, Direction::down}, ThinWall{{2, 0}, Direction::right}));
}

TEST(TiledRead, SeveralStartsTakeTheirObjectsNames) {
  const Level level = read_map(tmj(3, 1, R"({"type":"objectgroup", "objects":[
      {"class":"start", "name":"Red", "x":0, "y":0, "point":true},
      {"type":"start", "name":"blue", "x":1.6e1, "y":0},
      {"type":"goal", "name":"red", "x":32, "y":0}]})"));
  EXPECT_THAT(level.pieces, ElementsAre(Piece{{0, 1}, "blue"}, Piece{{0, 0}, "red"}));
  EXPECT_THAT(level.goals, ElementsAre(Goal{{0, 2}, "red"}));
}

TEST(TiledRead, MapPropertiesAreSettings) {
  const Level level = read_map(tmx(1, 1, R"(<properties><property name="rules" value="dig"/>
      <property name="music" value="x"/><property name="name">Two
lines</property><property name="meta" value="not JSON"/></properties>)"));
  EXPECT_EQ(level.settings.rules, Rules::dig);
  EXPECT_EQ(level.name, "Two\nlines");
  EXPECT_EQ(level.meta, "\"not JSON\"");
}

TEST(TiledRead, TilesetsAndTemplatesLieRelativeToTheFileThatNamesThem) {
  const Folder folder;
  folder.add("sets/caverne é.tsj", R"({"name":"cave", "tilewidth":16, "tileheight":16,
      "tiles":[{"id":1, "type":"wall"}, {"id":5, "type":"start"}]})");
  folder.add("kinds/hero.tx", R"(<template><tileset firstgid="101" source="../sets/caverne é.tsj"/>
      <object gid="106" width="16" height="16"/></template>)");
  folder.add("kinds/exit.tj",
             R"({"type":"template", "object":{"type":"goal", "width":16, "height":16}})");
  const std::string map = tmx(3, 2, layer("L", "2,0,0 0,0,0") + objects(R"(
          <object template="../kinds/hero.tx" x="16" y="16"/>
          <object template="../kinds/exit.tj" x="32" y="16"/>
          <object template="../kinds/exit.tj" type="pit" x="0" y="16" width="32"/>)"),
                              "", R"(<tileset firstgid="1" source="../sets/caverne é.tsj"/>)");
  EXPECT_EQ(drawn(tiled::read(map, folder / "maps/a.tmx", {})), "#S. OOG");
}

TEST(TiledRead, ATileLiesWhereItsOffsetDrawsIt) {
  const auto board = [](int side, int x, int y) {
    const std::string set = fmt::format(R"(<tileset firstgid="1" tilewidth="{0}" tileheight="{0}">
        <tileoffset x="{1}" y="{2}"/><tile id="0" type="wall"/></tileset>)",
                                        side, x, y);
    return drawn(read_map(tmx(3, 3, layer("L", "0,0,0 0,1,0 0,0,0"), "", set)));
  };
  EXPECT_EQ(board(16, 16, -16), "..# ... ...");
  EXPECT_EQ(board(16, -3, 4), "... .#. ...");
  EXPECT_EQ(board(48, -16, 16), "... .#. ...");  // Large art, centred on its cell.
}

TEST(TiledRead, AnOffsetStretchesWithATileObject) {
  const std::string set = R"(<tileset firstgid="1" tilewidth="64" tileheight="64">
      <tileoffset x="8" y="0"/><tile id="0" type="start"><image width="4" height="4"/></tile></tileset>)";
  const std::string start = objects(R"(<object gid="1" y="16" width="16" height="16"/>)");
  EXPECT_EQ(drawn(read_map(tmx(3, 1, start, "", set))), "..S");
}

TEST(TiledRead, ObjectsAreDrawnFromTheTopDownUnlessTheLayerSaysOtherwise) {
  const std::string things = R"(<object gid="2" y="32" width="16" height="32"/>
      <object gid="5" y="16" width="16" height="16"/>)";
  EXPECT_EQ(drawn(read_map(tmx(1, 2, objects(things)))), "# #");
  EXPECT_EQ(drawn(read_map(tmx(1, 2, objects(things, R"(draworder="index")")))), "O #");
}

TEST(TiledRead, AHiddenObjectIsLeftOut) {
  std::vector<std::string> notes;
  const std::string things = objects(R"(<object type="wall" visible="0"/>
      <object type="start" visible="0"/><object type="start" x="16"/>)");
  EXPECT_EQ(drawn(read_map(tmx(2, 1, things), noting(notes))), ".S");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("2 hidden objects")));
}

TEST(TiledRead, ADeflectorFlipsAndTurns) {
  const auto slant = [](const std::string& body) {
    return read_map(tmx(3, 3, body), {"8=slash:red"}).board.deflectors().front().slant;
  };
  const auto object = [](std::uint32_t flips, int degrees) {
    return objects(
        fmt::format(R"(<object gid="{}" x="16" y="16" rotation="{}"/>)", flips + 8, degrees));
  };
  EXPECT_EQ(slant(layer("L", std::to_string(0x40000008))), Slant::backslash);
  EXPECT_EQ(slant(layer("L", std::to_string(0xC0000008))), Slant::slash);
  EXPECT_EQ(slant(layer("L", std::to_string(0x20000008))), Slant::slash);
  EXPECT_EQ(slant(object(0, -90)), Slant::backslash);
  EXPECT_EQ(slant(object(0x80000000, 90)), Slant::slash);
  EXPECT_THAT(error_of([&] { slant(object(0, 45)); }), HasSubstr("right angles"));
}

TEST(TiledRead, OldJsonHasObjectsForItsPropertiesAndTiles) {
  const Level level = read_map(R"({"width":3, "height":1, "tilewidth":16, "tileheight":16,
      "properties":{"rules":"dig", "max_breaks":2}, "propertytypes":{"rules":"string"},
      "tilesets":[{"firstgid":1, "tiles":{"0":{"type":"pit"}, "1":{"type":"Rock"}},
                   "tileproperties":{"1":{"solid":true}, "2":{"carom":"start"}}}],
      "layers":[{"type":"tilelayer", "width":3, "height":1, "data":[1, 2, 3]}]})",
                               {"solid=wall"});
  EXPECT_EQ(drawn(level), "O#S");
  EXPECT_EQ(level.settings.rules, Rules::dig);
  EXPECT_EQ(level.settings.max_breaks, 2);
}

TEST(TiledRead, ATilesetThatIsBuiltIntoTiledIsArt) {
  const std::string sets = cave_tileset + R"(<tileset firstgid="9" source=":/automap-tiles.tsx"/>)";
  EXPECT_EQ(drawn(read_map(tmx(2, 1, layer("L", "1,2"), "", sets))), ".#");
  const std::string map = tmx(2, 1, layer("L", "1,12"), "", sets);
  EXPECT_THAT(map_error(map), HasSubstr("--legend ':/automap-tiles.tsx:3=wall"));
  EXPECT_EQ(drawn(read_map(map, {":/automap-tiles.tsx:3=wall"})), ".#");
}

}  // namespace
}  // namespace carom::test
