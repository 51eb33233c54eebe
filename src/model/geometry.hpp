// Directions and cell arithmetic.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "carom/board.hpp"
#include "carom/names.hpp"

namespace carom {

inline constexpr std::array all_directions{Direction::up, Direction::down, Direction::left,
                                           Direction::right};

/// Those four, and then the diagonals. The rest of this file takes a diagonal only where it says
/// so.
inline constexpr std::array eight_directions{
    Direction::up,      Direction::down,       Direction::left,     Direction::right,
    Direction::up_left, Direction::down_right, Direction::up_right, Direction::down_left};

constexpr bool is_diagonal(Direction direction) { return direction > Direction::right; }

/// What a step adds to a cell, in any of the eight directions.
constexpr Cell offset_of(Direction direction) {
  constexpr std::array<Cell, 8> offsets{
      {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}}};
  return offsets[static_cast<std::size_t>(direction)];
}

/// One cell on, in any of the eight directions.
constexpr Cell stepped(Cell at, Direction direction) {
  return {at.row + offset_of(direction).row, at.col + offset_of(direction).col};
}

/// The two directions that make up a diagonal.
constexpr Direction vertical_part(Direction diagonal) {
  return offset_of(diagonal).row < 0 ? Direction::up : Direction::down;
}
constexpr Direction horizontal_part(Direction diagonal) {
  return offset_of(diagonal).col < 0 ? Direction::left : Direction::right;
}

constexpr bool is_vertical(Direction direction) { return direction <= Direction::down; }

/// Toward higher rows or columns.
constexpr bool is_forward(Direction direction) {
  return (static_cast<unsigned>(direction) & 1U) != 0;
}

/// Of any of the eight.
constexpr Direction opposite(Direction direction) {
  return static_cast<Direction>(static_cast<unsigned>(direction) ^ 1U);
}

/// A backslash swaps up with left and down with right; a slash swaps them the other way about.
constexpr Direction deflected(Direction direction, Slant slant) {
  return static_cast<Direction>(static_cast<unsigned>(direction) ^
                                (slant == Slant::backslash ? 2U : 3U));
}

constexpr Direction turned(Direction direction, Turn turn) {
  if (turn == Turn::none) return direction;
  if (turn <= Turn::right) return static_cast<Direction>(static_cast<unsigned>(turn) - 1);
  return deflected(direction, turn == Turn::slash ? Slant::slash : Slant::backslash);
}

constexpr Cell neighbour(Cell at, Direction direction, std::int32_t cells = 1) {
  const std::int32_t offset = is_forward(direction) ? cells : -cells;
  return is_vertical(direction) ? Cell{at.row + offset, at.col} : Cell{at.row, at.col + offset};
}

/// By Direction. The diagonals are as on a keypad.
inline constexpr std::string_view direction_letters = "UDLR7391";

/// Of any of the eight.
constexpr char letter_of(Direction direction) {
  return direction_letters[static_cast<unsigned>(direction)];
}

/// In either case.
constexpr std::optional<Direction> direction_of(char letter) {
  for (const Direction direction : all_directions) {
    if (letter == letter_of(direction) || letter == letter_of(direction) - 'A' + 'a') {
      return direction;
    }
  }
  return std::nullopt;
}

inline std::int64_t cell_count(const Board& board) {
  return std::int64_t{board.rows()} * board.cols();
}

/// A cell that may be just off the board, brought round to its other side.
inline Cell wrapped(const Board& board, Cell at) {
  const auto round = [](std::int32_t place, std::int32_t size) {
    return place < 0 ? size - 1 : place == size ? 0 : place;
  };
  return {round(at.row, board.rows()), round(at.col, board.cols())};
}

/// A cell's row-major index, which always fits in 32 bits.
using Spot = std::uint32_t;
/// Past the last cell of any board but the very largest.
inline constexpr Spot no_spot = ~Spot{0};

inline Spot index_of(const Board& board, Cell at) {
  return static_cast<std::uint32_t>(std::int64_t{at.row} * board.cols() + at.col);
}

inline Cell cell_at(const Board& board, Spot index) {
  const auto cols = static_cast<std::uint32_t>(board.cols());
  return {static_cast<std::int32_t>(index / cols), static_cast<std::int32_t>(index % cols)};
}

}  // namespace carom
