// Breadth-first search over floor.
#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "solve/walk/cell_grid.hpp"
#include "solve/walk/cell_search.hpp"
#include "solve/walk/lists.hpp"

namespace carom::walk {
namespace {

constexpr std::int64_t cells_between_polls = 1 << 17;

/// The cells at one distance from one end.
class Front {
 public:
  /// It closes cells with the state `mark`.
  Front(const CellGrid& grid, Budget& budget, std::uint8_t mark)
      : grid_(grid), mark_(mark), waves_(budget) {}

  void add_source(std::uint32_t at) {
    grid_[at] |= mark_;
    waves_.next().push(at);
  }

  [[nodiscard]] std::span<const std::uint32_t> cells() const { return waves_.next().items(); }
  [[nodiscard]] std::int64_t distance() const { return distance_; }

  /// Goes one move further. Returns whether that ran into the front from the other end.
  bool advance() {
    const auto wave = waves_.turn();
    List<std::uint32_t>& next = waves_.next();
    std::uint32_t* out = next.open(4 * wave.size());
    std::uint8_t* const cells = grid_.data();
    const auto strides = grid_.strides();
    const unsigned mark = mark_;
    unsigned states_met = 0;
    for (const std::uint32_t at : wave) {
      const unsigned here = cells[at];
#pragma GCC unroll 4
      for (unsigned side = 0; side < CellGrid::sides; ++side) {
        if (here & CellGrid::fence(side)) [[unlikely]] {
          continue;
        }
        // Written either way, since a branch here could not be predicted.
        const std::uint32_t to = at + strides[side];
        const unsigned there = cells[to];
        const auto fresh = static_cast<unsigned>(there < CellGrid::wall);
        cells[to] = there | (-fresh & (mark | CellGrid::came(side)));
        *out = to;
        out += fresh;
        states_met |= 1U << (there >> 6U);
      }
    }
    next.close(out);
    ++distance_;
    return (states_met >> (other_mark() >> 6U) & 1U) != 0;
  }

  /// The most cells of a front that hurry() takes.
  static constexpr std::size_t narrow = 8;

  /// Goes up to so many moves further, while the front stays narrow and clear of the other, and
  /// returns how many. Along a corridor its branches are predicted, so no step waits for the last.
  std::int64_t hurry(std::int64_t most) {
    constexpr std::size_t ring = 8 * narrow;
    std::array<std::uint32_t, ring> queue;
    std::size_t head = 0;
    std::size_t tail = std::ranges::copy(cells(), queue.begin()).out - queue.begin();
    std::uint8_t* const cells = grid_.data();
    const auto strides = grid_.strides();
    const unsigned mark = mark_;
    const unsigned other = other_mark();
    std::int64_t made = 0;
    for (bool meets = false; made < most && head < tail && tail - head <= narrow; ++made) {
      const std::size_t end = tail;
      for (std::size_t next = head; next < end; ++next) {
        const std::uint32_t at = queue[next % ring];
        const unsigned here = cells[at];
#pragma GCC unroll 4
        for (unsigned side = 0; side < CellGrid::sides; ++side) {
          if (here & CellGrid::fence(side)) continue;
          const std::uint32_t to = at + strides[side];
          const unsigned there = cells[to];
          meets |= (there & CellGrid::state_bits) == other;
          if (there >= CellGrid::wall) continue;
          cells[to] = there | mark | CellGrid::came(side);
          queue[tail++ % ring] = to;
        }
      }
      if (meets) {
        // That move is taken back, for advance() to make.
        for (; tail > end; --tail) cells[queue[(tail - 1) % ring]] &= 0xFU;
        break;
      }
      head = end;
    }
    waves_.next().clear();
    for (; head < tail; ++head) waves_.next().push(queue[head % ring]);
    distance_ += made;
    return made;
  }

  /// After a meeting: a cell of the wave before, and its step onto the other front.
  [[nodiscard]] std::pair<std::uint32_t, unsigned> meeting() const {
    for (const std::uint32_t at : waves_.last()) {
      for (unsigned side = 0; side < CellGrid::sides; ++side) {
        if (grid_[at] & CellGrid::fence(side)) continue;
        const std::uint32_t to = at + grid_.strides()[side];
        if ((grid_[to] & CellGrid::state_bits) == other_mark()) return {at, side};
      }
    }
    throw std::logic_error("two fronts met nowhere");
  }

 private:
  [[nodiscard]] unsigned other_mark() const {
    return mark_ ^ CellGrid::closed ^ CellGrid::closed_from_goal;
  }

  const CellGrid& grid_;
  std::uint8_t mark_;
  Waves<std::uint32_t> waves_;
  std::int64_t distance_ = 0;
};

/// From the end of `near`, which has just run into `far`, to the end of that.
Route join(const Query& query, const CellGrid& grid, const Front& near, const Front& far) {
  Route route = blank_route(query, near.distance() + far.distance());
  const auto [at, side] = near.meeting();
  const auto far_moves = static_cast<std::size_t>(far.distance());
  grid.trace(at + grid.strides()[side], std::span(route).first(far_moves));
  route[far_moves].direction = opposite(static_cast<Direction>(side));
  turn_round(route);
  grid.trace(at, std::span(route).first(route.size() - far_moves - 1));
  return route;
}

}  // namespace

Answer walk_on_cells(const Query& query) {
  if (const auto lattice = find_lattice(query)) return walk_on_lattice(query, *lattice);
  const CellGrid grid(query, CellGrid::wall);
  Front from_start(grid, query.budget, CellGrid::closed);
  Front from_goals(grid, query.budget, CellGrid::closed_from_goal);
  from_start.add_source(index_of(query.board, query.start));
  for (const auto& goal : query.goals) from_goals.add_source(index_of(query.board, goal.at));

  Pacer pacer(query, Minimize::moves, cells_between_polls);
  std::int64_t narrow_moves = 0;
  for (std::int64_t moves = 1; moves <= query.max_moves; ++moves) {
    // The smaller front goes on. Equal ones take turns, which lets their work overlap.
    const bool forward = from_start.cells().size() < from_goals.cells().size() + moves % 2;
    Front& near = forward ? from_start : from_goals;
    if (near.cells().empty()) break;
    pacer.tick(std::ssize(near.cells()), moves);
    // A front that has stayed narrow for long is in a corridor.
    constexpr std::int64_t long_corridor = 1024;
    narrow_moves = near.cells().size() <= Front::narrow ? narrow_moves + 1 : 0;
    if (narrow_moves > long_corridor) {
      const std::int64_t made = near.hurry(std::min(query.max_moves - moves, 16 * long_corridor));
      moves += made;
      pacer.tick(made, moves);
      if (near.cells().empty()) break;
    }
    if (!near.advance()) continue;
    Path path{.moves = moves};
    if (query.want == Want::route) {
      path.route = join(query, grid, near, forward ? from_goals : from_start);
      if (!forward) turn_round(path.route);
    }
    return path;
  }
  return std::nullopt;
}

void fill_walk_field(const Query& query, std::span<std::int64_t> values) {
  const CellGrid grid(query, CellGrid::wall);
  Front front(grid, query.budget, CellGrid::closed);
  front.add_source(index_of(query.board, query.start));
  Ticker ticker(query.budget, cells_between_polls);
  for (; !front.cells().empty() && front.distance() <= query.max_moves; front.advance()) {
    const std::int64_t value = query.minimize == Minimize::moves ? front.distance() : 0;
    for (const std::uint32_t at : front.cells()) values[at] = value;
    ticker.tick(std::ssize(front.cells()));
  }
}

}  // namespace carom::walk
