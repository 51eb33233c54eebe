// Prints what must be the same on every system: the robots' node count, the levels of some seeds,
// and the answers of the engines that use vectors. It needs no library but Carom's.
#include <fmt/format.h>

#include <string>
#include <vector>

#include "carom/carom.h"
#include "carom/ricochet.hpp"
#include "model/geometry.hpp"
#include "solve/engine.hpp"
#include "support/random.hpp"

namespace carom {
namespace {

void print_node_counts() {
  std::vector levels{ricochet::make_level(ricochet::parse_game_id("345A+42+B09D287E+C9"))};
  for (std::uint64_t index = 0; index < 12; ++index) {
    levels.push_back(ricochet::dealt_level({7, index % 2 == 0 ? 4 : 5, index % 3 == 0}, index));
    levels.back().settings.must_turn = index % 4 == 0;
  }
  for (const Level& level : levels) {
    Budget budget;
    const Result result = run_engine(Game(level), budget);
    fmt::print("robots: {} moves, {} nodes\n", result.moves, budget.states());
  }
}

/// The boards are wider than any vector.
void print_routes() {
  Random random(1);
  for (const Rules rules : {Rules::slide, Rules::walk, Rules::dig}) {
    for (int round = 0; round < 4; ++round) {
      const Cell last{random.between(100, 200), random.between(520, 600)};
      Level level{.board = Board(last.row + 1, last.col + 1), .settings = {.rules = rules}};
      for (std::int64_t cell = 1; cell + 1 < cell_count(level.board); ++cell) {
        if (random.chance(rules == Rules::dig ? 0.5 : 0.1))
          level.board.set_tile(cell_at(level.board, cell), Tile::wall);
      }
      level.pieces = {{Cell{}, "robot"}};
      level.goals = {{last, "any"}};
      const Result result = solve(level);
      fmt::print("route: {} breaks, {}\n", result.breaks, format_route(level, result.route));
    }
  }
}

void print_levels() {
  const std::string orders[] = {
      R"("rows": 10, "cols": 10, "moves": 20, "no_traps": true, "unique": true)",
      R"("rows": 7, "cols": 7, "moves": 18, "rules": "walk")",
      R"("rows": 6, "cols": 6, "moves": 5, "rules": "curling")",
      R"("rows": 6, "cols": 6, "moves": 6, "pieces": 2)",
      R"("rows": 8, "cols": 8, "difficulty": [1, 4], "symmetry": "rotate", "record": true)",
      R"("rows": 7, "cols": 7, "moves": 7, "mechanics": ["pit", "door"])",
      R"("rows": 6, "cols": 6, "moves": 6, "mechanics": ["gem:2", "portal"])",
      R"("rows": 6, "cols": 6, "moves": 5, "mechanics": ["block"])",
  };
  for (const std::string& order : orders) {
    // A time limit lifts the default one, which an emulator could reach.
    const std::string request = R"({"seed": 3, "count": 2, "time_limit": 3600, )" + order + '}';
    char* answer = carom_call("generate", request.c_str());
    fmt::print("levels: {}\n", answer);
    carom_free(answer);
  }
}

}  // namespace
}  // namespace carom

int main() {
  carom::print_node_counts();
  carom::print_routes();
  carom::print_levels();
}
