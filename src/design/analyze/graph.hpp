// Play as a graph, grown breadth first from the start.
#pragma once

#include <cstdint>
#include <limits>

#include "carom/route.hpp"
#include "design/analyze/space.hpp"

namespace carom::analysis {

/// A move from a position: `node * fan_out + move`.
using Arc = std::uint32_t;
inline constexpr Arc no_arc = std::numeric_limits<Arc>::max();

/// Nodes are in order of depth, and those below expanded() have their arcs.
class Graph {
 public:
  Graph(const Game& game, Space& space, Budget& budget);

  /// Goes back to the start alone, keeping its memory.
  void restart();
  /// Expands every position less than `depth` moves from the start, and any that were added to the
  /// space from outside. Returns false, with the work unfinished, once it holds `most` positions.
  bool grow(std::int64_t depth = unlimited, Node most = no_node);
  /// As grow(), but stops when the first layer that holds a win is complete.
  void grow_to_win(std::int64_t depth);

  [[nodiscard]] Space& space() const { return space_; }
  [[nodiscard]] Budget& budget() const { return budget_; }
  [[nodiscard]] Node size() const { return static_cast<Node>(arrivals_.size()); }
  [[nodiscard]] Node expanded() const { return expanded_; }
  /// How many positions it has expanded in all its life.
  [[nodiscard]] std::int64_t work() const { return work_; }
  [[nodiscard]] bool won(Node node) const { return space_.won(node); }
  /// A won position with the least depth, or no_node.
  [[nodiscard]] Node first_win() const { return first_win_; }

  [[nodiscard]] Arc first_arc(Node node) const { return node * fan_out_; }
  [[nodiscard]] Arc end_arc(Node node) const { return first_arc(node + 1); }
  [[nodiscard]] Node source(Arc arc) const { return fan_out_ == 4 ? arc / 4 : arc / fan_out_; }
  [[nodiscard]] std::size_t move(Arc arc) const { return arc - first_arc(source(arc)); }
  /// no_node if the move is not allowed.
  [[nodiscard]] Node target(Arc arc) const { return targets_[arc]; }
  /// Whether the rules minimise something other than moves. If not, every weight is 0.
  [[nodiscard]] bool weighted() const { return weighted_; }
  [[nodiscard]] std::uint32_t weight(Arc arc) const { return weighted_ ? weights_[arc] : 0; }

  /// The fewest moves from the start.
  [[nodiscard]] std::uint32_t depth(Node node) const { return arrivals_[node].depth; }
  /// The last move of a way there in that many, or no_arc for the start.
  [[nodiscard]] Arc way_in(Node node) const { return arrivals_[node].way_in; }
  /// That of another such way, or no_arc.
  [[nodiscard]] Arc other_way_in(Node node) const { return arrivals_[node].other_way_in; }
  [[nodiscard]] Route route_to(Node node) const;

  void touch(Arc arc, CellSet& cells) const { space_.touch(source(arc), move(arc), cells); }
  /// Adds what every move from a position touches.
  void touch_all(Node node, CellSet& cells) const;

 private:
  struct Arrival {
    std::uint32_t depth = 0;
    Arc way_in = no_arc;
    Arc other_way_in = no_arc;
  };

  void expand_next();
  void make_room(std::size_t arcs);

  const Game& game_;
  Space& space_;
  Budget& budget_;
  Ticker ticker_;
  std::uint32_t fan_out_;
  bool weighted_;
  Node expanded_ = 0;
  Node first_win_ = no_node;
  std::int64_t work_ = 0;
  BudgetVector<Arrival> arrivals_;
  BudgetVector<Node> targets_;
  BudgetVector<std::uint32_t> weights_;
};

/// The arcs into each node of a graph.
class Inflow {
 public:
  explicit Inflow(Budget& budget) : first_(budget), next_(budget) {}

  void build(const Graph& graph);

  template <class Visit>
  void for_each(Node node, Visit visit) const {
    for (Arc arc = first_[node]; arc != no_arc; arc = next_[arc]) visit(arc);
  }

 private:
  BudgetVector<Arc> first_;
  BudgetVector<Arc> next_;
};

/// The positions of a fully grown graph from which no win is possible.
class Traps {
 public:
  explicit Traps(Budget& budget) : inflow_(budget), can_win_(budget), nodes_(budget) {}

  /// In order of depth. They last until the next call.
  std::span<const Node> find(const Graph& graph);

 private:
  Inflow inflow_;
  BudgetVector<std::uint8_t> can_win_;
  BudgetVector<Node> nodes_;
};

}  // namespace carom::analysis
