// Atomix and Microban, the standard sets for many pieces and for blocks.
#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "carom/carom.hpp"
#include "carom/names.hpp"
#include "plain_search.hpp"
#include "support/race.hpp"

namespace carom::bench {
namespace {

struct Case {
  Level level;
  /// The published optimum.
  std::optional<std::int64_t> known;
};

std::vector<Case> read_cases(const std::string& file, Minimize what) {
  std::vector<Case> cases;
  PackReader reader(*corpus() / "games" / file);
  std::ifstream answers(*corpus() / "games" / "microban.expected.jsonl");
  while (const std::optional<PackEntry> entry = reader.next()) {
    Case& next = cases.emplace_back(Case{entry->parse()});
    next.level.settings.minimize = what;
    nlohmann::json known;
    if (next.level.blocks.empty()) {
      known = nlohmann::json::parse(next.level.meta);
    } else {
      answers >> known;
      next.level.name = known["level"].dump();
    }
    if (const nlohmann::json& number = known[std::string(name_of(what))]; number.is_number())
      next.known = number;
  }
  return cases;
}

std::vector<Case> atomix() { return read_cases("atomix.jsonl", Minimize::moves); }
std::vector<Case> microban(Minimize what) { return read_cases("microban.xsb", what); }

/// -1 at a limit.
std::int64_t optimum(const Level& level, double seconds = 10, int threads = 1) {
  const Result result =
      solve(level, {.control = {.time_limit = seconds, .memory_limit = 4096, .threads = threads}});
  if (result.status != Status::solved) return -1;
  return level.settings.minimize == Minimize::pushes ? result.pushes : result.moves;
}

void count_proved(const std::string& name, const std::vector<Case>& cases) {
  std::array<int, 3> within{};
  double total = 0;
  for (const auto& [level, known] : cases) {
    const auto start = std::chrono::steady_clock::now();
    const std::int64_t found = optimum(level);
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (found < 0) continue;
    if (known && found != *known)
      throw std::runtime_error(fmt::format("level {} takes {}, not {}", level.name, found, *known));
    total += seconds;
    for (std::size_t index = seconds < 0.1 ? 0
                             : seconds < 1 ? 1
                                           : 2;
         index < within.size(); ++index)
      ++within[index];
  }
  print_row({name, std::to_string(cases.size()), std::to_string(within[0]),
             std::to_string(within[1]), std::to_string(within[2]), format_seconds(total)});
}

void count_levels() {
  print_heading("Levels proved, with 10 s and 4 GB for each",
                {"Set", "Levels", "In 0.1 s", "In 1 s", "In 10 s", "Those in all"});
  count_proved("Microban, fewest pushes", microban(Minimize::pushes));
  count_proved("Microban, fewest moves", microban(Minimize::moves));
  std::vector<Case> cases = atomix();
  std::erase_if(cases, [](const Case& one) { return !one.known; });
  count_proved("Atomix, with a published answer", cases);
}

void race_set(const std::string& name, const std::vector<Case>& cases) {
  const auto total = [&](auto optimum_of) {
    std::int64_t sum = 0;
    for (const Case& one : cases) sum += optimum_of(one.level);
    return sum;
  };
  const std::vector<double> seconds =
      race({{"carom", [&] { return total([](const Level& level) { return optimum(level); }); }},
            {"plain", [&] { return total(plain_optimum); }}},
           1);
  print_row({name, format_seconds(seconds[0]), format_seconds(seconds[1]),
             format_ratio(seconds[1] / seconds[0])});
}

void race_plain() {
  print_heading("The easier levels, in total", {"Levels", "Carom", "Plain A*", "Speed-up"});
  std::vector<Case> cases = atomix();
  std::erase_if(cases, [](const Case& one) { return one.level.pieces.size() > 4; });
  race_set("Atomix, up to four pieces", cases);
  for (const Minimize what : {Minimize::pushes, Minimize::moves}) {
    cases = microban(what);
    std::erase_if(cases, [](const Case& one) { return one.level.blocks.size() > 3; });
    race_set(fmt::format("Microban, up to three blocks, fewest {}", name_of(what)), cases);
  }
}

void race_threads() {
  print_heading("Two threads on one level", {"Level", "One thread", "Two threads", "Speed-up"});
  for (const auto& [set, cases, name] :
       {std::tuple("Atomix", atomix(), "katomic_31"),
        {"Microban, fewest pushes,", microban(Minimize::pushes), "139"}}) {
    const std::string wanted = name;
    const Level& level = std::ranges::find_if(cases, [&](const Case& one) {
                           return one.level.name == wanted;
                         })->level;
    const std::vector<double> seconds = race({{"one", [&] { return optimum(level, 60, 1); }},
                                              {"two", [&] { return optimum(level, 60, 2); }}},
                                             3);
    print_row({fmt::format("{} {}", set, name), format_seconds(seconds[0]),
               format_seconds(seconds[1]), format_ratio(seconds[0] / seconds[1])});
  }
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  using namespace carom::bench;
  if (!corpus()) return 0;
  return run_parts(argc, argv,
                   {{"plain", race_plain}, {"threads", race_threads}, {"counts", count_levels}});
}
