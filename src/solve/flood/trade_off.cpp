// Moves against breaks. Routes are tried in order of moves, and one goes on from a cell only if it
// has broken fewer walls than every route that got there before it.
#include <algorithm>
#include <utility>

#include "solve/flood/cell_grid.hpp"
#include "solve/flood/cell_search.hpp"

namespace carom::flood {
namespace {

/// The end of a route.
struct Label {
  Cell at;
  /// One more than the breaks that it has left.
  std::uint32_t credit;
  std::uint32_t moves;
  /// Its last move in the low two bits, and above them where the trail holds the move before.
  std::uint64_t link;
};

class LabelSearch {
 public:
  /// With one goal, routes are sorted by their detours from it first, and by moves second. Each
  /// cell still sees them in order of moves, and those that stray far are never tried.
  LabelSearch(const Query& query, Want want)
      : query_(query),
        grid_(query, CellGrid::closed),
        credits_(query.budget, static_cast<std::size_t>(cell_count(query.board)), Touch::densely),
        full_credit_(std::min(query.max_breaks, query.board.count(Tile::wall)) + 1),
        guided_(query.goals.size() == 1),
        keeps_trail_(want == Want::route),
        trail_(query.budget),
        wave_(query.budget),
        next_wave_(query.budget),
        seeds_(query.budget),
        detours_(query.budget) {}

  /// Calls `arrive(label, index)` for each route that is worth going on with, until it is stopped.
  template <class Arrive>
  void run(Arrive arrive) {
    Pacer pacer(query_, Minimize::moves, 1 << 16);
    const std::int64_t least = guided_ ? manhattan(query_.start, query_.goals.front().at) : 0;
    detours_.push({query_.start, full_credit_, 0, 0});
    for (std::int64_t bound = least; !detours_.empty() && bound <= max_moves_; bound += 2) {
      swap(seeds_, detours_);
      detours_.clear();
      std::span<const Label> seeds = seeds_.items();
      for (std::int64_t moves = 0; !seeds.empty() || !wave_.empty(); ++moves) {
        if (wave_.empty()) moves = seeds.front().moves;
        if (moves > max_moves_) return;
        for (; !seeds.empty() && seeds.front().moves == moves; seeds = seeds.subspan(1)) {
          admit(seeds.front());
        }
        pacer.tick(static_cast<std::int64_t>(wave_.size()), std::max(bound, moves));
        advance(arrive);
      }
    }
  }

  /// Drops the routes that take more moves, or more breaks, than this from now on.
  void limit_moves(std::int64_t moves) { max_moves_ = moves; }
  void limit_breaks(std::int64_t breaks) { no_credit_ = full_credit_ - 1 - breaks; }

  [[nodiscard]] std::int64_t breaks_of(const Label& label) const {
    return full_credit_ - label.credit;
  }

  [[nodiscard]] Route route_to(const Label& label) const {
    Route route = blank_route(query_, label.moves);
    std::uint64_t link = label.link;
    for (std::size_t i = route.size(); i-- > 0; link = trail_.items()[link / 4]) {
      route[i].direction = static_cast<Direction>(link % 4);
    }
    return route;
  }

 private:
  void admit(const Label& label) {
    std::uint32_t& best = credits_[index_of(query_.board, label.at)];
    if (label.credit <= best) return;
    best = label.credit;
    wave_.push(label);
  }

  template <class Arrive>
  void advance(Arrive& arrive) {
    const std::uint8_t* const cells = grid_.data();
    std::uint32_t* const credits = credits_.data();
    const auto strides = grid_.strides();
    const bool guided = guided_;
    const Cell goal = guided ? query_.goals.front().at : Cell{};
    next_wave_.clear();
    Label* onward = next_wave_.open(4 * wave_.size());
    Label* aside = detours_.open(guided ? 4 * wave_.size() : 0);
    std::uint64_t* trail = trail_.open(keeps_trail_ ? wave_.size() : 1);
    std::uint64_t link = std::uint64_t{trail_.size()} * 4;

    for (const Label& label : wave_.items()) {
      const std::uint32_t at = label.at.row * strides[1] + label.at.col;
      if (label.credit != credits[at] || label.credit <= no_credit_) continue;
      arrive(label, at);
      const unsigned here = cells[at];
      const std::array toward{label.at.row > goal.row,
                              label.at.row<goal.row, label.at.col> goal.col,
                              label.at.col < goal.col};
#pragma GCC unroll 4
      for (const Direction way : all_directions) {
        if (here & CellGrid::fence(way)) continue;
        const auto side = static_cast<std::size_t>(way);
        const std::uint32_t to = at + strides[side];
        const unsigned there = cells[to];
        const std::uint32_t credit = there < CellGrid::closed ? label.credit - (there >> 6U) : 0;
        const std::uint32_t best = credits[to];
        const Label next{neighbour(label.at, way), credit, label.moves + 1, link + side};
        if (!guided || toward[side]) {
          credits[to] = std::max(best, credit);
          *onward = next;
          onward += static_cast<int>(credit > best);
        } else {
          *aside = next;
          aside += static_cast<int>(credit > best);
        }
      }
      *trail = label.link;
      trail += static_cast<int>(keeps_trail_);
      link += 4;
    }
    next_wave_.close(onward);
    detours_.close(aside);
    trail_.close(trail);
    swap(wave_, next_wave_);
  }

  const Query& query_;
  CellGrid grid_;
  /// The most that any route has had on each cell.
  ZeroedArray<std::uint32_t> credits_;
  std::uint32_t full_credit_;
  std::uint32_t no_credit_ = 0;
  std::int64_t max_moves_ = query_.max_moves;
  bool guided_;
  bool keeps_trail_;
  Wave<std::uint64_t> trail_;
  Wave<Label> wave_;
  Wave<Label> next_wave_;
  Wave<Label> seeds_;
  Wave<Label> detours_;
};

}  // namespace

Answer trade_off(const Query& query) {
  LabelSearch search(query, query.want);
  const GoalSet goals(query);
  std::optional<Label> best;
  search.run([&](const Label& label, std::uint32_t at) {
    if (!goals.has(at)) return;
    best = label;
    search.limit_breaks(search.breaks_of(label) - 1);
    if (query.minimize == Minimize::moves) search.limit_moves(label.moves);
  });
  if (!best) return std::nullopt;
  return Path{.moves = best->moves,
              .breaks = search.breaks_of(*best),
              .route = query.want == Want::route ? search.route_to(*best) : Route()};
}

void fill_trade_off_field(const Query& query, std::span<std::int64_t> values) {
  LabelSearch search(query, Want::count);
  search.run([&](const Label& label, std::uint32_t at) {
    if (query.minimize == Minimize::breaks) {
      values[at] = search.breaks_of(label);
    } else if (values[at] < 0) {
      values[at] = label.moves;
    }
  });
}

}  // namespace carom::flood
