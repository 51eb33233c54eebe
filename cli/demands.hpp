// --moves, --no-traps and --unique, which analyze, repair and generate share.
#pragma once

#include <string_view>

#include "carom/analyze.hpp"
#include "command.hpp"

namespace carom::cli {

/// Reads "N", "A..B", "A.." or "..B" into the demands. Throws Error.
void parse_moves(std::string_view text, Demands& demands);

/// `demands` must live as long as the command.
void add_demand_options(Command& command, Demands& demands);

}  // namespace carom::cli
