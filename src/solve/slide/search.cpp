#include "solve/slide/search.hpp"

namespace carom::slide {

Search::Search(const Game& game, Tracks& tracks, Budget& budget)
    : game_(game),
      budget_(budget),
      slider_(game, tracks),
      cols_(game.board().cols()),
      axes_bits_(game.rules().must_turn ? 2 : 0),
      seen_(budget, (cell_count(game.board()) << axes_bits_) / 64 + 1, Touch::sparsely),
      // Among plain blocks a piece rests only beside one, or at the edge.
      nodes_(budget, std::min<std::int64_t>(
                         {cell_count(game.board()), 1 << 16,
                          64 + 2 * (cell_count(game.board()) - game.board().count(Tile::floor))})) {
  add_node({game.start().pieces[0], game.start().axes[0]}, 0, Direction::up);
}

void Search::grow_nodes() {
  constexpr std::size_t most =
      std::min<std::uint64_t>(std::numeric_limits<std::uint32_t>::max(),
                              std::numeric_limits<std::size_t>::max() / sizeof(Node));
  if (nodes_.size() > most / 2) throw LimitReached(LimitReached::Cause::memory);
  ZeroedArray<Node> larger(budget_, nodes_.size() * 2);
  std::ranges::copy(nodes_, larger.begin());
  nodes_ = std::move(larger);
}

void Search::add_route(Result& result) {
  const bool straight = game_.board().deflectors().empty();
  result.route.resize(result.moves);
  result.distance = 0;
  std::uint32_t index = winner_;
  for (auto move = result.route.rbegin(); move != result.route.rend(); ++move) {
    const Node& node = nodes_[index];
    const Node& parent = nodes_[node.parent];
    move->direction = node.direction;
    result.distance += straight ? Slider::gap(parent.at, node.at)
                                : slider_.any(parent.state(), node.direction).distance;
    index = node.parent;
  }
}

}  // namespace carom::slide
