// How far each piece can slide, for all pieces and directions at once.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "model/geometry.hpp"
#include "search/floor.hpp"

namespace carom::shapes {

using search::Square;

/// For each direction, the squares in the order in which a slide meets them, lane after lane.
class Lanes {
 public:
  /// A place in that order takes a byte, and so does a square of a key.
  static constexpr std::size_t most_squares = 256;
  /// So many squares may be read past the end of a path.
  static constexpr std::size_t padding = 8;

  Lanes(const Board& board, const search::Floor& floor);

 private:
  friend class Slides;

  using ByDirection = std::array<std::uint8_t, 4>;
  /// What lies ahead of a square, on an empty floor. A flag is 0 or 255.
  struct Rays {
    ByDirection place;
    /// How far a piece slides.
    ByDirection reach;
    ByDirection ends_in_death;
    /// A piece that enters the square in this direction comes to rest.
    ByDirection rests;
  };

  std::vector<Rays> rays_;
  std::array<std::array<std::uint8_t, most_squares + padding>, 4> squares_{};
};

/// Among some pieces. A ray is a piece's index times 4, plus a direction.
class Slides {
 public:
  enum class Of : std::uint8_t {
    free_moves,
    /// Only those that the piece survives.
    moves,
    /// Only those along which the piece can have come.
    arrivals,
  };

  explicit Slides(const Lanes& lanes) : lanes_(lanes) {}

  /// It reads `squares` up to a multiple of 4.
  template <Of What>
  void set(const std::uint8_t* squares, std::size_t count) {
    for (std::size_t first = 0; first < count; first += 4) {
      const auto gather = [&](Lanes::ByDirection Lanes::Rays::* part) {
        const auto word = [&](std::size_t piece) {
          return std::bit_cast<std::uint32_t>(lanes_.rays_[squares[first + piece]].*part);
        };
        return std::bit_cast<Bytes>(Words{word(0), word(1), word(2), word(3)});
      };
      const Bytes places = gather(&Lanes::Rays::place);
      const Bytes reach = gather(&Lanes::Rays::reach);
      // A piece that is not ahead wraps round to a gap past the end of the order.
      Bytes lengths = reach;
      for (std::size_t other = 0; other < count; ++other) {
        const auto place = std::bit_cast<std::uint32_t>(lanes_.rays_[squares[other]].place);
        const auto others = std::bit_cast<Bytes>(Words{place, place, place, place});
        for_each_lane([&](std::size_t i) {
          lengths[i] = std::min<std::uint8_t>(lengths[i], others[i] - places[i] - 1);
        });
      }
      if constexpr (What == Of::moves) {
        const Bytes deaths = gather(&Lanes::Rays::ends_in_death);
        for_each_lane(
            [&](std::size_t i) { lengths[i] &= ~(deaths[i] & flag(lengths[i] == reach[i])); });
      } else if constexpr (What == Of::arrivals) {
        Bytes rests = gather(&Lanes::Rays::rests);
        for_each_lane(
            [&](std::size_t i) { rests[i] |= flag(lengths[i] == 0) & flag(reach[i] != 0); });
        static_assert(static_cast<int>(opposite(Direction{})) == 1);
        auto pairs = std::bit_cast<std::array<std::uint16_t, 8>>(rests);
#pragma GCC unroll 1
        for (std::uint16_t& pair : pairs) pair = pair << 8U | pair >> 8U;
        rests = std::bit_cast<Bytes>(pairs);
        for_each_lane([&](std::size_t i) { lengths[i] &= rests[i]; });
      }
      std::memcpy(&places_[4 * first], &places, sizeof(Bytes));
      std::memcpy(&lengths_[4 * first], &lengths, sizeof(Bytes));
    }
    rays_ = 4 * count;
  }

  /// The squares that the piece would enter.
  [[nodiscard]] std::span<const std::uint8_t> path(std::size_t ray) const {
    return {&lanes_.squares_[ray % 4][places_[ray] + 1U], lengths_[ray]};
  }

  /// Calls `visit(ray)` for each path that is not empty.
  template <class Visit>
  void for_each_ray(Visit visit) const {
    static_assert(std::endian::native == std::endian::little);
    for (std::size_t first = 0; first < rays_; first += 64) {
      const std::size_t count = std::min<std::size_t>(rays_ - first, 64);
      std::uint64_t open = 0;
      for (std::size_t ray = 0; ray < count; ray += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &lengths_[first + ray], 8);
        // The top bit of each byte that is not 0, gathered by a multiplication.
        constexpr std::uint64_t low = 0x7F7F7F7F7F7F7F7F;
        open |= ((((eight & low) + low) | eight) & ~low) * 0x0002040810204081 >> 56U << ray;
      }
      for (open &= ~std::uint64_t{0} >> (64 - count); open != 0; open &= open - 1)
        visit(first + std::countr_zero(open));
    }
  }

 private:
  using Bytes = std::array<std::uint8_t, 16>;
  using Words = std::array<std::uint32_t, 4>;

  static std::uint8_t flag(bool is_set) { return is_set ? 255 : 0; }
  /// Kept as a loop, it compiles to one vector instruction for each operation.
  template <class Work>
  static void for_each_lane(Work work) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < sizeof(Bytes); ++lane) work(lane);
  }

  const Lanes& lanes_;
  std::size_t rays_ = 0;
  std::array<std::uint8_t, 4 * max_pieces> places_{};
  std::array<std::uint8_t, 4 * max_pieces> lengths_{};
};

}  // namespace carom::shapes
