// Least costs over a graph: from the start, and on to a win.
#pragma once

#include <array>
#include <cstdint>

#include "search/graph.hpp"

namespace carom::search {

/// The weight in the high half and the moves in the low, so that costs add and compare as
/// optima do.
using Cost = std::int64_t;
/// Three of them still add without overflow.
inline constexpr Cost no_way = Cost{1} << 61;

constexpr Cost cost_of_move(std::uint32_t weight) { return (Cost{weight} << 32) + 1; }
constexpr std::int64_t weight_in(Cost cost) { return cost >> 32; }
constexpr std::int64_t moves_in(Cost cost) { return cost & 0xFFFF'FFFF; }

struct Costed {
  Cost cost;
  Node node;
};

/// The queue of Dijkstra's search. Moves of one weight arrive already in order, so only those
/// that weigh more than 1 need a heap.
class CostQueue {
 public:
  explicit CostQueue(Budget& budget) : lanes_{Lane(budget), Lane(budget)}, heap_(budget) {}

  /// `entry` lies one move of this weight past the entry last taken, or past one that costs more.
  void push(Costed entry, std::uint32_t weight);
  /// Takes the cheapest entry, if there is one.
  bool pop(Costed& entry);
  void clear();

 private:
  struct Lane {
    explicit Lane(Budget& budget) : entries(budget) {}
    [[nodiscard]] Cost front() const { return head < entries.size() ? entries[head].cost : no_way; }

    BudgetVector<Costed> entries;
    std::size_t head = 0;
  };

  std::array<Lane, 2> lanes_;
  BudgetVector<Costed> heap_;
};

/// For each node the least cost from the start, or no_way. `max_moves` is not heeded.
[[nodiscard]] BudgetVector<Cost> costs_from_start(const Graph& graph);
/// For each node the least cost on to a win, or no_way.
[[nodiscard]] BudgetVector<Cost> costs_to_win(const Graph& graph);
/// The same with no weights.
[[nodiscard]] BudgetVector<Cost> moves_to_win(const Graph& graph);

/// The least of `costs` over the won positions.
[[nodiscard]] Cost least_win(const Graph& graph, std::span<const Cost> costs);

}  // namespace carom::search
