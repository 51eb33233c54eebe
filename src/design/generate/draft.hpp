// A layout whose walls flip in O(1), and on which a slide is one scan for a set bit.
//
// Each direction has a plane of bits, in which the cells of every row or column lie side by side
// in the order that a piece passes them. A set bit means that a piece on that cell can go no
// further. For a piece sliding right along
//
//     . . . # . _ . O .
//     0 0 1 0 0 0 1 0 1    halts: before the wall, the pit and the edge
//     0 0 0 0 0 1 0 0 0    rough: halts any piece but one that starts there
//
// the length of the slide is the number of zeros from its own bit on.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "design/generate/room.hpp"

namespace carom::generating {

/// A Direction as an index: 0 and 1 are vertical, 2 and 3 horizontal.
using Way = unsigned;
inline constexpr Way way_count = 4;

class Draft {
 public:
  /// With no walls. The room must outlive it.
  explicit Draft(const Room& room);

  [[nodiscard]] const Room& room() const { return room_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// O(cells).
  void load(const Layout& layout);

  [[nodiscard]] bool is_wall(Spot spot) const { return layout_.walls[spot] != 0; }
  void flip(Spot spot) {
    layout_.walls[spot] ^= 1U;
    for (const std::uint32_t bit : bits_[spot]) {
      const std::uint32_t before = bit - 1;
      halts_[before / 64] ^= std::uint64_t{1} << before % 64 & ~fixed_halts_[before / 64];
    }
  }

  [[nodiscard]] Spot piece(std::size_t index) const { return layout_.pieces[index]; }
  void set_piece(std::size_t index, Spot spot) { layout_.pieces[index] = spot; }
  [[nodiscard]] bool has_piece(Spot spot) const {
    bool found = false;
    for (std::size_t index = 0; index < pieces_; ++index) found |= piece(index) == spot;
    return found;
  }

  [[nodiscard]] Spot goal() const { return layout_.goal; }
  void set_goal(Spot spot) { layout_.goal = spot; }
  [[nodiscard]] bool wins(std::size_t piece, Spot spot) const {
    return (spot == goal() && piece == 0) || (room_.winners[spot] >> piece & 1U) != 0;
  }

  /// Whether a slide can halt with nothing in front of it. On foot every cell is rough.
  [[nodiscard]] bool has_rough() const { return has_rough_; }
  /// What one cell's travel adds to a spot, modulo 2^32.
  [[nodiscard]] Spot stride(Way way) const { return strides_[way]; }
  /// The cells that a lone piece would enter.
  [[nodiscard]] std::uint32_t slide_length(Spot from, Way way) const {
    const std::uint32_t bit = bits_[from][way];
    std::uint64_t ahead = halts_[bit / 64] >> bit % 64;
    if (has_rough_) ahead |= rough_[bit / 64] >> bit % 64 & ~std::uint64_t{1};
    return ahead != 0 ? std::countr_zero(ahead) : long_slide_length(bit);
  }
  /// How many cells on `to` lies from `from`. For any other cell it exceeds every slide.
  [[nodiscard]] std::uint32_t cells_between(Spot from, Spot to, Way way) const {
    return bits_[to][way] - bits_[from][way];
  }
  /// Whether a slide that gets this far goes on into a pit or off the board.
  [[nodiscard]] bool is_fatal(Spot end, Way way) const { return (fatal_[end] >> way & 1U) != 0; }
  /// Whether a wall on the next cell would make a difference.
  [[nodiscard]] bool is_open(Spot from, Way way) const {
    const std::uint32_t bit = bits_[from][way];
    return (fixed_halts_[bit / 64] >> bit % 64 & 1U) == 0;
  }

 private:
  [[nodiscard]] std::uint32_t long_slide_length(std::uint32_t bit) const;
  void lay_out_planes();
  void mark_fixed_tiles(Spot spot);

  const Room& room_;
  std::size_t pieces_;
  bool has_rough_;
  std::array<Spot, way_count> strides_{};
  Layout layout_;
  std::vector<std::array<std::uint32_t, way_count>> bits_;
  std::vector<std::uint64_t> halts_;
  std::vector<std::uint64_t> fixed_halts_;
  std::vector<std::uint64_t> rough_;
  std::vector<std::uint8_t> fatal_;
};

}  // namespace carom::generating
