#include "solve/engine.hpp"

#include <stdexcept>
#include <utility>

#include "model/play.hpp"
#include "solve/blocks/blocks.hpp"
#include "solve/gems/gems.hpp"
#include "solve/general.hpp"
#include "solve/robots/robots.hpp"
#include "solve/shapes/shapes.hpp"
#include "solve/slide/slide.hpp"
#include "solve/terrain/terrain.hpp"
#include "solve/walk/walk.hpp"

namespace carom {

Result run_engine(const Game& game, Budget& budget, Want want) {
  if (game.is_won(game.start())) return {.status = Status::solved};
  if (slide::handles(game)) return slide::solve(game, budget, want);
  if (walk::handles(game)) return walk::solve(game, budget, want);
  if (terrain::handles(game)) return terrain::Workspace().solve(game, budget);
  if (robots::handles(game)) return robots::solve(game, budget, want);
  if (gems::handles(game, budget)) return gems::solve(game, budget);
  if (shapes::handles(game)) return shapes::solve(game, budget);
  if (blocks::handles(game)) return blocks::solve(game, budget, blocks::Tie::fewest_moves);
  return general::solve(game, budget);
}

Result solved_by(const Game& game, Route route) {
  Replay played = replay(game, route);
  if (!played.won) throw std::logic_error("an engine's route does not win: " + played.reason);
  return {.status = Status::solved,
          .moves = played.moves,
          .breaks = played.breaks,
          .distance = played.distance,
          .route = std::move(route),
          .broken = std::move(played.broken),
          .pushes = played.pushes,
          .cost = played.cost};
}

std::int64_t minimised(const RuleSet& rules, const Result& result) {
  if (rules.minimize == Minimize::moves) return result.moves;
  if (rules.minimize == Minimize::cost) return whole_part(result.cost);
  if (rules.minimize == Minimize::pushes) return result.pushes;
  return rules.minimize == Minimize::breaks ? result.breaks : result.distance;
}

}  // namespace carom
