// The colours of pictures. None carries a meaning alone: each thing also has its own shape or
// letter, and things that touch differ in lightness.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "render/picture/scene.hpp"
#include "render/piece_styles.hpp"

namespace carom::render::palette {

inline constexpr Colour paper = 0xFFFFFF;
inline constexpr Colour ink = 0x16202E;
inline constexpr Colour soft_ink = 0x56657A;
inline constexpr Colour faint_ink = 0x8593A6;

inline constexpr Colour floor = 0xE8F2FA;
inline constexpr Colour grid = 0xCFDFEE;
inline constexpr Colour wall = 0x3D4F68;
inline constexpr Colour wall_side = 0x27354A;
inline constexpr Colour bedrock = 0x111823;
inline constexpr Colour rough = 0xEBDDB9;
inline constexpr Colour grit = 0xA88B48;
inline constexpr Colour pit = 0x1D1633;
inline constexpr Colour pit_rim = 0x9D92C4;
inline constexpr Colour arrow = 0x0B6E80;
inline constexpr Colour gem = 0xE0399B;
inline constexpr Colour thin_ice = 0xC9E4F7;
inline constexpr Colour crack = 0x4A7FAE;
inline constexpr Colour crate = 0xDDA55A;
inline constexpr Colour crate_edge = 0x7A4A16;

/// Mixed in, by row of the table, to tell apart tiles that have one symbol.
inline constexpr std::array<Colour, 6> tints{0x8646D6, 0x1769E0, 0x0A8C99,
                                             0xC2258A, 0x7A9A01, 0x9C5A1E};

inline constexpr Colour goal = 0xFFC933;
inline constexpr Colour broken = 0xE2620E;
inline constexpr Colour trap = 0xD92D3A;
inline constexpr Colour decision = 0xB8560B;
inline constexpr Colour idle = 0xA9B7C9;
inline constexpr Colour added = 0x0B8A5F;
inline constexpr Colour removed = 0xC2258A;

/// Each is dark enough to carry white letters, and to show on the floor.
constexpr Colour of(Hue hue) {
  constexpr std::array<Colour, hue_count> colours{0x1769E0, 0xD92D3A, 0x14904F, 0xC48A00,
                                                  0x6E7A8A, 0x8646D6, 0xE2620E, 0x0A8C99};
  return colours[static_cast<std::size_t>(hue)];
}

/// From bare floor to earth as `depth` goes from 0 to 1.
inline Colour cost(double depth) { return depth == 0 ? floor : mix(0xEFE6C8, 0x9A7540, depth); }

/// From light to dark as `share` goes from 0 to 1, and always lighter than a wall.
inline Colour heat(double share) {
  constexpr std::array<Colour, 5> stops{0xFFF4B8, 0xFDCB6E, 0xF9964F, 0xEB5E55, 0xC23B82};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mix(stops[stop], stops[stop + 1], place - static_cast<double>(stop));
}

}  // namespace carom::render::palette
