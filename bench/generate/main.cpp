// generate and connect, on one thread.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "carom/connect.hpp"
#include "carom/generate.hpp"
#include "design/connect/regions.hpp"
#include "design/connect/trees.hpp"
#include "design/generate/evaluator.hpp"
#include "designing.hpp"
#include "maps.hpp"
#include "support/race.hpp"

namespace carom::bench {
namespace {

std::int64_t hardest_par(int side, std::uint64_t seed, double seconds) {
  const GenerateRequest request{.room = {.board = {side, side}, .settings{.arrive = Arrive::touch}},
                                .hardest = true,
                                .seed = seed};
  std::int64_t moves = 0;
  generate(request, [&](const Generated& made) { moves = solve(made.level).moves; },
           {.time_limit = seconds});
  return moves;
}

// A longer limit runs the same rounds and then more, so it can only do better.
void hardest() {
  print_heading("generate --longest --arrive touch: moves over 5 seeds",
                {"Board", "Time limit", "Least", "Most"});
  for (const int side : {12, 16, 32, 64}) {
    for (const double seconds : {0.05, 0.5}) {
      if (side > 16 && seconds < 0.5) continue;
      std::array<std::int64_t, 5> pars{};
      for (std::uint64_t seed = 0; seed < pars.size(); ++seed) {
        pars[seed] = hardest_par(side, seed, seconds);
      }
      print_row({fmt::format("{0}x{0}", side), format_seconds(seconds),
                 std::to_string(std::ranges::min(pars)), std::to_string(std::ranges::max(pars))});
    }
  }
}

/// Draws walls, start and goal at random, and counts the boards that generate's own solver passes.
std::int64_t draw_at_random(const GenerateRequest& request, std::int64_t draws) {
  using namespace generating;
  constexpr std::uint64_t wall_share = 80;  // Of 256.
  const Room room(request);
  Budget budget;
  Draft draft(room, budget);
  const std::unique_ptr<Evaluator> evaluator = make_lone_evaluator(draft, budget);
  const Aim aim{room.least_moves, room.most_moves, true, true};
  Random random(1);
  std::int64_t fitting = 0;
  for (std::int64_t draw = 0; draw < draws; ++draw) {
    const Spot start = random.below(room.cells);
    const Spot goal = (start + 1 + random.below(room.cells - 1)) % room.cells;
    // The flips are gathered without a branch, since it could not be predicted.
    std::array<Spot, 256> flips{};
    std::size_t count = 0;
    std::uint64_t bytes = 0;
    for (Spot spot = 0; spot < room.cells; ++spot, bytes >>= 8U) {
      if (spot % 8 == 0) bytes = random.next();
      const bool wall = (bytes & 255U) < wall_share;
      flips[count] = spot;
      count += wall != draft.is_wall(spot) ? 1 : 0;
    }
    for (const Spot spot : std::span(flips).first(count)) draft.flip(spot);
    for (const Spot spot : {start, goal}) {
      if (draft.is_wall(spot)) draft.flip(spot);
    }
    draft.set_piece(0, start);
    draft.set_goal(goal);
    const Evaluation evaluation = evaluator->evaluate(aim, {aim.least_moves, aim.most_moves});
    fitting += evaluation.flawless() && evaluation.moves == aim.least_moves ? 1 : 0;
  }
  return fitting;
}

void rate() {
  const GenerateRequest request{.room = {{12, 12}}, .demands = {30, 30, true, true}, .count = 5000};
  constexpr std::int64_t draws = 20'000'000;
  std::int64_t made = 0;
  std::int64_t drawn = 0;
  const double making = seconds_of([&] { generate(request, [&](const Generated&) { ++made; }); });
  const double drawing = seconds_of([&] { drawn = draw_at_random(request, draws); });
  const double made_rate = static_cast<double>(made) / making;
  const double drawn_rate = static_cast<double>(drawn) / drawing;

  print_heading("generate --size 12x12 --moves 30 --no-traps --unique",
                {"Method", "Levels", "Time", "Levels a second", "Ratio"});
  print_row({fmt::format("{} random draws", draws), std::to_string(drawn), format_seconds(drawing),
             fmt::format("{:.2f}", drawn_rate), ""});
  print_row({"generate, cleared and checked", std::to_string(made), format_seconds(making),
             fmt::format("{:.0f}", made_rate), format_ratio(made_rate / drawn_rate)});
}

void connect_row(const std::string& name, int side, double walls, int rounds) {
  const Level map = make_map(side, walls, rounds);
  const double cells = static_cast<double>(side) * side;
  Connection connection;
  std::int64_t bytes = 0;
  const auto watch = [&](const Progress& now) { bytes = std::max(bytes, now.memory_bytes); };
  const double seconds = seconds_of([&] { connection = connect(map, {.progress = watch}); });
  Budget budget;
  const std::size_t spanning =
      connecting::spanning_tunnels(connecting::find_regions(map.board, budget).graph).size();
  print_row({fmt::format("{0} {1}x{1}", name, side), std::to_string(connection.regions),
             std::to_string(spanning), std::to_string(connection.broken.size()),
             std::to_string(connection.lower_bound), format_seconds(seconds),
             fmt::format("{:.0f}", seconds * 1e9 / cells),
             bytes == 0 ? "-" : fmt::format("{:.0f}", static_cast<double>(bytes) / cells)});
}

void connect_scaling() {
  print_heading("connect", {"Map", "Regions", "Spanning tree", "Breaks", "Lower bound", "Time",
                            "ns a cell", "Bytes a cell, sampled"});
  for (const int side : {512, 1024, 2048, 4096}) connect_row("Open cave", side, 0.45, 4);
  for (const int side : {512, 1024, 2048}) connect_row("Tight cave", side, 0.55, 4);
  for (const int side : {512, 1024, 2048}) connect_row("Noise", side, 0.6, 0);
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  using namespace carom::bench;
  return run_parts(argc, argv,
                   {{"longest", hardest},
                    {"rate", rate},
                    {"difficulty", time_difficulty},
                    {"mechanics", time_mechanics},
                    {"connect", connect_scaling}});
}
