#pragma once

#include <vector>

#include "carom/route.hpp"
#include "model/step.hpp"

namespace carom {

/// replay(), from any position, which it leaves after the last legal move.
Replay play(const Game& game, const Route& route, Position& position,
            std::vector<Visit>* visits = nullptr);

}  // namespace carom
