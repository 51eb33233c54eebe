// Difficulty: how unlikely an aimless player is to win. docs/difficulty.md defines it.
#pragma once

#include <cstdint>
#include <span>

#include "carom/analyze.hpp"
#include "search/graph.hpp"

namespace carom::analysis {

/// The player has this many times the fewest moves.
inline constexpr std::int64_t patience = 3;

/// It keeps its memory between calls. It only adds, multiplies and divides, in a fixed order, so
/// every platform gets the same bits.
class DifficultyMeter {
 public:
  explicit DifficultyMeter(Budget& budget)
      : ticker_(budget, 1 << 18),
        links_(budget),
        shares_(budget),
        chances_(budget),
        points_along_(budget) {}

  /// The space must hold true positions, with its pieces named, and play must be able to win. It
  /// grows the graph as far as it needs. O(positions * fewest moves). Throws LimitReached.
  [[nodiscard]] double measure(search::Graph& graph, search::BoardSpace& space,
                               std::span<const search::Node> route = {});
  /// For each position of that route, and each move from it: the difficulty of what is left once it
  /// is made. Infinite where there is no chance.
  [[nodiscard]] std::span<const double> points_along() const { return points_along_.all(); }

  static constexpr std::size_t bytes_an_arc = 32;

 private:
  void link(const search::Graph& graph, search::BoardSpace& space, search::Node nodes);
  template <class Chance, class FanOut>
  Chance chance_to_win(const search::Graph& graph, FanOut fan_out, std::int64_t moves,
                       GrowingArray<Chance>& chances);

  Ticker ticker_;
  /// For each arc, the slot of its position and move among the chances.
  GrowingArray<std::uint32_t> links_;
  /// For each position and last move, 1 over the weights of the moves that are considered there.
  GrowingArray<double> shares_;
  double share_at_start_ = 0;
  GrowingArray<double> chances_;
  std::span<const search::Node> route_;
  GrowingArray<double> points_along_;
};

/// The difficulty of a game that can be won, from a search of its own over step().
[[nodiscard]] double difficulty_of(const Game& game, Budget& budget);

/// Sets the difficulty and the wrong turns of a solved analysis. The graph is fully grown, on a
/// space as for DifficultyMeter.
void add_difficulty(const Game& game, search::Graph& graph, search::BoardSpace& space,
                    Analysis& found);

}  // namespace carom::analysis
