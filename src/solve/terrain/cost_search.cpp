// Any costs, in four directions or eight: Dijkstra's search, or A*, on buckets.
//
// The order within a bucket is arbitrary, so a cell may be improved after it was expanded, and is
// then expanded again. That keeps the answer exact whatever the buckets' width. It never happens if
// they are no wider than the cheapest step, and if it happens too often a heap takes over.
#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "model/terrain.hpp"
#include "solve/terrain/buckets.hpp"
#include "solve/terrain/search.hpp"

namespace carom::terrain {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A distance by its bits, which order as it does. More is nearer, so zeroed memory is unreached.
using Label = std::int64_t;
constexpr auto unreached = std::bit_cast<Label>(infinity);
constexpr Label label_of(double distance) { return unreached - std::bit_cast<Label>(distance); }
constexpr double distance_of(Label label) { return std::bit_cast<double>(unreached - label); }

/// A bit for each Direction.
using Ways = std::uint8_t;
constexpr unsigned bit_of(Direction way) { return 1U << static_cast<unsigned>(way); }

/// What thin walls leave of a cell's ways out.
unsigned unfenced_ways(const Board& board, Cell at, unsigned ways, Diagonal diagonal) {
  for (const Direction way : all_directions) {
    if (board.thin_wall(at, way)) ways &= ~bit_of(way);
  }
  for (const Direction way : std::span(eight_directions).last(4)) {
    if (diagonal != Diagonal::strict || (ways & bit_of(way)) == 0) continue;
    const Cell to = stepped(at, way);
    for (const Direction part : {vertical_part(way), horizontal_part(way)}) {
      if (board.thin_wall(at, part) || board.thin_wall(to, opposite(part))) ways &= ~bit_of(way);
    }
  }
  return ways;
}

template <class Cost>
class BucketSearch final : public CostSearch {
 public:
  BucketSearch(const Board& board, Diagonal diagonal, bool weighs, const CellReader& reader,
               Budget& budget)
      : board_(board),
        layout_(board),
        diagonal_(diagonal),
        weighs_(weighs),
        width_(reader.width()),
        sample_(board, weighs) {
    const Charge fits(budget, bytes());
    costs_ = ZeroedArray<Cost>(layout_.size());
    states_ = ZeroedArray<State>(layout_.size());
    labels_ = ZeroedArray<Label>(layout_.size());
    is_used_.resize(layout_.size() / chunk + 1);
    Ticker ticker(budget, 1 << 18);
    for (std::int32_t row = 0; row <= board.rows(); ++row) {
      if (row < board.rows()) read_costs(reader, {row, 0}, board.cols());
      if (row > 0) find_ways({row - 1, 0}, board.cols());
      ticker.tick(board.cols());
    }
  }

  [[nodiscard]] std::size_t bytes() const override {
    return layout_.size() * (sizeof(Cost) + sizeof(State) + sizeof(Label));
  }

  bool update(Cell at) override {
    const CellReader reader(board_, weighs_);
    if (reader.width() > width_) return false;
    read_costs(reader, at, 1);
    const std::int32_t left = std::max(at.col - 1, 0);
    for (std::int32_t row = std::max(at.row - 1, 0); row < std::min(at.row + 2, board_.rows());
         ++row) {
      find_ways({row, left}, std::min(at.col + 2, board_.cols()) - left);
    }
    return true;
  }

  Answer find(const Query& query) override {
    Plan plan{.sources = {&query.start, 1}, .goals = query.goals, .budget = query.budget};
    if (sample_.is_even()) {
      plan.box = GoalBox(query.goals);
      plan.least_step = least_;
      // Sums that are not whole differ in their last digit by the order of their steps. That must
      // not pass for an improvement, or the search would go over all the ties on open ground.
      if (diagonal_ != Diagonal::never || width_ > CostWidth::two_bytes) plan.margin = 1 + 0x1p-48;
    }
    search(plan);
    if (best_goal_ == 0) return std::nullopt;
    return traced(query, layout_, best_goal_, [&](Index at) { return way_into(at); });
  }

  void fill(const FieldQuery& query, Field& field) override {
    // A count of moves has a little added for each diagonal step.
    const double radius = weighs_ ? query.radius : std::floor(query.radius) + (1 - 0x1p-16);
    search({.sources = query.sources,
            .budget = query.budget,
            .limit = std::nextafter(radius, infinity),
            .flow = query.flow});
    Ticker ticker(query.budget, 1 << 14);
    for (std::size_t number = 0; number < is_used_.size(); ++number) {
      if (is_used_[number] == 0) continue;
      ticker.tick();
      const auto first = static_cast<Index>(number * chunk);
      Cell cell = layout_.cell(first);
      for (Index at = first; at < first + size_of_chunk(first); ++at, ++cell.col) {
        if (cell.col + 1 == static_cast<std::int32_t>(layout_.stride())) cell = {cell.row + 1, -1};
        const double distance = distance_of(labels_[at]);
        if (labels_[at] == 0 || distance > radius) continue;
        const Spot spot = index_of(board_, cell);
        if (!field.costs.empty()) field.costs[spot] = distance;
        if (!field.values.empty()) field.values[spot] = whole_part(distance);
        if (!field.next.empty() && distance > 0) field.next[spot] = opposite(way_into(at));
      }
    }
  }

 private:
  /// The ways out in the low byte, then the way in, and these.
  using State = std::uint16_t;
  static constexpr State way_in_bits = 7U << 8U;
  static constexpr State queued = 1U << 11U;
  static constexpr State expanded = 1U << 12U;
  static constexpr State is_goal = 1U << 13U;

  /// Working memory is cleared in runs of this many places.
  static constexpr Index chunk = 64;
  static constexpr std::size_t batch = 128;
  /// A* takes few cells at a time, the latest first, so that among ties it heads for the goal.
  static constexpr std::size_t guided_batch = 16;

  struct Plan {
    std::span<const Cell> sources;
    std::span<const Game::GoalCell> goals;
    Budget& budget;
    /// Only what costs less is wanted.
    double limit = infinity;
    /// A step costs what the cell that it leaves does, since the route is walked the other way.
    bool flow = false;
    GoalBox box;
    /// For the bound of A*, or 0 for none.
    double least_step = 0;
    /// A cost must be less by this factor to count as less.
    double margin = 1;
  };

  /// A step that would improve a cell. A source has any `way`.
  struct Offer {
    Label label;
    Index at;
    std::uint32_t way;
  };

  [[nodiscard]] Direction way_into(Index at) const {
    return static_cast<Direction>((states_[at] & way_in_bits) >> 8U);
  }
  [[nodiscard]] Index size_of_chunk(Index first) const {
    return std::min<Index>(chunk, static_cast<Index>(layout_.size()) - first);
  }
  /// Over that of a straight step.
  [[nodiscard]] double diagonal_cost() const {
    return diagonal_ == Diagonal::never ? 2 : weighs_ ? std::numbers::sqrt2 : 1 + 0x1p-33;
  }

  void read_costs(const CellReader& reader, Cell first, std::size_t count) {
    const std::span costs(&costs_[layout_.index(first)], count);
    reader.read(first, costs);
    // Positive numbers order as their bits do, and taking 1 away puts the 0 of a closed cell last.
    using Bits =
        std::conditional_t<sizeof(Cost) == 8, std::uint64_t,
                           std::conditional_t<sizeof(Cost) == 4, std::uint32_t, std::uint8_t>>;
    Bits least = std::numeric_limits<Bits>::max();
    Bits most = 0;
    for (const Cost cost : costs) {
      least = std::min(least, static_cast<Bits>(std::bit_cast<Bits>(cost) - 1));
      most = std::max(most, std::bit_cast<Bits>(cost));
    }
    if (most == 0) return;
    least_ = std::min<double>(least_, std::bit_cast<Cost>(static_cast<Bits>(least + 1)));
    most_ = std::max<double>(most_, std::bit_cast<Cost>(most));
  }

  void find_ways(Cell first, std::size_t count) {
    // The cells above, beside and below, from the one before `first`: all ones if it is open.
    const std::size_t width = count + 2;
    open_.resize(3 * width);
    for (std::size_t line = 0; line < 3; ++line) {
      const Cost* const costs =
          &costs_[layout_.index({first.row + static_cast<std::int32_t>(line) - 1, first.col - 1})];
      Ways* const open = &open_[line * width];
      for (std::size_t i = 0; i < width; ++i) open[i] = costs[i] > 0 ? 0xFF : 0;
    }
    const Ways* const above = open_.data();
    const Ways* const beside = above + width;
    const Ways* const below = beside + width;
    const Ways cuts = diagonal_ == Diagonal::strict ? 0 : 0xFF;
    State* const states = &states_[layout_.index(first)];
    for (std::size_t i = 0; i < count; ++i) {
      const Ways up = above[i + 1];
      const Ways down = below[i + 1];
      const Ways left = beside[i];
      const Ways right = beside[i + 2];
      states[i] = static_cast<Ways>(
          (up & bit_of(Direction::up)) | (down & bit_of(Direction::down)) |
          (left & bit_of(Direction::left)) | (right & bit_of(Direction::right)) |
          (above[i] & ((up & left) | cuts) & bit_of(Direction::up_left)) |
          (below[i + 2] & ((down & right) | cuts) & bit_of(Direction::down_right)) |
          (above[i + 2] & ((up & right) | cuts) & bit_of(Direction::up_right)) |
          (below[i] & ((down & left) | cuts) & bit_of(Direction::down_left)));
    }
    if (!has_thin_walls(board_)) return;
    for (Cell at = first; State & state : std::span(states, count)) {
      state = static_cast<State>(unfenced_ways(board_, at, state, diagonal_));
      ++at.col;
    }
  }

  void use(Index at) {
    if (is_used_[at / chunk] != 0) return;
    used_.push_back(at / chunk);
    is_used_[at / chunk] = 1;
  }

  void forget_last_search() {
    for (const Index number : used_) {
      const Index first = number * chunk;
      std::fill_n(&labels_[first], size_of_chunk(first), 0);
      for (State& state : std::span(&states_[first], size_of_chunk(first))) state &= 0xFFU;
      is_used_[number] = 0;
    }
    used_.clear();
  }

  void search(const Plan& plan) {
    // Under a bound, a step toward the goal may add nothing to a key, so narrower buckets pay.
    const double width = std::max(plan.least_step > 0 ? least_ / 2 : least_, sample_.median / 16);
    if (!std::isnormal(width) || !search(plan, width)) search(plan, 0);
  }

  /// False if it gave up, since buckets of this width made it expand too many cells again.
  bool search(const Plan& plan, double width) {
    forget_last_search();
    queue_.reset(width, std::numbers::sqrt2 * (most_ + plan.least_step));
    limit_ = plan.limit;
    best_goal_ = 0;
    for (const Game::GoalCell& goal : plan.goals) {
      use(layout_.index(goal.at));
      states_[layout_.index(goal.at)] |= is_goal;
    }
    for (const Cell source : plan.sources) {
      const Offer offer{label_of(0), layout_.index(source), 0};
      accept(plan, {&offer, 1});
    }

    std::array<Index, batch> taken;
    std::array<Offer, 8 * batch + 1> offers;
    const std::span room(taken.data(), plan.least_step > 0 ? guided_batch : batch);
    // The cells that were expanded for the first time, less those that were again.
    std::int64_t credit = 1024;
    std::int64_t pending = 0;
    for (std::span<Index> cells; !(cells = queue_.take(room)).empty() && queue_.floor() < limit_;) {
      cells = still_queued(cells, credit);
      if (credit < 0 && width > 0) return false;
      const std::size_t count = diagonal_ == Diagonal::never ? relax<4>(plan, cells, offers.data())
                                                             : relax<8>(plan, cells, offers.data());
      accept(plan, std::span(offers).first(count));
      pending += std::ssize(cells) + 1;
      if (pending < 1 << 15) continue;
      plan.budget.raise_lower_bound(whole_part(std::min(queue_.floor(), limit_)));
      plan.budget.poll(std::exchange(pending, 0));
    }
    return true;
  }

  /// Drops those that have been expanded since they were last improved.
  std::span<Index> still_queued(std::span<Index> cells, std::int64_t& credit) {
    std::size_t count = 0;
    std::size_t again = 0;
    for (const Index at : cells) {
      const unsigned state = states_[at];
      states_[at] = static_cast<State>((state & ~queued) | expanded);
      cells[count] = at;
      count += static_cast<std::size_t>((state & queued) != 0);
      again += static_cast<std::size_t>((state & (queued | expanded)) == (queued | expanded));
    }
    credit += static_cast<std::int64_t>(count) - 2 * static_cast<std::int64_t>(again);
    return cells.first(count);
  }

  [[gnu::always_inline]] void prefetch(Index at) const {
    for (const Index near : {at - layout_.stride(), at, at + layout_.stride()}) {
      hwy::Prefetch(&labels_[near]);
      hwy::Prefetch(&costs_[near]);
      hwy::Prefetch(&states_[near]);
    }
  }

  /// Lists the neighbours that these cells would improve. That cannot be predicted, so it has no
  /// branch.
  template <unsigned Directions>
  std::size_t relax(const Plan& plan, std::span<const Index> cells, Offer* offers) const {
    const std::ptrdiff_t stride = layout_.stride();
    const std::ptrdiff_t entered = plan.flow ? 0 : -1;
    const double diagonal = diagonal_cost();
    const Label margin = label_of(1) - label_of(plan.margin);
    Offer* next = offers;
    // A long front is too much for the cache, so each cell's memory is fetched some turns before.
    constexpr std::size_t ahead = 6;
    for (const Index at : cells.first(std::min(ahead, cells.size()))) prefetch(at);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i + ahead < cells.size()) prefetch(cells[i + ahead]);
      const Index at = cells[i];
      const Label* const labels = &labels_[at];
      const Cost* const costs = &costs_[at];
      const double here = distance_of(*labels);
      const unsigned ways = states_[at];
#pragma GCC unroll 8
      for (unsigned way = 0; way < Directions; ++way) {
        const Cell step = offset_of(static_cast<Direction>(way));
        const std::ptrdiff_t to = step.row * stride + step.col;
        const double cost = costs[to & entered];
        const Label offer = label_of(here + (way < 4 ? cost : cost * diagonal));
        *next = {offer, at + static_cast<Index>(to), way};
        next += static_cast<unsigned>(offer - margin > labels[to]) & ways >> way;
      }
    }
    return next - offers;
  }

  void accept(const Plan& plan, std::span<const Offer> offers) {
    const double least_diagonal = plan.least_step * diagonal_cost();
    for (const auto [label, at, way] : offers) {
      if (label <= labels_[at]) continue;
      use(at);
      labels_[at] = label;
      const unsigned state = states_[at];
      states_[at] = static_cast<State>((state & ~way_in_bits) | way << 8U | queued);
      double key = distance_of(label);
      if (plan.least_step > 0)
        key += plan.box.bound(layout_.cell(at), plan.least_step, least_diagonal);
      if (key >= limit_) continue;
      if ((state & is_goal) != 0) [[unlikely]] {
        limit_ = key / plan.margin;
        best_goal_ = at;
      } else {
        queue_.push(at, key);
      }
    }
  }

  const Board& board_;
  Layout layout_;
  Diagonal diagonal_;
  bool weighs_;
  CostWidth width_;
  CostSample sample_;
  /// No open cell's cost lies outside these.
  double least_ = max_cost;
  double most_ = 0;
  ZeroedArray<Cost> costs_;
  ZeroedArray<State> states_;
  ZeroedArray<Label> labels_;
  /// The chunks that the last search wrote to.
  std::vector<Index> used_;
  std::vector<std::uint8_t> is_used_;
  std::vector<Ways> open_;
  Buckets queue_;
  double limit_ = infinity;
  /// 0, which is in the border, until one is reached.
  Index best_goal_ = 0;
};

}  // namespace

std::unique_ptr<CostSearch> make_cost_search(const Board& board, Diagonal diagonal, bool weighs,
                                             Budget& budget) {
  const CellReader reader(board, weighs);
  const auto make = [&]<class Cost>(Cost /*kind*/) -> std::unique_ptr<CostSearch> {
    return std::make_unique<BucketSearch<Cost>>(board, diagonal, weighs, reader, budget);
  };
  if (reader.width() == CostWidth::half_byte) return make(std::uint8_t{});
  return reader.width() == CostWidth::full ? make(double{}) : make(float{});
}

}  // namespace carom::terrain
