#include "design/generate/level_maker.hpp"

#include <algorithm>

#include "design/demands.hpp"
#include "design/generate/carver.hpp"

namespace carom::generating {
namespace {

/// What a draft and its evaluator hold for each cell, at most.
constexpr std::size_t bytes_per_cell = 160;

constexpr std::int64_t hot = move_cost / 2;
constexpr std::int64_t warm = move_cost / 3;
constexpr std::int64_t cold = move_cost / 5;

/// How far a ramp with no top may rise.
constexpr std::int32_t open_ramp_rise = 1000;

/// A par that has withstood this much effort may well be impossible, as an odd one is for some
/// walks. A slot that keeps giving duplicates cannot afford to learn that afresh each time.
std::int64_t effort_before_leeway(Slot slot) {
  return std::max<std::int64_t>(8 - slot.attempt / 8, 3);
}

}  // namespace

LevelMaker::LevelMaker(const GenerateRequest& request, const Room& room, Budget& budget)
    : request_(request),
      room_(room),
      budget_(budget, 1),
      charge_(budget_, room.cells * bytes_per_cell),
      lone_(room.piece_count() == 1 && has_plain_slides(room)),
      draft_(room, budget_),
      evaluator_(lone_ ? make_lone_evaluator(draft_, budget_)
                       : make_graph_evaluator(draft_, budget_)),
      annealer_(draft_, *evaluator_, budget_) {}

Aim LevelMaker::aim_for(std::int32_t least_moves, std::int32_t most_moves, std::int64_t effort,
                        Random& random) const {
  Aim aim{least_moves, most_moves, request_.demands.unique, request_.demands.no_traps};
  aim.picks_goal = room_.picks_goal();
  // Nobody demanded it, so it is dropped where it proves hard.
  aim.teamwork =
      room_.piece_count() > 1 && room_.rules.rules != Rules::tilt && least_moves > 2 && effort < 3;
  aim.salt = static_cast<std::uint32_t>(random.next());
  aim.max_positions <<= std::min<std::int64_t>(effort / 2, 8);
  return aim;
}

void LevelMaker::anneal(const Aim& aim, std::int64_t effort, std::int64_t temperature,
                        Random& random, Find& best) {
  const auto moves =
      static_cast<std::int32_t>(std::min<std::int64_t>(aim.least_moves, room_.cells / 2));
  // Without a demand that can be met, the first searches must end soon on any board.
  const std::int64_t scale =
      moves < aim.least_moves || request_.hardest ? std::min(moves, 200) : moves;
  const std::int64_t candidates = scaled(lone_ ? 200 * (scale + 10) : 500, effort, 24);
  annealer_.scatter(moves, random);
  annealer_.run(aim, {candidates, temperature, cold}, random, best);
}

void LevelMaker::carve_and_polish(const Aim& aim, std::int64_t effort, Random& random, Find& best) {
  const std::int64_t affordable = std::max<std::int64_t>((1 << 19) / room_.cells, 4);
  const std::int64_t width = scaled(std::min<std::int64_t>(affordable, 32), effort, 12);
  const std::optional<Placement> placement =
      carve(room_, aim.most_moves, static_cast<std::uint32_t>(width), random, budget_);
  if (!placement) return;
  draft_.load(*placement);
  annealer_.run(aim, {lone_ ? std::min<std::int64_t>(8 * affordable, 10'000) : 200, warm, cold},
                random, best);
}

/// Annealing makes the better puzzles, so carving comes in only where that fails or is bound to.
Generated LevelMaker::make(std::int32_t least_moves, std::int32_t most_moves, Slot slot) {
  const bool crowded = least_moves > 20 && least_moves > std::ssize(room_.piece_spots) * 47 / 100;
  const std::int64_t first_carving = crowded ? 0 : std::min(6, 1500 / least_moves);
  Random random = random_for(request_.seed, Purpose::slot, slot.index, slot.attempt);
  for (std::int64_t effort = 0;; ++effort) {
    Find find;
    if (effort >= effort_before_leeway(slot)) {
      most_moves = std::min(2 * most_moves - least_moves + 1, room_.most_moves);
    }
    Aim aim = aim_for(least_moves, most_moves, effort, random);
    // It is quicker to mend traps last, except where par leaves little freedom.
    if (aim.no_traps && effort < 2) aim.traps_from = least_moves;
    if (can_carve(room_) && effort >= first_carving) {
      carve_and_polish(aim, 2 * (effort - first_carving), random, find);
    }
    if (find.moves < least_moves) anneal(aim, effort, effort < 2 ? warm : hot, random, find);
    if (find.moves < least_moves) continue;
    if (std::optional<Generated> made = finish(find, random)) return std::move(*made);
  }
}

std::int32_t LevelMaker::ready_moves() {
  const std::int32_t most = request_.demands.max_moves
                                ? room_.most_moves
                                : std::min(room_.most_moves, room_.least_moves + open_ramp_rise);
  Random random = random_for(request_.seed, Purpose::ramp, 0, 0);
  Find best;
  for (std::int64_t effort = 0; effort < (lone_ ? 6 : 3) && best.moves < most; ++effort) {
    const Aim aim = aim_for(most, most, effort, random);
    if (can_carve(room_)) carve_and_polish(aim, effort, random, best);
    if (best.moves < most) anneal(aim, effort, hot, random, best);
  }
  return best.moves == most ? most : std::max(room_.least_moves, best.moves - best.moves / 8);
}

void LevelMaker::climb(std::int64_t round, Find& best) {
  const std::int64_t effort = round / request_.count;
  // A long level takes long to clear, so the first rounds aim low, and a short time limit still
  // leaves a level.
  const auto most = static_cast<std::int32_t>(
      std::min<std::int64_t>(room_.most_moves, scaled(lone_ ? 1024 : 12, 2 * effort, 36)));
  Random random = random_for(request_.seed, Purpose::climb, round, 0);
  const Aim aim = aim_for(most, most, effort, random);
  // Annealing can beat carving only on a small board, or around awkward tiles.
  const std::int64_t period = room_.cells <= 512 ? 2 : 8;
  if (can_carve(room_) && round % period != period - 1) carve_and_polish(aim, effort, random, best);
  if (best.moves == 0) anneal(aim, effort, hot, random, best);
}

std::optional<Generated> LevelMaker::finish(const Find& find, Random& random) {
  draft_.load(find.placement);
  if (!request_.decoys) clear_walls(find.moves, random);
  return checked_draft(find.moves);
}

std::optional<Generated> LevelMaker::finish_with_decoys(const Find& find) {
  draft_.load(find.placement);
  return checked_draft(find.moves);
}

std::optional<Generated> LevelMaker::checked_draft(std::int32_t moves) {
  if (!solver_agrees(moves)) return std::nullopt;
  Level level = room_.level_of(draft_.placement());
  std::ranges::sort(level.pieces, {}, &Piece::name);
  return Generated{std::move(level), moves};
}

/// Clearing one wall can make another idle, so it goes round until none can go. Where walls go
/// easily, it tries ever more of them at once.
void LevelMaker::clear_walls(std::int32_t moves, Random& random) {
  Aim aim{moves, moves, request_.demands.unique, request_.demands.no_traps};
  // For par alone the solver soon overtakes an evaluation, but it has no quicker way to the
  // demands.
  aim.max_positions =
      aim.unique || aim.no_traps || room_.avoids_deaths ? ~std::uint32_t{0} : 1U << 12U;
  evaluator_->evaluate(aim, {moves, moves});
  evaluator_->keep();
  std::vector<Spot> walls;
  for (const Spot spot : room_.wall_spots) {
    if (!draft_.is_wall(spot)) continue;
    if (evaluator_->depends_on(spot)) {
      walls.push_back(spot);
    } else {
      draft_.flip(spot);
    }
  }
  random.shuffle(std::span(walls));

  // The walls from `next` on are a queue, whose last `needed` are known to be needed as it stands.
  std::size_t needed = 0;
  std::size_t streak = 0;
  for (std::size_t next = 0; next + needed < walls.size();) {
    const std::size_t batch = std::min(streak / 3 + 1, walls.size() - next - needed);
    if (try_clearing(std::span(walls).subspan(next, batch), aim)) {
      next += batch;
      streak += batch;
      needed = 0;
      continue;
    }
    streak /= 4;
    if (batch > 1) continue;
    const Spot stays = walls[next++];
    walls.push_back(stays);
    ++needed;
  }
}

bool LevelMaker::try_clearing(std::span<const Spot> walls, const Aim& aim) {
  const std::int32_t moves = aim.least_moves;
  for (const Spot spot : walls) draft_.flip(spot);
  if (!evaluator_->depends_on_any(walls)) return true;
  if (evaluator_->may_take(moves, walls)) {
    const Evaluation evaluation = evaluator_->evaluate(aim, {moves, moves});
    if (evaluation.gave_up ? solver_agrees(moves)
                           : evaluation.flawless() && evaluation.moves == moves) {
      evaluator_->keep();
      return true;
    }
  }
  for (const Spot spot : walls) draft_.flip(spot);
  return false;
}

bool LevelMaker::solver_agrees(std::int32_t moves) {
  Level level = room_.level_of(draft_.placement());
  // Proving that there is no longer route either could take for ever.
  if (!lone_) level.settings.max_moves = moves;
  Demands demands = request_.demands;
  demands.min_moves = demands.max_moves = moves;
  return check_demands(Game(level), demands, budget_).met();
}

}  // namespace carom::generating
