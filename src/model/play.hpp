// A game in progress, behind replay() and Playthrough.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "carom/playthrough.hpp"
#include "model/step.hpp"
#include "model/terrain.hpp"

namespace carom {

struct Play {
  explicit Play(const Game& game) : position(game.start()), won(game.is_won(position)) {}

  /// Makes the move, or else says why it is not legal.
  std::string make(const Game& game, Move move, std::vector<Event>* events = nullptr,
                   Changes* changes = nullptr);

  Position position;
  bool won;
  /// Of the last move that was tried.
  Outcome outcome = Outcome::moved;
  std::int64_t moves = 0;
  std::int64_t distance = 0;
  std::int64_t pushes = 0;
  CostSum cost;
  /// In the order that they broke.
  std::vector<Cell> broken;
};

[[nodiscard]] Replay replay(const Game& game, const Route& route);

struct Playthrough::Impl {
  /// How things stood before a move.
  struct Before {
    Movers movers;
    std::int64_t distance;
    std::int64_t pushes;
    CostSum cost;
    std::size_t changes;
  };

  std::shared_ptr<const Level> level;
  Game game{*level};
  Play play{game};
  Route route;
  std::vector<Before> history;
  Changes changes;
};

}  // namespace carom
