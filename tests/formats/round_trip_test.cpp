#include <sstream>

#include "formats/format.hpp"
#include "model/geometry.hpp"
#include "reading.hpp"
#include "support/mechanics.hpp"

namespace carom::test {
namespace {

template <class Item>
Item pick(Random& random, std::initializer_list<Item> items) {
  return items.begin()[random.below(static_cast<std::uint32_t>(items.size()))];
}

/// Any level that can be written: also maps, and ones with things stacked on a cell.
Level any_level(std::uint64_t seed, double thin_walls) {
  Random random(seed);
  Level level = random_level(random, {.max_rows = pick(random, {1, 2, 8, 12}),
                                      .max_cols = pick(random, {12, 70}),
                                      .pieces = pick(random, {1, 1, 2, 8}),
                                      .max_goals = 4,
                                      .bedrock = 0.3,
                                      .rough = 0.5,
                                      .pits = 0.3,
                                      .thin_walls = thin_walls,
                                      .deflectors = 0.8});
  if (random.chance(0.3)) level.goals.push_back({level.pieces[0].at, level.pieces.back().name});
  if (random.chance(0.3)) level.goals.push_back({level.pieces[0].at, "any"});
  if (random.chance(0.1)) level.goals.clear();
  if (level.goals.empty() && random.chance(0.5)) level.pieces.clear();
  if (random.chance(0.5)) level.settings = {Rules::curling, Arrive::stop, Edge::wall};
  if (random.chance(0.3)) level.settings.max_moves = random.below(100);
  if (random.chance(0.3)) level.settings.must_turn = random.chance(0.5);
  for (int parts = random.between(0, 3); parts > 0; --parts) {
    level.name += pick(random, {"Cave", " ", "\"", "\\", "\n", "\r", "\x1b", "氷", ",", ": ", "S.G",
                                "\xC2\xA0", "\xEF\xBB\xBF", "{", "```"});
  }
  level.meta = pick(random, {"", "", "{}", "null", R"({"b":[1e400,"\n, "],"a":-0.10})", "\"a;\""});
  return level;
}

TEST(RoundTrip, TextAndJsonHoldEveryLevel) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Level level = any_level(seed, 0.5);
    ASSERT_EQ(parse(to_text(level)), level);
    ASSERT_EQ(parse(to_json(level)), level);
  }
}

TEST(RoundTrip, TablesHoldLevelsWithNoThinWalls) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Level level = any_level(seed, 0);
    ASSERT_EQ(parse(encode(level, Format::csv)), level);
    ASSERT_EQ(parse(encode(level, Format::tsv)), level);
  }
}

TEST(RoundTrip, EveryWriterHoldsTheMechanics) {
  std::string pack;
  std::vector<Level> levels;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    const Level& level = levels.emplace_back(random_mechanics(random, seed % 10 == 0 ? 9 : 5));
    for (const Format format : {Format::text, Format::json, Format::csv, Format::tsv}) {
      if (format != Format::text && format != Format::json && !level.board.thin_walls().empty())
        continue;
      const std::string text = encode(level, format);
      SCOPED_TRACE(text);
      ASSERT_TRUE(parse(text) == level);
    }
    pack.append(pack_separator(Format::text, std::ssize(levels) - 1)).append(to_text(level));
  }
  std::istringstream stream(pack);
  PackReader reader(stream, "");
  for (const Level& level : levels) ASSERT_TRUE(reader.next()->parse() == level);
}

TEST(RoundTrip, AnyCharacterMayBeATile) {
  std::vector<std::string> symbols{"é", "氷", "❄", "\xEF\xB8\x8F", "│"};
  for (char c = ' '; c <= '~'; ++c) {
    if (std::string_view(".#X_OSG$").find(c) == std::string_view::npos) symbols.emplace_back(1, c);
  }
  Level all{Board(2, std::ssize(symbols))};
  for (std::int32_t col = 0; col < all.board.cols(); ++col) {
    const std::string& symbol = symbols[static_cast<std::size_t>(col)];
    const TileProperties properties{.stop = col % 2 == 0, .key = std::to_string(col / 2)};
    all.board.set_tile({0, col}, all.board.define_tile(symbol, properties));
    Level one{Board(2, 3)};
    const Tile tile = one.board.define_tile(symbol, properties);
    for (const Cell at : {Cell{0, 0}, {0, 1}, {0, 2}, {1, 1}}) one.board.set_tile(at, tile);
    for (const Format format : {Format::text, Format::json, Format::csv}) {
      EXPECT_TRUE(parse(encode(one, format)) == one) << symbol;
    }
  }
  // Its character has gone to a tile of the level's own.
  all.board.set_tile({1, 0}, Tile::arrow_down);
  for (const Format format : {Format::text, Format::json, Format::csv}) {
    EXPECT_TRUE(parse(encode(all, format)) == all);
  }
}

TEST(RoundTrip, MovingAiHoldsFloorAndWalls) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Level map{.board = random_level(random, {.max_cols = 140}).board,
                    .settings = {.rules = Rules::walk}};
    ASSERT_EQ(parse(encode(map, Format::moving_ai)), map);
  }
}

TEST(RoundTrip, PacksKeepTheirLevelsApart) {
  for (const Format format : {Format::text, Format::json_lines}) {
    std::string pack;
    std::vector<std::string> levels;
    for (int seed = 0; seed < 500; ++seed) {
      const Level level = any_level(seed, 0.5);
      pack.append(pack_separator(format, seed)).append(encode(level, format));
      levels.push_back(to_text(level));
    }
    const std::vector<std::string> found = read_pack(pack);
    ASSERT_EQ(found.size(), levels.size());
    for (std::size_t at = 0; at < levels.size(); ++at) ASSERT_EQ(found[at], levels[at]);
  }
}

TEST(RoundTrip, MoreKindsOfCellThanLetters) {
  Level level{Board(10, 10)};
  for (std::uint32_t cell = 0; cell < 100; ++cell) {
    level.board.set_deflector({cell_at(level.board, cell), Slant::slash, std::to_string(cell)});
  }
  EXPECT_EQ(parse(to_text(level)), level);
}

TEST(RoundTrip, AFormatRefusesWhatItCannotHold) {
  for (const char* text : {"S.G", "..X", "rules: slide\n..#", "name: a\n..#", "+-+\n|.|\n+-+"}) {
    EXPECT_THROW(static_cast<void>(encode(parse(text), Format::moving_ai)), Error) << text;
  }
  EXPECT_THROW(static_cast<void>(encode(parse("+-+\n|.|\n+-+"), Format::csv)), Error);
}

}  // namespace
}  // namespace carom::test
