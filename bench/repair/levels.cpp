#include "repair/parts.hpp"

namespace carom::bench {
namespace {

Board scattered_walls(Random& random, int side, double walls) {
  Board board(side, side);
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      if (random.chance(walls)) board.set_tile({row, col}, Tile::wall);
    }
  }
  return board;
}

}  // namespace

Level scatter(Random& random, int side, double walls) {
  Level level{.board = scattered_walls(random, side, walls)};
  const auto anywhere = [&] {
    return Cell{random.between(0, side - 1), random.between(0, side - 1)};
  };
  const Cell start = anywhere();
  Cell goal = anywhere();
  while (goal == start) goal = anywhere();
  level.board.set_tile(start, Tile::floor);
  level.board.set_tile(goal, Tile::floor);
  level.pieces = {{start}};
  level.goals = {{goal}};
  return level;
}

Level corner_to_corner(Random& random, int side, double walls) {
  Level level{.board = scattered_walls(random, side, walls)};
  for (int row = 0; row < 4; ++row) {
    for (int col = 0; col < 4; ++col) {
      level.board.set_tile({row, col}, Tile::floor);
      level.board.set_tile({side - 1 - row, side - 1 - col}, Tile::floor);
    }
  }
  level.pieces = {{{0, 0}}};
  level.goals = {{{side - 1, side - 1}}};
  return level;
}

}  // namespace carom::bench
