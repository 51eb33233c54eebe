#include "solve/terrain/terrain.hpp"

#include <algorithm>

#include "model/terrain.hpp"
#include "solve/general.hpp"

namespace carom::terrain {
namespace {

constexpr Features known_features(terrain_features, five_tiles, Rules::walk, Arrive::touch,
                                  Edge::wall, Edge::fall, Minimize::moves, Feature::move_cap,
                                  Feature::break_cap, Feature::thin_walls, Feature::other_tiles,
                                  Feature::own_tiles);

bool is_plain_walk(const Game& game, Features known) {
  return game.rules().max_breaks == 0 && game.features().within(known) &&
         Layout::fits(game.board());
}

/// False only if every cell costs 1.
bool has_any_costs(const Board& board) {
  bool found = board.has_costs() && !BoardPlanes::costs(board)->is_blank();
  if (BoardPlanes::table(board)) {
    for_each_tile_in_use(board, [&](Tile, const TileType& type) { found |= type.cost != 1; });
  }
  return found;
}

Result result_of(const Game& game, Route route) {
  const Board& board = game.board();
  CostSum cost;
  if (has_any_costs(board)) {
    Cell at = game.start().pieces[0];
    for (const Move move : route) {
      at = stepped(at, move.direction);
      cost.add(move.direction, board.cost(at));
    }
  } else {
    const auto diagonals = std::ranges::count_if(route, is_diagonal, &Move::direction);
    cost = {static_cast<double>(std::ssize(route) - diagonals), static_cast<double>(diagonals)};
  }
  const std::int64_t moves = std::ssize(route);
  return {.status = Status::solved,
          .moves = moves,
          .distance = moves,
          .route = std::move(route),
          .cost = cost.total()};
}

/// Null if neither suits the costs.
std::unique_ptr<Search> search_by_first_arrival(const Board& board, Diagonal diagonal,
                                                Budget& budget) {
  if (diagonal == Diagonal::never) {
    if (std::unique_ptr<Search> search = make_whole_search(board, budget)) return search;
  }
  return make_arrival_search(board, diagonal, budget);
}

Answer charged_find(Search& search, const Query& query) {
  const Charge held(query.budget, search.bytes());
  return search.find(query);
}

}  // namespace

bool handles(const Game& game) { return game.has_terrain() && is_plain_walk(game, known_features); }

bool handles_field(const Game& game) {
  // A walker ignores deflectors, and a field its goals.
  constexpr Features known(known_features, Feature::deflectors, Win::all, Win::shape);
  const RuleSet& rules = game.rules();
  const bool trades =
      rules.minimize == Minimize::cost && rules.max_moves < cell_count(game.board());
  const bool slides = game.has_mechanics() && !game.board().deflectors().empty();
  return !trades && !slides && is_plain_walk(game, known);
}

CostSearch& Workspace::cost_search(const Game& game, Budget& budget) {
  const RuleSet& rules = game.rules();
  // A board's first cost changes what it minimises.
  const bool by_cost = rules.minimize == Minimize::cost;
  if (std::exchange(by_cost_, by_cost) != by_cost) costs_.reset();
  if (!costs_) costs_ = make_cost_search(game.board(), rules.diagonal, by_cost, budget);
  return *costs_;
}

Answer Workspace::find(const Game& game, Budget& budget) {
  const Board& board = game.board();
  const RuleSet& rules = game.rules();
  const Query query{game.start().pieces[0], game.goals(), budget};
  const bool by_cost = rules.minimize == Minimize::cost;
  const bool weighs = by_cost && has_any_costs(board);
  const bool is_fenced = has_thin_walls(board);

  bool is_square = rules.diagonal == Diagonal::never;
  if (!is_square && by_cost && !weighs && !is_fenced) {
    if (!jumps_) jumps_ = make_jump_search(board, rules.diagonal, budget);
    is_square = !jumps_->has_diagonal_steps();
    if (!is_square && !jumps_->is_noisy()) return charged_find(*jumps_, query);
  }
  if (is_square && !weighs && !features_of(board).has(Feature::other_tiles)) {
    const Game plain = game.under(RuleSet({.rules = Rules::walk}));
    Result result = walk_.solve(plain, budget, Want::route);
    return result.status == Status::solved ? Answer(std::move(result.route)) : std::nullopt;
  }
  if (weighs && !is_fenced) {
    if (!arrivals_) {
      arrivals_ = CostSample(board, true).is_even()
                      ? nullptr
                      : search_by_first_arrival(board, rules.diagonal, budget);
    }
    if (*arrivals_) return charged_find(**arrivals_, query);
  }
  return charged_find(cost_search(game, budget), query);
}

Result Workspace::solve(const Game& game, Budget& budget) {
  Answer route = find(game, budget);
  if (!route) return no_route();
  if (std::ssize(*route) <= game.rules().max_moves) return result_of(game, *std::move(route));
  if (game.rules().minimize == Minimize::moves) return no_route();
  // The cheapest route is too long, so cost must be weighed against moves.
  return general::solve(game, budget);
}

void Workspace::fill_field(const Game& game, FieldQuery query, Field& field) {
  if (game.rules().minimize == Minimize::moves) {
    query.radius = std::min(query.radius, static_cast<double>(game.rules().max_moves));
  }
  CostSearch& search = cost_search(game, query.budget);
  const Charge held(query.budget, search.bytes());
  search.fill(query, field);
}

void Workspace::update(Cell at) {
  if (costs_ && !costs_->update(at)) costs_.reset();
  if (arrivals_ && *arrivals_ && !(*arrivals_)->update(at)) arrivals_.reset();
  if (jumps_ && !jumps_->update(at)) jumps_.reset();
}

}  // namespace carom::terrain
