#include "formats/instructions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "carom/names.hpp"
#include "formats/costs.hpp"
#include "model/terrain.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

bool is_on_foot(const Settings& full) {
  return full.rules == Rules::walk || full.rules == Rules::dig;
}

bool walls_can_break(const Settings& full) {
  return (is_on_foot(full) || full.rules == Rules::curling) && full.max_breaks != 0;
}

/// On foot the cells are the moves.
bool counts_cells(const Settings& full) {
  return full.minimize == Minimize::distance && !is_on_foot(full);
}

std::string tally(std::string_view name, std::int64_t count, std::optional<std::int64_t> most) {
  return most ? fmt::format("{} {} of {}", name, count, *most) : fmt::format("{} {}", name, count);
}

bool has_gems(const Board& board) {
  bool found = false;
  for_each_tile_in_use(board,
                       [&](Tile /*tile*/, const TileType& type) { found = found || type.gem; });
  return found;
}

bool pieces_drop(const Settings& full) {
  return full.rules == Rules::tilt && full.arrive == Arrive::touch;
}

/// Under `win: all`: the goal cells that hold their piece, or the pieces that have dropped.
std::string tally_goals(const Playthrough& game, const Settings& full) {
  const Level& level = game.level();
  std::set<Cell> cells;
  std::set<std::size_t> wanted;
  std::set<std::size_t> home;
  for (const Goal& goal : level.goals) {
    cells.insert(goal.at);
    for (std::size_t piece = 0; piece < level.pieces.size(); ++piece) {
      if (goal.piece != any_piece && goal.piece != level.pieces[piece].name) continue;
      wanted.insert(piece);
      if (pieces_drop(full) ? game.is_gone(piece) : game.pieces()[piece] == goal.at)
        home.insert(piece);
    }
  }
  return pieces_drop(full) ? tally("Dropped", std::ssize(home), std::ssize(wanted))
                           : tally("Goals", std::ssize(home), std::ssize(cells));
}

/// "take every gem and reach the goal"
std::string describe_aims(const Level& level, const Settings& full) {
  std::vector<std::string_view> aims;
  if (has_gems(level.board)) aims.emplace_back("take every gem");
  if (!level.targets.empty()) aims.emplace_back("put a block on every target");
  if (level.goals.empty()) {
    // Gems or targets are all that it asks.
  } else if (full.win == Win::shape) {
    aims.emplace_back("make the shape anywhere");
  } else if (full.win == Win::all) {
    aims.emplace_back(pieces_drop(full) ? "drop every piece that has a goal, and no other"
                                        : "put a piece on every goal");
  } else if (!aims.empty()) {
    aims.emplace_back(full.arrive == Arrive::stop && !is_on_foot(full) ? "stop on the goal"
                                                                       : "reach the goal");
  }
  std::string text;
  for (std::size_t i = 0; i < aims.size(); ++i) {
    if (i > 0) text += i + 1 < aims.size() ? ", " : " and ";
    text += aims[i];
  }
  return text;
}

std::string describe_goal_alone(const Settings& full) {
  if (is_on_foot(full)) return "Walk to the goal.";
  if (full.rules == Rules::tilt) return "Tilt the board, to drop only the right piece in the goal.";
  return full.arrive == Arrive::stop ? "Slide, and come to rest on the goal."
                                     : "Slide onto the goal.";
}

}  // namespace

std::string describe_task(const Level& level) {
  const Settings full = level.settings.with_defaults();
  const std::string aims = describe_aims(level, full);
  const std::string_view verb = full.rules == Rules::tilt ? "Tilt"
                                : is_on_foot(full)        ? "Walk"
                                                          : "Slide";
  std::string text =
      aims.empty() ? describe_goal_alone(full) : fmt::format("{}, to {}.", verb, aims);
  if (is_on_foot(full) && walls_can_break(full)) text += " Stepping into a wall breaks it.";
  if (full.rules == Rules::curling) text += " A wall that stops a piece is then gone.";
  if (!level.blocks.empty() && full.push == Push::kick) text += " A block that is hit slides away.";
  return full.must_turn == true ? text + " Turn at least once." : text;
}

bool has_aim(const Level& level) {
  return !level.goals.empty() || !level.targets.empty() || has_gems(level.board);
}

bool has_choice_of_piece(const Level& level) {
  return contains(format_route(level, {Move{}}), ':');
}

std::vector<std::string> describe_tallies(const Playthrough& game) {
  const Settings full = game.level().settings.with_defaults();
  std::vector tallies{tally("Moves", std::ssize(game.route()), full.max_moves)};
  if (walls_can_break(full)) {
    tallies.push_back(tally("Breaks", std::ssize(game.broken()), full.max_breaks));
  }
  if (counts_cells(full)) tallies.push_back(tally("Cells", game.distance(), std::nullopt));
  const Level& level = game.level();
  if (has_terrain(level)) tallies.push_back("Cost " + describe_cost(game.cost()));
  if (!level.blocks.empty()) tallies.push_back(tally("Pushes", game.pushes(), std::nullopt));
  if (!level.targets.empty()) {
    const std::vector<Cell> blocks = game.blocks();
    const auto is_filled = [&](Cell at) { return std::ranges::binary_search(blocks, at); };
    tallies.push_back(tally("Targets", std::ranges::count_if(level.targets, is_filled),
                            std::ssize(level.targets)));
  }
  if (full.win == Win::all && !level.goals.empty()) tallies.push_back(tally_goals(game, full));
  if (has_gems(level.board)) tallies.push_back(tally("Gems left", game.gems_left(), std::nullopt));
  return tallies;
}

std::string describe_score(const Level& level, const Result& result) {
  const Settings full = settings_in_force(level);
  std::string text;
  if (full.minimize == Minimize::cost) return "a cost of " + describe_cost(result.cost);
  if (full.minimize == Minimize::breaks) text = counted(result.breaks, "break") + " and ";
  if (full.minimize == Minimize::pushes) {
    text = fmt::format("{} {} and ", result.pushes, result.pushes == 1 ? "push" : "pushes");
  }
  if (counts_cells(full)) text = counted(result.distance, "cell") + " and ";
  return text + counted(result.moves, "move");
}

std::string describe_score(const Playthrough& game) {
  Result so_far;
  so_far.moves = std::ssize(game.route());
  so_far.breaks = std::ssize(game.broken());
  so_far.pushes = game.pushes();
  so_far.cost = game.cost();
  so_far.distance = game.distance();
  return describe_score(game.level(), so_far);
}

}  // namespace carom
