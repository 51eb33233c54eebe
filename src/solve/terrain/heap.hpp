// A heap of numbered things by their keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace carom::terrain {

/// It has no branch to mispredict on the way down. Unlike the standard one, it breaks ties in the
/// same way everywhere, so a route is the same on every platform.
template <class Key>
class Heap {
 public:
  struct Entry {
    Key key;
    std::uint32_t id;
  };

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] const Entry& top() const { return entries_.front(); }
  void clear() { entries_.clear(); }

  void push(Entry entry) {
    entries_.emplace_back();
    rise(entries_.size() - 1, entry);
  }

  Entry pop() {
    Entry* const entries = entries_.data();
    const Entry least = entries[0];
    const std::size_t size = entries_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(entries[child + 1].key < entries[child].key);
      entries[hole] = entries[child];
      hole = child;
    }
    if (hole < size) rise(hole, entries[size]);
    entries_.pop_back();
    return least;
  }

 private:
  void rise(std::size_t hole, Entry entry) {
    Entry* const entries = entries_.data();
    for (; hole > 0 && entry.key <= entries[(hole - 1) / 2].key; hole = (hole - 1) / 2) {
      entries[hole] = entries[(hole - 1) / 2];
    }
    entries[hole] = entry;
  }

  std::vector<Entry> entries_;
};

}  // namespace carom::terrain
