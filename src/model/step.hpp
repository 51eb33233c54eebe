// The one plain definition of a move. Every engine is an optimisation of step().
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/game.hpp"

namespace carom {

enum class Outcome : std::uint8_t {
  moved,
  won,
  // The rest are not allowed.
  blocked,
  enters_pit,
  leaves_board,
  too_many_breaks,
  ends_on_deflector,
  never_ends,
  wrong_piece_drops,
};

struct Step {
  Outcome outcome = Outcome::blocked;
  /// Cells travelled, by all pieces together.
  std::int64_t distance = 0;
  /// The wall that the move broke.
  std::optional<Cell> broken;

  [[nodiscard]] bool legal() const { return outcome <= Outcome::won; }
};

/// What a move touched, whether or not it was legal. step() only appends to it.
struct Trail {
  struct Entry {
    Cell at;
    std::uint8_t piece;
  };
  /// The cells entered, in order.
  std::vector<Entry> entered;
  /// The cells whose tile halted a piece in front of it: walls, bedrock and pits.
  std::vector<Cell> obstacles;
};

/// Plays a move from a position that is not yet won. The position changes only if the move is
/// legal. `max_moves` is the caller's to heed. O(cells travelled).
Step step(const Game& game, Position& position, Move move, Trail* trail = nullptr);

}  // namespace carom
