// Works out what a level's picture shows, for the command and the C interface alike.
#pragma once

#include <optional>
#include <string>

#include "carom/render.hpp"
#include "carom/solve.hpp"

namespace carom {

/// With none of these, it is an optimal route.
struct Marks {
  bool board_only = false;
  bool traps = false;
  bool idle_walls = false;
  bool heat = false;
};

/// Throws Error for marks that do not go together.
void validate(const Marks& marks);

struct Drawing {
  Overlay overlay;
  /// Unset if nothing was searched for.
  std::optional<Status> status;
};

[[nodiscard]] Drawing drawing_of(const Level& level, const Marks& marks, const Control& control);

/// The route of a result, with a caption such as "7 moves, 2 breaks" or "Unsolvable".
[[nodiscard]] Overlay overlay_of(const Result& result);

/// "7 moves, 2 breaks", with only the numbers that matter.
[[nodiscard]] std::string describe_route(const Result& result);

}  // namespace carom
