// Races `walk` and `dig` against plain searches. Every race checks that the answers agree.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "baselines.hpp"
#include "boards.hpp"
#include "model/geometry.hpp"
#include "support/race.hpp"

namespace carom::bench {
namespace {

constexpr int usual_side = 4096;
constexpr std::array usual_shares{0.41, 0.5, 0.7};

std::int64_t moves_of(const Result& result) {
  return result.status == Status::solved ? result.moves : -1;
}

std::string per_cell(double amount, std::int64_t cells) {
  return fmt::format("{:.2f}", amount / static_cast<double>(cells));
}

/// A baseline as a whole program, which the `judge` part runs.
int answer_boj_2665(std::string_view method) {
  ByteMap map = ByteMap::read(stdin);
  const Cell goal{map.rows - 1, map.cols - 1};
  fmt::print("{}\n", method == "heap" ? heap_dig(map, {}, goal) : Scalar::dig_once(map, {}, goal));
  return 0;
}

Racer judge_process(const std::filesystem::path& input, std::int64_t& peak_bytes, int threads = 1) {
  return {"carom", [&peak_bytes, input, threads] {
            const ProcessRun run = run_process(
                {carom_command(), "judge", "boj-2665", "--threads", std::to_string(threads)},
                input);
            peak_bytes = run.peak_bytes;
            return std::stoll(run.output);
          }};
}

Racer baseline_process(const std::string& self, const std::string& method,
                       const std::filesystem::path& input) {
  return {method, [=] { return std::stoll(run_process({self, "--as", method}, input).output); }};
}

void race_judge(const std::string& self) {
  print_heading("`judge boj-2665`, 4096x4096, whole process",
                {"Walls", "Carom", "On two threads", "Scalar", "Heap", "Over scalar", "Over heap"});
  std::vector<double> over_scalar;
  std::vector<double> over_heap;
  for (const double share : usual_shares) {
    const auto input = judge_input(usual_side, share);
    std::int64_t peak = 0;
    const auto times = race({judge_process(input, peak), baseline_process(self, "scalar", input),
                             judge_process(input, peak, 2)});
    const double heap =
        race({judge_process(input, peak), baseline_process(self, "heap", input)}, 1)[1];
    over_scalar.push_back(times[1] / times[0]);
    over_heap.push_back(heap / times[0]);
    print_row({fmt::format("{}", share), format_seconds(times[0]), format_seconds(times[2]),
               format_seconds(times[1]), format_seconds(heap), format_ratio(over_scalar.back()),
               format_ratio(over_heap.back())});
  }
  print_row({"geometric mean", "", "", "", "", format_ratio(geometric_mean(over_scalar)),
             format_ratio(geometric_mean(over_heap))});
}

void race_other_build() {
  const char* const other = std::getenv("CAROM_BASELINE");
  if (other == nullptr) return;
  print_heading("`judge boj-2665`, 4096x4096, beside another build",
                {"Walls", "That build", "One thread over it", "Two threads over it"});
  for (const double share : usual_shares) {
    const auto input = judge_input(usual_side, share);
    std::int64_t peak = 0;
    const auto theirs = [&] {
      return std::stoll(run_process({other, "judge", "boj-2665"}, input).output);
    };
    const auto times =
        race({{"other", theirs}, judge_process(input, peak), judge_process(input, peak, 2)}, 15);
    print_row({fmt::format("{}", share), format_seconds(times[0]),
               format_ratio(times[0] / times[1]), format_ratio(times[0] / times[2])});
  }
}

void race_scale(const std::string& self) {
  constexpr int side = 4 * usual_side;
  constexpr std::int64_t cells = std::int64_t{side} * side;
  print_heading(
      "`judge boj-2665`, 16384x16384, whole process",
      {"Walls", "Carom", "Time a cell, against 4096x4096", "Peak bytes a cell", "Over scalar"});
  for (const double share : usual_shares) {
    std::int64_t peak = 0;
    const auto input = judge_input(side, share);
    const double small = race({judge_process(judge_input(usual_side, share), peak)})[0];
    const double large = race({judge_process(input, peak)}, 3)[0];
    const double scalar =
        race({judge_process(input, peak), baseline_process(self, "scalar", input)}, 1)[1];
    print_row({fmt::format("{}", share), format_seconds(large), format_ratio(large / 16 / small),
               per_cell(static_cast<double>(peak), cells), format_ratio(scalar / large)});
  }
}

void race_dig() {
  print_heading(
      "`dig`, 4096x4096, board already read",
      {"Walls", "Carom, count", "Carom, with route", "Scalar, count", "Route over scalar"});
  for (const double share : {0.3, 0.41, 0.5, 0.7, 0.9}) {
    const Level level = random_level(usual_side, usual_side, share);
    Scalar scalar{ByteMap(level.board)};
    const auto times = race({{"count", [&] { return solve(level, {.count_only = true}).breaks; }},
                             {"route", [&] { return solve(level).breaks; }},
                             {"scalar", [&] { return scalar.dig({}, level.goals[0].at); }}},
                            3);
    print_row({fmt::format("{}", share), format_seconds(times[0]), format_seconds(times[1]),
               format_seconds(times[2]), format_ratio(times[2] / times[1])});
  }
}

void race_libraries() {
  print_heading("`dig`, 2048x2048: Carom with its route, over the others with none",
                {"Walls", "Carom", "Scalar", "Heap", "Boost.Graph"});
  for (const double share : usual_shares) {
    const Level level = random_level(2048, 2048, share);
    const Cell goal = level.goals[0].at;
    const ByteMap map(level.board);
    const BoostGraph graph(map);
    Scalar scalar(map);
    const auto times = race({{"carom", [&] { return solve(level).breaks; }},
                             {"scalar", [&] { return scalar.dig({}, goal); }},
                             {"heap", [&] { return heap_dig(map, {}, goal); }},
                             {"boost", [&] { return graph.dig({}, goal); }}},
                            3);
    print_row({fmt::format("{}", share), format_seconds(times[0]),
               format_ratio(times[1] / times[0]), format_ratio(times[2] / times[0]),
               format_ratio(times[3] / times[0])});
  }
}

void race_maps(Rules rules) {
  const bool digs = rules == Rules::dig;
  std::vector<Map> maps = corpus_maps();
  if (maps.empty()) return;
  print_heading(digs ? "`dig` with its route on Moving AI maps, for each query"
                     : "`walk` with its route on Moving AI maps, for each query",
                {"Map", "`Solver`", "`solve()`", digs ? "Scalar, count" : "Breadth-first",
                 "`Solver` over it", "`solve()` over it"});
  for (Map& map : maps) {
    map.level.settings = {.rules = rules};
    Solver solver(map.level);
    Scalar scalar{ByteMap(map.level.board)};
    map.level.pieces.resize(1);
    map.level.goals.resize(1);
    const auto number = [&](const Result& result) {
      return digs ? result.breaks : moves_of(result);
    };
    const auto on_all = [&](auto answer) {
      return [&map, answer] {
        std::uint64_t checksum = 0;
        for (const auto& [from, to] : map.queries) checksum = checksum * 31 + answer(from, to);
        return static_cast<std::int64_t>(checksum);
      };
    };
    const auto kept = [&](Cell from, Cell to) { return number(solver.solve(from, to)); };
    const auto afresh = [&](Cell from, Cell to) {
      map.level.pieces[0].at = from;
      map.level.goals[0].at = to;
      return number(solve(map.level));
    };
    const auto plain = [&](Cell from, Cell to) {
      return digs ? scalar.dig(from, to) : scalar.walk(from, to);
    };
    const auto times =
        race({{"solver", on_all(kept)}, {"solve", on_all(afresh)}, {"scalar", on_all(plain)}}, 3);
    const auto each = [&](double seconds) { return format_seconds(seconds / map.queries.size()); };
    print_row({map.name, each(times[0]), each(times[1]), each(times[2]),
               format_ratio(times[2] / times[0]), format_ratio(times[2] / times[1])});
  }
}

void race_budget() {
  print_heading("`walk` with a budget of breaks, 1000x1000",
                {"Walls", "Breaks", "Carom, count", "Carom, with route", "Breadth-first, count",
                 "Count over it"});
  for (const auto& [share, breaks] : std::array<std::pair<double, int>, 6>{
           {{0.2, 10}, {0.35, 1}, {0.35, 10}, {0.4, 10}, {0.5, 10}, {0.5, 200}}}) {
    Level level = random_level(1000, 1000, share);
    level.settings = {.rules = Rules::walk, .max_breaks = breaks};
    Scalar scalar{ByteMap(level.board)};
    const auto times =
        race({{"count", [&] { return moves_of(solve(level, {.count_only = true})); }},
              {"route", [&] { return moves_of(solve(level)); }},
              {"scalar", [&, most = breaks] { return scalar.walk({}, {999, 999}, most); }}},
             3);
    print_row({fmt::format("{}", share), fmt::format("{}", breaks), format_seconds(times[0]),
               format_seconds(times[1]), format_seconds(times[2]),
               format_ratio(times[2] / times[0])});
  }
}

void race_shapes() {
  print_heading(
      "`dig` on other shapes of 2^24 cells, in ns a cell",
      {"Board", "Carom, count", "Carom, with route", "Scalar, count", "Route over scalar"});
  const auto row = [](const std::string& name, const Level& level) {
    Scalar scalar{ByteMap(level.board)};
    const auto times = race({{"count", [&] { return solve(level, {.count_only = true}).breaks; }},
                             {"route", [&] { return solve(level).breaks; }},
                             {"scalar", [&] { return scalar.dig({}, level.goals[0].at); }}},
                            3);
    const auto each = [&](double seconds) {
      return per_cell(seconds * 1e9, cell_count(level.board));
    };
    print_row(
        {name, each(times[0]), each(times[1]), each(times[2]), format_ratio(times[2] / times[1])});
  };
  constexpr int cells = usual_side * usual_side;
  for (const int rows : {usual_side, 16, 8, 4, 2, 1, cells / 4, cells}) {
    row(fmt::format("{}x{}, half walls", rows, cells / rows),
        random_level(rows, cells / rows, 0.5));
  }
  row("empty", random_level(usual_side, usual_side, 0));
  row("all walls", random_level(usual_side, usual_side, 1));
  row("4x4194304, empty", random_level(4, cells / 4, 0));
  row("8x2097152, 0.1% walls", random_level(8, cells / 8, 0.001));
  for (const int width : {1, 2, 8}) {
    Level level = serpentine(usual_side, width);
    row(fmt::format("serpentine, {} wide", width), level);
    for (int across = 0; across < width; ++across) level.board.set_tile({across, 5}, Tile::wall);
    row("the same, with a wall across it", level);
    row(fmt::format("spiral, {} wide", width), spiral(usual_side, width));
  }
}

void race_small() {
  print_heading("One call of `solve()` on a 12x12 board, with its route", {"Rules", "Time"});
  for (const auto& [name, settings] :
       {std::pair{"`walk`", Settings{.rules = Rules::walk}},
        std::pair{"`dig`", Settings{.rules = Rules::dig}},
        std::pair{"`walk`, 3 breaks", Settings{.rules = Rules::walk, .max_breaks = 3}}}) {
    Level level = random_level(12, 12, settings.rules == Rules::dig ? 0.5 : 0.2);
    level.settings = settings;
    print_row({name, format_seconds(race({{"carom", [&] { return solve(level).moves; }}}, 3)[0])});
  }
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  using namespace carom::bench;
  if (argc == 3 && std::string_view(argv[1]) == "--as") return answer_boj_2665(argv[2]);
  const std::string self = argv[0];
  return run_parts(argc, argv,
                   {{"judge", [&] { race_judge(self); }},
                    {"other-build", race_other_build},
                    {"scale", [&] { race_scale(self); }},
                    {"dig", race_dig},
                    {"libraries", race_libraries},
                    {"walk-maps", [] { race_maps(carom::Rules::walk); }},
                    {"dig-maps", [] { race_maps(carom::Rules::dig); }},
                    {"budget", race_budget},
                    {"shapes", race_shapes},
                    {"small", race_small}});
}
