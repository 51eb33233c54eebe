// A queue for Dijkstra's search that sorts its keys only roughly.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "solve/terrain/cells.hpp"
#include "solve/terrain/heap.hpp"

namespace carom::terrain {

/// A ring of buckets that each hold a range of keys, and a heap for the keys beyond the ring.
class Buckets {
 public:
  /// `reach` is how far most keys lie past the least. A `width` of 0 leaves it all to the heap,
  /// which sorts exactly.
  void reset(double width, double reach) {
    for (std::size_t bucket = 0; waiting_ > 0 && bucket < ring_.size(); ++bucket)
      ring_[bucket].clear();
    far_.clear();
    waiting_ = 0;
    width_ = width;
    scale_ = width > 0 ? 1 / width : 0;
    const double wanted = std::min(reach * scale_ + 2, most_buckets);
    mask_ = std::bit_ceil(static_cast<std::size_t>(wanted)) - 1;
    if (ring_.size() <= mask_) ring_.resize(mask_ + 1);
    restart_at(0);
    end_ = 0;
  }

  /// A key below the current bucket's goes into that one.
  void push(Index at, double key) {
    const double slot = std::max((key - base_) * scale_, first_);
    if (slot < end_) [[likely]] {
      ring_[static_cast<std::size_t>(static_cast<std::int64_t>(slot)) & mask_].push_back(at);
      ++waiting_;
    } else {
      far_.push({key, at});
    }
  }

  /// Moves the latest entries of the lowest bucket to `out`. None are left if it gives none.
  std::span<Index> take(std::span<Index> out) {
    while (ring_[current_].empty()) {
      if (waiting_ > 0) {
        advance();
      } else if (far_.empty()) {
        return {};
      } else {
        restart_at(far_.top().key);
        ring_[current_].push_back(far_.pop().id);
        ++waiting_;
      }
      while (!far_.empty() && (far_.top().key - base_) * scale_ < end_) {
        const auto [key, at] = far_.pop();
        push(at, key);
      }
    }
    std::vector<Index>& bucket = ring_[current_];
    const std::size_t count = std::min(bucket.size(), out.size());
    for (std::size_t i = 0; i < count; ++i) out[i] = bucket[bucket.size() - count + i];
    bucket.resize(bucket.size() - count);
    waiting_ -= count;
    return out.first(count);
  }

  /// No key that was just taken, or is still to be, is less.
  [[nodiscard]] double floor() const { return base_ + first_ * width_; }

 private:
  static constexpr double most_buckets = 1024;

  void restart_at(double key) {
    base_ = key;
    current_ = 0;
    first_ = 0;
    end_ = width_ > 0 ? static_cast<double>(mask_ + 1) : 0;
  }

  void advance() {
    std::size_t skipped = 0;
    for (; ring_[current_].empty(); ++skipped) current_ = (current_ + 1) & mask_;
    first_ += static_cast<double>(skipped);
    end_ += static_cast<double>(skipped);
  }

  std::vector<std::vector<Index>> ring_;
  Heap<double> far_;
  std::size_t mask_ = 0;
  std::size_t current_ = 0;
  /// In the ring.
  std::size_t waiting_ = 0;
  double width_ = 0;
  double scale_ = 0;
  /// Slot n begins at the key `base_ + n * width_`. The ring has those from `first_` up to `end_`.
  double base_ = 0;
  double first_ = 0;
  double end_ = 0;
};

}  // namespace carom::terrain
