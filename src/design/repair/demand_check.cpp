#include "design/repair/demand_check.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "design/analyze/second_route.hpp"
#include "design/demands.hpp"
#include "search/lone_space.hpp"
#include "search/route_count.hpp"
#include "search/step_space.hpp"
#include "solve/engine.hpp"

namespace carom::repairing {
namespace {

using search::LoneSpace;
using search::no_arc;
using search::no_node;

// What a call of the solver counts for in work().
constexpr std::int64_t work_of_solving = 1000;

/// Whatever the edits, is a position no more than a LoneSpace keeps?
bool is_lone(const Game& game, const Demands& demands, const Budget& budget) {
  const bool may_hold_walls = game.rules().walking() && !game.is_reversible();
  return LoneSpace::handles(game, budget) &&
         !((demands.no_traps || demands_difficulty(demands)) && may_hold_walls);
}

std::unique_ptr<search::BoardSpace> make_space(EditedLevel& draft, bool lone, Budget& budget) {
  if (lone) return std::make_unique<LoneSpace>(draft.game(), draft.grid(), budget);
  const Pieces pieces = demands_difficulty(draft.demands()) ? Pieces::named : Pieces::folded;
  return std::make_unique<search::StepSpace>(draft.game(), Breaks::kept, pieces, budget);
}

}  // namespace

DemandCheck::DemandCheck(EditedLevel& draft, Budget& budget)
    : draft_(draft),
      game_(draft.game()),
      demands_(draft.demands()),
      budget_(budget),
      ticker_(budget),
      lone_(is_lone(game_, demands_, budget)),
      space_(make_space(draft, lone_, budget)),
      graph_(*space_, budget),
      breadth_first_(lone_ && !graph_.weighted()),
      traps_(budget),
      meter_(budget),
      route_cells_(draft.board(), budget),
      ahead_(route_cells_),
      behind_(route_cells_),
      both_(route_cells_),
      seen_by_(budget),
      pending_(budget) {
  if (lone_ && Approaches::handles(game_)) approaches_.emplace(draft, budget);
}

// Every judgement starts here. Only a breadth-first search can look past the game's max_moves.
std::optional<std::int64_t> DemandCheck::find_par(std::int64_t most) {
  const std::int64_t work =
      breadth_first_ ? 1 + static_cast<std::int64_t>(draft_.grid().size() / 128) : work_of_solving;
  other_work_ += work;
  ticker_.tick(breadth_first_ ? work : 0);
  graph_.restart();
  if (breadth_first_) {
    graph_.grow_to_win(most);
    if (graph_.first_win() == no_node) return std::nullopt;
    return graph_.depth(graph_.first_win());
  }
  budget_.poll(1);
  Budget solving(budget_, 1);
  Result result = run_engine(game_, solving);
  if (result.status != Status::solved) return std::nullopt;
  route_ = std::move(result.route);
  return result.moves;
}

bool DemandCheck::has_second_route(std::int64_t par) {
  const bool may_sprawl = game_.piece_count() > 1 && !graph_.weighted();
  sprawls_ =
      sprawls_ || !graph_.grow(par, may_sprawl ? analysis::most_positions_to_count : no_node);
  if (sprawls_) {
    other_work_ += work_of_solving;
    rival_ = analysis::second_route(game_, route_, budget_);
    return rival_.has_value();
  }
  if (graph_.weighted()) return search::count_routes(graph_, par).capped() > 1;
  const Node win = graph_.first_win();
  for (Node node = win + 1; node < graph_.nearer_than(par + 1); ++node) {
    if (graph_.won(node)) return true;
  }
  for (Node node = win; node != 0; node = graph_.source(graph_.way_in(node))) {
    if (graph_.other_way_in(node) != no_arc) return true;
  }
  return false;
}

std::span<const search::Node> DemandCheck::find_traps() {
  graph_.grow();
  return traps_.find(graph_);
}

std::int64_t DemandCheck::count_deaths() {
  graph_.grow();
  return space_->deaths();
}

double DemandCheck::gap_in_difficulty(bool meets_the_rest) {
  if (!demands_difficulty(demands_)) return 0;
  const double difficulty = meter_.measure(graph_, *space_);
  other_work_ += graph_.size() * graph_.depth(graph_.first_win()) / 4;
  if (meets_the_rest) near_miss_ = difficulty;
  return difficulty_gap(demands_, difficulty);
}

bool DemandCheck::meets_demands() {
  const std::optional<std::int64_t> par = find_par(game_.rules().max_moves);
  return par && allows_moves(demands_, *par) && (!demands_.unique || !has_second_route(*par)) &&
         (!demands_.no_traps || find_traps().empty()) &&
         (!demands_.no_deaths || count_deaths() == 0) && gap_in_difficulty(true) == 0;
}

bool DemandCheck::explain(Conflicts& conflicts) {
  const std::optional<std::int64_t> par = find_par(game_.rules().max_moves);
  const bool in_range = par && allows_moves(demands_, *par);
  const bool met = in_range && (!demands_.unique || !has_second_route(*par));
  if (!par) {
    explain_too_long(conflicts);
  } else if (!met && graph_.weighted()) {
    // A lighter route may be of any length, so nothing that play touches can be ruled out.
    ahead_.clear();
    touch_play(game_.rules().max_moves, ahead_);
    conflicts.add(ahead_);
  } else if (!in_range) {
    explain_too_short(*par, conflicts);
  } else if (!met) {
    explain_second_route(*par, conflicts);
  }

  if (!met && (!lone_ || conflicts.exhausted())) return false;
  const bool has_deaths = demands_.no_deaths && count_deaths() > 0;
  if (has_deaths) explain_death(conflicts);
  const std::span<const Node> traps = demands_.no_traps ? find_traps() : std::span<const Node>();
  if (!traps.empty() && traps.front() != 0) explain_traps(traps, conflicts);
  if (!met || !traps.empty() || has_deaths) return false;
  if (gap_in_difficulty(true) == 0) return true;
  explain_difficulty(conflicts);
  return false;
}

std::int64_t DemandCheck::distance_from_goal() {
  if (game_.goals().empty()) return 0;
  ahead_.clear();
  for (Node node = 0; node < graph_.size(); ++node) space_->locate(node, ahead_);
  const Cell goal = game_.goals().front().at;
  std::int64_t least = unlimited;
  ahead_.for_each([&](Spot spot) {
    const Cell at = draft_.grid().cell(spot);
    least =
        std::min<std::int64_t>(least, std::abs(at.row - goal.row) + std::abs(at.col - goal.col));
  });
  return least;
}

// Annealing takes a step that adds 1 to this half of the time.
std::int64_t DemandCheck::shortfall() {
  constexpr std::int64_t for_each_fault = 4;
  constexpr double for_each_point = 6;
  const std::optional<std::int64_t> par = find_par(unlimited);
  if (!par) return shortfall_with_no_route + for_each_fault * distance_from_goal();

  const std::int64_t most =
      std::min(demands_.max_moves.value_or(unlimited), game_.rules().max_moves);
  const std::int64_t least = std::min(demands_.min_moves.value_or(0), shortfall_with_no_route / 16);
  std::int64_t faults = std::max({least - *par, *par - most, std::int64_t{0}});
  if (demands_.unique && has_second_route(*par)) {
    const std::int64_t routes = sprawls_ ? 2 : search::count_routes(graph_, *par).capped();
    faults += std::bit_width(static_cast<std::uint64_t>(routes - 1));
  }
  const std::int64_t traps = (demands_.no_traps ? std::ssize(find_traps()) : 0) +
                             (demands_.no_deaths ? count_deaths() : 0);
  const double gap = std::min(gap_in_difficulty(faults + traps == 0), 1e6);
  return for_each_fault * (faults + (traps > 0 ? 1 : 0)) + traps +
         static_cast<std::int64_t>(std::ceil(for_each_point * gap));
}

}  // namespace carom::repairing
