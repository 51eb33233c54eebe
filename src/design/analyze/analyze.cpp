#include "carom/analyze.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <new>

#include "design/analyze/idle_walls.hpp"
#include "design/analyze/route_count.hpp"

namespace carom {
namespace analysis {
namespace {

void record_routes(const RouteCount& count, Analysis& found) {
  found.optimal_routes =
      std::min(std::ldexp(count.mantissa, count.exponent), std::numeric_limits<double>::max());
  found.optimal_routes_rounded = count.rounded;
  if (!count.rounded) return;
  found.optimal_routes_log10 = std::log10(count.mantissa) + count.exponent * std::log10(2.0);
}

void record_traps(const Game& game, Graph& graph, Analysis& found) {
  graph.grow();
  found.states = graph.size();
  Traps finder(graph.budget());
  const std::span<const Node> traps = finder.find(graph);
  if (!traps.empty()) {
    const Layout layout(game.board());
    CellSet cells(layout, graph.budget());
    Ticker ticker(graph.budget());
    for (const Node trap : traps) {
      ticker.tick();
      graph.space().locate(trap, cells);
    }
    const Charge charge(graph.budget(), cells.size() * sizeof(Cell));
    found.trap_cells.reserve(cells.size());
    cells.for_each([&](Spot at) { found.trap_cells.push_back(layout.cell(at)); });
    found.trap_route = graph.route_to(traps.front());
  }
  found.traps = std::ssize(traps);
}

std::vector<Cell> walls_but(const Board& board, const CellSet& left_out, Budget& budget) {
  const Layout layout(board);
  const std::size_t count = static_cast<std::size_t>(board.count(Tile::wall)) - left_out.size();
  const Charge charge(budget, count * sizeof(Cell));
  std::vector<Cell> walls;
  walls.reserve(count);
  for_each_tile(board, Tile::wall, [&](Cell at) {
    if (!left_out.contains(layout.spot(at))) walls.push_back(at);
  });
  return walls;
}

void analyze_lone(const Game& game, bool idle_walls, Budget& budget, Analysis& found) {
  Grid grid(game, budget);
  LoneSpace space(game, grid, budget);
  Graph graph(game, space, budget);
  if (idle_walls && !game.rules().walking()) space.note_walls();
  const std::int64_t par = found.solution.moves;
  const bool solved = found.solution.status == Status::solved;
  if (solved && !graph.weighted()) {
    graph.grow(par);
    record_routes(count_routes(graph, par), found);
  }
  record_traps(game, graph, found);
  if (!solved || !(idle_walls || graph.weighted())) return;
  const BudgetVector<Cost> from_start = costs_from_start(graph);
  if (graph.weighted()) record_routes(count_routes(graph, par, from_start), found);
  if (!idle_walls) return;
  const CellSet needed = walls_that_matter(game, found.solution, graph, space, from_start);
  found.idle_walls = walls_but(game.board(), needed, budget);
}

// Positions may be past counting, so what needs only the early ones comes first.
void analyze_plainly(const Game& game, bool idle_walls, Budget& budget, Analysis& found) {
  const auto space = make_plain_space(game, budget);
  Graph graph(game, *space, budget);
  if (found.solution.status == Status::solved) {
    graph.grow(found.solution.moves);
    record_routes(count_routes(graph, found.solution.moves), found);
  }
  if (graph.weighted()) record_traps(game, graph, found);
  if (idle_walls) {
    found.idle_walls =
        walls_but(game.board(), walls_that_matter(game, found.solution, graph), budget);
  }
  if (!graph.weighted()) record_traps(game, graph, found);
}

}  // namespace
}  // namespace analysis

Analysis analyze(const Level& level, const AnalyzeOptions& options) {
  const Game game(level);
  Budget budget(options.control);
  Analysis found;
  found.solution = solve(level, {.control = options.control});
  found.reason = found.solution.reason;
  if (found.solution.status == Status::limit) return found;

  const bool solved = found.solution.status == Status::solved;
  if (solved) {
    budget.set_best(found.solution.moves);
    budget.raise_lower_bound(found.solution.moves);
  } else {
    found.optimal_routes = 0;
  }
  try {
    const auto run = analysis::LoneSpace::handles(game, budget) ? analysis::analyze_lone
                                                                : analysis::analyze_plainly;
    run(game, options.idle_walls && solved, budget, found);
    found.status = found.solution.status;
  } catch (const LimitReached& limit) {
    found.reason = limit.what();
  } catch (const std::bad_alloc&) {
    found.reason = LimitReached(LimitReached::Cause::memory).what();
  }
  return found;
}

}  // namespace carom
