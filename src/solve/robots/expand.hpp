// The inner loop: every move from many positions at once, one position to a vector lane.
#pragma once

#include <cstddef>
#include <span>

#include "solve/robots/bound.hpp"

namespace carom::robots {

/// expand() may scribble on this many keys past those that it writes.
inline constexpr std::size_t spare_keys = 8;

struct Expansion {
  std::size_t children = 0;
  /// The least bound above the wanted one that any child has, or 0 if there is none.
  int next_bound = 0;
};

/// Writes to `out` the children of `parents` whose bound is `wanted`. There must be room for every
/// move of every parent. A winning move is treated as any other.
Expansion expand(const Terrain& terrain, const Lineup& lineup, const Bound& bound,
                 std::span<const Key> parents, int wanted, Key* out);

}  // namespace carom::robots
