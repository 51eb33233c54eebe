#include "carom/repair.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"
#include "design/repair/edited_level.hpp"
#include "design/repair/search.hpp"
#include "model/geometry.hpp"
#include "model/terrain.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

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

std::string find_repairs(const Game& game, const RepairOptions& options,
                         repairing::Findings& findings, Budget& budget) {
  const Level& level = game.level();
  // What `dig` breaks must be just what a repair may remove.
  if (game.rules().walking() && !options.demands.no_deaths && game.features().within(version_1)) {
    if (auto settled = repairing::open_way(level, options, findings, budget)) return *settled;
  }
  return repairing::search_edits(level, options, findings, budget);
}

/// generate() calls a level "Level 3: 12 moves".
void restate_par(std::string& name, std::int64_t moves) {
  std::string_view rest = name;
  const bool is_generated =
      take_word(rest) == "Level" && only_digits(take_word(rest, ":")) && rest.starts_with(": ");
  if (!is_generated) return;
  const std::string_view stated = rest.substr(2);
  const std::optional<std::int64_t> par = parse_integer(stated.substr(0, stated.find(' ')));
  if (par && stated == counted(*par, "move")) {
    name.replace(name.size() - stated.size(), stated.size(), counted(moves, "move"));
  }
}

}  // namespace

RepairResult repair(const Level& level, const RepairOptions& options) {
  refuse_terrain(level, "repair");
  const Game game(level);
  check_options(level.board, options);
  Budget budget(options.control);
  RepairResult result;
  RepairOptions wanted = options;
  if (game.is_reversible()) wanted.demands.no_traps = false;
  repairing::Findings findings(level, wanted, budget, result.repairs);
  const auto limit = limit_in([&] {
    result.reason = find_repairs(game, wanted, findings, budget);
    result.status = result.repairs.empty() ? Status::unsolvable : Status::solved;
  });
  if (limit) result.reason = limit->what();
  if (const auto nearest = findings.nearest_difficulty(); nearest && limit && findings.empty()) {
    result.reason += fmt::format(" (the nearest difficulty found is {:.2f})", *nearest);
  }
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
  if (repair.solution.status == Status::solved) restate_par(level.name, repair.solution.moves);
  return level;
}

}  // namespace carom
