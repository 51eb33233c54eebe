#include "solve/robots/solver.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "model/board_planes.hpp"
#include "solve/robots/backtrack.hpp"
#include "solve/robots/robots.hpp"

namespace carom::robots {
namespace {

/// Past this, measuring every run could cost far more than the search.
constexpr std::int64_t max_squares = std::int64_t{1} << 24;

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

Tier tier_after(Tier tier) { return static_cast<Tier>(static_cast<int>(tier) + 1); }

/// The positions that a search stores in about the time that it takes to build this table.
std::size_t price_of(Tier tier, const Terrain& terrain) {
  const std::size_t bytes = Bound::table_bytes(tier, terrain);
  return tier == Tier::pair ? 64 + bytes / 512 : 4096 + bytes / 256;
}

}  // namespace

Solver::Solver(const Game& game, Budget& budget, Tuning tuning)
    : budget_(budget), terrain_(game, budget) {
  PieceSet pieces = pieces_in_play(terrain_, budget);
  bool has_winner = false;
  for_each_piece(pieces, [&](std::size_t piece) { has_winner |= game.has_goal(piece); });
  if (!has_winner) return;
  // A key needs two pieces, even if the second is shut away.
  if (std::has_single_bit(pieces)) pieces |= pieces == 1 ? 2U : 1U;
  lineup_.emplace(terrain_, pieces);
  search(tuning);
}

/// Starts afresh with a stronger bound whenever the work so far would have paid for its table.
void Solver::search(Tuning tuning) {
  const auto can_leave = [&](Tier tier) {
    return tier < tuning.last_tier && Bound::exists(tier_after(tier), terrain_, *lineup_);
  };
  Tier tier = Tier::free;
  while (tier < tuning.first_tier && can_leave(tier)) tier = tier_after(tier);
  for (;; tier = tier_after(tier)) {
    search_.emplace(terrain_, *lineup_, tier, budget_, tuning.parents_per_thread);
    status_ = search_->run(can_leave(tier) ? price_of(tier_after(tier), terrain_) : no_limit);
    if (status_ != Status::limit) return;
    if (Bound::table_bytes(tier_after(tier), terrain_) > budget_.memory_left() / 3) break;
  }
  status_ = search_->run(no_limit);
}

Result Solver::result(Want want) const {
  if (status_ != Status::solved) return no_route();
  if (want == Want::count) return {.status = Status::solved, .moves = search_->moves()};
  return solved_by(terrain_.game(), route_of(terrain_, *lineup_, *search_, budget_));
}

void Solver::mark_optimal_routes() {
  search_->finish_layer();
  on_route_.emplace_back(search_->finishers().begin(), search_->finishers().end(), budget_);
  for (std::int64_t depth = search_->moves() - 2; depth >= 0; --depth) {
    on_route_.push_back(parents_of(on_route_.back(), depth, terrain_, *lineup_, *search_, budget_));
  }
  std::ranges::reverse(on_route_);
}

bool Solver::is_on_route(const Position& position, std::int64_t moves) const {
  return moves < std::ssize(on_route_) &&
         std::ranges::binary_search(on_route_[moves], lineup_->encode(position));
}

bool handles(const Game& game) {
  return game.rules().rules == Rules::slide && game.rules().minimize == Minimize::moves &&
         game.piece_count() >= 2 && cell_count(game.board()) <= max_squares &&
         Lineup::bits_needed(game) <= std::numeric_limits<Key>::digits &&
         has_only(game.board(), {Tile::floor, Tile::wall, Tile::bedrock, Tile::rough, Tile::pit});
}

Result solve(const Game& game, Budget& budget, Want want) {
  return Solver(game, budget).result(want);
}

}  // namespace carom::robots
