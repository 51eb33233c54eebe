#include <fmt/format.h>
#include <sys/stat.h>

#include "formats/tiled/block.hpp"
#include "maps.hpp"

namespace carom::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string with_data(const std::string& attributes, const std::string& data) {
  return tmx(
      2, 2,
      fmt::format(R"(<layer width="2" height="2"><data {}>{}</data></layer>)", attributes, data));
}

TEST(TiledBadInput, ErrorsGiveLineAndColumn) {
  EXPECT_THAT(map_error("<map>\n <é></map>"), StartsWith("map:2:7: this is not valid XML"));
  EXPECT_THAT(map_error("{\"layers\":\n [1,,]}"), StartsWith("map:2:5: this is not valid JSON"));
  EXPECT_THAT(map_error(with_data("encoding='csv'", "1,1,\n1,-1")),
              StartsWith("map:7:3: expected a tile's number"));
  EXPECT_THAT(map_error("{\"tilewidth\": 16,\n \"tileheight\": \"tall\"}"),
              StartsWith("map:2:17: 'tileheight' must be a whole number"));
}

TEST(TiledBadInput, OnlyAnOrthogonalMapIsAGrid) {
  EXPECT_THAT(map_error(tmx(1, 1, "", "orientation='isometric'")), HasSubstr("is 'isometric'"));
  EXPECT_THAT(map_error("<tileset/>"), HasSubstr("expected a Tiled map, but this is a 'tileset'"));
}

TEST(TiledBadInput, DataMustHoldOneTileForEachCell) {
  EXPECT_THAT(map_error(with_data("encoding='csv'", "1,1,1")),
              HasSubstr("4 tiles, but its data holds 3"));
  EXPECT_THAT(map_error(with_data("encoding='csv'", "1,1,1,1,1")), HasSubstr("holds more"));
  EXPECT_THAT(map_error(with_data("encoding='csv'", "1,1,,1,1")), HasSubstr("expected a tile's"));
  EXPECT_THAT(map_error(with_data("encoding='csv'", "1,1 1,1")), HasSubstr("expected a comma"));
  EXPECT_THAT(map_error(with_data("encoding='csv'", "1,1,1,4294967296")), HasSubstr("a tile's"));
  EXPECT_THAT(map_error(with_data("encoding='base64'", "AQAAAAE=")), HasSubstr("middle of a tile"));
  EXPECT_THAT(map_error(with_data("encoding='base64'", "AQ?A")), HasSubstr("no place in base64"));
  EXPECT_THAT(map_error(with_data("encoding='hex'", "")), HasSubstr("unknown encoding"));
  EXPECT_THAT(map_error(with_data("compression='lzma'", "")), HasSubstr("unknown compression"));
}

TEST(TiledBadInput, CompressedDataMayBeNeitherLongNorCutShort) {
  for (const auto& [name, kind] :
       {std::pair{"zlib", tiled::Compression::zlib}, std::pair{"gzip", tiled::Compression::gzip},
        std::pair{"zstd", tiled::Compression::zstd}}) {
    const std::string format = fmt::format("encoding='base64' compression='{}'", name);
    const std::string many = tiled::pack_tiles(std::vector<tiled::Gid>(100'000, 1), kind);
    EXPECT_THAT(map_error(with_data(format, many)), HasSubstr("holds more")) << name;
    const std::string four = tiled::pack_tiles(std::vector<tiled::Gid>(4, 1), kind);
    EXPECT_THAT(map_error(with_data(format, four.substr(0, four.size() - 8))),
                HasSubstr("damaged"));
  }
}

TEST(TiledBadInput, SizesAreRefusedBeforeAnythingIsAllocated) {
  EXPECT_THAT(map_error(tmx(60'000, 60'000, "")), HasSubstr("the limit is 33554432 cells"));
  EXPECT_THAT(map_error(tmx(1, 1, R"(<layer width="60000" height="60000"/>)")),
              HasSubstr("more than 67108864 cells"));
  EXPECT_THAT(map_error(tmx(1, 1, objects(R"(<object type="wall" width="2e9" height="2e9"/>)"))),
              HasSubstr("more than 67108864 cells"));
  const std::string far_apart = R"(<layer><data encoding="csv"><chunk width="1" height="1">1</chunk>
      <chunk x="2000000000" y="-2000000000" width="1" height="1">1</chunk></data></layer>)";
  EXPECT_THAT(map_error(tmx(1, 1, far_apart, "infinite='1'")), HasSubstr("the limit is"));
  EXPECT_THAT(map_error(tmx(1, 1, "", "infinite='1'")), HasSubstr("is empty"));
}

TEST(TiledBadInput, NestingHasALimit) {
  const auto nested = [](int depth) {
    return tmx(1, 1, repeated("<group>", depth) + layer("L", "2") + repeated("</group>", depth));
  };
  EXPECT_EQ(drawn(read_map(nested(100))), "#");
  EXPECT_THAT(map_error(nested(20'000)), HasSubstr("nested more than 128 deep"));
  EXPECT_THAT(map_error("{\"layers\":" + repeated("[", 20'000)), HasSubstr("nested more than 128"));
}

TEST(TiledBadInput, ObjectsMustMakeSense) {
  const auto error_for = [](const std::string& object) {
    return map_error(tmx(2, 2, layer("L", "2,1 1,1") + objects(object)));
  };
  EXPECT_THAT(error_for(R"(<object type="start" x="8" y="8"/>)"), HasSubstr("[0, 0] is on a wall"));
  EXPECT_THAT(error_for(R"(<object type="goal" x="-1" y="8"/>)"), HasSubstr("lies off the map"));
  EXPECT_THAT(error_for(R"(<object type="goal" x="nan"/>)"), HasSubstr("'x' must be a number"));
  EXPECT_THAT(error_for(R"(<object type="start" x="20"/><object type="start" y="20"/>)"),
              HasSubstr("several starts"));
  EXPECT_THAT(error_for(R"(<object type="wall"><polygon points="0,0 9,9 0,9"/></object>)"),
              HasSubstr("can only be a thin_wall"));
  EXPECT_THAT(error_for(R"(<object type="thin_wall"><polyline points="0,0 16,16"/></object>)"),
              HasSubstr("follow the lines of the grid"));
}

TEST(TiledBadInput, AReferenceMustNameARegularFileOfTheRightKind) {
  const Folder folder;
  folder.add("sub/broken.tsx", "<tileset>\n<tile/></tileset>");
  folder.add("map.tsx", "<map/>");
  ASSERT_EQ(mkfifo((folder / "pipe.tsx").c_str(), 0600), 0);
  const auto error_for = [&](const std::string& source) {
    const std::string set = fmt::format(R"(<tileset firstgid="1" source="{}"/>)", source);
    return error_of([&] { (void)tiled::read(tmx(1, 1, "", "", set), folder / "a.tmx", {}); });
  };
  EXPECT_THAT(error_for("none.tsx"), HasSubstr("a.tmx:2:31: cannot read 'none.tsx'"));
  EXPECT_THAT(error_for("pipe.tsx"), HasSubstr("not a regular file"));
  EXPECT_THAT(error_for("sub"), HasSubstr("not a regular file"));
  EXPECT_THAT(error_for("map.tsx"), HasSubstr("expected a Tiled tileset"));
  EXPECT_THAT(error_for("sub/broken.tsx"), HasSubstr("broken.tsx:2:1: this tile needs 'id'"));
}

TEST(TiledBadInput, TemplatesMayNotGoRoundInACircle) {
  const Folder folder;
  folder.add("a.tx", R"(<template><object template="sub/b.tx"/></template>)");
  folder.add("sub/b.tx", R"(<template><object template="../sub/../a.tx"/></template>)");
  folder.add("loop.tx", R"(<template><object template="again/loop.tx"/></template>)");
  std::filesystem::create_directory_symlink(".", folder / "again");
  const auto error_for = [&](const std::string& name) {
    const std::string map = tmx(1, 1, objects(fmt::format(R"(<object template="{}"/>)", name)));
    return error_of([&] { (void)tiled::read(map, folder / "a.tmx", {}); });
  };
  EXPECT_THAT(error_for("a.tx"), HasSubstr("includes itself"));
  EXPECT_THAT(error_for("loop.tx"), HasSubstr("more than 16 deep"));
}

}  // namespace
}  // namespace carom::test
