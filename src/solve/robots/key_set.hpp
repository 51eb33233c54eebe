// The positions that a search has reached: a hash set of whole keys that threads can share.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solve/robots/lineup.hpp"

namespace carom::robots {

class KeySet {
 public:
  /// Keys of up to 32 bits take half the room.
  KeySet(int key_bits, Budget& budget) : budget_(budget), narrow_(key_bits <= 32) {}

  /// How many keys the caller may put in.
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// Empties the set and makes room for well over `keys`, or as near that as memory allows.
  void clear_and_grow(std::size_t keys);

  /// Adds the keys, moves those that were new to the front, and returns their number.
  /// `shared` says that other threads may be adding too.
  std::size_t insert(std::span<Key> keys, bool shared);
  /// The same, quicker, for keys that are all known to be new.
  void insert_new(std::span<const Key> keys, bool shared);

  [[nodiscard]] bool contains(Key key) const;

 private:
  Budget& budget_;
  bool narrow_;
  std::size_t capacity_ = 0;
  // Only one is in use.
  ZeroedArray<std::atomic<std::uint32_t>> narrow_slots_;
  ZeroedArray<std::atomic<std::uint64_t>> wide_slots_;
};

}  // namespace carom::robots
