// Checks the answers to a Moving AI scenario against the lengths that it gives.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "carom/solve.hpp"
#include "input.hpp"

namespace carom::cli::solving {

/// Any number of threads may share it.
class PublishedLengths {
 public:
  /// Whether the answer matches. Nothing if there is no length to compare, or no answer.
  std::optional<bool> check(const MapQuery& query, const Result& result);
  /// One note for the whole run, if it had a scenario.
  void print_summary() const;

 private:
  std::atomic<std::int64_t> checked_ = 0;
  std::atomic<std::int64_t> wrong_ = 0;
  std::atomic<bool> had_other_rules_ = false;
};

}  // namespace carom::cli::solving
