// From the bytes that a terminal sends to what the player means.
#pragma once

#include <cstddef>
#include <cstdint>

#include "carom/board.hpp"

namespace carom::cli::playing {

enum class Action : std::uint8_t {
  none,
  move,
  choose_piece,
  next_piece,
  previous_piece,
  undo,
  restart,
  hint,
  next_level,
  previous_level,
  /// Enter, which goes on from a level that is won.
  proceed,
  quit,
};

struct Key {
  Action action = Action::none;
  Direction direction = Direction::up;
  /// From 0.
  std::size_t piece = 0;
};

/// An escape sequence may arrive in parts, so this keeps what it has seen of one.
class KeyReader {
 public:
  [[nodiscard]] Key take(char byte);

 private:
  enum class State : std::uint8_t { plain, escape, sequence };
  State state_ = State::plain;
};

}  // namespace carom::cli::playing
