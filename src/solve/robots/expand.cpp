#include "solve/robots/expand.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/robots/expand.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::robots::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t batch_size = Outlook::batch_size;
constexpr std::size_t directions = all_directions.size();
using Words = hn::CappedTag<std::uint32_t, batch_size / sizeof(std::uint32_t)>;
using Bytes = hn::CappedTag<Distance, batch_size>;
/// A bit for each parent of a batch.
using Parents = std::uint64_t;

template <class Tag, class Mask>
HWY_INLINE Parents bits_of(Tag d, Mask mask) {
  static_assert(std::endian::native == std::endian::little);
  Parents bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// Up to batch_size parents, and where each of their moves ends.
struct Batch {
  Batch(const Terrain& terrain, const Lineup& lineup, std::span<const Key> parents)
      : terrain(terrain),
        lineup(lineup),
        keys(parents),
        padded(hwy::RoundUpTo(parents.size(), hn::Lanes(Words()))),
        square_mask((1U << lineup.square_bits()) - 1) {
    for (std::size_t slot = 0; slot < lineup.size(); ++slot) unpack(slot);
  }

  void unpack(std::size_t slot) {
    const unsigned shift = lineup[slot].shift;
    const Code code_mask = lineup[slot].mask;
    const Square mask = square_mask;
    const std::uint32_t* all_runs = terrain.runs();
    const std::uint32_t* all_by_column = terrain.by_column();
    // Lanes past the last parent hold a piece that cannot move.
    const Words d;
    for (std::uint32_t* row : {codes[slot], squares[slot], by_column[slot], runs[slot]}) {
      hn::Store(hn::Zero(d), d, row + padded - hn::Lanes(d));
    }
    std::size_t lane = 0;
    for (const Key key : keys) {
      const Code code = static_cast<Code>(key >> shift) & code_mask;
      codes[slot][lane] = code;
      squares[slot][lane] = code & mask;
      by_column[slot][lane] = all_by_column[code & mask];
      runs[slot][lane++] = all_runs[code & mask];
    }
  }

  /// Fills `ends` for one slot: Terrain::slide for the first run of each move, which is nearly
  /// always the whole of it.
  void slide(std::size_t slot) {
    const Words d;
    const auto length = hn::Set(d, Run::max_length);
    const auto cols = hn::Set(d, terrain.cols());
    auto any_runs = hn::Zero(d);
    for (std::size_t lane = 0; lane < padded; lane += hn::Lanes(d)) {
      const auto square = hn::Load(d, squares[slot] + lane);
      const auto place = hn::Load(d, by_column[slot] + lane);
      const auto run = hn::Load(d, runs[slot] + lane);
      any_runs = hn::Or(any_runs, run);
      auto up = hn::And(run, length);
      auto down = hn::And(hn::ShiftRight<8>(run), length);
      auto left = hn::And(hn::ShiftRight<16>(run), length);
      auto right = hn::And(hn::ShiftRight<24>(run), length);
      for (std::size_t other = 0; other < lineup.size(); ++other) {
        if (other == slot) continue;
        // A piece n squares ahead leaves n - 1 free, and one n behind leaves ~(-n).
        const auto below = hn::Sub(hn::Load(d, by_column[other] + lane), place);
        const auto beyond = hn::Sub(hn::Load(d, squares[other] + lane), square);
        up = hn::Min(up, hn::Not(below));
        down = hn::Min(down, hn::Sub(below, hn::Set(d, 1)));
        left = hn::Min(left, hn::Not(beyond));
        right = hn::Min(right, hn::Sub(beyond, hn::Set(d, 1)));
      }
      hn::Store(hn::Sub(square, hn::Mul(up, cols)), d, ends[0] + lane);
      hn::Store(hn::Add(square, hn::Mul(down, cols)), d, ends[1] + lane);
      hn::Store(hn::Sub(square, left), d, ends[2] + lane);
      hn::Store(hn::Add(square, right), d, ends[3] + lane);
    }
    if (lineup[slot].keeps_axes) add_axes(slot);
    const auto goes_on = hn::And(any_runs, hn::Set(d, Run::goes_on_bit * 0x01010101U));
    if (!hn::AllTrue(d, hn::Eq(goes_on, hn::Zero(d)))) finish_slides(slot);
  }

  void add_axes(std::size_t slot) {
    const Words d;
    for (std::size_t way = 0; way < directions; ++way) {
      const auto axis = hn::Set(d, lineup.code_for(slot, 0, axis_of(all_directions[way])));
      for (std::size_t lane = 0; lane < padded; lane += hn::Lanes(d)) {
        const auto code = hn::Load(d, codes[slot] + lane);
        const auto square = hn::Load(d, squares[slot] + lane);
        const auto end = hn::Load(d, ends[way] + lane);
        const auto moved = hn::Or(hn::Or(end, axis), hn::Xor(code, square));
        hn::Store(hn::IfThenElse(hn::Eq(end, square), code, moved), d, ends[way] + lane);
      }
    }
  }

  HWY_NOINLINE void finish_slides(std::size_t slot) {
    for (std::size_t way = 0; way < directions; ++way) {
      for (std::size_t lane = 0; lane < keys.size(); ++lane) {
        if (!Run{runs[slot][lane] >> (8 * way)}.goes_on()) continue;
        const Slide slide = lineup.slide(keys[lane], slot, all_directions[way]);
        ends[way][lane] =
            slide.legal ? lineup.code_for(slot, slide.to, slide.axes) : codes[slot][lane];
      }
    }
  }

  /// The parents for which this is a move at all.
  [[nodiscard]] Parents moving(std::size_t slot, std::size_t way) const {
    const Words d;
    Parents stay = 0;
    for (std::size_t lane = 0; lane < padded; lane += hn::Lanes(d)) {
      stay |= bits_of(d, hn::Eq(hn::Load(d, ends[way] + lane), hn::Load(d, codes[slot] + lane)))
              << lane;
    }
    return ~stay & ~Parents{0} >> (batch_size - keys.size());
  }

  /// Writes the children of the parents chosen for each direction.
  Key* emit(std::size_t slot, const Parents* chosen, Key* out) const {
    const Lineup::Slot place = lineup[slot];
    const Key others = ~(Key{place.mask} << place.shift);
    const Key* const parents = keys.data();
    Key* const begin = out;
    for (std::size_t way = 0; way < directions; ++way) {
      for (Parents rest = chosen[way]; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        *out++ = (parents[lane] & others) | Key{ends[way][lane]} << place.shift;
      }
    }
    // The new code rises or sinks to its place in the group.
    for (std::size_t low = slot; low + 1 < place.group_end; ++low) order(low, {begin, out});
    for (std::size_t high = slot; high > place.group_begin; --high) order(high - 1, {begin, out});
    return out;
  }

  /// Puts the codes of a slot and the next in rising order. It runs on past the last child.
  void order(std::size_t slot, std::span<Key> children) const {
    const hn::CappedTag<Key, spare_keys> d;
    const hn::RebindToSigned<decltype(d)> signed_d;
    const auto mask = hn::Set(d, lineup[slot].mask);
    const auto low_shift = static_cast<int>(lineup[slot].shift);
    const auto high_shift = static_cast<int>(lineup[slot + 1].shift);
    for (std::size_t at = 0; at < children.size(); at += hn::Lanes(d)) {
      const auto key = hn::LoadU(d, children.data() + at);
      const auto low = hn::And(hn::ShiftRightSame(key, low_shift), mask);
      const auto high = hn::And(hn::ShiftRightSame(key, high_shift), mask);
      const auto wrong = hn::BroadcastSignBit(hn::BitCast(signed_d, hn::Sub(high, low)));
      const auto swap = hn::And(hn::BitCast(d, wrong), hn::Xor(low, high));
      const auto both =
          hn::Or(hn::ShiftLeftSame(swap, low_shift), hn::ShiftLeftSame(swap, high_shift));
      hn::StoreU(hn::Xor(key, both), d, children.data() + at);
    }
  }

  alignas(batch_size) Code codes[max_pieces][batch_size];
  alignas(batch_size) Square squares[max_pieces][batch_size];
  alignas(batch_size) std::uint32_t by_column[max_pieces][batch_size];
  alignas(batch_size) std::uint32_t runs[max_pieces][batch_size];
  /// The mover's code after each move of the slot that slid last.
  alignas(batch_size) Code ends[directions][batch_size];

  const Terrain& terrain;
  const Lineup& lineup;
  std::span<const Key> keys;
  std::size_t padded;
  Square square_mask;
};

/// Reads the bounds of a batch's children from the table.
class Reading {
 public:
  Reading(const Batch& batch, const Bound& bound) : batch_(batch), bound_(bound) {
    std::memset(entries_, 0, sizeof entries_);
    std::memset(without_, far, sizeof without_[0] * batch.lineup.size());
    for (const Bound::Term& term : bound.terms()) {
      add_up(term, no_slot);
      look_up(base_, entries_[0]);
      for (std::size_t slot = 0; slot < batch.lineup.size(); ++slot) {
        if (part_of(term, slot) == no_slot) take_lower(without_[slot], entries_[0]);
      }
    }
  }

  /// For the slot that slid last. Only the terms that name it need looking up again.
  void rate(std::size_t slot) {
    for (Distance* row : bounds_) std::memcpy(row, without_[slot], batch_size);
    for (Bound::Term term : bound_.terms()) {
      std::size_t part = part_of(term, slot);
      if (part == no_slot) continue;
      // Helpers may swap places in a term, and the last place keeps to the fewest cache lines.
      if (part > 0) {
        const std::size_t last = bound_.strides().size() - 1;
        std::swap(term[part], term[last]);
        part = last;
      }
      add_up(term, part);
      const Words d;
      const auto stride = hn::Set(d, bound_.strides()[part]);
      const auto square_mask = hn::Set(d, batch_.square_mask);
      for (std::size_t way = 0; way < directions; ++way) {
        for (std::size_t lane = 0; lane < batch_.padded; lane += hn::Lanes(d)) {
          const auto end = hn::And(hn::Load(d, batch_.ends[way] + lane), square_mask);
          const auto place = hn::Add(hn::Load(d, base_ + lane), hn::Mul(end, stride));
          hn::Store(place, d, places_[way] + lane);
        }
      }
      look_up_moves();
      for (std::size_t way = 0; way < directions; ++way) take_lower(bounds_[way], entries_[way]);
    }
  }

  /// The parents whose rated move in this direction gives a child with this bound.
  [[nodiscard]] Parents with_bound(std::size_t way, int bound) const {
    if (bound > far) return 0;
    const Bytes d;
    Parents found = 0;
    for (std::size_t lane = 0; lane < batch_.keys.size(); lane += hn::Lanes(d)) {
      const auto bounds = hn::Max(hn::Load(d, bounds_[way] + lane), hn::Set(d, 1));
      found |= bits_of(d, hn::Eq(bounds, hn::Set(d, static_cast<Distance>(bound)))) << lane;
    }
    return found;
  }

  /// Lowers each of `gaps` to the distance, less 1, from `floor` up to a rated bound above it.
  void measure_gaps(Distance floor, Distance* gaps) const {
    const Bytes d;
    for (const Distance* row : bounds_) {
      for (std::size_t lane = 0; lane < batch_.keys.size(); lane += hn::Lanes(d)) {
        const auto above = hn::SaturatedSub(hn::Load(d, row + lane), hn::Set(d, floor));
        const auto gap = hn::Sub(above, hn::Set(d, 1));
        hn::Store(hn::Min(gap, hn::Load(d, gaps + lane)), d, gaps + lane);
      }
    }
  }

 private:
  static constexpr std::size_t no_slot = max_pieces;

  [[nodiscard]] std::size_t part_of(const Bound::Term& term, std::size_t slot) const {
    for (std::size_t part = 0; part < bound_.strides().size(); ++part) {
      if (term[part] == slot) return part;
    }
    return no_slot;
  }

  /// Sets `base_` to the term's place in the table, less the share of one part.
  void add_up(const Bound::Term& term, std::size_t left_out) {
    const Words d;
    const std::span<const std::uint32_t> strides = bound_.strides();
    for (std::size_t lane = 0; lane < batch_.padded; lane += hn::Lanes(d)) {
      auto sum = hn::Zero(d);
      for (std::size_t part = 0; part < strides.size(); ++part) {
        if (part == left_out) continue;
        const auto square = hn::Load(d, batch_.squares[term[part]] + lane);
        sum = hn::Add(sum, hn::Mul(square, hn::Set(d, strides[part])));
      }
      hn::Store(sum, d, base_ + lane);
    }
  }

  // Plain loads keep more cache misses in flight than a gather does.
  void look_up(const std::uint32_t* places, Distance* entries) const {
    const Distance* table = bound_.table();
    const std::size_t lanes = batch_.keys.size();
    for (std::size_t lane = 0; lane < lanes; ++lane) entries[lane] = table[places[lane]];
  }

  void look_up_moves() {
    const Distance* table = bound_.table();
    const std::size_t lanes = batch_.keys.size();
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t way = 0; way < directions; ++way) {
        entries_[way][lane] = table[places_[way][lane]];
      }
    }
  }

  void take_lower(Distance* row, const Distance* other) const {
    const Bytes d;
    for (std::size_t lane = 0; lane < batch_size; lane += hn::Lanes(d)) {
      hn::Store(hn::Min(hn::Load(d, row + lane), hn::Load(d, other + lane)), d, row + lane);
    }
  }

  alignas(batch_size) std::uint32_t base_[batch_size];
  alignas(batch_size) std::uint32_t places_[directions][batch_size];
  /// Past the last parent these stay 0, and so do the bounds.
  alignas(batch_size) Distance entries_[directions][batch_size];
  /// For each slot, the least of the terms that do not name it.
  alignas(batch_size) Distance without_[max_pieces][batch_size];
  alignas(batch_size) Distance bounds_[directions][batch_size];
  const Batch& batch_;
  const Bound& bound_;
};

/// Notes run by batch, slot, bound and direction.
constexpr std::size_t notes_per_slot = Outlook::noted_bounds * directions;

Key* expand_by_table(Batch& batch, const Bound& bound, Parents* notes, Outlook& outlook,
                     Distance* gaps, Key* out) {
  const int wanted = outlook.read_for;
  Reading reading(batch, bound);
  for (std::size_t slot = 0; slot < batch.lineup.size(); ++slot, notes += notes_per_slot) {
    batch.slide(slot);
    reading.rate(slot);
    Parents chosen[directions];
    for (std::size_t way = 0; way < directions; ++way) {
      const Parents moving = batch.moving(slot, way);
      chosen[way] = moving & reading.with_bound(way, wanted);
      for (int note = 0; note < Outlook::noted_bounds; ++note) {
        const Parents later = moving & reading.with_bound(way, wanted + 1 + note);
        notes[note * directions + way] = later;
        outlook.notes_in_use |= (later != 0 ? 1U : 0U) << note;
      }
    }
    // A move that is none has its parent's bound, which is never past the notes.
    reading.measure_gaps(std::min<int>(far, wanted + Outlook::noted_bounds), gaps);
    out = batch.emit(slot, chosen, out);
  }
  return out;
}

Key* expand_by_notes(Batch& batch, const Parents* notes, Key* out) {
  for (std::size_t slot = 0; slot < batch.lineup.size(); ++slot, notes += notes_per_slot) {
    batch.slide(slot);
    out = batch.emit(slot, notes, out);
  }
  return out;
}

std::size_t expand_parents(const Terrain& terrain, const Lineup& lineup, const Bound& bound,
                           std::span<const Key> parents, int wanted, Outlook& outlook, Key* out) {
  const int note = wanted - outlook.read_for - 1;
  const bool reads = note >= Outlook::noted_bounds;
  if (reads) outlook = {.notes = outlook.notes, .read_for = static_cast<std::int16_t>(wanted)};
  alignas(batch_size) Distance gaps[batch_size];
  std::memset(gaps, far, batch_size);

  Key* end = out;
  for (std::size_t first = 0; first < parents.size(); first += batch_size) {
    Batch batch(terrain, lineup,
                parents.subspan(first, std::min(batch_size, parents.size() - first)));
    Parents* notes = outlook.notes + Outlook::words_for(first, lineup);
    end = reads ? expand_by_table(batch, bound, notes, outlook, gaps, end)
                : expand_by_notes(batch, notes + note * directions, end);
  }
  if (reads) {
    Distance gap = far;
    for (const Distance each : gaps) gap = std::min(gap, each);
    if (gap != far) outlook.bound_past_notes = wanted + Outlook::noted_bounds + 1 + gap;
  }
  return end - out;
}

}  // namespace
}  // namespace carom::robots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::robots {

HWY_EXPORT(expand_parents);

std::size_t expand(const Terrain& terrain, const Lineup& lineup, const Bound& bound,
                   std::span<const Key> parents, int wanted, Outlook& outlook, Key* out) {
  return HWY_DYNAMIC_DISPATCH(expand_parents)(terrain, lineup, bound, parents, wanted, outlook,
                                              out);
}

}  // namespace carom::robots
#endif
