#include "carom/table.hpp"

#include <algorithm>
#include <deque>

#include "model/terrain.hpp"
#include "search/costs.hpp"
#include "search/step_space.hpp"

namespace carom {
namespace {

HintTable::State state_of(const Game& game, const Position& position) {
  HintTable::State state{.blocks = {position.blocks.begin(), position.blocks.end()},
                         .tiles = {position.tiles.begin(), position.tiles.end()},
                         .dropped = position.gone};
  for (const TileType& type :
       position.flags == 0 ? std::span<TileType>() : tiles_of(game.board())) {
    if ((position.flags & type.sets) != 0) state.flags.push_back(type.key);
    if ((position.flags & type.flips) != 0) state.flags.push_back(type.toggle);
  }
  std::ranges::sort(state.flags);
  state.flags.erase(std::ranges::unique(state.flags).begin(), state.flags.end());
  for (std::size_t piece = 0; game.rules().must_turn && piece < game.piece_count(); ++piece) {
    if ((position.axes[piece] & vertical_axis) != 0) state.moved_vertically |= 1U << piece;
    if ((position.axes[piece] & horizontal_axis) != 0) state.moved_horizontally |= 1U << piece;
  }
  return state;
}

/// Plays the first move into each position, in the order that the graph numbered them. What it
/// charges is never refunded, since the table outlives the budget.
void describe_positions(const Game& game, const search::Graph& graph, HintTable& table) {
  Budget& budget = graph.budget();
  Ticker ticker(budget);
  const bool forgets_walls =
      game.rules().counts_breaks() && game.rules().max_breaks > 0 && game.may_forget_broken_walls();
  std::deque<std::pair<Position, Charge>> waiting;
  waiting.emplace_back(game.start(), Charge());
  for (search::Node node = 0, known = 1; node < graph.size(); ++node, waiting.pop_front()) {
    ticker.tick();
    const Position& position = waiting.front().first;
    table.pieces.insert(table.pieces.end(), position.pieces.begin(),
                        position.pieces.begin() + static_cast<int>(game.piece_count()));
    HintTable::State state = state_of(game, position);
    const std::size_t bytes = heap_bytes(state.blocks) + heap_bytes(state.tiles);
    if (state != HintTable::State{}) {
      budget.charge(bytes + heap_bytes(state.flags) +
                    (table.states.empty() ? graph.size() * sizeof(state) : 0));
      table.states.resize(graph.size());
      table.states[node] = std::move(state);
    }
    for (search::Arc arc = graph.first_arc(node); arc < graph.end_arc(node); ++arc) {
      if (graph.target(arc) != known) continue;
      ++known;
      Position& next =
          waiting.emplace_back(position, Charge(budget, sizeof(Position) + 4 * bytes)).first;
      step(game, next, table.moves[graph.move(arc)]);
      if (forgets_walls) next.tiles.clear();
    }
  }
}

HintTable table_of(const Game& game, Budget& budget) {
  search::StepSpace space(game, Breaks::kept, Pieces::named, budget);
  search::Graph graph(space, budget);
  graph.grow();
  space.close();
  budget.charge(graph.targets().size_bytes() +
                graph.size() * (sizeof(std::int32_t) + game.piece_count() * sizeof(Cell)));
  HintTable table{
      .status = graph.first_win() == search::no_node ? Status::unsolvable : Status::solved,
      .moves = {game.moves().begin(), game.moves().end()}};
  table.next.reserve(graph.targets().size());
  for (const search::Node next : graph.targets())
    table.next.push_back(static_cast<std::int32_t>(next));
  table.moves_left.reserve(graph.size());
  for (const search::Cost left : search::moves_to_win(graph)) {
    table.moves_left.push_back(left == search::no_way ? -1 : static_cast<std::int32_t>(left));
  }
  table.pieces.reserve(graph.size() * game.piece_count());
  describe_positions(game, graph, table);
  return table;
}

}  // namespace

HintTable hint_table(const Level& level, const Control& control) {
  refuse_terrain(level, "table");
  const Game game(level);
  Budget budget(control);
  HintTable table;
  if (const auto limit = limit_in([&] { table = table_of(game, budget); })) {
    table.reason = limit->what();
  }
  return table;
}

}  // namespace carom
