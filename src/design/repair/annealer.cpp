#include "design/repair/annealer.hpp"

#include <algorithm>
#include <bit>

#include "design/demands.hpp"
#include "design/repair/digging.hpp"

namespace carom::repairing {
namespace {

// In the units of DemandCheck::shortfall().
constexpr std::int64_t cost_of_edit = 4;
constexpr std::int64_t cost_while_any_size_will_do = 1;

}  // namespace

EditAnnealer::EditAnnealer(const Level& level, const RepairOptions& options, Findings& findings,
                           Budget& budget)
    : findings_(findings),
      draft_(level, options, budget),
      check_(draft_, budget),
      conflicts_(draft_.board(), budget),
      editable_(budget),
      edits_(budget),
      hints_(budget),
      corridor_(budget) {
  draft_.editable().for_each([&](Spot at) { editable_.push_back(at); });
  if (check_.shortfall() >= DemandCheck::shortfall_with_no_route) {
    for (const Cell cell : corridor(level, options, budget)) {
      const Spot at = draft_.grid().spot(cell);
      if (draft_.editable().contains(at)) corridor_.push_back(at);
    }
  }
  start_over();
}

void EditAnnealer::run(std::int64_t work) {
  while (check_.work() < work && !editable_.empty() && !findings_.proved()) {
    if (++idle_steps_ > patience_) {
      patience_ += patience_ / 8;
      start_over();
    }
    try_step();
  }
}

void EditAnnealer::start_over() {
  while (!edits_.empty()) toggle(edits_.back());
  // A goal deep in the rock is seldom reached by chance, so every other start clears a way to it.
  if (starts_++ % 2 == 0) {
    for (const Spot at : corridor_) toggle(at);
  }
  least_shortfall_ = shortfall_ = check_.shortfall();
  if (shortfall_ == 0) trim_and_report();
  idle_steps_ = 0;
  find_hints();
}

Spot EditAnnealer::any_of(const BudgetVector<Spot>& spots) {
  return spots[random_.below(static_cast<std::uint32_t>(spots.size()))];
}

void EditAnnealer::toggle(Spot at) {
  draft_.flip(at);
  if (std::erase(edits_, at) == 0) edits_.push_back(at);
}

void EditAnnealer::find_hints() {
  conflicts_.reset(draft_.editable(), false);
  check_.explain(conflicts_);
  hints_.clear();
  conflicts_.choices().for_each([&](Spot at) { hints_.push_back(at); });
}

std::int64_t EditAnnealer::price_of_edit() const {
  if (findings_.most_edits() != unlimited) return cost_of_edit;
  // Each edit adds so little difficulty that any cost would hold the search back.
  return demands_difficulty(draft_.demands()) ? 0 : cost_while_any_size_will_do;
}

// A step makes an edit, takes one back, or does both.
void EditAnnealer::try_step() {
  const std::int64_t edits_before = std::ssize(edits_);
  const std::uint32_t kind = edits_.empty() ? 0 : random_.below(4);
  const Spot undone = kind >= 2 ? any_of(edits_) : no_spot;
  const bool hinted = !hints_.empty() && random_.below(8) != 0;
  const Spot made = kind <= 2 ? any_of(hinted ? hints_ : editable_) : no_spot;
  const auto apply = [&] {
    for (const Spot at : {undone, made}) {
      if (at != no_spot) toggle(at);
    }
  };
  apply();
  const std::int64_t shortfall = check_.shortfall();
  if (const std::optional<double> miss = check_.near_miss()) findings_.note_difficulty(*miss);
  const std::int64_t cost = price_of_edit();
  const std::int64_t rise = shortfall - shortfall_ + cost * (std::ssize(edits_) - edits_before);
  // The chance halves with each unit, which needs no floating point and so is the same everywhere.
  if (shortfall > 0 && rise > std::countr_zero(random_.next())) {
    apply();
    return;
  }
  shortfall_ = shortfall;
  if (shortfall < least_shortfall_) {
    least_shortfall_ = shortfall;
    idle_steps_ = 0;
  }
  if (shortfall == 0) trim_and_report();
  find_hints();
}

void EditAnnealer::report() {
  const std::int64_t most = findings_.most_edits() - (findings_.empty() ? 0 : 1);
  if (std::ssize(edits_) > most) return;
  findings_.accept(draft_.describe(edits_));
  idle_steps_ = 0;
}

// Drops the edits that are not needed, and then one that is, so that the search goes on.
void EditAnnealer::trim_and_report() {
  if (findings_.empty()) report();
  for (const Spot at : BudgetVector<Spot>(edits_)) {
    toggle(at);
    if (!check_.meets_demands()) toggle(at);
  }
  report();
  if (!edits_.empty()) toggle(any_of(edits_));
  shortfall_ = check_.shortfall();
}

}  // namespace carom::repairing
