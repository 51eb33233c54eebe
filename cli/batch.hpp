// Runs a command over a stream of levels: on all cores, in order, in bounded memory.
#pragma once

#include <functional>
#include <string>

#include "carom/control.hpp"
#include "input.hpp"
#include "limits.hpp"

namespace carom::cli {

struct Job {
  Level level;
  /// The level's name or, if it has none, its file and its number in the pack.
  std::string name;
  Location where;
  /// Whether this is the input's only level.
  bool alone = false;
  /// This job's share of the threads and memory.
  Control control;
};

struct Report {
  /// For standard output.
  std::string text;
  Exit exit = Exit::done;
  /// Runs after `text` is printed, in input order and never two at once.
  std::function<void()> then;
};

/// Calls `work` on each level, from several threads. An Error from reading, from `work` or from
/// `then` is reported in that level's place (as a line too, if `json`), and the rest go on.
Exit for_each_level(const InputFlags& input, const LimitFlags& limits, bool json,
                    const std::function<Report(Job&)>& work);

}  // namespace carom::cli
