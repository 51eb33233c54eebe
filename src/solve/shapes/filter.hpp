// A Bloom filter of one way's positions. Nearly every child misses the other way, and this says so
// from the cache, before the child has a key.
#pragma once

#include <hwy/cache_control.h>
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "search/position_store.hpp"
#include "solve/shapes/puzzle.hpp"

namespace carom::shapes {

class Filter {
 public:
  /// It refers to the puzzle.
  Filter(const Puzzle& puzzle, Budget& budget) : puzzle_(puzzle), budget_(budget) {}

  /// Adds the positions that are new since the last call.
  void update(const search::PositionStore& store) {
    if (store.size() > 4 * words_.size() || mask_ == 0) {
      const std::size_t size = std::bit_ceil(store.size() / 4 + 64U);
      words_ = {};
      words_ = {budget_, size};
      mask_ = size - 1;
      known_ = 0;
    }
    while (known_ < store.size()) {
      std::array<std::uint64_t, 128> hashes;
      const std::span some =
          std::span(hashes).first(std::min<std::size_t>(store.size() - known_, hashes.size()));
      for (std::uint64_t& hash : some) {
        hash = hash_of(squares_of(store[known_++].data()));
        prefetch(hash);
      }
      for (const std::uint64_t hash : some) words_[hash >> 32U & mask_] |= bits_of(hash);
      if (known_ % 65536 < some.size()) budget_.poll();
    }
  }

  [[nodiscard]] std::uint64_t hash_of(const std::uint8_t* squares) const {
    std::uint64_t hash = 0;
    for (std::size_t slot = 0; slot < puzzle_.pieces; ++slot)
      hash += puzzle_.code_of(slot, squares[slot]);
    return hash;
  }
  void prefetch(std::uint64_t hash) const { hwy::Prefetch(&words_[hash >> 32U & mask_]); }
  [[nodiscard]] bool may_have(std::uint64_t hash) const {
    return (bits_of(hash) & ~words_[hash >> 32U & mask_]) == 0;
  }

 private:
  static std::uint32_t bits_of(std::uint64_t hash) {
    return 1U << (hash & 31U) | 1U << (hash >> 5U & 31U);
  }

  const Puzzle& puzzle_;
  Budget& budget_;
  ZeroedArray<std::uint32_t> words_;
  std::size_t mask_ = 0;
  search::Node known_ = 0;
};

}  // namespace carom::shapes
