#include "design/analyze/idle_things.hpp"

#include <algorithm>

#include "carom/error.hpp"
#include "design/analyze/idle_walls.hpp"

namespace carom::analysis {
namespace {

bool is_thing(Tile tile) {
  return tile != Tile::floor && tile != Tile::wall && tile != Tile::bedrock;
}

/// A portal goes with its other end, and doors that nothing works any more stay as they start.
Level without_tile(Level level, Cell at) {
  Board& board = level.board;
  const TileType gone = type_at(board, at);
  board.set_tile(at, Tile::floor);
  Flags worked = 0;
  for_each_tile_in_play(board,
                        [&](Tile, const TileType& type) { worked |= type.sets | type.flips; });
  const Board before = board;
  for_each_tile_in_use(before, [&](Tile tile, const TileType& type) {
    const bool is_other_end = !gone.portal.empty() && type.portal == gone.portal;
    if (!is_other_end && ((type.needs | type.forbids) & ~worked) == 0) return;
    for_each_cell_of(before, tile, [&](Spot spot) {
      board.set_tile(cell_at(board, spot), type.needs != 0 ? Tile::bedrock : Tile::floor);
    });
  });
  return level;
}

}  // namespace

std::int64_t count_things(const Level& level) {
  std::int64_t things = std::ssize(level.blocks);
  for_each_tile_in_use(level.board, [&](Tile tile, const TileType& /*type*/) {
    if (is_thing(tile)) things += level.board.count(tile);
  });
  return things;
}

std::vector<Cell> things_of(const Level& level) {
  const Board& board = level.board;
  std::vector<Cell> cells = level.blocks;
  for_each_tile_in_use(board, [&](Tile tile, const TileType& /*type*/) {
    if (!is_thing(tile)) return;
    for_each_cell_of(board, tile, [&](Spot at) { cells.push_back(cell_at(board, at)); });
  });
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

std::vector<Cell> idle_among(const Level& level, const Result& solution,
                             std::span<const Cell> cells, Budget& budget) {
  const Level hurried = within_par(level, solution);
  const auto plays_the_same = [&](const Level& changed) {
    std::optional<Game> game;
    try {
      game.emplace(changed);
    } catch (const Error&) {
      return false;  // It cannot be played at all, as with a target that has no block.
    }
    return has_optimum(*game, solution, budget);
  };
  const auto is_idle = [&](Cell at) {
    if (is_thing(level.board.tile(at)) && plays_the_same(without_tile(hurried, at))) return true;
    if (std::ranges::count(level.blocks, at) == 0) return false;
    Level changed = hurried;
    std::erase(changed.blocks, at);
    if (plays_the_same(changed)) return true;
    changed.board.set_tile(at, Tile::wall);
    return plays_the_same(changed);
  };
  std::vector<Cell> idle;
  std::ranges::copy_if(cells, std::back_inserter(idle), is_idle);
  return idle;
}

}  // namespace carom::analysis
