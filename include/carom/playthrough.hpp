#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "carom/event.hpp"
#include "carom/level.hpp"
#include "carom/route.hpp"
#include "carom/solve.hpp"

namespace carom {

/// What came of trying a move.
struct MoveResult {
  /// A move that is not legal changes nothing.
  bool legal = false;
  /// For people: why it is not legal. The words may change.
  std::string reason;
  /// In the order that they happen. For a move that is not legal, how far it would have got.
  std::vector<Event> events;
  /// It is not legal because a piece would enter a pit, fall off the board or never stop.
  bool death = false;
};

/// A game in progress. Calls cost O(1) unless they say otherwise. A copy shares the level, costs
/// O(moves played) and goes its own way, so hand one to another thread to solve from there.
class Playthrough {
 public:
  /// Throws Error for an invalid level.
  explicit Playthrough(Level level);
  Playthrough(const Playthrough& other);
  Playthrough(Playthrough&& other) noexcept;
  Playthrough& operator=(Playthrough other) noexcept;
  ~Playthrough();

  /// As it was at the start.
  [[nodiscard]] const Level& level() const noexcept;

  [[nodiscard]] bool won() const noexcept;
  /// The moves so far.
  [[nodiscard]] const Route& route() const noexcept;
  /// Where each of Level::pieces stands.
  [[nodiscard]] std::span<const Cell> pieces() const noexcept;
  /// Whether one of them has dropped through a goal, under `tilt`. It stands on that cell.
  [[nodiscard]] bool is_gone(std::size_t piece) const noexcept;
  /// Where the blocks are, in reading order. O(blocks).
  [[nodiscard]] std::vector<Cell> blocks() const;
  /// How many gems are still to be taken. O(targets).
  [[nodiscard]] std::int64_t gems_left() const;
  /// The names of the flags that are on, sorted. O(kinds of tile).
  [[nodiscard]] std::vector<std::string> flags() const;
  /// What a cell holds now. Throws Error for a cell off the board.
  [[nodiscard]] Tile tile(Cell at) const;
  /// The walls broken so far, in the order that they broke.
  [[nodiscard]] const std::vector<Cell>& broken() const noexcept;
  /// Cells travelled so far, by all pieces together.
  [[nodiscard]] std::int64_t distance() const noexcept;
  /// The moves so far in which a block moved.
  [[nodiscard]] std::int64_t pushes() const noexcept;
  /// Of the moves so far, as Result::cost.
  [[nodiscard]] double cost() const noexcept;

  /// Sorted by piece, then direction. There are none once the level is won or `max_moves` are
  /// made. O(cells that they travel, and cells that play has changed).
  [[nodiscard]] std::vector<Move> legal_moves() const;
  /// Makes the move if it is legal. O(cells travelled).
  MoveResult move(Move move);
  /// Takes back the last move. False if there is none.
  bool undo();

  /// The best way on from here, at the cost of solve(). Its numbers count only what is still to
  /// play, and it keeps within what is left of `max_moves` and `max_breaks`.
  [[nodiscard]] Result solve(const SolveOptions& options = {}) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace carom
