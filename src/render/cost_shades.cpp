#include "render/cost_shades.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/features.hpp"

namespace carom::render {
namespace {

template <class Visit>
void for_each_open_cost(const Board& board, Visit visit) {
  for (Cell at; at.row < board.rows(); ++at.row) {
    for (at.col = 0; at.col < board.cols(); ++at.col) {
      if (type_at(board, at).can_hold()) visit(board.cost(at));
    }
  }
}

}  // namespace

bool is_only_a_cost(const TileType& type) {
  return type.cost != 1 && TileProperties{.cost = type.cost} == type;
}

CostShades::CostShades(const Board& board, std::size_t most) : board_(board) {
  if (!features_of(board).has(Feature::costs)) return;
  constexpr Range empty{max_cost, 0};
  const auto widen = [](Range& range, double cost) {
    range = {std::min(range.least, cost), std::max(range.most, cost)};
  };
  Range all = empty;
  std::set<double> few;
  for_each_open_cost(board, [&](double cost) {
    widen(all, cost);
    if (few.size() <= most) few.insert(cost);
  });
  if (few.size() <= most) {
    for (const double cost : few) ranges_.push_back({cost, cost});
    return;
  }
  // A few costs near 0 must not leave all the others with one shade.
  const double low = std::log(std::max(all.least, std::min(*few.begin(), all.most) / 16));
  const double width = (std::log(all.most) - low) / static_cast<double>(most);
  ranges_.assign(most, empty);
  for_each_open_cost(board, [&](double cost) {
    const double place = width > 0 ? std::max(std::log(cost) - low, 0.0) / width : 0;
    widen(ranges_[std::min(static_cast<std::size_t>(place), most - 1)], cost);
  });
  std::erase_if(ranges_, [](Range range) { return range.most == 0; });
}

std::optional<std::size_t> CostShades::at(Cell cell) const {
  if (ranges_.empty() || !type_at(board_, cell).can_hold()) return std::nullopt;
  return std::ranges::lower_bound(ranges_, board_.cost(cell), {}, &Range::most) - ranges_.begin();
}

double CostShades::depth(std::size_t shade) const {
  return static_cast<double>(shade) / std::max(static_cast<double>(size()) - 1, 2.0);
}

std::string CostShades::describe(std::size_t shade) const {
  const auto brief = [](double cost) { return fmt::format("{:.{}g}", cost, cost < 100 ? 3 : 6); };
  const std::string least = brief(ranges_[shade].least);
  const std::string most = brief(ranges_[shade].most);
  return least == most ? least : least + " to " + most;
}

}  // namespace carom::render
