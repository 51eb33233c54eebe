// The searches for two floods, strips and corridors, against the plain search.
#include <gtest/gtest.h>

#include <atomic>

#include "model/geometry.hpp"
#include "solve/walk/jump_walk.hpp"
#include "support/levels.hpp"

namespace carom {
namespace {

Cell any_cell(Random& random, const Board& board) {
  return cell_at(board, random.below(static_cast<Spot>(cell_count(board))));
}

Cell cleared_cell(Random& random, Board& board) {
  const Cell at = any_cell(random, board);
  board.set_tile(at, Tile::floor);
  return at;
}

Level scattered(Random& random, int rows, int cols, double walls, double bedrock) {
  Level level{.board = Board(rows, cols), .settings = {.rules = Rules::dig}};
  for (Spot index = 0; index < cell_count(level.board); ++index) {
    if (!random.chance(walls)) continue;
    level.board.set_tile(cell_at(level.board, index),
                         random.chance(bedrock) ? Tile::bedrock : Tile::wall);
  }
  level.pieces = {{cleared_cell(random, level.board)}};
  do {
    level.goals = {{cleared_cell(random, level.board)}};
  } while (level.goals[0].at == level.pieces[0].at);
  return level;
}

/// The route and the count, on every vector target. Returns the plain search's result.
Result expect_as_plain_search(const Level& level) {
  Result plain = test::plain_solve(level);
  const Result first = solve(level);
  EXPECT_EQ(std::tuple(first.status, first.breaks, first.moves),
            std::tuple(plain.status, plain.breaks, plain.moves));
  EXPECT_TRUE(first.status != Status::solved || test::replays(level, first));
  test::on_every_vector_target([&] {
    EXPECT_TRUE(solve(level) == first);
    const Result count = solve(level, {.count_only = true});
    EXPECT_EQ(count.status, plain.status);
    EXPECT_EQ(count.breaks + count.moves,
              level.settings.rules == Rules::dig ? plain.breaks : plain.moves);
  });
  return plain;
}

std::int64_t breaks_of(const Result& result) {
  return result.status == Status::solved ? result.breaks : -1;
}

TEST(TwoFloods, CountAsThePlainSearchDoes) {
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Level level =
        scattered(random, 70, random.between(30, 70), 0.3 + seed % 7 * 0.1, seed % 3 * 0.25);
    for (int wall = seed % 5 == 1 ? 500 : 0; wall > 0; --wall) {
      level.board.set_thin_wall(any_cell(random, level.board), all_directions[wall % 4]);
    }
    std::int64_t expected = breaks_of(test::plain_solve(level));
    // A budget that is just enough, or one short.
    if (expected > 1 && seed % 4 >= 2) level.settings.max_breaks = expected - seed % 2;
    if (expected > 1 && seed % 4 == 3) expected = -1;
    test::on_every_vector_target(
        [&] { ASSERT_EQ(breaks_of(solve(level, {.count_only = true})), expected); });
  }
}

// These are large enough to start a thread. The oracle is the field, which goes cell by cell.
TEST(TwoFloods, MeetWhereverTheThreadsHaveGotTo) {
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Level level = scattered(random, 500, 600, 0.42 + seed % 4 * 0.15, seed % 3 * 0.15);
    const Cell goal = level.goals[0].at = {499, 599 - level.pieces[0].at.col};
    level.pieces[0].at.row = 0;
    for (const Cell end : {level.pieces[0].at, goal}) level.board.set_tile(end, Tile::floor);
    std::int64_t expected = distance_field(level).values[index_of(level.board, goal)];
    if (expected > 1 && seed % 5 < 2) level.settings.max_breaks = expected - seed % 5;
    if (expected > 1 && seed % 5 == 1) expected = -1;
    test::on_every_vector_target([&] {
      for (const int threads : {1, 2, 2, 2}) {
        ASSERT_EQ(breaks_of(solve(level, {.count_only = true, .control = {.threads = threads}})),
                  expected);
      }
    });
  }
}

TEST(TwoFloods, StopWithATrueBound) {
  Random random(1);
  Level level = scattered(random, 1500, 1500, 0.6, 0);
  level.pieces[0].at = {0, 0};
  level.goals[0].at = {1499, 1499};
  for (const Cell end : {Cell{0, 0}, Cell{1499, 1499}}) level.board.set_tile(end, Tile::floor);
  const std::atomic<bool> stop = true;
  const Result stopped =
      solve(level, {.count_only = true, .control = {.threads = 2, .stop = &stop}});
  EXPECT_EQ(stopped.status, Status::limit);
  EXPECT_LE(stopped.lower_bound, solve(level).breaks);
}

TEST(Strips, AgreeWithThePlainSearch) {
  for (int seed = 0; seed < 132; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int width = 2 + seed % 11;
    const double walls = std::array{0.002, 0.1, 0.3, 0.45, 0.6, 0.9}[seed / 22];
    Level level = scattered(random, seed % 2 == 0 ? width : 1030, seed % 2 == 0 ? 1030 : width,
                            walls, seed % 3 * 0.01 * width);
    if (seed % 5 == 0) level.goals.push_back({cleared_cell(random, level.board)});
    if (seed % 7 == 0 && walls < 0.2) level.settings.max_breaks = random.between(0, 3);
    expect_as_plain_search(level);
  }
}

TEST(Strips, AreShortenedWhereTheyAreBare) {
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int width = 2 + seed / 2 % 4;
    const bool upright = seed % 2 == 0;
    Level level = scattered(random, upright ? 1030 : width, upright ? width : 1030, 0, 0);
    // In clumps, which may bar the way or shut in an end.
    for (int clump = 0; clump < 8; ++clump) {
      const Cell near = clump == 0 ? level.pieces[0].at : any_cell(random, level.board);
      for (int wall = 0; wall < 12; ++wall) {
        const Cell at{near.row + random.between(-3, 3), near.col + random.between(-3, 3)};
        if (level.board.contains(at) && at != level.pieces[0].at && at != level.goals[0].at)
          level.board.set_tile(at, random.chance(0.1) ? Tile::pit : Tile::wall);
      }
    }
    const Result dug = expect_as_plain_search(level);
    level.settings = {.rules = Rules::walk,
                      .max_moves = std::max<std::int64_t>(dug.moves - seed % 3, 0),
                      .max_breaks = dug.breaks + seed % 5 / 3};
    if (dug.status == Status::solved) expect_as_plain_search(level);
  }
}

/// Corridors so many cells wide that run to and fro along the rows, or the columns.
Level winding(int lanes, int length, int width, bool upright, Tile tile) {
  const int breadth = lanes * (width + 1) - 1;
  const auto cell = [&](int across, int along) {
    return upright ? Cell{along, across} : Cell{across, along};
  };
  Level level{.board = upright ? Board(length, breadth) : Board(breadth, length),
              .pieces = {{{0, 0}}},
              .goals = {{cell(breadth - 1, length / 2)}},
              .settings = {.rules = Rules::dig}};
  for (int lane = 1; lane < lanes; ++lane) {
    for (int along = 0; along < length - width; ++along) {
      level.board.set_tile(cell(lane * (width + 1) - 1, along + (lane + 1) % 2 * width), tile);
    }
  }
  return level;
}

TEST(Strips, GiveWayWhereTheRouteRunsToAndFro) {
  Level level = winding(6, 3000, 1, false, Tile::bedrock);
  level.board.set_tile({0, 1}, Tile::wall);
  level.board.set_tile({10, 2000}, Tile::wall);
  EXPECT_EQ(expect_as_plain_search(level).breaks, 2);
}

TEST(Corridors, AgreeWithThePlainSearch) {
  for (int seed = 0; seed < 48; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int width = 1 + seed % 3;
    // The shortest have too many corners for jumps.
    const int length = seed % 12 < 2 ? 14 : random.between(100, 600);
    Level level = winding(5000 / length, length, width, seed % 2 == 0,
                          seed % 5 == 0 ? Tile::bedrock : Tile::wall);
    for (int change = seed % 4; change > 0; --change) {
      const Cell at = any_cell(random, level.board);
      if (at == level.pieces[0].at || at == level.goals[0].at) continue;
      level.board.set_tile(at, random.chance(0.5) ? Tile::wall : Tile::floor);
      if (seed % 7 == 0) level.board.set_thin_wall(at, all_directions[change]);
    }
    if (seed % 8 >= 6) {
      for (const Cell at : {Cell{0, 1}, Cell{1, 0}}) level.board.set_tile(at, Tile::wall);
    }
    const Result dug = expect_as_plain_search(level);
    if (breaks_of(dug) != 0) continue;
    level.settings = {.rules = Rules::walk, .max_moves = dug.moves};
    EXPECT_EQ(solve(level).moves, dug.moves);
    level.settings.max_moves = dug.moves - 1;
    EXPECT_EQ(solve(level).status, Status::unsolvable);
  }
}

// These are large enough for a route to be tried before the flood has ended.
TEST(Corridors, MayBeBarredEarlyOrLate) {
  for (int seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int width = 1 + seed % 4;
    const bool upright = seed % 3 == 0;
    const int lanes = 20;
    const int length = 4000 / (width + 1);
    Level level = winding(lanes, length, width, upright, seed % 5 < 3 ? Tile::bedrock : Tile::wall);
    for (int bar = 0; bar <= seed / 8; ++bar) {
      const int lane = random.chance(0.6) ? 0 : random.between(1, lanes - 2);
      const int along = random.between(5, 60);
      for (int across = lane * (width + 1); across < lane * (width + 1) + width; ++across)
        level.board.set_tile(upright ? Cell{along, across} : Cell{across, along}, Tile::wall);
    }
    if (seed % 7 == 0) level.board.set_thin_wall(any_cell(random, level.board), Direction::right);
    if (seed % 6 == 5) level.settings.max_breaks = 1;
    expect_as_plain_search(level);
  }
}

/// Blocks of cells that a step cannot enter, some of them from just one side.
class OneWayGround {
 public:
  OneWayGround(Random& random, const Board& board) : board_(board) {
    for (detail::BitPlane& plane : planes_) plane.grow(cell_count(board));
    for (int block = random.between(0, 14); block > 0; --block) {
      const Cell corner = any_cell(random, board);
      const int bottom = std::min(corner.row + random.between(1, board.rows()), board.rows());
      const int right =
          std::min(corner.col + random.between(1, 1 + board.cols() / 3), board.cols());
      const unsigned ways = random.chance(0.5) ? 15 : random.below(16);
      for (Cell at = corner; at.row < bottom; ++at.row) {
        for (at.col = corner.col; at.col < right; ++at.col) {
          for (unsigned way = 0; way < 4; ++way) {
            if ((ways >> way & 1U) != 0) planes_[way].set(index_of(board, at), true);
          }
        }
      }
    }
  }

  [[nodiscard]] walk::BarredCells barred() const {
    return {planes_[0].words().data(), planes_[1].words().data(), planes_[2].words().data(),
            planes_[3].words().data()};
  }
  [[nodiscard]] bool can_enter(Cell at, Direction way) const {
    return board_.contains(at) &&
           !planes_[static_cast<std::size_t>(way)].test(index_of(board_, at));
  }

  /// Breadth first. -1 if there is no route.
  [[nodiscard]] int moves(Cell from, Cell to) const {
    std::vector<int> moves(cell_count(board_), -1);
    moves[index_of(board_, from)] = 0;
    std::vector queue{from};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Direction way : all_directions) {
        const Cell at = neighbour(queue[next], way);
        if (!can_enter(at, way) || moves[index_of(board_, at)] >= 0) continue;
        moves[index_of(board_, at)] = moves[index_of(board_, queue[next])] + 1;
        queue.push_back(at);
      }
    }
    return moves[index_of(board_, to)];
  }

 private:
  const Board& board_;
  std::array<detail::BitPlane, 4> planes_;
};

// Called directly, since solve() keeps it for corridors.
TEST(Jumps, AgreeWithBreadthFirstWhereStepsAreOneWay) {
  constexpr int boards = 10'000;
  int settled = 0;
  for (int seed = 0; seed < boards; ++seed) {
    Random random(seed);
    const Level level = scattered(random, random.between(2, seed % 50 == 0 ? 600 : 16),
                                  random.between(1, seed % 3 == 0 ? 140 : 12), 0, 0);
    const OneWayGround ground(random, level.board);
    const Game game(level);
    Budget budget;
    walk::Scratch scratch;
    Cell at = level.pieces[0].at;
    const std::optional<walk::Answer> found =
        walk::walk_by_jumps({level.board, at, game.goals(), Minimize::moves, unlimited, 0,
                             Want::route, budget, scratch},
                            ground.barred());
    if (!found) continue;
    ++settled;
    ASSERT_EQ(*found ? (*found)->moves : -1, ground.moves(level.goals[0].at, at)) << seed;
    if (!*found) continue;
    for (const Move move : (*found)->route) {
      ASSERT_TRUE(ground.can_enter(at, opposite(move.direction))) << seed;
      at = neighbour(at, move.direction);
    }
    ASSERT_EQ(at, level.goals[0].at) << seed;
  }
  EXPECT_GT(settled, boards * 9 / 10);
}

}  // namespace
}  // namespace carom
