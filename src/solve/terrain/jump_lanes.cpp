#include "solve/terrain/jump_lanes.hpp"

#include <algorithm>

namespace carom::terrain {

JumpLanes::JumpLanes(std::int32_t lanes, std::int32_t length, Diagonal diagonal)
    : stride_(Place{length} + 1),
      last_(place(lanes - 1, length - 1)),
      is_strict_(diagonal == Diagonal::strict),
      open_(words_for(lanes, length)) {
  static_assert(std::endian::native == std::endian::little);
  for (auto& stops : stops_) stops.assign(open_.size(), ~std::uint64_t{0});
}

void JumpLanes::open(Place first, std::uint64_t cells) {
  open_[word_of(first)] |= cells << (first & 63);
  open_[word_of(first) + 1] |= cells >> 1U >> (63 - (first & 63));
}

void JumpLanes::set_open(Place at, bool is_open) {
  open_[word_of(at)] ^= static_cast<std::uint64_t>(this->is_open(at) != is_open) << (at & 63);
  for (const Place near : {at - stride_, at, at + stride_}) {
    // The border is closed, and so all stops, whatever lies beside it.
    const Place first = std::max(near - 1, place(0, 0));
    const Place last = std::min(near + 1, last_);
    if (first <= last) find_stops(first, last);
  }
}

void JumpLanes::find_stops(Place first, Place last) {
  for (Place at = first & -64; at <= last; at += 64) {
    std::uint64_t forward = ~open_[word_of(at)];
    std::uint64_t back = forward;
    for (const Place side : {at - stride_, at + stride_}) {
      const std::uint64_t before = open_from(side - 1);
      const std::uint64_t beside = open_from(side);
      const std::uint64_t after = open_from(side + 1);
      forward |= is_strict_ ? beside & ~before : after & ~beside;
      back |= is_strict_ ? beside & ~after : before & ~beside;
    }
    stops_[0][word_of(at)] = forward;
    stops_[1][word_of(at)] = back;
  }
}

JumpLanes::Counts JumpLanes::count(Place first, Place last) const {
  Counts counts;
  for (Place at = first & -64; at <= last; at += 64) {
    const std::uint64_t open = open_[word_of(at)];
    if (open == 0) continue;
    counts.open += std::popcount(open);
    counts.jump_points += std::popcount(open & stops_[0][word_of(at)]);
    counts.squares += std::popcount(open & open_from(at + 1) & open_from(at + stride_) &
                                    open_from(at + stride_ + 1));
  }
  return counts;
}

}  // namespace carom::terrain
