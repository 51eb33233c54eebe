// A set of byte strings that costs little more than the bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "support/memory.hpp"

namespace carom::generating {

class StringSet {
 public:
  StringSet(Budget& budget, std::span<const std::string> keys)
      : budget_(budget), keys_(budget), table_(16, 0, budget) {
    for (const std::string& key : keys) insert(key);
  }

  [[nodiscard]] bool contains(std::string_view key) { return entry_for(key) != 0; }

  /// Both or, if one is not new, neither. The second may be empty, for none.
  bool insert_both(std::string_view key, std::string_view second) {
    if (second.empty()) return insert(key);
    return !contains(second) && insert(key) && insert(second);
  }

  /// Whether it is new. Throws LimitReached.
  bool insert(std::string_view key) {
    if (2 * keys_.size() >= table_.size()) {
      table_.assign(2 * table_.size(), 0);
      for (std::uint32_t known = 0; known < keys_.size(); ++known) {
        entry_for(keys_[known]) = known + 1;
      }
    }
    std::uint32_t& entry = entry_for(key);
    if (entry != 0) return false;
    keys_.push_back(store(key));
    entry = static_cast<std::uint32_t>(keys_.size());
    return true;
  }

 private:
  static constexpr std::size_t block_bytes = std::size_t{1} << 14U;

  std::uint32_t& entry_for(std::string_view key) {
    for (std::size_t bucket = std::hash<std::string_view>()(key);; ++bucket) {
      std::uint32_t& entry = table_[bucket & (table_.size() - 1)];
      if (entry == 0 || keys_[entry - 1] == key) return entry;
    }
  }

  std::string_view store(std::string_view key) {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < key.size()) {
      blocks_.emplace_back(budget_).reserve(std::max(block_bytes, key.size()));
    }
    BudgetVector<char>& block = blocks_.back();
    block.insert(block.end(), key.begin(), key.end());
    return {block.data() + block.size() - key.size(), key.size()};
  }

  Budget& budget_;
  /// None ever outgrows what it reserved, so the keys stay where they are.
  std::deque<BudgetVector<char>> blocks_;
  BudgetVector<std::string_view> keys_;
  /// An index into keys_ plus 1, or 0.
  BudgetVector<std::uint32_t> table_;
};

}  // namespace carom::generating
