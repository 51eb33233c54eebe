// The rows or the columns of a board as bits, with the cells where a straight jump must stop.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "carom/level.hpp"

namespace carom::terrain {

/// Lanes lie end to end, with closed cells all round. A place is the number of a cell's bit.
///
/// A jump stops on a closed cell, and on a jump point: a cell from which some best route must turn,
/// since a wall in the next lane has just ended. Under `always` that is one cell sooner.
///
///     the next lane    . # # . .
///     strict, forward  . . . * .
///     always, forward  . . * . .
class JumpLanes {
 public:
  using Place = std::int64_t;

  /// All closed.
  JumpLanes(std::int32_t lanes, std::int32_t length, Diagonal diagonal);

  [[nodiscard]] static std::size_t bytes_for(std::int32_t lanes, std::int32_t length) {
    return 3 * sizeof(std::uint64_t) * words_for(lanes, length);
  }
  /// From one lane to the next.
  [[nodiscard]] Place stride() const { return stride_; }
  [[nodiscard]] Place size() const { return static_cast<Place>(open_.size()) * 64; }
  [[nodiscard]] Place place(std::int32_t lane, std::int32_t along) const {
    return margin + (lane + 1) * stride_ + along;
  }

  [[nodiscard]] bool is_open(Place at) const { return (open_[word_of(at)] >> (at & 63) & 1U) != 0; }
  /// The first stop after a place, forward if `Sign` is 1 and back if it is -1.
  template <int Sign>
  [[nodiscard]] Place next_stop(Place from) const {
    // Reading from a byte shows at least 56 cells, wherever the jump starts.
    const auto* const bytes =
        reinterpret_cast<const unsigned char*>(stops_[Sign > 0 ? 0 : 1].data());
    for (from += Sign;; from += Sign * 56) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, bytes + (from >> 3) - (Sign > 0 ? 0 : 7), sizeof bits);
      bits = Sign > 0 ? bits >> (from & 7) : bits << (7 - (from & 7));
      if (bits != 0)
        return Sign > 0 ? from + std::countr_zero(bits) : from - std::countl_zero(bits);
    }
  }

  /// Opens those of 64 cells that have a bit. Call find_stops() after the last.
  void open(Place first, std::uint64_t cells);
  /// For the words that hold the places from `first` to `last`.
  void find_stops(Place first, Place last);
  void set_open(Place at, bool is_open);
  /// Makes jumps stop here too, until find_stops() is called for it.
  void add_stop(Place at) {
    for (auto& stops : stops_) stops[word_of(at)] |= std::uint64_t{1} << (at & 63);
  }

  /// Counts of the open cells, of those that are jump points going forward, and of those that are
  /// the first corner of an open square of four.
  struct Counts {
    std::int64_t open = 0;
    std::int64_t jump_points = 0;
    std::int64_t squares = 0;
  };
  /// Of the words that hold the places from `first` to `last`.
  [[nodiscard]] Counts count(Place first, Place last) const;

 private:
  /// Room at each end for the reads that run over.
  static constexpr Place margin = 192;

  static std::size_t word_of(Place at) { return static_cast<std::size_t>(at >> 6); }
  static std::size_t words_for(std::int32_t lanes, std::int32_t length) {
    return word_of((lanes + 2) * (Place{length} + 1) + 2 * margin) + 1;
  }
  /// 64 cells from this place on.
  [[nodiscard]] std::uint64_t open_from(Place at) const {
    return open_[word_of(at)] >> (at & 63) | open_[word_of(at) + 1] << 1U << (63 - (at & 63));
  }

  Place stride_;
  Place last_;
  bool is_strict_;
  std::vector<std::uint64_t> open_;
  /// Forward, and back.
  std::array<std::vector<std::uint64_t>, 2> stops_;
};

}  // namespace carom::terrain
