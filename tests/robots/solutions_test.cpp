#include "carom/solutions.hpp"

#include <gmock/gmock.h>

#include <map>

#include "carom/ricochet.hpp"
#include "model/step.hpp"
#include "random_levels.hpp"
#include "solve/engine.hpp"

namespace carom {
namespace {

using testing::ElementsAre;

std::vector<std::string> listed(const Level& level, const Solutions& solutions) {
  std::vector<std::string> routes;
  routes.reserve(solutions.routes.size());
  for (const Route& route : solutions.routes) routes.push_back(format_route(level, route));
  return routes;
}

/// Tries every sequence of the optimal length, and keeps the least of each fold.
class BruteForce {
 public:
  BruteForce(const Level& level, Result best) : game_(level), best_(std::move(best)) {
    extend(game_.start());
  }

  [[nodiscard]] std::vector<Route> routes() const {
    std::vector<Route> all;
    all.reserve(folds_.size());
    for (const auto& [fold, route] : folds_) all.push_back(route);
    std::ranges::sort(all);
    return all;
  }

 private:
  void extend(const Position& from) {
    for (const Move move : game_.moves()) {
      Position to = from;
      const Outcome outcome = step(game_, to, move).outcome;
      route_.push_back(move);
      if (std::ssize(route_) == best_.moves) {
        if (outcome == Outcome::won) keep_if_optimal();
      } else if (outcome == Outcome::moved) {
        extend(to);
      }
      route_.pop_back();
    }
  }

  void keep_if_optimal() {
    const RuleSet& rules = game_.rules();
    if (minimised(rules, solved_by(game_, route_)) != minimised(rules, best_)) return;
    Route fold;
    for (std::size_t piece = 0; piece < game_.piece_count(); ++piece) {
      std::ranges::copy_if(route_, std::back_inserter(fold),
                           [piece](Move move) { return move.piece == piece; });
    }
    Route& least = folds_.try_emplace(fold, route_).first->second;
    least = std::min(least, route_);
  }

  Game game_;
  Result best_;
  Route route_;
  std::map<Route, Route> folds_;
};

Level random_level_of_any_rules(Random& random) {
  const auto rules = static_cast<Rules>(random.below(5));
  const bool on_foot = rules == Rules::walk || rules == Rules::dig;
  Level level = test::random_level(random, {.max_rows = 5,
                                            .max_cols = 5,
                                            .pieces = on_foot ? 1 : random.between(1, 2),
                                            .max_goals = 2,
                                            .rough = 0.2,
                                            .thin_walls = 0.1});
  level.settings.rules = rules;
  if (random.chance(0.3)) level.settings.minimize = Minimize::distance;
  if (random.chance(0.3)) level.settings.max_moves = random.between(2, 6);
  if (on_foot && random.chance(0.5)) level.settings.max_breaks = random.between(0, 2);
  if (rules == Rules::curling)
    level.settings = {.rules = rules, .edge = Edge::wall, .max_moves = 4};
  return level;
}

void expect_as_brute_force(const Level& level, std::int64_t longest, int& with_several) {
  SCOPED_TRACE(testing::PrintToString(level));
  const Solutions solutions = solve_all(level, {.max_solutions = 100'000});
  ASSERT_EQ(solutions.result, solve(level));
  ASSERT_EQ(solutions.routes.empty(), solutions.result.status != Status::solved);
  if (solutions.routes.empty() || solutions.result.moves > longest) return;
  ASSERT_EQ(solutions.routes, BruteForce(level, solutions.result).routes());
  with_several += solutions.routes.size() > 1 ? 1 : 0;
}

TEST(SolveAll, OnePieceHasEveryDistinctRoute) {
  const Level level = parse(
      "S..\n"
      "..G\n");
  EXPECT_THAT(listed(level, solve_all(level)), ElementsAre("DR", "RD"));
}

TEST(SolveAll, OrdersOfTheSameMovesAreFolded) {
  // a . . .   b blocks at the top or at the bottom. For the bottom, either may go down first.
  // . . . b
  // . . G .
  const Level level{
      .board = Board(3, 4), .pieces = {{{0, 0}, "a"}, {{1, 3}, "b"}}, .goals = {{{2, 2}, "a"}}};
  EXPECT_THAT(listed(level, solve_all(level)), ElementsAre("b:U a:R a:D", "a:D b:D a:R"));
}

TEST(SolveAll, SaysWhetherTheCapCutTheList) {
  const Level level = parse(
      "rules: walk\n"
      "S..\n"
      "..G\n");
  const Solutions cut = solve_all(level, {.max_solutions = 2});
  EXPECT_THAT(listed(level, cut), ElementsAre("DRR", "RDR"));
  EXPECT_TRUE(cut.capped);
  EXPECT_FALSE(solve_all(level, {.max_solutions = 3}).capped);
  EXPECT_THROW(static_cast<void>(solve_all(level, {.max_solutions = 0})), Error);
}

TEST(SolveAll, AStartOnTheGoalHasTheEmptyRoute) {
  const Level level{.board = Board(1, 2), .pieces = {{{0, 0}}}, .goals = {{{0, 0}}}};
  EXPECT_THAT(solve_all(level).routes, ElementsAre(Route{}));
}

TEST(SolveAll, AgreesWithBruteForceForSeveralPieces) {
  Random random(21);
  int with_several = 0;
  for (int trial = 0; trial < test::trials(250) && !HasFailure(); ++trial) {
    expect_as_brute_force(test::random_crowd(random), 5, with_several);
  }
  EXPECT_GT(with_several, 20);
}

TEST(SolveAll, AgreesWithBruteForceUnderEveryRuleSet) {
  Random random(22);
  int with_several = 0;
  for (int trial = 0; trial < test::trials(400) && !HasFailure(); ++trial) {
    expect_as_brute_force(random_level_of_any_rules(random), 6, with_several);
  }
  EXPECT_GT(with_several, 40);
}

TEST(SolveAll, ListsAHardPositionAlikeOnAnyThreads) {
  const Level level = ricochet::make_level(ricochet::parse_game_id("3618+42+0D3FF01E+9D"));
  const Solutions solutions = solve_all(level);
  ASSERT_FALSE(solutions.routes.empty());
  for (const Route& route : solutions.routes) {
    EXPECT_EQ(route.size(), 19U);
    EXPECT_TRUE(replay(level, route).won);
  }
  EXPECT_EQ(solve_all(level, {.control = {.threads = 2}}).routes, solutions.routes);
}

TEST(SolveAll, EndsAtALimit) {
  const Level level{.board = Board(30, 30),
                    .pieces = {{{0, 0}}},
                    .goals = {{{29, 29}}},
                    .settings = {.rules = Rules::walk}};
  const Solutions solutions =
      solve_all(level, {.max_solutions = 1'000'000'000, .control = {.memory_limit = 4}});
  EXPECT_EQ(solutions.result.status, Status::limit);
  EXPECT_EQ(solutions.result.lower_bound, 58);
  EXPECT_TRUE(solutions.routes.empty());
}

}  // namespace
}  // namespace carom
