// Costs within a few hundred times of each other, with no stored distances. Cells are expanded in
// exact order, so the first straight step on to a cell is the best of its kind and beats any later
// diagonal one, and the first diagonal step is the best of those. A cell is queued at most twice.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>
#include <tuple>
#include <vector>

#include "model/terrain.hpp"
#include "solve/terrain/search.hpp"

namespace carom::terrain {
namespace {

constexpr unsigned fraction_bits = 16;

struct Arrival {
  double cost;
  Index at;
  /// How far into its bucket the cost lies.
  std::uint16_t fraction;
  Direction way;
};

/// Sorts the arrivals of one bucket. Ties fall the same way with every library.
class BucketSorter {
 public:
  /// A cost must be less by the factor `margin` to count as less.
  std::span<const Arrival> sort(std::span<const Arrival> arrivals, double margin) {
    // By counting, into about a bin each. That leaves little for insertion to do.
    const unsigned bits = std::min<unsigned>(std::bit_width(arrivals.size()), fraction_bits);
    const unsigned shift = fraction_bits - bits;
    firsts_.assign((1U << bits) + 1, 0);
    std::uint32_t* const firsts = firsts_.data();
    for (const Arrival& arrival : arrivals) ++firsts[(arrival.fraction >> shift) + 1];
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    if (sorted_.size() < arrivals.size()) sorted_.resize(2 * arrivals.size());
    const std::span sorted(sorted_.data(), arrivals.size());
    for (const Arrival& arrival : arrivals) sorted[firsts[arrival.fraction >> shift]++] = arrival;

    std::size_t shifts = 0;
    for (std::size_t next = 1; next < sorted.size() && shifts <= 8 * sorted.size(); ++next) {
      const double cost = sorted[next].cost * margin;
      if (sorted[next - 1].cost <= cost) continue;
      const Arrival arrival = sorted[next];
      std::size_t hole = next;
      for (; hole > 0 && sorted[hole - 1].cost > cost; --hole) sorted[hole] = sorted[hole - 1];
      sorted[hole] = arrival;
      shifts += next - hole;
    }
    if (shifts > 8 * sorted.size()) {
      std::ranges::sort(sorted, {},
                        [](const Arrival& a) { return std::tuple(a.cost, a.at, a.way); });
    }
    return sorted;
  }

 private:
  std::vector<std::uint32_t> firsts_;
  std::vector<Arrival> sorted_;
};

/// The steps to those of a cell's neighbours that have no bit, among nine that go down each column.
struct FreeSteps {
  std::array<Direction, 8> ways;
  std::size_t count;
};
constexpr auto free_steps = [] {
  std::array<FreeSteps, 512> table{};
  for (unsigned taken = 0; taken < table.size(); ++taken) {
    for (const Direction way : eight_directions) {
      const auto bit = static_cast<unsigned>(3 * offset_of(way).col + offset_of(way).row + 4);
      if ((taken >> bit & 1U) == 0) table[taken].ways[table[taken].count++] = way;
    }
  }
  return table;
}();

class ArrivalSearch final : public Search {
 public:
  ArrivalSearch(const Board& board, Diagonal diagonal, Budget& budget)
      : board_(board), layout_(board), diagonal_(diagonal) {
    const Charge fits(budget, layout_.size());
    cells_ = ZeroedArray<std::uint8_t>(layout_.size());
    std::ranges::fill(cells_, wall);
    const CellReader reader(board, true);
    std::vector<double> costs(std::min(board.cols(), 4096));
    Ticker ticker(budget, 1 << 18);
    for (Cell at; at.row < board.rows() && suits_costs(); ++at.row) {
      for (at.col = 0; at.col < board.cols(); at.col += static_cast<int>(costs.size())) {
        read(reader, at,
             std::span(costs).first(std::min<std::size_t>(costs.size(), board.cols() - at.col)));
      }
      ticker.tick(board.cols());
    }
  }

  [[nodiscard]] bool suits_costs() const { return least_ > 0x1p-1000 && buckets() <= 512; }
  [[nodiscard]] std::size_t bytes() const override { return cells_.size(); }

  bool update(Cell at) override {
    forget_last_query();
    double cost = 0;
    read(CellReader(board_, true), at, {&cost, 1});
    return suits_costs();
  }

  Answer find(const Query& query) override {
    forget_last_query();
    const CellReader reader(board_, true);
    const double width = this->width();
    ring_.resize(std::bit_ceil(static_cast<std::size_t>(buckets())));
    start_ = query.start;
    for (const Game::GoalCell& goal : query.goals)
      cells_[goals_.emplace_back(layout_.index(goal.at))] |= is_goal;
    ring_[0].push_back({.at = layout_.index(start_)});

    // Sums with diagonal steps often tie but for their last digit, and are not worth sorting.
    const double margin = diagonal_ == Diagonal::never ? 1 : 1 + 0x1p-48;
    std::int64_t pending = 0;
    std::size_t idle = 0;
    for (std::uint64_t now = 0; idle < ring_.size(); ++now) {
      std::vector<Arrival>& bucket = ring_[static_cast<std::size_t>(now) & (ring_.size() - 1)];
      idle = bucket.empty() ? idle + 1 : 0;
      if (bucket.empty()) continue;
      std::span<const Arrival> rest = sorter_.sort(still_open(bucket), margin);
      pending += std::ssize(bucket);
      bucket.clear();
      while (!rest.empty()) {
        const std::span<const Arrival> part = rest.first(std::min(batch, rest.size()));
        rest = rest.subspan(part.size());
        const Index goal = diagonal_ == Diagonal::never    ? expand<Diagonal::never>(part)
                           : diagonal_ == Diagonal::strict ? expand<Diagonal::strict>(part)
                                                           : expand<Diagonal::always>(part);
        if (goal != 0) {
          return traced(query, layout_, goal,
                        [&](Index at) { return static_cast<Direction>(cells_[at] & 7U); });
        }
        enqueue(part, reader, (1U << fraction_bits) / width);
      }
      if (pending < 1 << 16) continue;
      query.budget.raise_lower_bound(whole_part(static_cast<double>(now) * width));
      query.budget.poll(std::exchange(pending, 0));
    }
    return std::nullopt;
  }

 private:
  // A cell's low three bits are the way in. Two more say which steps on to it are now of no use.
  static constexpr std::uint8_t no_diagonal = 0x10;
  static constexpr std::uint8_t no_straight = 0x20;
  static constexpr std::uint8_t is_goal = 0x08;
  static constexpr std::uint8_t closed = 0x40 | no_straight | no_diagonal;
  static constexpr std::uint8_t wall = 0x80 | closed;
  static constexpr std::size_t batch = 128;

  /// Of a bucket: a power of 2, so that nothing is rounded, and one that every step leaves.
  [[nodiscard]] double width() const {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(least_) >> 52U << 52U);
  }
  [[nodiscard]] double buckets() const { return most_ * std::numbers::sqrt2 / width() + 3; }

  void read(const CellReader& reader, Cell first, std::span<double> costs) {
    reader.read(first, costs);
    std::uint8_t* const cells = &cells_[layout_.index(first)];
    // Positive numbers order as their bits do, and taking 1 away puts the 0 of a closed cell last.
    std::uint64_t least = std::bit_cast<std::uint64_t>(least_) - 1;
    auto most = std::bit_cast<std::uint64_t>(most_);
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const auto bits = std::bit_cast<std::uint64_t>(costs[i]);
      cells[i] = bits == 0 ? wall : 0;
      least = std::min(least, bits - 1);
      most = std::max(most, bits);
    }
    least_ = std::bit_cast<double>(least + 1);
    most_ = std::bit_cast<double>(most);
  }

  void forget_last_query() {
    if (goals_.empty()) return;
    for (const Index at : goals_) cells_[at] &= ~is_goal;
    goals_.clear();
    for (std::vector<Arrival>& bucket : ring_) bucket.clear();
    clear_marks(board_, layout_, start_, cells_.data(),
                [](std::uint8_t cell) -> std::uint8_t { return cell == wall ? wall : 0; });
  }

  std::span<const Arrival> still_open(std::span<Arrival> arrivals) const {
    if (diagonal_ == Diagonal::never) return arrivals;
    const std::uint8_t* const cells = cells_.data();
    std::size_t count = 0;
    for (const Arrival arrival : arrivals) {
      arrivals[count] = arrival;
      count += static_cast<std::size_t>(cells[arrival.at] < closed);
    }
    return arrivals.first(count);
  }

  /// Closes these cells, and lists the steps on from them. Returns the first goal among them, or 0.
  template <Diagonal Steps>
  Index expand(std::span<const Arrival> arrivals) {
    const std::ptrdiff_t stride = layout_.stride();
    std::uint8_t* const cells = cells_.data();
    std::size_t count = 0;
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
      // Three rows of three cells, with the leftmost in the low byte.
      static_assert(std::endian::native == std::endian::little);
      constexpr std::uint32_t sides = 0x010001;
      constexpr std::uint32_t middle = 0x000100;
      constexpr std::uint32_t corners = sides * no_diagonal;
      constexpr std::uint32_t reached = no_straight | no_diagonal;
      std::uint8_t* const left = cells + arrivals[i].at - 1;
      std::uint32_t own = 0;
      std::memcpy(&own, left, sizeof own);
      if ((own & middle * closed) == middle * closed) continue;

      // Marks a row beside, and returns a bit for each of its cells that a step need not go to.
      const auto step_to = [&](std::uint8_t* row) {
        std::uint32_t beside = 0;
        std::memcpy(&beside, row, sizeof beside);
        // A wall's top bit, moved down by 3, is no_diagonal.
        const std::uint32_t barred =
            Steps == Diagonal::strict
                ? (own >> 3U | (beside >> 11U & no_diagonal) * sides) & corners
            : Steps == Diagonal::never ? corners
                                       : 0;
        const std::uint32_t marked = beside | middle * reached | (corners & ~barred);
        std::memcpy(row, &marked, sizeof marked);
        return ((beside | barred) & corners) | (beside >> 1U & middle * no_diagonal);
      };
      // On the narrowest boards a word runs on into the next row, so they are written in order.
      const std::uint32_t above = step_to(left - stride);
      const std::uint32_t marked =
          own | sides * reached | middle * (closed | static_cast<unsigned>(arrivals[i].way));
      std::memcpy(left, &marked, sizeof marked);
      if ((own & middle * is_goal) != 0) return arrivals[i].at;
      const std::uint32_t taken =
          above | (own & sides * no_straight) | step_to(left + stride) << 2U;

      const FreeSteps& free =
          free_steps[(taken >> 4U & 07U) | (taken >> 9U & 070U) | (taken >> 14U & 0700U)];
      std::memcpy(&ways_[count], free.ways.data(), free.ways.size());
      std::memset(&origins_[count], static_cast<int>(i), free.ways.size());
      count += free.count;
    }
    step_count_ = count;
    return 0;
  }

  /// Queues the steps that expand() has listed.
  void enqueue(std::span<const Arrival> from, const CellReader& reader, double scale) {
    struct Step {
      Index offset;
      Spot spot_offset;
      double length;
    };
    std::array<Step, 8> steps;
    std::ranges::transform(eight_directions, steps.begin(), [&](Direction way) {
      return Step{layout_.offset(way), index_of(board_, offset_of(way)),
                  is_diagonal(way) ? std::numbers::sqrt2 : 1};
    });
    const std::size_t count = step_count_;
    std::array<Spot, batch> starts;
    for (std::size_t i = 0; i < from.size(); ++i)
      starts[i] = index_of(board_, layout_.cell(from[i].at));
    std::array<Spot, 8 * batch> spots;
    for (std::size_t i = 0; i < count; ++i)
      spots[i] = starts[origins_[i]] + steps[static_cast<std::size_t>(ways_[i])].spot_offset;
    std::array<double, 8 * batch> costs;
    reader.gather({spots.data(), count}, costs.data());

    std::vector<Arrival>* const ring = ring_.data();
    const std::size_t mask = ring_.size() - 1;
    for (std::size_t i = 0; i < count; ++i) {
      const Arrival& last = from[origins_[i]];
      const Direction way = ways_[i];
      const Step& step = steps[static_cast<std::size_t>(way)];
      const double cost = last.cost + costs[i] * step.length;
      const auto place = static_cast<std::int64_t>(cost * scale);
      ring[static_cast<std::size_t>(place >> fraction_bits) & mask].emplace_back(
          cost, last.at + step.offset, static_cast<std::uint16_t>(place), way);
    }
  }

  const Board& board_;
  Layout layout_;
  Diagonal diagonal_;
  /// No open cell's cost lies outside these.
  double least_ = max_cost;
  double most_ = 0;
  ZeroedArray<std::uint8_t> cells_;
  std::vector<std::vector<Arrival>> ring_;
  BucketSorter sorter_;
  /// The steps that expand() lists, and for each the number in the batch of the cell that it
  /// leaves.
  std::array<Direction, 8 * batch> ways_{};
  std::array<std::uint8_t, 8 * batch> origins_{};
  std::size_t step_count_ = 0;
  Cell start_;
  /// Of the last query, until it is forgotten.
  std::vector<Index> goals_;
};

}  // namespace

std::unique_ptr<Search> make_arrival_search(const Board& board, Diagonal diagonal, Budget& budget) {
  auto search = std::make_unique<ArrivalSearch>(board, diagonal, budget);
  if (!search->suits_costs()) search.reset();
  return search;
}

}  // namespace carom::terrain
