// Races the terrain engine against a textbook A*. Every race checks that the costs agree.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <queue>

#include "carom/carom.hpp"
#include "formats/queries.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

namespace carom::bench {
namespace {

/// A* on a binary heap, with the octile bound. It keeps its arrays between queries, and traces its
/// route. Diagonal steps are strict.
class AStar {
 public:
  AStar(const Board& board, bool diagonals)
      : stride_(board.cols() + 2),
        directions_(diagonals ? 8 : 4),
        costs_(std::size_t(board.rows() + 2) * stride_),
        nodes_(costs_.size()) {
    for (Cell at; at.row < board.rows(); ++at.row) {
      for (at.col = 0; at.col < board.cols(); ++at.col) {
        if (board.tile(at) == Tile::floor)
          least_ = std::min(least_, costs_[index(at)] = board.cost(at));
      }
    }
  }

  /// 0 if there is no route.
  double cost(Cell from, Cell to) {
    using Item = std::pair<double, int>;
    std::priority_queue<Item, std::vector<Item>, std::greater<>> heap;
    nodes_[index(from)] = {0, -1, ++query_, false};
    for (heap.emplace(0, index(from)); !heap.empty();) {
      const int at = heap.top().second;
      heap.pop();
      if (at == index(to)) return trace(at);
      if (std::exchange(nodes_[at].is_closed, true)) continue;
      for (const auto [down, across] : std::span(steps).first(directions_)) {
        const int next = at + down * stride_ + across;
        if (costs_[next] == 0 || costs_[at + across] == 0 || costs_[next - across] == 0) continue;
        const double cost =
            nodes_[at].cost + costs_[next] * (down * across == 0 ? 1 : std::numbers::sqrt2);
        Node& node = nodes_[next];
        if (node.query == query_ && (node.is_closed || node.cost <= cost)) continue;
        node = {cost, at, query_, false};
        heap.emplace(cost + bound(next, to), next);
      }
    }
    return 0;
  }

 private:
  static constexpr std::array<Cell, 8> steps{
      {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}}};

  struct Node {
    double cost;
    int parent;
    int query;
    bool is_closed;
  };

  [[nodiscard]] int index(Cell at) const { return (at.row + 1) * stride_ + at.col + 1; }
  [[nodiscard]] double bound(int at, Cell goal) const {
    const int rows = std::abs(at / stride_ - 1 - goal.row);
    const int cols = std::abs(at % stride_ - 1 - goal.col);
    return least_ *
           (rows + cols - (directions_ == 8 ? 2 - std::numbers::sqrt2 : 0) * std::min(rows, cols));
  }
  double trace(int goal) {
    route_.clear();
    for (int at = goal; at >= 0; at = nodes_[at].parent) route_.push_back(at);
    return nodes_[goal].cost;
  }

  int stride_;
  std::size_t directions_;
  std::vector<double> costs_;
  std::vector<Node> nodes_;
  std::vector<int> route_;
  double least_ = std::numeric_limits<double>::infinity();
  int query_ = 0;
};

std::int64_t checksum(double cost) { return std::llround(cost * 1000); }

void race_scenarios() {
  if (!corpus()) return;
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(*corpus() / "maps")) {
    if (entry.path().string().ends_with(".sample.scen")) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  print_heading("`diagonal: strict` on Moving AI maps, for each query",
                {"Map", "`Solver`", "A*", "Ratio"});
  std::vector<double> ratios;
  for (const std::filesystem::path& file : files) {
    std::vector<Query> queries;
    for (QueryReader reader(file); std::optional<Query> query = reader.next();)
      queries.push_back(*query);
    Level map = load(find_map(file, queries[0]));
    map.settings.diagonal = Diagonal::strict;
    Solver solver(map);
    AStar plain(map.board, true);
    const auto on_all = [&](auto cost) {
      return [&queries, cost] {
        std::int64_t sum = 0;
        for (const Query& query : queries) sum += checksum(cost(query.from, query.to));
        return sum;
      };
    };
    const auto times =
        race({{"carom", on_all([&](Cell from, Cell to) { return solver.solve(from, to).cost; })},
              {"A*", on_all([&](Cell from, Cell to) { return plain.cost(from, to); })}},
             3);
    ratios.push_back(times[1] / times[0]);
    const auto each = [&](double seconds) {
      return format_seconds(seconds / static_cast<double>(queries.size()));
    };
    print_row(
        {file.stem().stem().string(), each(times[0]), each(times[1]), format_ratio(ratios.back())});
  }
  print_row({"geometric mean", "", "", format_ratio(geometric_mean(ratios))});
}

struct Ground {
  std::string name;
  double (*cost)(Random&);
};

double fraction(Random& random) { return (random.below(1U << 30U) + 1.0) / (1U << 30U); }

const std::array<Ground, 6> grounds{{
    {"1 to 9", [](Random& random) -> double { return random.between(1, 9); }},
    {"1 to 255", [](Random& random) -> double { return random.between(1, 255); }},
    {"1 to 9, fractional", [](Random& random) { return 1 + 8 * fraction(random); }},
    {"0 to 1, fractional", fraction},
    {"2^-20 to 2^20", [](Random& random) { return std::ldexp(1, random.between(-20, 20)); }},
    {"1, a tenth 5, a tenth walls",
     [](Random& random) { return std::array{0.0, 5.0, 1.0}[std::min(random.below(10), 2U)]; }},
}};

Level level_on(const Ground& ground, int side) {
  Random random(1);
  std::vector<double> costs(std::size_t(side) * side);
  std::ranges::generate(costs, [&] { return ground.cost(random); });
  costs.front() = costs.back() = 1;
  return Level::from_costs(costs.data(), side, side, {0, 0}, {side - 1, side - 1});
}

void race_costs() {
  constexpr int side = 1024;
  print_heading("Costs on 1024x1024, corner to corner",
                {"Costs", "Carom", "Over A*", "With diagonals", "Over A*"});
  for (const Ground& ground : grounds) {
    Level level = level_on(ground, side);
    std::vector row{ground.name};
    for (const Diagonal diagonal : {Diagonal::never, Diagonal::strict}) {
      level.settings.diagonal = diagonal;
      AStar plain(level.board, diagonal == Diagonal::strict);
      const auto times = race({{"carom", [&] { return checksum(solve(level).cost); }},
                               {"A*", [&] { return checksum(plain.cost({}, level.goals[0].at)); }}},
                              3);
      row.insert(row.end(), {format_seconds(times[0]), format_ratio(times[1] / times[0])});
    }
    print_row(row);
  }
}

void time_turns() {
  print_heading(
      "One `Solver`, on the last of those grounds with strict diagonals",
      {"Side", "Change a cell, and go 20 cells", "Flow field", "Flow field of radius 20"});
  for (const int side : {64, 256, 1024}) {
    Level level = level_on(grounds.back(), side);
    level.settings.diagonal = Diagonal::strict;
    Solver solver(level);
    const Cell from{side / 2, side / 2};
    const Cell to{from.row + 20, from.col + 10};
    for (const Cell end : {from, to}) solver.set_cost(end, 1);
    int turn = 0;
    const auto time = [](std::function<std::int64_t()> work) {
      return format_seconds(race({{"carom", std::move(work)}}, 3)[0]);
    };
    print_row({std::to_string(side), time([&] {
                 solver.set_cost({1, 1}, ++turn % 2);
                 return solver.solve(from, to).moves;
               }),
               time([&] { return std::ssize(solver.distance_field({from}, {.flow = true}).next); }),
               time([&] { return std::ssize(solver.distance_field({from}, {20, true}).next); })});
  }
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  using namespace carom::bench;
  return run_parts(argc, argv,
                   {{"scenarios", race_scenarios}, {"costs", race_costs}, {"turns", time_turns}});
}
