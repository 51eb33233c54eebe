// Small whole costs in four directions, by Dial's buckets. A step costs what the cell that it
// enters does, so the first neighbour to reach a cell gives it its best route: the cell is closed
// then, queued just once, and needs no stored distance.
#include <algorithm>
#include <limits>
#include <vector>

#include "solve/terrain/search.hpp"

namespace carom::terrain {
namespace {

/// A cell is one word. From the top: closed, goal, two bits for the way in, and its cost less 1.
template <class Word, unsigned CostBits>
class WholeSearch final : public Search {
 public:
  WholeSearch(const Board& board, Budget& budget) : board_(board), layout_(board) {
    const Charge fits(budget, layout_.size() * sizeof(Word));
    cells_ = ZeroedArray<Word>(layout_.size());
    std::ranges::fill(cells_, wall);
    const CellReader reader(board, true);
    Ticker ticker(budget, 1 << 20);
    for (std::int32_t row = 0; row < board.rows(); ++row) {
      read(reader, {row, 0}, board.cols());
      ticker.tick(board.cols());
    }
  }

  [[nodiscard]] std::size_t bytes() const override { return cells_.size() * sizeof(Word); }

  bool update(Cell at) override {
    const CellReader reader(board_, true);
    if (reader.width() > (CostBits == 4 ? CostWidth::half_byte : CostWidth::byte)) return false;
    forget_last_query();
    read(reader, at, 1);
    return true;
  }

  Answer find(const Query& query) override {
    forget_last_query();
    start_ = query.start;
    for (const Game::GoalCell& goal : query.goals)
      cells_[goals_.emplace_back(layout_.index(goal.at))] |= is_goal;
    cells_[layout_.index(start_)] |= closed;
    ring_[0].push_back(layout_.index(start_));
    best_ = unlimited;

    std::int64_t pending = 0;
    std::size_t idle = 0;
    // Whatever is reached from a bucket costs more than it.
    for (now_ = 0; now_ + 1 < best_ && idle < ring_.size(); ++now_) {
      std::vector<Index>& bucket = ring_[static_cast<std::size_t>(now_) % ring_.size()];
      idle = bucket.empty() ? idle + 1 : 0;
      for (std::size_t done = 0; done < bucket.size(); done += batch) {
        expand(std::span(bucket).subspan(done, std::min(batch, bucket.size() - done)));
      }
      pending += std::ssize(bucket) + 1;
      bucket.clear();
      if (pending < 1 << 17) continue;
      query.budget.raise_lower_bound(now_ + 1);
      query.budget.poll(std::exchange(pending, 0));
    }
    if (best_ == unlimited) return std::nullopt;
    return traced(query, layout_, best_goal_,
                  [&](Index at) { return static_cast<Direction>(cells_[at] >> CostBits & 3U); });
  }

 private:
  static constexpr Word cost_mask = (1U << CostBits) - 1;
  static constexpr Word is_goal = 4U << CostBits;
  static constexpr Word closed = 8U << CostBits;
  /// No other cell has all its bits set, once the goals are forgotten.
  static constexpr Word wall = std::numeric_limits<Word>::max();
  static constexpr std::size_t batch = 256;

  void read(const CellReader& reader, Cell first, std::size_t count) {
    const std::span cells(&cells_[layout_.index(first)], count);
    reader.read(first, cells);
    // That makes a wall of 0, too.
    for (Word& cell : cells) --cell;
  }

  void forget_last_query() {
    if (goals_.empty()) return;
    for (const Index at : goals_) cells_[at] &= ~is_goal;
    goals_.clear();
    for (std::vector<Index>& bucket : ring_) bucket.clear();
    clear_marks(board_, layout_, start_, cells_.data(),
                [](Word cell) -> Word { return cell == wall ? wall : cell & cost_mask; });
  }

  void expand(std::span<const Index> from) {
    Word* const cells = cells_.data();
    const std::array<Index, 4> offsets{0 - layout_.stride(), layout_.stride(), 0U - 1U, 1};
    std::array<Index, 4 * batch + 1> fresh;
    std::size_t count = 0;
    // Whether a neighbour is new cannot be predicted, so each is written down, and then kept or
    // not.
    for (const Index at : from) {
#pragma GCC unroll 4
      for (unsigned way = 0; way < offsets.size(); ++way) {
        const Index to = at + offsets[way];
        const unsigned cell = cells[to];
        const auto is_new = static_cast<unsigned>(cell < closed);
        cells[to] = static_cast<Word>(cell | (-is_new & (closed | way << CostBits)));
        fresh[count] = to;
        count += is_new;
      }
    }
    const std::int64_t next = now_ + 1;
    for (const Index at : std::span(fresh).first(count)) {
      const unsigned cell = cells[at];
      const std::int64_t cost = next + (cell & cost_mask);
      ring_[static_cast<std::size_t>(cost) % ring_.size()].push_back(at);
      if ((cell & is_goal) != 0 && cost < best_) [[unlikely]] {
        best_ = cost;
        best_goal_ = at;
      }
    }
  }

  const Board& board_;
  Layout layout_;
  ZeroedArray<Word> cells_;
  /// By the cost from the start, modulo its size.
  std::array<std::vector<Index>, 2U << CostBits> ring_;
  Cell start_;
  /// Of the last query, until it is forgotten.
  std::vector<Index> goals_;
  /// The bucket that is being expanded.
  std::int64_t now_ = 0;
  std::int64_t best_ = unlimited;
  Index best_goal_ = 0;
};

}  // namespace

std::unique_ptr<Search> make_whole_search(const Board& board, Budget& budget) {
  const CostWidth width = CellReader(board, true).width();
  if (width == CostWidth::half_byte)
    return std::make_unique<WholeSearch<std::uint8_t, 4>>(board, budget);
  if (width == CostWidth::byte)
    return std::make_unique<WholeSearch<std::uint16_t, 8>>(board, budget);
  return nullptr;
}

}  // namespace carom::terrain
