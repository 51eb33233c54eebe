#include "design/generate/sketch.hpp"

#include <algorithm>

namespace carom::generating {

Sketch::Sketch(const Room& room, Budget& budget)
    : room_(room),
      budget_(budget),
      first_thing_(goal_token() + (room.picks_goal() ? 1 : 0)),
      placement_{.walls = std::vector<std::uint8_t>(room.cells), .things = room.things},
      taken_(room.cells),
      level_(room.blank) {
  placement_.pieces.fill(no_spot);
  for (std::size_t piece = 0; piece < room.fixed_pieces; ++piece) {
    placement_.pieces[piece] = index_of(level_.board, level_.pieces[piece].at);
  }
  if (room.picks_goal()) level_.goals.push_back(room.goal_at(0));
  // Things come first, since they can go on fewer spots.
  for (std::size_t token = tokens(); token-- > 0;) {
    move(token,
         *std::ranges::find_if(room.piece_spots, [&](Spot at) { return may_hold(token, at); }));
  }
  set_up_game();
  const bool breaks_walls = room.rules.counts_breaks() && room.rules.max_breaks > 0;
  if (!breaks_walls && search::LoneSpace::handles(*game_, budget)) {
    space_ = &lone_.emplace(*game_, grid_.emplace(*game_, budget), budget);
  } else {
    space_ = &steps_.emplace(*game_, Breaks::kept, Pieces::named, budget);
  }
  graph_.emplace(*space_, budget);
}

void Sketch::load(const Placement& placement) {
  for (std::size_t token = 0; token < tokens(); ++token) move(token, no_spot);
  for (const Spot spot : room_.wall_spots) {
    if (placement.walls[spot] != placement_.walls[spot]) flip(spot);
  }
  for (std::size_t token = 0; token < goal_token(); ++token) {
    move(token, placement.pieces[room_.fixed_pieces + token]);
  }
  if (room_.picks_goal()) move(goal_token(), placement.goal);
  for (std::size_t token = first_thing_; const Thing& thing : placement.things) {
    set_tile(token, thing.tile);
    move(token++, thing.at);
  }
}

void Sketch::draw(Spot spot, Tile tile) {
  if (spot == no_spot) return;
  const Cell at = cell_at(level_.board, spot);
  level_.board.set_tile(at, tile);
  if (grid_) grid_->set_tile(at, tile);
}

void Sketch::flip(Spot spot) {
  const Spot image = room_.image_of(spot);
  placement_.walls[image] = placement_.walls[spot] ^= 1U;
  draw(spot, is_wall(spot) ? Tile::wall : Tile::floor);
  if (image != spot) draw(image, is_wall(spot) ? Tile::wall : Tile::floor);
}

Spot Sketch::spot_of(std::size_t token) const {
  if (token >= first_thing_) return placement_.things[token - first_thing_].at;
  return token == goal_token() ? placement_.goal : placement_.pieces[room_.fixed_pieces + token];
}

void Sketch::move(std::size_t token, Spot to) {
  const Spot from = spot_of(token);
  if (from != no_spot) taken_[from] = 0;
  if (to != no_spot) taken_[to] = 1;
  tokens_moved_ = true;
  if (token >= first_thing_) {
    Thing& thing = placement_.things[token - first_thing_];
    draw(from, Tile::floor);
    draw(thing.at = to, thing.tile);
  } else if (token == goal_token()) {
    placement_.goal = to;
    goal_moved_ = true;
  } else {
    placement_.pieces[room_.fixed_pieces + token] = to;
  }
}

void Sketch::set_tile(std::size_t token, Tile tile) {
  Thing& thing = placement_.things[token - first_thing_];
  draw(thing.at, thing.tile = tile);
  tokens_moved_ = true;
}

void Sketch::set_up_game() {
  for (std::size_t piece = 0; piece < room_.piece_count(); ++piece) {
    level_.pieces[piece].at = cell_at(level_.board, placement_.pieces[piece]);
  }
  if (room_.picks_goal()) level_.goals[0].at = cell_at(level_.board, placement_.goal);
  level_.blocks = room_.blank.blocks;
  for (const Thing& thing : placement_.things) {
    if (thing.is_block() && thing.at != no_spot)
      level_.blocks.push_back(cell_at(level_.board, thing.at));
  }
  game_.emplace(level_);
  if (grid_ && goal_moved_) grid_.emplace(*game_, budget_);
  tokens_moved_ = goal_moved_ = false;
}

search::Graph& Sketch::play() {
  if (tokens_moved_) set_up_game();
  graph_->restart();
  return *graph_;
}

}  // namespace carom::generating
