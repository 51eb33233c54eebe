#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "render/picture/board_view.hpp"
#include "render/picture/palette.hpp"

namespace carom::render {
namespace {

/// In an overview, a few marks are drawn larger than their cells, and many only tint them.
constexpr std::size_t max_enlarged_marks = 300;
constexpr double enlarged_mark = 12;
constexpr double least_cell_for_thin_walls = 3;

void paint_marking(BoardView& view, const Marking& marking) {
  if (marking.cells.empty()) return;
  const double least = view.frame.detailed ? 0 : enlarged_mark * view.frame.emphasis();
  std::vector<Box> boxes;
  for (const Cell at : marking.cells) boxes.push_back(view.frame.square(at, least));
  draw_cells(view.scene.still(), marking.look, boxes);
  explain(view, marking.look, false);
}

/// Arrowheads that point off each side of the board.
void paint_wrapping_rim(BoardView& view) {
  const auto head = [](Point base, Point out, double size) {
    const Point across{out.y * size, -out.x * size};
    return Polyline{base + across, base + out * size, base - across};
  };
  const Box rim = view.frame.box.grown(1.5);
  const double pitch = view.frame.cell() * std::ceil(20 / view.frame.cell());
  Polygons heads{{}, palette::arrow};
  for (const Direction way : all_directions) {
    const Point out = vector_of(way);
    const Point along = vector_of(is_vertical(way) ? Direction::right : Direction::down);
    const double side = is_vertical(way) ? rim.width : rim.height;
    const int count = std::max(1, static_cast<int>(side / pitch));
    for (int i = 0; i < count; ++i) {
      const Point base = rim.at(Point{0.5, 0.5} + out * 0.5 + along * ((i + 0.5) / count - 0.5));
      heads.polygons.push_back(head(base, out, 5));
    }
  }
  view.scene.still().emplace_back(Boxes{{rim}, 0, palette::arrow});
  view.scene.still().emplace_back(std::move(heads));
  view.legend.add("Edge: wraps to the opposite side", [=](Shapes& shapes, const Box& icon) {
    shapes.emplace_back(Boxes{{Box::around(icon.centre(), 2, icon.height)}, 0, palette::arrow});
    shapes.emplace_back(Polygons{{head(icon.centre(), {1, 0}, 7)}, palette::arrow});
  });
}

/// A solid line, or dashes where a piece can fall off the board.
void paint_rim(BoardView& view) {
  const double width = std::clamp(std::round(view.frame.cell() / 12), 2.0, 4.0);
  const Box& box = view.frame.box;
  if (!has_open_edge(view.level)) {
    view.scene.still().emplace_back(Boxes{{box.grown(width)}, width * 1.5, palette::wall_side});
    return;
  }
  const Box rim = box.grown(1);
  const std::array corners{rim.at({0, 0}), rim.at({1, 0}), rim.at({1, 1}), rim.at({0, 1})};
  Strokes dashes{{}, 2, palette::faint_ink};
  for (std::size_t side = 0; side < corners.size(); ++side) {
    const Point along = corners[(side + 1) % corners.size()] - corners[side];
    const int count = std::max(1, static_cast<int>(length(along) / 11));
    for (int i = 0; i < count; ++i) {
      dashes.lines.push_back({corners[side] + along * ((i + 0.3) / count),
                              corners[side] + along * ((i + 0.7) / count)});
    }
  }
  view.scene.still().emplace_back(std::move(dashes));
  view.legend.add("Open edge", [](Shapes& shapes, const Box& icon) {
    shapes.emplace_back(Strokes{
        {{icon.at({0.1, 0.5}), icon.at({0.35, 0.5})}, {icon.at({0.65, 0.5}), icon.at({0.9, 0.5})}},
        2,
        palette::faint_ink});
  });
}

void paint_grid(BoardView& view) {
  const BoardFrame& frame = view.frame;
  Boxes lines{{}, 0, palette::grid};
  for (std::int32_t row = 1; row < view.level.board.rows(); ++row) {
    lines.boxes.push_back({frame.box.x, frame.corner({row, 0}).y, frame.box.width, 1});
  }
  for (std::int32_t col = 1; col < view.level.board.cols(); ++col) {
    lines.boxes.push_back({frame.corner({0, col}).x, frame.box.y, 1, frame.box.height});
  }
  view.scene.still().emplace_back(std::move(lines));
}

/// A marked wall gives way to its mark, and a tile shrinks to let the heat of its cell show.
void paint_tiles(BoardView& view, std::span<const Marking> markings, TileLayer layer) {
  const Board& board = view.level.board;
  std::vector<bool> marked(static_cast<std::size_t>(cell_count(board)));
  for (const Marking& marking : markings) {
    for (const Cell at : marking.cells) marked[index_of(board, at)] = true;
  }
  std::map<std::pair<Tile, bool>, std::vector<Box>> groups;
  for (std::uint32_t index = 0; index < marked.size(); ++index) {
    const Cell at = cell_at(board, index);
    const Tile tile = board.tile(at);
    if (tile == Tile::floor || (marked[index] && type_of(board, tile).breakable)) continue;
    if (view.stages.contains(at) || is_only_a_cost(type_of(board, tile))) continue;
    const bool hot = !view.overlay.heat.empty() && view.overlay.heat[index] >= 0;
    groups[{tile, hot}].push_back(view.frame.square(at).grown(hot ? -0.14 * view.frame.cell() : 0));
  }
  for (const auto& [kind, boxes] : groups) {
    const CellLook look = look_of(board, kind.first);
    if (layer == TileLayer::emblem && look.variant == nullptr) continue;
    draw_layer(view.scene.still(), look, boxes, layer);
    explain(view, look);
  }
}

void paint_detail(BoardView& view, std::span<const Marking> markings) {
  view.scene.still().emplace_back(Boxes{{view.frame.box}, 0, palette::floor});
  paint_costs(view);
  paint_heat(view);
  if (view.frame.cell() >= 10) paint_grid(view);
  paint_tiles(view, markings, TileLayer::ground);
  // A cell's heat value must stay in sight.
  if (!view.overlay.heat.empty()) paint_tiles(view, markings, TileLayer::emblem);
  for (const Marking& marking : markings) paint_marking(view, marking);
  view.overlay.flow.empty() ? paint_heat_values(view) : paint_flow(view);
}

void paint_overview(BoardView& view, std::span<const Marking> markings) {
  std::vector<Marking> tints;
  std::vector<Marking> enlarged;
  for (const Marking& marking : markings) {
    (marking.cells.size() > max_enlarged_marks ? tints : enlarged).push_back(marking);
  }
  view.scene.still().emplace_back(overview(view, tints));
  if (view.heat.spreads) cover_unreached(view);
  const Board& board = view.level.board;
  for (const Tile tile : tiles_in_use(board)) {
    if (!is_only_a_cost(type_of(board, tile))) explain(view, look_of(board, tile), true);
  }
  for (const Marking& marking : tints) explain(view, marking.look, true);
  for (const Marking& marking : enlarged) paint_marking(view, marking);
}

void paint_thin_walls(BoardView& view) {
  const BoardFrame& frame = view.frame;
  const bool visible = frame.cell() >= least_cell_for_thin_walls;
  view.legend.add(
      visible ? "Thin wall" : "Thin wall (too fine to show)", [](Shapes& shapes, const Box& box) {
        const Polyline corner{box.at({0.2, 0.2}), box.at({0.8, 0.2}), box.at({0.8, 0.8})};
        shapes.emplace_back(Strokes{{corner}, 3, palette::wall_side});
      });
  if (!visible) return;
  Strokes lines{{}, std::max(1.0, frame.cell() * 0.13), palette::wall_side};
  for (const ThinWall& wall : view.level.board.thin_walls()) {
    const Cell from{wall.at.row + (wall.side == Direction::down ? 1 : 0),
                    wall.at.col + (wall.side == Direction::right ? 1 : 0)};
    const Cell to = neighbour(from, is_vertical(wall.side) ? Direction::right : Direction::down);
    lines.lines.push_back({frame.corner(from), frame.corner(to)});
  }
  view.scene.still().emplace_back(std::move(lines));
}

}  // namespace

void explain(BoardView& view, const CellLook& look, bool as_tint) {
  std::string meaning = look.meaning();
  meaning[0] = static_cast<char>(std::toupper(meaning[0]));
  view.legend.add(std::move(meaning), [=](Shapes& shapes, const Box& box) {
    if (as_tint) {
      shapes.emplace_back(Boxes{{box.grown(-2)}, 2, colour_of(look)});
    } else {
      draw_cells(shapes, look, {&box, 1});
    }
  });
}

void paint_board(BoardView& view) {
  const auto markings = markings_of(view.overlay, view.playback);
  view.level.settings.edge == Edge::wrap ? paint_wrapping_rim(view) : paint_rim(view);
  if (view.frame.detailed) {
    paint_detail(view, markings);
  } else {
    paint_overview(view, markings);
  }
  explain_costs(view);
}

void paint_fixtures(BoardView& view) {
  if (view.frame.detailed && view.overlay.heat.empty()) paint_tiles(view, {}, TileLayer::emblem);
  paint_goals(view);
  if (has_thin_walls(view.level.board)) paint_thin_walls(view);
  paint_goal_values(view);
}

}  // namespace carom::render
