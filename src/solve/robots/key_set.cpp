#include "solve/robots/key_set.hpp"

#include <algorithm>

namespace carom::robots {
namespace {

/// Linear probing, with 0 for an empty slot. A key's probe starts at the head of a group, so that
/// one look at the group, with no branch, nearly always finds a key that is there.
template <class Slot>
class Probe {
 public:
  static constexpr std::size_t group = 4;

  explicit Probe(const ZeroedArray<Slot>& slots) : slots_(slots.data()), size_(slots.size()) {}

  std::size_t insert(std::span<Key> keys, bool shared) const {
    std::size_t unseen = 0;
    for_each_prefetched(keys, [&](Key key) {
      const std::size_t at = home(key);
      unsigned matches = 0;
      for (std::size_t step = 0; step < group; ++step) matches += load(at + step) == key ? 1 : 0;
      keys[unseen] = key;
      unseen += 1 - matches;
    });
    std::size_t added = 0;
    for (const Key key : keys.first(unseen)) {
      keys[added] = key;
      added += add(key, shared) ? 1 : 0;
    }
    return added;
  }

  void insert_new(std::span<const Key> keys, bool shared) const {
    for_each_prefetched(keys, [&](Key key) { add(key, shared); });
  }

  [[nodiscard]] bool contains(Key key) const {
    std::size_t at = home(key);
    while (load(at) != key && load(at) != 0) at = after(at);
    return load(at) != 0;
  }

 private:
  [[nodiscard]] std::size_t home(Key key) const {
    const std::uint64_t hash = key * 0x9E3779B97F4A7C15ULL >> 32U;
    return static_cast<std::size_t>(hash * (size_ / group) >> 32U) * group;
  }
  [[nodiscard]] std::size_t after(std::size_t at) const { return at + 1 == size_ ? 0 : at + 1; }

  // The builtins stand in for std::atomic_ref, which libc++ 18 lacks.
  [[nodiscard]] Slot load(std::size_t at) const {
    return __atomic_load_n(slots_ + at, __ATOMIC_RELAXED);
  }

  bool add(Key key, bool shared) const {
    std::size_t at = home(key);
    // Groups fill from the head, so the slots that hold other keys can be counted and skipped.
    std::size_t skipped = 0;
    bool others = true;
    for (std::size_t step = 0; step + 1 < group; ++step) {
      const Slot held = load(at + step);
      others &= (held != 0) & (held != key);
      skipped += others ? 1 : 0;
    }
    for (at += skipped;; at = after(at)) {
      Slot held = load(at);
      if (held == 0 && !shared) {
        slots_[at] = static_cast<Slot>(key);
        return true;
      }
      if (held == 0 && __atomic_compare_exchange_n(slots_ + at, &held, static_cast<Slot>(key),
                                                   false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
        return true;
      }
      if (held == key) return false;
    }
  }

  template <class Visit>
  void for_each_prefetched(std::span<const Key> keys, Visit visit) const {
    constexpr std::size_t lead = 48;
    for (std::size_t at = 0; at < std::min(lead, keys.size()); ++at) {
      __builtin_prefetch(slots_ + home(keys[at]));
    }
    for (std::size_t at = 0; at < keys.size(); ++at) {
      if (at + lead < keys.size()) __builtin_prefetch(slots_ + home(keys[at + lead]));
      visit(keys[at]);
    }
  }

  Slot* slots_;
  std::size_t size_;
};

}  // namespace

void KeySet::clear_and_grow(std::size_t keys) {
  constexpr std::size_t least_slots = 1024;
  constexpr std::size_t small_bytes = std::size_t{4} << 20U;
  const std::size_t slot_bytes = narrow_ ? sizeof(std::uint32_t) : sizeof(std::uint64_t);
  const std::size_t old_slots = narrow_slots_.size() + wide_slots_.size();
  narrow_slots_ = {};
  wide_slots_ = {};
  capacity_ = 0;

  // Refilling costs time, so a small set grows by more.
  const std::uint64_t growth = old_slots * slot_bytes <= small_bytes ? 4 : 2;
  const auto wanted = std::max<std::uint64_t>({least_slots, growth * old_slots, 2ULL * keys});
  // Near the memory limit, leave room for the search's own copy of the keys still to come.
  const std::uint64_t affordable = (budget_.memory_left() + std::uint64_t{keys} * sizeof(Key)) /
                                   (slot_bytes + sizeof(Key) * 3 / 4);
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
