// The engine for a walk with costs or diagonals. docs/engines/terrain.md says how it works.
#pragma once

#include <memory>
#include <span>

#include "carom/solutions.hpp"
#include "solve/engine.hpp"
#include "solve/terrain/search.hpp"
#include "solve/walk/walk.hpp"

namespace carom::terrain {

[[nodiscard]] bool handles(const Game& game);
/// Also for a walk with no terrain, whose every step costs 1.
[[nodiscard]] bool handles_field(const Game& game);

/// Keeps the packed board between queries on one board, under one set of rules.
class Workspace {
 public:
  /// Throws LimitReached.
  [[nodiscard]] Result solve(const Game& game, Budget& budget);
  /// The field's arrays have their size already. Throws LimitReached.
  void fill_field(const Game& game, FieldQuery query, Field& field);
  /// Call it when a cell's tile or cost has changed.
  void update(Cell at);

 private:
  [[nodiscard]] Answer find(const Game& game, Budget& budget);
  [[nodiscard]] CostSearch& cost_search(const Game& game, Budget& budget);

  std::unique_ptr<CostSearch> costs_;
  bool by_cost_ = false;
  /// Once the costs have been looked at: a search by first arrival, or null if none suits them.
  std::optional<std::unique_ptr<Search>> arrivals_;
  std::unique_ptr<JumpSearch> jumps_;
  walk::Workspace walk_;
};

/// Lists the first `most` routes with the least of the minimised number, whatever their moves.
/// Throws Error for a game that it cannot take, and LimitReached.
void list_routes(const Game& game, std::int64_t most, Budget& budget, Solutions& solutions);

}  // namespace carom::terrain
