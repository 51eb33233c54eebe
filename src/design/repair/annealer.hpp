// Finds good repairs without proof, for when the exact search does not finish.
#pragma once

#include <cstdint>

#include "design/repair/demand_check.hpp"
#include "design/repair/findings.hpp"
#include "support/random.hpp"

namespace carom::repairing {

class EditAnnealer {
 public:
  EditAnnealer(const Level& level, const RepairOptions& options, Findings& findings,
               Budget& budget);

  /// Carries on until its work, in all, has reached this much.
  void run(std::int64_t work);

 private:
  void try_step();
  void toggle(Spot at);
  void find_hints();
  void trim_and_report();
  void report();
  void start_over();
  [[nodiscard]] std::int64_t price_of_edit() const;
  [[nodiscard]] Spot any_of(const BudgetVector<Spot>& spots);

  Findings& findings_;
  EditedLevel draft_;
  DemandCheck check_;
  Conflicts conflicts_;
  Random random_{1};
  BudgetVector<Spot> editable_;
  BudgetVector<Spot> edits_;
  /// Cells that bear on a present fault.
  BudgetVector<Spot> hints_;
  BudgetVector<Spot> corridor_;
  std::int64_t starts_ = 0;
  std::int64_t shortfall_ = 0;
  std::int64_t least_shortfall_ = 0;
  std::int64_t idle_steps_ = 0;
  std::int64_t patience_ = 1000;
};

}  // namespace carom::repairing
