// Picks, among routes that tie, one that looks as a person would walk it.
#pragma once

#include "solve/engine.hpp"

namespace carom {

/// Throws Error unless straighten() takes the game.
void check_can_straighten(const Game& game);

/// Reorders the steps of an optimal route over each stretch of even ground, to keep near the
/// straight line. Its numbers stay as they are. Throws LimitReached.
void straighten(const Game& game, Route& route, Budget& budget);

}  // namespace carom
