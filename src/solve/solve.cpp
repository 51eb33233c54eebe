#include "carom/solve.hpp"

#include <utility>

#include "carom/error.hpp"
#include "model/board_planes.hpp"
#include "model/checks.hpp"
#include "model/play.hpp"
#include "solve/blocks/blocks.hpp"
#include "solve/engine.hpp"
#include "solve/explain.hpp"
#include "solve/field.hpp"
#include "solve/slide/slide.hpp"
#include "solve/straighten.hpp"
#include "solve/walk/walk.hpp"

namespace carom {
namespace {

Result only_the_count(const Game& game, const Result& result) {
  Result bare{.status = Status::solved};
  if (game.rules().minimize == Minimize::cost)
    return {.status = Status::solved, .cost = result.cost};
  const Minimize asked = game.level().settings.minimize.value_or(game.rules().minimize);
  (asked == Minimize::moves    ? bare.moves
   : asked == Minimize::breaks ? bare.breaks
   : asked == Minimize::pushes ? bare.pushes
                               : bare.distance) = minimised(game.rules(), result);
  return bare;
}

/// All that lies between a public call and an engine.
template <class Engine>
Result answer(const Game& game, const SolveOptions& options, Engine engine) {
  Budget budget(options.control);
  if (options.straight) check_can_straighten(game);
  if (game.is_won(game.start())) return {.status = Status::solved};
  budget.raise_lower_bound(least_of_any_route(game));
  Result result;
  const auto limit = limit_in([&] {
    result = engine(game, budget, options.count_only ? Want::count : Want::route);
    if (options.count_only) {
      result = result.status == Status::solved ? only_the_count(game, result) : no_route();
    } else if (result.status == Status::unsolvable) {
      result.reason = explain_unsolvable(game, budget);
    } else if (options.straight) {
      straighten(game, result.route, budget);
    }
  });
  if (limit) return at_limit(budget, *limit);
  return result;
}

Result run_for_any_tie(const Game& game, Budget& budget, Want want) {
  if (blocks::handles(game)) return blocks::solve(game, budget, blocks::Tie::any);
  return run_engine(game, budget, want);
}

}  // namespace

Result solve(const Level& level, const SolveOptions& options) {
  return answer(Game(level), options, run_for_any_tie);
}

Result Playthrough::solve(const SolveOptions& options) const {
  return answer(impl_->game.resumed(impl_->play.position, impl_->play.moves), options,
                run_for_any_tie);
}

struct Solver::Impl {
  Result solve(Cell from, std::span<const Cell> goals, const SolveOptions& options) {
    level.pieces[0].at = from;
    level.goals.resize(goals.size());
    for (std::size_t goal = 0; goal < goals.size(); ++goal) level.goals[goal].at = goals[goal];
    return answer(Game(level), options, [&](const Game& game, Budget& budget, Want want) {
      if (terrain::handles(game)) return terrain.solve(game, budget);
      if (slide::handles(game)) return slide.solve(game, budget, want);
      if (walk::handles(game)) return walk.solve(game, budget, want);
      return run_engine(game, budget, want);
    });
  }

  void update(Cell at) {
    slide.update(level.board, at);
    terrain.update(at);
  }

  Level level;
  terrain::Workspace terrain;
  slide::Workspace slide;
  walk::Workspace walk;
};

Solver::Solver(Level level) : impl_(std::make_unique<Impl>()) {
  check_board_size(level.board.rows(), level.board.cols());
  check_one_piece(level, "a query");
  level.goals.clear();
  check_rules(level);
  level.pieces.resize(1);
  impl_->level = std::move(level);
}

Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Result Solver::solve(Cell from, Cell to, const SolveOptions& options) {
  return impl_->solve(from, {&to, 1}, options);
}

Result Solver::solve_nearest(Cell from, const std::vector<Cell>& goals,
                             const SolveOptions& options) {
  if (goals.empty()) throw Error("a query needs at least one goal", {}, ErrorKind::no_goal);
  return impl_->solve(from, goals, options);
}

Field Solver::distance_field(const std::vector<Cell>& sources, const FieldOptions& options) {
  return field_from(impl_->level, sources, options, impl_->terrain);
}

void Solver::set_tile(Cell at, Tile tile) {
  Board& board = impl_->level.board;
  if (board.tile(at) == tile) return;
  board.set_tile(at, tile);
  impl_->update(at);
}

void Solver::set_cost(Cell at, double cost) {
  if (is_wall_cost(cost)) {
    set_tile(at, Tile::wall);
    return;
  }
  Level& level = impl_->level;
  check_cost(cost, at);
  if (!has_terrain(level)) {
    // A copy is tried, so that a refusal changes nothing.
    Level costly = level;
    costly.board.set_tile(at, Tile::floor);
    costly.board.set_cost(at, cost);
    check_terrain(costly);
    level.board = std::move(costly.board);
  } else {
    level.board.set_cost(at, cost);
    level.board.set_tile(at, Tile::floor);
  }
  impl_->update(at);
}

const Board& Solver::board() const noexcept { return impl_->level.board; }

}  // namespace carom
