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
  bool listed_now;
  bool listed_next;
  /// One more than its place in the list of tiles with goals, or 0.
  std::uint32_t goals;
  /// Dry floor, and dry walls that are broken by now.
  Plane open;
  /// The walls that still stand.
  Plane solid;
  /// Cells next to a wet one.
  Plane touched;
};

class DigFlood {
 public:
  /// With Want::route it keeps the levels, for tight_steps().
  DigFlood(const Query& query, Cell source, GoalCells goals, std::int64_t max_level, Want want)
      : terrain_(query.board),
        fence_planes_(terrain_.has_fences() ? 2 : 0),
        keeps_levels_(want == Want::route),
        pool_(query.board, query.scratch.dig, query.budget,
              fence_planes_ + (keeps_levels_ ? 2 : 0)),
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
        if (next_size_ == 0 || level_ == max_level_) return Halt::exhausted;
        break_walls();
      }
      const auto size = static_cast<std::int64_t>(now_size_);
      if (terrain_.has_fences() ? flood_round<true>() : flood_round<false>()) return Halt::arrived;
      visits -= size;
      pacer_.tick(size, level_);
    }
    return Halt::paused;
  }

  [[nodiscard]] std::int64_t level() const { return level_; }

  /// After an arrival: the cells that a step each way can enter on a route of the fewest breaks,
  /// traced from a goal of the last level back to the source.
  FourWays tight_steps(Cell corner) {
    const TileId id = tile_at(corner);
    if (!pool_[id].linked) link(pool_[id]);
    const Code own = code_of(id);
    const Code before = code_before(id);
    FourWays low = steps_from(before.low);
    FourWays high = steps_from(before.high);
    // A step up enters this tile from the one below, and so on.
    const auto [above, below, leftward, rightward] = pool_[id].neighbours;
    const auto join = [&](Bits FourWays::* way, TileId from) HWY_ATTR {
      const Code code = code_before(from);
      const Bits differ = (own.low ^ (low.*way | spills_from(code.low).*way)) |
                          (own.high ^ (high.*way | spills_from(code.high).*way));
      return (own.low | own.high) - differ;
    };
    const FourWays tight{join(&FourWays::up, below), join(&FourWays::down, above),
                         join(&FourWays::left, rightward), join(&FourWays::right, leftward)};
    return tight & terrain_.unfenced(corner);
  }

  /// After an arrival: floods the rest of the last level, so that is_wet() holds on all of it.
  void finish_level() {
    max_level_ = level_;
    while (run() != Halt::exhausted) {
    }
  }

  /// For a floor cell.
  [[nodiscard]] bool is_wet(Cell at) { return !pool_[tile_at(at)].open.has(at); }

 private:
  /// 1 + level % 3 in two planes, or 0 where unreached. Neighbours differ by a level at most, so
  /// this tells a level from the one before and the one after.
  struct Code {
    Bits low;
    Bits high;
  };

  [[nodiscard]] HWY_INLINE Code in_this_level(Bits cells) const {
    return {cells & load(*level_low_), cells & load(*level_high_)};
  }

  /// Floor that is still dry counts as the last level. A search back from a goal can step only
  /// onto such floor as would have been, so the flood need not finish that level.
  [[nodiscard]] HWY_INLINE Code code_of(TileId id) const {
    const Plane* kept = pool_.extras(id) + fence_planes_;
    const Code dry = in_this_level(load(pool_[id].open));
    return {load(kept[0]) | dry.low, load(kept[1]) | dry.high};
  }

  /// The level that a best route to each cell comes from: the same, or for a wall the one before.
  [[nodiscard]] HWY_INLINE Code code_before(TileId id) const {
    const Code code = code_of(id);
    const Bits walls = id == outside ? no_cells() : terrain_.walls(pool_[id].corner);
    return {code.low ^ (code.high & walls), (code.high - walls) | (code.low & walls)};
  }

  void fill(TileId id) {
    DigTile& tile = pool_[id];
    const Bits ground = terrain_.ground(tile.corner);
    const Bits walls = terrain_.walls(tile.corner);
    tile.listed_now = tile.listed_next = false;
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
  HWY_NOINLINE void link(DigTile& tile) {
    pool_.link(tile, [this](TileId id) HWY_ATTR { fill(id); });
  }

  void break_walls() {
    ++level_;
    const int code = 1 + level_ % 3;
    level_low_ = &rows_before((code & 1) * tile_side);
    level_high_ = &rows_before((code & 2) * tile_side);
    std::swap(now_, next_);
    now_size_ = std::exchange(next_size_, 0);
    DigTile* const tiles = pool_.records();
    for (const TileId id : std::span(now_, now_size_)) {
      DigTile& tile = tiles[id];
      const Bits broken = load(tile.solid) & load(tile.touched);
      add(tile.open, broken);
      remove(tile.solid, broken);
      tile.listed_now = true;
      tile.listed_next = false;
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

  /// Floods each listed tile, and lists those that it spills into. Returns whether a goal got wet.
  template <bool Fenced>
  HWY_NOINLINE bool flood_round() {
    std::swap(round_, now_);
    DigTile* const tiles = pool_.records();
    TileId* now = now_;
    TileId* next = next_ + next_size_;
    bool arrived = false;

    // Lists are written whether or not they grow, since these branches could not be predicted.
    const auto touch_walls = [&](TileId id, Bits cells) HWY_ATTR {
      DigTile& tile = tiles[id];
      add(tile.touched, cells);
      const bool wanted = any(cells & load(tile.solid));
      *next = id;
      next += static_cast<int>(wanted > tile.listed_next);
      tile.listed_next |= wanted;
    };
    const auto touch = [&](TileId id, Bits cells) HWY_ATTR {
      touch_walls(id, cells);
      DigTile& tile = tiles[id];
      const bool wanted = any(cells & load(tile.open));
      *now = id;
      now += static_cast<int>(wanted > tile.listed_now);
      tile.listed_now |= wanted;
    };

    for (const TileId id : std::span(round_, now_size_)) {
      DigTile& tile = tiles[id];
      if (HWY_UNLIKELY(!tile.linked)) link(tile);
      Plane* const extras = pool_.extras(id);
      const Bits open = load(tile.open);
      Bits wet = load(tile.touched) & open;
      Bits rim;
      for (;;) {
        for (int i = 0; i < 5; ++i) wet = grown<Fenced>(wet, open, extras);
        rim = around<Fenced>(wet, extras);
        const Bits more = (rim & open) - wet;
        if (!any(more)) break;
        wet = wet | more;
      }
      store(tile.open, open - wet);
      tile.listed_now = false;
      if (keeps_levels_) {
        const Code code = in_this_level(wet);
        add(extras[Fenced ? 2 : 0], code.low);
        add(extras[Fenced ? 3 : 1], code.high);
      }
      if (HWY_UNLIKELY(tile.goals != 0)) arrived |= any(wet & load(goals_[tile.goals - 1]));

      const auto [above, below, leftward, rightward] = tile.neighbours;
      FourWays spills = spills_from(wet);
      if constexpr (Fenced) {
        spills = {spills_from(wet & load(extras[0])).up, spills.down & load(pool_.extras(below)[0]),
                  spills_from(wet & load(extras[1])).left,
                  spills.right & load(pool_.extras(rightward)[1])};
      }
      touch_walls(id, rim);
      touch(above, spills.up);
      touch(below, spills.down);
      touch(leftward, spills.left);
      touch(rightward, spills.right);
    }
    now_size_ = now - now_;
    next_size_ = next - next_;
    return arrived;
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
  const Plane* level_low_ = &row_prefixes.back();
  const Plane* level_high_ = &row_prefixes.front();
  TileId* round_ = pool_.list(0);
  TileId* now_ = pool_.list(1);
  TileId* next_ = pool_.list(2);
  std::size_t now_size_ = 0;
  std::size_t next_size_ = 0;
};

}  // namespace carom::flood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
