#include "formats/tiled/sheet.hpp"

#include <cmath>

#include "formats/png/codec.hpp"

namespace carom::tiled {
namespace {

/// 0xRRGGBB, or nothing where the tile is clear.
using Paint = std::optional<std::uint32_t>;

constexpr std::uint32_t ice = 0xEAF3FA;
constexpr std::uint32_t ice_seam = 0xCFE0EE;
constexpr std::uint32_t stone = 0x66788C;
constexpr std::uint32_t mortar = 0x4B5A6B;
constexpr std::uint32_t ink = 0x1B2430;
constexpr std::uint32_t sand = 0xEBD9AE;
constexpr std::uint32_t grit = 0xA8894A;
constexpr std::uint32_t blue = 0x0072B2;
constexpr std::uint32_t orange = 0xD55E00;
constexpr std::uint32_t purple = 0x8E4B8E;

Paint floor_at(double x, double y) { return x > 15 || y > 15 ? ice_seam : ice; }

Paint bricks_at(double x, double y) {
  const double joint = y < 0 ? 15.5 : -0.5;
  return y > 15 || (y > -1 && y < 0) || std::abs(x - joint) < 0.5 ? mortar : stone;
}

Paint stripe(double across, double along) {
  return std::abs(across) < 3 && std::abs(along) < 26 ? Paint(purple) : std::nullopt;
}

/// `x` and `y` are in pixels from the middle of the tile.
Paint paint_at(Sprite sprite, double x, double y) {
  const double radius = std::hypot(x, y);
  switch (sprite) {
    case Sprite::floor:
      return floor_at(x, y);
    case Sprite::wall:
      return bricks_at(x, y);
    case Sprite::bedrock:
      return std::abs(std::remainder(x + y, 8)) < 0.8 ? mortar : ink;
    case Sprite::rough:
      return std::hypot(std::remainder(x + 4, 8), std::remainder(y + 4, 8)) < 1.4 ? grit : sand;
    case Sprite::pit:
      return radius < 11 ? ink : radius < 13 ? stone : floor_at(x, y);
    case Sprite::start:
      return radius < 9 ? Paint(blue) : radius < 10.5 ? Paint(ink) : std::nullopt;
    case Sprite::goal:
      return radius < 4 || (radius > 11 && radius < 14.5) ? Paint(orange) : std::nullopt;
    case Sprite::slash:
      return stripe(x + y, x - y);
    case Sprite::backslash:
      return stripe(x - y, x + y);
    case Sprite::thin_wall:
      return ink;
  }
  return std::nullopt;
}

/// The mean of four by four samples.
void paint_pixel(Sprite sprite, int x, int y, std::span<std::uint8_t> rgba) {
  constexpr int samples = 4;
  const auto centred = [](int pixel, int sample) {
    return pixel + (sample + 0.5) / samples - sheet_tile_size / 2.0;
  };
  std::array<unsigned, 3> sums{};
  unsigned covered = 0;
  for (int i = 0; i < samples * samples; ++i) {
    const Paint paint = paint_at(sprite, centred(x, i % samples), centred(y, i / samples));
    if (!paint) continue;
    ++covered;
    for (unsigned c = 0; c < sums.size(); ++c) sums[c] += *paint >> (16 - 8 * c) & 0xFFU;
  }
  if (covered == 0) return;
  for (unsigned c = 0; c < sums.size(); ++c) rgba[c] = static_cast<std::uint8_t>(sums[c] / covered);
  rgba[3] = static_cast<std::uint8_t>(255 * covered / (samples * samples));
}

}  // namespace

std::string tile_sheet() {
  const auto paint_row = [](int y, std::span<std::uint8_t> row) {
    for (int x = 0; x < sheet_width; ++x) {
      paint_pixel(static_cast<Sprite>(x / sheet_tile_size), x % sheet_tile_size, y,
                  row.subspan(4 * x, 4));
    }
  };
  return png::encode(sheet_width, sheet_tile_size, png::Pixels::rgba, paint_row);
}

}  // namespace carom::tiled
