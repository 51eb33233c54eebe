// Seeded levels for several pieces, with every tile and setting.
#pragma once

#include <cstdlib>
#include <string>

#include "support/levels.hpp"

namespace carom::test {

/// Small enough for the plain search: the more pieces, the fewer cells and moves.
inline Level random_crowd(Random& random) {
  const int pieces = random.chance(0.9) ? random.between(2, 4) : random.between(5, 8);
  const int side = pieces == 2 ? 8 : pieces == 3 ? 5 : 4;
  Level level = random_level(random, {.max_rows = side,
                                      .max_cols = side,
                                      .pieces = pieces,
                                      .max_goals = 2,
                                      .walls = 0.15,
                                      .bedrock = 0.05,
                                      .rough = 0.1,
                                      .pits = 0.05,
                                      .thin_walls = 0.15,
                                      .deflectors = 0.3});
  if (random.chance(0.25)) level.settings.arrive = Arrive::touch;
  if (random.chance(0.1)) level.settings.edge = Edge::fall;
  if (random.chance(0.3)) level.settings.must_turn = true;
  if (random.chance(0.1)) level.settings.max_moves = random.between(0, 6);
  if (pieces > 3) level.settings.max_moves = random.between(2, pieces == 4 ? 8 : 4);
  return level;
}

/// How many levels a test tries. CAROM_SOAK multiplies it.
inline int trials(int usual) {
  const char* soak = std::getenv("CAROM_SOAK");
  return usual * (soak == nullptr ? 1 : std::stoi(soak));
}

}  // namespace carom::test
