#include "solving/published.hpp"

#include <fmt/format.h>

#include <cmath>

#include "output.hpp"

namespace carom::cli::solving {

std::optional<bool> PublishedLengths::check(const MapQuery& query, const Result& result) {
  if (!query.length || result.status == Status::limit) return std::nullopt;
  const Settings settings = settings_in_force(*query.map);
  if (settings.diagonal != Diagonal::strict || settings.minimize != Minimize::cost ||
      settings.max_moves) {
    had_other_rules_ = true;
    return std::nullopt;
  }
  // Scenarios give 0 where there is no route, as Result does.
  const bool matches = std::abs(result.cost - query.length->value) <= query.length->tolerance;
  ++checked_;
  wrong_ += matches ? 0 : 1;
  return matches;
}

void PublishedLengths::print_summary() const {
  if (had_other_rules_) {
    print_note(
        "the scenario's lengths are for diagonal steps, so they were not checked; to match "
        "them, give --diagonal strict and no other rule");
  }
  if (checked_ == 0) return;
  print_note(fmt::format("{} of {} answers match the scenario's lengths", checked_ - wrong_,
                         checked_.load()));
}

}  // namespace carom::cli::solving
