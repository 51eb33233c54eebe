// step() for one sliding piece, on tracks.
#pragma once

#include <bitset>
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

  /// Whether a slide is just one run up to the next mark.
  [[nodiscard]] bool is_plain() const { return tracks_.only_blocks() && !rules_.must_turn; }

  Slide slide(State from, Direction direction) {
    return is_plain() ? plain(from, direction) : any(from, direction);
  }

  /// False for most lanes that hold no goal.
  [[nodiscard]] bool near_goal(Cell at, Direction direction) const {
    return is_vertical(direction) ? goal_cols_[at.col % filter_size]
                                  : goal_rows_[at.row % filter_size];
  }

  static std::int64_t gap(Cell a, Cell b) {
    return std::abs(a.row - b.row) + std::abs(a.col - b.col);
  }

 private:
  static constexpr std::size_t filter_size = 1024;

  Slide plain(State from, Direction direction);
  Slide any(State from, Direction direction);

  /// The goal that a straight run wins on: the first that it enters, or under `stop` its end.
  [[nodiscard]] std::optional<Cell> goal_reached(Cell from, Cell to, Direction direction) const;

  enum class Leg : std::uint8_t { goes_on, stops, refused };
  [[nodiscard]] Leg look_ahead(Cell at, Direction direction) const;
  /// Moves the slide straight on to `to`, or to a goal that it touches on the way.
  void advance(Slide& slide, Cell to, Direction direction) const;

  const Game& game_;
  const Board& board_;
  const RuleSet rules_;
  Tracks& tracks_;
  std::bitset<filter_size> goal_rows_;
  std::bitset<filter_size> goal_cols_;
  /// As [col, row], sorted.
  std::vector<Cell> goals_by_column_;
};

}  // namespace carom::slide
