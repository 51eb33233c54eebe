#include "solve/explain.hpp"

#include <fmt/format.h>

#include <optional>

#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "solve/engine.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

std::string explain_walk(const RuleSet& rules) {
  if (rules.max_moves != unlimited) {
    const std::string breaks = rules.max_breaks == 0 || rules.max_breaks == unlimited
                                   ? ""
                                   : " and " + counted(rules.max_breaks, "break");
    return fmt::format("no route reaches the goal within {}{}", counted(rules.max_moves, "move"),
                       breaks);
  }
  if (rules.max_breaks == 0) return "the goal is walled off from the start";
  if (rules.max_breaks == unlimited) {
    return "the goal is sealed off by bedrock, pits or thin walls, which never break";
  }
  return fmt::format("no route reaches the goal within {}", counted(rules.max_breaks, "break"));
}

std::string explain_any(const RuleSet& rules) {
  if (rules.max_moves != unlimited) {
    return fmt::format("no route wins within {}", counted(rules.max_moves, "move"));
  }
  if (rules.max_breaks != unlimited) {
    return fmt::format("no route wins within {}", counted(rules.max_breaks, "break"));
  }
  return "none of the positions that play can reach is a win";
}

/// Lifts one rule after another, until the level can be won.
std::string explain_slide(const Game& game, Budget& budget) {
  RuleSet rules = game.rules();
  rules.minimize = Minimize::moves;
  const auto attempt = [&] { return run_engine(game.under(rules), budget, Want::count); };

  if (rules.max_moves != unlimited) {
    rules.max_moves = unlimited;
    if (const Result result = attempt(); result.status == Status::solved) {
      return fmt::format("the shortest route takes {}, and max_moves is {}",
                         counted(result.moves, "move"), game.rules().max_moves);
    }
  }
  if (rules.must_turn) {
    rules.must_turn = false;
    if (attempt().status == Status::solved)
      return "the robot reaches the goal only without turning";
  }
  if (rules.arrive == Arrive::stop) {
    rules.arrive = Arrive::touch;
    if (attempt().status == Status::solved) {
      return "the goal is crossed but nothing stops the robot on it";
    }
  }
  rules = RuleSet({.rules = Rules::walk});
  return attempt().status == Status::solved ? "no slide ever crosses the goal"
                                            : explain_walk(rules);
}

/// A board drawn elsewhere often means a rock, or open floor, by its `O`.
std::optional<std::string> blame_pits(const Game& game, Budget& budget) {
  if (game.board().count(Tile::pit) == 0) return std::nullopt;
  for (const Tile instead : {Tile::wall, Tile::floor}) {
    Level level = game.level();
    for_each_cell_of(game.board(), Tile::pit,
                     [&](Spot at) { level.board.set_tile(cell_at(level.board, at), instead); });
    const Game changed = Game(level).resumed(game.start(), 0).under(game.rules());
    if (run_engine(changed, budget, Want::count).status != Status::solved) continue;
    return fmt::format("no move may enter a pit, and the level could be won if each pit were {}",
                       instead == Tile::wall ? "a wall" : "floor");
  }
  return std::nullopt;
}

}  // namespace

std::string explain_unsolvable(const Game& game, Budget& budget) {
  const RuleSet& rules = game.rules();
  std::string reason = rules.walking() ? explain_walk(rules) : explain_any(rules);
  if (game.has_mechanics()) return explain_mechanics(game, budget).value_or(explain_any(rules));
  // Solving again under other rules is cheap only for one piece on a board that does not change.
  if (game.piece_count() > 1 || rules.rules == Rules::curling) {
    return game.board().count(Tile::pit) > 0 ? reason + "; no move may enter a pit" : reason;
  }
  limit_in([&] {
    Budget own_bound(budget, 1);
    if (!rules.walking()) reason = explain_slide(game, own_bound);
    if (const auto pits = blame_pits(game, own_bound)) reason += "; " + *pits;
  });
  return reason;
}

}  // namespace carom
