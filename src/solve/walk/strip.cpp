// Fewest breaks and then fewest moves on a long, narrow board, with no queue. A sweep goes along it
// a slice at a time, and improves each slice from the two beside it. Where that lets a slice
// improve the one behind, the sweep steps back.
#include <algorithm>
#include <array>
#include <utility>

#include "model/board_planes.hpp"
#include "solve/walk/cell_grid.hpp"
#include "solve/walk/cell_search.hpp"

namespace carom::walk {
namespace {

constexpr std::int32_t widest_strip = 12;

/// Breaks in the high half, and moves in the low.
using Key = std::uint64_t;
/// Two of them still add up without overflow.
constexpr Key no_key = Key{1} << 62U;
/// What entering a cell adds, by its state in a CellGrid.
constexpr std::array<Key, 4> key_of_state{1, (Key{1} << 32U) + 1, no_key, no_key};

class StripSweep {
 public:
  explicit StripSweep(const Query& query)
      : query_(query),
        grid_(query, CellGrid::closed),
        is_upright_(query.board.rows() > query.board.cols()),
        length_(std::max(query.board.rows(), query.board.cols())),
        width_(std::min(query.board.rows(), query.board.cols())),
        along_(is_upright_ ? width_ : 1),
        across_(is_upright_ ? 1 : length_),
        keys_(query.budget, static_cast<std::size_t>(length_ + 2) * width_) {}

  /// False if it stepped back so often that another search would be quicker.
  bool run(Answer& answer) {
    const Cell start = oriented(query_.start);
    ends_ = {start.row, start.row};
    std::fill_n(slice(start.row - 1), 3 * width_, no_key);
    slice(start.row)[start.col] = 0;
    static_cast<void>(improve(start.row, 1, width_));

    Pacer pacer(query_, Minimize::breaks, 1 << 14);
    for (;;) {
      // Every key is exact for routes within the slices so far. Any other leaves by one of the
      // ends.
      const std::array<Key, 2> onward{least_at(ends_[0], 0), least_at(ends_[1], length_ - 1)};
      const std::size_t end = onward[0] < onward[1] ? 0 : 1;
      const auto [best, goal] = best_goal();
      const auto breaks = static_cast<std::int64_t>(std::min(best, onward[end]) >> 32U);
      if (breaks > query_.max_breaks) return true;
      if (best <= onward[end]) {
        answer = {.moves = static_cast<std::uint32_t>(best), .breaks = breaks};
        if (query_.want == Want::route) answer->route = route_to(goal, answer->moves);
        return true;
      }
      if (!extend(end)) return false;
      pacer.tick(stint, breaks);
    }
  }

 private:
  static constexpr std::ptrdiff_t stint = 256;

  /// As its slice, and its place across that.
  [[nodiscard]] Cell oriented(Cell at) const { return is_upright_ ? at : Cell{at.col, at.row}; }
  [[nodiscard]] Key* slice(std::ptrdiff_t number) const {
    return keys_.data() + (number + 1) * width_;
  }
  [[nodiscard]] Key price(std::ptrdiff_t number, std::ptrdiff_t place) const {
    return key_of_state[grid_.data()[number * along_ + place * across_] >> 6U];
  }

  [[nodiscard]] Key least_at(std::ptrdiff_t number, std::ptrdiff_t last) const {
    return number == last ? no_key : *std::min_element(slice(number), slice(number + 1));
  }

  [[nodiscard]] std::pair<Key, Cell> best_goal() const {
    std::pair<Key, Cell> best{no_key, {}};
    for (const Game::GoalCell& goal : query_.goals) {
      const Cell at = oriented(goal.at);
      if (at.row >= ends_[0] && at.row <= ends_[1])
        best = std::min(best, {slice(at.row)[at.col], at});
    }
    return best;
  }

  /// Returns whether the slice can now improve the one that lies `back` from it.
  [[gnu::always_inline]] bool improve(std::ptrdiff_t number, std::ptrdiff_t back,
                                      std::ptrdiff_t width) {
    Key* const own = slice(number);
    std::array<Key, widest_strip> prices;
    Key key = no_key;
    for (std::ptrdiff_t place = 0; place < width; ++place) {
      prices[place] = price(number, place);
      const Key beside = std::min(own[place - width], own[place + width]);
      const Key from_beside = std::min(own[place], beside + prices[place]);
      own[place] = key = std::min(from_beside, key + prices[place]);
    }
    const std::ptrdiff_t behind = std::clamp(number + back, ends_[0], ends_[1]);
    const Key* const theirs = slice(behind);
    bool improves = false;
    for (std::ptrdiff_t place = width - 1; place >= 0; --place) {
      own[place] = key = std::min(own[place], key + prices[place]);
      improves |= key + price(behind, place) < theirs[place];
    }
    return improves;
  }

  /// Takes in more slices at one end.
  bool extend(std::size_t end) {
    const std::ptrdiff_t ahead = end == 0 ? -1 : 1;
    const std::ptrdiff_t first = ends_[end] + ahead;
    ends_[end] = std::clamp<std::ptrdiff_t>(ends_[end] + ahead * stint, 0, length_ - 1);
    const std::ptrdiff_t past = ends_[end] + ahead;
    std::fill(slice(std::min(first, past)), slice(std::max(first, past) + 1), no_key);
    // Random boards take up to three steps for each slice.
    credit_ += 8 * stint;
    switch (width_) {
      case 2:
        return sweep<2>(first, past, ahead);
      case 3:
        return sweep<3>(first, past, ahead);
      case 4:
        return sweep<4>(first, past, ahead);
      default:
        return sweep<0>(first, past, ahead);
    }
  }

  /// A `Width` of 0 stands for any.
  template <std::ptrdiff_t Width>
  bool sweep(std::ptrdiff_t number, std::ptrdiff_t past, std::ptrdiff_t ahead) {
    std::int64_t credit = credit_;
    for (; number != past && credit >= 0; --credit) {
      const bool steps_back = improve(number, -ahead, Width > 0 ? Width : width_);
      if constexpr (Width == 0) {
        number += ahead * (1 - 2 * static_cast<int>(steps_back));
      } else if (steps_back) [[unlikely]] {
        // On the narrowest strips that is rare, and a branch lets the slices overlap in time.
        number -= ahead;
      } else {
        number += ahead;
      }
    }
    credit_ = credit;
    return credit >= 0;
  }

  /// The neighbour with the least key is on a best route, since the step costs the same from each.
  [[nodiscard]] Route route_to(Cell goal, std::int64_t moves) const {
    constexpr std::array upright{Direction::down, Direction::up, Direction::right, Direction::left};
    constexpr std::array lying{Direction::right, Direction::left, Direction::down, Direction::up};
    const std::array<Direction, 4> ways = is_upright_ ? upright : lying;
    const std::array<std::ptrdiff_t, 4> offsets{-width_, width_, -1, 1};
    constexpr std::array<std::ptrdiff_t, 4> shifts{0, 0, -1, 1};
    Route route = blank_route(query_, moves);
    std::ptrdiff_t place = goal.col;
    const Key* at = slice(goal.row) + place;
    for (std::size_t move = route.size(); move-- > 0;) {
      // Off the side, it looks at the cell itself. The way rides in the low bits, to spare a
      // branch.
      const Key lower = std::min(at[-static_cast<int>(place > 0)] << 1U,
                                 at[static_cast<int>(place + 1 < width_)] << 1U | 1U);
      const Key along = std::min(at[-width_] << 1U, at[width_] << 1U | 1U);
      const std::size_t side =
          (std::min(lower, along) & 1U) + 2 * static_cast<std::size_t>(lower < along);
      route[move].direction = ways[side];
      at += offsets[side];
      place += shifts[side];
    }
    return route;
  }

  const Query& query_;
  CellGrid grid_;
  bool is_upright_;
  // These are narrower than a Key, so that the compiler knows that a store to one leaves them be.
  std::int32_t length_;
  std::int32_t width_;
  /// What a step along the strip, and across it, adds to an index of the grid.
  std::int32_t along_;
  std::int32_t across_;
  /// Slice by slice. Those just past the ends have no keys.
  ZeroedArray<Key> keys_;
  /// The first slice so far, and the last.
  std::array<std::ptrdiff_t, 2> ends_{};
  std::int64_t credit_ = 0;
};

}  // namespace

bool is_strip(const Query& query) {
  constexpr std::int32_t shortest = 1024;
  constexpr std::size_t most_goals = 64;
  const Board& board = query.board;
  const std::int32_t length = std::max(board.rows(), board.cols());
  // The whole board is unpacked, which a short query would not repay.
  const auto is_far = [&](const auto& goal) {
    return manhattan(query.start, goal.at) > length / 32;
  };
  return std::min(board.rows(), board.cols()) <= widest_strip && length >= shortest &&
         query.goals.size() <= most_goals && std::ranges::all_of(query.goals, is_far) &&
         !has_thin_walls(board) &&
         std::cmp_less(cell_count(board), query.budget.memory_left() / (2 * sizeof(Key)));
}

Answer dig_along_strip(const Query& query) {
  Answer answer;
  const bool is_settled = StripSweep(query).run(answer);
  if (!is_settled) answer = dig_on_cells(query);
  return answer;
}

}  // namespace carom::walk
