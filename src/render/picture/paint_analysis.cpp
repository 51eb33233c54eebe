// The marks of an analysis that are not tiles: decisions, wrong turns and idle things.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <tuple>

#include "render/picture/board_view.hpp"
#include "render/picture/palette.hpp"

namespace carom::render {
namespace {

/// More would bury the board.
constexpr std::size_t max_drawn_turns = 40;

void draw_ring(Shapes& shapes, const Box& cell, Colour colour) {
  constexpr int corners = 8;
  const double cut = 0.3;
  const double rim = 0.94;
  const std::array<Point, corners + 1> unit{{{cut, 1 - rim},
                                             {1 - cut, 1 - rim},
                                             {rim, cut},
                                             {rim, 1 - cut},
                                             {1 - cut, rim},
                                             {cut, rim},
                                             {1 - rim, 1 - cut},
                                             {1 - rim, cut},
                                             {cut, 1 - rim}}};
  Polyline ring;
  for (const Point corner : unit) ring.push_back(cell.at(corner));
  shapes.emplace_back(Strokes{{ring}, std::max(1.5, cell.width * 0.06), colour});
}

void draw_dots(Shapes& shapes, Point from, Point to, double size, Colour colour) {
  Boxes dots{{}, size, colour};
  const int count = std::max(1, static_cast<int>(length(to - from) / (2 * size)));
  for (int dot = 0; dot <= count; ++dot) {
    dots.boxes.push_back(Box::around(from + (to - from) * (1.0 * dot / count), size, size));
  }
  shapes.emplace_back(std::move(dots));
}

void draw_tag(Shapes& shapes, Point centre, double height, const std::string& text, Colour colour) {
  const Box box =
      Box::around(centre, std::max(height, text_width(text, height * 0.66) + 3), height);
  shapes.emplace_back(Boxes{{box.grown(1)}, 4, palette::paper});
  shapes.emplace_back(Boxes{{box}, 3, colour});
  draw_label(shapes, centre, text, height * 0.66, palette::paper);
}

/// Each heading keeps to its own side of a cell, so that it hides neither the route nor another.
void paint_wrong_turn(BoardView& view, const WrongTurn& turn) {
  const double cell = view.frame.cell();
  const Point way = vector_of(turn.move.direction);
  const Point aside = Point{-way.y, way.x} * (cell * 0.3);
  const Point from = view.frame.centre(turn.from) + aside + way * (cell * 0.3);
  const Point to = view.frame.centre(turn.to) + aside + way * (cell * 0.28);
  const Colour colour = turn.extra ? palette::decision : palette::trap;
  const bool is_straight = length(to - from - way * length(to - from)) < 1;
  // A slide that bends is shown by its start and its end.
  const Point bend = is_straight ? to : from + way * (cell * 0.5);
  const double dot = std::max(2.0, cell * 0.06);
  draw_dots(view.scene.still(), from, bend, dot, colour);
  if (!is_straight) draw_dots(view.scene.still(), bend, to, dot, mix(colour, palette::floor, 0.55));
  std::string text = turn.dies ? "×" : "!";
  if (turn.extra) text = turn.points ? fmt::format("+{:.1f}", *turn.points) : "+∞";
  draw_tag(view.scene.still(), to, std::max(11.0, cell * 0.3), text, colour);
  view.legend.add(turn.extra  ? "Wrong turn, and the difficulty that it adds"
                  : turn.dies ? "Wrong turn to a death"
                              : "Wrong turn into a trap",
                  [=](Shapes& shapes, const Box& box) {
                    draw_tag(shapes, box.centre(), 14, text.starts_with('+') ? "+" : text, colour);
                  });
}

}  // namespace

void paint_decisions(BoardView& view) {
  std::set<Cell> decisions;
  for (const WrongTurn& turn : view.overlay.wrong_turns) decisions.insert(turn.from);
  if (decisions.empty() || view.frame.cell() < 16) return;
  for (const Cell at : decisions)
    draw_ring(view.scene.still(), view.frame.square(at), palette::decision);
  view.legend.add("Decision", [](Shapes& shapes, const Box& box) {
    draw_ring(shapes, box, palette::decision);
  });
}

void paint_analysis(BoardView& view, bool with_wrong_turns) {
  for (const Cell at : view.overlay.idle_things) {
    if (!view.frame.detailed) break;
    draw_tag(view.scene.still(), view.frame.square(at).at({0.2, 0.2}),
             std::max(7.0, view.frame.cell() * 0.34), "Z", palette::faint_ink);
    view.legend.add("Idle thing", [](Shapes& shapes, const Box& box) {
      draw_tag(shapes, box.centre(), 14, "Z", palette::faint_ink);
    });
  }
  if (!with_wrong_turns || view.frame.cell() < 20) return;
  // The costliest come first.
  std::vector<WrongTurn> turns = view.overlay.wrong_turns;
  std::ranges::sort(turns, {}, [](const WrongTurn& turn) {
    return std::tuple(-turn.points.value_or(HUGE_VAL), turn.after, turn.move.piece,
                      turn.move.direction);
  });
  turns.resize(std::min(turns.size(), max_drawn_turns));
  for (const WrongTurn& turn : turns) paint_wrong_turn(view, turn);
}

}  // namespace carom::render
