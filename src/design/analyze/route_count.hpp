// Counts optimal routes.
#pragma once

#include <cstdint>

#include "design/analyze/graph.hpp"

namespace carom::analysis {

inline constexpr std::int64_t most_exact_routes = std::int64_t{1} << 53;

// For both, `par` is the moves of an optimal route, and the graph is grown at least that deep.

/// Exact, or most_exact_routes + 1 if there are more than most_exact_routes.
[[nodiscard]] std::int64_t count_routes(const Graph& graph, std::int64_t par);

/// `mantissa * 2^exponent`, which does not overflow where a double would.
struct RoundedCount {
  double mantissa = 1;
  std::int64_t exponent = 0;
};
[[nodiscard]] RoundedCount count_routes_roughly(const Graph& graph, std::int64_t par);

}  // namespace carom::analysis
