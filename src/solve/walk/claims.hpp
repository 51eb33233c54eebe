// Tells two floods, on any threads, when they have come near each other.
#pragma once

#include <atomic>
#include <cstddef>

#include "solve/walk/patch.hpp"
#include "support/memory.hpp"

namespace carom::walk {

class Claims {
 public:
  Claims(const Board& board, Budget& budget)
      : across_(static_cast<std::size_t>(board.cols()) / patch_side + 1),
        claimed_(across_ * (static_cast<std::size_t>(board.rows()) / patch_side + 1), budget) {}

  /// Each flood claims a patch at most once. False if the other was first.
  bool claim(Cell corner) {
    const std::size_t patch = static_cast<std::size_t>(corner.row) / patch_side * across_ +
                              static_cast<std::size_t>(corner.col) / patch_side;
    return !claimed_[patch].exchange(true, std::memory_order_relaxed);
  }

 private:
  std::size_t across_;
  BudgetVector<std::atomic<bool>> claimed_;
};

}  // namespace carom::walk
