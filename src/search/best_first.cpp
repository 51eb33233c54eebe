#include "search/best_first.hpp"

#include <hwy/cache_control.h>
#include <algorithm>
#include <stdexcept>

namespace carom::search {
namespace {

/// Enough for the store to overlap its cache misses.
constexpr std::size_t labels_in_batch = 16;

std::uint32_t capped(std::int64_t limit) {
  return static_cast<std::uint32_t>(std::min<std::int64_t>(limit, never - 1));
}

std::uint32_t sum(std::uint32_t a, std::uint32_t b) {
  if (b >= never - a) throw LimitReached(LimitReached::Cause::memory);
  return a + b;
}

Score operator+(Score a, Score b) { return {sum(a.moves, b.moves), sum(a.weight, b.weight)}; }

}  // namespace

BestFirst::BestFirst(const Game& game, LowerBound& bound, Budget& budget, Pieces pieces)
    : game_(game),
      bound_(bound),
      budget_(budget),
      reads_blocks_(bound.reads_blocks()),
      by_moves_(game.rules().minimize == Minimize::moves),
      trades_(by_moves_ ? game.rules().walking() && game.break_cap_binds()
                        : game.rules().max_moves != unlimited),
      most_{capped(game.rules().max_moves),
            capped(game.rules().walking() && game.rules().weighs_breaks() ? game.rules().max_breaks
                                                                          : unlimited)},
      space_(game, Breaks::forgotten, pieces, budget),
      labels_(budget),
      latest_(budget),
      open_(budget) {
  space_.restart();
  latest_.push_back(no_label);
  add(0, {{}, no_label, 0});
}

BestFirst::Rank BestFirst::rank_of(Score score) const {
  return by_moves_ ? Rank{score.moves} << 32U | score.weight
                   : Rank{score.weight} << 32U | score.moves;
}

bool BestFirst::beats(Score a, Score b) const {
  return trades_ ? a.moves <= b.moves && a.weight <= b.weight : rank_of(a) <= rank_of(b);
}

bool BestFirst::is_beaten(Node node, Score score, Id end) const {
  for (Id id = latest_[node]; id != end; id = labels_[id].earlier) {
    if (beats(labels_[id].score, score)) return true;
    if (!trades_) break;
  }
  return false;
}

BestFirst::Id BestFirst::find(Node node, std::uint32_t moves) const {
  Id id = latest_[node];
  while (id != no_label && labels_[id].score.moves != moves) id = labels_[id].earlier;
  return id;
}

void BestFirst::push(Id id, Rank rank) {
  open_.try_emplace(rank, budget_).first->second.push_back(id);
}

void BestFirst::add(Node node, const Child& child) {
  if (is_beaten(node, child.score, no_label)) return;
  const auto id = static_cast<Id>(labels_.size());
  if (id == no_label) throw LimitReached(LimitReached::Cause::memory);
  labels_.push_back({node, child.score, child.parent, latest_[node]});
  latest_[node] = id;
  push(id, child.rank);
}

// Children past the horizon are not stored. Their parent is expanded again when their turn comes.
void BestFirst::expand(Id id, Rank rank, Rank horizon) {
  const Label label = labels_[id];
  Rank next_turn = no_rank;
  for (const StepSpace::Successor& next : space_.successors(label.node)) {
    if (!next.step.legal()) continue;
    const Score rest = next.step.outcome == Outcome::won ? Score{}
                       : reads_blocks_ ? bound_.among(next.movers, space_.blocks(next))
                                       : bound_(next.movers);
    if (rest.moves == never) continue;
    const Score score = label.score + Score{1, space_.weight(next.step)};
    const Score whole = score + rest;
    if (whole.moves > most_.moves || whole.weight > most_.weight) continue;
    const Rank own = std::max(rank_of(whole), rank);
    if (own > horizon) {
      next_turn = std::min(next_turn, own);
      continue;
    }
    space_.stage(next);
    children_.push_back({score, id, own});
  }
  if (next_turn != no_rank) push(id, next_turn);
}

BestFirst::Id BestFirst::run(bool stops_at_win) {
  // Where several pieces move apart, most children are far worse than their parent.
  const bool is_choosy =
      stops_at_win && !bound_.is_blind() && game_.moves().size() > all_directions.size();
  const Rank leeway = game_.rules().minimize == Minimize::distance ? 4 : 0;
  Ticker ticker(budget_, 1024);
  while (!open_.empty()) {
    const Rank rank = open_.begin()->first;
    BudgetVector<Id>& ties = open_.begin()->second;
    if (stops_at_win) budget_.raise_lower_bound(static_cast<std::int64_t>(rank >> 32U));
    const Rank horizon = is_choosy ? (rank + (leeway << 32U)) | never : no_rank;
    // The latest first, since they are the nearest to a win.
    for (std::size_t taken = 0; taken < labels_in_batch && !ties.empty(); ++taken) {
      const Id id = ties.back();
      ties.pop_back();
      ticker.tick();
      const Label& label = labels_[id];
      if (is_beaten(label.node, label.score, id)) continue;
      if (space_.won()[label.node] == 0) {
        expand(id, rank, horizon);
      } else if (stops_at_win) {
        return id;
      }
    }
    const std::span<const Node> nodes = space_.number_staged();
    while (latest_.size() < space_.size()) latest_.push_back(no_label);
    for (const Node node : nodes) hwy::Prefetch(&latest_[node]);
    for (std::size_t i = 0; i < nodes.size(); ++i) add(nodes[i], children_[i]);
    children_.clear();
    if (ties.empty()) open_.erase(open_.begin());
  }
  return no_label;
}

// A key forgets which piece is which, so the moves are found again with the pieces named.
Route BestFirst::route_to(Id id) {
  std::vector<Id> ids;
  for (; id != 0; id = labels_[id].parent) ids.push_back(id);
  Route route;
  Movers movers = game_.start();
  for (; !ids.empty(); ids.pop_back()) {
    const Label& to = labels_[ids.back()];
    const Label& from = labels_[to.parent];
    const std::span<const StepSpace::Successor> all = space_.successors(from.node, movers);
    const auto made = std::ranges::find_if(all, [&](const StepSpace::Successor& next) {
      return next.step.legal() && space_.find(next) == to.node &&
             from.score.weight + space_.weight(next.step) == to.score.weight;
    });
    if (made == all.end())
      throw std::logic_error("the search made a move that the rules do not have");
    route.push_back(game_.moves()[static_cast<std::size_t>(made - all.begin())]);
    movers = made->movers;
  }
  return route;
}

std::optional<Route> BestFirst::find_route() {
  const Id win = run(true);
  return win == no_label ? std::nullopt : std::optional(route_to(win));
}

void BestFirst::exhaust(Score most) {
  most_ = {std::min(most_.moves, most.moves), std::min(most_.weight, most.weight)};
  run(false);
}

}  // namespace carom::search
