#include "carom/analyze.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "design/analyze/difficulty.hpp"
#include "design/analyze/idle_things.hpp"
#include "design/analyze/idle_walls.hpp"
#include "model/board_planes.hpp"
#include "model/terrain.hpp"
#include "search/route_count.hpp"
#include "search/step_space.hpp"
#include "search/traps.hpp"
#include "solve/engine.hpp"

namespace carom {
namespace analysis {
namespace {

/// On foot under a cap that binds, no more than this are counted unless the caller asks.
constexpr Node most_positions_on_foot = 1'000'000;
/// Difficulty takes a step for each move of the graph and each move that its player has. This many
/// take some hundredths of a second.
constexpr std::int64_t most_difficulty_steps = std::int64_t{1} << 25;
/// Past this par those steps are most of the work, so only a quarter as many are allowed.
constexpr std::int64_t longest_par_for_all_steps = 64;
/// The same for idle things, which take a solve each.
constexpr std::int64_t most_positions_for_things = std::int64_t{1} << 22;

class Analyzer {
 public:
  Analyzer(const Game& game, const AnalyzeOptions& options, Budget& budget, Analysis& found)
      : budget_(budget),
        found_(found),
        solved_(found.solution.status == Status::solved),
        idle_walls_(options.idle_walls && solved_),
        needs_traps_(options.needs_traps || options.needs_difficulty),
        needs_difficulty_(options.needs_difficulty),
        // There a position holds which walls broke, but routes and idle walls need far less.
        traps_apart_(game.has_simple_routes() && !game.may_forget_broken_walls()),
        whole_game_(game),
        game_(traps_apart_ ? game.under(rules_for_routes(game)) : game) {}

  void run() {
    if (solved_ || !traps_apart_) {
      LoneSpace::handles(game_, budget_) ? analyze_lone() : analyze_any();
    }
    if (traps_apart_) count_true_positions();
    if (idle_walls_) record_idle_things();
  }

 private:
  /// Without the cap, if no optimal route could reach it even once a wall is removed.
  [[nodiscard]] RuleSet rules_for_routes(const Game& game) const {
    RuleSet rules = game.rules();
    if (rules.minimize == Minimize::breaks || rules.max_breaks >= found_.solution.moves) {
      rules.max_breaks = unlimited;
    }
    return rules;
  }

  void analyze_lone() {
    Grid grid(game_, budget_);
    LoneSpace space(game_, grid, budget_);
    Graph graph(space, budget_);
    if (idle_walls_) space.note_walls();
    const std::int64_t par = found_.solution.moves;
    if (solved_ && !graph.weighted()) {
      graph.grow(par);
      record_routes(count_routes(graph, par));
    }
    if (!traps_apart_) record_traps(graph, space);
    if (!solved_ || !(idle_walls_ || graph.weighted())) return;
    graph.grow();
    const BudgetVector<Cost> from_start = costs_from_start(graph);
    if (graph.weighted()) record_routes(count_routes(graph, par, from_start));
    if (!idle_walls_) return;
    record_idle_walls(walls_that_matter(game_, found_.solution, graph, space, from_start));
  }

  // Positions may be past counting, so what needs only the early ones comes first.
  void analyze_any() {
    StepSpace space(game_, breaks_for_routes(game_), Pieces::named, budget_);
    Graph graph(space, budget_);
    if (solved_) {
      graph.grow(found_.solution.moves);
      record_routes(count_routes(graph, found_.solution.moves));
    }
    if (graph.weighted() && !traps_apart_) record_traps(graph, space);
    if (idle_walls_) {
      if (graph.weighted()) graph.grow();
      record_idle_walls(walls_that_matter(game_, found_.solution, graph, space));
    }
    if (!graph.weighted() && !traps_apart_) record_traps(graph, space);
  }

  void count_true_positions() {
    StepSpace space(whole_game_, Breaks::kept, Pieces::named, budget_);
    Graph graph(space, budget_);
    if (graph.grow(unlimited, needs_traps_ ? no_node : most_positions_on_foot)) {
      record_traps(graph, space);
      return;
    }
    leave_out(fmt::format(
        "states, traps and difficulty are left out: under max_breaks a position holds which walls "
        "broke, and there are more than {}",
        most_positions_on_foot));
  }

  void leave_out(std::string_view why) {
    found_.reason.append(found_.reason.empty() ? "" : "; ").append(why);
  }

  void record_routes(const RouteCount& count) {
    found_.optimal_routes =
        std::min(std::ldexp(count.mantissa, count.exponent), std::numeric_limits<double>::max());
    found_.optimal_routes_rounded = count.rounded;
    if (!count.rounded) return;
    found_.optimal_routes_log10 = std::log10(count.mantissa) + count.exponent * std::log10(2.0);
  }

  void record_traps(Graph& graph, BoardSpace& space) {
    graph.grow();
    space.close();
    found_.states = graph.size();
    TrapFinder finder(budget_);
    const std::span<const Node> traps = finder.find(graph);
    if (!traps.empty()) {
      CellSet cells(game_.board(), budget_);
      Ticker ticker(budget_);
      for (const Node trap : traps) {
        ticker.tick();
        space.locate(trap, cells);
      }
      const Charge charge(budget_, cells.size() * sizeof(Cell));
      found_.trap_cells.reserve(cells.size());
      cells.for_each([&](Spot at) { found_.trap_cells.push_back(cell_at(game_.board(), at)); });
      found_.trap_route = graph.route_to(traps.front());
    }
    found_.traps = std::ssize(traps);
    if (const Arc death = first_death(graph, space); death != no_arc) {
      found_.death_route = graph.route_to(graph.source(death));
      found_.death_route->push_back(space.moves()[graph.move(death)]);
    }
    found_.deaths = space.deaths();
    if (solved_) record_difficulty(graph, space);
  }

  void record_difficulty(Graph& graph, BoardSpace& space) {
    const std::size_t arcs = graph.targets().size();
    const std::int64_t par = graph.depth(graph.first_win());
    const std::int64_t most = most_difficulty_steps / (par > longest_par_for_all_steps ? 4 : 1);
    if (!needs_difficulty_ &&
        (static_cast<std::int64_t>(arcs) * patience * par > most ||
         (arcs > 65536 && 2 * arcs * DifficultyMeter::bytes_an_arc > budget_.memory_left()))) {
      leave_out(
          "difficulty is left out, since it would take long; demand one of 0 or more to get it");
      return;
    }
    add_difficulty(whole_game_, graph, space, found_);
  }

  void record_idle_things() {
    const Level& level = whole_game_.level();
    const std::int64_t positions =
        found_.states.value_or(most_positions_on_foot) + cell_count(level.board) / 8 + 1;
    const std::int64_t things = count_things(level);
    if (things > 4 && things > most_positions_for_things / positions) {
      leave_out("idle things are left out, since there are too many to solve the level for each");
      return;
    }
    found_.idle_things = things == 0
                             ? std::vector<Cell>()
                             : idle_among(level, found_.solution, things_of(level), budget_);
  }

  void record_idle_walls(const CellSet& needed) {
    const Board& board = game_.board();
    const std::size_t count = static_cast<std::size_t>(board.count(Tile::wall)) - needed.size();
    const Charge charge(budget_, count * sizeof(Cell));
    std::vector<Cell> walls;
    walls.reserve(count);
    for_each_cell_of(board, Tile::wall, [&](Spot at) {
      if (!needed.contains(at)) walls.push_back(cell_at(board, at));
    });
    found_.idle_walls = std::move(walls);
  }

  Budget& budget_;
  Analysis& found_;
  bool solved_;
  bool idle_walls_;
  bool needs_traps_;
  bool needs_difficulty_;
  bool traps_apart_;
  const Game& whole_game_;
  Game game_;
};

}  // namespace
}  // namespace analysis

Analysis analyze(const Level& level, const AnalyzeOptions& options) {
  refuse_terrain(level, "analyze");
  const Game game(level);
  Budget budget(options.control);
  Analysis found;
  found.solution = solve(level, {.control = options.control});
  found.reason = found.solution.reason;
  if (found.solution.status == Status::limit) return found;

  if (found.solution.status == Status::solved) {
    budget.set_best(found.solution.moves);
    budget.raise_lower_bound(found.solution.moves);
  } else {
    found.optimal_routes = 0;
  }
  const auto limit = limit_in([&] {
    // Par is the fewest moves among the ties, which solve() does not promise for pushes.
    if (game.rules().minimize == Minimize::pushes && found.solution.status == Status::solved) {
      found.solution = run_engine(game, budget);
    }
    analysis::Analyzer(game, options, budget, found).run();
  });
  if (limit) found.reason = limit->what();
  found.status = limit ? Status::limit : found.solution.status;
  return found;
}

}  // namespace carom
