// The vector code that turns bytes into bit planes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace carom {

/// Sets bit i of `out` where byte i equals `value`, and clears the rest of the last word.
void match_bytes(std::span<const std::uint8_t> bytes, std::uint8_t value, std::uint64_t* out);

/// ORs `bits`, shifted up by `shift` < 64, into `bits.size() + 1` words of `out`.
/// Returns how many of them were not set before.
std::uint64_t merge_bits(std::span<const std::uint64_t> bits, unsigned shift, std::uint64_t* out);

/// The low `count` bits, for a count of 0 to 64.
constexpr std::uint64_t low_bits(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

}  // namespace carom
