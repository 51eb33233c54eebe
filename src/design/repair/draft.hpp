// A level in the middle of being edited.
#pragma once

#include <span>

#include "carom/repair.hpp"
#include "design/analyze/grid.hpp"

namespace carom::repairing {

using analysis::CellSet;
using analysis::Grid;
using analysis::Ground;
using analysis::Layout;
using analysis::Spot;

class Draft {
 public:
  Draft(Level level, const RepairOptions& options, Budget& budget);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() = default;

  /// Where moves are minimised, its `max_moves` is no more than the demands allow.
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const Demands& demands() const { return demands_; }
  [[nodiscard]] Grid& grid() { return grid_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Layout& layout() const { return grid_.layout(); }
  /// The cells that the options allow to change.
  [[nodiscard]] const CellSet& editable() const { return editable_; }
  [[nodiscard]] const CellSet& walls() const { return walls_; }

  /// Makes an edit, or takes it back.
  void flip(Spot at);
  /// Edits that have been made, as a repair with no solution yet.
  [[nodiscard]] Repair describe(std::span<const Spot> edits) const;

 private:
  Demands demands_;
  Level level_;
  Game game_;
  Grid grid_;
  CellSet walls_;
  CellSet editable_;
};

}  // namespace carom::repairing
