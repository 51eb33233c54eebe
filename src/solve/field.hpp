// Fields of distances, for the function and for Solver.
#pragma once

#include <span>

#include "carom/solve.hpp"
#include "solve/terrain/terrain.hpp"

namespace carom {

/// The level has one piece, which this moves to each source in turn. Throws Error.
[[nodiscard]] Field field_from(Level& level, std::span<const Cell> sources,
                               const FieldOptions& options, terrain::Workspace& workspace);

}  // namespace carom
