// A patch's cells in registers. This is the only code that differs between vector targets.
#if defined(CAROM_WALK_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WALK_BITS_INL
#undef CAROM_WALK_BITS_INL
#else
#define CAROM_WALK_BITS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "solve/walk/patch.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::walk::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Every target offers load, store, any, &, |, ^ and these:
//   a - b                    the cells of a that are not in b
//   add_rows(a, b)           each row's sum, as a number
//   left<N>, right<N>, up<N>, down<N>   every cell moved N places; those that leave are lost
//   up_or_down(a)            up<1>(a) | down<1>(a)

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

using Rows = hn::FixedTag<std::uint16_t, patch_side>;
using Bytes = hn::Repartition<std::uint8_t, Rows>;

struct Bits {
  hn::Vec<Rows> rows;
};

HWY_INLINE Bits load(const Plane& plane) { return {hn::Load(Rows(), plane.lanes.data())}; }
HWY_INLINE void store(Plane& plane, Bits a) { hn::Store(a.rows, Rows(), plane.lanes.data()); }
HWY_INLINE bool any(Bits a) {
  const hn::Repartition<std::uint32_t, Rows> d;
  return !hn::AllTrue(d, hn::Eq(hn::BitCast(d, a.rows), hn::Zero(d)));
}
HWY_INLINE Bits operator&(Bits a, Bits b) { return {hn::And(a.rows, b.rows)}; }
HWY_INLINE Bits operator|(Bits a, Bits b) { return {hn::Or(a.rows, b.rows)}; }
HWY_INLINE Bits operator^(Bits a, Bits b) { return {hn::Xor(a.rows, b.rows)}; }
HWY_INLINE Bits operator-(Bits a, Bits b) { return {hn::AndNot(b.rows, a.rows)}; }
HWY_INLINE Bits add_rows(Bits a, Bits b) { return {hn::Add(a.rows, b.rows)}; }

template <int N>
HWY_INLINE Bits left(Bits a) {
  return {hn::ShiftRight<N>(a.rows)};
}
template <int N>
HWY_INLINE Bits right(Bits a) {
  return {hn::ShiftLeft<N>(a.rows)};
}

/// The byte shuffle that gives each even row the one `even` rows below it, and likewise for odd.
constexpr std::array<std::uint8_t, sizeof(Plane)> row_shuffle(int even, int odd) {
  constexpr int none = 0x80;
  std::array<std::uint8_t, sizeof(Plane)> order{};
  for (int row = 0; row < patch_side; ++row) {
    const int from = row + (row % 2 == 0 ? even : odd);
    for (int byte = 0; byte < 2; ++byte) {
      order[lane_of(row) * 2 + byte] = from >= 0 && from < patch_side ? from / 2 * 2 + byte : none;
    }
  }
  return order;
}

template <int Even, int Odd = Even>
HWY_INLINE Bits take_rows(Bits a) {
  static constexpr auto order = row_shuffle(Even, Odd);
  const auto halves = Even % 2 == 0 ? a.rows : hn::SwapAdjacentBlocks(a.rows);
  return {hn::BitCast(Rows(), hn::TableLookupBytesOr0(hn::BitCast(Bytes(), halves),
                                                      hn::LoadU(Bytes(), order.data())))};
}

HWY_INLINE Bits up_or_down(Bits a) {
  return Bits{hn::SwapAdjacentBlocks(a.rows)} | take_rows<-1, 1>(a);
}

#else

#if HWY_TARGET == HWY_SCALAR

/// Eight rows in two plain words.
struct Half {
  std::uint64_t low;
  std::uint64_t high;
};

constexpr std::uint64_t in_each_row(unsigned bits) { return (bits & 0xFFFFU) * 0x1000100010001ULL; }

HWY_INLINE Half load_half(const std::uint16_t* lanes) {
  Half half;
  std::memcpy(&half, lanes, sizeof half);
  return half;
}
HWY_INLINE void store_half(std::uint16_t* lanes, Half a) { std::memcpy(lanes, &a, sizeof a); }
HWY_INLINE bool any(Half a) { return (a.low | a.high) != 0; }
HWY_INLINE Half operator&(Half a, Half b) { return {a.low & b.low, a.high & b.high}; }
HWY_INLINE Half operator|(Half a, Half b) { return {a.low | b.low, a.high | b.high}; }
HWY_INLINE Half operator^(Half a, Half b) { return {a.low ^ b.low, a.high ^ b.high}; }
HWY_INLINE Half without(Half a, Half b) { return {a.low & ~b.low, a.high & ~b.high}; }
HWY_INLINE std::uint64_t add_rows(std::uint64_t a, std::uint64_t b) {
  constexpr std::uint64_t top = in_each_row(0x8000);
  return ((a & ~top) + (b & ~top)) ^ ((a ^ b) & top);
}
HWY_INLINE Half add_rows(Half a, Half b) {
  return {add_rows(a.low, b.low), add_rows(a.high, b.high)};
}
template <int N>
HWY_INLINE Half left(Half a) {
  constexpr std::uint64_t kept = in_each_row(0xFFFFU >> N);
  return {a.low >> N & kept, a.high >> N & kept};
}
template <int N>
HWY_INLINE Half right(Half a) {
  constexpr std::uint64_t kept = in_each_row(0xFFFFU << N);
  return {a.low << N & kept, a.high << N & kept};
}
/// Lane i takes lane i + N.
template <int N>
HWY_INLINE Half take_lanes(Half a) {
  constexpr int bits = (N < 0 ? -N : N) * 16;
  if constexpr (N == 0) {
    return a;
  } else if constexpr (bits >= 128) {
    return {};
  } else if constexpr (bits >= 64) {
    return N > 0 ? Half{a.high >> (bits - 64), 0} : Half{0, a.low << (bits - 64)};
  } else {
    return N > 0 ? Half{a.low >> bits | a.high << (64 - bits), a.high >> bits}
                 : Half{a.low << bits, a.high << bits | a.low >> (64 - bits)};
  }
}

#else

using Rows = hn::Full128<std::uint16_t>;
using Half = hn::Vec<Rows>;

HWY_INLINE Half load_half(const std::uint16_t* lanes) { return hn::Load(Rows(), lanes); }
HWY_INLINE void store_half(std::uint16_t* lanes, Half a) { hn::Store(a, Rows(), lanes); }
HWY_INLINE bool any(Half a) {
  const hn::Full128<std::uint32_t> d;
  return !hn::AllTrue(d, hn::Eq(hn::BitCast(d, a), hn::Zero(d)));
}
HWY_INLINE Half without(Half a, Half b) { return hn::AndNot(b, a); }
HWY_INLINE Half add_rows(Half a, Half b) { return hn::Add(a, b); }
template <int N>
HWY_INLINE Half left(Half a) {
  return hn::ShiftRight<N>(a);
}
template <int N>
HWY_INLINE Half right(Half a) {
  return hn::ShiftLeft<N>(a);
}
/// Lane i takes lane i + N.
template <int N>
HWY_INLINE Half take_lanes(Half a) {
  if constexpr (N == 0) {
    return a;
  } else if constexpr (N <= -8 || N >= 8) {
    return hn::Zero(Rows());
  } else if constexpr (N > 0) {
    return hn::ShiftRightLanes<N>(Rows(), a);
  } else {
    return hn::ShiftLeftLanes<-N>(Rows(), a);
  }
}

#endif

struct Bits {
  // On Arm, GCC would compile an implicit constructor without the target's features, and fail.
  Bits() = default;
  HWY_INLINE Bits(Half even, Half odd) : even(even), odd(odd) {}

  Half even;
  Half odd;
};

HWY_INLINE Bits load(const Plane& plane) {
  return {load_half(plane.lanes.data()), load_half(plane.lanes.data() + lane_of(1))};
}
HWY_INLINE void store(Plane& plane, Bits a) {
  store_half(plane.lanes.data(), a.even);
  store_half(plane.lanes.data() + lane_of(1), a.odd);
}
HWY_INLINE bool any(Bits a) { return any(a.even | a.odd); }
HWY_INLINE Bits operator&(Bits a, Bits b) { return {a.even & b.even, a.odd & b.odd}; }
HWY_INLINE Bits operator|(Bits a, Bits b) { return {a.even | b.even, a.odd | b.odd}; }
HWY_INLINE Bits operator^(Bits a, Bits b) { return {a.even ^ b.even, a.odd ^ b.odd}; }
HWY_INLINE Bits operator-(Bits a, Bits b) {
  return {without(a.even, b.even), without(a.odd, b.odd)};
}
HWY_INLINE Bits add_rows(Bits a, Bits b) {
  return {add_rows(a.even, b.even), add_rows(a.odd, b.odd)};
}

template <int N>
HWY_INLINE Bits left(Bits a) {
  return {left<N>(a.even), left<N>(a.odd)};
}
template <int N>
HWY_INLINE Bits right(Bits a) {
  return {right<N>(a.even), right<N>(a.odd)};
}
template <int N>
HWY_INLINE Bits take_rows(Bits a) {
  if constexpr (N % 2 == 0) {
    return {take_lanes<N / 2>(a.even), take_lanes<N / 2>(a.odd)};
  } else {
    return {take_lanes<(N - 1) / 2>(a.odd), take_lanes<(N + 1) / 2>(a.even)};
  }
}
HWY_INLINE Bits up_or_down(Bits a) { return take_rows<1>(a) | take_rows<-1>(a); }

#endif

template <int N>
HWY_INLINE Bits up(Bits a) {
  return take_rows<N>(a);
}
template <int N>
HWY_INLINE Bits down(Bits a) {
  return take_rows<-N>(a);
}

}  // namespace carom::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
