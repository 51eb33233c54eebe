#include <algorithm>
#include <cmath>

#include "design/analyze/difficulty.hpp"
#include "search/costs.hpp"

namespace carom::analysis {
namespace {

/// Plays the move, and fills in what only the rules can tell.
WrongTurn played(const Game& game, Position position, WrongTurn turn) {
  const Movers before = position;
  std::vector<Event> events;
  turn.dies = is_death(step(game, position, turn.move, &events).outcome);
  // A tilt's death is that of the last piece to move.
  if (turn.dies) std::ranges::reverse(events);
  const auto is_motion = [&](const Event& event) {
    return event.kind == EventKind::entered || event.kind == EventKind::jumped ||
           (event.kind == EventKind::bumped && turn.dies);
  };
  const auto first = std::ranges::find_if(events, is_motion);
  const std::uint8_t piece = first == events.end() ? turn.move.piece : first->piece;
  turn.from = before.pieces[piece];
  turn.to = turn.dies && first != events.end() ? first->at : position.pieces[piece];
  return turn;
}

std::size_t number_of(const Game& game, Move move) {
  return static_cast<std::size_t>(std::ranges::find(game.moves(), move) - game.moves().begin());
}

}  // namespace

void add_difficulty(const Game& game, search::Graph& graph, search::BoardSpace& space,
                    Analysis& found) {
  const Route& route = found.solution.route;
  const std::span<const Move> moves = game.moves();
  const auto target = [&](search::Node node, std::size_t move) {
    return graph.target(graph.first_arc(node) + static_cast<search::Arc>(move));
  };
  BudgetVector<search::Node> nodes(1, 0, graph.budget());
  for (const Move move : route) nodes.push_back(target(nodes.back(), number_of(game, move)));
  nodes.pop_back();
  DifficultyMeter meter(graph.budget());
  const double difficulty = meter.measure(graph, space, nodes);

  const BudgetVector<search::Cost> left = search::moves_to_win(graph);
  std::vector<WrongTurn> turns;
  Position position = game.start();
  for (std::size_t made = 0; made < route.size(); step(game, position, route[made++])) {
    if (made % 64 == 63) graph.budget().poll();
    const std::span<const double> points = meter.points_along().subspan(made * moves.size());
    const double if_right = points[number_of(game, route[made])];
    for (std::size_t move = 0; move < moves.size(); ++move) {
      const search::Node next = target(nodes[made], move);
      WrongTurn turn{static_cast<std::int64_t>(made), moves[move]};
      if (next != search::no_node && left[next] != search::no_way) {
        turn.extra = 1 + left[next] - left[nodes[made]];
        const bool turns_back = made > 0 && number_of(game, route[made - 1]) == (move ^ 1U);
        const double added = points[move] - if_right;
        if (turns_back || next == nodes[made] || turn.extra < 1 || !(added >= 1)) continue;
        if (std::isfinite(added)) turn.points = added;
      } else if (next == search::no_node && !is_death(space.outcome(nodes[made], move))) {
        continue;
      }
      turns.push_back(played(game, position, turn));
    }
  }
  found.difficulty = difficulty;
  found.wrong_turns = std::move(turns);
}

}  // namespace carom::analysis
