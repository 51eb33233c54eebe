#include "formats/ends.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "model/checks.hpp"
#include "model/terrain.hpp"

namespace carom {

void set_ends(Level& level, std::optional<Cell> start, std::optional<Cell> goal) {
  if (start) {
    if (level.pieces.size() > 1) {
      throw Error(fmt::format("only a level with one piece can be given a start, and this has {}",
                              level.pieces.size()));
    }
    level.pieces.resize(1);
    level.pieces[0].at = *start;
  }
  if (goal) {
    const auto differ = [](const Goal& a, const Goal& b) { return a.piece != b.piece; };
    if (std::ranges::adjacent_find(level.goals, differ) != level.goals.end()) level.goals.clear();
    level.goals.resize(1);
    level.goals[0].at = *goal;
  }
}

void validate_map(const Level& level) {
  static_cast<void>(level.settings.with_defaults());
  check_terrain(level);
  if (level.pieces.empty() && level.goals.empty()) return;
  for (std::size_t piece = 0; piece < level.pieces.size(); ++piece) check_piece(level, piece);
  for (const Goal& goal : level.goals) {
    // The start that is still to come will have the default name.
    const bool awaits_start = level.pieces.empty() && goal.piece == default_piece;
    check_goal(level, awaits_start ? Goal{goal.at} : goal);
  }
  check_rules(level);
}

}  // namespace carom
