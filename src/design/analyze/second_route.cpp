#include "design/analyze/second_route.hpp"

#include <vector>

#include "model/step.hpp"
#include "solve/engine.hpp"

namespace carom::analysis {
namespace {

// `rest` is a copy of the level to work on. Its tiles are left as they were.
Result solve_from(const Game& game, const Position& position, std::int64_t max_moves, Level& rest,
                  Budget& budget) {
  for (std::size_t i = 0; i < rest.pieces.size(); ++i) rest.pieces[i].at = position.pieces[i];
  for (const Cell wall : position.broken) rest.board.set_tile(wall, Tile::floor);
  rest.settings.max_moves = max_moves;
  if (rest.settings.max_breaks)
    rest.settings.max_breaks = game.rules().max_breaks - position.breaks;
  Game onward(rest);
  onward.set_start_axes(position.axes);
  budget.poll(1);
  Budget solving(budget, 1);
  Result result = run_engine(onward, solving);
  for (const Cell wall : position.broken) rest.board.set_tile(wall, Tile::wall);
  return result;
}

}  // namespace

std::optional<Route> second_route(const Game& game, const Route& route, Budget& budget) {
  std::vector<Position> before{game.start()};
  for (const Move move : route) {
    before.push_back(before.back());
    step(game, before.back(), move);
  }
  Level rest = game.level();
  // The later the routes part, the shorter the solve.
  for (std::int64_t shared = std::ssize(route) - 1; shared >= 0; --shared) {
    const auto turn = static_cast<std::size_t>(shared);
    for (const Move move : game.moves()) {
      Position position = before[turn];
      if (move == route[turn] || !step(game, position, move).legal()) continue;
      Route other(route.begin(), route.begin() + shared);
      other.push_back(move);
      if (game.is_won(position)) return other;
      const Result onward =
          solve_from(game, position, std::ssize(route) - shared - 1, rest, budget);
      if (onward.status != Status::solved) continue;
      other.insert(other.end(), onward.route.begin(), onward.route.end());
      return other;
    }
  }
  return std::nullopt;
}

}  // namespace carom::analysis
