#include "solve/slide/slider.hpp"

#include <algorithm>
#include <functional>

namespace carom::slide {
namespace {

Cell flipped(Cell at) { return {at.col, at.row}; }

/// The first of the sorted cells that a run along one row enters.
template <class Cells, class CellOf>
std::optional<Cell> first_entered(const Cells& cells, Cell from, Cell to, CellOf cell_of) {
  if (from < to) {
    const auto found = std::ranges::upper_bound(cells, from, {}, cell_of);
    if (found != cells.end() && std::invoke(cell_of, *found) <= to) {
      return std::invoke(cell_of, *found);
    }
  } else if (const auto found = std::ranges::lower_bound(cells, from, {}, cell_of);
             found != cells.begin() && std::invoke(cell_of, found[-1]) >= to) {
    return std::invoke(cell_of, found[-1]);
  }
  return std::nullopt;
}

}  // namespace

Slider::Slider(const Game& game, Tracks& tracks)
    : game_(game), board_(game.board()), rules_(game.rules()), tracks_(tracks) {
  for (const Game::GoalCell& goal : game.goals()) {
    goal_rows_[goal.at.row % filter_size] = true;
    goal_cols_[goal.at.col % filter_size] = true;
    if (rules_.arrive == Arrive::touch) goals_by_column_.push_back(flipped(goal.at));
  }
  std::ranges::sort(goals_by_column_);
}

std::optional<Cell> Slider::goal_reached(Cell from, Cell to, Direction direction) const {
  if (rules_.arrive == Arrive::stop) {
    return game_.winners_at(to) != 0 ? std::optional(to) : std::nullopt;
  }
  if (!is_vertical(direction)) return first_entered(game_.goals(), from, to, &Game::GoalCell::at);
  const auto goal = first_entered(goals_by_column_, flipped(from), flipped(to), std::identity());
  return goal ? std::optional(flipped(*goal)) : std::nullopt;
}

Slider::Leg Slider::look_ahead(Cell at, Direction direction) const {
  if (board_.thin_wall(at, direction)) return Leg::stops;
  const Cell next = neighbour(at, direction);
  if (!board_.contains(next)) return rules_.edge == Edge::fall ? Leg::refused : Leg::stops;
  const Tile tile = board_.tile(next);
  if (tile == Tile::pit) return Leg::refused;
  return tile == Tile::wall || tile == Tile::bedrock ? Leg::stops : Leg::goes_on;
}

void Slider::advance(Slide& slide, Cell to, Direction direction) const {
  State& state = slide.end;
  if (rules_.must_turn) state.axes |= is_vertical(direction) ? vertical_axis : horizontal_axis;
  if (rules_.arrive == Arrive::touch && (!rules_.must_turn || state.axes == both_axes)) {
    const std::optional<Cell> goal = goal_reached(state.at, to, direction);
    slide.won = goal.has_value();
    to = goal.value_or(to);
  }
  slide.distance += gap(state.at, to);
  state.at = to;
}

Slide Slider::plain(State from, Direction direction) {
  const Cell end = tracks_.run_up(from.at, direction);
  const bool falls = rules_.edge == Edge::fall && !board_.contains(neighbour(end, direction));
  if (near_goal(from.at, direction) && (rules_.arrive == Arrive::touch || !falls)) {
    if (const std::optional<Cell> goal = goal_reached(from.at, end, direction)) {
      return {{*goal}, gap(from.at, *goal), true};
    }
  }
  return {{end}, falls ? 0 : gap(from.at, end)};
}

Slide Slider::any(State from, Direction direction) {
  const Direction first_direction = direction;
  Slide slide{from};
  const Cell& at = slide.end.at;

  Leg leg = look_ahead(at, direction);
  for (; leg == Leg::goes_on; leg = look_ahead(at, direction)) {
    // Either all the plain floor ahead, or the one marked cell.
    const Cell before = at;
    const Cell end = tracks_.run_up(at, direction);
    advance(slide, end == at ? neighbour(at, direction) : end, direction);
    if (slide.won) return slide;
    if (board_.tile(at) == Tile::rough) break;

    const bool passed_start =
        gap(before, from.at) + gap(from.at, at) == gap(before, at) && before != from.at;
    if (passed_start && direction == first_direction) return {};
    const Deflector* deflector = board_.deflector(at);
    if (deflector != nullptr && deflector->colour != game_.level().pieces[0].name) {
      direction = deflected(direction, deflector->slant);
    }
  }
  if (leg == Leg::refused || board_.deflector(at) != nullptr) return {};
  slide.won = slide.distance > 0 && game_.wins(0, at, slide.end.axes);
  return slide;
}

}  // namespace carom::slide
