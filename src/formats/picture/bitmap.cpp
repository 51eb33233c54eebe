#include "formats/picture/bitmap.hpp"

#include <fmt/format.h>

#include <bit>

namespace carom::picture {

void check_size(std::int64_t width, std::int64_t height, const Location& where) {
  if (width < 1 || height < 1) throw Error("the picture has no pixels", where);
  if (width > max_side || height > max_side || width * height > max_pixels) {
    throw Error(fmt::format("the picture is {} by {} pixels, and the limit is {} on a side and {} "
                            "in all; scale it down",
                            width, height, max_side, max_pixels),
                where);
  }
}

std::int64_t Bitmap::count(const PixelBox& box) const {
  std::int64_t dark = 0;
  for (int x = box.left; x < box.right;) {
    const int bits = std::min(box.right - x, 64 - x % 64);
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - bits) << (x % 64);
    for (int y = box.top; y < box.bottom; ++y)
      dark += std::popcount(words_[stride_ * y + x / 64] & mask);
    x += bits;
  }
  return dark;
}

Bitmap Bitmap::only(const PixelBox& box) const {
  std::vector<std::uint64_t> mask(stride_);
  mark_pixels(width_, mask, [&](int x) { return x >= box.left && x < box.right; });
  Bitmap part = *this;
  for (int y = 0; y < height(); ++y) {
    const bool is_inside = y >= box.top && y < box.bottom;
    for (std::size_t i = 0; i < stride_; ++i)
      part.words_[stride_ * y + i] &= is_inside ? mask[i] : 0;
  }
  return part;
}

}  // namespace carom::picture
