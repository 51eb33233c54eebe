// The parts of validate(), for readers that know where in a file each thing stands.
// Each throws Error with no location.
#pragma once

#include <cstddef>
#include <string_view>

#include "carom/level.hpp"

namespace carom {

void check_piece_name(std::string_view name);

/// Checks a piece against the board and against the pieces before it.
void check_piece(const Level& level, std::size_t index);

/// A goal for a named piece needs that piece.
void check_goal(const Level& level, const Goal& goal);

/// Checks that the rules suit the pieces and the board.
void check_rules(const Level& level);

}  // namespace carom
