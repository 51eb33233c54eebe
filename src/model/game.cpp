#include "model/game.hpp"

#include <algorithm>
#include <bit>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "model/board_planes.hpp"
#include "model/checks.hpp"
#include "model/geometry.hpp"
#include "model/terrain.hpp"
#include "model/tiles.hpp"

namespace carom {
namespace {

constexpr auto every_move = [] {
  std::array<Move, max_pieces * all_directions.size()> moves{};
  for (std::size_t i = 0; i < moves.size(); ++i) {
    moves[i] = {all_directions[i % 4], static_cast<std::uint8_t>(i / 4)};
  }
  return moves;
}();

constexpr auto eight_moves = [] {
  std::array<Move, eight_directions.size()> moves{};
  for (std::size_t i = 0; i < moves.size(); ++i) moves[i] = {eight_directions[i]};
  return moves;
}();

unsigned winners_of(const Goal& goal, const std::vector<Piece>& pieces) {
  if (goal.piece == any_piece) return ~0U >> (max_pieces - pieces.size());
  return 1U << (std::ranges::find(pieces, goal.piece, &Piece::name) - pieces.begin());
}

}  // namespace

Game::Game(const Level& level, Goals goals) : level_(&level), rules_(level.settings) {
  check_board_size(level.board.rows(), level.board.cols());
  if (level.pieces.empty())
    throw Error("the level has no start; mark a cell with S", {}, ErrorKind::no_start);
  for (std::size_t piece = 0; piece < level.pieces.size(); ++piece) {
    check_piece(level, piece);
    start_.pieces[piece] = level.pieces[piece].at;
  }
  check_rules(level);
  has_terrain_ = carom::has_terrain(level);
  if (has_terrain_ && !level.settings.minimize) rules_.minimize = Minimize::cost;
  has_mechanics_ = !features_of(level).within(Features(version_1_any_tiles, terrain_features));
  if (has_mechanics_ || BoardPlanes::table(level.board)) check_mechanics(level);
  if (has_mechanics_) set_up_mechanics();
  if (goals == Goals::ignored) {
    ++start_.missing;
  } else if (!level.goals.empty()) {
    add_goals();
  } else if (targets_.empty() && !features_of(level.board).has(Feature::gems)) {
    throw Error("the level has no goal; mark a cell with G", {}, ErrorKind::no_goal);
  }
}

void Game::set_up_mechanics() {
  const Level& level = *level_;
  const Features features = features_of(level);
  has_plain_win_ = rules_.win == Win::any && !features.has(Feature::gems) && level.targets.empty();
  if (level.settings.minimize == Minimize::distance &&
      (features.has(Feature::turns) || features.has(Feature::blocks))) {
    rules_.minimize = Minimize::distance;
  }

  for (const auto& [name, ends] : portals_of(board())) {
    portals_.emplace_back(ends[0], ends[1]);
    portals_.emplace_back(ends[1], ends[0]);
  }
  std::ranges::sort(portals_);
  start_.blocks.insert(level.blocks.begin(), level.blocks.end());
  targets_ = level.targets;
  std::ranges::sort(targets_);
  for (const Cell target : targets_) start_.missing += start_.blocks.contains(target) ? 0 : 1;
  for_each_tile_in_use(board(), [&](Tile tile, const TileType& type) {
    if (type.gem) start_.missing += board().count(tile);
  });
  for (const Piece& piece : level.pieces) {
    const TileType& type = type_at(board(), piece.at);
    start_.flags |= type.sets;
    if (!type.gem) continue;
    start_.tiles.emplace(piece.at, type.emptied);
    --start_.missing;
  }
}

void Game::add_goals() {
  const Level& level = *level_;
  goals_.reserve(level.goals.size());
  for (const Goal& goal : level.goals) {
    check_goal(level, goal);
    goals_.push_back({goal.at, winners_of(goal, level.pieces)});
    winners_ |= goals_.back().pieces;
  }
  std::ranges::sort(goals_, {}, &GoalCell::at);
  std::size_t last = 0;
  for (const GoalCell& goal : goals_) {
    if (goal.at != goals_[last].at) goals_[++last] = goal;
    goals_[last].pieces |= goal.pieces;
  }
  goals_.resize(last + 1);
  if (rules_.win == Win::any) return;
  const bool drops = rules_.rules == Rules::tilt && rules_.arrive == Arrive::touch;
  for (std::size_t piece = 0; drops && piece < piece_count(); ++piece) {
    if (wins(piece, start_.pieces[piece], 0)) start_.gone |= 1U << piece;
  }
}

std::span<const Move> RuleSet::moves(std::size_t pieces) const {
  if (diagonal != Diagonal::never) return eight_moves;
  return {every_move.data(), (rules == Rules::tilt ? 1 : pieces) * all_directions.size()};
}

unsigned Game::winners_at(Cell at) const {
  const auto found = std::ranges::lower_bound(goals_, at, {}, &GoalCell::at);
  return found != goals_.end() && found->at == at ? found->pieces : 0;
}

bool Game::is_won(const Movers& movers) const {
  if (movers.missing > 0) return false;
  if (goals_.empty()) return true;
  if (rules_.win == Win::shape) return makes_shape(movers);
  if (rules_.win == Win::all && rules_.rules == Rules::tilt && rules_.arrive == Arrive::touch) {
    return (movers.gone & winners_) == winners_;
  }
  std::size_t wanted = rules_.win == Win::all ? goals_.size() : 1;
  for (std::size_t piece = 0; wanted > 0 && wanted <= piece_count() - piece; ++piece) {
    if (wins(piece, movers.pieces[piece], movers.axes_of(piece))) --wanted;
  }
  return wanted == 0;
}

bool Game::makes_shape(const Movers& movers) const {
  const auto holds = [&](Cell at, unsigned pieces) {
    for (; pieces != 0; pieces &= pieces - 1) {
      if (movers.pieces[std::countr_zero(pieces)] == at) return true;
    }
    return false;
  };
  const Cell first = goals_[0].at;
  for (unsigned pieces = goals_[0].pieces; pieces != 0; pieces &= pieces - 1) {
    const Cell anchor = movers.pieces[std::countr_zero(pieces)];
    const auto is_met = [&](const GoalCell& goal) {
      return holds({goal.at.row - first.row + anchor.row, goal.at.col - first.col + anchor.col},
                   goal.pieces);
    };
    if (std::ranges::all_of(goals().subspan(1), is_met)) return true;
  }
  return false;
}

Game Game::resumed(const Position& position, std::int64_t moves) const {
  Game rest = *this;
  rest.start_ = {position, {{}, position.blocks}};
  rest.start_.breaks = 0;
  if (rules_.max_moves != unlimited) rest.rules_.max_moves -= moves;
  if (rules_.max_breaks != unlimited) rest.rules_.max_breaks -= position.breaks;
  if (position.tiles.empty()) return rest;
  const auto changed = std::make_shared<Level>(*level_);
  for (const auto& [at, tile] : position.tiles) changed->board.set_tile(at, tile);
  rest.level_ = changed.get();
  rest.changed_level_ = changed;
  return rest;
}

Features Game::features() const {
  const auto& [rules, arrive, edge, minimize, max_moves, max_breaks, must_turn, win, push,
               diagonal] = rules_;
  Features features(features_of(*level_).without(version_2_settings), rules, arrive, edge,
                    minimize);
  if (win != Win::any) features.add(win);
  if (features.has(Feature::blocks)) features.add(push);
  if (max_moves != unlimited) features.add(Feature::move_cap);
  if (max_breaks != unlimited) features.add(Feature::break_cap);
  if (diagonal != Diagonal::never) features.add(Feature::diagonals);
  if (must_turn) features.add(Feature::must_turn);
  return features;
}

bool Game::has_simple_routes() const {
  constexpr Features known(version_1_any_tiles, Feature::portals, Edge::wrap, Win::all, Win::shape);
  return rules_.walking() && features().within(known);
}

bool Game::is_reversible() const {
  return rules_.walking() &&
         features().within(version_1_any_tiles.without(Features(Feature::sided_tiles))) &&
         (rules_.max_breaks == 0 || rules_.max_breaks == unlimited);
}

bool Game::may_forget_broken_walls() const {
  if (!rules_.counts_breaks() || rules_.max_breaks == 0) return true;
  // Breaking such a tile opens its other sides.
  bool opens_sides = false;
  for_each_tile_in_use(board(), [&](Tile, const TileType& type) {
    opens_sides |= type.breakable && type.is_sided();
  });
  return has_simple_routes() && !break_cap_binds() && !opens_sides;
}

bool Game::interchangeable(std::size_t piece, std::size_t other) const {
  const auto tells_apart = [&](const GoalCell& goal) {
    return (goal.pieces >> piece & 1U) != (goal.pieces >> other & 1U);
  };
  const auto names_one = [&](const Deflector& deflector) {
    return (deflector.colour == level_->pieces[piece].name) !=
           (deflector.colour == level_->pieces[other].name);
  };
  return features().within(version_2) && std::ranges::none_of(goals_, tells_apart) &&
         std::ranges::none_of(board().deflectors(), names_one);
}

bool Game::break_cap_binds() const {
  return rules_.max_breaks > 0 && rules_.max_breaks < count_breakable(board());
}

}  // namespace carom
