// Judges a draft against the demands, quickly, and says what would have to change.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "design/analyze/difficulty.hpp"
#include "design/repair/approaches.hpp"
#include "design/repair/conflicts.hpp"
#include "design/repair/edited_level.hpp"
#include "search/traps.hpp"

namespace carom::repairing {

class DemandCheck {
 public:
  /// Each call sees the draft as it then is.
  DemandCheck(EditedLevel& draft, Budget& budget);

  [[nodiscard]] bool meets_demands();
  /// As meets_demands(), adding the reasons why not.
  bool explain(Conflicts& conflicts);
  /// 0 if the demands are met, and otherwise more the further off they seem.
  [[nodiscard]] std::int64_t shortfall();
  static constexpr std::int64_t shortfall_with_no_route = std::int64_t{1} << 40;
  /// The difficulty of the latest draft that met every other demand.
  [[nodiscard]] std::optional<double> near_miss() const { return near_miss_; }

  /// The effort so far, in positions or their like. It does not depend on the machine.
  [[nodiscard]] std::int64_t work() const { return graph_.work() + other_work_; }

 private:
  using Node = search::Node;

  std::optional<std::int64_t> find_par(std::int64_t most);
  [[nodiscard]] bool has_second_route(std::int64_t par);
  std::span<const Node> find_traps();
  std::int64_t count_deaths();
  /// 0 if none is demanded. Play must be able to win.
  double gap_in_difficulty(bool meets_the_rest);
  [[nodiscard]] std::int64_t distance_from_goal();

  void explain_too_long(Conflicts& conflicts);
  void explain_too_short(std::int64_t par, Conflicts& conflicts);
  void explain_second_route(std::int64_t par, Conflicts& conflicts);
  void explain_difficulty(Conflicts& conflicts);
  void explain_death(Conflicts& conflicts);
  void explain_traps(std::span<const Node> traps, Conflicts& conflicts);

  void touch(search::Arc arc, CellSet& cells) const {
    space_->touch(graph_.source(arc), graph_.move(arc), cells);
  }
  void touch_play(std::int64_t depth, CellSet& cells);
  void touch_route(const Route& route, CellSet& cells) const;
  void touch_way_to(Node node, CellSet& cells) const;
  void touch_onward(Node trap, CellSet& cells);
  template <class Visit>
  void for_each_rival(std::int64_t par, Visit visit);
  void keep_helpful(CellSet& cells) const;
  void add_union(const CellSet& a, const CellSet& b, Conflicts& conflicts);

  EditedLevel& draft_;
  const Game& game_;
  Demands demands_;
  Budget& budget_;
  Ticker ticker_;
  bool lone_;
  std::unique_ptr<search::BoardSpace> space_;
  search::Graph graph_;
  /// Whether par comes from graph_. If not, the solver finds it, and route_ with it.
  bool breadth_first_;
  Route route_;
  /// Set once play has had too many positions to count its routes. The solver then finds rival_.
  bool sprawls_ = false;
  std::optional<Route> rival_;
  search::TrapFinder traps_;
  analysis::DifficultyMeter meter_;
  std::optional<double> near_miss_;
  std::optional<Approaches> approaches_;
  std::int64_t other_work_ = 0;

  // Working memory.
  CellSet route_cells_;
  CellSet ahead_;
  CellSet behind_;
  CellSet both_;
  BudgetVector<Node> seen_by_;
  BudgetVector<Node> pending_;
};

}  // namespace carom::repairing
