// Fewest breaks, on tiles. Level n is every cell that takes n breaks to reach: the walls that touch
// level n - 1, and the floor that lies open behind them.
#if defined(CAROM_FLOOD_DIG_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_FLOOD_DIG_INL
#undef CAROM_FLOOD_DIG_INL
#else
#define CAROM_FLOOD_DIG_INL
#endif

#include <utility>

#include "solve/flood/query.hpp"
#include "solve/flood/steps-inl.hpp"
#include "solve/flood/tile_pool.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::flood::HWY_NAMESPACE {

struct DigTile : TileHeader {
  bool listed;
  /// For how many more levels it stays on the front if none of its walls breaks; 0 once it is off.
  std::uint8_t patience;
  /// After the flood, that plane saves reading the board again.
  bool touched_holds_walls;
  /// One more than its place in the list of tiles with goals, or 0.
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
      : terrain_(query.board),
        fence_planes_(terrain_.has_fences() ? 2 : 0),
        keeps_levels_(want == Want::route),
        pool_(query, query.scratch.dig, fence_planes_ + (keeps_levels_ ? 2 : 0)),
        pacer_(query, Minimize::breaks, 1 << 14),
        goals_(query.budget),
        max_level_(max_level) {
    for (const auto& goal : goals) {
      DigTile& tile = pool_[tile_at(goal.at)];
      if (tile.goals == 0) {
        goals_.emplace_back();
        tile.goals = goals_.size();
      }
      goals_[tile.goals - 1].add(goal.at);
    }
    const TileId first = tile_at(source);
    pool_[first].touched.add(source);
    now_[now_size_++] = first;
  }

  /// Floods on until a goal is wet, or for about `visits` more visits to tiles.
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

  /// After an arrival: floods the rest of the last level, so that is_wet() holds on all of it.
  void finish_level() {
    max_level_ = level_;
    while (run() != Halt::exhausted) {
    }
  }

  /// For a floor cell.
  [[nodiscard]] bool is_wet(Cell at) { return !pool_[tile_at(at)].open.has(at); }

  struct Levels {
    Code code;
    Bits walls;
  };

  /// Once the flood is over. Floor that is still dry counts as the last level: a search back from a
  /// goal can step only onto such floor as would have been, so that level need not be finished.
  [[nodiscard]] HWY_INLINE Levels levels_at(Cell at) {
    const TileId id = tile_at(at);
    DigTile& tile = pool_[id];
    if (!std::exchange(tile.touched_holds_walls, true)) {
      store(tile.touched, terrain_.walls(tile.corner));
    }
    const Plane* kept = pool_.extras(id) + fence_planes_;
    const Code dry = in_this_level(load(tile.open));
    return {{load(kept[0]) | dry.low, load(kept[1]) | dry.high}, load(tile.touched)};
  }

 private:
  /// All ones, so that OR restores it.
  static constexpr int full_patience = 31;
  /// Short rounds keep the flood in one place, and so in the cache, until it is done there.
  static constexpr std::size_t longest_round = 256;

  [[nodiscard]] HWY_INLINE Code in_this_level(Bits cells) const {
    return {cells & load(*level_low_), cells & load(*level_high_)};
  }

  void fill(TileId id) {
    DigTile& tile = pool_[id];
    const Bits ground = terrain_.ground(tile.corner);
    const Bits walls = terrain_.walls(tile.corner);
    tile.listed = tile.touched_holds_walls = false;
    tile.patience = 0;
    tile.goals = 0;
    store(tile.open, ground - walls);
    store(tile.solid, ground & walls);
    store(tile.touched, no_cells());
    Plane* extras = pool_.extras(id);
    if (terrain_.has_fences()) {
      const FourWays unfenced = terrain_.unfenced(tile.corner);
      store(extras[0], unfenced.down);
      store(extras[1], unfenced.right);
    }
    if (keeps_levels_) extras[fence_planes_] = extras[fence_planes_ + 1] = {};
  }

  TileId tile_at(Cell at) {
    return pool_.at(at, [this](TileId id) HWY_ATTR { fill(id); });
  }

  /// Makes sure that all the walls that a flood of this tile can touch are on the front.
  HWY_NOINLINE void link(TileId id) {
    DigTile& tile = pool_[id];
    pool_.link(tile, [this](TileId fresh) HWY_ATTR { fill(fresh); });
    const auto [above, below, leftward, rightward] = tile.neighbours;
    for (const TileId near : {id, above, below, leftward, rightward}) {
      DigTile& other = pool_[near];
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
    level_low_ = &rows_before((code & 1) * tile_side);
    level_high_ = &rows_before((code & 2) * tile_side);
    DigTile* const tiles = pool_.records();
    TileId* now = now_;
    TileId* front = front_;
    const std::span before(front_, front_size_);
    for (std::size_t i = 0; i < before.size(); ++i) {
      constexpr std::size_t ahead = 16;
      if (i + ahead < before.size()) TilePool<DigTile>::prefetch(tiles[before[i + ahead]]);
      const TileId id = before[i];
      DigTile& tile = tiles[id];
      const Bits solid = load(tile.solid);
      const Bits broken = solid & load(tile.touched);
      add(tile.open, broken);
      store(tile.solid, solid - broken);
      const bool breaks = any(broken);
      const int waits = -static_cast<int>(any(solid)) & (tile.patience - 1);
      tile.patience = waits | (-static_cast<int>(breaks) & full_patience);
      tile.listed = breaks;
      *now = *front = id;
      now += static_cast<int>(breaks);
      if (HWY_LIKELY(tile.patience > 0)) {
        ++front;
      } else {
        leave_front(id);
      }
    }
    now_size_ = now - now_;
    front_size_ = front - front_;
    return now_size_ > 0;
  }

  void leave_front(TileId id) {
    DigTile& tile = pool_[id];
    if (any(load(tile.solid))) {
      // Its walls are out of reach, behind bedrock say. A flood nearby will bring it back.
      pool_.unlink_around(tile);
    } else if (!keeps_levels_ && !any(load(tile.open))) {
      pool_.retire(id);
    }
  }

  /// The cells one step from `wet` in its own tile, and perhaps some of `wet`.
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

  static HWY_INLINE void touch(DigTile* tiles, TileId id, Bits cells, TileId*& list) {
    DigTile& tile = tiles[id];
    add(tile.touched, cells);
    enlist(id, any(cells & load(tile.open)), tile.listed, list);
  }

  template <bool Fenced, int Count>
  HWY_INLINE void flood_tiles(DigTile* tiles, const TileId* ids, TileId*& list) {
    constexpr int steps_between_checks = 4;
    std::array<Bits, Count> open;
    std::array<Bits, Count> wet;
    for (int i = 0; i < Count; ++i) {
      if (HWY_UNLIKELY(!tiles[ids[i]].linked)) link(ids[i]);
    }
    for (int i = 0; i < Count; ++i) {
      open[i] = load(tiles[ids[i]].open);
      wet[i] = load(tiles[ids[i]].touched) & open[i];
    }
    for (;;) {
      for (int step = 0; step < steps_between_checks; ++step) {
        for (int i = 0; i < Count; ++i)
          wet[i] = grown<Fenced>(wet[i], open[i], pool_.extras(ids[i]));
      }
      Bits more = no_cells();
      for (int i = 0; i < Count; ++i) {
        const Bits before = wet[i];
        wet[i] = grown<Fenced>(before, open[i], pool_.extras(ids[i]));
        more = more | (wet[i] ^ before);
      }
      if (!any(more)) break;
      // A lone tile is most likely on a long corridor.
      if constexpr (Count == 1 && !Fenced) {
        wet[0] = run_each_way(wet[0], {open[0], open[0], open[0], open[0]});
      }
    }
    for (int i = 0; i < Count; ++i) {
      store(tiles[ids[i]].open, open[i] - wet[i]);
      tiles[ids[i]].listed = false;
    }
#pragma GCC unroll 1
    for (int i = 0; i < Count; ++i) spill<Fenced>(tiles, ids[i], wet[i], list);
  }

  /// Records a tile's newly wet cells, and touches all that is next to them.
  template <bool Fenced>
  HWY_INLINE void spill(DigTile* tiles, TileId id, Bits wet, TileId*& list) {
    DigTile& tile = tiles[id];
    Plane* const extras = pool_.extras(id);
    if (keeps_levels_) {
      const Code code = in_this_level(wet);
      add(extras[Fenced ? 2 : 0], code.low);
      add(extras[Fenced ? 3 : 1], code.high);
    }
    if (HWY_UNLIKELY(tile.goals != 0)) arrived_ |= any(wet & load(goals_[tile.goals - 1]));

    const auto [above, below, leftward, rightward] = tile.neighbours;
    FourWays spills = spills_from(wet);
    if constexpr (Fenced) {
      spills = {spills_from(wet & load(extras[0])).up, spills.down & load(pool_.extras(below)[0]),
                spills_from(wet & load(extras[1])).left,
                spills.right & load(pool_.extras(rightward)[1])};
    }
    add(tile.touched, around<Fenced>(wet, extras));
    touch(tiles, above, spills.up, list);
    touch(tiles, below, spills.down, list);
    touch(tiles, leftward, spills.left, list);
    touch(tiles, rightward, spills.right, list);
  }

  /// Fetches the neighbours of the tiles to be flooded next, and the tiles after those.
  static HWY_INLINE void prefetch(const DigTile* tiles, const TileId* ids) {
    for (int i = 0; i < tiles_in_step; ++i) {
      TilePool<DigTile>::prefetch(tiles[ids[tiles_in_step + i]]);
      for (const TileId near : tiles[ids[i]].neighbours) TilePool<DigTile>::prefetch(tiles[near]);
    }
  }

  /// Floods the tiles listed last, and lists those that it spills into. Returns whether a goal got
  /// wet.
  template <bool Fenced>
  HWY_NOINLINE bool flood_round(std::size_t size) {
    std::array<TileId, longest_round> round;
    now_size_ -= size;
    std::copy_n(now_ + now_size_, size, round.begin());
    DigTile* const tiles = pool_.records();
    TileId* list = now_ + now_size_;
    const TileId* ids = round.data();
    const TileId* const end = ids + size;
    const bool looks_ahead = pool_.outgrows_cache();
    for (; end - ids >= tiles_in_step; ids += tiles_in_step) {
      if (looks_ahead && end - ids >= 3 * tiles_in_step) prefetch(tiles, ids + tiles_in_step);
      flood_tiles<Fenced, tiles_in_step>(tiles, ids, list);
    }
    for (; ids != end; ++ids) flood_tiles<Fenced, 1>(tiles, ids, list);
    now_size_ = list - now_;
    return std::exchange(arrived_, false);
  }

  Terrain terrain_;
  /// A tile's extra planes: the cells with no thin wall above and with none to the left, if the
  /// board has thin walls, then its Code, if levels are kept.
  std::size_t fence_planes_;
  bool keeps_levels_;
  TilePool<DigTile> pool_;
  Pacer pacer_;
  BudgetVector<Plane> goals_;
  std::int64_t max_level_;
  std::int64_t level_ = 0;
  bool arrived_ = false;
  const Plane* level_low_ = &row_prefixes.back();
  const Plane* level_high_ = &row_prefixes.front();
  TileId* now_ = pool_.list(0);
  TileId* front_ = pool_.list(1);
  std::size_t now_size_ = 0;
  std::size_t front_size_ = 0;
};

}  // namespace carom::flood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
