// Fewest moves, on patches. A step toward the target is free and any other is a detour, so a route
// with n detours takes 2n moves more than the Manhattan distance (Hadlock's rule). Level n is every
// cell that takes n detours to reach.
#if defined(CAROM_WALK_DETOUR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WALK_DETOUR_INL
#undef CAROM_WALK_DETOUR_INL
#else
#define CAROM_WALK_DETOUR_INL
#endif

#include <bit>
#include <utility>

#include "solve/walk/tight_steps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::walk::HWY_NAMESPACE {

struct WalkPatch : PatchHeader {
  /// Indexed, like `level`, by a level's parity.
  std::array<bool, 2> listed;
  /// By Direction: the row or column at which steps that way start or stop being free.
  std::array<std::uint8_t, 4> toward;
  std::array<bool, 4> leaving_is_detour;
  Plane dry;
  /// The wet cells of each parity, and the dry ones that a level of that parity has stepped onto.
  std::array<Plane, 2> level;
  /// By Direction: the cells that a step that way can enter.
  std::array<Plane, 4> enters;
};

class DetourSearch {
 public:
  /// `sources` are sorted by their distance to `target`, and those distances have one parity.
  /// It walks on floor, or else along the tight steps of `dug`.
  DetourSearch(const Query& query, std::span<const Cell> sources, Cell target,
               std::int64_t max_moves, DigFlood* dug)
      : query_(query),
        terrain_(query.board),
        dug_(dug),
        pool_(query, query.scratch.walk),
        sources_(sources),
        target_(target),
        target_patch_(patch_at(target)),
        max_moves_(max_moves),
        moves_(manhattan(sources.front(), target) - 2) {}

  /// Searches on until the target is wet, or for about `visits` more visits to patches.
  Halt run(std::int64_t visits) {
    while (visits > 0) {
      if (now_size_ == 0 && !start_level()) return Halt::exhausted;
      if (dug_ == nullptr ? flood<false>(visits) : flood<true>(visits)) return Halt::arrived;
    }
    return Halt::paused;
  }

  /// No route is shorter, and after an arrival one is this long.
  [[nodiscard]] std::int64_t moves() const { return moves_; }

  [[nodiscard]] std::int64_t wet_cells() const {
    std::int64_t count = 0;
    for (const WalkPatch& patch : pool_.in_use()) {
      Plane wet;
      store(wet, (load(patch.level[0]) | load(patch.level[1])) - load(patch.dry));
      for (const auto word : std::bit_cast<std::array<std::uint64_t, 4>>(wet)) {
        count += static_cast<std::int64_t>(hwy::PopCount(word));
      }
    }
    return count;
  }

  /// After an arrival: from the target to a source, going straight on wherever it can.
  [[nodiscard]] Route route() const {
    Route route = blank_route(query_, moves_);
    Place place{target_, &pool_[target_patch_], parity_};
    Move* move = route.data();
    Move* const end = move + route.size();
    while (move != end) {
      go_straight<Direction::down>(place, move, end);
      go_straight<Direction::right>(place, move, end);
      go_straight<Direction::up>(place, move, end);
      go_straight<Direction::left>(place, move, end);
    }
    return route;
  }

 private:
  struct Place {
    Cell at;
    const WalkPatch* patch;
    unsigned parity;
  };

  /// Moves one way for as long as that undoes a step of a shortest route.
  template <Direction Way>
  HWY_INLINE void go_straight(Place& place, Move*& move, const Move* end) const {
    constexpr auto axis = is_vertical(Way) ? &Cell::row : &Cell::col;
    constexpr bool forward = Way == Direction::down || Way == Direction::right;
    for (; move != end; ++move) {
      const Cell to = neighbour(place.at, Way);
      const bool leaves = (to.*axis & (patch_side - 1)) == (forward ? 0 : patch_side - 1);
      const WalkPatch* patch = place.patch;
      if (leaves) patch = &pool_[patch->neighbours[static_cast<std::size_t>(Way)]];
      const bool detour = forward ? to.*axis <= target_.*axis : to.*axis >= target_.*axis;
      const unsigned parity = place.parity ^ static_cast<unsigned>(detour);
      const Plane& enters = place.patch->enters[static_cast<std::size_t>(opposite(Way))];
      if (!patch->level[parity].has(to) || patch->dry.has(to) || !enters.has(place.at)) return;
      place = {to, patch, parity};
      move->direction = Way;
    }
  }

  void fill(PatchId id) {
    WalkPatch& patch = pool_[id];
    const Cell corner = patch.corner;
    const FourWays enters = allowed_steps(terrain_, dug_, corner);
    const int row = target_.row - corner.row;
    const int col = target_.col - corner.col;
    const auto within = [](int n) {
      return static_cast<std::uint8_t>(std::clamp(n, 0, patch_side));
    };
    patch.listed = {};
    patch.toward = {within(row), within(row + 1), within(col), within(col + 1)};
    patch.leaving_is_detour = {row >= 0, row < patch_side, col >= 0, col < patch_side};
    store(patch.dry, all_cells());
    store(patch.level[0], no_cells());
    store(patch.level[1], no_cells());
    store(patch.enters[0], enters.up);
    store(patch.enters[1], enters.down);
    store(patch.enters[2], enters.left);
    store(patch.enters[3], enters.right);
  }

  PatchId patch_at(Cell at) {
    return pool_.at(at, [this](PatchId id) HWY_ATTR { fill(id); });
  }
  HWY_NOINLINE void link(WalkPatch& patch) {
    pool_.link(patch, [this](PatchId id) HWY_ATTR { fill(id); });
  }

  /// Returns false if no level is left within the limit on moves.
  bool start_level() {
    if (next_size_ == 0 && sources_.empty()) return false;
    moves_ = next_size_ == 0 ? manhattan(sources_.front(), target_) : moves_ + 2;
    if (moves_ > max_moves_) return false;
    parity_ ^= 1U;
    std::swap(now_, next_);
    now_size_ = std::exchange(next_size_, 0);
    for (; !sources_.empty() && manhattan(sources_.front(), target_) == moves_;
         sources_ = sources_.subspan(1)) {
      const Cell source = sources_.front();
      const PatchId id = patch_at(source);
      WalkPatch& patch = pool_[id];
      if (patch.dry.has(source)) patch.level[parity_].add(source);
      if (!std::exchange(patch.listed[parity_], true)) now_[now_size_++] = id;
    }
    return true;
  }

  /// The ends of this level's list of patches, and of the next one's.
  struct Tails {
    PatchId* now;
    PatchId* next;
  };

  [[nodiscard]] static HWY_INLINE FourWays entries(const WalkPatch& patch) {
    return {load(patch.enters[0]), load(patch.enters[1]), load(patch.enters[2]),
            load(patch.enters[3])};
  }

  /// The dry cells that a step each way enters for free.
  [[nodiscard]] static HWY_INLINE FourWays free_steps(const WalkPatch& patch) {
    const Bits dry = load(patch.dry);
    const auto [up, down, left, right] = patch.toward;
    return entries(patch) & FourWays{dry - load(row_prefixes[up]), dry & load(row_prefixes[down]),
                                     dry - load(col_prefixes[left]),
                                     dry & load(col_prefixes[right])};
  }

  /// Most floods end within a few steps. The rest are long and straight.
  template <bool OneWay, int Count>
  HWY_INLINE void flood_patches(WalkPatch* patches, unsigned parity, Tails& tails) {
    std::array<PatchId, Count> ids;
    std::array<FourWays, Count> free;
    std::array<Bits, Count> wet;
    tails.now -= Count;
    for (int i = 0; i < Count; ++i) {
      ids[i] = tails.now[i];
      if (HWY_UNLIKELY(!patches[ids[i]].linked)) link(patches[ids[i]]);
    }
    for (int i = 0; i < Count; ++i) {
      WalkPatch& patch = patches[ids[i]];
      free[i] = free_steps(patch);
      wet[i] = load(patch.level[parity]) & load(patch.dry);
    }
    for (int step = 0; step < 2; ++step) {
      for (int i = 0; i < Count; ++i) wet[i] = wet[i] | merged(steps_from(wet[i]) & free[i]);
    }
    for (;;) {
      Bits more = no_cells();
      for (int i = 0; i < Count; ++i) {
        const Bits reached = merged(steps_from(wet[i]) & free[i]);
        more = more | (reached - wet[i]);
        wet[i] = wet[i] | reached;
      }
      if (!any(more)) break;
      for (int i = 0; i < Count; ++i) wet[i] = run_each_way(wet[i], free[i]);
    }
#pragma GCC unroll 1
    for (int i = 0; i < Count; ++i) settle<OneWay>(patches, ids[i], wet[i], parity, tails);
  }

  /// Records a patch's newly wet cells, and the steps that lead on from them.
  ///
  /// Where a step can always be taken back, neighbours are a move apart, and a level's parity tells
  /// which is nearer. A `OneWay` step may come from a cell that was reached far later, so those
  /// steps are struck out as they are met.
  template <bool OneWay>
  static HWY_INLINE void settle(WalkPatch* patches, PatchId id, Bits wet, unsigned parity,
                                Tails& tails) {
    WalkPatch& patch = patches[id];
    const Bits dry = load(patch.dry);
    const FourWays enters = entries(patch);
    const FourWays steps = steps_from(wet);
    if constexpr (OneWay) {
      store(patch.enters[0], enters.up - (steps.up - dry));
      store(patch.enters[1], enters.down - (steps.down - dry));
      store(patch.enters[2], enters.left - (steps.left - dry));
      store(patch.enters[3], enters.right - (steps.right - dry));
    }
    // These stay dry, since this level may yet reach them for free.
    const Bits detours = merged(steps & enters) & (dry - wet);
    // A patch that was flooded alongside may have just stepped onto these.
    const Bits missed = load(patch.level[parity]) & (dry - wet);
    store(patch.dry, dry - wet);
    add(patch.level[parity], wet);
    store(patch.level[parity ^ 1U], (load(patch.level[parity ^ 1U]) - wet) | detours);
    enlist(id, any(detours), patch.listed[parity ^ 1U], tails.next);
    patch.listed[parity] = false;
    enlist(id, any(missed), patch.listed[parity], tails.now);

    const FourWays spills = spills_from(wet);
    spill<OneWay>(patches, patch, Direction::up, spills.up, parity, tails);
    spill<OneWay>(patches, patch, Direction::down, spills.down, parity, tails);
    spill<OneWay>(patches, patch, Direction::left, spills.left, parity, tails);
    spill<OneWay>(patches, patch, Direction::right, spills.right, parity, tails);
  }

  template <bool OneWay>
  static HWY_INLINE void spill(WalkPatch* patches, const WalkPatch& from, Direction way, Bits cells,
                               unsigned parity, Tails& tails) {
    const auto side = static_cast<std::size_t>(way);
    const PatchId id = from.neighbours[side];
    const auto detour = static_cast<int>(from.leaving_is_detour[side]);
    WalkPatch& patch = patches[id];
    const Bits dry = load(patch.dry);
    const Bits entered = cells & dry & load(patch.enters[side]);
    if constexpr (OneWay) remove(patch.enters[side], cells - dry);
    const unsigned level = parity ^ detour;
    add(patch.level[level], entered);
    const bool wanted = any(entered);
    const int fresh = static_cast<int>(wanted) & ~static_cast<int>(patch.listed[level]);
    patch.listed[level] |= wanted;
    *tails.now = *tails.next = id;
    tails.now += fresh & ~detour;
    tails.next += fresh & detour;
  }

  /// Floods the level's patches, the last listed first, which heads for the target. Returns whether
  /// the target got wet.
  template <bool OneWay>
  HWY_NOINLINE bool flood(std::int64_t& visits) {
    WalkPatch* const patches = pool_.records();
    const Cell target = target_;
    const Plane& target_dry = patches[target_patch_].dry;
    const unsigned parity = parity_;
    PatchId* const bottom = now_;
    Tails tails{now_ + now_size_, next_ + next_size_};
    std::int64_t left = visits;
    while (tails.now != bottom && left > 0) {
      if (tails.now - bottom >= patches_in_step) {
        flood_patches<OneWay, patches_in_step>(patches, parity, tails);
        left -= patches_in_step;
      } else {
        flood_patches<OneWay, 1>(patches, parity, tails);
        --left;
      }
      if (!target_dry.has(target)) return true;
    }
    now_size_ = tails.now - now_;
    next_size_ = tails.next - next_;
    visits = left;
    return false;
  }

  const Query& query_;
  Terrain terrain_;
  DigFlood* dug_;
  PatchPool<WalkPatch> pool_;
  /// Those that no level has taken in yet.
  std::span<const Cell> sources_;
  Cell target_;
  PatchId target_patch_;
  std::int64_t max_moves_;
  std::int64_t moves_;
  unsigned parity_ = 0;
  PatchId* now_ = pool_.list(0);
  PatchId* next_ = pool_.list(1);
  std::size_t now_size_ = 0;
  std::size_t next_size_ = 0;
};

}  // namespace carom::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
