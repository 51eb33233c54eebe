#include "design/repair/draft.hpp"

#include <algorithm>
#include <utility>

namespace carom::repairing {
namespace {

Level hurried(Level level, const Demands& demands) {
  const RuleSet rules(level.settings);
  if (rules.minimize == Minimize::moves && demands.max_moves) {
    level.settings.max_moves = std::min(rules.max_moves, *demands.max_moves);
  }
  return level;
}

}  // namespace

Draft::Draft(Level level, const RepairOptions& options, Budget& budget)
    : demands_(options.demands),
      level_(hurried(std::move(level), demands_)),
      game_(level_),
      grid_(game_, budget),
      walls_(layout(), budget),
      editable_(layout(), budget) {
  const Board& board = level_.board;
  analysis::for_each_tile(board, Tile::wall, [&](Cell at) { walls_.insert(layout().spot(at)); });
  if (options.edits != Edits::add) editable_ = walls_;
  for (std::int32_t row = 0; row < board.rows() && options.edits != Edits::remove; ++row) {
    if (row % 64 == 63) budget.poll();
    for (std::int32_t col = 0; col < board.cols(); ++col) {
      if (board.tile({row, col}) == Tile::floor) editable_.insert(layout().spot({row, col}));
    }
  }
  const auto keep = [&](Cell at) { editable_.erase(layout().spot(at)); };
  for (const Piece& piece : level_.pieces) keep(piece.at);
  for (const Goal& goal : level_.goals) keep(goal.at);
  for (const Deflector& deflector : board.deflectors()) keep(deflector.at);
  for (const Cell at : options.keep) keep(at);
}

void Draft::flip(Spot at) {
  grid_.flip(at);
  walls_.flip(at);
  level_.board.set_tile(layout().cell(at), walls_.contains(at) ? Tile::wall : Tile::floor);
}

Repair Draft::describe(std::span<const Spot> edits) const {
  Repair repair;
  for (const Spot at : edits) {
    (walls_.contains(at) ? repair.add : repair.remove).push_back(layout().cell(at));
  }
  return repair;
}

}  // namespace carom::repairing
