#include "carom/repair.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "design/repair/demand_check.hpp"
#include "repair/parts.hpp"
#include "support/race.hpp"

namespace carom::bench {
namespace {

constexpr int edits_needed = 3;
constexpr std::size_t levels_in_a_set = 4;

// Tries the sets of 0, 1, 2... edits in reading order, and stops at the first that works. It judges
// them with the very call that repair() makes on a full set of edits.
class EverySet {
 public:
  EverySet(const Level& level, const RepairOptions& options)
      : draft_(level, options, budget_), check_(draft_, budget_) {
    draft_.editable().for_each([&](Spot at) { cells_.push_back(at); });
  }

  std::int64_t fewest_edits() {
    int size = 0;
    while (!works(0, size)) ++size;
    return size;
  }

 private:
  bool works(std::size_t first, int more) {
    if (more == 0) return check_.meets_demands();
    for (std::size_t next = first; next < cells_.size(); ++next) {
      draft_.flip(cells_[next]);
      if (works(next + 1, more - 1)) return true;
      draft_.flip(cells_[next]);
    }
    return false;
  }

  Budget budget_;
  repairing::EditedLevel draft_;
  repairing::DemandCheck check_;
  std::vector<Spot> cells_;
};

// The first levels of one seeded stream that need just that many edits.
std::vector<Level> level_set(RepairOptions options) {
  options.max_edits = edits_needed;
  Random random(1);
  std::vector<Level> levels;
  while (levels.size() < levels_in_a_set) {
    Level level = scatter(random, 16, 0.1 + 0.05 * random.below(5));
    const RepairResult result = repair(level, options);
    if (result.status == Status::solved && result.lower_bound == edits_needed) {
      levels.push_back(std::move(level));
    }
  }
  return levels;
}

void race_one_demand(const std::string& name, const RepairOptions& options) {
  const std::vector<Level> levels = level_set(options);
  const auto over_the_set = [&](const std::function<std::int64_t(const Level&)>& edits_for) {
    return [&levels, edits_for] {
      std::int64_t edits = 0;
      for (const Level& level : levels) edits += edits_for(level);
      return edits;
    };
  };
  const std::vector<double> seconds = race(
      {{"repair", over_the_set([&](const Level& level) {
          return repair(level, options).repairs.front().edits();
        })},
       {"every set",
        over_the_set([&](const Level& level) { return EverySet(level, options).fewest_edits(); })}},
      1);
  print_row({name, options.edits == Edits::add ? "add" : "both", format_seconds(seconds[0]),
             format_seconds(seconds[1]), format_ratio(seconds[1] / seconds[0])});
}

}  // namespace

void race_repair() {
  print_heading(fmt::format("Repair: {} levels of 16x16 that need {} edits, in total",
                            levels_in_a_set, edits_needed),
                {"Demand", "Edits", "repair", "Every set", "Ratio"});
  const std::array<std::pair<const char*, Demands>, 5> demands{{
      {"solvable", {}},
      {"`--moves 20..25`", {.min_moves = 20, .max_moves = 25}},
      {"`--no-traps`", {.no_traps = true}},
      {"`--unique`", {.unique = true}},
      {"all three", {.min_moves = 20, .max_moves = 25, .no_traps = true, .unique = true}},
  }};
  for (const Edits edits : {Edits::both, Edits::add}) {
    for (const auto& [name, demand] : demands)
      race_one_demand(name, {.demands = demand, .edits = edits});
  }
}

void race_repair_on_foot() {
  print_heading("Repair under walk, corner to corner, beside solve under dig",
                {"Board", "Walls", "Edits", "repair", "dig", "Ratio"});
  for (const double walls : {0.41, 0.5, 0.7}) {
    Random random(1);
    Level walk = corner_to_corner(random, 2048, walls);
    walk.settings.rules = Rules::walk;
    Level dig = walk;
    dig.settings.rules = Rules::dig;
    const std::vector<double> seconds =
        race({{"repair", [&] { return repair(walk).repairs.front().edits(); }},
              {"dig", [&] { return solve(dig).breaks; }}},
             3);
    print_row({"2048x2048", fmt::format("{}", walls), std::to_string(solve(dig).breaks),
               format_seconds(seconds[0]), format_seconds(seconds[1]),
               format_ratio(seconds[1] / seconds[0])});
  }
}

}  // namespace carom::bench
