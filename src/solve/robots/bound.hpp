// A lower bound on the moves that a position still needs.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/robots/lineup.hpp"
#include "solve/robots/tables.hpp"

namespace carom::robots {

/// How many helpers a bound follows. Each tier is stronger, and dearer to build.
enum class Tier : std::uint8_t { free, pair, triple };

/// The least entry of one table over every choice of a winner and its helpers, and at least 1.
/// No move lowers it by more than 1.
class Bound {
 public:
  /// One choice: the slots whose squares, times strides(), add up to a place in the table.
  using Term = std::array<std::uint8_t, 3>;

  /// Whether the level has the pieces for this tier, on a board small enough.
  static bool exists(Tier tier, const Terrain& terrain, const Lineup& lineup);
  static std::size_t table_bytes(Tier tier, const Terrain& terrain);

  Bound(Tier tier, const Terrain& terrain, const Lineup& lineup, Budget& budget);

  /// For a position that is not yet won.
  [[nodiscard]] int operator()(Key key) const;
  /// Whether the table proves that no number of moves will do.
  [[nodiscard]] bool is_hopeless(Key key) const;

  [[nodiscard]] const Distance* table() const { return table_.data(); }
  [[nodiscard]] std::span<const Term> terms() const { return terms_; }
  [[nodiscard]] std::span<const std::uint32_t> strides() const {
    return {strides_.data(), static_cast<std::size_t>(tier_) + 1};
  }

 private:
  void list_terms();

  Tier tier_;
  const Lineup& lineup_;
  ZeroedArray<Distance> table_;
  std::vector<Term> terms_;
  std::array<std::uint32_t, 3> strides_{};
};

/// The pieces that share a region with a goal, since no other can ever matter.
[[nodiscard]] PieceSet pieces_in_play(const Terrain& terrain, Budget& budget);

}  // namespace carom::robots
