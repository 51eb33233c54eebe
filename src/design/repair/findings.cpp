#include "design/repair/findings.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "design/demands.hpp"
#include "support/memory.hpp"

namespace carom::repairing {

bool Findings::offer(Repair repair) {
  std::ranges::sort(repair.remove);
  std::ranges::sort(repair.add);
  // Only the first can come up twice, having been found by other means than the rest.
  if (!empty() && repairs_.front().remove == repair.remove && repairs_.front().add == repair.add) {
    return true;
  }
  const Level level = repaired(level_, repair);
  Verdict verdict = check_demands(Game(level), options_.demands, budget_);
  if (!verdict.met()) return false;

  repair.solution = std::move(verdict.solution);
  repair.difficulty = verdict.difficulty;
  if (repair.edits() < most_edits()) repairs_.clear();
  // It is never refunded, since the result outlives the budget. A vector that grows holds three
  // times its items for a moment.
  const Result& solution = repair.solution;
  budget_.charge(3 * sizeof(Repair) + heap_bytes(repair.remove) + heap_bytes(repair.add) +
                 heap_bytes(solution.route) + heap_bytes(solution.broken));
  budget_.set_best(repair.edits());
  if (repairs_.empty() && options_.improved) options_.improved(repair);
  repairs_.push_back(std::move(repair));
  return true;
}

void Findings::note_difficulty(double difficulty) {
  const Demands& demands = options_.demands;
  if (!nearest_difficulty_ ||
      difficulty_gap(demands, difficulty) < difficulty_gap(demands, *nearest_difficulty_)) {
    nearest_difficulty_ = difficulty;
  }
}

void Findings::accept(Repair repair) {
  if (!offer(std::move(repair))) throw std::logic_error("a repair does not meet its demands");
}

}  // namespace carom::repairing
