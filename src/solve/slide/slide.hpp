// The tuned engine for one sliding piece.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "solve/engine.hpp"
#include "solve/slide/tracks.hpp"

namespace carom::slide {

[[nodiscard]] bool handles(const Game& game);

/// Keeps the packed board between queries on one board.
class Workspace {
 public:
  [[nodiscard]] Result solve(const Game& game, Budget& budget, Want want);
  /// Call it when a cell's tile has changed.
  void update(const Board& board, Cell at) {
    if (tracks_) tracks_->update(board, at);
  }

 private:
  std::optional<Tracks> tracks_;
};

[[nodiscard]] inline Result solve(const Game& game, Budget& budget, Want want) {
  return Workspace().solve(game, budget, want);
}

/// Writes the minimised number for each cell that the piece can rest on, and leaves the rest.
void fill_field(const Game& game, Budget& budget, std::span<std::int64_t> values);

/// How many cells some play crosses or rests on, the start included. The game must have its goals
/// ignored, and only straight slides.
[[nodiscard]] std::int64_t count_touched(const Game& game, Budget& budget);

}  // namespace carom::slide
