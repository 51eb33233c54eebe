#include "carom/repair.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"
#include "design/repair/edited_level.hpp"
#include "design/repair/search.hpp"
#include "model/geometry.hpp"
#include "model/terrain.hpp"

namespace carom {
namespace {

void check_options(const Board& board, const RepairOptions& options) {
  validate(options.demands);
  if (options.max_edits.value_or(0) < 0) throw Error("the most edits cannot be negative");
  if (options.alternatives < 0) throw Error("the number of alternatives cannot be negative");
  for (const Cell at : options.keep) {
    if (board.contains(at)) continue;
    throw Error(fmt::format("the kept cell {} is outside the board, whose last cell is {}",
                            to_string(at), to_string(Cell{board.rows() - 1, board.cols() - 1})));
  }
}

std::string find_repairs(const Game& game, RepairOptions options, Budget& budget,
                         std::vector<Repair>& repairs) {
  if (game.is_reversible()) options.demands.no_traps = false;
  const Level& level = game.level();
  repairing::Findings findings(level, options, budget, repairs);
  // What `dig` breaks must be just what a repair may remove.
  if (game.rules().walking() && !options.demands.no_deaths && game.features().within(version_1)) {
    if (auto settled = repairing::open_way(level, options, findings, budget)) return *settled;
  }
  return repairing::search_edits(level, options, findings, budget);
}

}  // namespace

RepairResult repair(const Level& level, const RepairOptions& options) {
  refuse_terrain(level, "repair");
  const Game game(level);
  check_options(level.board, options);
  Budget budget(options.control);
  RepairResult result;
  const auto limit = limit_in([&] {
    result.reason = find_repairs(game, options, budget, result.repairs);
    result.status = result.repairs.empty() ? Status::unsolvable : Status::solved;
  });
  if (limit) result.reason = limit->what();
  if (result.status != Status::unsolvable) result.lower_bound = budget.lower_bound();
  return result;
}

Level repaired(Level level, const Repair& repair) {
  for (const Cell at : repair.remove) {
    if (level.board.tile(at) != Tile::wall)
      throw Error("there is no wall to remove at " + to_string(at));
    level.board.set_tile(at, Tile::floor);
  }
  const std::vector<Cell> occupied = repairing::occupied_cells(level);
  for (const Cell at : repair.add) {
    if (level.board.tile(at) != Tile::floor || std::ranges::binary_search(occupied, at)) {
      throw Error("a wall cannot be added at " + to_string(at) + ", which is not empty floor");
    }
    level.board.set_tile(at, Tile::wall);
  }
  return level;
}

}  // namespace carom
