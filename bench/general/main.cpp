// The general search, as a whole process on one thread. CAROM_BASELINE may name another build of
// the command, which then takes turns with this one.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "carom/carom.hpp"
#include "model/geometry.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

namespace carom::bench {
namespace {

using Words = std::vector<std::string>;

struct Timed {
  ProcessRun run;
  nlohmann::json answer;

  [[nodiscard]] bool finished() const { return answer.value("status", "limit") != "limit"; }
  [[nodiscard]] std::string time() const {
    return finished() ? format_seconds(run.seconds) : "limit";
  }
  [[nodiscard]] std::string memory() const { return fmt::format("{} MB", run.peak_bytes >> 20); }
};

/// The median of three runs, or one run if it is slow.
Timed time_command(const std::string& program, Words words) {
  words.insert(words.begin(), program);
  words.insert(words.end(), {"--json", "--threads", "1", "--time-limit", "30"});
  std::vector<ProcessRun> runs{run_process(words, "/dev/null")};
  while (runs.size() < 3 && runs[0].seconds < 3) runs.push_back(run_process(words, "/dev/null"));
  std::ranges::sort(runs, {}, &ProcessRun::seconds);
  const ProcessRun& median = runs[runs.size() / 2];
  return {median, nlohmann::json::parse(median.output)};
}

void print_race(const std::string& name, const Words& words, const std::string& figure) {
  const Timed own = time_command(carom_command(), words);
  Words row{name, own.answer.value(figure, own.answer["status"]).dump(), own.time(), own.memory()};
  std::erase(row[1], '"');
  const char* baseline = std::getenv("CAROM_BASELINE");
  if (baseline != nullptr) {
    const Timed other = time_command(baseline, words);
    for (const char* key : {"status", "moves", "states", "traps", "optimal_routes", "solutions"}) {
      if (own.finished() && other.finished() &&
          own.answer.value(key, nlohmann::json()) != other.answer.value(key, nlohmann::json())) {
        throw std::runtime_error(fmt::format("{}: the two builds differ in {}", name, key));
      }
    }
    row.insert(row.end(),
               {other.time(), other.memory(),
                other.finished() ? format_ratio(other.run.seconds / own.run.seconds) : ""});
  }
  row.resize(7);
  print_row(row);
}

void print_columns(const std::string& title, const std::string& figure) {
  print_heading(title,
                {"Level", figure, "Time", "Peak memory", "Baseline", "Its memory", "Speed-up"});
}

/// The goal is for the first piece.
Level scatter(Random& random, int side, double walls, int pieces) {
  Level level{.board = Board(side, side)};
  std::vector<Cell> cells(static_cast<std::size_t>(side * side));
  for (Spot spot = 0; spot < cells.size(); ++spot) cells[spot] = cell_at(level.board, spot);
  random.shuffle(std::span(cells));
  for (int piece = 0; piece < pieces; ++piece) {
    level.pieces.push_back({cells[piece], std::string(1, static_cast<char>('a' + piece))});
  }
  level.goals = {{cells[pieces], "a"}};
  for (const Cell at : std::span(cells).subspan(pieces + 1)) {
    if (random.chance(walls)) level.board.set_tile(at, Tile::wall);
  }
  return level;
}

std::string saved(const Level& level) {
  const std::filesystem::path file = scratch_dir() / "level.json";
  save(level, file);
  return file;
}

/// The first solvable level of a seeded stream that has 300,000 positions or more, within 100 MB.
void race_analysis(const std::string& name, int side, double walls, int pieces, Settings settings) {
  for (Random random(1);;) {
    Level level = scatter(random, side, walls, pieces);
    level.settings = settings;
    const Analysis found = analyze(level, {.idle_walls = false, .control = {.memory_limit = 100}});
    if (found.status != Status::solved || found.states < 300'000) continue;
    print_race(name, {"analyze", saved(level), "--no-idle-walls"}, "states");
    return;
  }
}

void race_analyses() {
  print_columns("`analyze --no-idle-walls`", "Positions");
  race_analysis("tilt, 4 pieces, 20x20", 20, 0.2, 4, {.rules = Rules::tilt});
  race_analysis("tilt, 6 pieces, 9x9", 9, 0.2, 6, {.rules = Rules::tilt});
  race_analysis("curling, 12x12", 12, 0.17, 1, {.rules = Rules::curling, .edge = Edge::wall});
  race_analysis("3 robots, 12x12", 12, 0.12, 3, {});
}

/// The same play on a larger board, whose keys do not fit in 64 bits.
Level fenced(Level level, int side) {
  Board board(side, side);
  for (Spot spot = 0; spot < cell_count(level.board); ++spot) {
    board.set_tile(cell_at(level.board, spot), level.board.tile(cell_at(level.board, spot)));
  }
  for (std::int32_t line = 0; line < level.board.rows(); ++line) {
    board.set_thin_wall({line, level.board.cols() - 1}, Direction::right);
    board.set_thin_wall({level.board.rows() - 1, line}, Direction::down);
  }
  level.board = board;
  return level;
}

void race_wide_keys() {
  print_columns("`solve`, with keys just within 64 bits and past them", "Moves");
  for (const auto& [pieces, side, wider] : {std::tuple(8, 16, 17), {6, 32, 64}}) {
    Random random(1);
    Level level;
    do {
      level = scatter(random, side, 0.1, pieces);
    } while (solve(level, {.control = {.memory_limit = 100}}).moves < 11);
    print_race(fmt::format("{0} robots, {1}x{1}", pieces, side), {"solve", saved(level)}, "moves");
    print_race(fmt::format("the same within {0}x{0}", wider),
               {"solve", saved(fenced(level, wider))}, "moves");
  }
}

// One piece that must stop on its goal plays the same under `tilt`, which has no engine of its own.
void race_slide_engine() {
  print_heading("One piece among rough floor and pits, with its route",
                {"Board", "Slide engine", "General search", "Ratio"});
  for (const int side : {16, 1024}) {
    Random random(1);
    Level level;
    do {
      level = scatter(random, side, 0.1, 1);
      for (Spot spot = 0; spot < cell_count(level.board); ++spot) {
        const Cell at = cell_at(level.board, spot);
        if (level.board.tile(at) != Tile::wall || !random.chance(0.2)) continue;
        level.board.set_tile(at, random.chance(0.8) ? Tile::rough : Tile::pit);
      }
    } while (solve(level).moves < std::max(side / 16, 8));
    Level tilted = level;
    tilted.settings = {.rules = Rules::tilt, .arrive = Arrive::stop};
    const std::vector<double> seconds = race({{"slide", [&] { return solve(level).moves; }},
                                              {"general", [&] { return solve(tilted).moves; }}});
    print_row({fmt::format("{0}x{0}", side), format_seconds(seconds[0]), format_seconds(seconds[1]),
               format_ratio(seconds[1] / seconds[0])});
  }
}

void race_hard_cases() {
  print_columns("`solve`, on levels that need a bound", "Moves");
  print_race("`1A70+42+1F7D2DBF+62`, least distance, in 500 MB",
             {"solve", "1A70+42+1F7D2DBF+62", "--minimize", "distance", "--memory-limit", "500"},
             "moves");
  if (!corpus()) return;
  const auto file = [](const std::string& name) { return (*corpus() / "cliffs" / name).string(); };
  for (const std::string name :
       {"robots8-16x16", "robots8-17x17", "sealed-curling", "sealed-distance"}) {
    print_race(name, {"solve", file(name + ".json"), "--memory-limit", "2000"}, "moves");
  }
  print_race("walk300, 100 breaks, `--all --max-solutions 2`",
             {"solve", file("walk300.json"), "--rules", "walk", "--max-breaks", "100", "--all",
              "--max-solutions", "2"},
             "moves");
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  using namespace carom::bench;
  return run_parts(argc, argv,
                   {{"analyze", race_analyses},
                    {"wide", race_wide_keys},
                    {"bounds", race_hard_cases},
                    {"slide", race_slide_engine}});
}
