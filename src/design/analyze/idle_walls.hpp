// Finds the walls that matter: those whose removal alone changes the optimum. The rest are idle.
#pragma once

#include "carom/solve.hpp"
#include "search/costs.hpp"
#include "search/lone_space.hpp"

namespace carom::analysis {

using namespace search;

/// Any longer route would be a change of the optimum, so the solver need not look for one.
[[nodiscard]] Level within_par(Level level, const Result& solution);
/// Whether the solver gives this game the optimum of `solution`.
[[nodiscard]] bool has_optimum(const Game& game, const Result& solution, Budget& budget);

/// For any solved level, with the graph grown as deep as its par (or, if it is weighted, in full).
/// It solves the level again without each wall that play touches that early.
[[nodiscard]] CellSet walls_that_matter(const Game& game, const Result& solution,
                                        const Graph& graph, BoardSpace& space);

/// For one piece, with no solve for each wall. The graph must be fully grown, on a space that notes
/// its walls if the piece slides. This adds positions to it that play cannot reach.
[[nodiscard]] CellSet walls_that_matter(const Game& game, const Result& solution, Graph& graph,
                                        LoneSpace& space, std::span<const Cost> from_start);

/// The part of that for a piece that slides. It does not heed `max_moves`.
void find_slide_walls(const Game& game, Graph& graph, LoneSpace& space,
                      std::span<const Cost> from_start, CellSet& walls);

}  // namespace carom::analysis
