// One sliding piece against a search that steps cell by cell, and the memory of a long pack.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "carom/carom.hpp"
#include "model/geometry.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

namespace carom::bench {
namespace {

/// The usual breadth-first search, on a bordered byte grid that is ready before the clock starts.
/// Like Carom's, it tries only the two turns and keeps the route.
class Stepper {
 public:
  explicit Stepper(const Level& level)
      : stride_(level.board.cols() + 2),
        cells_(static_cast<std::size_t>(level.board.rows() + 2) * stride_, wall),
        start_(place(level.pieces[0].at)),
        goal_(place(level.goals[0].at)) {
    for (std::int64_t i = 0; i < cell_count(level.board); ++i) {
      const Cell at = cell_at(level.board, i);
      if (level.board.tile(at) == Tile::floor) cells_[place(at)] = floor;
    }
    if (level.settings.arrive == Arrive::touch) cells_[goal_] = hole;
  }

  [[nodiscard]] std::int64_t fewest_moves() const {
    std::vector<bool> seen(cells_.size());
    std::vector<Node> nodes{{start_, 0, 0}};
    seen[start_] = true;
    for (std::int32_t index = 0; index < std::ssize(nodes); ++index) {
      const Node node = nodes[index];
      for (const std::int32_t step : {-stride_, stride_, -1, 1}) {
        if (step == node.step || step == -node.step) continue;
        std::int32_t at = node.at;
        while (cells_[at + step] == floor) at += step;
        if (cells_[at + step] == hole) at += step;
        if (seen[at]) continue;
        seen[at] = true;
        nodes.push_back({at, index, step});
        if (at == goal_) return std::ssize(route_to_last(nodes));
      }
    }
    return 0;
  }

 private:
  enum Kind : std::uint8_t { floor, wall, hole };
  struct Node {
    std::int32_t at;
    std::int32_t parent;
    std::int32_t step;
  };

  static std::vector<std::int32_t> route_to_last(const std::vector<Node>& nodes) {
    std::vector<std::int32_t> steps;
    for (std::size_t index = nodes.size() - 1; index != 0; index = nodes[index].parent) {
      steps.push_back(nodes[index].step);
    }
    std::ranges::reverse(steps);
    return steps;
  }
  [[nodiscard]] std::int32_t place(Cell at) const { return (at.row + 1) * stride_ + at.col + 1; }

  std::int32_t stride_;
  std::vector<Kind> cells_;
  std::int32_t start_;
  std::int32_t goal_;
};

/// Random walls, the start in the middle, and the goal as many moves away as any cell is.
Level random_ice(int rows, int cols, double walls, std::uint64_t seed) {
  Random random(seed);
  Level level{.board = Board(rows, cols), .pieces = {{{rows / 2, cols / 2}}}};
  for (std::int64_t i = 0; i < cell_count(level.board); ++i) {
    if (random.chance(walls)) level.board.set_tile(cell_at(level.board, i), Tile::wall);
  }
  level.board.set_tile(level.pieces[0].at, Tile::floor);
  const std::vector<std::int64_t> moves = distance_field(level).values;
  level.goals = {{cell_at(level.board, std::ranges::max_element(moves) - moves.begin())}};
  return level;
}

void race_level(const std::string& name, const Level& level) {
  const Stepper stepper(level);
  const std::vector<double> seconds = race({{"stepping", [&] { return stepper.fewest_moves(); }},
                                            {"Carom", [&] { return solve(level).moves; }}},
                                           9);
  print_row({name, std::to_string(solve(level).moves), format_seconds(seconds[0]),
             format_seconds(seconds[1]), format_ratio(seconds[0] / seconds[1])});
}

void slides() {
  print_heading("Sliding one piece, with its route",
                {"Board", "Moves", "Cell by cell", "Carom", "Carom's lead"});
  race_level("1344x1344, 0.3% walls", random_ice(1344, 1344, 0.003, 1));
  race_level("1344x1344, 3% walls", random_ice(1344, 1344, 0.03, 1));
  race_level("1344x1344, 20% walls", random_ice(1344, 1344, 0.2, 1));
  race_level("1344x1344, empty", random_ice(1344, 1344, 0, 1));
  race_level("1x1806336, empty", random_ice(1, 1344 * 1344, 0, 1));
  race_level("1806336x1, empty", random_ice(1344 * 1344, 1, 0, 1));
  if (const auto folder = corpus()) {
    Level level = load(*folder / "ice/coursework-puzzle_1280.txt");
    level.settings.arrive = Arrive::touch;
    race_level("coursework-puzzle_1280, `touch`", level);
  }
}

void packs() {
  print_heading("A pack of 12x12 sliding levels, whole process, one thread",
                {"Levels", "Time", "A level", "Peak memory"});
  std::string thousand;
  for (int seed = 0; seed < 1000; ++seed) thousand += to_json(random_ice(12, 12, 0.2, seed)) + '\n';
  const std::filesystem::path file = scratch_dir() / "pack.jsonl";
  for (const int thousands : {10, 100, 1000}) {
    {
      std::ofstream pack(file);
      for (int i = 0; i < thousands; ++i) pack << thousand;
    }
    const ProcessRun run = run_process({carom_command(), "solve", "--json", "--threads", "1", file},
                                       "/dev/null", false);
    if (run.exit_code != 0) throw std::runtime_error("a level of the pack was not solved");
    print_row({std::to_string(thousands * 1000), format_seconds(run.seconds),
               format_seconds(run.seconds / thousands / 1000),
               fmt::format("{:.1f} MB", static_cast<double>(run.peak_bytes) / (1 << 20))});
  }
  std::filesystem::remove(file);
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  return carom::bench::run_parts(
      argc, argv, {{"slides", carom::bench::slides}, {"packs", carom::bench::packs}});
}
