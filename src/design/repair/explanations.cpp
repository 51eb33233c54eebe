// The DemandCheck's conflicts. All rest on one fact: a move that touches no edited cell is the same
// move after the edits.

#include <algorithm>

#include "design/repair/demand_check.hpp"
#include "model/step.hpp"

namespace carom::repairing {
namespace {

using search::Arc;
using search::no_arc;
using search::no_node;

// Further routes or traps narrow the choice too little to pay for themselves.
constexpr int most_witnesses = 4;
// Play with this many positions has several pieces, and touches nearly every cell.
constexpr search::Node most_positions_to_touch = 5000;

}  // namespace

// Adds the cells that could change the first `depth` moves of play.
void DemandCheck::touch_play(std::int64_t depth, CellSet& cells) {
  if (!graph_.grow(depth, lone_ ? no_node : most_positions_to_touch)) {
    cells |= draft_.editable();
    return;
  }
  for (Node node = 0; node < graph_.nearer_than(depth); ++node) space_->touch_all(node, cells);
}

void DemandCheck::touch_route(const Route& route, CellSet& cells) const {
  Position position = game_.start();
  std::vector<Event> events;
  for (const Move move : route) step(game_, position, move, &events);
  for (const Event& event : events) cells.insert(draft_.grid().spot(event.at));
}

void DemandCheck::touch_way_to(Node node, CellSet& cells) const {
  for (Arc arc = graph_.way_in(node); arc != no_arc; arc = graph_.way_in(graph_.source(arc))) {
    touch(arc, cells);
  }
}

// Adds all that play touches from a trap on, and marks the positions as seen by it.
void DemandCheck::touch_onward(Node trap, CellSet& cells) {
  pending_.assign(1, trap);
  seen_by_[trap] = trap;
  while (!pending_.empty()) {
    const Node node = pending_.back();
    pending_.pop_back();
    space_->touch_all(node, cells);
    for (Arc arc = graph_.first_arc(node); arc < graph_.end_arc(node); ++arc) {
      const Node next = graph_.target(arc);
      if (next != no_node && std::exchange(seen_by_[next], trap) != trap) pending_.push_back(next);
    }
  }
}

// Puts the cells of each of a few other shortest routes in route_cells_, and calls `visit`.
template <class Visit>
void DemandCheck::for_each_rival(std::int64_t par, Visit visit) {
  const Node win = graph_.first_win();
  int wanted = most_witnesses;
  for (Node node = win + 1; node < graph_.nearer_than(par + 1); ++node) {
    if (!graph_.won(node)) continue;
    route_cells_.clear();
    touch_way_to(node, route_cells_);
    visit();
    if (--wanted == 0) return;
  }
  for (Node join = win; join != 0; join = graph_.source(graph_.way_in(join))) {
    const Arc other = graph_.other_way_in(join);
    if (other == no_arc) continue;
    route_cells_.clear();
    for (Node node = win; node != join; node = graph_.source(graph_.way_in(node))) {
      touch(graph_.way_in(node), route_cells_);
    }
    touch(other, route_cells_);
    touch_way_to(graph_.source(other), route_cells_);
    visit();
    if (--wanted == 0) return;
  }
}

// A new wall never opens a way to a walker.
void DemandCheck::keep_helpful(CellSet& cells) const {
  if (game_.has_simple_routes()) cells &= draft_.walls();
}

void DemandCheck::add_union(const CellSet& a, const CellSet& b, Conflicts& conflicts) {
  both_ = a;
  both_ |= b;
  conflicts.add(both_);
}

// A new route must differ both from what play can do now, and from what can win now.
void DemandCheck::explain_too_long(Conflicts& conflicts) {
  const std::int64_t most = game_.rules().max_moves;
  ahead_.clear();
  touch_play(most, ahead_);
  keep_helpful(ahead_);
  conflicts.add(ahead_);
  if (!approaches_) return;
  behind_.clear();
  approaches_->find(most, behind_);
  conflicts.add(behind_);
}

// Every route that is too short must be broken.
void DemandCheck::explain_too_short(std::int64_t par, Conflicts& conflicts) {
  route_cells_.clear();
  if (breadth_first_) {
    touch_way_to(graph_.first_win(), route_cells_);
    conflicts.add(route_cells_);
    for_each_rival(par, [&] { conflicts.add(route_cells_); });
    return;
  }
  touch_route(route_, route_cells_);
  conflicts.add(route_cells_);
}

// One of two optimal routes must be broken, unless a shorter route takes their place.
void DemandCheck::explain_second_route(std::int64_t par, Conflicts& conflicts) {
  const bool may_shorten = par > demands_.min_moves.value_or(0);
  ahead_.clear();
  if (may_shorten) touch_play(par - 1, ahead_);
  keep_helpful(ahead_);
  if (sprawls_) {
    touch_route(route_, ahead_);
    touch_route(*rival_, ahead_);
    conflicts.add(ahead_);
    return;
  }
  touch_way_to(graph_.first_win(), ahead_);

  const bool look_behind = may_shorten && approaches_;
  if (look_behind) {
    behind_.clear();
    approaches_->find(par - 1, behind_);
    touch_way_to(graph_.first_win(), behind_);
  }
  for_each_rival(par, [&] {
    add_union(route_cells_, ahead_, conflicts);
    if (look_behind) add_union(route_cells_, behind_, conflicts);
  });
}

// Some move must change that the aimless player has time to make.
void DemandCheck::explain_difficulty(Conflicts& conflicts) {
  ahead_.clear();
  touch_play(analysis::patience * graph_.depth(graph_.first_win()), ahead_);
  conflicts.add(ahead_);
}

// The way to a death must be broken, or the move itself.
void DemandCheck::explain_death(Conflicts& conflicts) {
  const Arc death = search::first_death(graph_, *space_);
  route_cells_.clear();
  touch_way_to(graph_.source(death), route_cells_);
  touch(death, route_cells_);
  conflicts.add(route_cells_);
}

// The way into each trap must be broken, or a way out of it made.
void DemandCheck::explain_traps(std::span<const Node> traps, Conflicts& conflicts) {
  if (approaches_) {
    behind_.clear();
    approaches_->find(unlimited, behind_);
  }
  seen_by_.assign(graph_.size(), no_node);
  int wanted = most_witnesses;
  for (const Node trap : traps) {
    if (seen_by_[trap] != no_node) continue;
    route_cells_.clear();
    touch_way_to(trap, route_cells_);
    ahead_.clear();
    touch_onward(trap, ahead_);
    keep_helpful(ahead_);
    add_union(route_cells_, ahead_, conflicts);
    if (approaches_) add_union(route_cells_, behind_, conflicts);
    if (--wanted == 0 || conflicts.exhausted()) return;
  }
}

}  // namespace carom::repairing
