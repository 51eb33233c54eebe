#include "solve/robots/bound.hpp"

#include <algorithm>

namespace carom::robots {
namespace {

// The tables then take 16 MB and 128 MB.
constexpr std::size_t max_pair_squares = 4096;
constexpr std::size_t max_triple_squares = 512;

Cast cast_of(const Terrain& terrain, const Lineup& lineup) {
  Cast cast{};
  for (std::size_t slot = 0; slot < lineup.size(); ++slot) {
    const PieceSet kind = 1U << terrain.kind_of(lineup[slot].piece);
    if (slot < lineup.winners()) cast.winners |= kind;
    if (slot > 0 || lineup.winners() > 1) cast.helpers |= kind;
  }
  return cast;
}

}  // namespace

bool Bound::exists(Tier tier, const Terrain& terrain, const Lineup& lineup) {
  if (tier == Tier::triple) return lineup.size() >= 3 && terrain.size() <= max_triple_squares;
  return tier == Tier::free || terrain.size() <= max_pair_squares;
}

std::size_t Bound::table_bytes(Tier tier, const Terrain& terrain) {
  const std::size_t side = Matrix::side_for(terrain.size());
  if (tier == Tier::free) return terrain.size();
  return tier == Tier::pair ? side * side : terrain.size() * side * side;
}

Bound::Bound(Tier tier, const Terrain& terrain, const Lineup& lineup, Budget& budget)
    : tier_(tier), lineup_(lineup), table_(budget, table_bytes(tier, terrain)) {
  const Cast cast = cast_of(terrain, lineup);
  const auto side = static_cast<std::uint32_t>(Matrix::side_for(terrain.size()));
  switch (tier) {
    case Tier::free:
      strides_ = {1};
      fill_free_table(terrain, cast.winners, {table_.data(), terrain.size()}, budget);
      break;
    case Tier::pair:
      strides_ = {1, side};
      fill_pair_table(terrain, cast, {table_.data(), side}, budget);
      break;
    case Tier::triple:
      strides_ = {side * side, side, 1};
      fill_triple_table(terrain, cast, table_.data(), budget);
      break;
  }
  list_terms();
}

void Bound::list_terms() {
  const auto slots = static_cast<std::uint8_t>(lineup_.size());
  const auto winners = static_cast<std::uint8_t>(lineup_.winners());
  for (std::uint8_t winner = 0; winner < winners; ++winner) {
    if (tier_ == Tier::free) terms_.push_back({winner});
    for (std::uint8_t first = 0; first < slots; ++first) {
      if (first == winner) continue;
      if (tier_ == Tier::pair) terms_.push_back({winner, first});
      for (std::uint8_t second = first + 1; second < slots; ++second) {
        if (tier_ == Tier::triple && second != winner) terms_.push_back({winner, first, second});
      }
    }
  }
}

int Bound::operator()(Key key) const {
  Distance least = far;
  for (const Term& term : terms_) {
    std::size_t place = 0;
    for (std::size_t part = 0; part < strides().size(); ++part) {
      place += lineup_.square(key, term[part]) * strides_[part];
    }
    least = std::min(least, table_[place]);
  }
  return std::max<int>(least, 1);
}

bool Bound::is_hopeless(Key key) const {
  // A way of `far` moves or more would pass an entry of one fewer.
  return (*this)(key) == far &&
         (tier_ == Tier::free || std::ranges::find(table_, far - 1) == table_.end());
}

PieceSet pieces_in_play(const Terrain& terrain, Budget& budget) {
  const Game& game = terrain.game();
  const PieceSet all = (1U << game.piece_count()) - 1;
  BudgetVector<Distance> moves(terrain.size(), budget);
  fill_free_table(terrain, terrain.kinds_of(all), moves, budget);
  PieceSet pieces = 0;
  for_each_piece(all, [&](std::size_t piece) {
    if (moves[index_of(game.board(), game.start().pieces[piece])] != far) pieces |= 1U << piece;
  });
  return pieces;
}

}  // namespace carom::robots
