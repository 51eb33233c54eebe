#include "judge/tester/shapes.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "model/geometry.hpp"

namespace carom::cli::judge {
namespace {

Puzzle noise(int rows, int cols, int percent, Random& random) {
  Puzzle puzzle = Puzzle::filled(rows, cols, floor_cell);
  for (char& cell : puzzle.cells) {
    if (random.between(0, 99) < percent) cell = wall_cell;
  }
  return puzzle;
}

Puzzle snake(int rows, int cols) {
  Puzzle puzzle = Puzzle::filled(rows, cols, floor_cell);
  for (int row = 1; row < rows; row += 2) {
    puzzle.cells.replace(puzzle.index({row, 0}), cols, cols, wall_cell);
    puzzle[{row, row % 4 == 1 ? cols - 1 : 0}] = floor_cell;
  }
  return puzzle;
}

Puzzle barriers(int rows, int cols, Random& random) {
  Puzzle puzzle = Puzzle::filled(rows, cols, floor_cell);
  for (int row = random.between(1, 2); row < rows; row += random.between(1, 3)) {
    puzzle.cells.replace(puzzle.index({row, 0}), cols, cols, wall_cell);
    if (random.chance(0.75)) puzzle[{row, random.between(0, cols - 1)}] = floor_cell;
  }
  return puzzle;
}

/// Carves a maze depth first from the top left. Returns its longest way from there.
std::vector<Cell> carve(Puzzle& puzzle, Random& random) {
  std::vector<Cell> way{{0, 0}};
  std::vector<Cell> longest;
  puzzle[way.back()] = floor_cell;
  while (!way.empty()) {
    const Cell at = way.back();
    auto directions = all_directions;
    random.shuffle(std::span(directions));
    const auto* const open = std::ranges::find_if(directions, [&](Direction direction) {
      const Cell room = neighbour(neighbour(at, direction), direction);
      return puzzle.contains(room) && puzzle[room] == wall_cell;
    });
    if (open == directions.end()) {
      // Copying only for a clear gain keeps the cost linear.
      if (way.size() > longest.size() + longest.size() / 16) longest = way;
      way.resize(way.size() - std::min<std::size_t>(way.size(), 2));
      continue;
    }
    for (int step = 0; step < 2; ++step) {
      way.push_back(neighbour(way.back(), *open));
      puzzle[way.back()] = floor_cell;
    }
  }
  return longest;
}

Puzzle maze(int rows, int cols, bool longest_way_only, Random& random) {
  Puzzle puzzle = Puzzle::filled(rows, cols, wall_cell);
  const std::vector<Cell> longest = carve(puzzle, random);
  if (longest_way_only) {
    std::ranges::fill(puzzle.cells, wall_cell);
    for (const Cell at : longest) puzzle[at] = floor_cell;
  }
  return puzzle;
}

}  // namespace

Puzzle make_shape(Shape shape, int rows, int cols, Random& random) {
  switch (shape) {
    case Shape::open:
      return Puzzle::filled(rows, cols, floor_cell);
    case Shape::sparse:
      return noise(rows, cols, random.between(5, 25), random);
    case Shape::noise:
      return noise(rows, cols, random.between(25, 65), random);
    case Shape::dense:
      return noise(rows, cols, random.between(60, 95), random);
    case Shape::solid:
      return Puzzle::filled(rows, cols, wall_cell);
    case Shape::snake:
      return random.chance(0.5) ? snake(rows, cols) : snake(cols, rows).transposed();
    case Shape::barriers:
      return random.chance(0.5) ? barriers(rows, cols, random)
                                : barriers(cols, rows, random).transposed();
    case Shape::maze:
    case Shape::corridor:
      break;
  }
  return maze(rows, cols, shape == Shape::corridor, random);
}

}  // namespace carom::cli::judge
