#include "solve/flood/tile_search.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "solve/flood/cell_search.hpp"

// A tile has a fixed size, so machines with scalable vectors use their 128-bit ones.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/flood/tile_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solve/flood/detour_search-inl.hpp"
#include "solve/flood/dig_flood-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::flood::HWY_NAMESPACE {
namespace {

constexpr std::int64_t visits_between_polls = 1 << 14;

/// How a walk on tiles ended.
enum class Ending : std::uint8_t {
  /// The answer stands, whether or not it is a route.
  settled,
  start_walled_in,
  /// Too few cells share each visit to a tile, so a search cell by cell would be quicker.
  corridors,
};

/// Watches a walk over floor, and calls it off where it is the wrong tool.
class Lookout {
 public:
  explicit Lookout(const Query& query) : query_(query) {}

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

  /// It looks only once the walk has cost as much as unpacking the board would.
  bool sees_corridors(const DetourSearch& search, std::int64_t visits) {
    constexpr std::int64_t cells_unpacked_a_visit = 512;
    constexpr std::int64_t cells_worth_a_visit = 4;
    const std::int64_t cells = cell_count(query_.board);
    if (visits < std::max(next_look_, cells / cells_unpacked_a_visit)) return false;
    next_look_ = 4 * visits;
    return search.wet_cells() < visits * cells_worth_a_visit &&
           std::cmp_less(cells, query_.budget.memory_left() / 2);
  }

 private:
  const Query& query_;
  std::optional<DigFlood> probe_;
  bool connected_ = false;
  std::int64_t next_look_ = 0;
};

/// One search, which replaces `best` if it finds a shorter route.
Ending improve(const Query& query, std::span<const Cell> sources, Cell target, DigFlood* dug,
               bool proves_bound, Answer& best) {
  DetourSearch search(query, sources, target, best ? best->moves - 1 : query.max_moves, dug);
  Lookout lookout(query);
  std::int64_t visits = 0;
  for (std::int64_t stint = 512;; stint = std::min(visits, visits_between_polls)) {
    const Halt halt = search.run(stint);
    if (halt == Halt::arrived) {
      best = {.moves = search.moves(),
              .route = query.want == Want::route ? search.route() : Route()};
    }
    if (halt != Halt::paused) return Ending::settled;
    visits += stint;
    if (proves_bound) query.budget.raise_lower_bound(search.moves());
    query.budget.poll(stint);
    if (dug != nullptr) continue;
    if (!best && lookout.start_is_walled_in(stint)) return Ending::start_walled_in;
    if (lookout.sees_corridors(search, visits)) return Ending::corridors;
  }
}

/// Finds a shortest route from `target` to any of `ends`. After a dig, only wet ones count.
Ending shortest(const Query& query, GoalCells ends, Cell target, DigFlood* dug, Answer& best) {
  const bool minimised = query.minimize == Minimize::moves && dug == nullptr;
  if (ends.size() == 1) return improve(query, {&ends.front().at, 1}, target, dug, minimised, best);

  // Routes to the two colours of a chessboard differ in parity, so each has a search of its own.
  Ending ending = Ending::settled;
  BudgetVector<Cell> sources(query.budget);
  for (const int colour : {0, 1}) {
    sources.clear();
    for (const auto& end : ends) {
      if (manhattan(end.at, target) % 2 == colour && (dug == nullptr || dug->is_wet(end.at))) {
        sources.push_back(end.at);
      }
    }
    if (sources.empty() || ending != Ending::settled) continue;
    std::ranges::sort(sources, {}, [&](Cell at) { return std::pair(manhattan(at, target), at); });
    const bool proves_bound = minimised && (colour == 1 || sources.size() == ends.size());
    ending = improve(query, sources, target, dug, proves_bound, best);
  }
  return ending;
}

Answer walk(const Query& query) {
  Answer best;
  const Ending ending = shortest(query, query.goals, query.start, nullptr, best);
  return ending == Ending::corridors ? walk_on_cells(query) : std::move(best);
}

Answer dig(const Query& bounded) {
  Query query = bounded;
  query.max_moves = unlimited;
  Answer best;
  Ending ending = Ending::start_walled_in;
  if (query.want == Want::route) {
    // On most maps no wall need be broken.
    ending = shortest(query, query.goals, query.start, nullptr, best);
    if (ending == Ending::settled && best) return best;
    best.reset();
  }

  // From a walled-in end, the large open part of the board comes last, and is cut short.
  const bool backward = ending == Ending::settled && query.goals.size() == 1;
  const std::array start{Game::GoalCell{query.start, 1}};
  const Cell source = backward ? query.goals.front().at : query.start;
  const GoalCells ends = backward ? start : query.goals;
  {
    DigFlood flood(query, source, ends, query.max_breaks, query.want);
    if (flood.run() == Halt::exhausted) return std::nullopt;
    if (query.want == Want::count) return Path{.breaks = flood.level()};
    if (query.minimize == Minimize::breaks) query.budget.raise_lower_bound(flood.level());
    if (flood.level() > 0) {
      if (ends.size() > 1) flood.finish_level();
      shortest(query, ends, source, &flood, best);
      best->breaks = flood.level();
      if (backward) turn_round(best->route);
      return best;
    }
  }
  return walk_on_cells(query);
}

}  // namespace
}  // namespace carom::flood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::flood {

HWY_EXPORT(walk);
HWY_EXPORT(dig);

Answer walk_on_tiles(const Query& query) { return HWY_DYNAMIC_DISPATCH(walk)(query); }
Answer dig_on_tiles(const Query& query) { return HWY_DYNAMIC_DISPATCH(dig)(query); }

}  // namespace carom::flood
#endif
