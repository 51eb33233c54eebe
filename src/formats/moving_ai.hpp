// The .map files of the Moving AI benchmarks. Both calls throw Error.
#pragma once

#include <string>

#include "formats/grid/grid.hpp"
#include "formats/source.hpp"

namespace carom {

[[nodiscard]] Level read_moving_ai(const Source& source, const Legend& legend, GridTrace* trace);

/// Refuses a level with anything but floor and walls.
[[nodiscard]] std::string write_moving_ai(const Level& level);

}  // namespace carom
