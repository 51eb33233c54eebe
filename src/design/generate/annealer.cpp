#include "design/generate/annealer.hpp"

#include <algorithm>
#include <limits>

#include "design/generate/draws.hpp"

namespace carom::generating {
namespace {

constexpr std::int64_t endless = std::numeric_limits<std::int32_t>::max();
/// What a level is taken to have while its traps are not counted.
constexpr std::int64_t uncounted_traps = 2;

std::int64_t cost_of(const Evaluation& evaluation, const Aim& aim) {
  if (evaluation.moves == 0) return (endless + evaluation.gap) * move_cost;
  const std::int64_t off =
      std::max({aim.least_moves - evaluation.moves, evaluation.moves - aim.most_moves, 0});
  const std::int64_t flaws = (evaluation.second_route ? 2 : 0) + (evaluation.gave_up ? 16 : 0);
  const std::int64_t traps = evaluation.moves < aim.traps_from ? uncounted_traps : evaluation.traps;
  return (off + flaws) * move_cost + traps * (move_cost / 2);
}

/// The pars that could cost no more than `ceiling`.
Window window_for(std::int64_t ceiling, const Aim& aim) {
  const std::int64_t off = ceiling / move_cost;
  return {static_cast<std::int32_t>(std::clamp<std::int64_t>(aim.least_moves - off, 0, endless)),
          static_cast<std::int32_t>(std::min(aim.most_moves + off, endless))};
}

std::uint32_t square_root(std::uint64_t value) {
  std::uint64_t root = 0;
  for (std::uint64_t bit = 1U << 30U; bit > 0; bit /= 2) {
    if ((root + bit) * (root + bit) <= value) root += bit;
  }
  return static_cast<std::uint32_t>(root);
}

}  // namespace

void Annealer::scatter(std::int32_t moves, Random& random) {
  const Room& room = draft_.room();
  // A route that is to fill the room has slides about sqrt(cells / moves) long. Shares are of 2^16.
  const auto par = static_cast<std::uint64_t>(moves);
  const std::uint64_t to_fill = square_root((par << 32U) / room.cells);
  // One far longer than the room is wide needs walls enough to leave no short cuts.
  const auto sides = static_cast<std::uint64_t>(room.blank.board.rows()) + room.blank.board.cols();
  const std::uint64_t to_wind = (par << 16U) / (3 * sides);
  // Many pieces need hemming in, or there are too many positions to evaluate.
  const std::uint64_t to_hem_in = 14'000 * std::uint64_t{room.piece_count() - 1};
  const auto usual = std::min<std::uint64_t>(std::max({to_fill, to_wind, to_hem_in}), 40'000);
  const std::uint64_t share = usual * (45 + random.below(40)) / 100;
  for (const Spot spot : room.wall_spots) {
    if ((random.below(1U << 16U) < share) != draft_.is_wall(spot)) draft_.flip(spot);
  }
  for (std::size_t piece = room.fixed_pieces; piece < room.piece_count(); ++piece) {
    draft_.set_piece(piece, no_spot);
  }
  for (std::size_t piece = room.fixed_pieces; piece < room.piece_count(); ++piece) {
    Spot spot = any_of(room.piece_spots, random);
    while (draft_.has_piece(spot)) spot = any_of(room.piece_spots, random);
    if (draft_.is_wall(spot)) draft_.flip(spot);
    draft_.set_piece(piece, spot);
  }
  draft_.set_goal(no_spot);
  ticker_.tick(room.cells);
}

void Annealer::run(const Aim& aim, const Schedule& schedule, Random& random, Find& best) {
  std::int64_t cost = 0;
  const auto keep = [&](const Evaluation& evaluation) {
    evaluator_.keep();
    cost = cost_of(evaluation, aim);
    if (evaluation.flawless() && evaluation.moves >= aim.traps_from &&
        evaluation.moves > best.moves && evaluation.moves <= aim.most_moves) {
      best = {evaluation.moves, draft_.placement()};
    }
  };
  keep(evaluator_.evaluate(aim, {0, endless}));

  const std::int64_t cooling = schedule.first_temperature - schedule.last_temperature;
  for (std::int64_t done = 0; done < schedule.candidates && best.moves < aim.least_moves; ++done) {
    ticker_.tick();
    ++candidates_;
    const Change change = make_change(random);
    const std::span flips(change.flips.data(), change.flip_count);
    const bool moved = change.piece_was != no_spot;
    if (!moved && !evaluator_.depends_on_any(flips)) continue;
    const std::int64_t temperature =
        schedule.first_temperature - cooling * done / schedule.candidates;
    const std::int64_t ceiling = cost + draw_allowance(temperature, random);
    const Window window = window_for(ceiling, aim);
    if (moved || evaluator_.may_take(window.low, flips)) {
      const Evaluation evaluation = evaluator_.evaluate(aim, window);
      if (evaluation.moves >= window.low && evaluation.moves <= window.high &&
          cost_of(evaluation, aim) <= ceiling) {
        keep(evaluation);
        continue;
      }
    }
    undo(change);
  }
}

Annealer::Change Annealer::make_change(Random& random) {
  const Room& room = draft_.room();
  Change change{.goal_was = draft_.goal()};
  const std::uint32_t kind = random.below(100);
  // Shares are in hundredths: a piece, any wall, a wall near the end of play, or any that it meets.
  if (kind < 8 || room.wall_spots.empty()) {
    move_piece(random, change);
    return change;
  }
  std::span<const Spot> spots = evaluator_.footprint();
  if (kind < 20) {
    spots = room.wall_spots;
  } else if (kind < 35) {
    spots = spots.last(std::min<std::size_t>(spots.size(), 16));
  }
  const Spot spot = any_of(spots, random);
  flip(spot, change);
  const std::uint32_t more = random.below(100);
  if (more < 65) flip(next_to(spot, draft_.stride(1), random), change);
  if (more < 20) flip(next_to(spot, draft_.stride(1), random), change);
  return change;
}

void Annealer::flip(Spot spot, Change& change) {
  const Room& room = draft_.room();
  if (spot >= room.cells || (room.uses[spot] & Room::for_wall) == 0) return;
  if (draft_.has_piece(spot)) return;
  draft_.flip(spot);
  change.flips[change.flip_count++] = spot;
}

void Annealer::move_piece(Random& random, Change& change) {
  const Room& room = draft_.room();
  const auto movable = static_cast<std::uint32_t>(room.piece_count() - room.fixed_pieces);
  if (movable == 0) return;
  const std::size_t piece = room.fixed_pieces + random.below(movable);
  const Spot from = draft_.piece(piece);
  const Spot to = random.below(4) == 0 ? any_of(room.piece_spots, random)
                                       : next_to(from, draft_.stride(1), random);
  if (to >= room.cells || (room.uses[to] & Room::for_piece) == 0 || draft_.has_piece(to)) return;
  if (draft_.is_wall(to)) flip(to, change);
  draft_.set_piece(piece, to);
  change.piece = piece;
  change.piece_was = from;
  if (random.below(2) == 0) flip(next_to(to, draft_.stride(1), random), change);
}

void Annealer::undo(const Change& change) {
  for (std::size_t index = 0; index < change.flip_count; ++index) draft_.flip(change.flips[index]);
  if (change.piece_was != no_spot) draft_.set_piece(change.piece, change.piece_was);
  draft_.set_goal(change.goal_was);
}

}  // namespace carom::generating
