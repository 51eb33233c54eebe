#include "design/generate/sketch_annealer.hpp"

#include <algorithm>

#include "design/generate/draws.hpp"

namespace carom::generating {
namespace {

/// The rise in cost that is accepted half the time, while there are flaws.
constexpr std::int64_t flaw_temperature = 2 * point / 5;
/// The same once there are none, at the start and at the end.
constexpr std::int64_t first_temperature = point / 6;
constexpr std::int64_t last_temperature = point / 12;

}  // namespace

void SketchAnnealer::scatter(Random& random) {
  const Room& room = sketch_.room();
  for (std::size_t token = 0; token < sketch_.tokens(); ++token) sketch_.move(token, no_spot);
  // Many pieces need hemming in, or there are too many positions to score.
  const auto usual = std::ssize(room.wall_spots) *
                     std::min<std::int64_t>(15 + 10 * std::ssize(room.blank.pieces), 50) *
                     random.between(60, 120) / 10'000;
  const std::int64_t walls =
      std::clamp(usual, request_.min_walls.value_or(0), request_.max_walls.value_or(unlimited));
  for (const Spot spot : room.wall_spots) {
    if (room.image_of(spot) < spot) continue;
    const bool is_wall = random.below(static_cast<std::uint32_t>(room.wall_spots.size())) < walls;
    if (is_wall != sketch_.is_wall(spot)) sketch_.flip(spot);
  }
  for (std::size_t token = sketch_.tokens(); token-- > 0;) {
    if (token >= sketch_.first_thing()) {
      sketch_.set_tile(token, room.things[token - sketch_.first_thing()].tile);
    }
    while (sketch_.spot_of(token) == no_spot) move(token, any_of(room.piece_spots, random));
  }
  ticker_.tick(room.cells);
}

void SketchAnnealer::run(const Brief& brief, std::int64_t candidates, Random& random, Find& best,
                         std::int64_t& best_cost) {
  scatter(random);
  std::int64_t cost = 2 * flawed;
  for (std::int64_t done = 0; done < candidates && best_cost > 0; ++done) {
    ticker_.tick(sketch_.is_lone() ? 16 : 64 + sketch_.room().cells / 4);
    edits_.clear();
    if (done > 0) change(brief, random);
    if (done > 0 && edits_.empty()) continue;
    const std::int64_t temperature =
        cost > flawed
            ? flaw_temperature
            : first_temperature - (first_temperature - last_temperature) * done / candidates;
    const std::int64_t ceiling = cost + draw_allowance(temperature, random);
    const Score score = scorer_.score(brief, ceiling);
    if (score.cost > ceiling) {
      undo();
      continue;
    }
    scorer_.keep();
    cost = score.cost;
    if (cost >= std::min(best_cost, flawed)) continue;
    best_cost = cost;
    best = {score.moves, sketch_.placement()};
  }
}

void SketchAnnealer::change(const Brief& brief, Random& random) {
  const std::size_t things = sketch_.tokens() - sketch_.first_thing();
  const std::uint32_t kind = random.below(100);
  // Shares are in hundredths: the goal, most often with walls; any token; a thing; or walls alone.
  if (kind < 20 && sketch_.room().picks_goal()) {
    if (kind < 14) change_walls(random);
    move_goal(brief, random);
  } else if (kind >= 20 && kind < 24 && sketch_.tokens() > 0) {
    move_token(random.below(static_cast<std::uint32_t>(sketch_.tokens())), random);
  } else if (kind < 45 && things > 0) {
    move_token(sketch_.first_thing() + random.below(static_cast<std::uint32_t>(things)), random);
  } else {
    change_walls(random);
  }
}

void SketchAnnealer::change_walls(Random& random) {
  if (sketch_.room().wall_spots.empty()) return;
  const Spot spot =
      random.below(100) < 30 ? any_of(sketch_.room().wall_spots, random) : in_play(random);
  flip(spot);
  const std::uint32_t more = random.below(100);
  if (more < 60) flip(beside(spot, random));
  if (more < 15) flip(beside(spot, random));
}

/// To where the piece stops after about as many moves as are wanted.
void SketchAnnealer::move_goal(const Brief& brief, Random& random) {
  search::Graph& graph = sketch_.play();
  graph.grow(*brief.demands.max_moves, brief.max_positions);
  const std::int64_t deepest = graph.depth(graph.size() - 1);
  const search::Node first =
      graph.nearer_than(std::max(std::min(*brief.demands.min_moves, deepest), deepest - 2));
  move(sketch_.goal_token(), sketch_.piece_at(first + random.below(graph.size() - first)));
}

void SketchAnnealer::move_token(std::size_t token, Random& random) {
  const std::uint32_t kind = random.below(4);
  if (token >= sketch_.first_thing()) {
    const Thing thing = sketch_.placement().things[token - sketch_.first_thing()];
    if (thing.variants > 1 && kind < 3) {
      edits_.push_back({Edit::turned, no_spot, token, thing.tile});
      sketch_.set_tile(token, static_cast<Tile>(static_cast<unsigned>(thing.first_tile) +
                                                random.below(thing.variants)));
      if (kind == 0) return;
    }
  }
  move(token, kind % 2 == 0 ? in_play(random) : beside(sketch_.spot_of(token), random));
}

void SketchAnnealer::flip(Spot spot) {
  if (!sketch_.may_flip(spot)) return;
  sketch_.flip(spot);
  edits_.push_back({Edit::flipped, spot});
}

void SketchAnnealer::move(std::size_t token, Spot to) {
  if (!sketch_.may_hold(token, to)) return;
  if (sketch_.is_wall(to)) flip(to);
  edits_.push_back({Edit::moved, sketch_.spot_of(token), token});
  sketch_.move(token, to);
}

void SketchAnnealer::undo() {
  for (; !edits_.empty(); edits_.pop_back()) {
    const auto [kind, spot, token, tile] = edits_.back();
    if (kind == Edit::flipped) sketch_.flip(spot);
    if (kind == Edit::moved) sketch_.move(token, spot);
    if (kind == Edit::turned) sketch_.set_tile(token, tile);
  }
}

Spot SketchAnnealer::beside(Spot spot, Random& random) const {
  return next_to(spot, static_cast<Spot>(sketch_.room().blank.board.cols()), random);
}

/// In line with a stop, and most often close to it. It may wrap round, or lie off the board.
Spot SketchAnnealer::in_play(Random& random) const {
  const Room& room = sketch_.room();
  if (scorer_.stops().empty())
    return any_of(room.piece_spots.empty() ? room.wall_spots : room.piece_spots, random);
  const Board& board = room.blank.board;
  const Spot stop = any_of(scorer_.stops(), random);
  const bool across = random.below(2) == 0;
  const std::int32_t reach = 1 + ((across ? board.cols() : board.rows()) / 2 >> random.below(4));
  return stop + static_cast<Spot>(random.between(-reach, reach) * (across ? 1 : board.cols()));
}

}  // namespace carom::generating
