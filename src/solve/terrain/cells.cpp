#include "solve/terrain/cells.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "model/bit_kernels.hpp"
#include "model/tiles.hpp"
#include "support/random.hpp"

namespace carom::terrain {
namespace {

/// Near a multiple of 128, the cells of a front would all fall into a few sets of the cache.
std::int64_t stride_for(const Board& board) {
  const std::int64_t stride = board.cols() + 1;
  const std::int64_t past = (stride + 24) % 128;
  return stride < 256 || past >= 48 ? stride : stride + 48 - past;
}

std::int64_t places_for(const Board& board) { return (board.rows() + 2) * stride_for(board) + 2; }

/// Calls `visit` with the offset of each set bit among `count` from `first` on.
template <class Visit>
void for_each_in_run(const BitPlane& plane, std::uint64_t first, std::size_t count, Visit visit) {
  for (std::size_t done = 0; done < count; done += 64) {
    std::uint64_t bits = bits_from(plane, first + done) & low_bits(count - done);
    for (; bits != 0; bits &= bits - 1) visit(done + std::countr_zero(bits));
  }
}

}  // namespace

bool Layout::fits(const Board& board) {
  // A search may keep 18 bytes a place, whose sum must not wrap on a 32-bit machine.
  constexpr auto most = std::min<std::uint64_t>(std::numeric_limits<Index>::max(),
                                                std::numeric_limits<std::size_t>::max() / 32);
  return static_cast<std::uint64_t>(places_for(board)) <= most;
}

Layout::Layout(const Board& board)
    : stride_(static_cast<Index>(stride_for(board))),
      size_(static_cast<std::size_t>(places_for(board))) {}

CellReader::CellReader(const Board& board, bool weighs)
    : board_(board), own_costs_(weighs ? BoardPlanes::costs(board) : nullptr) {
  if (own_costs_ != nullptr) width_ = own_costs_->width();
  for_each_tile_in_use(board, [&](Tile tile, const TileType& type) {
    if (!type.can_hold()) {
      closed_.push_back(&BoardPlanes::tiles(board, tile));
    } else if (weighs && type.cost != 1) {
      costly_.emplace_back(&BoardPlanes::tiles(board, tile), type.cost);
      width_ = std::max(width_, width_for({&type.cost, 1}));
    }
  });
}

template <class Cost>
void CellReader::read(Cell first, std::span<Cost> costs) const {
  const std::uint64_t index = index_of(board_, first);
  if (own_costs_ != nullptr) {
    own_costs_->read(index, costs);
  } else {
    std::ranges::fill(costs, 1);
  }
  for (const auto& tile : costly_) {
    for_each_in_run(*tile.first, index, costs.size(), [&](std::size_t at) {
      if (costs[at] == 1) costs[at] = static_cast<Cost>(tile.second);
    });
  }
  for (const BitPlane* plane : closed_) {
    for_each_in_run(*plane, index, costs.size(), [costs](std::size_t at) { costs[at] = 0; });
  }
}

template void CellReader::read(Cell, std::span<std::uint8_t>) const;
template void CellReader::read(Cell, std::span<std::uint16_t>) const;
template void CellReader::read(Cell, std::span<float>) const;
template void CellReader::read(Cell, std::span<double>) const;

void CellReader::gather(std::span<const Spot> cells, double* costs) const {
  if (own_costs_ != nullptr) {
    own_costs_->gather(cells, costs);
  } else {
    std::fill_n(costs, cells.size(), 1);
  }
  for (const auto& [plane, cost] : costly_) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // With no branch, since the tiles may lie at random.
      costs[i] = std::array{costs[i], cost}[int{plane->test(cells[i])} & int{costs[i] == 1}];
    }
  }
}

CostSample::CostSample(const Board& board, bool weighs) {
  if (!weighs) return;
  constexpr std::int64_t most = 255;
  const std::int64_t cells = cell_count(board);
  std::vector<double> costs;
  Random random(1);
  for (std::int64_t left = std::min(cells / 16 + 3, most); left > 0; --left) {
    const Cell at = cell_at(board, static_cast<Spot>(random.below(static_cast<Spot>(cells))));
    if (type_at(board, at).can_hold()) costs.push_back(board.cost(at));
  }
  if (costs.empty()) return;
  std::ranges::sort(costs);
  least = costs.front();
  median = costs[costs.size() / 2];
}

}  // namespace carom::terrain
