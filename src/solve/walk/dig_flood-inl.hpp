// Fewest breaks, on patches. Level n is every cell that takes n breaks to reach: the walls that
// touch level n - 1, and the floor that lies open behind them.
#if defined(CAROM_WALK_DIG_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WALK_DIG_INL
#undef CAROM_WALK_DIG_INL
#else
#define CAROM_WALK_DIG_INL
#endif

#include <utility>

#include "solve/walk/claims.hpp"
#include "solve/walk/patch_pool.hpp"
#include "solve/walk/query.hpp"
#include "solve/walk/steps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::walk::HWY_NAMESPACE {

struct DigPatch : PatchHeader {
  bool listed;
  /// For how many more levels it stays on the front if none of its walls breaks; 0 once it is off.
  std::uint8_t patience;
  /// After the flood, that plane saves reading the board again.
  bool touched_holds_walls;
  /// One more than its place in the list of patches with goals, or 0.
  std::uint32_t goals;
  /// Dry floor, and dry walls that are broken by now.
  Plane open;
  /// The walls that still stand.
  Plane solid;
  /// Cells next to a wet one.
  Plane touched;
};

/// 1 + level % 3 in two planes, or 0 where unreached. Neighbours differ by a level at most, so this
/// tells a level from the one before and the one after.
struct Code {
  Bits low;
  Bits high;
};

class DigFlood {
 public:
  /// With Want::route it keeps the levels, for levels_at().
  DigFlood(const Query& query, Cell source, GoalCells goals, std::int64_t max_level, Want want)
      : DigFlood(query, source, goals, max_level, want, query.scratch.dig, nullptr) {}
  /// One of two floods that share `claims`. It has no goals until aim_at().
  DigFlood(const Query& query, Cell source, PatchScratch& scratch, Claims& claims)
      : DigFlood(query, source, {}, query.max_breaks, Want::count, scratch, &claims) {}

  /// The corners of the patches that the other flood had claimed first, in the order met.
  [[nodiscard]] std::span<const Cell> contacts() const { return contacts_; }

  /// Makes goals of the cells of one patch that are next to the other flood. Both have claimed it.
  /// Returns whether any of them is wet already.
  bool aim_at(DigFlood& other, Cell corner) {
    const Bits ground = terrain_.ground(corner);
    // A patch is retired when all of it is wet.
    const PatchId theirs = other.patch_at(corner);
    const Bits touched = theirs == outside ? ground : load(other.pool_[theirs].touched);
    const PatchId id = patch_at(corner);
    if (id != outside) store(goals_of(pool_[id]), touched);
    return any(touched & (ground - load(pool_[id].open) - load(pool_[id].solid)));
  }

  /// run() ends, as exhausted, rather than start a level past this one.
  void stop_after(std::int64_t level) { max_level_ = level; }

  /// Floods on until a goal is wet, or for about `visits` more visits to patches.
  Halt run(std::int64_t visits = unlimited) {
    while (visits > 0) {
      if (now_size_ == 0) {
        if (level_ == max_level_ || !break_walls()) return Halt::exhausted;
      }
      const std::size_t size = std::min(now_size_, longest_round);
      if (terrain_.has_fences() ? flood_round<true>(size) : flood_round<false>(size))
        return Halt::arrived;
      visits -= static_cast<std::int64_t>(size);
      pacer_.tick(static_cast<std::int64_t>(size), level_);
    }
    return Halt::paused;
  }

  [[nodiscard]] std::int64_t level() const { return level_; }
  /// Whether so few patches wait to be flooded that it must be following a corridor.
  [[nodiscard]] bool is_in_corridor() const { return now_size_ <= patches_in_step; }

  /// After an arrival: floods the rest of the last level, so that is_wet() holds on all of it.
  void finish_level() {
    max_level_ = level_;
    while (run() != Halt::exhausted) {
    }
  }

  /// For a floor cell.
  [[nodiscard]] bool is_wet(Cell at) { return !pool_[patch_at(at)].open.has(at); }

  /// Whether the flood came into this patch or near it, if it keeps its levels.
  [[nodiscard]] bool is_near(Cell corner) const {
    const auto is_reached = [this](Cell at) {
      const PatchId id = pool_.find(at);
      return id != outside && id <= last_reached_;
    };
    return is_reached(corner) || std::ranges::any_of(patches_around(corner), is_reached);
  }

  struct Levels {
    Code code;
    Bits walls;
  };

  /// It ends the flood. Floor that is still dry counts as the last level: a search back from a
  /// goal can step only onto such floor as would have been, so that level need not be finished.
  [[nodiscard]] HWY_INLINE Levels levels_at(Cell at) {
    const PatchId id = patch_at(at);
    DigPatch& patch = pool_[id];
    if (!std::exchange(patch.touched_holds_walls, true)) {
      store(patch.touched, terrain_.walls(patch.corner));
    }
    const Plane* kept = pool_.extras(id) + fence_planes_;
    const Code dry = in_this_level(load(patch.open));
    return {{load(kept[0]) | dry.low, load(kept[1]) | dry.high}, load(patch.touched)};
  }

 private:
  /// All ones, so that OR restores it.
  static constexpr int full_patience = 31;
  /// Short rounds keep the flood in one place, and so in the cache, until it is done there.
  static constexpr std::size_t longest_round = 256;

  DigFlood(const Query& query, Cell source, GoalCells goals, std::int64_t max_level, Want want,
           PatchScratch& scratch, Claims* claims)
      : terrain_(query.board),
        fence_planes_(terrain_.has_fences() ? 2 : 0),
        keeps_levels_(want == Want::route),
        pool_(query, scratch, fence_planes_ + (keeps_levels_ ? 2 : 0)),
        pacer_(query, Minimize::breaks, 1 << 14),
        goals_(query.budget),
        claims_(claims),
        contacts_(query.budget),
        max_level_(max_level) {
    for (const auto& goal : goals) goals_of(pool_[patch_at(goal.at)]).add(goal.at);
    const PatchId first = patch_at(source);
    pool_[first].touched.add(source);
    now_[now_size_++] = first;
  }

  Plane& goals_of(DigPatch& patch) {
    if (patch.goals == 0) {
      goals_.emplace_back();
      patch.goals = goals_.size();
    }
    return goals_[patch.goals - 1];
  }

  [[nodiscard]] HWY_INLINE Code in_this_level(Bits cells) const {
    return {cells & load(*level_low_), cells & load(*level_high_)};
  }

  void fill(PatchId id) {
    DigPatch& patch = pool_[id];
    if (claims_ != nullptr && !claims_->claim(patch.corner)) contacts_.push_back(patch.corner);
    const Bits ground = terrain_.ground(patch.corner);
    const Bits walls = terrain_.walls(patch.corner);
    patch.listed = patch.touched_holds_walls = false;
    patch.patience = 0;
    patch.goals = 0;
    store(patch.open, ground - walls);
    store(patch.solid, ground & walls);
    store(patch.touched, no_cells());
    Plane* extras = pool_.extras(id);
    if (terrain_.has_fences()) {
      const FourWays unfenced = terrain_.unfenced(patch.corner);
      store(extras[0], unfenced.down);
      store(extras[1], unfenced.right);
    }
    if (keeps_levels_) extras[fence_planes_] = extras[fence_planes_ + 1] = {};
  }

  PatchId patch_at(Cell at) {
    return pool_.at(at, [this](PatchId id) HWY_ATTR { fill(id); });
  }

  /// Makes sure that all the walls that a flood of this patch can touch are on the front.
  HWY_NOINLINE void link(PatchId id) {
    DigPatch& patch = pool_[id];
    pool_.link(patch, [this](PatchId fresh) HWY_ATTR { fill(fresh); });
    last_reached_ = static_cast<PatchId>(pool_.in_use().size());
    const auto [above, below, leftward, rightward] = patch.neighbours;
    for (const PatchId near : {id, above, below, leftward, rightward}) {
      DigPatch& other = pool_[near];
      front_[front_size_] = near;
      const int joins =
          static_cast<int>(any(load(other.solid))) & static_cast<int>(other.patience == 0);
      front_size_ += joins;
      other.patience |= joins * full_patience;
    }
  }

  /// Starts the next level with the walls that have been touched. Returns whether there were any.
  HWY_NOINLINE bool break_walls() {
    ++level_;
    const int code = 1 + level_ % 3;
    level_low_ = &rows_before((code & 1) * patch_side);
    level_high_ = &rows_before((code & 2) * patch_side);
    DigPatch* const patches = pool_.records();
    PatchId* now = now_;
    PatchId* front = front_;
    const std::span before(front_, front_size_);
    for (std::size_t i = 0; i < before.size(); ++i) {
      constexpr std::size_t ahead = 16;
      if (i + ahead < before.size()) PatchPool<DigPatch>::prefetch(patches[before[i + ahead]]);
      const PatchId id = before[i];
      DigPatch& patch = patches[id];
      const Bits solid = load(patch.solid);
      const Bits broken = solid & load(patch.touched);
      add(patch.open, broken);
      store(patch.solid, solid - broken);
      const bool breaks = any(broken);
      const int waits = -static_cast<int>(any(solid)) & (patch.patience - 1);
      patch.patience = waits | (-static_cast<int>(breaks) & full_patience);
      patch.listed = breaks;
      *now = *front = id;
      now += static_cast<int>(breaks);
      if (HWY_LIKELY(patch.patience > 0)) {
        ++front;
      } else {
        leave_front(id);
      }
    }
    now_size_ = now - now_;
    front_size_ = front - front_;
    return now_size_ > 0;
  }

  void leave_front(PatchId id) {
    DigPatch& patch = pool_[id];
    if (any(load(patch.solid))) {
      // Its walls are out of reach, behind bedrock say. A flood nearby will bring it back.
      pool_.unlink_around(patch);
    } else if (!keeps_levels_ && !any(load(patch.open))) {
      pool_.retire(id);
    }
  }

  /// The cells one step from `wet` in its own patch, and perhaps some of `wet`.
  template <bool Fenced>
  [[nodiscard]] static HWY_INLINE Bits around(Bits wet, const Plane* unfenced) {
    if constexpr (Fenced) {
      const Bits top = load(unfenced[0]);
      const Bits side = load(unfenced[1]);
      return up<1>(wet & top) | (down<1>(wet) & top) | left<1>(wet & side) | (right<1>(wet) & side);
    } else {
      return (left<1>(wet) | right<1>(wet)) | up_or_down(wet);
    }
  }

  template <bool Fenced>
  [[nodiscard]] static HWY_INLINE Bits grown(Bits wet, Bits open, const Plane* unfenced) {
    if constexpr (Fenced) {
      return wet | (around<true>(wet, unfenced) & open);
    } else {
      return (wet | run_right(wet, open)) | ((left<1>(wet) | up_or_down(wet)) & open);
    }
  }

  static HWY_INLINE void touch(DigPatch* patches, PatchId id, Bits cells, PatchId*& list) {
    DigPatch& patch = patches[id];
    add(patch.touched, cells);
    enlist(id, any(cells & load(patch.open)), patch.listed, list);
  }

  template <bool Fenced, int Count>
  HWY_INLINE void flood_patches(DigPatch* patches, const PatchId* ids, PatchId*& list) {
    constexpr int steps_between_checks = 4;
    std::array<Bits, Count> open;
    std::array<Bits, Count> wet;
    for (int i = 0; i < Count; ++i) {
      if (HWY_UNLIKELY(!patches[ids[i]].linked)) link(ids[i]);
    }
    for (int i = 0; i < Count; ++i) {
      open[i] = load(patches[ids[i]].open);
      wet[i] = load(patches[ids[i]].touched) & open[i];
    }
    for (;;) {
      if constexpr (Count == 1 && !Fenced) {
        // A lone patch is most likely on a long corridor.
        wet[0] = run_each_way(wet[0], {open[0], open[0], open[0], open[0]});
      } else {
        for (int step = 0; step < steps_between_checks; ++step) {
          for (int i = 0; i < Count; ++i)
            wet[i] = grown<Fenced>(wet[i], open[i], pool_.extras(ids[i]));
        }
      }
      Bits more = no_cells();
      for (int i = 0; i < Count; ++i) {
        const Bits before = wet[i];
        wet[i] = grown<Fenced>(before, open[i], pool_.extras(ids[i]));
        more = more | (wet[i] ^ before);
      }
      if (!any(more)) break;
    }
    for (int i = 0; i < Count; ++i) {
      store(patches[ids[i]].open, open[i] - wet[i]);
      patches[ids[i]].listed = false;
    }
#pragma GCC unroll 1
    for (int i = 0; i < Count; ++i) spill<Fenced>(patches, ids[i], wet[i], list);
  }

  /// Records a patch's newly wet cells, and touches all that is next to them.
  template <bool Fenced>
  HWY_INLINE void spill(DigPatch* patches, PatchId id, Bits wet, PatchId*& list) {
    DigPatch& patch = patches[id];
    Plane* const extras = pool_.extras(id);
    if (keeps_levels_) {
      const Code code = in_this_level(wet);
      add(extras[Fenced ? 2 : 0], code.low);
      add(extras[Fenced ? 3 : 1], code.high);
    }
    if (HWY_UNLIKELY(patch.goals != 0)) arrived_ |= any(wet & load(goals_[patch.goals - 1]));

    const auto [above, below, leftward, rightward] = patch.neighbours;
    FourWays spills = spills_from(wet);
    if constexpr (Fenced) {
      spills = {spills_from(wet & load(extras[0])).up, spills.down & load(pool_.extras(below)[0]),
                spills_from(wet & load(extras[1])).left,
                spills.right & load(pool_.extras(rightward)[1])};
    }
    add(patch.touched, around<Fenced>(wet, extras));
    touch(patches, above, spills.up, list);
    touch(patches, below, spills.down, list);
    touch(patches, leftward, spills.left, list);
    touch(patches, rightward, spills.right, list);
  }

  /// Fetches the neighbours of the patches to be flooded next, and the patches after those.
  static HWY_INLINE void prefetch(const DigPatch* patches, const PatchId* ids) {
    for (int i = 0; i < patches_in_step; ++i) {
      PatchPool<DigPatch>::prefetch(patches[ids[patches_in_step + i]]);
      for (const PatchId near : patches[ids[i]].neighbours)
        PatchPool<DigPatch>::prefetch(patches[near]);
    }
  }

  /// Floods the patches listed last, and lists those that it spills into. Returns whether a goal
  /// got wet.
  template <bool Fenced>
  HWY_NOINLINE bool flood_round(std::size_t size) {
    std::array<PatchId, longest_round> round;
    now_size_ -= size;
    std::copy_n(now_ + now_size_, size, round.begin());
    DigPatch* const patches = pool_.records();
    PatchId* list = now_ + now_size_;
    const PatchId* ids = round.data();
    const PatchId* const end = ids + size;
    const bool looks_ahead = pool_.outgrows_cache();
    for (; end - ids >= patches_in_step; ids += patches_in_step) {
      if (looks_ahead && end - ids >= 3 * patches_in_step) prefetch(patches, ids + patches_in_step);
      flood_patches<Fenced, patches_in_step>(patches, ids, list);
    }
    for (; ids != end; ++ids) flood_patches<Fenced, 1>(patches, ids, list);
    now_size_ = list - now_;
    return std::exchange(arrived_, false);
  }

  Terrain terrain_;
  /// A patch's extra planes: the cells with no thin wall above and with none to the left, if the
  /// board has thin walls, then its Code, if levels are kept.
  std::size_t fence_planes_;
  bool keeps_levels_;
  PatchPool<DigPatch> pool_;
  Pacer pacer_;
  BudgetVector<Plane> goals_;
  Claims* claims_;
  BudgetVector<Cell> contacts_;
  std::int64_t max_level_;
  std::int64_t level_ = 0;
  /// Later patches were added only to be looked at.
  PatchId last_reached_ = outside;
  bool arrived_ = false;
  const Plane* level_low_ = &row_prefixes.back();
  const Plane* level_high_ = &row_prefixes.front();
  PatchId* now_ = pool_.list(0);
  PatchId* front_ = pool_.list(1);
  std::size_t now_size_ = 0;
  std::size_t front_size_ = 0;
};

}  // namespace carom::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
