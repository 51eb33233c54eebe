// Which pixels of a picture are dark.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "carom/error.hpp"

namespace carom::picture {

inline constexpr std::int64_t max_side = std::int64_t{1} << 20;
inline constexpr std::int64_t max_pixels = std::int64_t{1} << 30;

/// Throws Error unless a picture may have this size. It allocates nothing.
void check_size(std::int64_t width, std::int64_t height, const Location& where);

/// Whether a colour, laid over white, is nearer to black than to white.
constexpr bool is_dark(unsigned red, unsigned green, unsigned blue, unsigned alpha) {
  const unsigned grey = (77 * red + 150 * green + 29 * blue + 128) / 256;
  return (255 - grey) * alpha * 2 > 255 * 255;
}

/// A bit a pixel, the leftmost lowest. Each row starts a word, and the bits past its end are 0.
class Bitmap {
 public:
  /// Has no rows yet. Room for `height` of them is reserved, but not touched until they come.
  Bitmap(int width, int height) : width_(width), stride_((width + 63) / 64) {
    words_.reserve(stride_ * height);
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return static_cast<int>(words_.size() / stride_); }

  /// A new row at the bottom, all light.
  std::span<std::uint64_t> add_row() {
    words_.resize(words_.size() + stride_);
    return std::span(words_).last(stride_);
  }
  [[nodiscard]] std::span<const std::uint64_t> row(int y) const {
    return {words_.data() + stride_ * y, stride_};
  }
  [[nodiscard]] bool dark(int x, int y) const {
    return (words_[stride_ * y + x / 64] >> (x % 64) & 1U) != 0;
  }
  void darken(int x, int y) { words_[stride_ * y + x / 64] |= std::uint64_t{1} << (x % 64); }

 private:
  int width_;
  std::size_t stride_;
  std::vector<std::uint64_t> words_;
};

/// Sets a bit of `row` for each x below `count` that is `dark`.
template <class Test>
void mark_pixels(std::size_t count, std::span<std::uint64_t> row, Test dark) {
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t word = 0;
    for (std::size_t x = std::min(count, first + 64); x-- > first;) {
      word = word << 1U | static_cast<std::uint64_t>(dark(x));
    }
    row[first / 64] = word;
  }
}

/// Sets a bit of `row` for each dark pixel of four bytes.
void mark_dark_pixels(std::span<const std::uint8_t> rgba, std::span<std::uint64_t> row);

}  // namespace carom::picture
