// Levels with gems, arrows, portals and the rest.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "carom/carom.hpp"
#include "model/step.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

namespace carom::bench {
namespace {

/// Breadth-first search over step(), for one piece. -1 if there is no route.
std::int64_t plain_moves(const Level& level) {
  const Game game(level);
  const auto key_of = [&](const Position& position) {
    std::string key(1, static_cast<char>(index_of(level.board, position.pieces[0])));
    for (const auto& [at, tile] : position.tiles)
      key += static_cast<char>(index_of(level.board, at));
    return key;
  };
  std::unordered_set<std::string> seen{key_of(game.start())};
  for (std::deque<std::pair<Position, std::int64_t>> open{{game.start(), 1}}; !open.empty();
       open.pop_front()) {
    for (const Move move : game.moves()) {
      Position next = open.front().first;
      const Step made = step(game, next, move);
      if (made.outcome == Outcome::won) return open.front().second;
      if (made.legal() && seen.insert(key_of(next)).second)
        open.emplace_back(std::move(next), open.front().second + 1);
    }
  }
  return -1;
}

Level scatter_walls(Random& random, int side, double share) {
  Level level{.board = Board(side, side), .pieces = {{{side / 2, side / 2}}}};
  for (Spot spot = 0; spot < cell_count(level.board); ++spot) {
    if (random.chance(share)) level.board.set_tile(cell_at(level.board, spot), Tile::wall);
  }
  level.board.set_tile(level.pieces[0].at, Tile::floor);
  return level;
}

/// Gems on cells that a long random game crosses, so that it can be won. With `paints`, on all of
/// them, and every other cell is a wall.
Level gem_level(Random& random, std::size_t gems, bool paints) {
  for (;;) {
    Level level = scatter_walls(random, 12, paints ? 0.25 : 0.2);
    const Game game(level, Goals::ignored);
    Position position = game.start();
    std::vector<Event> events;
    for (int move = 0; move < 600; ++move)
      step(game, position, game.moves()[random.below(4)], &events);
    std::set<Cell> crossed;
    for (const Event& event : events) {
      if (event.kind == EventKind::entered && event.at != level.pieces[0].at)
        crossed.insert(event.at);
    }
    if (paints ? crossed.size() != gems : crossed.size() < 3 * gems) continue;
    std::vector<Cell> cells(crossed.begin(), crossed.end());
    random.shuffle(std::span(cells));
    for (Spot spot = 0; paints && spot < cell_count(level.board); ++spot) {
      const Cell at = cell_at(level.board, spot);
      if (at != level.pieces[0].at) level.board.set_tile(at, Tile::wall);
    }
    for (const Cell at : std::span(cells).first(gems)) level.board.set_tile(at, Tile::gem);
    return level;
  }
}

void race_gems() {
  print_heading("Gems on 12x12: ten seeded levels, in total",
                {"Levels", "Moves", "Carom", "Breadth-first over `step()`", "Speed-up"});
  for (const bool paints : {false, true}) {
    Random random(1);
    std::vector<Level> levels;
    while (levels.size() < 10) {
      Level level = gem_level(random, paints ? 80 : 20, paints);
      // The plain search would take minutes over a level with more positions than fit in this.
      if (analyze(level, {.idle_walls = false, .control = {.memory_limit = 16}}).states)
        levels.push_back(std::move(level));
    }
    const auto total = [&](auto moves_of) {
      std::int64_t moves = 0;
      for (const Level& level : levels) moves += moves_of(level);
      return moves;
    };
    const auto own = [&] { return total([](const Level& level) { return solve(level).moves; }); };
    const std::vector<double> seconds =
        race({{"carom", own}, {"plain", [&] { return total(plain_moves); }}}, 1);
    print_row({paints ? "Painting 80 cells" : "20 gems", std::to_string(own()),
               format_seconds(seconds[0]), format_seconds(seconds[1]),
               format_ratio(seconds[1] / seconds[0])});
  }
}

/// Its goal is as many moves away as any cell is.
Level with_farthest_goal(Level level) {
  const std::vector<std::int64_t> moves = distance_field(level).values;
  level.goals = {
      {cell_at(level.board, static_cast<Spot>(std::ranges::max_element(moves) - moves.begin()))}};
  return level;
}

Level with_arrows(Level level, Random& random) {
  Board& board = level.board;
  const auto put = [&](Tile tile) {
    Cell at = level.pieces[0].at;
    while (at == level.pieces[0].at || board.tile(at) != Tile::floor)
      at = cell_at(board, random.below(cell_count(board)));
    board.set_tile(at, tile);
  };
  for (std::int64_t arrow = 0; arrow < cell_count(board) / 50; ++arrow) {
    put(static_cast<Tile>(static_cast<int>(Tile::arrow_up) + arrow % 4));
  }
  for (const char name : std::string_view("12345678")) {
    const Tile portal = board.define_tile({&name, 1}, {.portal = {name}});
    put(portal);
    put(portal);
  }
  return level;
}

void race_arrows() {
  print_heading("One piece to the farthest cell, among 10% walls",
                {"Board", "Plain ice", "With 2% arrows and 8 portals", "Ratio",
                 "Against a quarter of the cells"});
  double before = 0;
  for (const int side : {1024, 2048}) {
    Random random(1);
    const Level bare = scatter_walls(random, side, 0.1);
    const Level ice = with_farthest_goal(bare);
    const Level arrows = with_farthest_goal(with_arrows(bare, random));
    const auto is_solved = [](const Level& level) { return solve(level).status == Status::solved; };
    const std::vector<double> seconds = race(
        {{"ice", [&] { return is_solved(ice); }}, {"arrows", [&] { return is_solved(arrows); }}});
    print_row({fmt::format("{0}x{0}", side), format_seconds(seconds[0]), format_seconds(seconds[1]),
               format_ratio(seconds[1] / seconds[0]),
               before > 0 ? format_ratio(seconds[1] / before) : ""});
    before = seconds[1];
  }
}

void time_games() {
  if (!corpus()) return;
  print_heading("`analyze` of published games, which includes solving",
                {"Pack", "Levels", "Median", "Slowest", "Its name"});
  for (const std::string pack : {"rooms", "rooms with blocks", "tilt", "lunar-lockout"}) {
    std::vector<std::pair<double, std::string>> times;
    PackReader reader(*corpus() / "games" / (pack.substr(0, pack.find(' ')) + ".jsonl"));
    while (const std::optional<PackEntry> entry = reader.next()) {
      const Level level = entry->parse();
      if (level.blocks.empty() == pack.ends_with("blocks")) continue;
      const auto states = [&] { return *analyze(level, {.control = {.threads = 1}}).states; };
      times.emplace_back(race({{"analyze", states}}, 3)[0], level.name);
    }
    std::ranges::sort(times);
    print_row({pack, std::to_string(times.size()), format_seconds(times[times.size() / 2].first),
               format_seconds(times.back().first), times.back().second});
  }
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  using namespace carom::bench;
  return run_parts(argc, argv,
                   {{"gems", race_gems}, {"arrows", race_arrows}, {"games", time_games}});
}
