// The two searches of the slide engine: by moves and by distance.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <tuple>

#include "solve/engine.hpp"
#include "solve/memory.hpp"
#include "solve/slide/slider.hpp"

namespace carom::slide {

class Search {
 public:
  Search(const Game& game, Tracks& tracks, Budget& budget);

  /// Calls `reached(state, value)` once for each state short of a win, in order of the minimised
  /// number. The result has its numbers; route() then gives its route.
  template <class Reached>
  Result run(Reached reached) {
    if (game_.rules().minimize == Minimize::distance) return by_distance(reached);
    return slider_.is_plain() ? by_moves<true>(reached) : by_moves<false>(reached);
  }

  /// Adds the route to what run() found.
  void add_route(Result& result);

 private:
  struct Node {
    Cell at;
    std::uint32_t parent;
    Direction direction;
    Axes axes;

    [[nodiscard]] State state() const { return {at, axes}; }
  };

  /// Whether the state is new.
  bool see(State state) {
    const std::uint64_t bit =
        static_cast<std::uint64_t>(std::int64_t{state.at.row} * cols_ + state.at.col)
            << axes_bits_ |
        state.axes;
    std::uint64_t& word = seen_[bit / 64];
    const std::uint64_t before = word;
    word |= std::uint64_t{1} << (bit % 64);
    return word != before;
  }

  std::uint32_t add_node(State state, std::uint32_t parent, Direction direction) {
    if (size_ == nodes_.size()) [[unlikely]] {
      grow_nodes();
    }
    nodes_[size_] = {state.at, parent, direction, state.axes};
    return size_++;
  }
  void grow_nodes();

  template <bool Plain, class Reached>
  Result by_moves(Reached reached);
  template <bool Plain>
  bool expand(std::uint32_t index);
  template <class Reached>
  Result by_distance(Reached reached);

  const Game& game_;
  Budget& budget_;
  Slider slider_;
  std::int64_t cols_;
  unsigned axes_bits_;
  ZeroedArray<std::uint64_t> seen_;
  ZeroedArray<Node> nodes_;
  std::uint32_t size_ = 0;
  std::uint32_t winner_ = 0;
};

/// Returns whether a move from this node wins.
template <bool Plain>
[[gnu::always_inline]] inline bool Search::expand(std::uint32_t index) {
  const Node node = nodes_[index];
  const auto wins = [&](Direction direction) __attribute__((always_inline)) {
    const Slide slide =
        Plain ? slider_.plain(node.state(), direction) : slider_.any(node.state(), direction);
    if (slide.distance == 0 || !(slide.won || see(slide.end))) return false;
    winner_ = add_node(slide.end, index, direction);
    return slide.won;
  };
  // Among plain blocks only a turn is worth trying: straight on is blocked, and going back ends
  // where the piece could already go from the cell that it came from.
  const bool both = !Plain || index == 0;
  if ((both || !is_vertical(node.direction)) && (wins(Direction::up) || wins(Direction::down))) {
    return true;
  }
  return (both || is_vertical(node.direction)) && (wins(Direction::left) || wins(Direction::right));
}

template <bool Plain, class Reached>
Result Search::by_moves(Reached reached) {
  see(nodes_[0].state());
  const std::int64_t max_moves = game_.rules().max_moves;
  std::int64_t moves = 0;
  std::uint32_t layer_end = 1;
  for (std::uint32_t index = 0; index < size_; ++index) {
    if (index == layer_end) {
      ++moves;
      layer_end = size_;
    }
    if (constexpr std::uint32_t period = Plain ? 8192 : 256; index % period == period - 1) {
      budget_.raise_lower_bound(moves + 1);
      budget_.poll(period);
    }
    reached(nodes_[index].state(), moves);
    if (moves < max_moves && expand<Plain>(index)) {
      return {.status = Status::solved, .moves = moves + 1};
    }
  }
  return no_route();
}

template <class Reached>
Result Search::by_distance(Reached reached) {
  using Entry = std::tuple<std::int64_t, std::int64_t, std::uint32_t, bool>;
  std::priority_queue<Entry, BudgetVector<Entry>, std::greater<>> open{
      std::greater<>(), BudgetVector<Entry>(budget_)};
  open.emplace(0, 0, 0, false);
  Ticker ticker(budget_, 256);
  while (!open.empty()) {
    const auto [distance, moves, index, won] = open.top();
    open.pop();
    if (won) {
      winner_ = index;
      return {.status = Status::solved, .moves = moves, .distance = distance};
    }
    const State state = nodes_[index].state();
    if (!see(state)) continue;
    budget_.raise_lower_bound(distance);
    ticker.tick();
    reached(state, distance);
    for (const Direction direction : all_directions) {
      const Slide slide =
          slider_.is_plain() ? slider_.plain(state, direction) : slider_.any(state, direction);
      if (slide.distance == 0) continue;
      open.emplace(distance + slide.distance, moves + 1, add_node(slide.end, index, direction),
                   slide.won);
    }
  }
  return no_route();
}

}  // namespace carom::slide
