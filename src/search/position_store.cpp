#include "search/position_store.hpp"

#include <hwy/cache_control.h>
#include <algorithm>
#include <array>

namespace carom::search {
namespace {

constexpr std::size_t fewest_slots = 1024;
/// A table no larger stays in the cache.
constexpr std::size_t cached_slots = 1U << 15U;
constexpr std::size_t most_slots = std::size_t{1} << (sizeof(std::size_t) > 4 ? 31U : 28U);
constexpr std::size_t keys_in_flight = 128;

}  // namespace

void PositionStore::reset(std::size_t words) {
  words_ = words;
  size_ = 0;
  keys_.resize(0);
  rebuild_table(fewest_slots);
}

void PositionStore::widen(std::size_t words) {
  keys_.resize(size_ * words);
  for (std::size_t node = size_; node-- > 0;) {
    KeyWord* const key = &keys_[node * words];
    std::copy_backward(&keys_[node * words_], &keys_[node * words_] + words_, key + words_);
    std::fill(key + words_, key + words, 0);
  }
  words_ = words;
  rebuild_table(slots_.size());
}

template <std::size_t Words>
inline std::uint64_t PositionStore::hash_of(const KeyWord* key) const {
  std::uint64_t hash = 0;
  for (std::size_t word = 0; word < length<Words>(); ++word) {
    hash = (hash + key[word]) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 29U;
  }
  return hash * 0xBF58476D1CE4E5B9ULL;
}

template <std::size_t Words>
inline std::uint32_t& PositionStore::slot_for(const KeyWord* key, std::uint64_t hash) const {
  const std::size_t words = length<Words>();
  for (std::uint64_t probe = hash;; probe += std::uint64_t{1} << 32U) {
    std::uint32_t& slot = home_of(probe);
    if (slot == 0) return slot;
    if ((slot ^ static_cast<std::uint32_t>(hash)) > mask_) continue;
    const KeyWord* const known = &keys_[((slot & mask_) - 1) * words];
    KeyWord differences = 0;
    for (std::size_t word = 0; word < words; ++word) differences |= key[word] ^ known[word];
    if (differences == 0) return slot;
  }
}

Node PositionStore::find(const KeyWord* key) const {
  return (slot_for(key, hash_of(key)) & mask_) - 1;
}

void PositionStore::find(const KeyWord* keys, std::span<Node> nodes) const {
  visit_slots(keys, nodes, [](auto /*key*/, std::uint64_t /*hash*/, std::uint32_t& /*slot*/) {});
}

void PositionStore::insert(const KeyWord* keys, std::span<Node> nodes) {
  make_room(nodes.size());
  visit_slots(keys, nodes,
              [&](std::span<const KeyWord> key, std::uint64_t hash, std::uint32_t& slot) {
                KeyWord* copy = keys_.extend(key.size());
                for (const KeyWord word : key) *copy++ = word;
                slot = (static_cast<std::uint32_t>(hash) & ~mask_) | ++size_;
              });
}

template <class Missing>
void PositionStore::visit_slots(const KeyWord* keys, std::span<Node> nodes, Missing missing) const {
  for (std::size_t first = 0; first < nodes.size(); first += keys_in_flight) {
    const KeyWord* const batch = keys + first * words_;
    const std::span part = nodes.subspan(first, std::min(keys_in_flight, nodes.size() - first));
    if (words_ == 1) {
      visit_batch<1>(batch, part, missing);
    } else if (words_ == 2) {
      visit_batch<2>(batch, part, missing);
    } else {
      visit_batch<0>(batch, part, missing);
    }
  }
}

template <std::size_t Words, class Missing>
void PositionStore::visit_batch(const KeyWord* keys, std::span<Node> nodes, Missing missing) const {
  const std::size_t words = length<Words>();
  std::array<std::uint64_t, keys_in_flight> hashes;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    hashes[i] = hash_of<Words>(keys + i * words);
    hwy::Prefetch(&home_of(hashes[i]));
  }
  for (std::size_t i = 0; i < nodes.size() && slots_.size() > cached_slots; ++i) {
    for (const std::uint64_t probe : {hashes[i], hashes[i] + (std::uint64_t{1} << 32U)}) {
      const std::uint32_t slot = home_of(probe);
      const bool is_likely = (slot ^ static_cast<std::uint32_t>(hashes[i])) <= mask_ && slot != 0;
      hwy::Prefetch(&keys_[(is_likely ? (slot & mask_) - 1 : 0) * words]);
    }
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const KeyWord* const key = keys + i * words;
    std::uint32_t& slot = slot_for<Words>(key, hashes[i]);
    if (slot == 0) missing(std::span(key, words), hashes[i], slot);
    nodes[i] = (slot & mask_) - 1;
  }
}

inline void PositionStore::make_room(std::size_t more) {
  while (size_ + more > slots_.size() / 4 * (slots_.size() < cached_slots ? 2 : 3)) {
    if (slots_.size() >= most_slots) throw LimitReached(LimitReached::Cause::memory);
    rebuild_table(slots_.size() * (slots_.size() < cached_slots ? 4 : 2));
  }
}

// The keys are all in their own array, so the old table is freed before the new one is made.
void PositionStore::rebuild_table(std::size_t slots) {
  slots_ = {};
  slots_ = {budget_, slots};
  mask_ = static_cast<std::uint32_t>(slots - 1);
  constexpr Node lead = 16;
  for (Node node = 0; node < size_; ++node) {
    if (node % 65536 == 65535) budget_.poll();
    if (node + lead < size_) hwy::Prefetch(&home_of(hash_of(&keys_[(node + lead) * words_])));
    const std::uint64_t hash = hash_of(&keys_[node * words_]);
    slot_for(&keys_[node * words_], hash) =
        (static_cast<std::uint32_t>(hash) & ~mask_) | (node + 1);
  }
}

}  // namespace carom::search
