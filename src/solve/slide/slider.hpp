// step() for one sliding piece, on tracks.
#pragma once

#include <cstdlib>
#include <optional>
#include <vector>

#include "model/game.hpp"
#include "solve/slide/tracks.hpp"

namespace carom::slide {

struct State {
  Cell at;
  Axes axes = 0;
};

struct Slide {
  State end;
  /// 0 if the move is not allowed.
  std::int64_t distance = 0;
  bool won = false;
};

class Slider {
 public:
  Slider(const Game& game, Tracks& tracks);

  /// Whether plain() may stand in for any().
  [[nodiscard]] bool is_plain() const { return tracks_.only_blocks() && !rules_.must_turn; }

  /// Inlined with a constant direction, this is one scan and a few comparisons.
  [[gnu::always_inline]] Slide plain(State from, Direction direction) {
    const Cell end = tracks_.run_up(from.at, direction);
    if (near_goal(from.at, direction)) [[unlikely]] {
      if (const std::optional<Cell> goal = goal_reached(from.at, end, direction)) {
        if (rules_.arrive == Arrive::touch || !falls(end, direction)) {
          return {{*goal}, gap(from.at, *goal), true};
        }
      }
    }
    return {{end}, falls(end, direction) ? 0 : gap(from.at, end)};
  }

  /// For every tile and setting.
  Slide any(State from, Direction direction);

  static std::int64_t gap(Cell a, Cell b) {
    return std::abs(a.row - b.row) + std::abs(a.col - b.col);
  }

 private:
  [[nodiscard]] bool falls(Cell at, Direction direction) const {
    return rules_.edge == Edge::fall && !board_.contains(neighbour(at, direction));
  }

  /// False for most lanes that hold no goal.
  [[nodiscard]] bool near_goal(Cell at, Direction direction) const {
    return ((is_vertical(direction) ? goal_cols_ >> (at.col & 63) : goal_rows_ >> (at.row & 63)) &
            1U) != 0;
  }
  /// The goal that a straight run wins on: the first that it enters, or under `stop` its end.
  [[nodiscard]] std::optional<Cell> goal_reached(Cell from, Cell to, Direction direction) const;

  enum class Leg : std::uint8_t { goes_on, stops, refused };
  Leg look_ahead(Cell at, Direction direction) const;
  /// Moves the slide straight on to `to`, or to a goal that it touches on the way.
  void advance(Slide& slide, Cell to, Direction direction) const;

  const Game& game_;
  const Board& board_;
  const RuleSet rules_;
  Tracks& tracks_;
  std::uint64_t goal_rows_ = 0;
  std::uint64_t goal_cols_ = 0;
  /// As [col, row], sorted.
  std::vector<Cell> goals_by_column_;
};

}  // namespace carom::slide
