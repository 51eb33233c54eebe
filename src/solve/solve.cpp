#include "carom/solve.hpp"

#include <fmt/format.h>

#include <utility>

#include "carom/error.hpp"
#include "model/board_planes.hpp"
#include "model/checks.hpp"
#include "model/geometry.hpp"
#include "model/play.hpp"
#include "solve/blocks/blocks.hpp"
#include "solve/engine.hpp"
#include "solve/explain.hpp"
#include "solve/general.hpp"
#include "solve/slide/slide.hpp"
#include "solve/walk/walk.hpp"
#include "support/memory.hpp"

namespace carom {
namespace {

Result only_the_count(const Game& game, const Result& result) {
  Result bare{.status = Status::solved};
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
  if (game.is_won(game.start())) return {.status = Status::solved};
  budget.raise_lower_bound(least_of_any_route(game));
  Result result;
  const auto limit = limit_in([&] {
    result = engine(game, budget, options.count_only ? Want::count : Want::route);
    if (options.count_only) {
      result = result.status == Status::solved ? only_the_count(game, result) : no_route();
    } else if (result.status == Status::unsolvable) {
      result.reason = explain_unsolvable(game, budget);
    }
  });
  if (limit) return at_limit(budget, *limit);
  return result;
}

Result run_for_any_tie(const Game& game, Budget& budget, Want want) {
  if (blocks::handles(game)) return blocks::solve(game, budget, blocks::Tie::any);
  return run_engine(game, budget, want);
}

void check_one_piece(const Level& level, std::string_view what) {
  if (level.pieces.size() > 1) {
    throw Error(
        fmt::format("{} is for one piece, but the level has {}", what, level.pieces.size()));
  }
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
  Level level;
  slide::Workspace slide;
  walk::Workspace walk;
};

Solver::Solver(Level level) : impl_(std::make_unique<Impl>()) {
  check_board_size(level.board.rows(), level.board.cols());
  check_one_piece(level, "a query");
  level.goals.clear();
  check_rules(level);
  level.pieces.resize(1);
  level.goals.resize(1);
  impl_->level = std::move(level);
}

Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Result Solver::solve(Cell from, Cell to, const SolveOptions& options) {
  impl_->level.pieces[0].at = from;
  impl_->level.goals[0].at = to;
  return answer(Game(impl_->level), options, [&](const Game& game, Budget& budget, Want want) {
    if (slide::handles(game)) return impl_->slide.solve(game, budget, want);
    if (walk::handles(game)) return impl_->walk.solve(game, budget, want);
    return run_engine(game, budget, want);
  });
}

Field distance_field(const Level& level, const Control& control) {
  check_one_piece(level, "a field of distances");
  const Game game(level, Goals::ignored);
  Budget budget(control);
  std::vector<std::int64_t> values;
  const auto limit = limit_in([&] {
    const std::int64_t cells = cell_count(level.board);
    if (std::cmp_greater(cells, values.max_size())) throw LimitReached(LimitReached::Cause::memory);
    const Charge charge(budget, cells * sizeof(std::int64_t));
    values.assign(cells, -1);
    if (walk::handles(game)) {
      walk::fill_field(game, budget, values);
    } else if (slide::handles(game)) {
      slide::fill_field(game, budget, values);
    } else {
      general::fill_field(game, budget, values);
    }
  });
  if (limit) return {.status = Status::limit, .reason = limit->what()};
  return {.status = Status::solved, .values = std::move(values)};
}

}  // namespace carom
