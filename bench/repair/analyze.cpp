#include "carom/analyze.hpp"

#include <fmt/format.h>

#include <tuple>

#include "carom/formats.hpp"
#include "model/geometry.hpp"
#include "repair/parts.hpp"
#include "support/race.hpp"

namespace carom::bench {
namespace {

void time_one_level(const std::string& name, const Level& level) {
  const std::vector<double> seconds =
      race({{"solve", [&] { return solve(level).moves; }},
            {"no idle walls", [&] { return analyze(level, {.idle_walls = false}).solution.moves; }},
            {"analyze", [&] { return analyze(level).solution.moves; }}},
           3);
  const auto cells = static_cast<double>(cell_count(level.board));
  print_row({name, std::to_string(analyze(level, {.idle_walls = false}).states.value()),
             std::to_string(level.board.count(Tile::wall)), format_seconds(seconds[0]),
             format_seconds(seconds[1]), format_seconds(seconds[2]),
             fmt::format("{:.1f}", seconds[2] / cells * 1e9)});
}

Level solvable_map(int side, double walls, const Settings& settings) {
  Random random(1);
  for (;;) {
    Level level = corner_to_corner(random, side, walls);
    level.settings = settings;
    if (solve(level).status == Status::solved) return level;
  }
}

}  // namespace

void race_analyze() {
  print_heading("Analyze: large levels", {"Level", "Positions", "Walls", "solve",
                                          "analyze, no idle walls", "analyze", "ns a cell"});
  for (const int size : {80, 160, 320, 1280}) {
    if (!corpus()) break;
    const std::string name = fmt::format("coursework-puzzle_{}.txt", size);
    Level level = load(*corpus() / "ice" / name);
    level.settings.arrive = Arrive::touch;
    time_one_level(name, level);
  }
  for (const auto& [name, rules, walls] : {std::tuple("slide", Rules::slide, 0.2),
                                           {"walk", Rules::walk, 0.3},
                                           {"dig", Rules::dig, 0.5}}) {
    for (const int side : {256, 1024}) {
      time_one_level(fmt::format("{0}, {1}x{1}, {2} walls", name, side, walls),
                     solvable_map(side, walls, {.rules = rules}));
    }
  }
}

void time_small_analyses() {
  print_heading("Analyze: 200 solvable slide levels with a fifth of the cells walls, each",
                {"Board", "solve", "analyze"});
  for (const int side : {8, 12, 16, 32}) {
    Random random(1);
    std::vector<Level> levels;
    while (levels.size() < 200) {
      Level level = scatter(random, side, 0.2);
      if (solve(level).status == Status::solved) levels.push_back(std::move(level));
    }
    const auto total = [&](auto moves_of) {
      std::int64_t moves = 0;
      for (const Level& level : levels) moves += moves_of(level);
      return moves;
    };
    const std::vector<double> seconds = race(
        {{"solve", [&] { return total([](const Level& level) { return solve(level).moves; }); }},
         {"analyze", [&] {
            return total([](const Level& level) { return analyze(level).solution.moves; });
          }}});
    print_row({fmt::format("{0}x{0}", side), format_seconds(seconds[0] / 200),
               format_seconds(seconds[1] / 200)});
  }
}

}  // namespace carom::bench
