// The positions of one piece that slides or walks, numbered through a table with a slot a cell.
#pragma once

#include <cstdint>

#include "design/analyze/grid.hpp"
#include "design/analyze/space.hpp"

namespace carom::analysis {

class LoneSpace final : public Space {
 public:
  struct Place {
    Spot at;
    /// The axes used under `must_turn`, the breaks used under `max_breaks`, or else 0.
    std::uint32_t tag;
  };

  struct Motion {
    /// At no_spot if the move is not allowed.
    Place end;
    std::uint32_t weight;
    /// The wall that the piece ran into or broke, or no_spot.
    Spot wall;
  };

  /// Whether it knows the rules, and the board is small enough to be worth a table.
  [[nodiscard]] static bool handles(const Game& game, const Budget& budget);

  /// It plays on the grid, and never looks at the game's tiles.
  LoneSpace(const Game& game, Grid& grid, Budget& budget);

  void restart() override;
  void expand(Node node, Node* targets, std::uint32_t* weights) override;
  void touch(Node node, std::size_t move, CellSet& cells) override;
  void locate(Node node, CellSet& cells) const override { cells.insert(places_[node].at); }

  [[nodiscard]] Grid& grid() const { return grid_; }
  [[nodiscard]] Place place(Node node) const { return places_[node]; }
  [[nodiscard]] Motion play(Node node, std::size_t move);
  /// Numbers the place if it is new. It may be one that play cannot reach, even on a wall.
  Node node_at(Place place) {
    const std::uint64_t slot = slot_of(place);
    const Node known = slot < nodes_.size() ? nodes_[static_cast<std::size_t>(slot)] : no_node;
    return known != no_node ? known : add(place);
  }

  /// Makes expand() keep the wall of each move. Call it before the first.
  void note_walls() { notes_walls_ = true; }
  /// Four for each position; no_spot for a move that meets no wall or has not been tried.
  [[nodiscard]] std::span<const Spot> walls_met();

 private:
  template <class Touch>
  [[gnu::always_inline]] inline Motion play(Place from, Direction heading, Touch touch);
  template <class Touch>
  [[gnu::always_inline]] inline Motion slide(Place from, Direction heading, Touch touch);
  template <class Touch>
  Motion walk(Place from, Direction heading, Touch touch) const;

  [[nodiscard]] std::uint32_t axis_used(Direction heading) const {
    if (!rules_.must_turn) return 0;
    return is_vertical(heading) ? vertical_axis : horizontal_axis;
  }
  [[nodiscard]] bool wins(Place place) const {
    return grid_.is_goal(place.at) && (!rules_.must_turn || place.tag == both_axes);
  }
  [[nodiscard]] std::uint64_t slot_of(Place place) const { return place.tag * spots_ + place.at; }
  Node add(Place place);

  const Game& game_;
  RuleSet rules_;
  Grid& grid_;
  Budget& budget_;
  std::uint64_t spots_;
  bool notes_walls_ = false;
  BudgetVector<Spot> walls_met_;
  BudgetVector<Place> places_;
  BudgetVector<Node> nodes_;  // By slot_of().
};

}  // namespace carom::analysis
