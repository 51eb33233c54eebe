#include "judge/generator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "judge/sharpen.hpp"
#include "judge/wall_patterns.hpp"

namespace carom::judge {
namespace {

struct BoardPlan {
  int rows;
  int cols;
  WallPattern pattern;
};

/// The last inputs take these shapes at the judge's largest size.
constexpr std::array finale{WallPattern::solid, WallPattern::noise,  WallPattern::corridor,
                            WallPattern::maze,  WallPattern::sparse, WallPattern::snake,
                            WallPattern::open};

constexpr std::array patterns_on_foot{
    WallPattern::sparse,   WallPattern::noise,   WallPattern::noise, WallPattern::noise,
    WallPattern::dense,    WallPattern::dense,   WallPattern::maze,  WallPattern::snake,
    WallPattern::corridor, WallPattern::barriers};
constexpr std::array patterns_on_ice{
    WallPattern::sparse,   WallPattern::sparse,  WallPattern::sparse, WallPattern::sparse,
    WallPattern::noise,    WallPattern::noise,   WallPattern::maze,   WallPattern::snake,
    WallPattern::corridor, WallPattern::barriers};

template <class Items>
auto pick(const Items& items, Random& random) {
  return items[random.below(static_cast<std::uint32_t>(items.size()))];
}

int clamp(int value, Interval range) { return std::clamp(value, range.least, range.most); }

/// The longest side at a `progress` of 0 to 1. Most mistakes show on small boards, which are also
/// quick to run, so it stays low for long.
int longest_side(double progress) {
  if (progress < 0.7) return static_cast<int>(4 + 10 * progress);
  return static_cast<int>(11 * std::pow(20.0, std::pow((progress - 0.7) / 0.3, 2)));
}

BoardPlan growing_plan(const Problem& problem, double progress, Random& random) {
  const int longest = longest_side(progress) + (problem.ringed ? 2 : 0);
  const auto side = [&](Interval range) {
    const int most = clamp(longest, range);
    const int least = random.chance(0.12) ? range.least : clamp(most / 2 + 1, range);
    return random.between(least, most);
  };
  const int rows = side(problem.bounds.rows);
  const int cols = problem.takes(Parameter::side) ? rows : side(problem.bounds.cols);
  return {rows, cols,
          pick(problem.ends == Ends::corners ? patterns_on_foot : patterns_on_ice, random)};
}

BoardPlan largest_plan(const Bounds& bounds, WallPattern pattern) {
  const int area = bounds.cells.most;
  if (std::int64_t{bounds.rows.most} * bounds.cols.most <= area) {
    return {bounds.rows.most, bounds.cols.most, pattern};
  }
  // Where the area is the limit, one long row or column is legal too.
  if (pattern == WallPattern::solid) return {1, area, pattern};
  if (pattern == WallPattern::sparse) return {area, 1, pattern};
  const int rows = static_cast<int>(std::sqrt(area));
  return {rows, area / rows, pattern};
}

Puzzle draw_walls(const Problem& problem, BoardPlan plan, Random& random) {
  const int rim = problem.ringed ? 1 : 0;
  const Puzzle inside = make_walls(plan.pattern, plan.rows - 2 * rim, plan.cols - 2 * rim, random);
  Puzzle puzzle = Puzzle::filled(plan.rows, plan.cols, wall_cell);
  for (int row = 0; row < inside.rows; ++row) {
    puzzle.cells.replace(puzzle.index({row + rim, rim}), inside.cols, inside.cells,
                         inside.index({row, 0}), inside.cols);
  }
  set_fixed_cells(problem, puzzle);
  return puzzle;
}

/// Puts the marks on floor where there is enough of it. Returns false if they do not fit at all.
bool place_marks(const Problem& problem, Puzzle& puzzle, Random& random) {
  if (problem.ends == Ends::corners || problem.ends == Ends::inside_ring) return true;
  const int rim = problem.ringed ? 1 : 0;
  std::vector<Cell> cells;
  for (const char kind : {floor_cell, wall_cell}) {
    const std::size_t first = cells.size();
    for (int row = rim; row < puzzle.rows - rim; ++row) {
      for (int col = rim; col < puzzle.cols - rim; ++col) {
        if (puzzle[{row, col}] == kind) cells.push_back({row, col});
      }
    }
    random.shuffle(std::span(cells).subspan(first));
  }

  const int most = problem.bounds.pieces;
  const int pieces = problem.takes(Parameter::robots) ? random.between(1, most) : most;
  if (std::ssize(cells) <= pieces) return false;
  for (int mark = 0; mark <= pieces; ++mark) {
    puzzle[cells[mark]] = puzzle_legend[start_index + mark];
  }
  return true;
}

std::optional<Puzzle> try_puzzle(const Problem& problem, BoardPlan plan, Random& random) {
  Puzzle puzzle = draw_walls(problem, plan, random);
  if (!place_marks(problem, puzzle, random)) return std::nullopt;
  Interval allowance = problem.bounds.allowance;
  if (problem.bounds.allowance_within_area) allowance.most = plan.rows * plan.cols;
  if (problem.takes(Parameter::breaks) && plan.pattern != WallPattern::open && random.chance(0.7)) {
    allowance.most = clamp(random.chance(0.6) ? 3 : plan.rows + plan.cols, allowance);
  }
  const bool generous = plan.pattern == WallPattern::open || problem.takes(Parameter::limit);
  puzzle.allowance = generous ? allowance.most : random.between(allowance.least, allowance.most);
  if (!within_bounds(problem, puzzle)) return std::nullopt;
  return puzzle;
}

}  // namespace

TestInput random_input(const Problem& problem, std::uint64_t seed, std::int64_t index,
                       std::int64_t count) {
  Random random(seed, static_cast<std::uint64_t>(index));
  const std::int64_t largest = std::min<std::int64_t>(std::ssize(finale), (count + 4) / 5);
  const std::int64_t from_end = count - 1 - index;
  const bool is_largest = from_end < largest;

  int cases = 1;
  if (problem.bounds.cases > 1 && random.chance(0.25)) cases = random.between(2, 4);
  if (from_end == 0) cases = problem.bounds.cases;
  TestInput input;
  while (std::ssize(input) < cases) {
    BoardPlan plan{};
    if (is_largest) {
      plan = largest_plan(problem.bounds, input.empty() ? finale[from_end] : pick(finale, random));
    } else {
      const double progress = static_cast<double>(index) / static_cast<double>(count - largest);
      plan = growing_plan(problem, progress, random);
    }
    if (std::optional<Puzzle> puzzle = try_puzzle(problem, plan, random)) {
      sharpen(problem, *puzzle, random);
      input.push_back(std::move(*puzzle));
    }
  }
  return input;
}

}  // namespace carom::judge
