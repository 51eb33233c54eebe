#include "design/connect/regions.hpp"

#include "design/connect/partition.hpp"
#include "model/board_planes.hpp"
#include "model/geometry.hpp"

namespace carom::connecting {
namespace {

/// A node for each cell, or no_node for one that cannot be entered.
class Labels {
 public:
  Labels(const Board& board, Budget& budget)
      : board_(board),
        budget_(budget),
        fenced_(has_thin_walls(board)),
        walls_(static_cast<Node>(board.count(Tile::wall))),
        nodes_(budget, static_cast<std::size_t>(cell_count(board))) {}

  Regions run() && {
    Regions regions{Graph(walls_, budget_), {}};
    Partition floors(static_cast<std::uint32_t>(nodes_.size()), budget_);
    Node walls = 0;
    for_each_cell([&](Cell at, std::uint32_t index) {
      const Tile tile = board_.tile(at);
      if (tile != Tile::floor && tile != Tile::rough) {
        nodes_[index] = tile == Tile::wall ? walls++ : no_node;
        return;
      }
      nodes_[index] = walls_;
      if (across(at, Direction::up) == walls_) floors.unite(index, index - board_.cols());
      if (across(at, Direction::left) == walls_) floors.unite(index, index - 1);
    });
    for_each_cell([&](Cell at, std::uint32_t index) {
      if (nodes_[index] != walls_) return;
      const std::uint32_t first = floors.leader(index);
      nodes_[index] =
          first < index ? nodes_[first] : walls_ + static_cast<Node>(regions.first_cells.size());
      if (first == index) regions.first_cells.push_back(at);
    });
    for_each_cell([&](Cell at, std::uint32_t index) {
      if (nodes_[index] >= walls_) return;
      regions.graph.add_wall(at, nodes_[index],
                             {across(at, Direction::up), across(at, Direction::left),
                              across(at, Direction::right), across(at, Direction::down)});
    });
    regions.graph.finish(static_cast<std::uint32_t>(regions.first_cells.size()));
    return regions;
  }

 private:
  template <class Visit>
  void for_each_cell(Visit visit) {
    Ticker ticker(budget_, 1 << 16);
    std::uint32_t index = 0;
    for (std::int32_t row = 0; row < board_.rows(); ++row) {
      for (std::int32_t col = 0; col < board_.cols(); ++col) visit({row, col}, index++);
      ticker.tick(board_.cols());
    }
  }

  [[nodiscard]] Node across(Cell at, Direction side) const {
    const Cell next = neighbour(at, side);
    if (!board_.contains(next) || (fenced_ && board_.thin_wall(at, side))) return no_node;
    return nodes_[index_of(board_, next)];
  }

  const Board& board_;
  Budget& budget_;
  bool fenced_;
  Node walls_;
  ZeroedArray<Node> nodes_;
};

}  // namespace

Regions find_regions(const Board& board, Budget& budget) { return Labels(board, budget).run(); }

std::optional<Cell> sealed_off(const Regions& regions) {
  const Graph& graph = regions.graph;
  Partition joined(graph.size(), graph.budget());
  for (Node wall = 0; wall < graph.walls(); ++wall) {
    for (const Node node : graph.neighbours(wall)) joined.unite(wall, node);
  }
  for (std::uint32_t region = 1; region < graph.regions(); ++region) {
    if (joined.unite(graph.walls(), graph.walls() + region)) return regions.first_cells[region];
  }
  return std::nullopt;
}

}  // namespace carom::connecting
