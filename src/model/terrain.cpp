#include "model/terrain.hpp"

#include <fmt/format.h>

#include <atomic>
#include <bit>
#include <cmath>
#include <limits>

#include "carom/error.hpp"
#include "model/checks.hpp"
#include "model/cost_plane.hpp"
#include "model/game.hpp"

namespace carom {
namespace {

/// The commonest case, told from the bits so that the compiler makes vector code of it. Positive
/// doubles order as their bits do.
bool are_all_valid(std::span<const double> costs) {
  std::uint64_t signs = 0;
  for (const double cost : costs) {
    const auto bits = std::bit_cast<std::uint64_t>(cost);
    signs |= bits | (bits - 1) | (std::bit_cast<std::uint64_t>(max_cost) - bits);
  }
  return signs >> 63U == 0;
}

/// In words that can follow "has", or empty.
std::string terrain_in(const Level& level) {
  const Features features = features_of(level);
  if (features.has(Feature::costs)) return "costs";
  if (features.has(Feature::diagonals)) return "diagonal steps";
  return features.has(Minimize::cost) ? "minimize: cost" : "";
}

}  // namespace

// One rounding, whether or not the machine fuses a product with a sum.
double CostSum::total() const { return std::fma(diagonal, std::numbers::sqrt2, straight); }

void check_cost(double cost, std::optional<Cell> at) {
  if (is_valid_cost(cost)) return;
  const std::string message =
      fmt::format("the cost{} is {}; a cost must be {}", at ? " at " + to_string(*at) : "",
                  std::isnan(cost) ? "NaN" : fmt::format("{}", cost),
                  cost > max_cost ? fmt::format("at most {}", max_cost) : "a number above 0");
  if (at) throw CellError(*at, message);
  throw Error(message);
}

double Board::cost(Cell at) const {
  const std::uint64_t index = checked_index(at);
  const double own = costs_ ? (*costs_)[index] : 1;
  return own != 1 || !table_ ? own : type_at(*this, at).cost;
}

CostPlane& Board::costs_to_change() {
  if (!costs_) costs_ = std::make_shared<CostPlane>(cell_count(*this));
  if (costs_.use_count() > 1) costs_ = std::make_shared<CostPlane>(*costs_);
  // Another thread may only just have let go of its copy.
  std::atomic_thread_fence(std::memory_order_acquire);
  return *costs_;
}

void Board::set_cost(Cell at, double cost) {
  const std::uint64_t index = checked_index(at);
  check_cost(cost, at);
  costs_to_change().write(index, {&cost, 1});
}

void Board::add_costs(Cell first, std::span<const double> values) {
  check_run(first, values.size());
  constexpr std::size_t most = 1024;
  std::array<double, most> costs;
  std::array<std::uint8_t, most> walls;
  for (std::size_t done = 0; done < values.size(); done += most) {
    std::span<const double> part = values.subspan(done, std::min(most, values.size() - done));
    const auto index = static_cast<Spot>(index_of(*this, first) + done);
    if (!are_all_valid(part)) {
      for (std::size_t i = 0; i < part.size(); ++i) {
        // With no branch, since walls may lie at random.
        const auto bits = std::bit_cast<std::uint64_t>(part[i]);
        const int is_wall =
            int{bits << 1U == 0} |
            int{bits == std::bit_cast<std::uint64_t>(std::numeric_limits<double>::infinity())};
        walls[i] = static_cast<std::uint8_t>(is_wall);
        costs[i] = std::array{part[i], 1.0}[is_wall];
      }
      part = std::span(costs).first(part.size());
      if (!are_all_valid(part)) {
        const auto bad = std::ranges::find_if_not(part, is_valid_cost);
        check_cost(*bad, cell_at(*this, static_cast<Spot>(index + (bad - part.begin()))));
      }
      add_walls(cell_at(*this, index), std::span(walls).first(part.size()));
    }
    costs_to_change().write(index, part);
  }
}

bool has_terrain(const Level& level) {
  return level.settings.diagonal > Diagonal::never || level.settings.minimize == Minimize::cost ||
         level.board.has_costs() ||
         (BoardPlanes::table(level.board) && features_of(level.board).has(Feature::costs));
}

Settings settings_in_force(const Level& level) {
  Settings full = level.settings.with_defaults();
  if (!level.settings.minimize && full.rules == Rules::walk && has_terrain(level)) {
    full.minimize = Minimize::cost;
  }
  return full;
}

void check_terrain(const Level& level) {
  if (!has_terrain(level)) return;
  const auto refuse = [&](std::string_view with, std::string_view why) {
    throw Error(fmt::format("{} cannot go with {}: {}", terrain_in(level), with, why));
  };
  const RuleSet rules(level.settings);
  if (rules.rules != Rules::walk) {
    refuse(fmt::format("the rules {}", name_of(rules.rules)),
           "only a walk has a cost for each step; set the rules to walk");
  }
  if (rules.max_breaks > 0 || rules.minimize == Minimize::breaks) {
    refuse("breaking walls", "make a wall that may be broken a cell with a high cost");
  }
  for_each_tile_in_use(level.board, [&](Tile tile, const TileType& type) {
    if (tile == Tile::floor || tile == Tile::wall) return;
    const TileProperties plain{
        .enter = every_way(type.enter[0]), .blocks = type.blocks, .cost = type.cost};
    if (plain == type) return;
    refuse(fmt::format("{}, as at {}", type.phrase, to_string(first_cell_with(level.board, tile))),
           "a tile may then have only a cost, and the same enter on every side");
  });
  constexpr Features allowed =
      Features(version_2_settings, terrain_features, five_tiles, Feature::thin_walls,
               Feature::other_tiles, Feature::own_tiles)
          .without(Features(Edge::wrap, Minimize::pushes));
  if (const std::string feature = unknown_feature(level, allowed); !feature.empty()) {
    refuse(feature, "terrain is for one walker, on a board that has edges and never changes");
  }
}

void refuse_terrain(const Level& level, std::string_view work) {
  if (!has_terrain(level)) return;
  throw Error(
      fmt::format("{} cannot take a level that has {}: it counts whole moves, in four "
                  "directions",
                  work, terrain_in(level)));
}

}  // namespace carom
