#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/level.hpp"

namespace carom {

struct Move {
  Direction direction = Direction::up;
  /// An index into Level::pieces; 0 under `tilt`, which moves them all.
  std::uint8_t piece = 0;

  friend constexpr auto operator<=>(const Move&, const Move&) = default;
};

using Route = std::vector<Move>;

/// "DLURD" for one piece and for `tilt`; "red:U blue:L" for several pieces. Diagonal steps
/// are 7, 9, 1 and 3, as on a keypad.
[[nodiscard]] std::string format_route(const Level& level, const Route& route);

/// Reads what format_route writes, in either case, with any spaces or commas between moves.
/// Throws Error, whose column is the place in `text`.
[[nodiscard]] Route parse_route(const Level& level, std::string_view text);

/// What came of playing a route, up to its first bad move.
struct Replay {
  /// Every move was legal and the last one won.
  bool won = false;
  /// The first move that is not allowed, counting from 1. A move after the win is not.
  std::optional<std::int64_t> bad_move;
  /// Why the route does not win.
  std::string reason;

  std::int64_t moves = 0;
  std::int64_t breaks = 0;
  std::int64_t distance = 0;
  /// In the order that they broke.
  std::vector<Cell> broken;
  /// Where each of Level::pieces ends.
  std::vector<Cell> pieces;
  /// The moves in which a block moved.
  std::int64_t pushes = 0;
  /// Where the blocks end, in reading order.
  std::vector<Cell> blocks;
  /// As Result::cost.
  double cost = 0;
};

/// Plays a route by the plain rules. O(cells travelled). Throws Error for an invalid level.
[[nodiscard]] Replay replay(const Level& level, const Route& route);

/// A piece on a cell during a route. Move 0 is the start.
struct Visit {
  std::int64_t move = 0;
  Cell at;
  std::uint8_t piece = 0;

  friend bool operator==(const Visit&, const Visit&) = default;
};

/// Each piece's start, then every cell entered or jumped to, in order, up to the first bad move.
/// O(cells travelled). Throws Error for an invalid level.
[[nodiscard]] std::vector<Visit> trace(const Level& level, const Route& route);

}  // namespace carom
