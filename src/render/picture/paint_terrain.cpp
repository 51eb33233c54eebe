// Costs as shading, and a flow field as arrows.
#include <utility>

#include "model/geometry.hpp"
#include "render/picture/board_view.hpp"
#include "render/picture/palette.hpp"

namespace carom::render {

void explain_costs(BoardView& view) {
  if (!view.overlay.heat.empty()) return;
  for (std::size_t shade = 0; shade < view.costs.size(); ++shade) {
    view.legend.add(
        "Cost " + view.costs.describe(shade),
        [colour = palette::cost(view.costs.depth(shade))](Shapes& shapes, const Box& box) {
          shapes.emplace_back(Boxes{{box.grown(-2)}, 2, colour});
        });
  }
}

void paint_costs(BoardView& view) {
  if (view.costs.size() == 0 || !view.overlay.heat.empty()) return;
  const Board& board = view.level.board;
  std::vector<std::vector<Box>> squares(view.costs.size());
  for (Spot index = 0; index < cell_count(board); ++index) {
    const Cell at = cell_at(board, index);
    if (const auto shade = view.costs.at(at)) squares[*shade].push_back(view.frame.square(at));
  }
  for (std::size_t shade = 1; shade < squares.size(); ++shade) {
    view.scene.still().emplace_back(Boxes{std::move(squares[shade]), 0,
                                          palette::cost(view.costs.depth(shade)), /*crisp=*/true});
  }
}

void paint_flow(BoardView& view) {
  if (view.overlay.flow.empty()) return;
  const auto add_arrow = [](Strokes& arrows, const Box& cell, Direction way) {
    const Point along = vector_of(way) * (cell.width * 0.27);
    const Point across{along.y * 0.5, -along.x * 0.5};
    const Point tip = cell.centre() + along;
    const Point neck = cell.centre() + along * 0.3;
    arrows.lines.push_back({cell.centre() - along, tip, neck + across, tip, neck - across});
  };
  Strokes arrows{{}, std::max(1.0, view.frame.cell() / 18), palette::ink};
  for (Spot index = 0; index < view.overlay.flow.size(); ++index) {
    if (const std::optional<Direction> way = view.overlay.flow[index]) {
      add_arrow(arrows, view.frame.square(cell_at(view.level.board, index)), *way);
    }
  }
  view.scene.still().emplace_back(std::move(arrows));
  view.legend.add("Next step", [=](Shapes& shapes, const Box& box) {
    Strokes sample{{}, 1.5, palette::ink};
    add_arrow(sample, box.grown(3), Direction::right);
    shapes.emplace_back(std::move(sample));
  });
}

}  // namespace carom::render
