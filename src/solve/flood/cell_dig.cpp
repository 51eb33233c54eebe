// Fewest breaks and then fewest moves, with no heap. Each level's walls are met in order of moves,
// so the next level merges them with its own breadth-first queue.
#include <algorithm>
#include <utility>

#include "solve/flood/cell_grid.hpp"
#include "solve/flood/cell_search.hpp"

namespace carom::flood {
namespace {

struct Arrival {
  std::uint32_t at;
  std::uint32_t moves;
};

/// Calls `settle(arrival, breaks)` for each cell in order, until it returns true.
template <class Settle>
void dig(const Query& query, const CellGrid& grid, Settle settle) {
  std::uint8_t* const cells = grid.data();
  const auto strides = grid.strides();
  Pacer pacer(query, Minimize::breaks, 1 << 17);
  // Each is a queue. Floor is read from one list while it is written to the other.
  Wave<Arrival> walls(query.budget);
  Wave<Arrival> next_walls(query.budget);
  Wave<Arrival> floor(query.budget);
  Wave<Arrival> next_floor(query.budget);
  std::span<const Arrival> walls_left;
  std::span<const Arrival> floor_left;

  const std::uint32_t start = index_of(query.board, query.start);
  cells[start] |= CellGrid::closed;
  next_walls.push({start, 0});
  for (std::int64_t breaks = 0; !next_walls.empty() && breaks <= query.max_breaks; ++breaks) {
    swap(walls, next_walls);
    next_walls.clear();
    walls_left = walls.items();
    for (;;) {
      if (floor_left.empty()) {
        swap(floor, next_floor);
        next_floor.clear();
        floor_left = floor.items();
        if (floor_left.empty() && walls_left.empty()) break;
      }
      const bool wall_first =
          floor_left.empty() || (!walls_left.empty() && walls_left[0].moves < floor_left[0].moves);
      std::span<const Arrival>& queue = wall_first ? walls_left : floor_left;
      const Arrival arrival = queue.front();
      queue = queue.subspan(1);
      if (settle(arrival, breaks)) return;
      pacer.tick(1, breaks);

      Arrival* floor_out = next_floor.open(4);
      Arrival* wall_out = next_walls.open(4);
      const unsigned here = cells[arrival.at];
#pragma GCC unroll 4
      for (const Direction way : all_directions) {
        if (here & CellGrid::fence(way)) continue;
        const std::uint32_t to = arrival.at + strides[static_cast<std::size_t>(way)];
        const unsigned there = cells[to];
        const auto fresh = static_cast<unsigned>(there < CellGrid::closed);
        cells[to] = there | (-fresh & (CellGrid::closed | CellGrid::came(way)));
        *floor_out = *wall_out = {to, arrival.moves + 1};
        floor_out += static_cast<int>(there < CellGrid::wall);
        wall_out += static_cast<int>((there & CellGrid::state_bits) == CellGrid::wall);
      }
      next_floor.close(floor_out);
      next_walls.close(wall_out);
    }
  }
}

}  // namespace

Answer dig_on_cells(const Query& query) {
  const CellGrid grid(query, CellGrid::closed);
  const GoalSet goals(query);
  Answer best;
  dig(query, grid, [&](Arrival arrival, std::int64_t breaks) {
    if (!goals.has(arrival.at)) return false;
    best = {.moves = arrival.moves, .breaks = breaks};
    if (query.want == Want::route) {
      best->route = blank_route(query, arrival.moves);
      grid.trace(arrival.at, best->route);
    }
    return true;
  });
  return best;
}

void fill_dig_field(const Query& query, std::span<std::int64_t> values) {
  const CellGrid grid(query, CellGrid::closed);
  dig(query, grid, [&](Arrival arrival, std::int64_t breaks) {
    values[arrival.at] = breaks;
    return false;
  });
}

}  // namespace carom::flood
