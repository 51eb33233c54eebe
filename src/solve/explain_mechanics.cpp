// Names a gem, a target, a goal or a key that play never gets to.
#include <fmt/format.h>

#include <algorithm>

#include "carom/names.hpp"
#include "search/graph.hpp"
#include "search/step_space.hpp"
#include "solve/explain.hpp"

namespace carom {
namespace {

/// What legal moves ever do, in all the positions that play can reach.
struct Reach {
  search::CellSet by_pieces;
  search::CellSet by_blocks;
  Flags flags = 0;
};

std::optional<Reach> find_reach(const Game& game, Budget& budget) {
  constexpr search::Node most_positions = 100'000;
  search::StepSpace space(game, Breaks::forgotten, Pieces::folded, budget);
  search::Graph graph(space, budget);
  if (!graph.grow(unlimited, most_positions)) return std::nullopt;
  Reach reach{{game.board(), budget}, {game.board(), budget}};
  Ticker ticker(budget);
  space.locate(0, reach.by_pieces);
  for (const Cell at : game.start().blocks) reach.by_blocks.insert(index_of(game.board(), at));
  for (search::Arc arc = 0; arc < graph.targets().size(); ++arc) {
    ticker.tick();
    if (graph.target(arc) == search::no_node) continue;
    reach.flags |= space.movers(graph.target(arc)).flags;
    for (const Event& event : space.events(graph.source(arc), graph.move(arc))) {
      const Spot at = index_of(game.board(), event.at);
      if (event.kind == EventKind::entered || event.kind == EventKind::jumped)
        reach.by_pieces.insert(at);
      if (event.kind == EventKind::block_entered || event.kind == EventKind::block_jumped)
        reach.by_blocks.insert(at);
    }
  }
  return reach;
}

/// The first cell with a tile that fits and that no piece ever enters.
template <class Fits>
std::optional<Cell> first_missed(const Board& board, const Reach& reach, Fits fits) {
  Spot first = no_spot;
  for_each_tile_in_use(board, [&](Tile tile, const TileType& type) {
    if (!fits(type)) return;
    for_each_cell_of(board, tile, [&](Spot at) {
      if (!reach.by_pieces.contains(at)) first = std::min(first, at);
    });
  });
  return first == no_spot ? std::nullopt : std::optional(cell_at(board, first));
}

/// Whether a piece gets to the key if its flag is on from the start.
bool is_behind_its_door(const Game& game, Cell key, Budget& budget) {
  const Game endless(game.level(), Goals::ignored);
  Position start = endless.start();
  start.flags |= type_at(game.board(), key).sets;
  const std::optional<Reach> reach = find_reach(endless.resumed(start, 0), budget);
  return reach && reach->by_pieces.contains(index_of(game.board(), key));
}

std::string name_what_is_missed(const Game& game, const Reach& reach, Budget& budget) {
  const Board& board = game.board();
  const std::string_view crosses = game.rules().walking() ? "walk reaches" : "slide crosses";
  std::string reason;
  if (const auto gem = first_missed(board, reach, [](const TileType& type) { return type.gem; })) {
    reason = fmt::format("no {} the gem at {}", crosses, to_string(*gem));
  }
  for (const Cell target : game.targets()) {
    if (!reason.empty() || reach.by_blocks.contains(index_of(board, target))) continue;
    reason = fmt::format("no block can be brought to the target at {}", to_string(target));
  }
  const auto is_missed = [&](const Game::GoalCell& goal) {
    return !reach.by_pieces.contains(index_of(board, goal.at));
  };
  const auto goal = std::ranges::find_if(game.goals(), is_missed);
  const bool needs_it = game.rules().win == Win::any ? std::ranges::all_of(game.goals(), is_missed)
                                                     : game.rules().win == Win::all;
  if (reason.empty() && needs_it && goal != game.goals().end()) {
    reason = fmt::format("no {} the goal at {}", crosses, to_string(goal->at));
  }
  const auto key = first_missed(
      board, reach, [&](const TileType& type) { return (type.sets & ~reach.flags) != 0; });
  if (reason.empty() || !key) return reason;
  return fmt::format(
      "{}; the {} key at {} {}", reason, type_at(board, *key).key, to_string(*key),
      is_behind_its_door(game, *key, budget) ? "is behind its own door" : "is out of reach");
}

}  // namespace

std::optional<std::string> explain_mechanics(const Game& game, Budget& budget) {
  std::string reason;
  limit_in([&] {
    const std::optional<Reach> reach = find_reach(game, budget);
    if (reach) reason = name_what_is_missed(game, *reach, budget);
  });
  return reason.empty() ? std::nullopt : std::optional(reason);
}

}  // namespace carom
