// The random choices that the annealers share.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "model/geometry.hpp"
#include "support/random.hpp"

namespace carom::generating {

/// A rise in cost to allow: over `temperature` half the time, over twice that a quarter, and so on.
inline std::int64_t draw_allowance(std::int64_t temperature, Random& random) {
  const std::uint64_t bits = random.next();
  const auto fraction = static_cast<std::int64_t>(bits & 255U);
  return temperature * (std::int64_t{std::countl_zero(bits)} * 256 + fraction) / 256;
}

inline Spot any_of(std::span<const Spot> spots, Random& random) {
  return spots[random.below(static_cast<std::uint32_t>(spots.size()))];
}

/// One of the eight spots around. At the rim it may wrap round, or lie off the board.
inline Spot next_to(Spot spot, Spot cols, Random& random) {
  const std::uint32_t choice = random.below(8);
  const std::uint32_t place = choice + choice / 4;
  return spot + (place / 3 - 1) * cols + place % 3 - 1;
}

}  // namespace carom::generating
