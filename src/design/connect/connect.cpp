#include "carom/connect.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"
#include "design/connect/regions.hpp"
#include "design/connect/steiner.hpp"
#include "model/features.hpp"
#include "model/geometry.hpp"

namespace carom {
namespace {

/// Nothing if a region is sealed off, which `connection` then explains.
std::optional<std::vector<connecting::Graph>> find_blocks(const Board& board, Budget& budget,
                                                          Connection& connection) {
  const connecting::Regions regions = connecting::find_regions(board, budget);
  connection.regions = regions.graph.regions();
  std::optional<std::vector<connecting::Graph>> blocks = connecting::split(regions.graph);
  if (!blocks) {
    connection.reason = fmt::format(
        "bedrock, pits or thin walls seal the floor at {} off from the floor at {}",
        to_string(*connecting::sealed_off(regions)), to_string(regions.first_cells.front()));
    connection.status = Status::unsolvable;
  }
  return blocks;
}

}  // namespace

Connection connect(const Level& map, const Control& control) {
  const Board& board = map.board;
  if (cell_count(board) == 0 || cell_count(board) > max_connect_cells) {
    throw Error(fmt::format("a map to connect has 1 to {} cells, and this one is {}x{}",
                            max_connect_cells, board.rows(), board.cols()));
  }
  // A piece must be able to pass a cell both ways or not at all, and to find it as it was.
  constexpr Features known =
      Features(version_1, version_2_settings, Feature::many_pieces, Feature::targets)
          .without(Features(Edge::wrap));
  if (const std::string feature = unknown_feature(map, known); !feature.empty()) {
    throw Error(
        fmt::format("connect cannot join a map that has {}; it takes walls, floor and the like, on "
                    "a board with edges",
                    feature));
  }
  Budget budget(control);
  Connection connection;
  connecting::Plan plan;
  try {
    std::optional<std::vector<connecting::Graph>> blocks = find_blocks(board, budget, connection);
    if (!blocks) return connection;
    plan = connecting::plan_tunnels(std::move(*blocks), budget);
  } catch (const LimitReached& limit) {
    connection.reason = limit.what();
    return connection;
  }

  connection.broken = std::move(plan.broken);
  std::ranges::sort(connection.broken);
  connection.lower_bound = plan.lower_bound;
  connection.level = map;
  for (const Cell at : connection.broken) connection.level->board.set_tile(at, Tile::floor);
  if (plan.lower_bound == std::ssize(connection.broken)) {
    connection.status = Status::solved;
  } else if (plan.limit) {
    connection.reason = plan.limit->what();
  } else {
    connection.status = Status::feasible;
  }
  return connection;
}

}  // namespace carom
