#include <algorithm>
#include <set>

#include "analyze/variety.hpp"
#include "carom/repair.hpp"
#include "design/demands.hpp"
#include "model/geometry.hpp"

namespace carom {
namespace {

using EditSet = std::vector<Cell>;

// Tries every set of edits, judging each by the solver and step().
class BruteForce {
 public:
  BruteForce(const Level& level, const RepairOptions& options)
      : level_(level), game_(level_), demands_(options.demands) {
    std::set<Cell> fixed(options.keep.begin(), options.keep.end());
    for (const Piece& piece : level.pieces) fixed.insert(piece.at);
    for (const Goal& goal : level.goals) fixed.insert(goal.at);
    for (const Deflector& deflector : level.board.deflectors()) fixed.insert(deflector.at);
    for (std::uint32_t index = 0; index < cell_count(level.board); ++index) {
      const Cell at = cell_at(level.board, index);
      const Tile tile = level.board.tile(at);
      const bool allowed = (tile == Tile::wall && options.edits != Edits::add) ||
                           (tile == Tile::floor && options.edits != Edits::remove);
      if (allowed && !fixed.contains(at)) cells_.push_back(at);
    }
  }

  [[nodiscard]] std::int64_t editable() const { return std::ssize(cells_); }

  std::set<EditSet> smallest_repairs(std::int64_t most) {
    for (std::int64_t size = 0; size <= most && found_.empty(); ++size) choose(0, size);
    return found_;
  }

 private:
  void flip(Cell at) {
    level_.board.set_tile(at, level_.board.tile(at) == Tile::wall ? Tile::floor : Tile::wall);
  }

  void choose(std::size_t first, std::int64_t more) {
    if (more == 0) {
      Budget budget;
      if (check_demands(game_, demands_, budget).met()) found_.insert(chosen_);
      return;
    }
    for (std::size_t next = first; next < cells_.size(); ++next) {
      chosen_.push_back(cells_[next]);
      flip(cells_[next]);
      choose(next + 1, more - 1);
      flip(cells_[next]);
      chosen_.pop_back();
    }
  }

  Level level_;
  Game game_;
  Demands demands_;
  std::vector<Cell> cells_;
  EditSet chosen_;
  std::set<EditSet> found_;
};

RepairOptions random_options(Random& random, const Board& board) {
  RepairOptions options{.edits = static_cast<Edits>(random.below(3))};
  if (random.chance(0.5)) options.demands.min_moves = random.between(0, 6);
  if (random.chance(0.4)) {
    options.demands.max_moves = options.demands.min_moves.value_or(1) + random.between(0, 3);
  }
  options.demands.no_traps = random.chance(0.4);
  options.demands.unique = random.chance(0.4);
  while (random.chance(0.3)) {
    options.keep.push_back(
        cell_at(board, random.below(static_cast<std::uint32_t>(cell_count(board)))));
  }
  return options;
}

std::string describe(const Level& level, const RepairOptions& options) {
  const Demands& demands = options.demands;
  return testing::PrintToString(level) + "\n" + describe_moves(demands) +
         (demands.no_traps ? ", no traps" : "") + (demands.unique ? ", unique" : "") + ", edits " +
         std::array{"remove", "add", "both"}[static_cast<std::size_t>(options.edits)] + ", keep " +
         testing::PrintToString(options.keep);
}

EditSet cells_of(const Repair& repair) {
  EditSet cells;
  std::ranges::merge(repair.remove, repair.add, std::back_inserter(cells));
  return cells;
}

// Returns the fewest edits, or -1.
std::int64_t expect_brute_force_to_agree(const Level& level, RepairOptions options) {
  BruteForce brute(level, options);
  // With few cells every set is tried, which tests the proofs that no repair exists at all.
  if (brute.editable() > 9) options.max_edits = brute.editable() > 18 ? 2 : 3;
  const std::set<EditSet> expected = brute.smallest_repairs(options.max_edits.value_or(9));

  const RepairResult one = repair(level, options);
  options.alternatives = 1'000'000;
  const RepairResult all = repair(level, options);
  EXPECT_EQ(one.status, expected.empty() ? Status::unsolvable : Status::solved) << one.reason;
  EXPECT_EQ(all.status, one.status);
  std::set<EditSet> found;
  for (const Repair& each : all.repairs) found.insert(cells_of(each));
  EXPECT_EQ(found, expected);
  EXPECT_EQ(all.repairs.size(), expected.size());
  if (one.repairs.empty()) return -1;

  const Repair& best = one.repairs.front();
  EXPECT_EQ(one.repairs.size(), 1);
  EXPECT_TRUE(expected.contains(cells_of(best)));
  EXPECT_EQ(one.lower_bound, best.edits());
  EXPECT_TRUE(test::agrees_with_plain_search(repaired(level, best), best.solution));
  return best.edits();
}

class RepairEveryKind : public testing::TestWithParam<test::Kind> {};

TEST_P(RepairEveryKind, FindsTheSameSmallestRepairsAsBruteForce) {
  Random random(1);
  const test::Kind& kind = GetParam();
  const int rounds = test::rounds(kind.name == "Slide" ? 900 : kind.side > 5 ? 300 : 200);
  std::set<std::int64_t> sizes;
  for (int round = 0; round < rounds; ++round) {
    const Level level = test::random_level_of(random, kind, std::min(kind.side, 6));
    const RepairOptions options = random_options(random, level.board);
    sizes.insert(expect_brute_force_to_agree(level, options));
    ASSERT_FALSE(HasFailure()) << describe(level, options);
  }
  for (const std::int64_t size : {-1, 0, 1}) EXPECT_TRUE(sizes.contains(size)) << size;
  EXPECT_GE(*sizes.rbegin(), 2);
}

TEST_P(RepairEveryKind, FindsTheSameSmallestRepairsToADifficulty) {
  Random random(2);
  std::set<std::int64_t> sizes;
  for (int round = 0; round < test::rounds(50); ++round) {
    const Level level = test::random_level_of(random, GetParam(), 4);
    RepairOptions options =
        random.chance(0.3) ? random_options(random, level.board) : RepairOptions();
    const double least = random.between(0, 8) / 4.0;
    options.demands.min_difficulty = least;
    if (random.chance(0.5)) options.demands.max_difficulty = least + 0.5;
    sizes.insert(expect_brute_force_to_agree(level, options));
    ASSERT_FALSE(HasFailure()) << describe(level, options) << describe_difficulty(options.demands);
  }
  // No wall stops a digger.
  EXPECT_GE(*sizes.rbegin(), GetParam().rules == Rules::dig ? 0 : 2);
}

INSTANTIATE_TEST_SUITE_P(, RepairEveryKind, test::every_kind(), testing::PrintToStringParamName());

}  // namespace
}  // namespace carom
