// The one definition of a move. Every engine is an optimisation of step().
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "carom/event.hpp"
#include "model/ground.hpp"

namespace carom {

enum class Outcome : std::uint8_t {
  moved,
  won,
  // The rest are not allowed.
  blocked,
  too_many_breaks,
  ends_on_deflector,
  wrong_piece_drops,
  block_never_stops,
  cuts_corner,
  // And these are deaths.
  enters_pit,
  leaves_board,
  never_ends,
};

constexpr bool is_death(Outcome outcome) { return outcome >= Outcome::enters_pit; }

struct Step {
  Outcome outcome = Outcome::blocked;
  /// A block moved.
  bool pushed = false;
  /// Cells travelled, by all pieces together.
  std::int64_t distance = 0;
  /// The wall that the move broke.
  std::optional<Cell> broken;

  [[nodiscard]] bool legal() const { return outcome <= Outcome::won; }
};

/// Plays a move from a position that is not yet won. The position changes only if the move is
/// legal, but what happens is appended to `events` either way. The move would be the same on any
/// board that differs only in cells that no event names. `max_moves` is the caller's to heed,
/// and so is whether the rules have the move at all.
/// What a legal move does to the cells is appended to `changes`. O(cells travelled).
Step step(const Game& game, Position& position, Move move, std::vector<Event>* events = nullptr,
          Changes* changes = nullptr);

}  // namespace carom
