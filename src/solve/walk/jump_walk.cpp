// Jump point search in four directions. Among routes that tie, only those that take their vertical
// steps as early as they can are tried. Such a route leaves a row only where it could not have done
// so a cell sooner, and those places are all that A* needs to queue.
#include "solve/walk/jump_walk.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <queue>

#include "model/bit_kernels.hpp"
#include "model/board_planes.hpp"
#include "model/geometry.hpp"

namespace carom::walk {
namespace {

class JumpWalk {
 public:
  JumpWalk(const Query& query, const BarredCells& barred)
      : query_(query),
        barred_(barred),
        rows_(query.board.rows()),
        cols_(query.board.cols()),
        target_(query.start),
        pacer_(query, Minimize::moves, 1 << 16),
        queue_({}, BudgetVector<Node>(query.budget)),
        visits_(query.budget) {}

  std::optional<Answer> run() && {
    const Cell source = query_.goals.front().at;
    const std::int64_t left = manhattan(source, target_);
    queue_.push({left, left, source, source, every_way});
    while (!queue_.empty() && queue_.top().bound <= query_.max_moves) {
      node_ = queue_.top();
      queue_.pop();
      // A route that ties may go on in other ways.
      Visit& first = visits_.try_emplace(node_.at, Visit{node_.bound, node_.parent}).first->second;
      if (node_.at == target_) return Answer(path());
      if (node_.bound > first.bound) continue;
      const unsigned ways = node_.ways & ~first.ways;
      first.ways |= ways;
      if (!expand(ways)) return std::nullopt;
    }
    return Answer();
  }

 private:
  /// It is reached from its parent by vertical steps and then horizontal ones.
  struct Node {
    /// No route through it is shorter.
    std::int64_t bound;
    /// Among ties, the nearest to the target goes first.
    std::int64_t moves_left;
    Cell at;
    Cell parent;
    /// A bit for each Direction in which to go on.
    unsigned ways;

    friend auto operator<=>(const Node&, const Node&) = default;
  };

  struct Visit {
    std::int64_t bound;
    Cell parent;
    /// Those that have been gone on in.
    unsigned ways = 0;
  };

  static constexpr unsigned every_way = 0xF;
  static constexpr unsigned bit_of(Direction way) { return 1U << static_cast<unsigned>(way); }

  /// 64 cells from this one on.
  [[nodiscard, gnu::always_inline]] std::uint64_t barred(Direction way, std::int32_t row,
                                                         std::int32_t col) const {
    const auto bit = static_cast<std::uint64_t>(std::int64_t{row} * cols_ + col);
    const std::uint64_t* const word = barred_[static_cast<std::size_t>(way)] + bit / 64;
    return word[0] >> bit % 64 | word[1] << 1U << (63 - bit % 64);
  }
  [[nodiscard]] bool has_row(std::int32_t row) const { return row >= 0 && row < rows_; }

  /// Whether it has done more, for the moves that it has gained, than other searches would have.
  [[nodiscard]] bool is_wasteful() const {
    return nodes_ > 64 + most_moves_ / 16 || words_ > 4096 + 8 * (node_.bound + rows_);
  }

  /// False if it gave up.
  bool expand(unsigned ways) {
    most_moves_ = std::max(most_moves_, node_.bound - node_.moves_left);
    if ((ways & bit_of(Direction::right)) != 0) scan<Direction::right>(node_.at);
    if ((ways & bit_of(Direction::left)) != 0) scan<Direction::left>(node_.at);
    for (const Direction way : {Direction::up, Direction::down}) {
      if ((ways & bit_of(way)) == 0) continue;
      for (Cell at = neighbour(node_.at, way);
           has_row(at.row) && (barred(way, at.row, at.col) & 1U) == 0; at = neighbour(at, way)) {
        if (at == target_) reach(at, 0);
        const std::int64_t nodes = nodes_;
        const std::int32_t left = scan<Direction::left>(at);
        const std::int32_t right = scan<Direction::right>(at);
        if (nodes_ == nodes && right - left < 64)
          at = neighbour(at, way, rows_alike({at.row, left}, right - left + 1, way));
        count_words(1);
        if (is_wasteful()) return false;
      }
    }
    return !is_wasteful();
  }

  /// Goes along the row until a jump point, which it queues, or until the way is barred. Returns
  /// the last column that it looked at.
  template <Direction Way>
  std::int32_t scan(Cell from) {
    constexpr bool rightward = Way == Direction::right;
    const std::int32_t row = from.row;
    const std::int32_t last = rightward ? cols_ - 1 : 0;
    for (std::int32_t col = from.col; col != last; count_words(1)) {
      // A word holds this cell and those ahead of it.
      const std::int32_t count = std::min(std::abs(last - col), 63);
      const std::int32_t first = rightward ? col : col - count;
      const auto turns = [&](Direction side) -> std::uint64_t {
        const std::int32_t beside = neighbour(from, side).row;
        if (!has_row(beside)) return 0;
        const std::uint64_t no_turn = barred(side, beside, first);
        return ~no_turn &
               ((rightward ? no_turn << 1U : no_turn >> 1U) | barred(Way, beside, first));
      };
      const std::uint64_t closed = barred(Way, row, first);
      const std::uint64_t up = turns(Direction::up);
      const std::uint64_t down = turns(Direction::down);
      std::uint64_t stops = closed | up | down;
      if (row == target_.row && target_.col >= first && target_.col <= first + count)
        stops |= std::uint64_t{1} << (target_.col - first);
      stops &= low_bits(count) << (rightward ? 1 : 0);
      if (stops != 0) {
        const int stop = rightward ? std::countr_zero(stops) : 63 - std::countl_zero(stops);
        if ((closed >> stop & 1U) == 0) {
          reach({row, first + stop}, bit_of(Way) | (up >> stop & 1U) * bit_of(Direction::up) |
                                         (down >> stop & 1U) * bit_of(Direction::down));
        }
        return first + stop;
      }
      col += rightward ? count : -count;
    }
    return last;
  }

  /// How many of the next rows would scan just as this one did, over `count` cells from `first`.
  std::int32_t rows_alike(Cell first, std::int32_t count, Direction way) {
    const std::int32_t down = is_forward(way) ? 1 : -1;
    if (!has_row(first.row - down)) return 0;
    // A scan looks at the rows beside its own, so the last row that is alike must still be scanned.
    std::int32_t most = std::min(down > 0 ? rows_ - 1 - first.row : first.row, 256);
    if (const std::int32_t gap = (target_.row - first.row) * down; gap > 0)
      most = std::min(most, gap);
    const std::uint64_t mask = low_bits(count);
    for (const Direction plane : all_directions) {
      if (plane != Direction::up && barred_[static_cast<std::size_t>(plane)] == barred_[0])
        continue;
      const std::uint64_t own = barred(plane, first.row, first.col);
      const auto is_alike = [&](std::int32_t ahead) {
        return ((barred(plane, first.row + ahead * down, first.col) ^ own) & mask) == 0;
      };
      if (!is_alike(-1)) return 0;
      std::int32_t alike = 0;
      while (alike < most && is_alike(alike + 1)) ++alike;
      most = alike;
      count_words(alike / 4);
    }
    return std::max(most - 1, 0);
  }

  void count_words(std::int64_t words) {
    words_ += words;
    pacer_.tick(words, node_.bound);
  }

  void reach(Cell at, unsigned ways) {
    const std::int64_t moves = node_.bound - node_.moves_left + manhattan(node_.at, at);
    const std::int64_t left = manhattan(at, target_);
    queue_.push({moves + left, left, at, node_.at, ways});
    ++nodes_;
    count_words(1);
  }

  [[nodiscard]] Path path() const {
    Path path{.moves = node_.bound};
    if (query_.want == Want::count) return path;
    path.route = blank_route(query_, path.moves);
    auto next = path.route.begin();
    for (Cell at = target_; next != path.route.end();) {
      const Cell to = visits_.at(at).parent;
      next = std::fill_n(next, std::abs(to.col - at.col),
                         Move{to.col < at.col ? Direction::left : Direction::right});
      next = std::fill_n(next, std::abs(to.row - at.row),
                         Move{to.row < at.row ? Direction::up : Direction::down});
      at = to;
    }
    return path;
  }

  const Query& query_;
  BarredCells barred_;
  std::int32_t rows_;
  std::int32_t cols_;
  Cell target_;
  Pacer pacer_;
  std::priority_queue<Node, BudgetVector<Node>, std::greater<>> queue_;
  std::map<Cell, Visit, std::less<>, BudgetAllocator<std::pair<const Cell, Visit>>> visits_;
  /// The one that is being expanded.
  Node node_{};
  /// The work so far, and the most moves to any node that was expanded.
  std::int64_t nodes_ = 0;
  std::int64_t words_ = 0;
  std::int64_t most_moves_ = 0;
};

}  // namespace

std::optional<BarredCells> barred_by_walls(const Board& board) {
  if (has_thin_walls(board) || board.count(Tile::bedrock) + board.count(Tile::pit) > 0 ||
      board.count(Tile::wall) == 0) {
    return std::nullopt;
  }
  const std::uint64_t* const walls = BoardPlanes::tiles(board, Tile::wall).words().data();
  return BarredCells{walls, walls, walls, walls};
}

bool has_straight_walls(const Board& board) {
  constexpr std::int64_t samples = 61;
  const std::int64_t cols = board.cols();
  const std::int64_t span = cell_count(board) - cols - 64;
  if (span <= 0) return false;
  std::int64_t corners = 0;
  for (const Tile tile : {Tile::wall, Tile::bedrock, Tile::pit}) {
    const BitPlane& plane = BoardPlanes::tiles(board, tile);
    for (std::int64_t sample = 0; sample < samples; ++sample) {
      const std::int64_t first = span * (2 * sample + 1) / (2 * samples);
      const std::uint64_t edges = bits_from(plane, first) ^ bits_from(plane, first + cols);
      corners += std::popcount((edges ^ edges >> 1U) & low_bits(63));
    }
  }
  return corners <= samples;
}

std::optional<Answer> walk_by_jumps(const Query& query, const BarredCells& barred) {
  return JumpWalk(query, barred).run();
}

}  // namespace carom::walk
