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
  /// Set if the level is one of many queries on a map.
  std::optional<MapQuery> query;
};

/// Whether a query's Job::level is its own copy of the map, or is left empty.
enum class QueryLevels : std::uint8_t { copied, left_empty };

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
                    const std::function<Report(Job&)>& work,
                    QueryLevels queries = QueryLevels::copied);

}  // namespace carom::cli
