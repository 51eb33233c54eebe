// Which pixels of a picture are dark.
#pragma once

#include <algorithm>
#include <bitset>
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

/// A colour laid over white, from 0 for black to 255.
constexpr std::uint8_t grey_of(unsigned red, unsigned green, unsigned blue, unsigned alpha) {
  const unsigned grey = (77 * red + 150 * green + 29 * blue + 128) / 256;
  return static_cast<std::uint8_t>(255 - ((255 - grey) * alpha + 127) / 255);
}

constexpr bool is_dark(std::uint8_t grey) { return grey < 128; }

/// Pixels from `left` and `top` up to, but not including, `right` and `bottom`.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  friend bool operator==(const Box&, const Box&) = default;
};

/// A bit a pixel, the leftmost lowest. Each row starts a word, and the bits past its end are 0.
class Bitmap {
 public:
  /// Has no rows yet. Room for `height` of them is reserved, but not touched until they come.
  Bitmap(int width, int height) : width_(width), stride_((width + 63) / 64) {
    words_.reserve(stride_ * height);
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return static_cast<int>(words_.size() / stride_); }
  [[nodiscard]] Box bounds() const { return {0, 0, width(), height()}; }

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

  /// Sets a bit of `row` for each x below `count` whose `grey` is dark, and notes the greys.
  template <class Grey>
  void mark_row(std::size_t count, std::span<std::uint64_t> row, Grey grey);
  /// Whether the picture had many greys between dark and light, some of them close to mid-grey,
  /// as smoothing and JPEG leave at edges.
  [[nodiscard]] bool is_smoothed() const { return is_smoothed_; }

  /// A copy in which all but the box is light.
  [[nodiscard]] Bitmap only(const Box& box) const;

 private:
  int width_;
  std::size_t stride_;
  std::vector<std::uint64_t> words_;
  std::size_t rows_marked_ = 0;
  std::bitset<128> middle_greys_;
  bool has_close_grey_ = false;
  bool is_smoothed_ = false;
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

template <class Grey>
void Bitmap::mark_row(std::size_t count, std::span<std::uint64_t> row, Grey grey) {
  mark_pixels(count, row, [&](std::size_t x) { return is_dark(grey(x)); });
  // A sample of the rows will do. A marker or two in a colour of its own is no smoothing.
  ++rows_marked_;
  if (is_smoothed_ || (rows_marked_ > 64 && rows_marked_ % 13 != 0)) return;
  for (std::size_t x = 0; x < count; ++x) {
    const int lead = grey(x) - 128;
    if (lead >= -64 && lead < 64) middle_greys_.set(lead + 64);
    has_close_grey_ = has_close_grey_ || (lead >= -16 && lead < 16);
  }
  is_smoothed_ = has_close_grey_ && middle_greys_.count() > 4;
}

/// The greys of pixels of four bytes each.
inline auto rgba_greys(const std::uint8_t* rgba) {
  return [rgba](std::size_t x) {
    return grey_of(rgba[4 * x], rgba[4 * x + 1], rgba[4 * x + 2], rgba[4 * x + 3]);
  };
}

}  // namespace carom::picture
