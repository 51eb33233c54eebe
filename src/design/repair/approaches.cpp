#include "design/repair/approaches.hpp"

#include <limits>

namespace carom::repairing {
namespace {

using analysis::no_spot;

constexpr std::uint32_t never = std::numeric_limits<std::uint32_t>::max();

}  // namespace

bool Approaches::handles(const Game& game) {
  return !game.rules().walking() && !game.rules().must_turn && game.board().deflectors().empty();
}

Approaches::Approaches(const Draft& draft, Budget& budget)
    : draft_(draft),
      grid_(draft.grid()),
      touch_(draft.game().rules().arrive == Arrive::touch),
      ticker_(budget),
      moves_to_win_(draft.layout().size(), never, budget),
      winners_(budget) {}

bool Approaches::stops(Spot at, Direction heading) const {
  return grid_.halts(at + grid_.layout().step(heading), heading) ||
         grid_.ground(at) == Ground::rough || (touch_ && grid_.is_goal(at));
}

// Visits the cells from which a slide with this heading gets to `from`, nearest first, while
// `visit` returns true. Returns the wall that ends the line, if it comes to one.
template <class Visit>
Spot Approaches::look_back(Spot from, Direction heading, Visit visit) const {
  const Spot step = grid_.layout().step(heading);
  for (Spot at = from; !grid_.fenced(at, heading);) {
    at -= step;
    const Ground ground = grid_.ground(at);
    if (ground == Ground::wall) return at;
    if (ground != Ground::floor && ground != Ground::rough) break;
    if (!visit(at) || ground == Ground::rough || (touch_ && grid_.is_goal(at))) break;
  }
  return no_spot;
}

void Approaches::reach(Spot at, std::uint32_t moves) {
  if (moves_to_win_[at] != never) return;
  moves_to_win_[at] = moves;
  winners_.push_back(at);
}

void Approaches::find(std::int64_t moves, CellSet& cells) {
  for (const Spot at : winners_) moves_to_win_[at] = never;
  winners_.clear();
  for (const Game::GoalCell& goal : draft_.game().goals()) reach(grid_.layout().spot(goal.at), 0);

  std::size_t ends = 0;  // How many of winners_ such a move could end on.
  for (; ends < winners_.size() && moves_to_win_[winners_[ends]] < moves; ++ends) {
    const Spot end = winners_[ends];
    for (const Direction heading : all_directions) {
      if (!stops(end, heading)) continue;
      cells.insert(look_back(end, heading, [&](Spot at) {
        reach(at, moves_to_win_[end] + 1);
        return true;
      }));
    }
  }

  for (const Spot end : std::span(winners_).first(ends)) {
    ticker_.tick();
    for (const Direction heading : all_directions) {
      const Spot ahead = end + grid_.layout().step(heading);
      if (stops(end, heading) || !draft_.editable().contains(ahead)) continue;
      // A new stop is no gain to the cells in line with it unless one of them is far from a win.
      bool gains = false;
      const Spot wall = look_back(end, heading, [&](Spot at) {
        gains = moves_to_win_[at] > moves_to_win_[end] + 1;
        return !gains;
      });
      cells.insert(gains ? ahead : wall);
    }
  }
  cells.erase(no_spot);
}

}  // namespace carom::repairing
