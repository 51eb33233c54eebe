// A best route crosses a run of bare slices once if it lies between the ends, and otherwise goes no
// further than its first. So the search can run on a strip in which each run is one slice long.
#include <algorithm>
#include <bit>

#include "model/bit_kernels.hpp"
#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "solve/walk/cell_search.hpp"

namespace carom::walk {
namespace {

constexpr std::array closed_tiles{Tile::wall, Tile::bedrock, Tile::pit};

class ShortStrip {
 public:
  explicit ShortStrip(const Query& query)
      : query_(query),
        is_upright_(query.board.rows() > query.board.cols()),
        along_(is_upright_ ? &Cell::row : &Cell::col),
        kept_(query.budget),
        marks_(query.budget),
        marks_before_(query.budget) {
    const Board& board = query.board;
    const std::int32_t length = std::max(board.rows(), board.cols());
    marks_.resize(static_cast<std::size_t>(length) / 64 + 1);
    const auto keep = [&](Cell at) {
      for (const std::int32_t slice : {at.*along_, std::min(at.*along_ + 1, length - 1)})
        marks_[slice / 64] |= std::uint64_t{1} << slice % 64;
    };
    for (const Cell at : {Cell{}, query.start, query.goals.front().at}) keep(at);
    for (const Tile tile : closed_tiles) {
      for_each_bit(BoardPlanes::tiles(board, tile).words(),
                   [&](std::uint64_t index) { keep(cell_at(board, static_cast<Spot>(index))); });
    }
    for (std::int32_t first = 0; first < length; first += 64) {
      marks_before_.push_back(static_cast<std::int32_t>(kept_.size()));
      for (std::uint64_t rest = marks_[first / 64]; rest != 0; rest &= rest - 1)
        kept_.push_back(first + std::countr_zero(rest));
    }
  }

  Answer solve(Answer (*search)(const Query&)) const {
    const Board board = shortened_board();
    const Cell goal = query_.goals.front().at;
    const std::array goals{Game::GoalCell{shortened(goal), 1}};
    const Cell start = shortened(query_.start);
    const std::int64_t saved = manhattan(query_.start, goal) - manhattan(start, goals[0].at);
    if (saved >= query_.max_moves) return std::nullopt;
    Answer path = search({board, start, goals, query_.minimize,
                          query_.max_moves == unlimited ? unlimited : query_.max_moves - saved,
                          query_.max_breaks, query_.want, query_.budget, query_.scratch});
    if (!path) return std::nullopt;
    path->moves += saved;
    if (query_.want == Want::route) path->route = lengthened(*path, start, goals[0].at);
    return path;
  }

 private:
  [[nodiscard]] Cell shortened(Cell at) const {
    std::int32_t& slice = at.*along_;
    slice = marks_before_[slice / 64] + std::popcount(marks_[slice / 64] & low_bits(slice % 64));
    return at;
  }

  [[nodiscard]] Board shortened_board() const {
    const Board& whole = query_.board;
    Board board = is_upright_ ? Board(std::ssize(kept_), whole.cols())
                              : Board(whole.rows(), std::ssize(kept_));
    Ticker ticker(query_.budget, 1 << 14);
    for (const Tile tile : closed_tiles) {
      for_each_bit(BoardPlanes::tiles(whole, tile).words(), [&](std::uint64_t index) {
        board.set_tile(shortened(cell_at(whole, static_cast<Spot>(index))), tile);
        ticker.tick();
      });
    }
    return board;
  }

  /// Each run between the ends is crossed as soon as it is entered.
  [[nodiscard]] Route lengthened(const Path& path, Cell at, Cell goal) const {
    Route route = blank_route(query_, path.moves);
    const auto [first, last] = std::minmax({at.*along_, goal.*along_});
    auto next = route.begin();
    for (const Move move : path.route) {
      at = neighbour(at, move.direction);
      const std::int32_t slice = at.*along_;
      const bool crosses =
          is_vertical(move.direction) == is_upright_ && slice > first && slice < last;
      next = std::fill_n(next, crosses ? kept_[slice + 1] - kept_[slice] : 1, move);
    }
    return route;
  }

  const Query& query_;
  bool is_upright_;
  std::int32_t Cell::* along_;
  /// The slices that hold an end or are not bare, and the one after each.
  BudgetVector<std::int32_t> kept_;
  /// The same as bits, and how many come before each word of those.
  BudgetVector<std::uint64_t> marks_;
  BudgetVector<std::int32_t> marks_before_;
};

}  // namespace

bool is_bare_strip(const Query& query) {
  std::int64_t closed = 0;
  for (const Tile tile : closed_tiles) closed += query.board.count(tile);
  return 4 * closed < std::max(query.board.rows(), query.board.cols()) &&
         24 * closed < cell_count(query.board) && query.goals.size() == 1 && is_strip(query);
}

Answer on_shortened_strip(const Query& query, Answer (*search)(const Query&)) {
  return ShortStrip(query).solve(search);
}

}  // namespace carom::walk
