#include "solve/walk/patch_search.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "solve/walk/cell_search.hpp"

// A patch has a fixed size, so machines with scalable vectors use their 128-bit ones.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/walk/patch_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solve/walk/barred_cells-inl.hpp"
#include "solve/walk/detour_search-inl.hpp"
#include "solve/walk/two_floods-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::walk::HWY_NAMESPACE {
namespace {

/// How a walk on patches ended.
enum class Ending : std::uint8_t {
  /// The answer stands, whether or not it is a route.
  settled,
  start_walled_in,
  /// Another search would be quicker.
  called_off,
};

/// Watches a walk over floor, and ends it where it is the wrong tool.
class Lookout {
 public:
  Lookout(const Query& query, std::int64_t max_visits) : query_(query), max_visits_(max_visits) {}

  /// Takes the visits to patches since the last look.
  std::optional<Ending> look(const DetourSearch& search, std::int64_t visits) {
    visits_ += visits;
    if (start_is_walled_in(visits)) return Ending::start_walled_in;
    if (visits_ >= max_visits_ || sees_corridors(search)) return Ending::called_off;
    return std::nullopt;
  }

 private:
  /// The walk runs from the goals, and would cover all their side before it found that the start is
  /// walled in. A far cheaper flood from the start, with a small share of the time, sees it sooner.
  bool start_is_walled_in(std::int64_t visits) {
    constexpr std::int64_t share = 32;
    if (connected_) return false;
    if (!probe_) probe_.emplace(query_, query_.start, query_.goals, 0, Want::count);
    const Halt halt = probe_->run(visits / share);
    connected_ = halt == Halt::arrived;
    return halt == Halt::exhausted;
  }

  /// Whether so few cells share each visit that a search cell by cell would win. It says so only
  /// once the walk has cost as much as unpacking the board would, which for a lattice is far less.
  bool sees_corridors(const DetourSearch& search) {
    constexpr std::int64_t cells_unpacked_a_visit = 512;
    constexpr std::int64_t lattice_discount = 8;
    constexpr std::int64_t cells_worth_a_visit = 4;
    const std::int64_t cells = cell_count(query_.board);
    const std::int64_t price = cells / cells_unpacked_a_visit;
    if (visits_ < std::max(next_count_, price / lattice_discount)) return false;
    const bool paid = visits_ >= price;
    next_count_ = paid ? 4 * visits_ : price;
    return search.wet_cells() < visits_ * cells_worth_a_visit &&
           std::cmp_less(cells, query_.budget.memory_left() / 2) && (paid || find_lattice(query_));
  }

  const Query& query_;
  std::int64_t max_visits_;
  std::int64_t visits_ = 0;
  std::int64_t next_count_ = 0;
  std::optional<DigFlood> probe_;
  bool connected_ = false;
};

/// A shortest route from `target` to any of `ends`.
class Walk {
 public:
  /// Over floor, from the start.
  Walk(const Query& query, Lookout& lookout)
      : query_(query), ends_(query.goals), target_(query.start), lookout_(&lookout) {}
  /// Along the tight steps from the source of a flood to those of its goals that are wet.
  Walk(const Query& query, GoalCells ends, Cell target, DigFlood& dug)
      : query_(query), ends_(ends), target_(target), dug_(&dug) {}

  std::pair<Ending, Answer> run() && {
    const Ending ending =
        ends_.size() == 1 ? improve({&ends_.front().at, 1}, true) : improve_by_colour();
    return {ending, ending == Ending::settled ? std::move(best_) : std::nullopt};
  }

 private:
  /// Routes to the two colours of a chessboard differ in parity, so each has a search of its own.
  Ending improve_by_colour() {
    BudgetVector<Cell> sources(query_.budget);
    for (const int colour : {0, 1}) {
      sources.clear();
      for (const auto& end : ends_) {
        if (manhattan(end.at, target_) % 2 == colour && (dug_ == nullptr || dug_->is_wet(end.at))) {
          sources.push_back(end.at);
        }
      }
      if (sources.empty()) continue;
      std::ranges::sort(sources, {},
                        [&](Cell at) { return std::pair(manhattan(at, target_), at); });
      const Ending ending = improve(sources, colour == 1 || sources.size() == ends_.size());
      if (ending != Ending::settled) return ending;
    }
    return Ending::settled;
  }

  /// Looks for a route that beats the best so far. Only the `last` search can prove a lower bound.
  Ending improve(std::span<const Cell> sources, bool last) {
    constexpr std::int64_t first_stint = 512;
    constexpr std::int64_t longest_stint = 1 << 14;
    DetourSearch search(query_, sources, target_, best_ ? best_->moves - 1 : query_.max_moves,
                        dug_);
    const bool reports = last && query_.minimize == Minimize::moves && query_.max_breaks == 0;
    bool may_jump = ends_.size() == 1;
    std::int64_t visits = 0;
    for (std::int64_t stint = first_stint;; stint = std::min(2 * stint, longest_stint)) {
      const Halt halt = search.run(stint);
      if (halt == Halt::arrived) {
        best_ = {.moves = search.moves()};
        if (query_.want == Want::route) best_->route = search.route();
      }
      if (halt != Halt::paused) return Ending::settled;
      if (reports) query_.budget.raise_lower_bound(search.moves());
      query_.budget.poll(stint);
      visits += stint;
      // With so few visits to each level, it is following a corridor a detour at a time.
      constexpr std::int64_t visits_a_move = 4;
      if (may_jump && visits <= visits_a_move * (search.moves() - manhattan(sources[0], target_))) {
        may_jump = has_straight_walls(query_.board);
        if (may_jump && visits < visits_before_jumps()) continue;
        if (std::exchange(may_jump, false) && jump(reports)) return Ending::settled;
      }
      if (lookout_ == nullptr) continue;
      if (const auto ending = lookout_->look(search, stint)) return *ending;
    }
  }

  [[nodiscard]] std::optional<BarredCells> ready_planes() const {
    return dug_ == nullptr ? barred_by_walls(query_.board) : std::nullopt;
  }

  /// Planes that are not there yet are made only once the walk has cost a fair share of that.
  [[nodiscard]] std::int64_t visits_before_jumps() const {
    constexpr std::int64_t cells_a_visit = 2048;
    return ready_planes() ? 0 : cell_count(query_.board) / cells_a_visit;
  }

  /// False if the search by jumps gave up.
  bool jump(bool reports) {
    Query query = query_;
    query.start = target_;
    query.goals = ends_;
    query.minimize = reports ? Minimize::moves : Minimize::breaks;
    std::optional<Answer> found;
    if (const std::optional<BarredCells> barred = ready_planes()) {
      found = walk_by_jumps(query, *barred);
    } else if (std::cmp_less(cell_count(query.board), query.budget.memory_left())) {
      found = walk_by_jumps(query, BarredPlanes(query, dug_).cells());
    }
    if (!found) return false;
    best_ = *std::move(found);
    return true;
  }

  const Query& query_;
  GoalCells ends_;
  Cell target_;
  Lookout* lookout_ = nullptr;
  DigFlood* dug_ = nullptr;
  Answer best_;
};

std::pair<Ending, Answer> walk_over_floor(const Query& query, std::int64_t max_visits) {
  Lookout lookout(query, max_visits);
  return Walk(query, lookout).run();
}

Answer walk(const Query& query) {
  auto [ending, best] = walk_over_floor(query, unlimited);
  return ending == Ending::called_off ? walk_on_cells(query) : std::move(best);
}

/// A level that goes on for long down a straight corridor is likely the last, and jumps can follow
/// it far sooner than a flood can fill it. Nothing if the goal does not lie on that level.
Answer dig_without_last_level(const Query& query) {
  constexpr std::int64_t cells_a_visit = 1 << 13;
  constexpr std::int64_t least_stint = 8;
  const std::int64_t stint = cell_count(query.board) / cells_a_visit;
  if (stint < least_stint || !has_straight_walls(query.board)) return std::nullopt;
  DigFlood flood(query, query.start, query.goals, query.max_breaks, Want::route);
  const auto goes_on = [&]() HWY_ATTR {
    return flood.run(stint) == Halt::paused && flood.is_in_corridor();
  };
  if (!goes_on() || flood.level() == 0) return std::nullopt;
  const std::int64_t level = flood.level();
  if (!goes_on() || flood.level() != level) return std::nullopt;
  Answer best = Walk(query, query.goals, query.start, flood).run().second;
  if (best) best->breaks = level;
  return best;
}

Answer dig(const Query& bounded) {
  Query query = bounded;
  query.max_moves = unlimited;
  const bool counts = query.want == Want::count;

  // On most maps no wall need be broken. A count has less to gain from that, so it soon gives up.
  constexpr std::int64_t cells_a_visit = 2048;
  auto [ending, best] =
      walk_over_floor(query, counts ? cell_count(query.board) / cells_a_visit : unlimited);
  if (!counts && ending == Ending::called_off) {
    // Its moves are no lower bound on those of a route that may break walls.
    Query unreported = query;
    unreported.minimize = Minimize::breaks;
    best = walk_on_cells(unreported);
  }
  if (!best && query.goals.size() == 1) best = dig_without_last_level(query);
  if (best) return std::move(best);
  if (counts && query.goals.size() == 1) return TwoFloods(query).run();
  if (!counts && is_strip(query)) return dig_along_strip(query);

  // From a walled-in end, the large open part of the board comes last, and is cut short.
  const bool backward = ending == Ending::settled && query.goals.size() == 1;
  const std::array start{Game::GoalCell{query.start, 1}};
  const Cell source = backward ? query.goals.front().at : query.start;
  const GoalCells ends = backward ? start : query.goals;
  DigFlood flood(query, source, ends, query.max_breaks, query.want);
  if (flood.run() == Halt::exhausted) return std::nullopt;
  if (counts) return Path{.breaks = flood.level()};
  if (query.minimize == Minimize::breaks) query.budget.raise_lower_bound(flood.level());
  if (ends.size() > 1) flood.finish_level();
  best = Walk(query, ends, source, flood).run().second;
  best->breaks = flood.level();
  if (backward) turn_round(best->route);
  return std::move(best);
}

}  // namespace
}  // namespace carom::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::walk {

HWY_EXPORT(walk);
HWY_EXPORT(dig);

Answer walk_on_patches(const Query& query) { return HWY_DYNAMIC_DISPATCH(walk)(query); }
Answer dig_on_patches(const Query& query) { return HWY_DYNAMIC_DISPATCH(dig)(query); }

}  // namespace carom::walk
#endif
