#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/board.hpp"

namespace carom {

inline constexpr std::size_t max_pieces = 32;
inline constexpr std::size_t max_blocks = 255;

enum class Rules : std::uint8_t { slide, walk, dig, curling, tilt };
enum class Arrive : std::uint8_t { stop, touch };
enum class Edge : std::uint8_t { wall, fall, wrap };
enum class Minimize : std::uint8_t { moves, breaks, distance, pushes, cost };
/// Which goal cells must hold a piece: one, every one, or every one after all are shifted alike.
enum class Win : std::uint8_t { any, all, shape };
/// A block goes one cell ahead of the piece, or slides away while the piece stays.
enum class Push : std::uint8_t { shove, kick };
/// A diagonal step needs both ways round the corner to be open, or only the cell that it enters.
enum class Diagonal : std::uint8_t { never, strict, always };

/// How a level is played. What is left unset takes the default of the rules.
struct Settings {
  std::optional<Rules> rules;
  std::optional<Arrive> arrive;
  std::optional<Edge> edge;
  std::optional<Minimize> minimize;
  std::optional<std::int64_t> max_moves;
  std::optional<std::int64_t> max_breaks;
  std::optional<bool> must_turn;
  std::optional<Win> win;
  std::optional<Push> push;
  std::optional<Diagonal> diagonal;

  /// Sets one by the key and value that a level file uses, such as ("rules", "dig").
  /// Throws Error for an unknown key or value.
  void set(std::string_view key, std::string_view value);
  /// One setting as a level file writes it, if it is set. Throws Error for an unknown key.
  [[nodiscard]] std::optional<std::string> get(std::string_view key) const;

  /// Takes over what `overrides` sets. A change of rules drops the earlier settings that have no
  /// meaning under the new ones.
  void override_with(const Settings& overrides);

  /// The settings in force. What stays unset has no limit, or no meaning under the rules, or
  /// is `win: any`, `push: shove` or `diagonal: never`. Throws Error for a combination with no
  /// meaning. See also settings_in_force().
  [[nodiscard]] Settings with_defaults() const;

  friend bool operator==(const Settings&, const Settings&) = default;
};

struct Piece {
  Cell at;
  /// A word of a-z, 0-9 and _, other than "any".
  std::string name = "robot";

  friend bool operator==(const Piece&, const Piece&) = default;
};

struct Goal {
  Cell at;
  /// The name of the piece that wins here, or "any". For several, give the cell several goals.
  std::string piece = "any";

  friend bool operator==(const Goal&, const Goal&) = default;
};

/// A puzzle, as plain data. One that is only a map has no pieces or goals yet.
struct Level {
  Board board;
  std::vector<Piece> pieces;
  /// Any one of them wins, unless `settings.win` says otherwise.
  std::vector<Goal> goals;
  Settings settings;
  std::string name;
  /// The user's own JSON value as text, or empty. Kept on conversion; no rule reads it.
  std::string meta;
  std::vector<Cell> blocks;
  /// Each must hold a block.
  std::vector<Cell> targets;

  /// One piece and one goal on the caller's row-major array, where nonzero is a wall. O(cells).
  /// Throws Error if either is off the board or on a wall.
  template <class Value>
  static Level from_array(const Value* walls, std::int64_t rows, std::int64_t cols, Cell start,
                          Cell goal);

  /// A `walk` on the caller's row-major array of costs, where 0 or infinity is a wall. For another
  /// layout see Board::from_costs(). O(cells). Throws Error for a bad cost, start or goal.
  template <class Value>
  static Level from_costs(const Value* costs, std::int64_t rows, std::int64_t cols, Cell start,
                          Cell goal);

  /// The order of pieces, goals, blocks and targets means nothing.
  friend bool operator==(const Level& a, const Level& b);
};

/// Throws Error, with the cause, unless the level can be played. O(pieces + goals), or O(cells)
/// with portals.
void validate(const Level& level);

/// As Settings::with_defaults(), but it also knows that a board with costs minimises those.
[[nodiscard]] Settings settings_in_force(const Level& level);

template <class Value>
Level Level::from_array(const Value* walls, std::int64_t rows, std::int64_t cols, Cell start,
                        Cell goal) {
  Level level;
  level.board = Board::from_array(walls, rows, cols);
  level.pieces.push_back({start});
  level.goals.push_back({goal});
  validate(level);
  return level;
}

template <class Value>
Level Level::from_costs(const Value* costs, std::int64_t rows, std::int64_t cols, Cell start,
                        Cell goal) {
  Level level;
  level.board = Board::from_costs(costs, rows, cols, cols, 1);
  level.settings.rules = Rules::walk;
  level.pieces.push_back({start});
  level.goals.push_back({goal});
  validate(level);
  return level;
}

}  // namespace carom
