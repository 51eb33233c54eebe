#include "designing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "carom/carom.hpp"
#include "carom/names.hpp"
#include "design/analyze/difficulty.hpp"
#include "search/lone_space.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

namespace carom::bench {
namespace {

struct Pack {
  std::vector<Level> levels;
  double seconds = 0;
  /// The longest wait for one level.
  double slowest = 0;
};

Pack make(const GenerateRequest& request) {
  Pack pack;
  auto last = std::chrono::steady_clock::now();
  const auto take = [&](Generated made) {
    const auto now = std::chrono::steady_clock::now();
    pack.slowest = std::max(pack.slowest,
                            std::chrono::duration<double>(now - std::exchange(last, now)).count());
    pack.levels.push_back(std::move(made.level));
  };
  pack.seconds = seconds_of([&] { generate(request, take, {.time_limit = 300}); });
  return pack;
}

enum class Player : std::uint8_t { remembering, greedy };

/// It takes a win if it sees one, and else goes where it has not been, if it can. Among those moves
/// the greedy one takes any that ends nearest to the goal.
bool wins(Player player, const Level& level, const HintTable& table, Random& random) {
  const Cell goal = level.goals[0].at;
  std::vector<bool> visited(table.moves_left.size());
  std::size_t at = 0;
  for (std::int64_t moves = analysis::patience * table.moves_left[0]; moves > 0; --moves) {
    if (table.moves_left[at] == 1) return true;
    visited[at] = true;
    std::vector<std::pair<std::uint64_t, std::size_t>> choices;
    for (const std::int32_t next : std::span(table.next).subspan(4 * at, 4)) {
      if (next < 0) continue;
      const auto to = static_cast<std::size_t>(next);
      const Cell cell = table.pieces[to];
      const int away = player == Player::greedy
                           ? std::abs(cell.row - goal.row) + std::abs(cell.col - goal.col)
                           : 0;
      choices.emplace_back(
          static_cast<std::uint64_t>(visited[to] ? 1000 : away) << 32U | random.next() >> 32U, to);
    }
    if (choices.empty()) return false;
    at = std::ranges::min(choices).second;
  }
  return false;
}

std::string share_won(Player player, std::span<const Level> levels) {
  constexpr int tries = 200;
  Random random(1);
  int won = 0;
  for (const Level& level : levels) {
    const HintTable table = hint_table(level);
    for (int each = 0; each < tries; ++each) won += wins(player, level, table, random) ? 1 : 0;
  }
  return fmt::format("{:.1f}%", 100.0 * won / tries / static_cast<double>(levels.size()));
}

std::vector<double> difficulties_of(std::span<const Level> levels) {
  std::vector<double> figures;
  for (const Level& level : levels)
    figures.push_back(analyze(level, {.needs_difficulty = true}).difficulty.value());
  return figures;
}

/// Spearman's, of place with figure.
double rank_correlation(std::span<const double> figures) {
  const auto count = static_cast<double>(figures.size());
  double squares = 0;
  for (double place = 0; const double figure : figures) {
    const double off = place++ - static_cast<double>(std::ranges::count_if(
                                     figures, [&](double other) { return other < figure; }));
    squares += off * off;
  }
  return 1 - 6 * squares / (count * (count * count - 1));
}

void time_hard_levels() {
  print_heading("generate --size 10x10 --moves 12 --no-traps --unique",
                {"Further flags", "Levels", "Levels a second", "Slowest", "Mean difficulty",
                 "A player who remembers wins", "A greedy one"});
  const auto row = [](const char* flags, std::optional<double> least, WallSymmetry symmetry,
                      std::int64_t count) {
    const Pack pack = make({.room = {{10, 10}},
                            .demands = {12, 12, true, true, false, least},
                            .count = count,
                            .symmetry = symmetry});
    const std::vector<double> figures = difficulties_of(pack.levels);
    const auto made = static_cast<double>(figures.size());
    print_row({flags, std::to_string(figures.size()), fmt::format("{:.1f}", made / pack.seconds),
               format_seconds(pack.slowest),
               fmt::format("{:.1f}", std::reduce(figures.begin(), figures.end()) / made),
               share_won(Player::remembering, pack.levels),
               share_won(Player::greedy, pack.levels)});
  };
  row("none", std::nullopt, WallSymmetry::none, 200);
  row("--difficulty 9..", 9, WallSymmetry::none, 200);
  row("--difficulty 11..", 11, WallSymmetry::none, 10);
  row("--difficulty 7.. --symmetry rotate", 7, WallSymmetry::rotate, 40);
}

void time_ramps() {
  print_heading("generate --size 10x10 --count 40 --seed 7",
                {"Ramp", "Time", "Rank correlation of place with difficulty"});
  for (const auto& [flags, demands] :
       {std::pair("--moves 5..25", Demands{5, 25}),
        {"--difficulty 1..9", {.min_difficulty = 1, .max_difficulty = 9}}}) {
    const Pack pack = make({.room = {{10, 10}}, .demands = demands, .count = 40, .seed = 7});
    print_row({flags, format_seconds(pack.seconds),
               fmt::format("{:.2f}", rank_correlation(difficulties_of(pack.levels)))});
  }
}

void time_analyses() {
  print_heading("analyze of one piece on 32x32",
                {"Level", "Positions", "Par", "analyze", "Of that, difficulty and wrong turns"});
  const auto row = [](const char* name, const Level& level) {
    const Game game(level);
    Budget budget;
    Grid grid(game, budget);
    search::LoneSpace space(game, grid, budget);
    search::Graph graph(space, budget);
    graph.grow();
    Analysis found = analyze(level);
    const auto digits = [](const Analysis& analysis) {
      return static_cast<std::int64_t>(analysis.difficulty.value() * 1e6);
    };
    const auto add = [&] {
      analysis::add_difficulty(game, graph, space, found);
      return digits(found);
    };
    const std::vector<double> seconds =
        race({{"analyze", [&] { return digits(analyze(level)); }}, {"difficulty", add}});
    print_row({name, std::to_string(graph.size()), std::to_string(found.solution.moves),
               format_seconds(seconds[0]), format_seconds(seconds[1])});
  };
  for (const std::int64_t par : {20, 100, 300}) {
    row("Ice", make({.room = {{32, 32}}, .demands = {par, par}, .decoys = true}).levels.at(0));
  }
  row("Open floor, on foot", {.board = {32, 32},
                              .pieces = {{{0, 0}}},
                              .goals = {{{31, 31}}},
                              .settings{.rules = Rules::walk}});
}

}  // namespace

void time_difficulty() {
  time_hard_levels();
  time_ramps();
  time_analyses();
}

void time_mechanics() {
  print_heading("generate --size 8x8 --moves 9 --count 50", {"--with", "Levels a second"});
  for (std::size_t kind = 0; kind < mechanic_names.size(); ++kind) {
    const Pack pack = make({.room = {{8, 8}},
                            .demands = {9, 9},
                            .count = 50,
                            .mechanics = {static_cast<Mechanic>(kind)}});
    print_row({std::string(mechanic_names[kind]),
               fmt::format("{:.0f}", static_cast<double>(pack.levels.size()) / pack.seconds)});
  }
}

}  // namespace carom::bench
