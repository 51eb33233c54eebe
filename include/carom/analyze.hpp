#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carom/control.hpp"
#include "carom/level.hpp"
#include "carom/route.hpp"
#include "carom/solve.hpp"

namespace carom {

/// What a designer asks of a level, besides that it can be won.
struct Demands {
  /// The range for par, the moves of an optimal route. Both ends are included, and at least 0.
  std::optional<std::int64_t> min_moves;
  std::optional<std::int64_t> max_moves;
  /// A win stays possible wherever play goes.
  bool no_traps = false;
  /// There is exactly one optimal route.
  bool unique = false;
  /// Wherever play goes, no move enters a pit, falls off the board or never ends.
  bool no_deaths = false;
  /// The range for Analysis::difficulty. Both ends are included, and at least 0.
  std::optional<double> min_difficulty;
  std::optional<double> max_difficulty;

  friend bool operator==(const Demands&, const Demands&) = default;
};

/// Throws Error for a range that is negative or runs backward.
void validate(const Demands& demands);

/// A move that leaves the optimal route, and dies, enters a trap, or at least halves the chance of
/// the aimless player. Merely turning back is none.
struct WrongTurn {
  /// How many moves of the route come before it.
  std::int64_t after = 0;
  Move move;
  /// Where the piece stands, and where it ends or dies. Under `tilt`, the first piece that moves.
  Cell from;
  Cell to;
  /// How many more moves a win then takes. Unset if none is possible any more.
  std::optional<std::int64_t> extra;
  /// The difficulty that it adds, at least 1. Unset if the player has no time left to win.
  std::optional<double> points;
  bool dies = false;

  friend bool operator==(const WrongTurn&, const WrongTurn&) = default;
};

/// A position is all that play changes: pieces, blocks, tiles, flags, and the axes used under
/// `must_turn`. On foot it is the cell alone, if no cap on breaks binds and nothing else can
/// change. The optimum is the minimised number, then the moves. At a limit, whatever is set is
/// proved and the rest is unset.
struct Analysis {
  /// That of `solution`, or `limit` if a limit ended the work.
  Status status = Status::limit;
  /// Par and one optimal route, as from solve().
  Result solution;

  /// Distinct optimal move sequences; 0 if there is no route. Exact up to 2^53.
  std::optional<double> optimal_routes;
  /// The count is past 2^53, and so is rounded. It stops at the largest finite double.
  bool optimal_routes_rounded = false;
  /// Where the count is rounded, its logarithm, which has no such ceiling.
  double optimal_routes_log10 = 0;

  /// Positions that play can reach, the start and won ones included. `max_moves` is not heeded.
  /// It and the traps may be unset even with no limit: see AnalyzeOptions::needs_traps.
  std::optional<std::int64_t> states;
  /// Those of them from which no win is possible.
  std::optional<std::int64_t> traps;
  /// Where a piece stands in at least one trap, in reading order.
  std::vector<Cell> trap_cells;
  /// The fewest moves into a trap, if there is one. It is empty if the start is a trap.
  std::optional<Route> trap_route;

  /// The walls whose removal alone leaves the optimum as it is, in reading order.
  /// Unset for an unsolvable level.
  std::optional<std::vector<Cell>> idle_walls;

  /// For people: why the level is unsolvable, which limit was reached, or what is left out. The
  /// words may change.
  std::string reason;

  /// The pairs of a position that is not won and a move from it that is a death. Set with `traps`.
  std::optional<std::int64_t> deaths;
  /// The fewest moves that end in one, if there is one.
  std::optional<Route> death_route;

  /// Minus the base-2 logarithm of the chance that an aimless player wins within three times the
  /// fewest moves, to 9 decimals. Unset for an unsolvable level, and see
  /// AnalyzeOptions::needs_difficulty.
  std::optional<double> difficulty;
  /// Those along the route of `solution`, in order. Set with `difficulty`.
  std::vector<WrongTurn> wrong_turns;
  /// The blocks, and the tiles other than floor, walls and bedrock, that can be taken away with no
  /// change to the optimum, and the blocks that walls could stand in for. In reading order. Set
  /// with `idle_walls`, unless there are too many to solve the level for each.
  std::optional<std::vector<Cell>> idle_things;

  friend bool operator==(const Analysis&, const Analysis&) = default;
};

struct AnalyzeOptions {
  /// Turn it off to save the time, where only par, routes and traps matter.
  bool idle_walls = true;
  Control control;
  /// On foot under `max_breaks`, the positions are exponential in the breaks. Past a million, they
  /// and the traps are left out unless this is set, as it must be for `no_traps` and `no_deaths`.
  bool needs_traps = false;
  /// Difficulty costs positions times par. On a large level it is left out unless this is set, as
  /// it must be for a demand on it.
  bool needs_difficulty = false;
};

/// Visits every position: near linear in the cells for one piece, except under `curling`, and
/// otherwise exponential at worst, so set limits. Any number of threads may call it at once.
/// Throws Error for an invalid level.
[[nodiscard]] Analysis analyze(const Level& level, const AnalyzeOptions& options = {});

/// The last three are judged by PackCheck, in campaign.hpp.
enum class Demand : std::uint8_t {
  solvable,
  moves,
  no_traps,
  unique,
  no_deaths,
  difficulty,
  recorded,
  rising,
  distinct,
};

/// The options under which an analysis can be judged by these demands.
[[nodiscard]] AnalyzeOptions options_for(const Demands& demands, AnalyzeOptions options = {});

/// The demands that the analysis proves to fail. An unsolvable level fails `solvable` alone.
/// O(1). Throws Error for invalid demands, and for one whose figure was left out.
[[nodiscard]] std::vector<Demand> failed_demands(const Analysis& analysis, const Demands& demands);

}  // namespace carom
