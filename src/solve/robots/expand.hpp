// The inner loop: every move from many positions at once, one position to a vector lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "solve/robots/bound.hpp"

namespace carom::robots {

/// expand() may scribble on this many keys past those that it writes.
inline constexpr std::size_t spare_keys = 8;

/// What expand() remembers of some parents between calls. Reading the bound's table is most of its
/// work, so each reading also notes which moves will be wanted in the next calls.
struct Outlook {
  static constexpr int noted_bounds = 2;
  /// A word of notes has a bit for each of this many parents.
  static constexpr std::size_t batch_size = 64;

  static std::size_t words_for(std::size_t parents, const Lineup& lineup) {
    return (parents + batch_size - 1) / batch_size * noted_bounds * lineup.size() *
           all_directions.size();
  }

  /// The least bound above `wanted` that any child has, or 0 if there is none.
  [[nodiscard]] int bound_after(int wanted) const {
    for (int note = wanted - read_for; note < noted_bounds; ++note) {
      if ((notes_in_use >> note & 1U) != 0) return read_for + 1 + note;
    }
    return bound_past_notes;
  }

  /// The caller provides words_for() words.
  std::uint64_t* notes = nullptr;
  /// The bound that was wanted at the last reading.
  std::int16_t read_for = -1 - noted_bounds;
  std::uint8_t notes_in_use = 0;
  Distance bound_past_notes = 0;
};

/// Writes to `out` the children of `parents` whose bound is `wanted`, and returns their number.
/// There must be room for every move of every parent. `wanted` must rise from call to call, from
/// one less than the parents' own bound. A winning move is treated as any other.
std::size_t expand(const Terrain& terrain, const Lineup& lineup, const Bound& bound,
                   std::span<const Key> parents, int wanted, Outlook& outlook, Key* out);

}  // namespace carom::robots
