// Playthrough::solve() is in solve/solve.cpp.
#include "carom/playthrough.hpp"

#include "model/play.hpp"

namespace carom {

Playthrough::Playthrough(Level level)
    : impl_(new Impl{std::make_shared<const Level>(std::move(level))}) {}
Playthrough::Playthrough(const Playthrough& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}
Playthrough::Playthrough(Playthrough&& other) noexcept = default;
Playthrough& Playthrough::operator=(Playthrough other) noexcept {
  impl_.swap(other.impl_);
  return *this;
}
Playthrough::~Playthrough() = default;

const Level& Playthrough::level() const noexcept { return *impl_->level; }
bool Playthrough::won() const noexcept { return impl_->play.won; }
const Route& Playthrough::route() const noexcept { return impl_->route; }
const std::vector<Cell>& Playthrough::broken() const noexcept { return impl_->play.broken; }
std::int64_t Playthrough::distance() const noexcept { return impl_->play.distance; }

std::span<const Cell> Playthrough::pieces() const noexcept {
  return std::span(impl_->play.position.pieces).first(impl_->game.piece_count());
}

std::int64_t Playthrough::pushes() const noexcept { return impl_->play.pushes; }

double Playthrough::cost() const noexcept { return impl_->play.cost.total(); }

bool Playthrough::is_gone(std::size_t piece) const noexcept {
  return piece < impl_->game.piece_count() && impl_->play.position.is_gone(piece);
}

std::vector<Cell> Playthrough::blocks() const {
  return {impl_->play.position.blocks.begin(), impl_->play.position.blocks.end()};
}

std::int64_t Playthrough::gems_left() const {
  const Position& position = impl_->play.position;
  return position.missing - std::ranges::count_if(level().targets, [&](Cell at) {
           return !position.blocks.contains(at);
         });
}

std::vector<std::string> Playthrough::flags() const {
  std::set<std::string> names;
  for (const TileType& type : tiles_of(level().board)) {
    if ((impl_->play.position.flags & type.sets) != 0) names.insert(type.key);
    if ((impl_->play.position.flags & type.flips) != 0) names.insert(type.toggle);
  }
  return {names.begin(), names.end()};
}

Tile Playthrough::tile(Cell at) const { return impl_->play.position.tile(level().board, at); }

std::vector<Move> Playthrough::legal_moves() const {
  const Game& game = impl_->game;
  const Play& play = impl_->play;
  std::vector<Move> legal;
  if (play.won || play.moves >= game.rules().max_moves) return legal;
  for (const Move move : game.moves()) {
    Position position = play.position;
    if (step(game, position, move).legal()) legal.push_back(move);
  }
  return legal;
}

MoveResult Playthrough::move(Move move) {
  Play& play = impl_->play;
  const Impl::Before before{play.position, play.distance, play.pushes, play.cost,
                            impl_->changes.size()};
  MoveResult result;
  result.reason = play.make(impl_->game, move, &result.events, &impl_->changes);
  result.death = is_death(play.outcome);
  result.legal = result.reason.empty();
  if (!result.legal) return result;
  impl_->route.push_back(move);
  impl_->history.push_back(before);
  return result;
}

bool Playthrough::undo() {
  if (impl_->route.empty()) return false;
  Play& play = impl_->play;
  const Impl::Before& before = impl_->history.back();
  PlainGround ground(impl_->game, play.position);
  take_back(ground, std::span(impl_->changes).subspan(before.changes));
  impl_->changes.resize(before.changes);
  play.broken.resize(static_cast<std::size_t>(before.movers.breaks));
  play.pushes = before.pushes;
  play.cost = before.cost;
  static_cast<Movers&>(play.position) = before.movers;
  play.distance = before.distance;
  play.won = false;
  --play.moves;
  impl_->route.pop_back();
  impl_->history.pop_back();
  return true;
}

}  // namespace carom
