#include <algorithm>
#include <map>

#include "carom/generate.hpp"
#include "model/geometry.hpp"
#include "support/levels.hpp"

namespace carom {
namespace {

/// Transposed, or else mirrored from left to right. Together they give all eight symmetries.
Level reflected(const Level& level, bool transpose) {
  const Board& board = level.board;
  const auto image = [&](Cell at) {
    return transpose ? Cell{at.col, at.row} : Cell{at.row, board.cols() - 1 - at.col};
  };
  Level result = level;
  result.board = transpose ? Board(board.cols(), board.rows()) : Board(board.rows(), board.cols());
  for (std::uint32_t index = 0; index < cell_count(board); ++index) {
    result.board.set_tile(image(cell_at(board, index)), board.tile(cell_at(board, index)));
  }
  for (const ThinWall wall : board.thin_walls()) {
    for (const Direction side : all_directions) {
      if (neighbour(image(wall.at), side) == image(neighbour(wall.at, wall.side))) {
        result.board.set_thin_wall(image(wall.at), side);
      }
    }
  }
  for (const Deflector& old : board.deflectors()) {
    const bool slash = (old.slant == Slant::slash) == transpose;
    result.board.set_deflector(
        {image(old.at), slash ? Slant::slash : Slant::backslash, old.colour});
  }
  for (Piece& piece : result.pieces) piece.at = image(piece.at);
  for (Goal& goal : result.goals) goal.at = image(goal.at);
  return result;
}

std::vector<Level> images_of(const Level& level) {
  std::vector<Level> images{level};
  while (images.size() < 8) images.push_back(reflected(images.back(), images.size() % 2 == 0));
  return images;
}

TEST(CanonicalKey, IsEqualExactlyForRotationsAndReflections) {
  Random random(1);
  std::map<std::string, Level> known;
  int repeats = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const int side = trial % 2 == 0 ? 3 : 9;
    const Level level = test::random_level(random, {.max_rows = side,
                                                    .max_cols = side,
                                                    .bedrock = 0.1,
                                                    .rough = 0.1,
                                                    .pits = 0.1,
                                                    .thin_walls = 0.1,
                                                    .deflectors = 0.2});
    const std::string key = canonical_key(level);
    const std::vector<Level> images = images_of(level);
    for (const Level& image : images) ASSERT_EQ(canonical_key(image), key) << to_text(level);
    const auto [twin, is_new] = known.try_emplace(key, level);
    ASSERT_NE(std::ranges::find(images, twin->second), images.end()) << to_text(level);
    repeats += is_new ? 0 : 1;
  }
  EXPECT_GT(repeats, 100);
}

TEST(CanonicalKey, TurnsCostsWithTheBoard) {
  const auto key = [](std::array<int, 4> costs, Cell start, Cell goal) {
    return canonical_key(Level::from_costs(costs.data(), 2, 2, start, goal));
  };
  EXPECT_EQ(key({1, 2, 3, 4}, {0, 0}, {1, 1}), key({4, 3, 2, 1}, {1, 1}, {0, 0}));
  EXPECT_NE(key({1, 2, 3, 4}, {0, 0}, {1, 1}), key({1, 2, 5, 4}, {0, 0}, {1, 1}));
}

TEST(CanonicalKey, TellsPiecesApartOnlyByTheirRoles) {
  const auto key = [](const char* first, const char* second, const char* third) {
    return canonical_key({.board = {3, 4},
                          .pieces = {{{0, 0}, first}, {{0, 1}, second}, {{1, 1}, third}},
                          .goals = {{{2, 2}, "red"}}});
  };
  EXPECT_EQ(key("red", "blue", "green"), key("red", "green", "blue"));
  EXPECT_NE(key("red", "blue", "green"), key("blue", "red", "green"));
}

}  // namespace
}  // namespace carom
