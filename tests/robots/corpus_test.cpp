#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "carom/ricochet.hpp"
#include "support/levels.hpp"

namespace carom {
namespace {

using nlohmann::json;

class RobotsCorpus : public testing::Test {
 protected:
  void SetUp() override {
    if (!test::corpus()) GTEST_SKIP() << "CAROM_CORPUS is not set";
  }

  static std::vector<json> rows_of(const char* file) {
    std::ifstream stream(*test::corpus() / "robots" / file);
    std::vector<json> rows;
    for (std::string line; std::getline(stream, line);) rows.push_back(json::parse(line));
    EXPECT_FALSE(rows.empty()) << file;
    return rows;
  }

  static Level level_of(const json& id) {
    return ricochet::make_level(ricochet::parse_game_id(id.get<std::string>()));
  }

  static void expect_moves(const Level& level, const json& moves) {
    const Result result = solve(level);
    EXPECT_EQ(result.moves, moves.get<std::int64_t>()) << level.name;
    EXPECT_TRUE(test::replays(level, result));
  }

  static void check_pack(const char* file) {
    for (const json& row : rows_of(file)) {
      const Level level = parse(row.dump());
      const Level by_id = level_of(row["meta"]["game_id"]);
      EXPECT_TRUE(by_id.board == level.board) << level.name;
      EXPECT_EQ(by_id.pieces, level.pieces) << level.name;
      EXPECT_EQ(by_id.goals, level.goals) << level.name;
      expect_moves(level, row["meta"]["moves"]);
    }
  }
};

TEST_F(RobotsCorpus, RandomPositions) {
  check_pack("random4.jsonl");
  check_pack("random5.jsonl");
}

TEST_F(RobotsCorpus, HardPositions) {
  if (std::getenv("CAROM_SANITIZED") != nullptr) GTEST_SKIP() << "too slow under the sanitizers";
  check_pack("hard4.jsonl");
  check_pack("hard5.jsonl");
}

TEST_F(RobotsCorpus, MustTurn) {
  for (const json& row : rows_of("must-turn.jsonl")) {
    Level level = level_of(row["game_id"]);
    expect_moves(level, row["moves"]);
    level.settings.must_turn = true;
    expect_moves(level, row["moves_must_turn"]);
  }
}

TEST_F(RobotsCorpus, Tiles) {
  const auto in_first_slot = [](Cell at) { return at.row < 8 && at.col < 8; };
  for (const json& row : rows_of("tiles.jsonl")) {
    const ricochet::Tiles tiles{row["id"].get<int>(), 0, 0, 0};
    SCOPED_TRACE(tiles[0]);
    EXPECT_EQ(ricochet::tile_name(tiles[0]), row["name"].get<std::string>());

    json ours = {
        {"walls", json::array()}, {"targets", json::array()}, {"deflectors", json::array()}};
    const Board board = ricochet::make_board(tiles, true);
    for (const auto& [at, side] : board.thin_walls()) {
      if (!in_first_slot(at)) continue;
      ours["walls"].push_back({at.row, at.col, side == Direction::down ? "D" : "R"});
    }
    for (const auto& [at, colour, shape] : ricochet::targets(tiles)) {
      if (!in_first_slot(at)) continue;
      ours["targets"].push_back({{"at", {at.row, at.col}}, {"robot", colour}, {"shape", shape}});
    }
    for (const auto& [at, slant, colour] : board.deflectors()) {
      const char* shape = slant == Slant::slash ? "/" : "\\";
      ours["deflectors"].push_back(
          {{"at", {at.row, at.col}}, {"shape", shape}, {"colour", colour}});
    }
    for (const auto& [key, items] : ours.items()) {
      EXPECT_TRUE(std::is_permutation(items.begin(), items.end(), row[key].begin(), row[key].end()))
          << items << " for " << row[key];
    }
  }
}

}  // namespace
}  // namespace carom
