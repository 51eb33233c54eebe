// It works back from the last move that the player has. With t moves left, the chance at a position
// is the weighted mean of the chances, with t - 1 left, where its moves lead. Every move weighs 1
// but the one that turns back, so one sum serves all the last moves of a position.
#include "design/analyze/difficulty.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <type_traits>

#include "search/step_space.hpp"

namespace carom::analysis {
namespace {

using search::Arc;
using search::no_node;
using search::Node;

/// What a move loses of its weight by turning back.
constexpr double reluctance = 0.9;

// The first two slots among the chances.
constexpr std::uint32_t lost_slot = 0;
constexpr std::uint32_t won_slot = 1;
constexpr std::uint32_t first_slot = 4;

/// A chance that may be far below the least double.
struct TinyChance {
  TinyChance(double value = 0, int scale = 0) {  // NOLINT(*-explicit-*)
    mantissa = std::frexp(value, &exponent);
    exponent = value == 0 ? -(1 << 30) : exponent + scale;
  }
  friend TinyChance operator+(TinyChance a, TinyChance b) {
    if (a.exponent < b.exponent) std::swap(a, b);
    return {a.mantissa + std::ldexp(b.mantissa, b.exponent - a.exponent), a.exponent};
  }
  friend TinyChance operator*(TinyChance a, double factor) {
    return {a.mantissa * factor, a.exponent};
  }

  double mantissa;
  int exponent = 0;
};

/// By a series, since the last bits of std::log2 differ between platforms.
double points_for(TinyChance chance) {
  if (chance.mantissa <= 0) return HUGE_VAL;
  const double ratio = (chance.mantissa - 1) / (chance.mantissa + 1);
  double series = 0;
  for (int odd = 25; odd > 0; odd -= 2) series = series * ratio * ratio + 1.0 / odd;
  const double points = -chance.exponent - 2 * ratio * series / std::numbers::ln2;
  return std::max(0.0, std::round(points * 1e9) / 1e9);
}

}  // namespace

void DifficultyMeter::link(const search::Graph& graph, search::BoardSpace& space, Node nodes) {
  const std::uint32_t fan_out = graph.fan_out();
  const bool has_deaths = space.deaths() > 0;
  links_.resize(std::size_t{nodes} * fan_out);
  shares_.resize(links_.size());
  for (Node node = 0; node < nodes; ++node) {
    ticker_.tick(fan_out);
    const Arc first = graph.first_arc(node);
    // For now a share is 1 if its move is considered.
    double considered = 0;
    Arc win = search::no_arc;
    for (std::uint32_t move = 0; move < fan_out; ++move) {
      const Node next = graph.target(first + move);
      const bool moves = next != no_node && next != node;
      const bool dies =
          has_deaths && next == no_node && !graph.won(node) && is_death(space.outcome(node, move));
      if (moves && graph.won(next)) win = first + move;
      links_[first + move] = moves && next < nodes ? first_slot + next * fan_out + move : lost_slot;
      considered += shares_[first + (move ^ 1U)] = moves || dies ? 1 : 0;
    }
    if (win != search::no_arc) {
      std::fill_n(&links_[first], fan_out, won_slot);
      std::fill_n(&shares_[first], fan_out, 1.0);
      considered = fan_out;
    }
    considered = std::max(considered, 1.0);
    if (node == 0) share_at_start_ = 1 / considered;
    for (double& share : shares_.all().subspan(first, fan_out)) {
      share = 1 / (considered - reluctance * share);
    }
  }
}

template <class Chance, class FanOut>
Chance DifficultyMeter::chance_to_win(const search::Graph& graph, FanOut fan_out,
                                      std::int64_t moves, GrowingArray<Chance>& chances) {
  const std::size_t slots = first_slot + links_.size();
  chances.resize(2 * slots);
  std::ranges::fill(chances.all(), Chance{});
  Chance* before = chances.data();
  Chance* after = before + slots;
  before[won_slot] = after[won_slot] = 1;
  const auto sum_at = [&](const std::uint32_t* links) {
    Chance sum = (before[links[0]] + before[links[1]]) + (before[links[2]] + before[links[3]]);
    for (std::uint32_t move = 4; move < fan_out; ++move) sum = sum + before[links[move]];
    return sum;
  };
  const auto note_route = [&](std::size_t made) {
    for (std::size_t move = 0; made < route_.size() && move < fan_out; ++move) {
      points_along_[made * fan_out + move] =
          points_for(before[links_[route_[made] * std::size_t{fan_out} + move]]);
    }
  };
  // With so many moves left, play can be no deeper than the rest.
  for (std::int64_t left = 1; left < moves; ++left, std::swap(before, after)) {
    note_route(static_cast<std::size_t>(moves - left));
    const std::size_t arcs = std::size_t{graph.nearer_than(moves - left + 1)} * fan_out;
    ticker_.tick(static_cast<std::int64_t>(arcs));
    for (std::size_t first = 0; first < arcs; first += fan_out) {
      const Chance sum = sum_at(&links_[first]);
      for (std::size_t up = first; up < first + fan_out; up += 4) {
        const std::uint32_t* links = &links_[up];
        const std::array back{before[links[1]], before[links[0]], before[links[3]],
                              before[links[2]]};
        std::array<Chance, 4> chance;
        for (std::size_t way = 0; way < 4; ++way) {
          chance[way] = (sum + back[way] * -reluctance) * shares_[up + way];
        }
        std::ranges::copy(chance, after + first_slot + up);
      }
    }
  }
  note_route(0);
  return sum_at(links_.data()) * share_at_start_;
}

double DifficultyMeter::measure(search::Graph& graph, search::BoardSpace& space,
                                std::span<const Node> route) {
  route_ = route;
  points_along_.resize(route.size() * graph.fan_out());
  std::ranges::fill(points_along_.all(), HUGE_VAL);
  if (graph.won(0)) return 0;
  graph.grow_to_win(unlimited);
  const std::int64_t moves = patience * graph.depth(graph.first_win());
  graph.grow(moves);
  link(graph, space, graph.nearer_than(moves));
  const std::uint32_t fan_out = graph.fan_out();
  const double chance =
      fan_out == 4
          ? chance_to_win(graph, std::integral_constant<std::uint32_t, 4>(), moves, chances_)
          : chance_to_win(graph, fan_out, moves, chances_);
  // Above this, all that underflowed on the way adds up to less than the last bit.
  if (chance > 0x1p-900) return points_for(chance);
  GrowingArray<TinyChance> tiny(graph.budget());
  return points_for(chance_to_win(graph, fan_out, moves, tiny));
}

double difficulty_of(const Game& game, Budget& budget) {
  search::StepSpace space(game, Breaks::kept, Pieces::named, budget);
  search::Graph graph(space, budget);
  return DifficultyMeter(budget).measure(graph, space);
}

}  // namespace carom::analysis
