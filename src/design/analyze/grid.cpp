#include "design/analyze/grid.hpp"

#include <algorithm>

namespace carom::analysis {
namespace {

constexpr std::uint8_t byte_of(Ground ground) { return static_cast<std::uint8_t>(ground); }
constexpr unsigned bit_of(Ground ground) { return 1U << byte_of(ground); }

}  // namespace

bool Grid::handles(const Board& board) {
  return has_only(board, {Tile::floor, Tile::wall, Tile::bedrock, Tile::rough, Tile::pit});
}

Grid::Grid(const Game& game, Budget& budget)
    : layout_(game.board()),
      bytes_(layout_.size(), byte_of(Ground::outside), budget),
      halting_(bit_of(Ground::wall) | bit_of(Ground::bedrock) |
               (game.rules().edge == Edge::wall ? bit_of(Ground::outside) : 0)) {
  const Board& board = game.board();
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    std::fill_n(&bytes_[layout_.spot({row, 0})], board.cols(), byte_of(Ground::floor));
  }
  for (const Tile tile : {Tile::wall, Tile::bedrock, Tile::rough, Tile::pit}) {
    for_each_tile(board, tile,
                  [&](Cell at) { bytes_[layout_.spot(at)] = static_cast<std::uint8_t>(tile); });
  }
  for (const Deflector& deflector : board.deflectors()) {
    bytes_[layout_.spot(deflector.at)] =
        byte_of(deflector.slant == Slant::slash ? Ground::slash : Ground::backslash);
  }
  for (const Game::GoalCell& goal : game.goals()) bytes_[layout_.spot(goal.at)] |= goal_bit;
  for (const ThinWall& wall :
       has_thin_walls(board) ? board.thin_walls() : std::vector<ThinWall>()) {
    const Spot at = layout_.spot(wall.at);
    bytes_[at] |= fence_bit(opposite(wall.side));
    bytes_[at + layout_.step(wall.side)] |= fence_bit(wall.side);
  }

  if (std::max(board.rows(), board.cols()) + 2 > std::ssize(stops_[0])) return;
  reciprocal_ = (1U << 20U) / layout_.step(Direction::down) + 1;
  for (Spot at = 0; at < bytes_.size(); ++at) {
    if (bytes_[at] != byte_of(Ground::floor)) mark_stops(at);
  }
}

void Grid::mark_stops(Spot at) {
  for (const Direction heading : all_directions) {
    const auto [line, place] = line_through(at, heading);
    std::uint64_t& stops = stops_[static_cast<std::size_t>(heading)][line];
    stops &= ~(std::uint64_t{1} << place);
    stops |= std::uint64_t{ends_run(at, heading) ? 1U : 0U} << place;
  }
}

std::uint32_t Grid::step_ahead(Spot at, Direction heading) {
  const Spot step = layout_.step(heading);
  for (std::uint32_t length = 0; length < long_run; ++length) {
    at += step;
    if (ends_run(at, heading)) return length;
  }
  return long_run + long_run_ahead(at, heading);
}

// It grows by 1 with each cell along the heading, and no two cells share one.
std::int64_t Grid::place_along(Spot at, Direction heading) const {
  const Cell cell = layout_.cell(at);
  const std::int64_t place = is_vertical(heading) ? cell.col * (2 * max_board_side) + cell.row : at;
  return heading == Direction::up || heading == Direction::left ? -place : place;
}

std::uint32_t Grid::long_run_ahead(Spot at, Direction heading) {
  auto& runs = runs_[static_cast<std::size_t>(heading)];
  const std::int64_t place = place_along(at, heading);
  const auto known = runs.lower_bound(place);
  const Spot step = layout_.step(heading);
  std::int64_t last = place;
  for (; known == runs.end() || last < known->second; ++last) {
    at += step;
    if (!ends_run(at, heading)) continue;
    runs.emplace(last, place);
    remembers_runs_ = true;
    return static_cast<std::uint32_t>(last - place);
  }
  known->second = std::min(known->second, place);
  return static_cast<std::uint32_t>(known->first - place);
}

// A run is spoilt by a new wall within it, or by the loss of the wall at its end.
void Grid::forget_runs_beside(Spot at) {
  for (const Direction heading : all_directions) {
    auto& runs = runs_[static_cast<std::size_t>(heading)];
    const std::int64_t place = place_along(at, heading);
    auto run = runs.lower_bound(place - 1);
    while (run != runs.end() && run->second <= place) run = runs.erase(run);
  }
}

}  // namespace carom::analysis
