// Checks a setup, turns it into a level, and deals one at random.
#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "carom/ricochet.hpp"
#include "model/geometry.hpp"
#include "ricochet/table.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace carom::ricochet {
namespace {

void check_robots(const Setup& setup) {
  if (setup.robots.empty() || setup.robots.size() > colours.size()) {
    throw Error(fmt::format("the game has 1 to 5 robots, not {}", setup.robots.size()));
  }
  const Board board = make_board(setup.tiles, setup.deflectors);
  for (std::size_t robot = 0; robot < setup.robots.size(); ++robot) {
    const Cell at = setup.robots[robot];
    const auto refuse = [&](std::string_view where) {
      throw Error(fmt::format("the {} robot at {} is {}; move it to a free cell", colours[robot],
                              to_string(at), where));
    };
    if (!board.contains(at)) refuse("off the board");
    if (in_centre_block(at)) refuse("in the centre block");
    if (board.deflector(at) != nullptr) refuse("on a deflector");
    for (std::size_t other = 0; other < robot; ++other) {
      if (setup.robots[other] == at) refuse(fmt::format("on the same cell as {}", colours[other]));
    }
  }
}

void check_goal(const Setup& setup) {
  const Goal& goal = setup.goal;
  const auto robots = std::span(colours).first(setup.robots.size());
  if (goal.piece != any_piece && std::ranges::find(robots, goal.piece) == robots.end()) {
    throw Error(fmt::format("the goal is for {}, which is not among the {}", quote(goal.piece),
                            counted(std::ssize(robots), "robot")));
  }
  std::string choices;
  for (const Target& target : targets(setup.tiles)) {
    if (target.colour != goal.piece && goal.piece != colours.back()) continue;
    if (target.at == goal.at) return;
    choices += (choices.empty() ? "" : ", ") + to_string(target.at);
  }
  throw Error(fmt::format("the goal {} is not a printed target for {}; these tiles have {}",
                          to_string(goal.at), goal.piece == any_piece ? "any robot" : goal.piece,
                          choices.empty() ? "none" : choices));
}

Tiles deal_tiles(Random& random, bool deflectors) {
  Tiles tiles{};
  do {
    for (int digit = 0; digit < tiles_per_letter; ++digit) {
      tiles[digit] = digit + tiles_per_letter * random.between(0, deflectors ? 3 : 2);
    }
  } while (deflectors && std::ranges::none_of(tiles, has_deflectors));
  random.shuffle(std::span(tiles));
  return tiles;
}

}  // namespace

void check_setup(const Setup& setup) {
  check_robots(setup);
  check_goal(setup);
}

Level make_level(const Setup& setup) {
  Level level;
  // This checks the setup too.
  if (const std::optional<std::string> id = game_id(setup)) {
    level.name = *id;
    level.meta = fmt::format(R"({{"game_id":"{}"}})", *id);
  }
  level.board = make_board(setup.tiles, setup.deflectors);
  for (std::size_t robot = 0; robot < setup.robots.size(); ++robot) {
    level.pieces.push_back({setup.robots[robot], std::string(colours[robot])});
  }
  std::ranges::sort(level.pieces, {}, &Piece::name);
  level.goals.push_back(setup.goal);
  return level;
}

Setup deal(const DealOptions& options, std::uint64_t index) {
  if (options.robots != 4 && options.robots != 5) {
    throw Error(fmt::format("a deal has 4 or 5 robots, not {}", options.robots));
  }
  Random random(options.seed, index);
  Setup setup{.tiles = deal_tiles(random, options.deflectors), .deflectors = options.deflectors};
  const Board board = make_board(setup.tiles, setup.deflectors);
  const std::vector<Target> printed = targets(setup.tiles);
  const Target& target = printed[random.below(static_cast<std::uint32_t>(printed.size()))];
  setup.goal = {target.at, target.colour};
  while (std::ssize(setup.robots) < options.robots) {
    const Cell at = cell_at(board, random.below(board_side * board_side));
    if (!in_centre_block(at) && board.deflector(at) == nullptr &&
        std::ranges::count(printed, at, &Target::at) + std::ranges::count(setup.robots, at) == 0) {
      setup.robots.push_back(at);
    }
  }
  return setup;
}

Level dealt_level(const DealOptions& options, std::uint64_t index) {
  Level level = make_level(deal(options, index));
  if (level.name.empty()) level.name = fmt::format("seed {}, deal {}", options.seed, index + 1);
  return level;
}

}  // namespace carom::ricochet
