// A level made ready to play: checked, with every default filled in.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "carom/level.hpp"
#include "carom/route.hpp"
#include "model/features.hpp"
#include "model/tiles.hpp"

namespace carom {

inline constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

struct RuleSet {
  /// Throws Error for a combination with no meaning.
  explicit RuleSet(const Settings& settings);

  [[nodiscard]] bool walking() const { return rules == Rules::walk || rules == Rules::dig; }
  [[nodiscard]] bool counts_breaks() const { return walking() || rules == Rules::curling; }
  /// Whether a search weighs a move by the wall that it breaks: to minimise those, or to cap them.
  [[nodiscard]] bool weighs_breaks() const {
    return minimize == Minimize::breaks || (walking() && minimize == Minimize::moves);
  }
  /// Every move that could be tried with so many pieces, in a fixed order.
  [[nodiscard]] std::span<const Move> moves(std::size_t pieces) const;

  Rules rules;
  Arrive arrive;
  Edge edge;
  /// Not `distance` where that is the same as `moves`, as it mostly is on foot.
  Minimize minimize;
  std::int64_t max_moves;
  std::int64_t max_breaks;
  bool must_turn;
  Win win;
  Push push;
  Diagonal diagonal;
};

/// The axes that a piece has moved along.
using Axes = std::uint8_t;
inline constexpr Axes vertical_axis = 1;
inline constexpr Axes horizontal_axis = 2;
inline constexpr Axes both_axes = 3;

constexpr Axes axis_of(Direction direction) {
  return direction <= Direction::down ? vertical_axis : horizontal_axis;
}

/// What play can change, other than cells.
struct Movers {
  Flags flags = 0;
  std::int64_t breaks = 0;
  /// The gems that are left, and the targets without a block.
  std::int64_t missing = 0;
  /// A bit for each piece that has dropped, under `tilt`. Its cell is that of the hole.
  std::uint32_t gone = 0;
  /// Kept only under `must_turn`, which allows no more pieces, and only for those with a goal.
  std::array<Axes, few_pieces> axes{};
  /// By index into Level::pieces.
  std::array<Cell, max_pieces> pieces{};

  [[nodiscard]] bool is_gone(std::size_t piece) const { return (gone >> piece & 1U) != 0; }
  [[nodiscard]] Axes axes_of(std::size_t piece) const { return axes[piece % few_pieces]; }
  /// A quicker assignment, for a game with so many pieces.
  void copy(const Movers& other, std::size_t count) {
    if (count > few_pieces) {
      *this = other;
    } else {
      std::memcpy(static_cast<void*>(this), &other,
                  offsetof(Movers, pieces) + few_pieces * sizeof(Cell));
    }
  }

  friend bool operator==(const Movers&, const Movers&) = default;
};

/// What play has made of the cells.
struct CellStates {
  /// Those that differ from the board.
  std::map<Cell, Tile> tiles;
  std::set<Cell> blocks;

  [[nodiscard]] Tile tile(const Board& board, Cell at) const {
    const auto found = tiles.find(at);
    return found != tiles.end() ? found->second : board.tile(at);
  }

  friend bool operator==(const CellStates&, const CellStates&) = default;
};

/// All that play can change.
struct Position : Movers, CellStates {
  friend bool operator==(const Position&, const Position&) = default;
};

enum class Goals : std::uint8_t { required, ignored };

/// Refers to its level, and sees later changes to that level's walls but to nothing else.
class Game {
 public:
  /// Throws Error for an invalid level. With goals ignored, play never ends.
  explicit Game(const Level& level, Goals goals = Goals::required);
  explicit Game(Level&& level, Goals goals = Goals::required) = delete;

  /// The same game under other rules, which the caller knows to suit the level.
  [[nodiscard]] Game under(const RuleSet& rules) const {
    Game other = *this;
    other.rules_ = rules;
    if (!rules.must_turn) other.start_.axes = {};
    return other;
  }

  /// The game that is left to play from a position, reached in so many moves. Its board shows the
  /// tiles as they are by then, and its caps are what remains. O(cells) if any tile has changed.
  [[nodiscard]] Game resumed(const Position& position, std::int64_t moves) const;

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] const Board& board() const { return level_->board; }
  [[nodiscard]] const RuleSet& rules() const { return rules_; }
  [[nodiscard]] std::size_t piece_count() const { return level_->pieces.size(); }

  /// Searches start here, which in a resumed game is not where level() puts the pieces.
  [[nodiscard]] const Position& start() const { return start_; }

  /// Those of the level, under the rules in force.
  [[nodiscard]] Features features() const;

  /// False if it has nothing that version 1 lacks, but for terrain, and for tiles with only `enter`
  /// and `stop`.
  [[nodiscard]] bool has_mechanics() const { return has_mechanics_; }
  /// It has costs, diagonals or `minimize: cost`, and so is a walk on a board that never changes.
  [[nodiscard]] bool has_terrain() const { return has_terrain_; }
  /// A piece wins just by arriving on its goal.
  [[nodiscard]] bool has_plain_win() const { return has_plain_win_; }

  // Each property below is false for a game with a feature that its argument does not cover.

  /// No optimal route enters a cell twice, so a search for one may forget which walls broke.
  [[nodiscard]] bool has_simple_routes() const;
  /// Every move can be taken back, whatever walls are added or removed.
  [[nodiscard]] bool is_reversible() const;
  /// What play can go on to do never depends on which walls have broken.
  [[nodiscard]] bool may_forget_broken_walls() const;
  /// Swapping the two changes nothing but their names.
  [[nodiscard]] bool interchangeable(std::size_t piece, std::size_t other) const;

  /// Some walls may break, but not all. O(rows of the table).
  [[nodiscard]] bool break_cap_binds() const;

  [[nodiscard]] std::span<const Move> moves() const { return rules_.moves(piece_count()); }

  struct GoalCell {
    Cell at;
    /// A bit for each piece that wins here.
    unsigned pieces;
  };
  /// In reading order, each cell once.
  [[nodiscard]] std::span<const GoalCell> goals() const { return goals_; }
  /// A bit for each piece that wins on this cell; 0 if it is no goal. O(log goals).
  [[nodiscard]] unsigned winners_at(Cell at) const;
  [[nodiscard]] bool has_goal(std::size_t piece) const { return (winners_ >> piece & 1U) != 0; }

  /// Whether this piece, having moved along these axes, wins by arriving on this cell.
  [[nodiscard]] bool wins(std::size_t piece, Cell at, Axes axes) const {
    return (winners_at(at) >> piece & 1U) != 0 && (!rules_.must_turn || axes == both_axes);
  }
  [[nodiscard]] bool is_won(const Movers& movers) const;

  /// In reading order.
  [[nodiscard]] std::span<const Cell> targets() const { return targets_; }
  [[nodiscard]] bool is_target(Cell at) const { return std::ranges::binary_search(targets_, at); }
  /// For a cell with a portal. O(log portals).
  [[nodiscard]] Cell other_portal(Cell at) const {
    return std::ranges::lower_bound(portals_, at, {}, &std::pair<Cell, Cell>::first)->second;
  }

 private:
  void set_up_mechanics();
  void add_goals();
  [[nodiscard]] bool makes_shape(const Movers& movers) const;

  const Level* level_;
  std::shared_ptr<const Level> changed_level_;  // Where resumed() needs a copy.
  RuleSet rules_;
  Position start_;
  std::vector<GoalCell> goals_;
  unsigned winners_ = 0;
  std::vector<Cell> targets_;
  /// Each end, in reading order, with its other.
  std::vector<std::pair<Cell, Cell>> portals_;
  bool has_mechanics_ = false;
  bool has_terrain_ = false;
  bool has_plain_win_ = true;
};

}  // namespace carom
