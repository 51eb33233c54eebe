#include "support/race.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace carom::bench {
namespace {

constexpr double least_seconds_a_round = 0.03;

class Timings : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      seconds.push_back(run.real_accumulated_time / static_cast<double>(run.iterations));
    }
  }

  std::vector<double> seconds;
};

}  // namespace

std::vector<double> race(const std::vector<Racer>& racers, int rounds) {
  std::vector<std::int64_t> answers(racers.size());
  for (std::size_t i = 0; i < racers.size(); ++i) {
    benchmark::RegisterBenchmark(racers[i].name.c_str(),
                                 [&, i](benchmark::State& state) {
                                   while (state.KeepRunning()) answers[i] = racers[i].run();
                                 })
        ->MinTime(least_seconds_a_round)
        ->UseRealTime();
  }
  Timings timings;
  for (int round = 0; round < rounds; ++round) benchmark::RunSpecifiedBenchmarks(&timings, "all");
  benchmark::ClearRegisteredBenchmarks();

  std::vector<double> medians;
  for (std::size_t i = 0; i < racers.size(); ++i) {
    if (answers[i] != answers[0]) {
      throw std::runtime_error(fmt::format("{} answers {}, but {} answers {}", racers[0].name,
                                           answers[0], racers[i].name, answers[i]));
    }
    std::vector<double> own(rounds);
    for (int round = 0; round < rounds; ++round) {
      own[round] = timings.seconds.at(round * racers.size() + i);
    }
    std::ranges::sort(own);
    medians.push_back(own[own.size() / 2]);
  }
  return medians;
}

void print_heading(const std::string& title, const std::vector<std::string>& columns) {
  fmt::print("\n### {}\n\n", title);
  print_row(columns);
  print_row(std::vector<std::string>(columns.size(), "---"));
}

void print_row(const std::vector<std::string>& cells) {
  fmt::print("| {} |\n", fmt::join(cells, " | "));
  std::fflush(stdout);
}

namespace {

std::string three_figures(double value) {
  return fmt::format("{:.{}f}", value, value >= 100 ? 0 : value >= 10 ? 1 : 2);
}

}  // namespace

std::string format_seconds(double seconds) {
  if (seconds >= 1) return three_figures(seconds) + " s";
  if (seconds >= 1e-3) return three_figures(seconds * 1e3) + " ms";
  if (seconds >= 1e-6) return three_figures(seconds * 1e6) + " µs";
  return three_figures(seconds * 1e9) + " ns";
}

std::string format_ratio(double ratio) { return three_figures(ratio) + "x"; }

double geometric_mean(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

std::optional<std::filesystem::path> corpus() {
  const char* folder = std::getenv("CAROM_CORPUS");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return folder;
}

int run_parts(int argc, char** argv, const std::vector<Part>& parts) {
  const std::vector<std::string> wanted(argv + 1, argv + argc);
  try {
    for (const std::string& name : wanted) {
      if (std::ranges::find(parts, name, &Part::name) != parts.end()) continue;
      std::string known;
      for (const Part& part : parts) known += " " + part.name;
      throw std::runtime_error(fmt::format("no part is called {}; there are:{}", name, known));
    }
    for (const Part& part : parts) {
      if (wanted.empty() || std::ranges::find(wanted, part.name) != wanted.end()) part.run();
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", argv[0], error.what());
    return 1;
  }
  return 0;
}

}  // namespace carom::bench
