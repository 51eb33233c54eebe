#include "solve/field.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

#include "carom/error.hpp"
#include "model/checks.hpp"
#include "model/terrain.hpp"
#include "search/least_cost.hpp"
#include "solve/general.hpp"
#include "solve/slide/slide.hpp"

namespace carom {
namespace {

/// Makes the arrays, with no value in any cell, and has `fill` write them.
template <class Fill>
Field make_field(const Level& level, const FieldOptions& options, Fill fill) {
  const bool by_cost = settings_in_force(level).minimize == Minimize::cost;
  Budget budget(options.control);
  Field field{.status = Status::solved};
  const auto limit = limit_in([&] {
    const std::int64_t count = cell_count(level.board);
    if (std::cmp_greater(count, field.values.max_size() / 2))
      throw LimitReached(LimitReached::Cause::memory);
    const auto cells = static_cast<std::size_t>(count);
    const Charge charge(budget,
                        cells * (sizeof(double) + (options.flow ? sizeof(field.next[0]) : 0)));
    by_cost ? field.costs.assign(cells, -1) : field.values.assign(cells, -1);
    if (options.flow) field.next.resize(cells);
    fill(budget, field);
  });
  if (limit) return {.status = Status::limit, .reason = limit->what()};
  return field;
}

/// For a game with no terrain.
void fill_from_start(const Game& game, Budget& budget, std::span<std::int64_t> values) {
  if (walk::handles(game)) {
    walk::fill_field(game, budget, values);
  } else if (slide::handles(game)) {
    slide::fill_field(game, budget, values);
  } else {
    general::fill_field(game, budget, values);
  }
}

/// Searches from the game's start alone, and keeps what is within the radius and lower than before.
void lower_field(const Game& game, double radius, Budget& budget, Field& field) {
  const auto cells = static_cast<std::size_t>(cell_count(game.board()));
  const auto keep = [&]<class Number>(std::vector<Number>& least, const auto& own) {
    for (std::size_t cell = 0; cell < least.size(); ++cell) {
      const auto value = static_cast<Number>(own[cell]);
      if (value >= 0 && static_cast<double>(value) <= radius &&
          (least[cell] < 0 || value < least[cell]))
        least[cell] = value;
    }
  };
  if (game.has_terrain()) {
    BudgetVector<double> own(cells, -1, budget);
    search::fill_least_costs(game, budget, own);
    keep(field.costs, own);
    keep(field.values, own);
  } else {
    BudgetVector<std::int64_t> own(cells, -1, budget);
    fill_from_start(game, budget, own);
    keep(field.values, own);
  }
}

}  // namespace

Field field_from(Level& level, std::span<const Cell> sources, const FieldOptions& options,
                 terrain::Workspace& workspace) {
  const double radius = options.radius.value_or(std::numeric_limits<double>::infinity());
  if (radius < 0 || std::isnan(radius))
    throw Error(fmt::format("the radius must be 0 or more, not {}", radius));
  for (const Cell source : sources) check_standing(level.board, source, "the source");
  if (sources.empty()) return make_field(level, options, [](Budget&, Field&) {});

  level.pieces[0].at = sources[0];
  const Game game(level, Goals::ignored);
  if (terrain::handles_field(game)) {
    return make_field(level, options, [&](Budget& budget, Field& field) {
      workspace.fill_field(game, {sources, radius, options.flow, budget}, field);
    });
  }
  if (options.flow) {
    throw Error(
        "a flow field needs a best step that depends on the cell alone: the rules walk, with "
        "no breaks, no mechanics but walls and terrain, and no max_moves beside costs");
  }
  return make_field(level, options, [&](Budget& budget, Field& field) {
    for (const Cell source : sources) {
      level.pieces[0].at = source;
      lower_field(Game(level, Goals::ignored), radius, budget, field);
    }
  });
}

Field distance_field(const Level& level, const Control& control) {
  check_one_piece(level, "a field of distances");
  const Game game(level, Goals::ignored);
  if (game.has_terrain()) return distance_field(level, {level.pieces[0].at}, {.control = control});
  return make_field(level, {.control = control}, [&](Budget& budget, Field& field) {
    fill_from_start(game, budget, field.values);
  });
}

Field distance_field(const Level& level, const std::vector<Cell>& sources,
                     const FieldOptions& options) {
  check_one_piece(level, "a field of distances");
  return Solver(level).distance_field(sources, options);
}

}  // namespace carom
