// Simulated annealing over the walls and tokens of a sketch. It first looks for a sketch with no
// flaw, and from then on passes only through such sketches, toward the difficulty.
#pragma once

#include <cstdint>
#include <vector>

#include "design/generate/maker.hpp"
#include "design/generate/scorer.hpp"

namespace carom::generating {

class SketchAnnealer {
 public:
  SketchAnnealer(const GenerateRequest& request, Sketch& sketch, Scorer& scorer, Budget& budget)
      : request_(request), sketch_(sketch), scorer_(scorer), ticker_(budget, 1 << 14) {}

  /// Starts from a random sketch, and ends when the brief is met or the candidates are spent. It
  /// replaces `best` with each flawless one that costs less than `best_cost`, so both are up to
  /// date even when it throws LimitReached.
  void run(const Brief& brief, std::int64_t candidates, Random& random, Find& best,
           std::int64_t& best_cost);

 private:
  void scatter(Random& random);
  void change(const Brief& brief, Random& random);
  void change_walls(Random& random);
  void move_goal(const Brief& brief, Random& random);
  void move_token(std::size_t token, Random& random);
  void flip(Spot spot);
  void move(std::size_t token, Spot to);
  void undo();
  [[nodiscard]] Spot beside(Spot spot, Random& random) const;
  [[nodiscard]] Spot in_play(Random& random) const;

  const GenerateRequest& request_;
  Sketch& sketch_;
  Scorer& scorer_;
  Ticker ticker_;

  /// One part of the latest change: a wall flipped, or a token that left a spot or a tile.
  struct Edit {
    enum Kind : std::uint8_t { flipped, moved, turned } kind;
    Spot spot;
    std::size_t token = 0;
    Tile tile = Tile::floor;
  };
  std::vector<Edit> edits_;
};

}  // namespace carom::generating
