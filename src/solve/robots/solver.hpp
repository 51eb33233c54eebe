// One level from start to answer: picks the bound, runs the search, and reads the result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solve/engine.hpp"
#include "solve/robots/search.hpp"

namespace carom::robots {

/// Tests change these, to reach on small levels what otherwise only large searches do.
struct Tuning {
  /// The tiers to use, as far as the level has them.
  Tier first_tier = Tier::free;
  Tier last_tier = Tier::triple;
  std::size_t parents_per_thread = 1024;
};

class Solver {
 public:
  /// Searches a game that handles() accepts, from a start that is not won. Throws LimitReached.
  Solver(const Game& game, Budget& budget, Tuning tuning = {});

  [[nodiscard]] Result result(Want want) const;

  /// For a solved level: finds every optimal route, so that is_on_route() can answer.
  void mark_optimal_routes();
  /// Whether an optimal route is at this position, not yet won, after so many moves.
  [[nodiscard]] bool is_on_route(const Position& position, std::int64_t moves) const;

 private:
  void search(Tuning tuning);

  Budget& budget_;
  Terrain terrain_;
  std::optional<Lineup> lineup_;
  std::optional<Search> search_;
  Status status_ = Status::unsolvable;
  std::vector<BudgetVector<Key>> on_route_;  // By depth, each sorted.
};

}  // namespace carom::robots
