// Storage that counts against a Budget.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/budget.hpp"

namespace carom {

template <class T>
class BudgetAllocator {
 public:
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  // Implicit, so that `BudgetVector<int> items(budget)` works.
  BudgetAllocator(Budget& budget) : budget_(&budget) {}
  template <class U>
  BudgetAllocator(const BudgetAllocator<U>& other) : budget_(&other.budget()) {}

  T* allocate(std::size_t count) {
    budget_->charge(count * sizeof(T));
    try {
      return std::allocator<T>().allocate(count);
    } catch (const std::bad_alloc&) {
      budget_->refund(count * sizeof(T));
      throw LimitReached(LimitReached::Cause::memory);
    }
  }
  void deallocate(T* items, std::size_t count) noexcept {
    std::allocator<T>().deallocate(items, count);
    budget_->refund(count * sizeof(T));
  }

  [[nodiscard]] Budget& budget() const { return *budget_; }
  friend bool operator==(const BudgetAllocator&, const BudgetAllocator&) = default;

 private:
  Budget* budget_;
};

/// Throws LimitReached instead of growing past the memory limit. It must not outlive the budget.
template <class T>
using BudgetVector = std::vector<T, BudgetAllocator<T>>;

/// What a plain vector takes from the heap, with the allocator's own share.
template <class T>
std::size_t heap_bytes(const std::vector<T>& items) {
  return items.capacity() == 0 ? 0 : items.capacity() * sizeof(T) + 32;
}

/// Holds bytes against a budget while it lives, for memory that is kept somewhere else.
class Charge {
 public:
  Charge() = default;
  Charge(Budget& budget, std::size_t bytes) : budget_(&budget), bytes_(bytes) {
    budget.charge(bytes);
  }
  Charge(Charge&& other) noexcept { *this = std::move(other); }
  Charge& operator=(Charge&& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Charge() {
    if (budget_ != nullptr) budget_->refund(bytes_);
  }

 private:
  Budget* budget_ = nullptr;
  std::size_t bytes_ = 0;
};

/// Huge pages fault in far faster, but cost 2 MB for the first byte touched in each.
enum class Touch : std::uint8_t { densely, sparsely };

/// Zeroed and aligned to 64 bytes. A large block costs nothing until it is touched.
/// Throws LimitReached if the system refuses.
[[nodiscard]] void* allocate_zeroed(std::size_t bytes, Touch touch);
void free_zeroed(void* block, std::size_t bytes) noexcept;

/// A fixed number of items whose bytes all start as zero.
template <class T>
class ZeroedArray {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  ZeroedArray() = default;
  /// Not charged to any budget, so it may outlive the call that made it.
  explicit ZeroedArray(std::size_t size, Touch touch = Touch::densely)
      : items_(static_cast<T*>(allocate_zeroed(size * sizeof(T), touch)), size) {}
  ZeroedArray(Budget& budget, std::size_t size, Touch touch = Touch::densely)
      : charge_(budget, size * sizeof(T)),
        items_(static_cast<T*>(allocate_zeroed(size * sizeof(T), touch)), size) {}
  ZeroedArray(ZeroedArray&& other) noexcept { *this = std::move(other); }
  ZeroedArray& operator=(ZeroedArray&& other) noexcept {
    std::swap(charge_, other.charge_);
    std::swap(items_, other.items_);
    return *this;
  }
  ~ZeroedArray() { free_zeroed(items_.data(), items_.size_bytes()); }

  [[nodiscard]] T* data() const { return items_.data(); }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] T* begin() const { return data(); }
  [[nodiscard]] T* end() const { return data() + size(); }
  T& operator[](std::size_t index) const { return items_[index]; }

 private:
  Charge charge_;
  std::span<T> items_;
};

}  // namespace carom
