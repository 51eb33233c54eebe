#include "carom/connect.hpp"

#include <algorithm>
#include <atomic>
#include <deque>

#include "design/connect/regions.hpp"
#include "design/connect/trees.hpp"
#include "model/geometry.hpp"
#include "support/levels.hpp"

namespace carom {
namespace {

constexpr int far = 1 << 20;

bool is_floor(const Board& board, Cell at) {
  return board.tile(at) == Tile::floor || board.tile(at) == Tile::rough;
}

/// The fewest walls from a floor cell to every cell, by plain 0-1 search.
std::vector<int> breaks_from(const Board& board, Cell start) {
  std::vector<int> breaks(cell_count(board), far);
  breaks[index_of(board, start)] = 0;
  for (std::deque<Cell> open{start}; !open.empty();) {
    const Cell at = open.front();
    open.pop_front();
    for (const Direction side : all_directions) {
      const Cell next = neighbour(at, side);
      if (!board.contains(next) || board.thin_wall(at, side)) continue;
      const bool wall = board.tile(next) == Tile::wall;
      const int total = breaks[index_of(board, at)] + (wall ? 1 : 0);
      if ((!wall && !is_floor(board, next)) || total >= breaks[index_of(board, next)]) continue;
      breaks[index_of(board, next)] = total;
      open.insert(wall ? open.end() : open.begin(), next);
    }
  }
  return breaks;
}

std::vector<Cell> cells_where(const Board& board, const std::function<bool(Cell)>& wanted) {
  std::vector<Cell> cells;
  for (std::uint32_t index = 0; index < cell_count(board); ++index) {
    if (wanted(cell_at(board, index))) cells.push_back(cell_at(board, index));
  }
  return cells;
}

std::vector<Cell> floor_of(const Board& board) {
  return cells_where(board, [&](Cell at) { return is_floor(board, at); });
}

bool joins(const Board& board, const std::vector<Cell>& floor) {
  if (floor.empty()) return true;
  const std::vector<int> breaks = breaks_from(board, floor.front());
  return std::ranges::all_of(floor, [&](Cell at) { return breaks[index_of(board, at)] == 0; });
}

bool can_join(Board& board, const std::vector<Cell>& floor, std::span<const Cell> walls,
              std::size_t breaks) {
  if (breaks == 0) return joins(board, floor);
  for (; walls.size() >= breaks; walls = walls.subspan(1)) {
    board.set_tile(walls.front(), Tile::floor);
    const bool joined = can_join(board, floor, walls.subspan(1), breaks - 1);
    board.set_tile(walls.front(), Tile::wall);
    if (joined) return true;
  }
  return false;
}

std::optional<std::size_t> brute_force(Board board) {
  const std::vector<Cell> floor = floor_of(board);
  const auto walls = cells_where(board, [&](Cell at) { return board.tile(at) == Tile::wall; });
  if (!can_join(board, floor, walls, walls.size())) return std::nullopt;
  std::size_t breaks = 0;
  while (!can_join(board, floor, walls, breaks)) ++breaks;
  return breaks;
}

struct Spanning {
  std::int64_t regions = 0;
  std::int64_t walls = 0;
};

/// Prim's tree over the best tunnel between each pair of regions.
Spanning spanning_tree(const Board& board) {
  std::vector<Cell> left = floor_of(board);
  std::vector<int> nearest(cell_count(board), far);
  const auto distance = [&](Cell at) { return nearest[index_of(board, at)]; };
  Spanning tree;
  for (; !left.empty(); ++tree.regions) {
    const Cell next = std::ranges::min(left, {}, distance);
    if (tree.regions > 0) tree.walls += distance(next);
    const std::vector<int> breaks = breaks_from(board, next);
    for (std::size_t cell = 0; cell < breaks.size(); ++cell) {
      nearest[cell] = std::min(nearest[cell], breaks[cell]);
    }
    std::erase_if(left, [&](Cell at) { return distance(at) == 0; });
  }
  return tree;
}

Level noise(Random& random, int rows, int cols, double walls) {
  std::vector<std::uint8_t> cells(static_cast<std::size_t>(rows) * cols);
  for (std::uint8_t& cell : cells) cell = random.chance(walls) ? 1 : 0;
  return {Board::from_array(cells.data(), rows, cols)};
}

Level rooms_in_rock(Random& random, int side, int rooms) {
  Level map = noise(random, side, side, 1);
  for (int room = 0; room < rooms; ++room) {
    map.board.set_tile({random.between(0, side - 1), random.between(0, side - 1)}, Tile::floor);
  }
  return map;
}

void expect_valid(const Level& map, const Connection& connection) {
  ASSERT_TRUE(connection.level);
  Level joined = map;
  for (const Cell at : connection.broken) {
    ASSERT_EQ(joined.board.tile(at), Tile::wall);
    joined.board.set_tile(at, Tile::floor);
  }
  EXPECT_EQ(*connection.level, joined);
  EXPECT_TRUE(joins(joined.board, floor_of(joined.board)));
  EXPECT_TRUE(std::ranges::is_sorted(connection.broken));
  EXPECT_LE(connection.lower_bound, std::ssize(connection.broken));
  EXPECT_EQ(connection.status == Status::solved,
            connection.lower_bound == std::ssize(connection.broken));
}

TEST(Connect, TunnelsShareAFork) {
  const Connection connection =
      connect(parse(".###.\n"
                    "#####\n"
                    "##.##\n"));
  EXPECT_EQ(connection.status, Status::solved);
  EXPECT_EQ(connection.regions, 3);
  EXPECT_EQ(connection.broken, (std::vector<Cell>{{0, 1}, {0, 2}, {0, 3}, {1, 2}}));
}

TEST(Connect, GoesRoundBedrock) {
  EXPECT_EQ(connect(parse(".X.\n"
                          "###\n"))
                .broken.size(),
            3);
}

TEST(Connect, NamesARegionThatIsSealedOff) {
  const Connection connection = connect(parse(".#.O.\n"));
  EXPECT_EQ(connection.status, Status::unsolvable);
  EXPECT_EQ(connection.regions, 3);
  EXPECT_FALSE(connection.level);
  EXPECT_NE(connection.reason.find("[0, 4]"), std::string::npos);
}

TEST(Connect, RefusesAMapWithNoCells) { EXPECT_THROW(static_cast<void>(connect({})), Error); }

TEST(Connect, MatchesBruteForce) {
  Random random(1);
  int sealed = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const Level map = trial % 8 == 0 ? noise(random, 4, 4, 0.7)
                                     : test::random_level(random, {.max_rows = 4,
                                                                   .max_cols = 5,
                                                                   .walls = 0.7,
                                                                   .bedrock = 0.15,
                                                                   .rough = 0.2,
                                                                   .pits = 0.1,
                                                                   .thin_walls = 0.2,
                                                                   .deflectors = 0.1});
    SCOPED_TRACE(to_text(map));
    const Connection connection = connect(map);
    const std::optional<std::size_t> fewest = brute_force(map.board);
    ASSERT_EQ(connection.status, fewest ? Status::solved : Status::unsolvable);
    EXPECT_EQ(connection.regions, spanning_tree(map.board).regions);
    sealed += fewest ? 0 : 1;
    if (!fewest) continue;
    EXPECT_EQ(connection.broken.size(), *fewest);
    expect_valid(map, connection);
  }
  EXPECT_GT(sealed, 20);
}

// The table alone is exact, and shares nothing with the bounds, the reductions or the branching.
TEST(Connect, EveryBoundAndProofAgreesWithTheTable) {
  Random random(2);
  for (int trial = 0; trial < 250; ++trial) {
    const Level map = trial % 2 == 0 ? rooms_in_rock(random, 12, 8) : noise(random, 7, 7, 0.68);
    SCOPED_TRACE(to_text(map));
    Budget budget;
    const connecting::Graph graph = connecting::find_regions(map.board, budget).graph;
    if (graph.regions() < 2 || graph.regions() > 9) continue;
    const std::int64_t fewest = std::ssize(connecting::fewest_walls(graph, graph.size()).value());

    const Connection connection = connect(map);
    EXPECT_EQ(connection.status, Status::solved);
    EXPECT_EQ(std::ssize(connection.broken), fewest);
    expect_valid(map, connection);
    for (connecting::Node root = graph.walls(); root < graph.size(); ++root) {
      EXPECT_LE(connecting::ascend(graph, root).bound, fewest);
    }
  }
}

TEST(Connect, IsExactForAFewRegionsFarApart) {
  Random random(3);
  for (const auto& [side, rooms] : {std::pair{150, 4}, {60, 8}, {24, 12}}) {
    const Level map = rooms_in_rock(random, side, rooms);
    const Connection connection = connect(map);
    EXPECT_EQ(connection.status, Status::solved);
    expect_valid(map, connection);
  }
}

TEST(Connect, BeatsASpanningTreeWithNoSpareWall) {
  Random random(4);
  for (const double walls : {0.45, 0.6, 0.85}) {
    const Level map = noise(random, 26, 30, walls);
    SCOPED_TRACE(to_text(map));
    const Connection connection = connect(map);
    const Spanning spanning = spanning_tree(map.board);
    expect_valid(map, connection);
    EXPECT_EQ(connection.regions, spanning.regions);
    EXPECT_LT(std::ssize(connection.broken), spanning.walls);
    EXPECT_GT(connection.lower_bound * 5, std::ssize(connection.broken) * 4);

    Board board = connection.level->board;
    const std::vector<Cell> floor = floor_of(map.board);
    for (const Cell at : connection.broken) {
      board.set_tile(at, Tile::wall);
      EXPECT_FALSE(joins(board, floor)) << to_string(at);
      board.set_tile(at, Tile::floor);
    }
  }
}

TEST(Connect, DigsALongWayWithoutDeepRecursion) {
  Random random(5);
  Level map = noise(random, 1, 200'001, 1);
  for (const int col : {0, 70'000, 200'000}) map.board.set_tile({0, col}, Tile::floor);
  const Connection connection = connect(map);
  EXPECT_EQ(connection.status, Status::solved);
  EXPECT_EQ(connection.broken.size(), 199'998);
}

TEST(Connect, StopsAtLimits) {
  Random random(6);
  const Level map = noise(random, 300, 300, 0.6);
  const std::atomic<bool> stop = true;
  EXPECT_EQ(connect(map, {.stop = &stop}).status, Status::limit);
  EXPECT_EQ(connect(map, {.memory_limit = 0.1}).reason, "the memory limit was reached");
}

TEST(Connect, KeepsTheBestSoFarAtALimit) {
  Random random(7);
  const Level map = noise(random, 600, 600, 0.6);
  std::atomic<bool> stop = false;
  const auto progress = [&](const Progress& now) { stop = now.best.has_value(); };
  const Connection connection = connect(map, {.stop = &stop, .progress = progress});
  EXPECT_EQ(connection.status, Status::limit);
  EXPECT_GT(connection.lower_bound, 0);
  expect_valid(map, connection);
}

}  // namespace
}  // namespace carom
