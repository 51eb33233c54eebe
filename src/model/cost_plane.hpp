// The costs that the cells of a board have of their own.
#pragma once

#include <cstdint>
#include <span>

#include "carom/detail/bit_plane.hpp"
#include "support/memory.hpp"

namespace carom {

/// How a cost is kept. Each holds all that the ones before it do.
enum class CostWidth : std::uint8_t { half_byte, byte, two_bytes, single, full };

/// The narrowest that holds all of these costs exactly.
[[nodiscard]] CostWidth width_for(std::span<const double> costs);

/// Row-major, in the narrowest width that has been enough so far. Zero bits mean a cost of 1, so a
/// large plane costs nothing until it is written.
class detail::CostPlane {
 public:
  explicit CostPlane(std::uint64_t cells) : CostPlane(cells, CostWidth::half_byte) {}
  CostPlane(const CostPlane& other);
  CostPlane& operator=(const CostPlane&) = delete;
  ~CostPlane() = default;

  [[nodiscard]] CostWidth width() const { return width_; }
  /// True only if every cost is 1.
  [[nodiscard]] bool is_blank() const { return is_blank_; }
  [[nodiscard]] double operator[](std::uint64_t cell) const;

  /// `Cost` is std::uint8_t, std::uint16_t, float or double, and must hold each cost that is read.
  template <class Cost>
  void read(std::uint64_t first, std::span<Cost> out) const;
  void gather(std::span<const std::uint32_t> cells, double* costs) const;
  /// The costs are valid.
  void write(std::uint64_t first, std::span<const double> costs);

  [[nodiscard]] bool equals(const CostPlane& other) const;

 private:
  CostPlane(std::uint64_t cells, CostWidth width);
  void widen(CostWidth width);
  void store(std::uint64_t first, std::span<const double> costs);

  std::uint64_t cells_;
  CostWidth width_;
  bool is_blank_ = true;
  ZeroedArray<std::uint8_t> bytes_;
};

using detail::CostPlane;

}  // namespace carom
