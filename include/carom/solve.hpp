#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "carom/control.hpp"
#include "carom/level.hpp"
#include "carom/route.hpp"

namespace carom {

struct Result {
  Status status = Status::limit;

  // These describe the route of a solved level, and are otherwise 0 or empty.
  std::int64_t moves = 0;
  std::int64_t breaks = 0;
  /// Cells travelled, by all pieces together.
  std::int64_t distance = 0;
  Route route;
  /// In the order that they break.
  std::vector<Cell> broken;

  /// At a limit: the minimised number is proved to be at least this.
  std::int64_t lower_bound = 0;
  /// For people: why the level is unsolvable, or which limit was reached. The words may change.
  std::string reason;

  /// The moves of the route in which a block moves.
  std::int64_t pushes = 0;
  /// The sum of the costs of the route's steps, if the level has costs, diagonals or
  /// `minimize: cost`.
  double cost = 0;

  friend bool operator==(const Result&, const Result&) = default;
};

struct SolveOptions {
  /// Find only the minimised number, which takes less time and memory. The rest stay 0 or empty.
  bool count_only = false;
  Control control;
  /// On foot: where optimal routes tie on open ground, give one that keeps near the straight line.
  /// Throws Error for a level that is not a plain walk or dig, with terrain or without.
  bool straight = false;
};

/// Finds an optimal route, or proves that there is none. Near linear in the cells for one piece
/// under `slide`, `walk` and `dig`; otherwise exponential at worst, so set limits.
/// Under `minimize: pushes` the route need not have the fewest moves among the ties.
/// Any number of threads may call it at once. Throws Error for an invalid level.
[[nodiscard]] Result solve(const Level& level, const SolveOptions& options = {});

/// Solves each level, sharing them out over `control.threads`, and keeps their order. The time
/// limit is for each level, and the threads share the memory limit. Throws Error, before any work,
/// if a level is invalid.
[[nodiscard]] std::vector<Result> solve_each(std::span<const Level> levels,
                                             const SolveOptions& options = {});

/// The minimised number from the start, or the nearest source, to every cell.
struct Field {
  /// `solved`, or `limit` with no values.
  Status status = Status::limit;
  /// Row-major; -1 where the piece cannot arrive. Empty if the level minimises cost.
  std::vector<std::int64_t> values;
  /// Which limit was reached.
  std::string reason;
  /// In place of `values`, if the level minimises cost.
  std::vector<double> costs;
  /// With FieldOptions::flow: each cell's first step toward a source. Row-major; empty at a source,
  /// and where there is no value.
  std::vector<std::optional<Direction>> next;
};

struct FieldOptions {
  /// Cells whose number is above this get none. On a plain walk they are not searched.
  std::optional<double> radius;
  /// Fill in Field::next, and measure from each cell to the nearest source, not from it. The two
  /// differ only with costs. It is for `walk` with no breaks and no mechanics.
  bool flow = false;
  Control control;
};

/// Answers many queries on one board, keeping the packed board and working memory between them.
/// Use one for each thread.
class Solver {
 public:
  /// Takes the board and settings of a level with at most one piece. Throws Error otherwise.
  explicit Solver(Level level);
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// As solve(), with this start and this one goal.
  [[nodiscard]] Result solve(Cell from, Cell to, const SolveOptions& options = {});
  /// The same, to whichever of one or more goals is best. It is one search.
  [[nodiscard]] Result solve_nearest(Cell from, const std::vector<Cell>& goals,
                                     const SolveOptions& options = {});
  /// As the function distance_field(), on the board as it now is.
  [[nodiscard]] Field distance_field(const std::vector<Cell>& sources,
                                     const FieldOptions& options = {});

  // These change the board for the queries that follow, in O(1), but for the few times that
  // Board::set_tile() and Board::set_cost() take longer. If one throws Error, nothing has changed.
  void set_tile(Cell at, Tile tile);
  /// Makes the cell floor of this cost or, for 0 or infinity, a wall.
  void set_cost(Cell at, double cost);
  [[nodiscard]] const Board& board() const noexcept;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// For a level with one piece; its goals are ignored. Costs as much as a solve() that finds no
/// route, and 8 bytes a cell. Throws Error for an invalid level.
[[nodiscard]] Field distance_field(const Level& level, const Control& control = {});
/// From the nearest of any number of sources, for a map or a level with one piece. A plain walk
/// takes one search, and any other level one for each source.
[[nodiscard]] Field distance_field(const Level& level, const std::vector<Cell>& sources,
                                   const FieldOptions& options);

}  // namespace carom
