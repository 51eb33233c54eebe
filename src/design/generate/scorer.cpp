#include "design/generate/scorer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "design/demands.hpp"

namespace carom::generating {
namespace {

constexpr std::int64_t no_route_cost = flawed + (point << 26);
constexpr std::int64_t sprawl_cost = 16 * point;
constexpr std::int64_t second_route_cost = 2 * point;
constexpr std::int64_t idle_thing_cost = 2 * point;
constexpr std::int64_t hazard_cost = point / 2;
constexpr std::int64_t stray_wall_cost = point / 2;
constexpr std::int64_t crowding_cost = point / 4;
constexpr std::int64_t giveaway_cost = point / 4;

/// From this demanded difficulty on, heading for the goal should not be enough.
constexpr double difficulty_past_giveaways = 5;

std::int64_t outside(std::int64_t value, std::int64_t least, std::int64_t most) {
  return value < least ? least - value : value > most ? value - most : 0;
}

void stretch(Cell& first, Cell& last, Cell over) {
  first = {std::min(first.row, over.row), std::min(first.col, over.col)};
  last = {std::max(last.row, over.row), std::max(last.col, over.col)};
}

}  // namespace

Scorer::Scorer(const GenerateRequest& request, Sketch& sketch, Budget& budget)
    : request_(request),
      sketch_(sketch),
      visits_(budget),
      times_at_(budget),
      touched_(sketch.room().blank.board, budget),
      traps_(budget),
      meter_(budget) {
  const Board& board = sketch.room().blank.board;
  first_ = {board.rows() - 1, board.cols() - 1};
  for (const Spot spot : sketch.room().piece_spots) stretch(first_, last_, cell_at(board, spot));
}

bool Scorer::finds_win(search::Graph& graph, const Brief& brief, std::int64_t depth) {
  for (std::int64_t grown = 1; grown <= depth && graph.first_win() == search::no_node; ++grown) {
    if (graph.expanded() == graph.size() || !graph.grow(grown, brief.max_positions)) return false;
  }
  return graph.first_win() != search::no_node;
}

std::uint32_t Scorer::trace_routes(const search::Graph& graph, std::int32_t moves) {
  visits_.assign(graph.size(), {search::no_arc, 0});
  visits_[0].routes = 1;
  latest_.stops.clear();
  search::Node node = 0;
  for (std::int32_t depth = 1; depth <= moves; ++depth) {
    for (const search::Node end = graph.nearer_than(depth); node < end; ++node) {
      latest_.stops.push_back(sketch_.piece_at(node));
      for (search::Arc arc = graph.first_arc(node); arc < graph.end_arc(node); ++arc) {
        const search::Node next = graph.target(arc);
        if (next == search::no_node || next < end) continue;
        visits_[next] = {arc, std::min(visits_[next].routes + visits_[node].routes, 2U)};
      }
    }
  }
  std::uint32_t routes = 0;
  for (; node < graph.size(); ++node) routes += graph.won(node) ? visits_[node].routes : 0;
  return routes;
}

/// The route should span three quarters of each side, and play should stop in each ninth of the
/// room, as far as its par allows.
std::int64_t Scorer::crowding(const search::Graph& graph, std::int32_t moves) const {
  const Room& room = sketch_.room();
  const Board& board = room.blank.board;
  Cell first = cell_at(board, sketch_.piece_at(0));
  Cell last = first;
  bool teamwork = room.piece_count() == 1 || room.rules.rules == Rules::tilt;
  for (search::Node node = graph.first_win(); node != 0;
       node = graph.source(visits_[node].way_in)) {
    const std::size_t piece = graph.move(visits_[node].way_in) / all_directions.size();
    stretch(first, last, cell_at(board, sketch_.piece_at(node, piece)));
    teamwork |= piece != 0;
  }
  const std::int32_t rows = last_.row - first_.row + 1;
  const std::int32_t cols = last_.col - first_.col + 1;
  const std::int32_t reach = room.rules.walking() ? moves / 3 : moves < 3 ? 0 : rows + cols;
  const auto short_by = [&](std::int32_t span, std::int32_t side) {
    return (8 * std::max(std::min((3 * side + 3) / 4, reach) - span - 1, 0) + side - 1) / side;
  };
  unsigned ninths = 0;
  for (const Spot spot : latest_.stops) {
    const Cell at = cell_at(board, spot);
    ninths |= 1U << (std::clamp(3 * (2 * (at.row - first_.row) + 1) / (2 * rows), 0, 2) * 3 +
                     std::clamp(3 * (2 * (at.col - first_.col) + 1) / (2 * cols), 0, 2));
  }
  const std::int32_t wanted =
      room.rules.walking() ? 0 : std::min(moves, std::min(rows, 3) * std::min(cols, 3));
  return short_by(last.row - first.row, rows) + short_by(last.col - first.col, cols) +
         std::max(wanted - std::popcount(ninths), 0) + (teamwork || moves < 3 ? 0 : 4);
}

/// Such a thing may still be needed, to bar a shorter route, but only a pit is meant for that.
std::int64_t Scorer::things_passed_by(const search::Graph& graph) {
  if (sketch_.placement().things.empty()) return 0;
  touched_.clear();
  for (search::Node node = graph.first_win(); node != 0;) {
    const search::Arc arc = visits_[node].way_in;
    node = graph.source(arc);
    sketch_.space().touch(node, graph.move(arc), touched_);
  }
  return std::ranges::count_if(sketch_.placement().things, [&](const Thing& thing) {
    return thing.kind != Mechanic::pit && !touched_.contains(thing.at);
  });
}

std::int64_t Scorer::hazards(search::Graph& graph, const Brief& brief) {
  const Demands& demands = brief.demands;
  if (!demands.no_traps && !demands.no_deaths && !demands_difficulty(demands)) return 0;
  if (!graph.grow(unlimited, brief.max_positions)) return sprawl_cost;
  // Where positions are many, so are traps, and their number must not outweigh all else.
  const std::int64_t count = (demands.no_traps ? std::ssize(traps_.find(graph)) : 0) +
                             (demands.no_deaths ? sketch_.space().deaths() : 0);
  return hazard_cost *
         std::min<std::int64_t>(count, 2 * std::bit_width(static_cast<std::uint64_t>(count)));
}

/// Difficulty takes the player to be aimless, but people are not. This one always goes to the stop
/// nearest the goal of those where it has not been.
bool Scorer::heading_for_goal_wins(const search::Graph& graph, std::int32_t moves) {
  const Room& room = sketch_.room();
  if (room.piece_count() > 1 || (!room.picks_goal() && room.blank.goals.size() != 1)) return false;
  const Board& board = room.blank.board;
  const Cell goal = room.picks_goal() ? cell_at(board, sketch_.spot_of(sketch_.goal_token()))
                                      : room.blank.goals[0].at;
  times_at_.assign(graph.size(), 0);
  search::Node node = 0;
  for (std::int64_t left = analysis::patience * moves; left > 0 && node != search::no_node;
       --left) {
    ++times_at_[node];
    std::tuple best(unlimited, 0, search::no_node);
    for (search::Arc arc = graph.first_arc(node); arc < graph.end_arc(node); ++arc) {
      const search::Node next = graph.target(arc);
      if (next == search::no_node || next == node) continue;
      if (graph.won(next)) return true;
      const Cell at = cell_at(board, sketch_.piece_at(next));
      best = std::min(
          best, {times_at_[next], std::abs(at.row - goal.row) + std::abs(at.col - goal.col), next});
    }
    node = std::get<2>(best);
  }
  return false;
}

std::int64_t Scorer::miss(search::Graph& graph, const Brief& brief, std::int32_t moves) {
  const std::int64_t climb = brief.climbs ? point * (*brief.demands.max_moves - moves) : 0;
  if (!demands_difficulty(brief.demands)) return climb;
  latest_.targets.assign(graph.targets().begin(), graph.targets().end());
  latest_.won.assign(sketch_.space().won().begin(), sketch_.space().won().end());
  latest_.deaths = sketch_.space().deaths();
  const bool is_known = latest_.deaths == 0 && kept_.deaths == 0 &&
                        latest_.targets == kept_.targets && latest_.won == kept_.won;
  latest_.difficulty = is_known ? kept_.difficulty : meter_.measure(graph, sketch_.space());
  const auto gap = static_cast<std::int64_t>(
      std::ceil(point * std::min(difficulty_gap(brief.demands, latest_.difficulty), 1e6)));
  if (brief.climbs) return gap > 0 ? flawed + gap : climb;
  const bool gives_away = brief.spreads &&
                          brief.demands.min_difficulty >= difficulty_past_giveaways &&
                          heading_for_goal_wins(graph, moves);
  return gap + (gives_away ? giveaway_cost : 0);
}

bool Scorer::is_idle(std::size_t token, const Brief& brief, std::int32_t moves) {
  const std::span<const Thing> things = sketch_.placement().things;
  const Thing thing = things[token - sketch_.first_thing()];
  const auto keeps_par = [&] {
    search::Graph& graph = sketch_.play();
    return finds_win(graph, brief, moves) ? graph.depth(graph.first_win()) == moves
                                          : graph.size() >= brief.max_positions;
  };
  if (thing.kind == Mechanic::portal && thing.is_second) return false;
  // A portal goes with its other end, and without its key a door stays shut.
  const bool has_second =
      !thing.is_second && (thing.kind == Mechanic::portal || thing.kind == Mechanic::door);
  const Tile second = has_second ? things[token + 1 - sketch_.first_thing()].tile : Tile::floor;
  if (has_second)
    sketch_.set_tile(token + 1, thing.kind == Mechanic::door ? Tile::bedrock : Tile::floor);
  sketch_.move(token, no_spot);
  bool idle = keeps_par();
  sketch_.move(token, thing.at);
  if (has_second) sketch_.set_tile(token + 1, second);
  if (!idle && thing.is_block()) {
    sketch_.set_tile(token, Tile::wall);
    idle = keeps_par();
    sketch_.set_tile(token, Tile::floor);
  }
  return idle;
}

Score Scorer::score(const Brief& brief, std::int64_t ceiling) {
  latest_.targets.clear();
  latest_.stops.clear();
  std::int64_t flaws = stray_wall_cost * outside(sketch_.walls(), request_.min_walls.value_or(0),
                                                 request_.max_walls.value_or(unlimited));
  const std::int64_t spare = std::max<std::int64_t>(ceiling - flawed, 0);
  if (flaws > spare) return {flawed + flaws};

  search::Graph& graph = sketch_.play();
  const std::int64_t least = brief.climbs ? 1 : *brief.demands.min_moves;
  const std::int64_t most = *brief.demands.max_moves;
  if (!finds_win(graph, brief, most + (spare - flaws) / point) || graph.first_win() == 0) {
    return {no_route_cost + flaws};
  }
  const auto moves = static_cast<std::int32_t>(graph.depth(graph.first_win()));
  flaws += point * outside(moves, least, most);
  if (flaws > spare) return {flawed + flaws};

  if (trace_routes(graph, moves) > 1 && brief.demands.unique) flaws += second_route_cost;
  if (flaws <= spare && brief.spreads)
    flaws += crowding_cost * (crowding(graph, moves) + 2 * things_passed_by(graph));
  if (flaws <= spare) flaws += hazards(graph, brief);
  const std::int64_t missed = flaws == 0 ? miss(graph, brief, moves) : 0;
  if (missed > ceiling) return {missed};
  for (std::size_t token = sketch_.first_thing(); token < sketch_.tokens() && flaws <= spare;
       ++token) {
    if (is_idle(token, brief, moves)) flaws += idle_thing_cost;
  }
  return {flaws > 0 ? flawed + flaws : missed, moves};
}

}  // namespace carom::generating
