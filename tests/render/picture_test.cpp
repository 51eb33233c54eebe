#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "model/geometry.hpp"
#include "render/picture/compose.hpp"
#include "render/picture/palette.hpp"
#include "render/playback.hpp"
#include "samples.hpp"
#include "scenes.hpp"

namespace carom::render {
namespace {

using test::with_route;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::ThrowsMessage;

Scene scene_of(const Level& level, const Overlay& overlay = {}, PictureOptions options = {}) {
  return compose(level, overlay, options);
}

TEST(Playback, VisitsTheCellsOfTheTrace) {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    auto [level, overlay] = test::random_panel(random);
    overlay.route.resize(overlay.route.size() + 3);  // these may well be bad moves
    std::vector<std::vector<Cell>> tracks(level.pieces.size());
    for (const Visit& visit : trace(level, overlay.route)) tracks[visit.piece].push_back(visit.at);
    const Playback playback = playback_of(level, overlay);
    for (std::size_t piece = 0; piece < tracks.size(); ++piece) {
      std::vector<Cell> cells{level.pieces[piece].at};
      for (const Event& event : std::span(playback.tracks[piece]).subspan(1)) {
        cells.push_back(neighbour(cells.back(), event.direction));
        ASSERT_EQ(event.at, cells.back()) << to_text(level);
      }
      ASSERT_EQ(cells, tracks[piece]) << to_text(level);
    }
    ASSERT_EQ(std::ssize(playback.breaks), replay(level, overlay.route).breaks) << to_text(level);
  }
}

TEST(PieceStyles, TellsEveryPieceApart) {
  const PieceStyles styles(
      {Board(1, 4), {{{0, 0}, "black"}, {{0, 1}, "blue"}, {{0, 2}, "lime"}, {{0, 3}, "7"}}});
  EXPECT_EQ((std::string{styles[0].letter, styles[1].letter, styles[2].letter, styles[3].letter}),
            "bula");
  EXPECT_THAT((std::array{styles[0].hue, styles[1].hue, styles[2].hue, styles[3].hue}),
              ElementsAre(Hue::red, Hue::blue, Hue::green, Hue::yellow));
}

TEST(Picture, TheLegendHoldsJustWhatIsDrawn) {
  const Level level = parse("S.#\n_OG");
  const auto texts = texts_in(scene_of(level, {.traps = {{1, 0}}}));
  EXPECT_THAT(texts, IsSupersetOf({"Wall", "Rough floor", "Pit", "Trap", "Goal", "Start"}));
  EXPECT_THAT(texts, Not(Contains("Bedrock")));
  EXPECT_THAT(texts, Not(Contains("Moves so far")));
}

TEST(Picture, EachMoveIsNumberedWithItsPiece) {
  const Level level{Board(3, 3), {{{2, 2}, "blue"}, {{0, 0}, "red"}}, {{{1, 1}, "red"}}};
  const Overlay overlay = with_route(level, "red:R blue:L red:L red:R");
  EXPECT_THAT(texts_in(scene_of(level, overlay)), IsSupersetOf({"R1", "B2", "R3", "R4"}));
}

TEST(Picture, AWayBackRunsBesideTheWayThere) {
  const Level level = parse("S...\n.G..");
  const Scene scene = scene_of(level, with_route(level, "RL"), {.cell_size = 100, .animate = true});
  const Polyline line = animations_in(scene, Animation::Kind::travel).at(0).path;
  ASSERT_EQ(line.size(), 5);
  EXPECT_EQ(line[1] - line[0], (Point{300, 0}));
  EXPECT_NEAR(line[3].y - line[0].y, 19, 1e-6);
  EXPECT_EQ(line[4], line[0]);
}

TEST(Picture, ACurlingWallStandsUntilItIsHit) {
  const Level level = parse("rules: curling\nS.#G");
  const Scene scene = scene_of(level, with_route(level, "RR"), {.animate = true});
  const auto stone = animations_in(scene, Animation::Kind::travel).at(0).keys;
  const auto wall = animations_in(scene, Animation::Kind::fade).at(0).keys;
  EXPECT_NEAR(stone[2].value, 1.0 / 3, 1e-9);
  EXPECT_EQ(wall[1].value, 1);
  EXPECT_NEAR(wall[1].seconds, stone[2].seconds, 0.1);
  EXPECT_EQ(wall[2].value, 0);
  EXPECT_LT(wall[2].seconds, stone[3].seconds);
}

TEST(Picture, ADugWallIsGoneBeforeThePieceArrives) {
  const Level level = parse("rules: dig\nS.#G");
  const Scene scene = scene_of(level, with_route(level, "RRR"), {.animate = true});
  const auto digger = animations_in(scene, Animation::Kind::travel).at(0).keys;
  const auto wall = animations_in(scene, Animation::Kind::fade).at(0).keys;
  EXPECT_NEAR(digger[4].value, 2.0 / 3, 1e-9);
  EXPECT_EQ(wall[2].value, 0);
  EXPECT_LT(wall[2].seconds, digger[4].seconds);
}

bool is_shown(const SceneLayer& layer, double seconds) {
  if (!layer.animation) return true;
  const auto& keys = layer.animation->keys;
  return (seconds < keys[2].seconds ? keys[1] : keys[2]).value > 0;
}

/// The colour at the middle of each cell of a board of one row, at a moment of the animation.
std::vector<Colour> row_at(const Scene& scene, int cols, double seconds) {
  const Box board = shapes_in<Boxes>(scene).at(1).boxes.at(0).grown(-2);
  std::vector<Colour> row(cols);
  for (const SceneLayer& layer : scene.layers) {
    if (!is_shown(layer, seconds)) continue;
    for (const SceneShape& shape : layer.shapes) {
      if (const auto* image = std::get_if<Image>(&shape)) row = image->pixels;
      const auto* boxes = std::get_if<Boxes>(&shape);
      for (const Box& box : boxes == nullptr ? std::vector<Box>{} : boxes->boxes) {
        for (int col = 0; col < cols; ++col) {
          const Point at = board.at({(col + 0.5) / cols, 0.5}) - Point{box.x, box.y};
          if (at.x > 0 && at.x < box.width && at.y > 0 && at.y < box.height) {
            row[col] = boxes->colour;
          }
        }
      }
    }
  }
  return row;
}

TEST(Picture, HeatSpreadsLevelByLevelAtAnyScale) {
  const Overlay overlay{.heat = {1, 0, 1, 2, -1}};
  const Colour none = palette::floor;
  const Colour first = palette::heat(0);
  const Colour second = palette::heat(0.5);
  for (const int size : {4, 8}) {
    const Scene scene = scene_of({Board(1, 5)}, overlay, {.cell_size = size, .animate = true});
    EXPECT_THAT(row_at(scene, 5, 0), testing::Each(none));
    EXPECT_THAT(row_at(scene, 5, 0.9), ElementsAre(none, first, none, none, none));
    EXPECT_THAT(row_at(scene, 5, 1.3), ElementsAre(second, first, second, none, none));
    EXPECT_EQ(row_at(scene, 5, 1.7), row_at(scene_of({Board(1, 5)}, overlay, {size}), 5, 0));
  }
}

TEST(Picture, HeatKeepsStillUnderARoute) {
  const Level level = parse("S.G");
  Overlay overlay = with_route(level, "R");
  const std::size_t layers = scene_of(level, overlay, {.animate = true}).layers.size();
  overlay.heat = {0, -1, 1};
  EXPECT_EQ(scene_of(level, overlay, {.animate = true}).layers.size(), layers);
}

TEST(Picture, AnimationsKeepTimeAndEndWhereThePiecesDo) {
  Random random(4);
  for (int round = 0; round < 100; ++round) {
    const auto [level, overlay] = test::random_panel(random);
    SCOPED_TRACE(to_text(level) + format_route(level, overlay.route));
    const Scene scene = scene_of(level, overlay, {.cell_size = 20, .animate = true});
    for (const SceneLayer& layer : scene.layers) {
      if (!layer.animation) continue;
      ASSERT_TRUE(std::ranges::is_sorted(layer.animation->keys, {}, &Animation::Key::seconds));
      ASSERT_EQ(layer.animation->keys.front().seconds, 0);
      ASSERT_LT(layer.animation->keys.back().seconds, 25);
    }
    const auto travels = animations_in(scene, Animation::Kind::travel);
    auto travel = travels.begin();
    for (const Track& track : playback_of(level, overlay).tracks) {
      if (track.size() == 1) continue;
      ASSERT_NE(travel, travels.end());
      const Point shift = travel->path.back() - travel->path.front();
      ASSERT_NEAR(shift.x, 20 * (track.back().at.col - track.front().at.col), 1);
      ASSERT_NEAR(shift.y, 20 * (track.back().at.row - track.front().at.row), 1);
      ++travel;
    }
  }
}

TEST(Picture, ALargeBoardKeepsAPixelForEachCell) {
  Level level{Board(1500, 2000)};
  level.board.set_tile({1499, 7}, Tile::wall);
  const Image image = shapes_in<Image>(scene_of(level)).at(0);
  ASSERT_EQ(image.pixels.size(), 1500 * 2000);
  EXPECT_EQ(image.pixels[1499 * 2000 + 7], palette::wall);
  EXPECT_EQ(std::ranges::count(image.pixels, image.pixels[0]), 1500 * 2000 - 1);
}

TEST(Picture, AVastBoardShowsTheShareOfWalls) {
  Level level{Board(2, 2048 * 100)};
  for (int col = 0; col < 150; ++col) level.board.set_tile({0, col}, Tile::wall);
  const Scene scene = scene_of(level);
  const Image image = shapes_in<Image>(scene).at(0);
  EXPECT_LT(scene.width, 2200);
  EXPECT_GE(image.box.height, 12);
  EXPECT_EQ(image.pixels[0], palette::wall);
  EXPECT_EQ(image.pixels[1], mix(palette::floor, palette::wall, 0.5));
  EXPECT_EQ(image.pixels[2], palette::floor);
}

TEST(Picture, ACrowdOfGoalsDoesNotSwellAnOverview) {
  Level level{Board(3, 30000)};
  for (int col = 0; col < 30000; ++col) level.goals.push_back({{1, col}});
  EXPECT_LT(to_svg(level).size(), 100'000);
}

TEST(Picture, ARepairsBeforeAndAfterShareOneHeading) {
  const Level level = parse("name: Lake\nS.G");
  const std::vector<Panel> pair{{level, {.caption = "Before"}}, {level, {.caption = "After"}}};
  const Scene scene = compose(pair, {});
  EXPECT_THAT(texts_in(scene), Contains("Lake").Times(1));
  EXPECT_EQ(scene.title, "Lake. Before. After");
}

TEST(Picture, HeatGrowsDarkerAndStaysLighterThanAWall) {
  const auto lightness = [](Colour colour) {
    return 0.3 * (colour >> 16U) + 0.59 * (colour >> 8U & 0xFFU) + 0.11 * (colour & 0xFFU);
  };
  for (int step = 0; step < 20; ++step) {
    EXPECT_GT(lightness(palette::heat(step / 20.0)), lightness(palette::heat((step + 1) / 20.0)));
  }
  EXPECT_GT(lightness(palette::heat(1)), lightness(palette::wall) + 25);
}

TEST(Picture, TakesAnyHeatValue) {
  const Overlay overlay{.heat = {0, std::numeric_limits<std::int64_t>::max()}};
  EXPECT_THAT(texts_in(scene_of({Board(1, 2)}, overlay)), Contains("9223372036854775807"));
}

TEST(Picture, RefusesWhatDoesNotFit) {
  const Level level = parse("S.G");
  const auto refusal = [](const char* words) { return ThrowsMessage<Error>(HasSubstr(words)); };
  EXPECT_THAT([&] { return to_svg(level, {.traps = {{1, 0}}}); }, refusal("a trap at [1, 0]"));
  EXPECT_THAT([&] { return to_svg(level, {.heat = {1, 2}}); }, refusal("2 values"));
  EXPECT_THAT([&] { return to_svg(level, {}, {.cell_size = 0}); }, refusal("cell size"));
  EXPECT_THAT([&] { return to_png(level, {}, {.animate = true}); },
              refusal(CAROM_CODECS ? "animated" : "PNG"));
  EXPECT_THAT([] { return to_svg(Level{}); }, refusal("no cells"));
  EXPECT_THAT([] { return to_svg(std::vector<Panel>{}); }, refusal("1 to 400 boards"));
  EXPECT_THAT([] { return to_svg({Board(60000, 60000)}, {}, {.cell_size = 1}); },
              refusal("smaller cell size"));
}

}  // namespace
}  // namespace carom::render
