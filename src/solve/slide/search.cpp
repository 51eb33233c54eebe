#include "solve/slide/search.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>
#include "support/platform.hpp"

namespace carom::slide {
namespace {

std::size_t likely_nodes(const Board& board) {
  // Among plain blocks a piece rests only beside one, or at the edge.
  const std::int64_t blocks = cell_count(board) - board.count(Tile::floor);
  return std::min<std::int64_t>(16 + blocks, 1 << 16);
}

}  // namespace

SlideSearch::SlideSearch(const Game& game, Tracks& tracks, Budget& budget)
    : game_(game),
      tracks_(tracks),
      budget_(budget),
      slider_(game, tracks, budget),
      axes_bits_(game.rules().must_turn ? 2 : 0),
      seen_(budget, (cell_count(game.board()) << axes_bits_) / 64 + 1, Touch::sparsely),
      nodes_(budget, likely_nodes(game.board())) {
  for (std::size_t way = 0; way < arrows_.size(); ++way) {
    arrows_[way] = &BoardPlanes::tiles(
        game.board(), static_cast<Tile>(static_cast<std::size_t>(Tile::arrow_up) + way));
  }
  add_node({game.start().pieces[0], game.start().axes[0]}, 0, Direction::up);
}

bool SlideSearch::see(State state) {
  const std::uint64_t bit =
      std::uint64_t{index_of(game_.board(), state.at)} << axes_bits_ | state.axes;
  std::uint64_t& word = seen_[bit / 64];
  const std::uint64_t before = word;
  word |= std::uint64_t{1} << (bit % 64);
  return word != before;
}

std::uint32_t SlideSearch::add_node(State state, std::uint32_t parent, Direction direction) {
  if (size_ == nodes_.size()) grow_nodes();
  nodes_[size_] = {state.at, parent, direction, state.axes, true, true};
  return size_++;
}

void SlideSearch::grow_nodes() {
  constexpr std::size_t most =
      std::min<std::uint64_t>(std::numeric_limits<std::uint32_t>::max(),
                              std::numeric_limits<std::size_t>::max() / sizeof(Node));
  if (nodes_.size() > most / 2) throw LimitReached(LimitReached::Cause::memory);
  ZeroedArray<Node> larger(budget_, nodes_.size() * 2);
  std::copy_n(nodes_.begin(), size_, larger.begin());
  nodes_ = std::move(larger);
}

Result SlideSearch::run(const Reached& reached) {
  return game_.rules().minimize == Minimize::distance ? by_distance(reached) : by_moves(reached);
}

void SlideSearch::update_layer() {
  if (next_ != layer_end_) return;
  ++moves_;
  layer_end_ = size_;
}

bool SlideSearch::expand_any() {
  const State from = nodes_[next_].state();
  for (const Direction direction : all_directions) {
    const Slide slide = slider_.slide(from, direction);
    if (slide.distance == 0 || !(slide.won || see(slide.end))) continue;
    winner_ = add_node(slide.end, next_, direction);
    if (slide.won) return true;
  }
  ++next_;
  update_layer();
  return false;
}

inline SlideSearch::End SlideSearch::follow_arrows(Cell from, Direction direction) {
  constexpr int most_turns = 24;
  Spot noted = no_spot;
  End end{tracks_.run_up(from, direction)};
  for (int turns = 0; !slider_.blocks(neighbour(end.at, direction)); ++turns) {
    const Cell arrow = neighbour(end.at, direction);
    const Spot spot = index_of(game_.board(), arrow);
    // An arrow met twice is a loop, and a move that is not allowed leads nowhere new.
    if (spot == noted) return {from};
    if ((turns & (turns + 1)) == 0) noted = spot;
    unsigned ways = 0;
    for (std::size_t way = 0; way < arrows_.size(); ++way)
      ways |= (arrows_[way]->test(spot) ? 1U : 0U) << way;
    direction = static_cast<Direction>(std::countr_zero(ways) % 4);
    if (ways == 0 || turns == most_turns || slider_.near_goal(arrow, direction))
      return {.is_known = false};
    end.at = tracks_.run_up(arrow, direction);
    end.turned = true;
    end.on_mark = end.at == arrow;
  }
  return end;
}

// Among plain blocks only a turn is worth trying: straight on is blocked, and going back ends where
// the piece could already go from the cell that it came from. This stops early at a lane that may
// hold a goal, and at a slide that needs the rule book.
template <bool IsPlain>
void SlideSearch::expand_turns(std::uint32_t count) {
  Node* const nodes = nodes_.data();
  std::uint64_t* const seen = seen_.data();
  const std::int64_t cols = game_.board().cols();
  const std::int64_t max_moves = game_.rules().max_moves;
  std::uint32_t next = next_;
  std::uint32_t size = size_;
  std::uint32_t layer_end = layer_end_;
  std::int64_t moves = moves_;

  const auto turn = [&](Cell from, Direction direction) CAROM_ALWAYS_INLINE {
    const End end = IsPlain ? End{tracks_.run_up(from, direction)} : follow_arrows(from, direction);
    if (!end.is_known) return false;
    const auto bit = static_cast<std::uint64_t>(end.at.row * cols + end.at.col);
    const std::uint64_t word = seen[bit / 64];
    if ((word >> (bit % 64) & 1U) != 0) return true;
    seen[bit / 64] = word | std::uint64_t{1} << (bit % 64);
    // Field by field: a whole Node would go through the stack and stall the next read of it.
    Node& node = nodes[size++];
    node.at.row = end.at.row;
    node.parent = next;
    node.at.col = end.at.col;
    node.direction = direction;
    if constexpr (!IsPlain) {
      node.on_mark = end.on_mark;
      node.tries_all = end.turned || nodes[next].on_mark;
    }
    return true;
  };
  const auto both_ways = [&](Cell from, Direction one) CAROM_ALWAYS_INLINE {
    return !slider_.near_goal(from, one) && turn(from, one) && turn(from, opposite(one));
  };
  for (const std::uint32_t end = next + count; next < end && next < size && moves < max_moves;) {
    const Cell from = nodes[next].at;
    const bool tries_all = !IsPlain && nodes[next].tries_all;
    const bool came_vertically = is_vertical(nodes[next].direction);
    if ((tries_all || came_vertically) && !both_ways(from, Direction::left)) break;
    if ((tries_all || !came_vertically) && !both_ways(from, Direction::up)) break;
    if (++next == layer_end) {
      ++moves;
      layer_end = size;
    }
  }
  next_ = next;
  size_ = size;
  layer_end_ = layer_end;
  moves_ = moves;
}

Result SlideSearch::by_moves(const Reached& reached) {
  constexpr std::uint32_t longest_stretch = 4096;
  const bool only_turns = slider_.has_plain_runs() && game_.rules().edge == Edge::wall && !reached;
  const std::int64_t max_moves = game_.rules().max_moves;
  Ticker ticker(budget_, longest_stretch);
  see(nodes_[0].state());

  while (next_ < size_) {
    if (reached) reached(nodes_[next_].state(), moves_);
    if (moves_ >= max_moves) {
      ++next_;
      continue;
    }
    const std::uint32_t first = next_;
    if (expand_any()) return {.status = Status::solved, .moves = moves_ + 1};
    if (only_turns) {
      const std::uint32_t count =
          std::min<std::size_t>(longest_stretch, (nodes_.size() - size_) / 4);
      slider_.is_plain() ? expand_turns<true>(count) : expand_turns<false>(count);
    }
    budget_.raise_lower_bound(moves_ + 1);
    ticker.tick(next_ - first);
  }
  return no_route();
}

Result SlideSearch::by_distance(const Reached& reached) {
  // Distance, moves, node, and whether it is a win.
  using Entry = std::tuple<std::int64_t, std::int64_t, std::uint32_t, bool>;
  std::priority_queue<Entry, BudgetVector<Entry>, std::greater<>> open{
      std::greater<>(), BudgetVector<Entry>(budget_)};
  open.emplace(0, 0, 0, false);
  Ticker ticker(budget_);
  while (!open.empty()) {
    const auto [distance, moves, index, won] = open.top();
    open.pop();
    if (won) {
      winner_ = index;
      return {.status = Status::solved, .moves = moves, .distance = distance};
    }
    const State state = nodes_[index].state();
    if (!see(state)) continue;
    budget_.raise_lower_bound(distance);
    ticker.tick();
    if (reached) reached(state, distance);
    for (const Direction direction : all_directions) {
      const Slide slide = slider_.slide(state, direction);
      if (slide.distance == 0) continue;
      open.emplace(distance + slide.distance, moves + 1, add_node(slide.end, index, direction),
                   slide.won);
    }
  }
  return no_route();
}

void SlideSearch::add_route(Result& result) {
  const bool straight = game_.board().deflectors().empty() && !game_.has_mechanics();
  Route route(result.moves);
  std::int64_t distance = 0;
  const Node* const nodes = nodes_.data();
  const Node* node = nodes + winner_;
  for (std::size_t left = route.size(); left > 0; --left) {
    const Node* parent = nodes + node->parent;
    route[left - 1].direction = node->direction;
    distance += straight ? Slider::gap(parent->at, node->at)
                         : slider_.slide(parent->state(), node->direction).distance;
    node = parent;
  }
  result.route = std::move(route);
  result.distance = distance;
}

}  // namespace carom::slide
