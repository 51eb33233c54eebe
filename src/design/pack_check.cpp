#include <fmt/format.h>

#include <utility>

#include "carom/campaign.hpp"
#include "carom/error.hpp"
#include "design/demands.hpp"
#include "model/terrain.hpp"

namespace carom {

LevelRecord record_of(const Level& level, const Control& control) {
  refuse_terrain(level, "a record");
  Budget budget(control);
  LevelRecord record;
  limit_in([&] {
    const Verdict verdict = check_demands(Game(level), {.min_difficulty = 0}, budget);
    if (verdict.met()) record = record_of(level, verdict);
  });
  return record;
}

std::vector<PackCheck::Failure> PackCheck::add(const Level& level, const Analysis& analysis) {
  if (demands_.rising && analysis.status == Status::solved && !analysis.difficulty) {
    throw Error("the analysis left the difficulty out; set needs_difficulty to judge rising");
  }
  ++levels_;
  std::vector<Failure> failures;
  const LevelRecord record = read_record(level);
  const Result& solution = analysis.solution;
  if (demands_.recorded && !record.par) {
    failures.push_back({Demand::recorded, "its meta has no par"});
  } else if (demands_.recorded && solution.status == Status::solved &&
             solution.moves != *record.par) {
    failures.push_back({Demand::recorded,
                        fmt::format("par is {}, but {} is recorded", solution.moves, *record.par)});
  }
  if (std::exchange(world_, record.world) != record.world) difficulty_.reset();
  if (demands_.rising && analysis.difficulty) {
    if (analysis.difficulty < difficulty_) {
      failures.push_back({Demand::rising, fmt::format("difficulty falls from {:.4g} to {:.4g}",
                                                      *difficulty_, *analysis.difficulty)});
    }
    difficulty_ = analysis.difficulty;
  }
  if (demands_.distinct) {
    const auto [first, is_new] = places_.try_emplace(canonical_key(level), levels_);
    if (!is_new) {
      failures.push_back({Demand::distinct, fmt::format("it repeats level {}", first->second)});
    }
  }
  return failures;
}

}  // namespace carom
