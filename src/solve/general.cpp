#include "solve/general.hpp"

#include "search/best_first.hpp"
#include "search/block_bound.hpp"
#include "search/goal_sum_bound.hpp"
#include "search/graph.hpp"
#include "search/least_cost.hpp"
#include "search/lone_space.hpp"
#include "search/relaxed_bound.hpp"
#include "solve/robots/robots.hpp"

namespace carom::general {
namespace {

class NoBound final : public search::LowerBound {
 public:
  search::Score operator()(const Movers& /*movers*/) override { return {}; }
};

/// With a position for each cell, a bound saves less than it costs.
Result solve_lone(const Game& game, Budget& budget) {
  Grid grid(game, budget);
  search::LoneSpace space(game, grid, budget);
  search::Graph graph(space, budget);
  graph.grow_to_win(game.rules().max_moves);
  if (graph.first_win() == search::no_node) return no_route();
  return solved_by(game, graph.route_to(graph.first_win()));
}

std::unique_ptr<search::LowerBound> bound_for_pieces(const Game& game, Budget& budget) {
  if (robots::has_bound(game)) return robots::make_bound(game, budget);
  if (search::GoalSumBound::handles(game))
    return std::make_unique<search::GoalSumBound>(game, budget);
  return std::make_unique<search::RelaxedBound>(game, budget);
}

}  // namespace

std::unique_ptr<search::LowerBound> best_bound(const Game& game, Budget& budget) {
  std::unique_ptr<search::LowerBound> bound = bound_for_pieces(game, budget);
  if (!search::BlockBound::handles(game)) return bound;
  return std::make_unique<search::BlockBound>(game, std::move(bound), budget);
}

Result solve(const Game& game, Budget& budget) {
  if (game.is_won(game.start())) return solved_by(game, {});
  if (game.has_terrain()) {
    std::optional<Route> route = search::least_cost_route(game, budget);
    return route ? solved_by(game, std::move(*route)) : no_route();
  }
  if (game.has_mechanics() && game.rules().minimize == Minimize::moves &&
      (!game.rules().walking() || game.rules().max_breaks == 0) &&
      search::LoneSpace::handles(game, budget)) {
    return solve_lone(game, budget);
  }
  const std::unique_ptr<search::LowerBound> bound = best_bound(game, budget);
  std::optional<Route> route = search::BestFirst(game, *bound, budget).find_route();
  return route ? solved_by(game, std::move(*route)) : no_route();
}

void fill_field(const Game& game, Budget& budget, std::span<std::int64_t> values) {
  NoBound bound;
  search::BestFirst search(game, bound, budget);
  search.exhaust({search::never, search::never});
  const bool by_moves = game.rules().minimize == Minimize::moves;
  for (const search::BestFirst::Label& label : search.labels()) {
    const std::int64_t own = by_moves ? label.score.moves : label.score.weight;
    std::int64_t& least =
        values[index_of(game.board(), search.space().movers(label.node).pieces[0])];
    if (least < 0 || own < least) least = own;
  }
}

}  // namespace carom::general
