#include "carom/solutions.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "carom/error.hpp"
#include "search/best_first.hpp"
#include "solve/explain.hpp"
#include "solve/general.hpp"
#include "solve/robots/robots.hpp"
#include "solve/robots/solver.hpp"
#include "solve/terrain/terrain.hpp"

namespace carom {
namespace {

using search::BestFirst;
using search::never;
using Successor = search::StepSpace::Successor;

/// Tells a route that is new from one that only has the pieces take turns differently.
class Interleavings {
 public:
  /// For each piece, a number that stands for its directions so far.
  using Histories = std::array<std::uint32_t, max_pieces>;

  explicit Interleavings(Budget& budget) : numbers_(budget), seen_(budget) {}

  /// Adds the move. False if the same histories have led to the same position before, since all
  /// that can follow has then been listed. Every win counts as one position.
  bool extend(Histories& histories, Move move, BestFirst::Id label, const Successor& next) {
    std::uint32_t& history = histories[move.piece];
    history = numbers_.try_emplace({history, move.direction}, numbers_.size() + 1).first->second;
    if (next.step.outcome == Outcome::won) return seen_.insert({histories, 0, {}}).second;
    return seen_.insert({histories, label, next.movers.pieces}).second;
  }

 private:
  using Extension = std::pair<std::uint32_t, Direction>;
  using Arrival = std::tuple<Histories, BestFirst::Id, std::array<Cell, max_pieces>>;

  std::map<Extension, std::uint32_t, std::less<>,
           BudgetAllocator<std::pair<const Extension, std::uint32_t>>>
      numbers_;
  std::set<Arrival, std::less<>, BudgetAllocator<Arrival>> seen_;
};

/// After each of its moves, an optimal route is at a label with just that many. So a pass back over
/// the labels finds the least weight with which each can finish, and the listing meets no dead end.
class OptimalRoutes {
 public:
  OptimalRoutes(const Game& game, const Result& best, search::LowerBound& bound, Pieces pieces,
                Budget& budget)
      : game_(game), budget_(budget), search_(game, bound, budget, pieces), to_finish_(budget) {
    const std::int64_t weight = game.rules().minimize != Minimize::moves
                                    ? minimised(game.rules(), best)
                                    : game.rules().max_breaks;
    if (best.moves >= never) throw LimitReached(LimitReached::Cause::memory);
    most_ = {static_cast<std::uint32_t>(best.moves),
             static_cast<std::uint32_t>(std::min<std::int64_t>(weight, never - 1))};
    search_.exhaust(most_);
    weigh_finishes();
  }

  void list(std::int64_t most, Solutions& solutions);

 private:
  /// The label that a move leads to, and the least weight of that move and a finish from there.
  std::pair<BestFirst::Id, std::int64_t> follow(BestFirst::Id from, const Successor& next) {
    const search::Node node = next.step.legal() ? search_.space().find(next) : search::no_node;
    if (node == search::no_node) return {BestFirst::no_label, never};
    const BestFirst::Id to = search_.find(node, search_.labels()[from].score.moves + 1);
    if (to == BestFirst::no_label) return {to, never};
    return {to, std::int64_t{search_.space().weight(next.step)} + to_finish_[to]};
  }

  void weigh_finishes() {
    const std::span<const BestFirst::Label> labels = search_.labels();
    BudgetVector<BestFirst::Id> order(labels.size(), budget_);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater<>(),
                      [&](BestFirst::Id id) { return labels[id].score.moves; });
    to_finish_.assign(labels.size(), never);
    Ticker ticker(budget_, 1024);
    for (const BestFirst::Id id : order) {
      ticker.tick();
      if (search_.space().won()[labels[id].node] != 0) {
        if (labels[id].score.moves == most_.moves) to_finish_[id] = 0;
        continue;
      }
      for (const Successor& next : search_.space().successors(labels[id].node)) {
        to_finish_[id] = std::min<std::int64_t>(to_finish_[id], follow(id, next).second);
      }
    }
  }

  const Game& game_;
  Budget& budget_;
  search::Score most_;
  BestFirst search_;
  BudgetVector<std::uint32_t> to_finish_;
};

void OptimalRoutes::list(std::int64_t most, Solutions& solutions) {
  /// A move that some optimal route makes, and how things then stand.
  struct Branch {
    std::size_t moves;
    Move move;
    BestFirst::Id label;
    std::int64_t weight;
    Successor next;
    Interleavings::Histories histories;
  };
  BudgetVector<Branch> untried(budget_);
  const auto branch = [&](const Branch& from) {
    const std::span<const Successor> all =
        search_.space().successors(search_.labels()[from.label].node, from.next.movers);
    const auto known = std::ssize(untried);
    for (std::size_t move = 0; move < all.size(); ++move) {
      const auto [to, weight] = follow(from.label, all[move]);
      if (from.weight + weight > most_.weight) continue;
      untried.push_back({from.moves + 1, game_.moves()[move], to,
                         from.weight + search_.space().weight(all[move].step), all[move],
                         from.histories});
    }
    std::ranges::sort(untried.begin() + known, untried.end(), std::greater<>(), &Branch::move);
  };

  const bool takes_turns = game_.moves().size() > all_directions.size();
  Interleavings interleavings(budget_);
  Ticker ticker(budget_, 1024);
  Route route;
  for (branch({.next = {game_.start()}}); !untried.empty();) {
    ticker.tick();
    Branch top = untried.back();
    untried.pop_back();
    if (takes_turns && !interleavings.extend(top.histories, top.move, top.label, top.next))
      continue;
    route.resize(top.moves);
    route.back() = top.move;
    if (top.next.step.outcome != Outcome::won) {
      branch(top);
    } else if (std::ssize(solutions.routes) < most) {
      budget_.charge(3 * sizeof(Route) + heap_bytes(route));
      solutions.routes.push_back(route);
    } else {
      solutions.capped = true;
      return;
    }
  }
}

Solutions find_all(const Game& game, std::int64_t most, Budget& budget) {
  if (game.is_won(game.start())) return {.result = {.status = Status::solved}, .routes = {Route{}}};
  budget.raise_lower_bound(least_of_any_route(game));

  std::optional<robots::Solver> solver;
  if (robots::handles(game)) solver.emplace(game, budget);
  Solutions solutions{.result = solver ? solver->result(Want::route) : run_engine(game, budget)};
  if (solutions.result.status == Status::unsolvable) {
    solutions.result.reason = explain_unsolvable(game, budget);
    return solutions;
  }
  budget.raise_lower_bound(minimised(game.rules(), solutions.result));
  if (game.has_terrain()) {
    terrain::list_routes(game, most, budget, solutions);
    return solutions;
  }
  const std::unique_ptr<search::LowerBound> bound =
      solver ? solver->optimal_routes() : general::best_bound(game, budget);
  // The solver leaves out pieces that are shut away, so its bound must know which those are.
  const Pieces pieces = solver ? Pieces::named : Pieces::folded;
  OptimalRoutes(game, solutions.result, *bound, pieces, budget).list(most, solutions);
  return solutions;
}

}  // namespace

Solutions solve_all(const Level& level, const SolutionsOptions& options) {
  if (options.max_solutions < 1) throw Error("the most solutions to list must be at least 1");
  const Game game(level);
  Budget budget(options.control);
  Solutions solutions;
  if (const auto limit =
          limit_in([&] { solutions = find_all(game, options.max_solutions, budget); })) {
    solutions = {.result = at_limit(budget, *limit)};
  }
  return solutions;
}

}  // namespace carom
