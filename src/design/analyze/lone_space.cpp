#include "design/analyze/lone_space.hpp"

#include <algorithm>

namespace carom::analysis {
namespace {

constexpr LoneSpace::Motion refused(Spot wall = no_spot) { return {{no_spot, 0}, 0, wall}; }

constexpr bool is_deflector(Ground ground) { return ground >= Ground::slash; }

constexpr bool lies_ahead(Spot target, Spot at, Spot step, std::uint32_t run) {
  const std::int64_t offset = std::int64_t{target} - at;
  const std::int64_t stride = static_cast<std::int32_t>(step);
  return offset % stride == 0 && offset / stride > 0 && offset / stride <= run;
}

// Told of `count` cells in a line from `first`.
constexpr auto touch_nothing = [](Spot /*first*/, Spot /*step*/, std::uint32_t /*count*/) {};

Slant slant_of(Ground ground) { return ground == Ground::slash ? Slant::slash : Slant::backslash; }

}  // namespace

bool LoneSpace::handles(const Game& game, const Budget& budget) {
  const RuleSet& rules = game.rules();
  if (game.piece_count() != 1 || rules.rules == Rules::curling) return false;
  if (rules.rules == Rules::tilt && (rules.must_turn || rules.arrive != Arrive::touch))
    return false;
  const auto lets_piece_through = [&](const Deflector& deflector) {
    return deflector.colour == game.level().pieces[0].name;
  };
  const Board& board = game.board();
  if (!Grid::handles(board) || std::ranges::any_of(board.deflectors(), lets_piece_through)) {
    return false;
  }
  constexpr std::size_t small_board = 4096;
  const std::size_t bytes_a_cell = rules.must_turn ? 32 : 8;
  const Layout layout(board);
  return layout.fits() &&
         (layout.size() < small_board || layout.size() < budget.memory_left() / bytes_a_cell);
}

LoneSpace::LoneSpace(const Game& game, Grid& grid, Budget& budget)
    : Space(budget),
      game_(game),
      rules_(game.rules()),
      grid_(grid),
      budget_(budget),
      spots_(grid.layout().size()),
      walls_met_(budget),
      places_(budget),
      nodes_(grid.layout().size() * (rules_.must_turn ? 4 : 1), no_node, budget) {
  constexpr std::size_t usual_size = 128;
  places_.reserve(usual_size);
  won_.reserve(usual_size);
}

void LoneSpace::restart() {
  for (const Place place : places_) nodes_[static_cast<std::size_t>(slot_of(place))] = no_node;
  places_.clear();
  won_.clear();
  add({grid_.layout().spot(game_.start().pieces[0]), 0});
}

Node LoneSpace::add(Place place) {
  const std::uint64_t slot = slot_of(place);
  if (slot >= nodes_.size()) {
    if (slot + spots_ > nodes_.max_size()) throw LimitReached(LimitReached::Cause::memory);
    nodes_.resize(static_cast<std::size_t>((place.tag + 1) * spots_), no_node);
  }
  const Node node = size();
  places_.push_back(place);
  won_.push_back(wins(place) ? 1 : 0);
  nodes_[static_cast<std::size_t>(slot)] = node;
  return node;
}

std::span<const Spot> LoneSpace::walls_met() {
  walls_met_.resize(all_directions.size() * size());
  return walls_met_;
}

template <class Touch>
LoneSpace::Motion LoneSpace::slide(Place from, Direction heading, Touch touch) {
  Place place = from;
  place.tag |= axis_used(heading);
  std::uint32_t distance = 0;
  const Direction first_heading = heading;
  for (std::uint32_t turns = 0;;) {
    const Spot step = grid_.layout().step(heading);
    const std::uint32_t run = grid_.run_ahead(place.at, heading);
    touch(place.at + step, step, run);
    // The only loop that a slide can enter passes through its start.
    const bool may_loop = turns > 0 && heading == first_heading;
    if (may_loop && lies_ahead(from.at, place.at, step, run)) break;
    place.at += run * step;
    distance += run;

    const Spot next = place.at + step;
    const Ground ground = grid_.ground(next);
    if (grid_.halts(next, heading)) {
      const Spot wall = ground == Ground::wall && !grid_.fenced(next, heading) ? next : no_spot;
      touch(wall, step, 1);
      if (distance == 0 || is_deflector(grid_.ground(place.at))) return refused(wall);
      return {place, distance, wall};
    }
    if (ground == Ground::pit || ground == Ground::outside) break;

    place.at = next;
    ++distance;
    touch(next, step, 1);
    if (ground == Ground::rough || (rules_.arrive == Arrive::touch && wins(place))) {
      return {place, distance, no_spot};
    }
    if (may_loop && next == from.at) break;
    if (!is_deflector(ground)) continue;
    heading = deflected(heading, slant_of(ground));
    place.tag |= axis_used(heading);
    if (++turns % 4096 == 0) budget_.poll();
  }
  return refused();
}

template <class Touch>
LoneSpace::Motion LoneSpace::walk(Place from, Direction heading, Touch touch) const {
  const Spot next = from.at + grid_.layout().step(heading);
  const Ground ground = grid_.ground(next);
  if (grid_.fenced(next, heading) || ground == Ground::bedrock || ground == Ground::pit ||
      ground == Ground::outside) {
    return refused();
  }
  touch(next, 0, 1);
  if (ground != Ground::wall) return {{next, from.tag}, 0, no_spot};
  if (rules_.max_breaks == unlimited) return {{next, 0}, 1, next};
  if (from.tag >= rules_.max_breaks) return refused(next);
  return {{next, from.tag + 1}, 1, next};
}

template <class Touch>
LoneSpace::Motion LoneSpace::play(Place from, Direction heading, Touch touch) {
  return rules_.walking() ? walk(from, heading, touch) : slide(from, heading, touch);
}

LoneSpace::Motion LoneSpace::play(Node node, std::size_t move) {
  return play(places_[node], all_directions[move], touch_nothing);
}

void LoneSpace::expand(Node node, Node* targets, std::uint32_t* weights) {
  const Place from = places_[node];
  const std::size_t first = all_directions.size() * node;
  if (notes_walls_ && first >= walls_met_.size()) walls_met_.resize(first + 1024);
#pragma GCC unroll 4
  for (std::size_t move = 0; move < all_directions.size(); ++move) {
    const Motion motion = play(from, all_directions[move], touch_nothing);
    targets[move] = motion.end.at == no_spot ? no_node : node_at(motion.end);
    if (weights != nullptr) weights[move] = motion.weight;
    if (notes_walls_) walls_met_[first + move] = motion.wall;
  }
}

void LoneSpace::touch(Node node, std::size_t move, CellSet& cells) {
  play(places_[node], all_directions[move], [&](Spot at, Spot step, std::uint32_t count) {
    for (; count > 0; --count, at += step) cells.insert(at);
  });
  cells.erase(no_spot);
}

}  // namespace carom::analysis
