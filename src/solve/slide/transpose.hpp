#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace carom::slide {

/// Turns a row-major run of bits into a column-major one. Both have a spare word at the end.
/// `set_bits` is about how many are set, and only picks the method.
std::vector<std::uint64_t> transposed(std::span<const std::uint64_t> words, std::int32_t rows,
                                      std::int32_t cols, std::int64_t set_bits);

}  // namespace carom::slide
