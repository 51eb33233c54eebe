// Says how far a sketch is from what is wanted of it.
#pragma once

#include <cstdint>
#include <vector>

#include "design/analyze/difficulty.hpp"
#include "design/generate/sketch.hpp"
#include "search/traps.hpp"

namespace carom::generating {

/// Costs and temperatures count this much for a point of difficulty, and for a move of par.
inline constexpr std::int64_t point = 1024;
/// Every sketch with a flaw costs more than this, and every other less.
inline constexpr std::int64_t flawed = std::int64_t{1} << 40;

struct Brief {
  /// Both ends of the range of moves are set.
  Demands demands;
  /// The cost is the moves that par falls short by, and a difficulty out of range is a flaw.
  bool climbs = false;
  /// It is a flaw for the route to keep to a part of the board or to one of several pieces, or to
  /// pass a thing by. A hard level also costs a little if heading for its goal wins it.
  bool spreads = true;
  /// So is having more positions than this.
  std::uint32_t max_positions = 1U << 12U;
};

struct Score {
  /// 0 if the brief is met.
  std::int64_t cost = 0;
  std::int32_t moves = 0;
};

class Scorer {
 public:
  Scorer(const GenerateRequest& request, Sketch& sketch, Budget& budget);

  /// It stops as soon as the cost is known to pass `ceiling`. Throws LimitReached.
  [[nodiscard]] Score score(const Brief& brief, std::int64_t ceiling);
  /// The sketch just scored is the one that later changes start from.
  void keep() { std::swap(kept_, latest_); }
  /// Where the first piece stops in the kept sketch, up to its par.
  [[nodiscard]] std::span<const Spot> stops() const { return kept_.stops; }

 private:
  struct Play {
    std::vector<Spot> stops;
    // These are set with the difficulty, which many changes to a sketch leave as it is.
    std::vector<search::Node> targets;
    std::vector<std::uint8_t> won;
    std::int64_t deaths = 0;
    double difficulty = 0;
  };
  struct Visit {
    search::Arc way_in;
    /// It stops counting at 2.
    std::uint32_t routes;
  };

  [[nodiscard]] static bool finds_win(search::Graph& graph, const Brief& brief, std::int64_t depth);
  /// The count of optimal routes.
  std::uint32_t trace_routes(const search::Graph& graph, std::int32_t moves);
  [[nodiscard]] std::int64_t crowding(const search::Graph& graph, std::int32_t moves) const;
  [[nodiscard]] std::int64_t things_passed_by(const search::Graph& graph);
  [[nodiscard]] std::int64_t hazards(search::Graph& graph, const Brief& brief);
  [[nodiscard]] bool heading_for_goal_wins(const search::Graph& graph, std::int32_t moves);
  [[nodiscard]] std::int64_t miss(search::Graph& graph, const Brief& brief, std::int32_t moves);
  [[nodiscard]] bool is_idle(std::size_t token, const Brief& brief, std::int32_t moves);

  const GenerateRequest& request_;
  Sketch& sketch_;
  /// The corners of the part of the room that pieces can stand on.
  Cell first_;
  Cell last_;
  BudgetVector<Visit> visits_;
  BudgetVector<std::int64_t> times_at_;
  search::CellSet touched_;
  search::TrapFinder traps_;
  analysis::DifficultyMeter meter_;
  Play latest_;
  Play kept_;
};

}  // namespace carom::generating
