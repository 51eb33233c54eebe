#include "design/analyze/graph.hpp"

#include <algorithm>

namespace carom::analysis {
namespace {

constexpr std::size_t usual_size = 128;
constexpr Node poll_period = 1U << 16U;

}  // namespace

Graph::Graph(const Game& game, Space& space, Budget& budget)
    : game_(game),
      space_(space),
      budget_(budget),
      ticker_(budget),
      fan_out_(static_cast<std::uint32_t>(game.moves().size())),
      weighted_(game.rules().minimize != Minimize::moves),
      arrivals_(budget),
      targets_(budget),
      weights_(budget) {
  arrivals_.reserve(usual_size);
  restart();
}

void Graph::restart() {
  space_.restart();
  arrivals_.assign(1, {});
  expanded_ = 0;
  first_win_ = won(0) ? 0 : no_node;
}

bool Graph::grow(std::int64_t depth, Node most) {
  arrivals_.resize(space_.size());
  while (expanded_ < size() && arrivals_[expanded_].depth < depth) {
    if (size() >= most) return false;
    expand_next();
  }
  return true;
}

void Graph::grow_to_win(std::int64_t depth) {
  while (first_win_ == no_node && expanded_ < size() && arrivals_[expanded_].depth < depth) {
    expand_next();
  }
  if (first_win_ != no_node) grow(arrivals_[first_win_].depth);
}

void Graph::make_room(std::size_t arcs) {
  constexpr std::size_t most_arcs = std::size_t{1} << 31U;
  if (arcs > most_arcs) throw LimitReached(LimitReached::Cause::memory);
  // The vector doubles its capacity; filling it in small steps keeps a stop request prompt.
  const std::size_t size = arcs + std::clamp(arcs, usual_size * 4, std::size_t{poll_period});
  targets_.resize(size);
  if (weighted_) weights_.resize(size);
}

void Graph::expand_next() {
  ticker_.tick();
  ++work_;
  const Node node = expanded_;
  const Arc first = first_arc(node);
  const Arc end = first + fan_out_;
  if (end > targets_.size()) make_room(end);
  if (won(node)) {
    std::fill_n(&targets_[first], fan_out_, no_node);
    ++expanded_;
    return;
  }
  space_.expand(node, &targets_[first], weighted_ ? &weights_[first] : nullptr);
  const std::uint32_t depth = arrivals_[node].depth + 1;
  for (Arc arc = first; arc < end; ++arc) {
    const Node next = targets_[arc];
    if (next == no_node) continue;
    if (next == size()) {
      arrivals_.push_back({depth, arc, no_arc});
      if (first_win_ == no_node && won(next)) first_win_ = next;
    } else if (arrivals_[next].depth == depth) {
      arrivals_[next].other_way_in = arc;
    }
  }
  ++expanded_;
}

Route Graph::route_to(Node node) const {
  Route route(depth(node));
  for (Arc arc = way_in(node); arc != no_arc; arc = way_in(source(arc))) {
    route[depth(source(arc))] = game_.moves()[move(arc)];
  }
  return route;
}

void Graph::touch_all(Node node, CellSet& cells) const {
  if (won(node)) return;
  if (node % 4096 == 4095) budget_.poll();
  for (std::size_t move = 0; move < fan_out_; ++move) space_.touch(node, move, cells);
}

void Inflow::build(const Graph& graph) {
  const Arc arcs = graph.first_arc(graph.expanded());
  first_.assign(graph.size(), no_arc);
  next_.resize(arcs);
  for (Arc arc = 0; arc < arcs; ++arc) {
    if (arc % poll_period == poll_period - 1) graph.budget().poll();
    const Node target = graph.target(arc);
    if (target != no_node) next_[arc] = std::exchange(first_[target], arc);
  }
}

std::span<const Node> Traps::find(const Graph& graph) {
  inflow_.build(graph);
  can_win_.assign(graph.size(), 0);
  nodes_.clear();
  nodes_.reserve(graph.size());
  const auto reach = [&](Node node) {
    if (std::exchange(can_win_[node], 1) == 0) nodes_.push_back(node);
  };
  for (Node node = 0; node < graph.size(); ++node) {
    if (graph.won(node)) reach(node);
  }
  for (std::size_t done = 0; done < nodes_.size(); ++done) {
    if (done % 4096 == 4095) graph.budget().poll();
    inflow_.for_each(nodes_[done], [&](Arc arc) { reach(graph.source(arc)); });
  }

  nodes_.clear();
  for (Node node = 0; node < graph.size(); ++node) {
    if (can_win_[node] == 0) nodes_.push_back(node);
  }
  return nodes_;
}

}  // namespace carom::analysis
