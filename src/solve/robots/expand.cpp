#include "solve/robots/expand.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/robots/expand.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::robots::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint32_t, 16>;
using Vector = hn::Vec<Words>;
constexpr std::size_t max_lanes = hn::MaxLanes(Words());
constexpr std::size_t directions = all_directions.size();
constexpr std::uint32_t no_bound = far + 1;
/// Parents are taken this many at a time, so that one word has a bit for each.
constexpr std::size_t batch_size = 64;

HWY_INLINE Vector look_up(const std::uint32_t* table, Vector places) {
  return hn::GatherIndex(Words(), table, hn::BitCast(hn::RebindToSigned<Words>(), places));
}

HWY_INLINE Vector look_up(const Distance* table, Vector places) {
  const Words d;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  const auto words = hn::GatherOffset(d, reinterpret_cast<const std::uint32_t*>(table),
                                      hn::BitCast(hn::RebindToSigned<Words>(), places));
  return hn::And(words, hn::Set(d, 0xFF));
#else
  HWY_ALIGN std::uint32_t lanes[max_lanes];
  hn::Store(places, d, lanes);
  for (std::size_t lane = 0; lane < hn::Lanes(d); ++lane) lanes[lane] = table[lanes[lane]];
  return hn::Load(d, lanes);
#endif
}

class Expander {
 public:
  Expander(const Terrain& terrain, const Lineup& lineup, const Bound& bound, int wanted)
      : terrain_(terrain), lineup_(lineup), bound_(bound), wanted_(wanted) {
    hn::Store(hn::Set(Words(), no_bound), Words(), next_bound_);
  }

  Key* expand_batch(std::span<const Key> parents, Key* out) {
    const std::size_t lanes = hn::Lanes(Words());
    std::ranges::copy(parents, keys_);
    std::fill(keys_ + parents.size(), keys_ + hwy::RoundUpTo(parents.size(), lanes), parents[0]);
    for (std::size_t slot = 0; slot < lineup_.size(); ++slot) std::ranges::fill(chosen_[slot], 0);
    for (std::size_t first = 0; first < parents.size(); first += lanes) {
      unpack(first);
      rate_terms();
      for (std::size_t slot = 0; slot < lineup_.size(); ++slot) {
        slide(slot, first);
        rate_moves(slot, first);
      }
    }
    for (std::size_t slot = 0; slot < lineup_.size(); ++slot) out = emit(slot, parents.size(), out);
    return out;
  }

  [[nodiscard]] int next_bound() const {
    const std::uint32_t least = *std::min_element(next_bound_, next_bound_ + hn::Lanes(Words()));
    return least == no_bound ? 0 : static_cast<int>(least);
  }

 private:
  void unpack(std::size_t first) {
    const Words d;
    for (std::size_t slot = 0; slot < lineup_.size(); ++slot) {
      const unsigned shift = lineup_[slot].shift;
      for (std::size_t lane = 0; lane < hn::Lanes(d); ++lane) {
        codes_[slot][lane] = static_cast<Code>(keys_[first + lane] >> shift);
      }
      const Vector code = hn::And(hn::Load(d, codes_[slot]), hn::Set(d, lineup_[slot].mask));
      const Vector square = hn::And(code, square_mask());
      hn::Store(code, d, codes_[slot]);
      hn::Store(square, d, squares_[slot]);
      hn::Store(look_up(terrain_.by_column(), square), d, by_column_[slot]);
    }
  }

  void rate_terms() {
    const Words d;
    const std::span<const std::uint32_t> strides = bound_.strides();
    for (std::size_t term = 0; term < bound_.terms().size(); ++term) {
      Vector place = hn::Zero(d);
      for (std::size_t part = 0; part < strides.size(); ++part) {
        const Vector square = hn::Load(d, squares_[bound_.terms()[term][part]]);
        place = hn::Add(place, hn::Mul(square, hn::Set(d, strides[part])));
      }
      hn::Store(place, d, term_places_[term]);
      hn::Store(look_up(bound_.table(), place), d, term_values_[term]);
    }
  }

  /// Terrain::slide for the first run of each move, which is nearly always the whole of it.
  void slide(std::size_t slot, std::size_t first) {
    const Words d;
    const Vector square = hn::Load(d, squares_[slot]);
    const Vector by_column = hn::Load(d, by_column_[slot]);
    const Vector runs = look_up(terrain_.runs(), square);
    const Vector length = hn::Set(d, Run::max_length);
    Vector up = hn::And(runs, length);
    Vector down = hn::And(hn::ShiftRight<8>(runs), length);
    Vector left = hn::And(hn::ShiftRight<16>(runs), length);
    Vector right = hn::And(hn::ShiftRight<24>(runs), length);
    for (std::size_t other = 0; other < lineup_.size(); ++other) {
      // A piece n cells ahead leaves n - 1 free; one n behind leaves ~(-n). The mover itself gives
      // all ones either way.
      const Vector below = hn::Sub(hn::Load(d, by_column_[other]), by_column);
      const Vector beyond = hn::Sub(hn::Load(d, squares_[other]), square);
      up = hn::Min(up, hn::Not(below));
      down = hn::Min(down, hn::Sub(below, hn::Set(d, 1)));
      left = hn::Min(left, hn::Not(beyond));
      right = hn::Min(right, hn::Sub(beyond, hn::Set(d, 1)));
    }
    const Vector cols = hn::Set(d, terrain_.cols());
    arrive(slot, first, Direction::up, hn::Sub(square, hn::Mul(up, cols)));
    arrive(slot, first, Direction::down, hn::Add(square, hn::Mul(down, cols)));
    arrive(slot, first, Direction::left, hn::Sub(square, left));
    arrive(slot, first, Direction::right, hn::Add(square, right));

    const Vector goes_on = hn::And(runs, hn::Set(d, Run::goes_on_bit * 0x01010101U));
    if (!hn::AllTrue(d, hn::Eq(goes_on, hn::Zero(d)))) finish_slides(slot, first);
  }

  HWY_INLINE void arrive(std::size_t slot, std::size_t first, Direction direction, Vector to) {
    const Words d;
    if (lineup_[slot].keeps_axes) {
      const Vector code = hn::Load(d, codes_[slot]);
      const Vector axes = hn::Or(hn::AndNot(square_mask(), code),
                                 hn::Set(d, lineup_.code_for(slot, 0, axis_of(direction))));
      to = hn::IfThenElse(hn::Eq(to, hn::Load(d, squares_[slot])), code, hn::Or(to, axes));
    }
    hn::Store(to, d, moved_[slot][static_cast<std::size_t>(direction)] + first);
  }

  HWY_NOINLINE void finish_slides(std::size_t slot, std::size_t first) {
    for (std::size_t lane = 0; lane < hn::Lanes(Words()); ++lane) {
      for (const Direction direction : all_directions) {
        if (!terrain_.run(squares_[slot][lane], direction).goes_on()) continue;
        const Slide slide = lineup_.slide(keys_[first + lane], slot, direction);
        moved_[slot][static_cast<std::size_t>(direction)][first + lane] =
            slide.legal ? lineup_.code_for(slot, slide.to, slide.axes) : codes_[slot][lane];
      }
    }
  }

  /// Only the terms that name the mover need looking up again.
  void rate_moves(std::size_t slot, std::size_t first) {
    const Words d;
    const std::span<const std::uint32_t> strides = bound_.strides();
    const Vector square = hn::Load(d, squares_[slot]);
    const auto shift_of = [&](std::size_t direction) HWY_ATTR {
      return hn::Sub(hn::And(hn::Load(d, moved_[slot][direction] + first), square_mask()), square);
    };
    const Vector shift0 = shift_of(0);
    const Vector shift1 = shift_of(1);
    const Vector shift2 = shift_of(2);
    const Vector shift3 = shift_of(3);
    Vector unmoved = hn::Set(d, far);
    Vector least0 = unmoved;
    Vector least1 = unmoved;
    Vector least2 = unmoved;
    Vector least3 = unmoved;
    for (std::size_t term = 0; term < bound_.terms().size(); ++term) {
      std::uint32_t stride = 0;
      for (std::size_t part = 0; part < strides.size(); ++part) {
        if (bound_.terms()[term][part] == slot) stride = strides[part];
      }
      if (stride == 0) {
        unmoved = hn::Min(unmoved, hn::Load(d, term_values_[term]));
        continue;
      }
      const Vector place = hn::Load(d, term_places_[term]);
      const auto entry = [&](Vector shift) HWY_ATTR {
        return look_up(bound_.table(), hn::Add(place, hn::Mul(shift, hn::Set(d, stride))));
      };
      least0 = hn::Min(least0, entry(shift0));
      least1 = hn::Min(least1, entry(shift1));
      least2 = hn::Min(least2, entry(shift2));
      least3 = hn::Min(least3, entry(shift3));
    }
    choose(slot, 0, first, hn::Min(least0, unmoved));
    choose(slot, 1, first, hn::Min(least1, unmoved));
    choose(slot, 2, first, hn::Min(least2, unmoved));
    choose(slot, 3, first, hn::Min(least3, unmoved));
  }

  HWY_INLINE void choose(std::size_t slot, std::size_t direction, std::size_t first, Vector least) {
    const Words d;
    const Vector wanted = hn::Set(d, wanted_);
    const Vector none = hn::Set(d, no_bound);
    const auto stays =
        hn::Eq(hn::Load(d, moved_[slot][direction] + first), hn::Load(d, codes_[slot]));
    const Vector bound = hn::IfThenElse(stays, none, hn::Max(least, hn::Set(d, 1)));
    const Vector later = hn::IfThenElse(hn::Gt(bound, wanted), bound, none);
    hn::Store(hn::Min(later, hn::Load(d, next_bound_)), d, next_bound_);

    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(d, hn::Eq(bound, wanted), bits);
    chosen_[slot][direction] |= (bits[0] | std::uint64_t{bits[1]} << 8U) << first;
  }

  Key* emit(std::size_t slot, std::size_t parents, Key* out) const {
    const Lineup::Slot place = lineup_[slot];
    const Key others = ~(Key{place.mask} << place.shift);
    Key* const begin = out;
    for (std::size_t direction = 0; direction < directions; ++direction) {
      std::uint64_t chosen = chosen_[slot][direction] & ~std::uint64_t{0} >> (batch_size - parents);
      for (; chosen != 0; chosen &= chosen - 1) {
        const int parent = std::countr_zero(chosen);
        *out++ = (keys_[parent] & others) | Key{moved_[slot][direction][parent]} << place.shift;
      }
    }
    // The new code rises or sinks to its place in the group.
    for (std::size_t low = slot; low + 1 < place.group_end; ++low) order(low, {begin, out});
    for (std::size_t high = slot; high > place.group_begin; --high) order(high - 1, {begin, out});
    return out;
  }

  /// Puts the codes of a slot and the next in rising order. It runs on past the last key.
  void order(std::size_t slot, std::span<Key> keys) const {
    const hn::CappedTag<Key, spare_keys> d;
    const hn::RebindToSigned<decltype(d)> signed_d;
    const auto mask = hn::Set(d, lineup_[slot].mask);
    const auto low_shift = static_cast<int>(lineup_[slot].shift);
    const auto high_shift = static_cast<int>(lineup_[slot + 1].shift);
    for (std::size_t at = 0; at < keys.size(); at += hn::Lanes(d)) {
      const auto key = hn::LoadU(d, keys.data() + at);
      const auto low = hn::And(hn::ShiftRightSame(key, low_shift), mask);
      const auto high = hn::And(hn::ShiftRightSame(key, high_shift), mask);
      const auto wrong = hn::BroadcastSignBit(hn::BitCast(signed_d, hn::Sub(high, low)));
      const auto swap = hn::And(hn::BitCast(d, wrong), hn::Xor(low, high));
      const auto both =
          hn::Or(hn::ShiftLeftSame(swap, low_shift), hn::ShiftLeftSame(swap, high_shift));
      hn::StoreU(hn::Xor(key, both), d, keys.data() + at);
    }
  }

  [[nodiscard]] Vector square_mask() const {
    return hn::Set(Words(), (1U << lineup_.square_bits()) - 1);
  }

  // For the parents in one vector.
  HWY_ALIGN Code codes_[max_pieces][max_lanes];
  HWY_ALIGN Square squares_[max_pieces][max_lanes];
  HWY_ALIGN std::uint32_t by_column_[max_pieces][max_lanes];
  HWY_ALIGN std::uint32_t term_places_[Bound::max_terms][max_lanes];
  HWY_ALIGN std::uint32_t term_values_[Bound::max_terms][max_lanes];
  HWY_ALIGN std::uint32_t next_bound_[max_lanes];
  // For the whole batch: the mover's code after each move, and which of those moves are wanted.
  HWY_ALIGN Code moved_[max_pieces][directions][batch_size];
  HWY_ALIGN Key keys_[batch_size];
  std::uint64_t chosen_[max_pieces][directions];

  const Terrain& terrain_;
  const Lineup& lineup_;
  const Bound& bound_;
  std::uint32_t wanted_;
};

Expansion expand_parents(const Terrain& terrain, const Lineup& lineup, const Bound& bound,
                         std::span<const Key> parents, int wanted, Key* out) {
  Expander expander(terrain, lineup, bound, wanted);
  Key* end = out;
  for (std::size_t first = 0; first < parents.size(); first += batch_size) {
    const std::size_t size = std::min(batch_size, parents.size() - first);
    end = expander.expand_batch(parents.subspan(first, size), end);
  }
  return {static_cast<std::size_t>(end - out), expander.next_bound()};
}

}  // namespace carom::robots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::robots {

HWY_EXPORT(expand_parents);

Expansion expand(const Terrain& terrain, const Lineup& lineup, const Bound& bound,
                 std::span<const Key> parents, int wanted, Key* out) {
  return HWY_DYNAMIC_DISPATCH(expand_parents)(terrain, lineup, bound, parents, wanted, out);
}

}  // namespace carom::robots
#endif
