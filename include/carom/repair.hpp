#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "carom/analyze.hpp"
#include "carom/control.hpp"
#include "carom/level.hpp"
#include "carom/solve.hpp"

namespace carom {

/// An edit removes a wall, leaving floor, or adds one on plain floor that holds no piece, goal or
/// deflector.
enum class Edits : std::uint8_t { remove, add, both };

/// One set of edits after which a level meets the demands.
struct Repair {
  /// Each in reading order.
  std::vector<Cell> remove;
  std::vector<Cell> add;
  /// What solve() gives for the edited level.
  Result solution;
  /// That of the edited level, if one is demanded.
  std::optional<double> difficulty;

  [[nodiscard]] std::int64_t edits() const { return std::ssize(remove) + std::ssize(add); }

  friend bool operator==(const Repair&, const Repair&) = default;
};

struct RepairOptions {
  Demands demands;
  Edits edits = Edits::both;
  /// With no repair of at most this many edits, the result is `unsolvable`. At least 0.
  std::optional<std::int64_t> max_edits;
  /// How many other repairs of the same size to look for. At least 0.
  std::int64_t alternatives = 0;
  /// Cells of the board that must not change.
  std::vector<Cell> keep;
  /// Progress gives the proved bound and the best repair so far, both in edits.
  Control control;
  /// Called with each repair that is smaller than any before, for a caller that may not wait.
  std::function<void(const Repair&)> improved;
};

struct RepairResult {
  Status status = Status::limit;
  /// If `solved`, a repair with the fewest edits and then its alternatives. At a limit, the best
  /// so far, if any. Each has been checked by the solver.
  std::vector<Repair> repairs;
  /// Unless `unsolvable`: every repair is proved to need at least this many edits.
  std::int64_t lower_bound = 0;
  /// For people: why there is no repair, or which limit was reached. The words may change.
  std::string reason;

  friend bool operator==(const RepairResult&, const RepairResult&) = default;
};

/// Finds the fewest edits after which the level can be won and meets the demands, or proves that
/// none will do. Exponential in the edits at worst, so set limits; merely opening a way under
/// `walk` costs no more than `dig`. Any number of threads may call it at once.
/// Throws Error for an invalid level or options.
[[nodiscard]] RepairResult repair(const Level& level, const RepairOptions& options = {});

/// The level with a repair made. A name from generate() that states a par gets the new one.
/// O(edits). Throws Error if an edit does not fit the level.
[[nodiscard]] Level repaired(Level level, const Repair& repair);

}  // namespace carom
