// Ricochet Robots, against A* with the usual bound.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <future>
#include <numeric>
#include <stdexcept>

#include "baseline.hpp"
#include "carom/ricochet.hpp"
#include "carom/solutions.hpp"
#include "support/race.hpp"

namespace carom::bench {
namespace {

constexpr const char* record = "7650+42+E2302B12+C9";

// The last two are the players' records.
constexpr std::array hard_with_four{
    "5742+42+12FC54FF+36", "7865+42+680F97BD+93", "85AB+43+000FF0B1+E6", "B10A+42+430FF075+29",
    "345A+42+B09D287E+C9", "54B6+43+000FF004+9E", "58AB+42+000F7FFF+A1", "164B+43+000BF0FF+E6",
    "21B0+43+0070F0FF+9E", "A345+42+AE24B5FF+93", "358A+42+00CFF0FF+16", "3618+42+0D3FF01E+9D",
    "4B21+43+02E3F0FF+19", "5032+42+000FF0FF+36", "4B56+43+F256C9FB+19", "5076+42+E0FFF2FB+36",
    "A4B5+43+30930402+9E", "B564+43+DF0E2F6C+61", "5A4B+43+0336090F+E6", "0765+42+2E21BD0F+93",
    "7650+42+E2302B12+C9",
};
constexpr std::array hard_with_five{
    "B564+53+DF0E2F6CE7+61",
    "B564+53+DF0E2F6C7E+61",
    "4B56+53+000FF0FFF4+19",
};

Level level_of(const char* id) { return ricochet::make_level(ricochet::parse_game_id(id)); }

std::int64_t moves_of(const Level& level, int threads = 1) {
  return solve(level, {.control = {.threads = threads}}).moves;
}

struct Timed {
  double seconds;
  std::int64_t answer;
};

/// For work too slow, or items too many, for race().
template <class Work>
Timed median_of(int runs, Work work) {
  std::vector<Timed> all;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    const std::int64_t answer = work();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    all.push_back({took.count(), answer});
  }
  std::ranges::sort(all, {}, &Timed::seconds);
  return all[all.size() / 2];
}

/// The seconds that each solver takes on each level, sorted.
struct Times {
  std::vector<double> carom;
  std::vector<double> baseline;
  std::vector<std::int64_t> moves;
};

Times time_each(const std::vector<Level>& levels, int baseline_runs) {
  Times times;
  for (const Level& level : levels) {
    const Timed ours = median_of(3, [&] { return moves_of(level); });
    const Timed theirs = median_of(baseline_runs, [&] { return plain_a_star(level); });
    if (ours.answer != theirs.answer) throw std::runtime_error("answers differ on " + level.name);
    times.carom.push_back(ours.seconds);
    times.baseline.push_back(theirs.seconds);
    times.moves.push_back(ours.answer);
  }
  std::ranges::sort(times.carom);
  std::ranges::sort(times.baseline);
  std::ranges::sort(times.moves);
  return times;
}

double total(const std::vector<double>& seconds) {
  return std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

double median(const std::vector<double>& seconds) { return seconds[seconds.size() / 2]; }

void print_times(const std::string& name, const Times& times,
                 double (*sum_up)(const std::vector<double>&)) {
  const double ours = sum_up(times.carom);
  const double theirs = sum_up(times.baseline);
  print_row({name, fmt::format("{} to {}", times.moves.front(), times.moves.back()),
             format_seconds(ours), format_seconds(theirs), format_ratio(theirs / ours)});
}

void print_times_heading(const std::string& title) {
  print_heading(title, {"Positions", "Moves", "Carom", "A*, usual bound", "Speed-up"});
}

void hard() {
  print_times_heading("Ricochet Robots: hard positions, one thread, total time");
  const auto row = [](std::span<const char* const> ids, int robots) {
    std::vector<Level> levels;
    for (const char* id : ids) levels.push_back(level_of(id));
    print_times(fmt::format("{} with {} robots", ids.size(), robots), time_each(levels, 1), total);
  };
  row(hard_with_four, 4);
  row(hard_with_five, 5);
}

void dealt() {
  constexpr int count = 500;
  print_times_heading("Ricochet Robots: random deals, one thread");
  for (const int robots : {4, 5}) {
    std::vector<Level> levels;
    levels.reserve(count);
    for (int index = 0; index < count; ++index) {
      levels.push_back(ricochet::make_level(ricochet::deal({.seed = 1, .robots = robots}, index)));
    }
    const Times times = time_each(levels, 3);
    print_times(fmt::format("{} with {} robots, median", count, robots), times, median);
    print_times(fmt::format("{} with {} robots, total", count, robots), times, total);
  }
}

void the_record() {
  print_heading(fmt::format("Ricochet Robots: the 25-move record, `{}`", record),
                {"Work", "Time", "Speed-up", "Peak memory of the command"});
  const Level level = level_of(record);
  // Two searches that share nothing show what the machine can give a second thread just now.
  const auto two_at_once = [&] {
    auto other = std::async(std::launch::async, [&] { return moves_of(level); });
    const std::int64_t moves = moves_of(level);
    return std::min(moves, other.get());
  };
  const std::vector<double> seconds = race({{"one thread", [&] { return moves_of(level, 1); }},
                                            {"two threads", [&] { return moves_of(level, 2); }},
                                            {"all", [&] { return solve_all(level).result.moves; }},
                                            {"two at once", two_at_once}},
                                           15);
  const auto peak = [](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {carom_command().string(), "solve", record});
    const ProcessRun run = run_process(flags, "/dev/null", false);
    if (run.exit_code != 0) throw std::runtime_error("carom did not solve the record");
    return fmt::format("{} MB", run.peak_bytes >> 20);
  };
  print_row({"One thread", format_seconds(seconds[0]), "", peak({"--threads", "1"})});
  print_row({"Two threads", format_seconds(seconds[1]), format_ratio(seconds[0] / seconds[1]),
             peak({"--threads", "2"})});
  print_row({"Two separate searches at once", format_seconds(seconds[3]),
             format_ratio(2 * seconds[0] / seconds[3]), ""});
  print_row({"Every optimal solution, one thread", format_seconds(seconds[2]), "",
             peak({"--threads", "1", "--all"})});
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  using namespace carom::bench;
  return run_parts(argc, argv, {{"hard", hard}, {"dealt", dealt}, {"record", the_record}});
}
