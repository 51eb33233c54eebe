#include "model/bit_kernels.hpp"

#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/bit_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE std::uint64_t match_block(const std::uint8_t* block, std::uint8_t value) {
  static_assert(std::endian::native == std::endian::little);
  const hn::CappedTag<std::uint8_t, 64> d;
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, block + i), hn::Set(d, value)), mask.data());
    word |= std::bit_cast<std::uint64_t>(mask) << i;
  }
  return word;
}

void match(const std::uint8_t* bytes, std::size_t size, std::uint8_t value, std::uint64_t* out) {
  const std::size_t whole = size / 64;
  for (std::size_t i = 0; i < whole; ++i) out[i] = match_block(bytes + i * 64, value);
  const std::size_t rest = size % 64;
  if (rest == 0) return;
  std::array<std::uint8_t, 64> last{};
  std::memcpy(last.data(), bytes + whole * 64, rest);
  out[whole] = match_block(last.data(), value) & low_bits(rest);
}

// Scalar, but compiled for each target to get its population count instruction.
std::uint64_t merge(const std::uint64_t* bits, std::size_t size, unsigned shift,
                    std::uint64_t* out) {
  std::uint64_t added = 0;
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i <= size; ++i) {
    const std::uint64_t word = i < size ? bits[i] : 0;
    const std::uint64_t shifted = word << shift | carry;
    carry = word >> 1U >> (63 - shift);
    added += hwy::PopCount(shifted & ~out[i]);
    out[i] |= shifted;
  }
  return added;
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(match);
HWY_EXPORT(merge);

void match_bytes(std::span<const std::uint8_t> bytes, std::uint8_t value, std::uint64_t* out) {
  HWY_DYNAMIC_DISPATCH(match)(bytes.data(), bytes.size(), value, out);
}

std::uint64_t merge_bits(std::span<const std::uint64_t> bits, unsigned shift, std::uint64_t* out) {
  return HWY_DYNAMIC_DISPATCH(merge)(bits.data(), bits.size(), shift, out);
}

}  // namespace carom
#endif
