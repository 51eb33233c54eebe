// An analysis in words, in a table and in JSON.
#pragma once

#include <string>
#include <vector>

#include "batch.hpp"
#include "carom/campaign.hpp"
#include "carom/render.hpp"

namespace carom::cli {

struct Examined {
  Job job;
  Analysis analysis;
  /// Set if anything is demanded.
  std::optional<std::vector<PackCheck::Failure>> failures;

  /// Adds the failures of these demands.
  void judge(const Demands& demands);
};

[[nodiscard]] Overlay overlay_of(const Analysis& analysis);

/// For one level: the board, and a line for each figure.
[[nodiscard]] std::string full_report(const Examined& examined, bool to_terminal);

[[nodiscard]] std::string table_heading();
[[nodiscard]] std::string table_row(const Examined& examined);

[[nodiscard]] std::string json_report(const Examined& examined);

}  // namespace carom::cli
