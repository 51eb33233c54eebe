#include "formats/picture/bitmap.hpp"

#include <fmt/core.h>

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

void mark_dark_pixels(std::span<const std::uint8_t> rgba, std::span<std::uint64_t> row) {
  mark_pixels(rgba.size() / 4, row, [rgba](std::size_t x) {
    return is_dark(rgba[4 * x], rgba[4 * x + 1], rgba[4 * x + 2], rgba[4 * x + 3]);
  });
}

}  // namespace carom::picture
