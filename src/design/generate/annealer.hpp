// Simulated annealing over walls and starts, in integers alone so that every platform agrees.
#pragma once

#include <array>
#include <cstdint>

#include "design/generate/evaluator.hpp"
#include "design/generate/maker.hpp"

namespace carom::generating {

/// Costs and temperatures count this much for each move that par is off.
inline constexpr std::int64_t move_cost = 256;

struct Schedule {
  std::int64_t candidates = 0;
  /// The rise in cost that is accepted half the time, at the start and at the end.
  std::int64_t first_temperature = 0;
  std::int64_t last_temperature = 0;
};

class Annealer {
 public:
  Annealer(Draft& draft, Evaluator& evaluator, Budget& budget)
      : draft_(draft), evaluator_(evaluator), ticker_(budget) {}

  /// Draws walls and starts at random, about as densely as suits this par.
  void scatter(std::int32_t moves, Random& random);

  /// Changes the draft until it meets the aim or the schedule ends. `best` is up to date even
  /// when it throws LimitReached.
  void run(const Aim& aim, const Schedule& schedule, Random& random, Find& best);

  /// How many it has tried in all.
  [[nodiscard]] std::int64_t candidates() const { return candidates_; }

 private:
  struct Change {
    std::array<Spot, 3> flips{};
    std::size_t flip_count = 0;
    /// The piece that moved, and from where; no_spot if none did.
    std::size_t piece = 0;
    Spot piece_was = no_spot;
    Spot goal_was = no_spot;
  };

  Change make_change(Random& random);
  void flip(Spot spot, Change& change);
  void move_piece(Random& random, Change& change);
  void undo(const Change& change);

  Draft& draft_;
  Evaluator& evaluator_;
  Ticker ticker_;
  std::int64_t candidates_ = 0;
};

}  // namespace carom::generating
