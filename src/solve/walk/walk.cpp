#include "solve/walk/walk.hpp"

#include <algorithm>
#include <utility>

#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "solve/walk/cell_search.hpp"
#include "solve/walk/patch_search.hpp"

namespace carom::walk {
namespace {

Query query_of(const Game& game, Budget& budget, Want want, Scratch& scratch) {
  const RuleSet& rules = game.rules();
  const Board& board = game.board();
  // A best route enters no cell twice, so larger limits than these cannot bind.
  const std::int64_t walls = board.count(Tile::wall);
  return {.board = board,
          .start = game.start().pieces[0],
          .goals = game.goals(),
          .minimize = rules.minimize,
          .max_moves = rules.max_moves >= cell_count(board) ? unlimited : rules.max_moves,
          .max_breaks = std::min(rules.max_breaks, walls),
          .want = want,
          .budget = budget,
          .scratch = scratch};
}

/// Whether so much of each patch would be off the board that patches lose, in time or in memory.
bool is_narrow(const Query& query) {
  const std::int32_t least_side = query.want == Want::route ? 6 : 4;
  return std::min(query.board.rows(), query.board.cols()) < least_side;
}

Answer without_breaks(const Query& query) {
  return is_narrow(query) ? walk_on_cells(query) : walk_on_patches(query);
}

Answer dig(const Query& query) {
  if (!is_narrow(query)) return dig_on_patches(query);
  return is_strip(query) ? dig_along_strip(query) : dig_on_cells(query);
}

Answer dig_with_route(Query query) {
  query.want = Want::route;
  return dig(query);
}

Answer fewest_breaks(const Query& query) {
  if (query.max_moves == unlimited) return dig(query);
  Answer dug = dig_with_route(query);
  if (!dug || dug->moves <= query.max_moves) return dug;
  query.budget.raise_lower_bound(dug->breaks + 1);
  return trade_off_nearby(query);
}

Answer fewest_moves(Query query) {
  constexpr std::int64_t worth_a_dig = 1024;
  if (cell_count(query.board) <= worth_a_dig) return trade_off(query);

  // A dig costs far less. If it does not settle the level, its route still bounds the moves.
  Answer dug = dig_with_route(query);
  if (!dug) return std::nullopt;
  const bool no_shorter = std::ranges::all_of(
      query.goals, [&](const auto& goal) { return manhattan(query.start, goal.at) >= dug->moves; });
  if (no_shorter || dug->breaks == query.max_breaks) {
    return dug->moves <= query.max_moves ? std::move(dug) : std::nullopt;
  }
  query.max_moves = std::min(query.max_moves, dug->moves);
  return trade_off_nearby(query);
}

Answer search(const Query& query) {
  if (query.goals.empty()) return std::nullopt;
  if (query.board.rows() == 1 || query.board.cols() == 1) return along_line(query);
  if (is_bare_strip(query)) return on_shortened_strip(query, search);
  if (query.max_breaks == 0) return without_breaks(query);
  return query.minimize == Minimize::breaks ? fewest_breaks(query) : fewest_moves(query);
}

std::vector<Cell> broken_by(const Query& query, const Path& path) {
  if (path.breaks == 0) return {};
  const auto breaks = static_cast<std::size_t>(path.breaks);
  const Charge fits(query.budget, path.route.size() * sizeof(Move) + breaks * sizeof(Cell));
  const BitPlane& walls = BoardPlanes::tiles(query.board, Tile::wall);
  std::vector<Cell> broken(breaks);
  Cell* next = broken.data();
  Cell at = query.start;
  for (const Move* move = path.route.data(); next != broken.data() + breaks; ++move) {
    constexpr std::array<Cell, 4> steps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    const Cell step = steps[static_cast<std::size_t>(move->direction)];
    *next = at = {at.row + step.row, at.col + step.col};
    next += static_cast<int>(walls.test(index_of(query.board, at)));
  }
  return broken;
}

}  // namespace

bool handles(const Game& game) {
  return game.rules().walking() && game.features().within(version_1);
}

Result Workspace::solve(const Game& game, Budget& budget, Want want) {
  if (game.is_won(game.start())) return {.status = Status::solved};
  const Query query = query_of(game, budget, want, scratch_);
  Answer best = search(query);
  if (!best) return no_route();
  Result result{.status = Status::solved,
                .moves = best->moves,
                .breaks = best->breaks,
                .distance = best->moves};
  if (want == Want::route) {
    result.broken = broken_by(query, *best);
    result.route = std::move(best->route);
  }
  return result;
}

Result solve(const Game& game, Budget& budget, Want want) {
  return Workspace().solve(game, budget, want);
}

void fill_field(const Game& game, Budget& budget, std::span<std::int64_t> values) {
  Scratch scratch;
  Query query = query_of(game, budget, Want::count, scratch);
  query.goals = {};
  if (query.max_breaks == 0) {
    fill_walk_field(query, values);
  } else if (query.minimize == Minimize::breaks && query.max_moves == unlimited) {
    fill_dig_field(query, values);
  } else {
    fill_trade_off_field(query, values);
  }
}

}  // namespace carom::walk
