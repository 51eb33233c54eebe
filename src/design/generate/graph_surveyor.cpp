// The surveyor for any room: one search with no goal to pick it, and one with it to measure.
#include <algorithm>

#include "design/generate/position_graph.hpp"
#include "design/generate/surveyor.hpp"
#include "design/generate/trap_counter.hpp"

namespace carom::generating {
namespace {

class GraphSurveyor final : public Surveyor {
 public:
  GraphSurveyor(Draft& draft, Budget& budget)
      : draft_(draft),
        ticker_(budget, 1024),
        graph_(make_position_graph(draft, budget)),
        positions_(budget),
        trap_counter_(budget) {}

  Survey survey(const Aim& aim, Window window) override {
    if (aim.picks_goal) {
      const std::int32_t moves = pick_goal(aim);
      const bool known = graph_->has_exact_arrivals() && (!aim.no_traps || moves < aim.traps_from);
      if (known || moves < std::max(window.low, 1)) return {.moves = moves};
      window.high = aim.most_moves;
    }
    return measure(aim, window);
  }

  [[nodiscard]] std::span<const Spot> footprint() const override {
    return draft_.room().wall_spots;
  }

 private:
  struct Visit {
    Arrival first;
    /// Piece 0 can get here as soon by itself.
    bool alone = false;

    void add(const Visit& from, std::uint8_t piece) {
      first.add(from.first.moves + 1, from.first.routes);
      alone |= first.moves == from.first.moves + 1 && from.alone && piece == 0;
    }
  };

  void start() {
    (*graph_).reset();
    positions_.assign(1, {{0, 1}, true});
  }

  void expand(std::uint32_t position) {
    ticker_.tick();
    expansion_.moves.clear();
    expansion_.arrivals.clear();
    graph_->expand(position, expansion_);
    for (const Expansion::Move& move : expansion_.moves) {
      if (move.to == no_position) continue;
      if (move.to == positions_.size()) positions_.emplace_back();
      positions_[move.to].add(positions_[position], move.piece);
    }
  }

  /// Where there are too many positions, it picks from the depths that it has finished.
  std::int32_t pick_goal(const Aim& aim) {
    draft_.set_goal(no_spot);
    start();
    spots_.assign(draft_.room().cells, {});
    std::int32_t deepest = aim.most_moves;
    for (std::uint32_t head = 0; head < positions_.size(); ++head) {
      const Visit from = positions_[head];
      if (head >= aim.max_positions) deepest = from.first.moves;
      if (from.first.moves >= deepest) break;
      expand(head);
      for (const Spot spot : expansion_.arrivals) spots_[spot].add(from, 0);
    }
    GoalPicker picker(draft_.room(), aim);
    for (Spot spot = 0; spot < spots_.size(); ++spot) {
      const Visit& visit = spots_[spot];
      if (visit.first.moves > deepest || (aim.teamwork && visit.alone)) continue;
      if (!draft_.is_wall(spot) && !draft_.has_piece(spot)) picker.consider(spot, visit.first);
    }
    draft_.set_goal(picker.goal());
    return picker.moves();
  }

  Survey measure(const Aim& aim, Window window) {
    start();
    trap_counter_.reset();
    Arrival win;
    bool seeks_traps = false;
    bool gave_up = false;
    for (std::uint32_t head = 0; head < positions_.size(); ++head) {
      const Arrival from = positions_[head].first;
      if (!seeks_traps && from.moves >= (win.moves > 0 ? win.moves : window.high)) break;
      gave_up = head >= aim.max_positions;
      if (gave_up) break;
      expand(head);
      for (const Expansion::Move& move : expansion_.moves) {
        if (move.won) {
          win.add(from.moves + 1, from.routes);
          seeks_traps = aim.no_traps && win.moves >= std::max(window.low, aim.traps_from);
          trap_counter_.add_win(head);
        } else if (aim.no_traps) {
          trap_counter_.add_move(head, move.to);
        }
      }
    }
    return {.moves = std::max(win.moves, 0),
            .second_route = aim.unique && win.routes > 1,
            .traps = seeks_traps && !gave_up ? trap_counter_.count() : 0,
            .gave_up = gave_up};
  }

  Draft& draft_;
  Ticker ticker_;
  std::unique_ptr<PositionGraph> graph_;
  Expansion expansion_;
  BudgetVector<Visit> positions_;
  std::vector<Visit> spots_;
  TrapCounter trap_counter_;
};

}  // namespace

std::unique_ptr<Surveyor> make_graph_surveyor(Draft& draft, Budget& budget) {
  return std::make_unique<GraphSurveyor>(draft, budget);
}

}  // namespace carom::generating
