// The maker for a request with a difficulty, mechanics, symmetry or a number of walls.
#include <algorithm>

#include "carom/route.hpp"
#include "design/analyze/idle_things.hpp"
#include "design/demands.hpp"
#include "design/generate/level_maker.hpp"
#include "design/generate/sketch_annealer.hpp"

namespace carom::generating {
namespace {

/// From this effort on, a level need not spread over its board, which the room may forbid.
constexpr std::int64_t effort_before_crowding = 4;
/// From this one on, a ramp's step gives way.
constexpr std::int64_t effort_before_give = 6;

/// Equal for two levels whose routes cross the same cells, turned or flipped.
std::string route_key_of(const Level& level, const Route& route) {
  Level path{Board(level.board.rows(), level.board.cols())};
  for (const Visit& visit : trace(level, route)) path.board.set_tile(visit.at, Tile::wall);
  return '\0' + canonical_key(path);
}

class Designer final : public Maker {
 public:
  Designer(const GenerateRequest& request, const Room& room, Budget& budget)
      : request_(request),
        room_(room),
        budget_(budget, 1),
        charge_(budget_, std::size_t{room.cells} * 8),
        sketch_(room, budget_),
        scorer_(request, sketch_, budget_),
        annealer_(request, sketch_, scorer_, budget_) {}

  Generated make(std::int32_t least_moves, std::int32_t most_moves, Slot slot) override {
    Random random = random_for(request_.seed, Purpose::slot, slot.index, slot.attempt);
    best_ = {};
    best_cost_ = unlimited;
    for (std::int64_t effort = 0;; ++effort) {
      const std::int64_t give =
          std::max<std::int64_t>(effort + slot.attempt / 8 - effort_before_give, 0);
      Brief brief = brief_for(least_moves, most_moves + give * give, effort);
      narrow_to_step(brief.demands, slot.index, give);
      step_ = brief.demands;
      if (!room_.demands_moves && brief.spreads) prefer_a_fitting_par(brief.demands, effort);
      annealer_.run(brief, candidates_for(effort), random, best_, best_cost_);
      if (best_cost_ > 0) continue;
      if (std::optional<Generated> made = cleared(best_, brief, random)) return *std::move(made);
      best_ = {};
      best_cost_ = unlimited;
    }
  }

  std::optional<Generated> nearest() override {
    if (best_.moves == 0 || !demands_difficulty(request_.demands)) return std::nullopt;
    const Control overtime{.time_limit = 0.5};
    Budget budget(overtime);
    std::optional<Generated> made;
    limit_in([&] {
      Designer finisher(request_, room_, budget);
      Brief brief = brief_for(best_.moves, best_.moves, unlimited);
      brief.demands.min_difficulty = 0;
      brief.demands.max_difficulty.reset();
      finisher.sketch_.load(best_.placement);
      made = finisher.checked(brief.demands);
      if (!made) return;
      // Clearing may only bring it nearer.
      const double figure = *made->difficulty;
      brief.demands.min_difficulty = std::min(step_.min_difficulty.value_or(0), figure);
      if (step_.max_difficulty)
        brief.demands.max_difficulty = std::max(*step_.max_difficulty, figure);
      Random random(request_.seed);
      made = finisher.cleared(best_, brief, random);
    });
    return made;
  }

  std::int32_t ready_moves() override {
    Random random = random_for(request_.seed, Purpose::ramp, 0, 0);
    Find best;
    for (std::int64_t effort = 0; effort < 3 && best.moves < room_.most_moves; ++effort) {
      climb(effort, random, best);
    }
    return best.moves == room_.most_moves
               ? best.moves
               : std::max(room_.least_moves, best.moves - best.moves / 4);
  }

  void climb(std::int64_t round, Find& best) override {
    Random random = random_for(request_.seed, Purpose::climb, round, 0);
    climb(round / request_.count, random, best);
  }

  std::optional<Generated> finish(const Find& find, Random& random) override {
    return cleared(find, brief_for(find.moves, find.moves, unlimited), random);
  }

  std::optional<Generated> finish_with_decoys(const Find& find) override {
    sketch_.load(find.placement);
    return checked(brief_for(find.moves, find.moves, unlimited).demands);
  }

 private:
  [[nodiscard]] Brief brief_for(std::int64_t least_moves, std::int64_t most_moves,
                                std::int64_t effort) const {
    Brief brief{.demands = request_.demands, .spreads = effort < effort_before_crowding};
    brief.demands.min_moves = least_moves;
    brief.demands.max_moves = std::min<std::int64_t>(most_moves, room_.most_moves);
    brief.max_positions = sketch_.is_lone()
                              ? search::no_node
                              : brief.max_positions << std::min<std::int64_t>(effort / 2, 8);
    return brief;
  }

  [[nodiscard]] std::int64_t candidates_for(std::int64_t effort) const {
    return scaled(sketch_.is_lone() ? 20'000 : 3000, effort, 24);
  }

  /// Each level of a pack has an equal part of a closed range, so each is harder than the last.
  /// A part that is too fine to hit grows a little.
  void narrow_to_step(Demands& demands, std::int64_t index, std::int64_t give) const {
    if (!room_.ramps_by_difficulty) return;
    const double least = *demands.min_difficulty;
    const double most = *demands.max_difficulty;
    const double step = (most - least) / static_cast<double>(request_.count);
    const double spare = step < 0.05 ? 0.01 * static_cast<double>(give * give) : 0;
    demands.min_difficulty = std::max(least, least + step * static_cast<double>(index) - spare);
    demands.max_difficulty = std::min(most, least + step * static_cast<double>(index + 1) + spare);
  }

  /// With par left free, the shortest levels are seldom puzzles, and a long one that is no harder
  /// for it is a chore.
  void prefer_a_fitting_par(Demands& demands, std::int64_t effort) const {
    const double points = std::min(demands.min_difficulty.value_or(0), 1e6);
    const std::int64_t fitting =
        6 + static_cast<std::int64_t>(points * 1.25) + std::ssize(room_.things) + 3 * effort;
    demands.min_moves = std::clamp<std::int64_t>(4, *demands.min_moves, *demands.max_moves);
    if (!room_.rules.walking())
      demands.max_moves = std::clamp(fitting, *demands.min_moves, *demands.max_moves);
  }

  void climb(std::int64_t effort, Random& random, Find& best) {
    Brief brief = brief_for(1, room_.most_moves, effort);
    brief.climbs = true;
    brief.spreads = false;
    std::int64_t cost = best.moves == 0 ? unlimited : point * (room_.most_moves - best.moves);
    annealer_.run(brief, candidates_for(effort), random, best, cost);
  }

  /// Clearing one wall can make another idle, so it goes round until none can go.
  std::optional<Generated> cleared(const Find& find, Brief brief, Random& random) {
    sketch_.load(find.placement);
    brief.demands.min_moves = brief.demands.max_moves = find.moves;
    std::vector<Spot> walls;
    for (const Spot spot : room_.wall_spots) {
      if (sketch_.is_wall(spot) && spot <= room_.image_of(spot)) walls.push_back(spot);
    }
    random.shuffle(std::span(walls));
    const auto goes = [&](Spot wall) {
      budget_.poll();
      sketch_.flip(wall);
      if (scorer_.score(brief, 0).cost == 0) return true;
      sketch_.flip(wall);
      return false;
    };
    for (bool any = !request_.decoys; any;) {
      const std::size_t before = walls.size();
      for (const Spot wall : std::exchange(walls, {})) {
        if (!goes(wall)) walls.push_back(wall);
      }
      any = walls.size() < before;
    }
    return checked(brief.demands);
  }

  /// By the solver and the plain rules, which share none of the scorer's judgement.
  std::optional<Generated> checked(const Demands& demands) {
    Level level = room_.level_of(sketch_.placement());
    std::ranges::sort(level.pieces, {}, &Piece::name);
    const Verdict verdict = check_demands(Game(level), demands, budget_);
    if (!verdict.met()) return std::nullopt;
    std::vector<Cell> things;
    for (const Thing& thing : sketch_.placement().things)
      things.push_back(cell_at(level.board, thing.at));
    if (!analysis::idle_among(level, verdict.solution, things, budget_).empty())
      return std::nullopt;
    std::string key = route_key_of(level, verdict.solution.route);
    return Generated{std::move(level), verdict.solution.moves, verdict.difficulty, std::move(key)};
  }

  const GenerateRequest& request_;
  const Room& room_;
  Budget budget_;
  Charge charge_;
  Sketch sketch_;
  Scorer scorer_;
  SketchAnnealer annealer_;
  /// Of the latest make().
  Demands step_;
  Find best_;
  std::int64_t best_cost_ = unlimited;
};

}  // namespace

std::unique_ptr<Maker> maker_for(const GenerateRequest& request, const Room& room, Budget& budget) {
  if (room.is_designed) return std::make_unique<Designer>(request, room, budget);
  return std::make_unique<LevelMaker>(request, room, budget);
}

}  // namespace carom::generating
