#include "design/analyze/idle_walls.hpp"

#include "solve/engine.hpp"

namespace carom::analysis {
namespace {

// Keeps those of `cells` that are walls whose removal changes the solver's answer.
void confirm_by_solving(const Game& game, const Result& solution, CellSet& cells, Budget& budget) {
  Level level = within_par(game.level(), solution);
  const Game changed(level);
  const auto total = static_cast<std::int64_t>(cells.size());
  std::int64_t done = 0;
  CellSet(cells).for_each([&](Spot spot) {
    budget.set_items(done++, total);
    const Cell at = cell_at(level.board, spot);
    if (level.board.tile(at) != Tile::wall) {
      cells.erase(spot);
      return;
    }
    level.board.set_tile(at, Tile::floor);
    if (has_optimum(changed, solution, budget)) cells.erase(spot);
    level.board.set_tile(at, Tile::wall);
  });
  budget.set_items(0, 0);
}

// On foot a removal can only help, and an optimal route would cross the gap just once.
void find_shortcuts(Graph& graph, LoneSpace& space, std::span<const Cost> from_start,
                    CellSet& walls) {
  const Cost optimum = least_win(graph, from_start);
  const auto for_each_gap = [&](auto visit) {
    const std::span<const Spot> walls_met = space.walls_met();
    Ticker ticker(graph.budget());
    for (Node node = 0; node < from_start.size(); ++node) {
      if (from_start[node] >= optimum) continue;
      ticker.tick();
      for (std::size_t move = 0; move < all_directions.size(); ++move) {
        const Spot wall = walls_met[graph.first_arc(node) + move];
        if (wall != no_spot) visit(node, wall, space.node_at({wall, space.place(node).tag}));
      }
    }
  };
  for_each_gap([](Node /*from*/, Spot /*wall*/, Node /*gap*/) {});
  graph.grow();
  const BudgetVector<Cost> to_win = costs_to_win(graph);
  for_each_gap([&](Node from, Spot wall, Node gap) {
    if (from_start[from] + cost_of_move(0) + to_win[gap] < optimum) walls.insert(wall);
  });
}

// Where arrows send a walker sliding, that holds only for the walls that stop no slide.
void settle_slide_walls(const Game& game, const Result& solution, const Graph& graph,
                        LoneSpace& space, CellSet& walls) {
  CellSet stoppers(game.board(), graph.budget());
  const std::span<const Spot> walls_met = space.walls_met();
  for (Arc arc = 0; arc < graph.targets().size(); ++arc) {
    const Spot wall = walls_met[arc];
    if (wall == no_spot || graph.target(arc) == no_node) continue;
    stoppers.insert(wall);
    walls.erase(wall);
  }
  confirm_by_solving(game, solution, stoppers, graph.budget());
  walls |= stoppers;
}

}  // namespace

Level within_par(Level level, const Result& solution) {
  if (Game(level).rules().minimize == Minimize::moves) level.settings.max_moves = solution.moves;
  return level;
}

bool has_optimum(const Game& game, const Result& solution, Budget& budget) {
  budget.poll();
  Budget solving(budget, budget.threads());
  const Result result = run_engine(game, solving);
  return result.status == Status::solved && result.moves == solution.moves &&
         minimised(game.rules(), result) == minimised(game.rules(), solution);
}

CellSet walls_that_matter(const Game& game, const Result& solution, const Graph& graph,
                          BoardSpace& space) {
  CellSet cells(game.board(), graph.budget());
  if (game.board().count(Tile::wall) == 0) return cells;
  const std::int64_t depth = graph.weighted() ? game.rules().max_moves : solution.moves;
  for (Node node = 0; node < graph.nearer_than(depth); ++node) space.touch_all(node, cells);
  confirm_by_solving(game, solution, cells, graph.budget());
  return cells;
}

CellSet walls_that_matter(const Game& game, const Result& solution, Graph& graph, LoneSpace& space,
                          std::span<const Cost> from_start) {
  const std::int64_t max_moves = game.rules().max_moves;
  const bool walks_and_slides = game.rules().walking() && !game.has_simple_routes();
  if ((walks_and_slides && graph.weighted()) ||
      moves_in(least_win(graph, from_start)) > max_moves) {
    return walls_that_matter(game, solution, graph, space);
  }
  CellSet walls(game.board(), graph.budget());
  if (game.rules().walking()) {
    find_shortcuts(graph, space, from_start, walls);
    if (walks_and_slides) settle_slide_walls(game, solution, graph, space, walls);
  } else {
    find_slide_walls(game, graph, space, from_start, walls);
  }
  // A lighter route counts only if it is short enough.
  if (graph.weighted() && max_moves != unlimited) {
    confirm_by_solving(game, solution, walls, graph.budget());
  }
  return walls;
}

}  // namespace carom::analysis
