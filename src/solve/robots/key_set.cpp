#include "solve/robots/key_set.hpp"

#include <hwy/cache_control.h>
#include <algorithm>
#include <array>
#include <bit>

namespace carom::robots {
namespace {

/// Linear probing, with 0 for an empty slot. A key's probe starts at the head of a group, so that
/// one look at the group, with no branch, nearly always finds a key that is there.
template <class Slot>
class Probe {
 public:
  static constexpr std::size_t group = 4;

  explicit Probe(const ZeroedArray<std::atomic<Slot>>& slots)
      : slots_(slots.data()), size_(slots.size()) {}

  std::size_t insert(std::span<Key> keys, bool shared) const {
    Key* added = keys.data();
    for_each_block(keys, [&](std::span<const Key> block, const Homes& homes) {
      std::uint64_t unseen = 0;
      for (std::size_t at = block.size(); at-- > 0;) {
        unseen = 2 * unseen + (group_lacks(homes[at], static_cast<Slot>(block[at])) ? 1 : 0);
      }
      for (; unseen != 0; unseen &= unseen - 1) {
        const int at = std::countr_zero(unseen);
        if (add(homes[at], static_cast<Slot>(block[at]), shared)) *added++ = block[at];
      }
    });
    return added - keys.data();
  }

  void insert_new(std::span<const Key> keys, bool shared) const {
    for_each_block(keys, [&](std::span<const Key> block, const Homes& homes) {
      for (std::size_t at = 0; at < block.size(); ++at) {
        add(homes[at], static_cast<Slot>(block[at]), shared);
      }
    });
  }

  [[nodiscard]] bool contains(Key key) const {
    std::size_t at = home(key);
    while (load(at) != key && load(at) != 0) at = after(at);
    return load(at) != 0;
  }

 private:
  static constexpr std::size_t block_keys = 64;
  using Homes = std::array<std::size_t, block_keys>;

  [[nodiscard]] std::size_t home(Key key) const {
    const std::uint64_t hash = key * 0x9E3779B97F4A7C15ULL >> 32U;
    return static_cast<std::size_t>(hash * (size_ / group) >> 32U) * group;
  }
  [[nodiscard]] std::size_t after(std::size_t at) const { return at + 1 == size_ ? 0 : at + 1; }

  [[nodiscard]] Slot load(std::size_t at) const {
    return slots_[at].load(std::memory_order_relaxed);
  }

  [[nodiscard]] bool group_lacks(std::size_t at, Slot key) const {
    return std::min(std::min(load(at) ^ key, load(at + 1) ^ key),
                    std::min(load(at + 2) ^ key, load(at + 3) ^ key)) != 0;
  }

  bool add(std::size_t at, Slot key, bool shared) const {
    // Skips the slots that hold other keys, again with no branch.
    const auto is_other = [&](std::size_t slot) -> std::size_t {
      const Slot held = load(slot);
      return std::min<Slot>(held, held ^ key) != 0 ? 1 : 0;
    };
    const std::size_t one = is_other(at);
    const std::size_t two = one & is_other(at + 1);
    for (at += one + two + (two & is_other(at + 2));; at = after(at)) {
      Slot held = load(at);
      if (held == 0 && !shared) {
        slots_[at].store(key, std::memory_order_relaxed);
        return true;
      }
      if (held == 0 && slots_[at].compare_exchange_strong(held, key, std::memory_order_relaxed)) {
        return true;
      }
      if (held == key) return false;
    }
  }

  /// Fetches the groups of one block while `visit` works on the block before.
  template <class Visit>
  void for_each_block(std::span<const Key> keys, Visit visit) const {
    std::array<Homes, 2> homes;
    std::span<const Key> fetched;
    for (std::size_t turn = 0; !keys.empty() || !fetched.empty(); turn ^= 1U) {
      const std::span<const Key> next = keys.first(std::min(block_keys, keys.size()));
      for (std::size_t at = 0; at < next.size(); ++at) {
        homes[turn][at] = home(next[at]);
        hwy::Prefetch(slots_ + homes[turn][at]);
      }
      visit(fetched, homes[turn ^ 1U]);
      fetched = next;
      keys = keys.subspan(next.size());
    }
  }

  std::atomic<Slot>* slots_;
  std::size_t size_;
};

}  // namespace

void KeySet::clear_and_grow(std::size_t keys) {
  constexpr std::uint64_t least_slots = 1024;
  constexpr std::size_t small_bytes = std::size_t{4} << 20U;
  const std::size_t slot_bytes = narrow_ ? sizeof(std::uint32_t) : sizeof(std::uint64_t);
  const std::size_t old_slots = narrow_slots_.size() + wide_slots_.size();
  narrow_slots_ = {};
  wide_slots_ = {};
  capacity_ = 0;

  // Refilling costs time, so a small set grows by more.
  const std::uint64_t growth = old_slots * slot_bytes <= small_bytes ? 4 : 2;
  const std::uint64_t wanted = std::max({least_slots, growth * old_slots, std::uint64_t{2} * keys});
  // Near the memory limit, leave room for the search's own copy of the keys still to come.
  constexpr std::size_t stored_bytes = 13;
  const std::uint64_t affordable = (budget_.memory_left() + std::uint64_t{keys} * stored_bytes) /
                                   (slot_bytes + stored_bytes * 3 / 4);
  const std::uint64_t needed = std::uint64_t{keys} * 3 / 2 + 64;
  if (needed > affordable) throw LimitReached(LimitReached::Cause::memory);
  const auto slots = static_cast<std::size_t>(std::min(wanted, affordable) / 8 * 8);
  if (narrow_) {
    narrow_slots_ = {budget_, slots};
  } else {
    wide_slots_ = {budget_, slots};
  }
  capacity_ = slots / 4 * 3;
}

std::size_t KeySet::insert(std::span<Key> keys, bool shared) {
  return narrow_ ? Probe(narrow_slots_).insert(keys, shared)
                 : Probe(wide_slots_).insert(keys, shared);
}

void KeySet::insert_new(std::span<const Key> keys, bool shared) {
  if (narrow_) {
    Probe(narrow_slots_).insert_new(keys, shared);
  } else {
    Probe(wide_slots_).insert_new(keys, shared);
  }
}

bool KeySet::contains(Key key) const {
  return narrow_ ? Probe(narrow_slots_).contains(key) : Probe(wide_slots_).contains(key);
}

}  // namespace carom::robots
