// A board cut into patches of 16x16 cells, with one bit a cell.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "model/board_planes.hpp"

namespace carom::walk {

inline constexpr int patch_side = 16;

/// The even rows come first, then the odd ones. A step up or down then mostly swaps the two halves,
/// which is cheap in one 256-bit register and free in two of 128 bits.
constexpr int lane_of(int row) { return row % 2 * (patch_side / 2) + row / 2; }

/// A set of a patch's cells. Each lane is a row, with column 0 in its lowest bit.
struct alignas(32) Plane {
  std::array<std::uint16_t, patch_side> lanes;

  /// These take cells of the whole board, and look at their place within a patch.
  [[nodiscard]] constexpr bool has(Cell at) const {
    return (lanes[lane_of(at.row & (patch_side - 1))] >> (at.col & (patch_side - 1)) & 1) != 0;
  }
  constexpr void add(Cell at) {
    lanes[lane_of(at.row & (patch_side - 1))] |= 1U << (at.col & (patch_side - 1));
  }
};

/// The top left cell of the patch that holds `at`.
constexpr Cell corner_of(Cell at) { return {at.row & -patch_side, at.col & -patch_side}; }

/// By Direction: a cell of each patch next to the one with this corner.
constexpr std::array<Cell, 4> patches_around(Cell corner) {
  const auto [row, col] = corner;
  return {{{row - 1, col}, {row + patch_side, col}, {row, col - 1}, {row, col + patch_side}}};
}

/// Entry n holds the cells whose row, or column, is below n.
using Prefixes = std::array<Plane, patch_side + 1>;

constexpr Prefixes make_prefixes(std::int32_t Cell::* axis) {
  Prefixes prefixes{};
  for (int n = 0; n <= patch_side; ++n) {
    for (int i = 0; i < patch_side * patch_side; ++i) {
      if (const Cell at{i / patch_side, i % patch_side}; at.*axis < n) prefixes[n].add(at);
    }
  }
  return prefixes;
}
inline constexpr Prefixes row_prefixes = make_prefixes(&Cell::row);
inline constexpr Prefixes col_prefixes = make_prefixes(&Cell::col);

inline const Plane& rows_before(int row) { return row_prefixes[std::clamp(row, 0, patch_side)]; }
inline const Plane& cols_before(int col) { return col_prefixes[std::clamp(col, 0, patch_side)]; }

/// Cuts `rows` rows of 16 bits, `stride` bits apart, out of a plane that is not empty.
inline void cut_patch(const BitPlane& plane, std::uint64_t first_bit, std::uint64_t stride,
                      int rows, Plane& out) {
  static_assert(std::endian::native == std::endian::little);
  const auto* bytes = reinterpret_cast<const unsigned char*>(plane.words().data());
  const auto row_at = [&](int row) {
    const std::uint64_t bit = first_bit + row * stride;
    std::uint32_t window = 0;
    std::memcpy(&window, bytes + bit / 8, sizeof window);
    return static_cast<std::uint16_t>(window >> bit % 8);
  };
  if (rows >= patch_side && (first_bit | stride) % 8 == 0) {
    // Every row starts on a byte, as on most large boards.
#pragma GCC unroll 16
    for (int row = 0; row < patch_side; ++row) {
      std::memcpy(&out.lanes[lane_of(row)], bytes + first_bit / 8 + row * (stride / 8), 2);
    }
  } else if (rows >= patch_side) {
#pragma GCC unroll 16
    for (int row = 0; row < patch_side; ++row) out.lanes[lane_of(row)] = row_at(row);
  } else {
    out = {};
    for (int row = 0; row < rows; ++row) out.lanes[lane_of(row)] = row_at(row);
  }
}

}  // namespace carom::walk
