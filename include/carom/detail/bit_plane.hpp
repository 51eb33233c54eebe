// Storage behind Board. Nothing in carom::detail is public API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace carom::detail {

/// One bit a cell, row after row with no padding, so that a board's shape does not change its
/// cost. A plane holds no memory until it is grown, and reads as zero past its end.
class BitPlane {
 public:
  [[nodiscard]] bool test(std::uint64_t bit) const noexcept {
    return bit / 64 < words_.size() && (words_[bit / 64] >> (bit % 64) & 1U) != 0;
  }
  [[nodiscard]] std::uint64_t count() const noexcept { return count_; }

  /// Once grown to `bits`, a spare word follows them, so a reader may load 64 bits from any bit.
  [[nodiscard]] std::span<const std::uint64_t> words() const noexcept { return words_; }

  void grow(std::uint64_t bits) {
    const auto size = static_cast<std::size_t>((bits + 63) / 64 + 1);
    if (words_.size() < size) words_.resize(size);
  }
  void reserve(std::uint64_t bits) { words_.reserve(static_cast<std::size_t>(bits / 64 + 2)); }

  /// The plane must have been grown past any bit that these set.
  void set(std::uint64_t bit, bool value) noexcept;
  void merge(std::uint64_t first_bit, std::span<const std::uint64_t> bits) noexcept;

  friend bool operator==(const BitPlane& a, const BitPlane& b) noexcept;

 private:
  std::vector<std::uint64_t> words_;
  std::uint64_t count_ = 0;
};

/// A plane for each Tile after floor, up to the last that has been used.
class TilePlanes {
 public:
  /// Makes the plane if it is not there yet, which moves the others.
  BitPlane& operator[](std::size_t plane) {
    if (plane >= planes_.size()) planes_.resize(plane + 1);
    return planes_[plane];
  }
  /// A plane that was never made is empty.
  const BitPlane& operator[](std::size_t plane) const noexcept {
    return plane < planes_.size() ? planes_[plane] : none;
  }
  [[nodiscard]] std::size_t size() const noexcept { return planes_.size(); }

  friend bool operator==(const TilePlanes& a, const TilePlanes& b) noexcept;

 private:
  static const BitPlane none;

  std::vector<BitPlane> planes_;
};

struct BoardPlanes;
class CostPlane;
struct TileTable;

}  // namespace carom::detail
