// Jump point search (Harabor and Grastien), on the bits of the rows and of the columns.
//
// Among routes that tie, only those that take their diagonal steps first are tried. Such a route
// turns only at jump points, so those are all that A* needs to queue.
#include <algorithm>

#include "model/bit_kernels.hpp"
#include "model/tiles.hpp"
#include "solve/slide/transpose.hpp"
#include "solve/terrain/heap.hpp"
#include "solve/terrain/jump_lanes.hpp"
#include "solve/terrain/search.hpp"

namespace carom::terrain {
namespace {

using Place = JumpLanes::Place;
using Length = std::uint64_t;

// Their ratio is a convergent of the square root of 2, so routes of under a billion diagonal steps
// compare exactly as they should. No route on any board overflows.
constexpr Length straight_length = 1'311'738'121;
constexpr Length diagonal_length = 1'855'077'841;

template <bool Strict>
class JumpPoints final : public JumpSearch {
 public:
  JumpPoints(const Board& board, Budget& budget)
      : board_(board),
        rows_(board.rows(), board.cols(), diagonal),
        cols_(board.cols(), board.rows(), diagonal) {
    const CellReader reader(board, false);
    const std::int64_t cells = cell_count(board);
    std::vector<std::uint64_t> closed(static_cast<std::size_t>((cells + 63) / 64 + 1));
    for (std::int64_t first = 0; first < cells; first += 64) {
      closed[static_cast<std::size_t>(first / 64)] =
          reader.closed_from(first) &
          low_bits(static_cast<std::size_t>(std::min<std::int64_t>(cells - first, 64)));
    }
    fill(rows_, closed, board.rows(), board.cols());
    budget.poll();
    fill(cols_,
         slide::transposed(closed, board.rows(), board.cols(), cells - board.count(Tile::floor)),
         board.cols(), board.rows());
    counts_ = rows_.count(rows_.place(0, 0), rows_.place(board.rows() - 1, board.cols() - 1));
  }

  [[nodiscard]] static std::size_t bytes_for(const Board& board) {
    return JumpLanes::bytes_for(board.rows(), board.cols()) +
           JumpLanes::bytes_for(board.cols(), board.rows());
  }
  [[nodiscard]] std::size_t bytes() const override { return bytes_for(board_); }
  [[nodiscard]] bool has_diagonal_steps() const override { return !Strict || counts_.squares > 0; }
  [[nodiscard]] bool is_noisy() const override { return counts_.jump_points * 4 > counts_.open; }

  bool update(Cell at) override {
    const Place place = rows_.place(at.row, at.col);
    const bool is_open = type_at(board_, at).can_hold();
    if (is_open == rows_.is_open(place)) return true;
    // The cell is a corner of four squares. The other counts need not be exact.
    for (const Place side : {-rows_.stride(), rows_.stride()}) {
      for (const Place along : {-1, 1}) {
        if (rows_.is_open(place + side) && rows_.is_open(place + along) &&
            rows_.is_open(place + side + along))
          counts_.squares += is_open ? 1 : -1;
      }
    }
    rows_.set_open(place, is_open);
    cols_.set_open(cols_.place(at.col, at.row), is_open);
    return true;
  }

  Answer find(const Query& query) override {
    const Charge numbers(query.budget, static_cast<std::size_t>(cell_count(board_)) * sizeof(Id));
    if (numbers_.size() == 0)
      numbers_ = ZeroedArray<Id>(static_cast<std::size_t>(cell_count(board_)));
    begin(query);
    Charge memory;
    for (std::int64_t expanded = 1; !next_.empty() || !heap_.empty(); ++expanded) {
      const Id id = take();
      if (nodes_[id].is_goal) return route_to(id, query.budget);
      if (std::exchange(nodes_[id].is_closed, true)) continue;
      expand(id);
      if (expanded % 256 != 0) continue;
      query.budget.raise_lower_bound(static_cast<std::int64_t>(key_ / straight_length));
      query.budget.poll(256);
      memory = {};
      memory = Charge(query.budget, 2 * nodes_.size() * sizeof(Node));
    }
    return std::nullopt;
  }

 private:
  using Id = std::uint32_t;
  static constexpr Diagonal diagonal = Strict ? Diagonal::strict : Diagonal::always;

  /// It is reached from its parent by diagonal steps and then straight ones.
  struct Node {
    Length length;
    Cell at;
    Id parent;
    /// The last step, as rows and columns. The start has none.
    std::int8_t down;
    std::int8_t across;
    bool is_closed;
    bool is_goal;
  };

  /// A cell that jumps set out from.
  struct Origin {
    Cell at;
    Place in_rows;
    Place in_cols;
    Length length;
    Id parent;
  };

  static void fill(JumpLanes& lanes, const std::vector<std::uint64_t>& closed, std::int32_t count,
                   std::int32_t length) {
    for (std::int32_t lane = 0; lane < count; ++lane) {
      for (std::int32_t along = 0; along < length; along += 64) {
        const std::int64_t first = std::int64_t{lane} * length + along;
        const std::uint64_t* const word = &closed[static_cast<std::size_t>(first / 64)];
        const std::uint64_t bits = word[0] >> first % 64 | word[1] << 1U << (63 - first % 64);
        lanes.open(lanes.place(lane, along), ~bits & low_bits(length - along));
      }
    }
    lanes.find_stops(lanes.place(0, 0), lanes.place(count - 1, length - 1));
  }

  void begin(const Query& query) {
    for (const Node& node : std::span(nodes_).first(goals_)) {
      const Place in_rows = rows_.place(node.at.row, node.at.col);
      const Place in_cols = cols_.place(node.at.col, node.at.row);
      rows_.find_stops(in_rows, in_rows);
      cols_.find_stops(in_cols, in_cols);
    }
    goals_ = 0;
    nodes_.clear();
    heap_.clear();
    next_.clear();
    for (const Game::GoalCell& goal : query.goals) {
      node_at(goal.at).is_goal = true;
      ++goals_;
      rows_.add_stop(rows_.place(goal.at.row, goal.at.col));
      cols_.add_stop(cols_.place(goal.at.col, goal.at.row));
    }
    box_ = GoalBox(query.goals);
    key_ = 0;
    reach(query.start, 0, 0, 0, 0);
  }

  /// A number left by an earlier query is known by pointing at another cell's node, or at none.
  Node& node_at(Cell at) {
    Id& id = numbers_[index_of(board_, at)];
    if (id >= nodes_.size() || nodes_[id].at != at) {
      id = static_cast<Id>(nodes_.size());
      nodes_.push_back({.length = ~Length{0}, .at = at});
    }
    return nodes_[id];
  }

  [[nodiscard]] bool is_goal(Cell at) const {
    const Id id = numbers_[index_of(board_, at)];
    return id < goals_ && nodes_[id].at == at;
  }

  void reach(Cell at, Length length, Id parent, int down, int across) {
    Node& node = node_at(at);
    if (length >= node.length) return;
    node = {length,
            at,
            parent,
            static_cast<std::int8_t>(down),
            static_cast<std::int8_t>(across),
            false,
            node.is_goal};
    const auto id = static_cast<Id>(&node - nodes_.data());
    const Length key = length + box_.bound(at, straight_length, diagonal_length);
    if (key == key_) {
      next_.push_back(id);
    } else {
      heap_.push({key, id});
    }
  }

  Id take() {
    if (next_.empty()) {
      key_ = heap_.top().key;
      return heap_.pop().id;
    }
    const Id id = next_.back();
    next_.pop_back();
    return id;
  }

  /// One of `Down` and `Across` is 0.
  template <int Down, int Across>
  [[gnu::always_inline]] void jump_straight(const Origin& from) {
    const JumpLanes& lanes = Down == 0 ? rows_ : cols_;
    const Place start = Down == 0 ? from.in_rows : from.in_cols;
    const Place stop = lanes.next_stop<Down + Across>(start);
    if (!lanes.is_open(stop)) return;
    const auto cells = static_cast<std::int32_t>((stop - start) * (Down + Across));
    reach({from.at.row + Down * cells, from.at.col + Across * cells},
          from.length + cells * straight_length, from.parent, Down, Across);
  }

  [[nodiscard]] bool is_open(const Origin& from, int down, int across) const {
    return rows_.is_open(from.in_rows + down * rows_.stride() + across);
  }

  /// Under `always`: having come diagonally, a route may turn round the end of a wall.
  [[nodiscard]] bool turns_back_across(const Origin& at, int down, int across) const {
    return !is_open(at, 0, -across) && is_open(at, down, -across);
  }
  [[nodiscard]] bool turns_back_down(const Origin& at, int down, int across) const {
    return !is_open(at, -down, 0) && is_open(at, -down, across);
  }

  /// Jumps straight from each cell of the diagonal, with no node for that cell.
  template <int Down, int Across>
  void jump_diagonally(Origin at) {
    while (is_open(at, Down, Across) &&
           (!Strict || (is_open(at, Down, 0) && is_open(at, 0, Across)))) {
      at.at = {at.at.row + Down, at.at.col + Across};
      at.in_rows += Down * rows_.stride() + Across;
      at.in_cols += Across * cols_.stride() + Down;
      at.length += diagonal_length;
      if ((box_.contains(at.at) && is_goal(at.at)) ||
          (!Strict && (turns_back_across(at, Down, Across) || turns_back_down(at, Down, Across)))) {
        reach(at.at, at.length, at.parent, Down, Across);
        return;
      }
      jump_straight<0, Across>(at);
      jump_straight<Down, 0>(at);
    }
  }

  /// Having come straight, and toward one side of that way.
  template <int Down, int Across, int Side>
  [[gnu::always_inline]] void turn(const Origin& at) {
    constexpr int side_down = Down == 0 ? Side : 0;
    constexpr int side_across = Down == 0 ? 0 : Side;
    if constexpr (Strict) {
      if (!is_open(at, side_down, side_across) ||
          is_open(at, side_down - Down, side_across - Across))
        return;
      jump_straight<side_down, side_across>(at);
    } else if (is_open(at, side_down, side_across)) {
      return;
    }
    jump_diagonally<Down + side_down, Across + side_across>(at);
  }

  template <int Down, int Across>
  void go_on(const Origin& at) {
    if constexpr (Down == 0 || Across == 0) {
      jump_straight<Down, Across>(at);
      turn<Down, Across, -1>(at);
      turn<Down, Across, 1>(at);
    } else {
      jump_straight<0, Across>(at);
      jump_straight<Down, 0>(at);
      jump_diagonally<Down, Across>(at);
      if (turns_back_across(at, Down, Across)) jump_diagonally<Down, -Across>(at);
      if (turns_back_down(at, Down, Across)) jump_diagonally<-Down, Across>(at);
    }
  }

  void set_out(const Origin& at) {
    jump_straight<-1, 0>(at);
    jump_straight<1, 0>(at);
    jump_straight<0, -1>(at);
    jump_straight<0, 1>(at);
    jump_diagonally<-1, -1>(at);
    jump_diagonally<-1, 1>(at);
    jump_diagonally<1, -1>(at);
    jump_diagonally<1, 1>(at);
  }

  void expand(Id id) {
    static constexpr std::array by_last_step{
        &JumpPoints::go_on<-1, -1>, &JumpPoints::go_on<-1, 0>, &JumpPoints::go_on<-1, 1>,
        &JumpPoints::go_on<0, -1>,  &JumpPoints::set_out,      &JumpPoints::go_on<0, 1>,
        &JumpPoints::go_on<1, -1>,  &JumpPoints::go_on<1, 0>,  &JumpPoints::go_on<1, 1>};
    const Node& node = nodes_[id];
    const Origin at{node.at, rows_.place(node.at.row, node.at.col),
                    cols_.place(node.at.col, node.at.row), node.length, id};
    (this->*by_last_step[3 * (node.down + 1) + node.across + 1])(at);
  }

  [[nodiscard]] Route route_to(Id goal, Budget& budget) const {
    const auto gap_to = [&](const Node& node) {
      const Cell from = nodes_[node.parent].at;
      return Cell{node.at.row - from.row, node.at.col - from.col};
    };
    std::size_t moves = 0;
    for (const Node* node = &nodes_[goal]; node->length > 0; node = &nodes_[node->parent]) {
      moves += std::max(std::abs(gap_to(*node).row), std::abs(gap_to(*node).col));
    }
    const Charge fits(budget, moves * sizeof(Move));
    Route route(moves);
    auto next = route.rbegin();
    for (const Node* node = &nodes_[goal]; node->length > 0; node = &nodes_[node->parent]) {
      const auto [down, across] = gap_to(*node);
      const Direction vertical = down < 0 ? Direction::up : Direction::down;
      const Direction horizontal = across < 0 ? Direction::left : Direction::right;
      const std::int32_t excess = std::abs(down) - std::abs(across);
      next = std::fill_n(next, std::abs(excess), Move{excess > 0 ? vertical : horizontal});
      const Direction left = down < 0 ? Direction::up_left : Direction::down_left;
      const Direction right = down < 0 ? Direction::up_right : Direction::down_right;
      next = std::fill_n(next, std::min(std::abs(down), std::abs(across)),
                         Move{across < 0 ? left : right});
    }
    return route;
  }

  const Board& board_;
  JumpLanes rows_;
  JumpLanes cols_;
  JumpLanes::Counts counts_;
  /// The goals come first.
  std::vector<Node> nodes_;
  std::size_t goals_ = 0;
  /// For each cell, its node.
  ZeroedArray<Id> numbers_;
  GoalBox box_;
  Heap<Length> heap_;
  /// The key of the node that is being expanded, and the nodes that tie with it.
  Length key_ = 0;
  std::vector<Id> next_;
};

}  // namespace

std::unique_ptr<JumpSearch> make_jump_search(const Board& board, Diagonal diagonal,
                                             Budget& budget) {
  const Charge fits(
      budget, JumpPoints<true>::bytes_for(board) + static_cast<std::size_t>(cell_count(board) / 4));
  if (diagonal == Diagonal::strict) return std::make_unique<JumpPoints<true>>(board, budget);
  return std::make_unique<JumpPoints<false>>(board, budget);
}

}  // namespace carom::terrain
