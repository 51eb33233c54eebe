#include "solve/slide/transpose.hpp"

#include <algorithm>
#include <array>

#include "model/bit_kernels.hpp"
#include "model/board_planes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/slide/transpose.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::slide::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A strip is this many blocks of 64x64 bits side by side, each in a vector lane of its own.
constexpr std::size_t strip_blocks = 8;
using Strip = std::array<std::uint64_t, 64 * strip_blocks>;

/// Swaps the two off-diagonal quarters of every square of side 2 * Half:
///   A B      A C
///   C D  ->  B D
template <int Half>
HWY_INLINE void swap_quarters(Strip& strip) {
  const hn::CappedTag<std::uint64_t, strip_blocks> d;
  const auto low_halves = hn::Set(d, ~std::uint64_t{0} / ((std::uint64_t{1} << Half) + 1));
  for (std::size_t square = 0; square < 64; square += 2 * Half) {
    for (std::size_t i = square * strip_blocks; i < (square + Half) * strip_blocks;
         i += hn::Lanes(d)) {
      const auto upper = hn::LoadU(d, &strip[i]);
      const auto lower = hn::LoadU(d, &strip[i + Half * strip_blocks]);
      const auto change = hn::And(hn::Xor(hn::ShiftRight<Half>(upper), lower), low_halves);
      hn::StoreU(hn::Xor(upper, hn::ShiftLeft<Half>(change)), d, &strip[i]);
      hn::StoreU(hn::Xor(lower, change), d, &strip[i + Half * strip_blocks]);
    }
  }
  if constexpr (Half > 1) swap_quarters<Half / 2>(strip);
}

void transpose_strips(const std::uint64_t* in, std::int64_t rows, std::int64_t cols,
                      std::uint64_t* out) {
  constexpr std::int64_t strip_width = 64 * strip_blocks;
  for (std::int64_t left = 0; left < cols; left += strip_width) {
    const std::int64_t width = std::min(cols - left, strip_width);
    for (std::int64_t top = 0; top < rows; top += 64) {
      alignas(64) Strip strip{};
      for (std::int64_t row = 0; row < std::min<std::int64_t>(rows - top, 64); ++row) {
        const std::int64_t bit = (top + row) * cols + left;
        const std::uint64_t* word = in + bit / 64;
        for (std::int64_t block = 0; block * 64 < width; ++block) {
          strip[row * strip_blocks + block] =
              word[block] >> (bit & 63) | word[block + 1] << 1U << (63 - (bit & 63));
        }
      }
      swap_quarters<32>(strip);
      for (std::int64_t col = 0; col < width; ++col) {
        const std::uint64_t column = strip[(col & 63) * strip_blocks + (col >> 6)];
        const std::int64_t bit = (left + col) * rows + top;
        out[bit >> 6] |= column << (bit & 63);
        out[(bit >> 6) + 1] |= column >> 1U >> (63 - (bit & 63));
      }
    }
  }
}

}  // namespace
}  // namespace carom::slide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::slide {

HWY_EXPORT(transpose_strips);

std::vector<std::uint64_t> transposed(std::span<const std::uint64_t> words, std::int32_t rows,
                                      std::int32_t cols, std::int64_t set_bits) {
  if (rows == 1 || cols == 1) return {words.begin(), words.end()};
  std::vector<std::uint64_t> out(words.size());
  // A strip costs about as much as moving this many bits one at a time.
  constexpr std::int64_t bits_a_strip = 400;
  if (set_bits > bits_a_strip * ((rows + 63) / 64) * ((cols + 511) / 512)) {
    HWY_DYNAMIC_DISPATCH(transpose_strips)(words.data(), rows, cols, out.data());
    return out;
  }
  for_each_bit(words, [&](std::uint64_t bit) {
    const auto index = static_cast<std::uint32_t>(bit);
    const auto width = static_cast<std::uint32_t>(cols);
    const std::uint64_t moved = std::uint64_t{index % width} * rows + index / width;
    out[moved / 64] |= std::uint64_t{1} << (moved % 64);
  });
  return out;
}

}  // namespace carom::slide
#endif
