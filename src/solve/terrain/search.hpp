// The searches. Each keeps its own packed copy of a board, and its working memory, between
// queries. Each call throws LimitReached, and the search can still be used afterwards.
#pragma once

#include <memory>

#include "carom/solve.hpp"
#include "solve/terrain/query.hpp"

namespace carom::terrain {

class Search {
 public:
  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  [[nodiscard]] virtual Answer find(const Query& query) = 0;
  /// Takes in a cell's new tile and cost, in O(1). False if the search must be made afresh.
  [[nodiscard]] virtual bool update(Cell at) = 0;
  /// What it holds, for each query to charge to its budget.
  [[nodiscard]] virtual std::size_t bytes() const = 0;
};

struct FieldQuery {
  std::span<const Cell> sources;
  /// Included.
  double radius;
  /// Measure toward the sources.
  bool flow;
  Budget& budget;
};

/// The search for any costs and steps, which also makes fields.
class CostSearch : public Search {
 public:
  /// Writes the cells within the radius, in those of the field's arrays that are not empty.
  virtual void fill(const FieldQuery& query, Field& field) = 0;
};

/// A search for jump points, for diagonal steps on a board with no costs and no thin walls.
class JumpSearch : public Search {
 public:
  /// False if the board is so cramped that no diagonal step is ever allowed.
  [[nodiscard]] virtual bool has_diagonal_steps() const = 0;
  /// Whether jumps are so short that a CostSearch is quicker.
  [[nodiscard]] virtual bool is_noisy() const = 0;
};

// Each of these refers to the board, and costs O(cells).

/// Without `weighs`, it counts moves, and among the ties takes the fewest diagonal steps.
[[nodiscard]] std::unique_ptr<CostSearch> make_cost_search(const Board& board, Diagonal diagonal,
                                                           bool weighs, Budget& budget);
/// For four directions and no thin walls. Null unless the costs are whole and at most 256.
[[nodiscard]] std::unique_ptr<Search> make_whole_search(const Board& board, Budget& budget);
/// For no thin walls. Null unless the costs are within a few hundred times of each other.
[[nodiscard]] std::unique_ptr<Search> make_arrival_search(const Board& board, Diagonal diagonal,
                                                          Budget& budget);
[[nodiscard]] std::unique_ptr<JumpSearch> make_jump_search(const Board& board, Diagonal diagonal,
                                                           Budget& budget);

}  // namespace carom::terrain
