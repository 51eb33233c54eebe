#include "baseline.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <vector>

#include "model/geometry.hpp"

namespace carom::bench {
namespace {

constexpr int side = 16;
constexpr std::size_t cells = side * side;
constexpr std::size_t most_moves = 48;
constexpr std::array<int, 4> strides{-side, side, -1, 1};

/// A cell for each robot, the goal's first.
using Robots = std::array<std::uint8_t, 8>;

class Visited {
 public:
  bool insert(const Robots& robots) {
    if (2 * ++size_ > slots_.size()) {
      std::vector<std::uint64_t> old(2 * slots_.size());
      old.swap(slots_);
      for (const std::uint64_t key : old) slot_for(key) = key;
    }
    const auto key = std::bit_cast<std::uint64_t>(robots);
    std::uint64_t& slot = slot_for(key);
    const bool is_new = slot == 0;
    size_ -= is_new ? 0 : 1;
    slot = key;
    return is_new;
  }

 private:
  std::uint64_t& slot_for(std::uint64_t key) {
    std::size_t at = key * 0x9E3779B97F4A7C15ULL >> (std::countl_zero(slots_.size()) + 1);
    while (slots_[at] != 0 && slots_[at] != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(256);
  std::size_t size_ = 0;
};

class AStar {
 public:
  explicit AStar(const Level& level)
      : count_(level.pieces.size()), for_any_(level.goals.at(0).piece == "any") {
    find_stops(level.board);
    find_bounds(static_cast<int>(index_of(level.board, level.goals[0].at)));
    for (std::size_t robot = 0; robot < count_; ++robot) {
      start_[robot] = index_of(level.board, level.pieces[robot].at);
      if (level.pieces[robot].name == level.goals[0].piece) std::swap(start_[0], start_[robot]);
    }
  }

  std::int64_t run() {
    if (bound(start_) == 0) return 0;
    push(start_, 0);
    for (std::size_t total = 0; total < most_moves; ++total) {
      // Nearest to the goal first.
      for (std::size_t left = 1; left < open_[total].size();) {
        std::vector<Robots>& bucket = open_[total][left];
        if (bucket.empty()) {
          bucket.shrink_to_fit();
          ++left;
          continue;
        }
        const Robots robots = bucket.back();
        bucket.pop_back();
        if (!visited_.insert(robots)) continue;
        if (expand(robots, total - left + 1)) return static_cast<std::int64_t>(total);
        left = std::max<std::size_t>(1, left - 1);
      }
    }
    throw std::runtime_error("the baseline found no route");
  }

 private:
  void find_stops(const Board& board) {
    for (const Direction way : all_directions) {
      const auto index = static_cast<std::size_t>(way);
      for (std::size_t order = 0; order < cells; ++order) {
        const auto cell =
            static_cast<std::uint32_t>(strides[index] < 0 ? order : cells - 1 - order);
        const Cell at{static_cast<int>(cell / side), static_cast<int>(cell % side)};
        const bool blocked = board.thin_wall(at, way) || !board.contains(neighbour(at, way));
        stops_[cell][index] = blocked ? cell : stops_[cell + strides[index]][index];
      }
    }
  }

  void find_bounds(int goal) {
    bounds_.fill(most_moves);
    bounds_[goal] = 0;
    std::vector<int> queue{goal};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int from = queue[next];
      for (std::size_t way = 0; way < strides.size(); ++way) {
        for (int cell = from; cell != stops_[from][way];) {
          cell += strides[way];
          if (bounds_[cell] != most_moves) continue;
          bounds_[cell] = bounds_[from] + 1;
          queue.push_back(cell);
        }
      }
    }
  }

  [[nodiscard]] std::size_t bound(const Robots& robots) const {
    std::uint8_t least = bounds_[robots[0]];
    for (std::size_t robot = 1; for_any_ && robot < count_; ++robot) {
      least = std::min(least, bounds_[robots[robot]]);
    }
    return least;
  }

  [[nodiscard]] int slide(const Robots& robots, std::size_t mover, std::size_t way) const {
    const int from = robots[mover];
    int to = stops_[from][way];
    for (std::size_t other = 0; other < count_; ++other) {
      const int at = robots[other];
      const bool in_line = way >= 2 || (at - from) % side == 0;
      const bool between = strides[way] > 0 ? from < at && at <= to : to <= at && at < from;
      if (in_line && between) to = at - strides[way];
    }
    return to;
  }

  /// Says whether a move wins.
  bool expand(const Robots& robots, std::size_t moves) {
    for (std::size_t mover = 0; mover < count_; ++mover) {
      for (std::size_t way = 0; way < strides.size(); ++way) {
        Robots child = robots;
        child[mover] = slide(robots, mover, way);
        if (child[mover] == robots[mover]) continue;
        if (bound(child) == 0) return true;
        push(child, moves);
      }
    }
    return false;
  }

  void push(Robots robots, std::size_t moves) {
    const std::size_t first = for_any_ ? 0 : 1;
    for (std::size_t end = count_; end > first + 1; --end) {
      for (std::size_t at = first; at + 1 < end; ++at) {
        const std::uint8_t low = std::min(robots[at], robots[at + 1]);
        robots[at + 1] = std::max(robots[at], robots[at + 1]);
        robots[at] = low;
      }
    }
    const std::size_t left = bound(robots);
    if (moves + left >= most_moves) return;
    std::vector<std::vector<Robots>>& buckets = open_[moves + left];
    if (buckets.size() <= left) buckets.resize(left + 1);
    buckets[left].push_back(robots);
  }

  std::size_t count_;
  bool for_any_;
  Robots start_{};
  std::array<std::array<std::uint8_t, 4>, cells> stops_{};
  std::array<std::uint8_t, cells> bounds_{};
  /// By moves plus bound, then by bound.
  std::array<std::vector<std::vector<Robots>>, most_moves> open_;
  Visited visited_;
};

}  // namespace

std::int64_t plain_a_star(const Level& level) { return AStar(level).run(); }

}  // namespace carom::bench
