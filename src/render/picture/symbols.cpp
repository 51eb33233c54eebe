#include "render/picture/symbols.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

#include "model/geometry.hpp"
#include "render/picture/stamp.hpp"

namespace carom::render {
namespace {

/// By Symbol.
constexpr std::array symbol_colours{
    palette::floor, palette::wall,  palette::bedrock, palette::rough,  palette::pit_rim,
    palette::idle,  palette::added, palette::removed, palette::broken, palette::trap};

/// A raised block, or in small cells a flat square that joins its neighbours.
void draw_raised(Stamp& stamp, Colour top, Colour side) {
  if (stamp.side() < 14) {
    stamp.square(1, 0, top);
    return;
  }
  stamp.boxes({{0.05, 0.05, 0.9, 0.9}}, 0.14, side);
  stamp.boxes({{0.05, 0.05, 0.9, 0.81}}, 0.14, top);
}

void draw_goal(Stamp stamp, std::span<const PieceStyle> owners) {
  if (owners.empty()) {
    stamp.square(0.9, 0.16, palette::goal);
    stamp.disc(0.64, palette::ink);
    stamp.disc(0.48, palette::goal);
    stamp.disc(0.26, palette::ink);
    return;
  }
  const Colour colour = palette::of(owners.front().hue);
  stamp.square(0.9, 0.16, colour);
  if (owners.size() > 1) stamp.boxes({{0.5, 0.05, 0.45, 0.9}}, 0.16, palette::of(owners[1].hue));
  stamp.disc(0.74, palette::paper);
  if (owners.size() > 1) {
    const std::string label = owners[0].label + owners[1].label + (owners.size() > 2 ? "+" : "");
    stamp.label({0.5, 0.5}, label, std::min(0.32, 0.62 / text_width(label, 1)), palette::ink);
    return;
  }
  stamp.disc(0.62, colour);
  stamp.disc(0.54, palette::paper);
  stamp.label({0.5, 0.5}, owners.front().label, 0.38, shaded(colour));
}

}  // namespace

void draw_symbol(Stamp& stamp, Symbol symbol, Colour colour) {
  switch (symbol) {
    case Symbol::floor:
      stamp.square(0.9, 0.14, colour);
      break;
    case Symbol::wall:
      draw_raised(stamp, colour, palette::wall_side);
      break;
    case Symbol::bedrock:
      stamp.square(1, 0, colour);
      stamp.lines({{{0.3, 0.3}, {0.7, 0.7}}, {{0.7, 0.3}, {0.3, 0.7}}}, 0.07, palette::soft_ink);
      break;
    case Symbol::rough:
      stamp.square(0.94, 0.1, colour);
      stamp.lines({{{0.15, 0.2}, {0.25, 0.2}},
                   {{0.62, 0.16}, {0.72, 0.16}},
                   {{0.42, 0.4}, {0.52, 0.4}},
                   {{0.77, 0.5}, {0.87, 0.5}},
                   {{0.14, 0.6}, {0.24, 0.6}},
                   {{0.3, 0.84}, {0.4, 0.84}},
                   {{0.66, 0.78}, {0.76, 0.78}}},
                  0.06, palette::grit);
      break;
    case Symbol::pit:
      stamp.disc(0.84, colour);
      stamp.boxes({{0.14, 0.19, 0.72, 0.72}}, 0.36, palette::pit);
      break;
    case Symbol::idle_wall:
      draw_raised(stamp, colour, mix(colour, palette::wall, 0.35));
      stamp.lines({{{0.36, 0.32}, {0.64, 0.32}, {0.36, 0.6}, {0.64, 0.6}}}, 0.075, palette::wall);
      break;
    case Symbol::added_wall:
      draw_raised(stamp, colour, shaded(colour));
      stamp.lines({{{0.5, 0.26}, {0.5, 0.66}}, {{0.3, 0.46}, {0.7, 0.46}}}, 0.11, palette::paper);
      break;
    case Symbol::removed_wall:
      stamp.square(0.88, 0.14, pale(colour));
      stamp.lines({{{0.09, 0.3}, {0.09, 0.09}, {0.3, 0.09}},
                   {{0.7, 0.09}, {0.91, 0.09}, {0.91, 0.3}},
                   {{0.91, 0.7}, {0.91, 0.91}, {0.7, 0.91}},
                   {{0.3, 0.91}, {0.09, 0.91}, {0.09, 0.7}},
                   {{0.36, 0.36}, {0.64, 0.64}},
                   {{0.64, 0.36}, {0.36, 0.64}}},
                  0.07, colour);
      break;
    case Symbol::broken_wall:
      stamp.square(0.9, 0.06, pale(colour));
      stamp.polygons({{{0.05, 0.05}, {0.44, 0.05}, {0.27, 0.28}, {0.05, 0.36}},
                      {{0.95, 0.05}, {0.95, 0.42}, {0.73, 0.25}, {0.63, 0.05}},
                      {{0.95, 0.95}, {0.57, 0.95}, {0.72, 0.73}, {0.95, 0.64}},
                      {{0.05, 0.95}, {0.05, 0.59}, {0.26, 0.74}, {0.38, 0.95}}},
                     colour);
      break;
    case Symbol::trap:
      stamp.disc(0.9, pale(colour));
      stamp.polygons({{{0.5, 0.25}, {0.73, 0.65}, {0.27, 0.65}}}, colour);
      stamp.lines({{{0.5, 0.25}, {0.73, 0.65}, {0.27, 0.65}, {0.5, 0.25}}}, 0.1, colour);
      stamp.lines({{{0.5, 0.36}, {0.5, 0.49}}, {{0.5, 0.6}, {0.5, 0.605}}}, 0.065, palette::paper);
      break;
  }
}

Colour colour_of(Symbol symbol) { return symbol_colours[static_cast<std::size_t>(symbol)]; }

void draw_block(Shapes& shapes, const Box& cell) {
  Stamp stamp(shapes, cell);
  stamp.square(0.76, 0.09, palette::crate_edge);
  stamp.square(0.66, 0.05, palette::crate);
  stamp.lines({{{0.27, 0.27}, {0.73, 0.27}, {0.73, 0.73}, {0.27, 0.73}, {0.27, 0.27}, {0.73, 0.73}},
               {{0.73, 0.27}, {0.27, 0.73}}},
              0.045, palette::crate_edge);
}

void draw_tick(Shapes& shapes, const Box& cell) {
  Stamp stamp(shapes, cell);
  stamp.square(0.54, 0.05, palette::added);
  stamp.lines({{{0.35, 0.51}, {0.46, 0.62}, {0.65, 0.39}}}, 0.085, palette::paper);
}

void draw_target(Shapes& shapes, const Box& cell) {
  Stamp stamp(shapes, cell);
  stamp.spun(4).lines({{{0.07, 0.3}, {0.07, 0.07}, {0.3, 0.07}}}, 0.07, palette::crate_edge);
  stamp.square(0.26, 0.04, palette::crate_edge);
  stamp.square(0.16, 0.02, palette::crate);
}

void draw_block_end(Shapes& shapes, const Box& cell) {
  Stamp(shapes, cell)
      .lines({{{0.2, 0.2}, {0.8, 0.2}, {0.8, 0.8}, {0.2, 0.8}, {0.2, 0.2}}}, 0.05, palette::crate);
}

void draw_piece(Shapes& shapes, const Box& cell, const PieceStyle& style) {
  Stamp stamp(shapes, cell);
  stamp.disc(0.84, palette::paper);
  stamp.disc(0.74, palette::of(style.hue));
  stamp.label({0.5, 0.5}, style.label, 0.44, palette::paper);
}

void draw_footprint(Shapes& shapes, const Box& cell, const PieceStyle& style) {
  Stamp stamp(shapes, cell);
  stamp.disc(0.66, palette::of(style.hue));
  stamp.disc(0.58, pale(palette::of(style.hue)));
  stamp.label({0.5, 0.5}, style.label, 0.38, palette::of(style.hue));
}

void draw_goals(Shapes& shapes, std::span<const Box> cells, std::span<const PieceStyle> owners,
                bool needed) {
  Stamp stamp(shapes, cells);
  if (needed) {
    stamp.square(0.98, 0.2, palette::ink);
    stamp.square(0.88, 0.15, palette::paper);
  }
  draw_goal(needed ? stamp.part({0.5, 0.5}, 0.88) : stamp, owners);
}

void draw_deflector(Shapes& shapes, const Box& cell, Slant slant, const PieceStyle& style) {
  Stamp stamp(shapes, cell);
  const double top = slant == Slant::slash ? 0.85 : 0.15;
  stamp.lines({{{top, 0.15}, {1 - top, 0.85}}}, 0.2, palette::paper);
  stamp.lines({{{top, 0.15}, {1 - top, 0.85}}}, 0.13, palette::of(style.hue));
  stamp.label({slant == Slant::slash ? 0.22 : 0.78, 0.24}, style.label, 0.32,
              palette::of(style.hue));
}

Point vector_of(Direction way) {
  const Cell step = offset_of(way);
  return Point{static_cast<double>(step.col), static_cast<double>(step.row)} *
         (is_diagonal(way) ? std::numbers::sqrt2 / 2 : 1);
}

Box badge_box(Point centre, double height, std::string_view text) {
  const double width = text_width(text, height * 0.6) + height * 0.3;
  return Box::around(centre, width < height * 1.1 ? height : width, height);
}

void draw_badge(Shapes& shapes, const Box& box, const std::string& text, Colour colour) {
  const double rim = std::max(1.2, box.height * 0.08);
  shapes.emplace_back(Boxes{{box.grown(rim / 2)}, box.height, colour});
  shapes.emplace_back(Boxes{{box.grown(-rim / 2)}, box.height, palette::paper});
  draw_label(shapes, box.centre(), text, box.height * 0.56, shaded(colour));
}

void draw_label(Shapes& shapes, Point centre, std::string text, double size, Colour colour,
                bool bold) {
  const Point baseline{centre.x, centre.y + size * cap_height / 2};
  shapes.emplace_back(Text{baseline, std::move(text), size, colour, Align::centre, bold});
}

}  // namespace carom::render
