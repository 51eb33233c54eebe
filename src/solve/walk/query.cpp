#include "solve/walk/query.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "model/geometry.hpp"

namespace carom::walk {

Route blank_route(const Query& query, std::int64_t moves) {
  if (std::cmp_greater(moves, Route().max_size())) throw LimitReached(LimitReached::Cause::memory);
  const auto size = static_cast<std::size_t>(moves);
  const Charge fits(query.budget, size * sizeof(Move));
  return Route(size);
}

void turn_round(Route& route) {
  // As whole numbers, so that the compiler makes vector code of it.
  constexpr auto flip = std::bit_cast<std::uint16_t>(Move{opposite(Direction{})});
  Move* const moves = route.data();
  const std::size_t size = route.size();
  for (std::size_t i = 0; i < size / 2; ++i) {
    const std::uint16_t first = std::bit_cast<std::uint16_t>(moves[i]) ^ flip;
    const std::uint16_t last = std::bit_cast<std::uint16_t>(moves[size - 1 - i]) ^ flip;
    std::memcpy(static_cast<void*>(moves + i), &last, sizeof last);
    std::memcpy(static_cast<void*>(moves + size - 1 - i), &first, sizeof first);
  }
  if (size % 2 == 1) moves[size / 2].direction = opposite(moves[size / 2].direction);
}

}  // namespace carom::walk
