#include "design/repair/digging.hpp"

#include <algorithm>

#include "model/geometry.hpp"
#include "solve/engine.hpp"

namespace carom::repairing {

Level as_dig(const Level& level, const RepairOptions& options) {
  const RuleSet rules(level.settings);
  Level dig = level;
  dig.settings = {.rules = Rules::dig};
  const std::int64_t most =
      std::min(rules.max_moves, options.demands.max_moves.value_or(unlimited));
  if (rules.walking() && most != unlimited) dig.settings.max_moves = most;
  for (const Cell at : options.keep) {
    if ((!rules.counts_breaks() || rules.max_breaks == 0) && dig.board.tile(at) == Tile::wall) {
      dig.board.set_tile(at, Tile::bedrock);
    }
  }
  return dig;
}

Result dig_through(const Level& dig, Budget& budget) {
  budget.poll();
  Budget digging(budget, 1);
  return run_engine(Game(dig), digging);
}

std::vector<Cell> corridor(const Level& level, const RepairOptions& options, Budget& budget) {
  if (level.pieces.size() > 1) return {};
  const Result way = dig_through(as_dig(level, options), budget);
  std::vector<Cell> cells = way.broken;
  if (RuleSet(level.settings).walking()) return cells;
  Cell at = level.pieces[0].at;
  for (std::size_t move = 0; move < way.route.size(); ++move) {
    const Direction heading = way.route[move].direction;
    at = neighbour(at, heading);
    if (move + 1 < way.route.size() && way.route[move + 1].direction == heading) continue;
    const Cell stop = neighbour(at, heading);
    if (level.board.contains(stop) && level.board.tile(stop) == Tile::floor) cells.push_back(stop);
  }
  return cells;
}

}  // namespace carom::repairing
