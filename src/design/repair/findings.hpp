// The repairs found so far. Nothing gets in without the solver's check.
#pragma once

#include <cstdint>
#include <vector>

#include "carom/repair.hpp"
#include "model/game.hpp"
#include "support/budget.hpp"

namespace carom::repairing {

class Findings {
 public:
  /// It refers to all of these. `repairs` always holds the smallest so far, each once.
  Findings(const Level& level, const RepairOptions& options, Budget& budget,
           std::vector<Repair>& repairs)
      : level_(level), options_(options), budget_(budget), repairs_(repairs) {}

  /// Returns whether the edits meet the demands. They must number no more than most_edits().
  bool offer(Repair repair);
  /// For edits that a search has shown to meet the demands; it is a fault if they do not.
  void accept(Repair repair);

  /// That of a draft which met every other demand.
  void note_difficulty(double difficulty);
  /// The nearest of those to the demanded one.
  [[nodiscard]] std::optional<double> nearest_difficulty() const { return nearest_difficulty_; }

  /// The size past which a repair is of no use.
  [[nodiscard]] std::int64_t most_edits() const {
    return repairs_.empty() ? options_.max_edits.value_or(unlimited) : repairs_.front().edits();
  }
  [[nodiscard]] bool empty() const { return repairs_.empty(); }
  /// Whether the best is proved to be the fewest.
  [[nodiscard]] bool proved() const { return !empty() && most_edits() <= budget_.lower_bound(); }
  /// Whether there is nothing more to look for.
  [[nodiscard]] bool complete() const {
    return proved() && (most_edits() == 0 || std::ssize(repairs_) > options_.alternatives);
  }

 private:
  const Level& level_;
  const RepairOptions& options_;
  Budget& budget_;
  std::vector<Repair>& repairs_;
  std::optional<double> nearest_difficulty_;
};

}  // namespace carom::repairing
