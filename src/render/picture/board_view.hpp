// One board of a picture: where it lies, and the steps that paint it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "carom/render.hpp"
#include "render/cost_shades.hpp"
#include "render/picture/heat.hpp"
#include "render/picture/legend.hpp"
#include "render/picture/scene.hpp"
#include "render/picture/symbols.hpp"
#include "render/picture/tile_symbols.hpp"
#include "render/piece_styles.hpp"
#include "render/playback.hpp"

namespace carom::render {

/// From cells to pixels.
struct BoardFrame {
  Box box;
  /// They differ only for a board so long that it would be thinner than a line.
  double cell_width = 0;
  double cell_height = 0;
  /// Whether cells are large and few enough to be drawn one by one.
  bool detailed = false;

  [[nodiscard]] double cell() const { return std::min(cell_width, cell_height); }
  [[nodiscard]] Point corner(Cell at) const {
    return {box.x + at.col * cell_width, box.y + at.row * cell_height};
  }
  [[nodiscard]] Point centre(Cell at) const {
    return corner(at) + Point{cell_width / 2, cell_height / 2};
  }
  /// The cell, or a square of `least` around it if that is larger.
  [[nodiscard]] Box square(Cell at, double least = 0) const {
    const double side = std::max(cell(), least);
    return Box::around(centre(at), side, side);
  }
  /// A large overview is mostly seen shrunk, so what stands on it is drawn this many times larger.
  [[nodiscard]] double emphasis() const {
    return detailed ? 1 : std::clamp(std::min(box.width, box.height) / 900, 1.0, 2.0);
  }
  /// A piece or a goal must be easy to find, however small the cells.
  [[nodiscard]] Box token(Cell at) const { return square(at, detailed ? 14 : 22 * emphasis()); }
};

/// How a cell looks until its next stage.
struct TileStage {
  /// Unset for the first.
  std::optional<Moment> from;
  Tile tile = Tile::floor;
  Flags flags = 0;
};

struct BoardView {
  const Level& level;
  const Overlay& overlay;
  Playback playback;
  PieceStyles styles;
  BoardFrame frame;
  HeatScale heat;
  bool animate;
  Scene& scene;
  PictureLegend& legend;
  /// The cells that an animation changes.
  std::map<Cell, std::vector<TileStage>> stages;
  CostShades costs{level.board, 9};

  /// Whether the cell has a symbol that nothing should hide.
  [[nodiscard]] bool has_emblem(Cell at) const {
    const TileType& type = type_at(level.board, at);
    return type.acts || type.becomes || type.is_sided() || !type.door.empty();
  }
};

class Timeline;

/// Fills in the view's stages, if it is animated. O(cells + doors * changes).
void find_stages(BoardView& view);
/// One of the two layers of the tiles, on the cells that have stages.
void paint_stages(BoardView& view, const Timeline& timeline, TileLayer layer);

/// Adds a look to the legend, by its symbol or just by its colour.
void explain(BoardView& view, const CellLook& look, bool as_tint = false);

/// The room that the inset of `win: shape` takes at the right of the board, from the board's top.
[[nodiscard]] Point room_for_shape(const Level& level, const BoardFrame& frame);
void paint_goals(BoardView& view);

/// Heat takes the place of these two.
void paint_costs(BoardView& view);
void explain_costs(BoardView& view);
void paint_flow(BoardView& view);

/// What lies under the route: the rim, floor, heat, tiles and marks.
void paint_board(BoardView& view);

/// What stands over it: the emblems of tiles, goals and thin walls.
void paint_fixtures(BoardView& view);

/// The route, the fixtures and deflectors over it, its numbers and the pieces.
void paint_play(BoardView& view);

/// Rings, under the route, on the cells that its wrong turns start from.
void paint_decisions(BoardView& view);
/// Over all else: idle things, and where the wrong turns lead.
void paint_analysis(BoardView& view, bool with_wrong_turns);

/// The tiles, the heat and these marks, for a board that is not detailed. A pixel that covers many
/// cells shows their mean. O(cells).
[[nodiscard]] Image overview(const BoardView& view, std::span<const Marking> markings);

/// Covers each part of an overview until its heat has spread there. O(cells).
void cover_unreached(BoardView& view);

}  // namespace carom::render
