#include "model/step.hpp"

#include <algorithm>
#include <numeric>

#include "model/geometry.hpp"

namespace carom {
namespace {

/// One move in the making. It works on copies, so that a move that is not allowed changes nothing.
class Mover {
 public:
  Mover(const Game& game, const Position& position, Trail* trail)
      : game_(game),
        board_(game.board()),
        rules_(game.rules()),
        before_(position),
        trail_(trail),
        pieces_(position.pieces),
        axes_(position.axes) {}

  Outcome walk(Direction direction);
  Outcome slide(std::uint8_t piece, Direction direction);
  Outcome tilt(Direction direction);

  Step finish(Outcome outcome, Position& position) const;

 private:
  /// What a piece finds as it tries to enter the next cell.
  enum class Ahead : std::uint8_t { open, barrier, wall, pit, drop };

  [[nodiscard]] Tile tile_now(Cell at) const {
    const Tile tile = board_.tile(at);
    return tile == Tile::wall && before_.broken.contains(at) ? Tile::floor : tile;
  }
  [[nodiscard]] bool occupied(Cell at) const;
  [[nodiscard]] Ahead look(Cell from, Direction direction) const;
  void enter(std::uint8_t piece, Direction direction);
  [[nodiscard]] bool wins(std::uint8_t piece) const {
    return game_.wins(piece, pieces_[piece], axes_[piece]);
  }

  const Game& game_;
  const Board& board_;
  const RuleSet& rules_;
  const Position& before_;
  Trail* trail_;

  std::array<Cell, max_pieces> pieces_;
  std::array<Axes, max_pieces> axes_;
  unsigned in_holes_ = 0;
  std::int64_t distance_ = 0;
  std::optional<Cell> broken_;
};

bool Mover::occupied(Cell at) const {
  for (std::size_t piece = 0; piece < game_.piece_count(); ++piece) {
    if (pieces_[piece] == at && (in_holes_ >> piece & 1U) == 0) return true;
  }
  return false;
}

Mover::Ahead Mover::look(Cell from, Direction direction) const {
  if (board_.thin_wall(from, direction)) return Ahead::barrier;
  const Cell next = neighbour(from, direction);
  if (!board_.contains(next)) return rules_.edge == Edge::fall ? Ahead::drop : Ahead::barrier;

  Ahead ahead = Ahead::barrier;
  switch (tile_now(next)) {
    case Tile::floor:
    case Tile::rough:
      return occupied(next) ? Ahead::barrier : Ahead::open;
    case Tile::wall:
      ahead = Ahead::wall;
      break;
    case Tile::pit:
      ahead = Ahead::pit;
      break;
    case Tile::bedrock:
      break;
  }
  if (trail_ != nullptr) trail_->obstacles.push_back(next);
  return ahead;
}

void Mover::enter(std::uint8_t piece, Direction direction) {
  pieces_[piece] = neighbour(pieces_[piece], direction);
  ++distance_;
  if (rules_.must_turn && game_.has_goal(piece)) {
    axes_[piece] |= is_vertical(direction) ? vertical_axis : horizontal_axis;
  }
  if (trail_ != nullptr) trail_->entered.push_back({pieces_[piece], piece});
}

Outcome Mover::walk(Direction direction) {
  switch (look(pieces_[0], direction)) {
    case Ahead::barrier:
      return Outcome::blocked;
    case Ahead::pit:
      return Outcome::enters_pit;
    case Ahead::drop:
      return Outcome::leaves_board;
    case Ahead::wall:
      broken_ = neighbour(pieces_[0], direction);
      break;
    case Ahead::open:
      break;
  }
  enter(0, direction);
  return wins(0) ? Outcome::won : Outcome::moved;
}

Outcome Mover::slide(std::uint8_t piece, Direction direction) {
  const Cell origin = pieces_[piece];
  const Direction first_direction = direction;
  const bool touch = rules_.arrive == Arrive::touch;
  const Cell& at = pieces_[piece];

  Ahead ahead = look(at, direction);
  for (; ahead == Ahead::open; ahead = look(at, direction)) {
    enter(piece, direction);
    if (touch && wins(piece)) return Outcome::won;
    if (touch && rules_.rules == Rules::tilt && game_.winners_at(at) != 0) {
      return Outcome::wrong_piece_drops;
    }
    if (tile_now(at) == Tile::rough) break;
    // A slide can be run backwards, so the only loop that it can enter passes through its start.
    if (at == origin && direction == first_direction) return Outcome::never_ends;
    const Deflector* deflector = board_.deflector(at);
    if (deflector != nullptr && deflector->colour != game_.level().pieces[piece].name) {
      direction = deflected(direction, deflector->slant);
    }
  }

  if (ahead == Ahead::pit) return Outcome::enters_pit;
  if (ahead == Ahead::drop) return Outcome::leaves_board;
  if (board_.deflector(at) != nullptr) return Outcome::ends_on_deflector;
  if (ahead == Ahead::wall && rules_.rules == Rules::curling) broken_ = neighbour(at, direction);
  return wins(piece) ? Outcome::won : Outcome::moved;
}

Outcome Mover::tilt(Direction direction) {
  const Cell toward = neighbour({}, direction);
  const auto leads = [&](std::uint8_t piece) {
    return std::pair(-pieces_[piece].row * toward.row - pieces_[piece].col * toward.col, piece);
  };
  std::array<std::uint8_t, max_pieces> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, leads);

  Outcome outcome = Outcome::moved;
  for (const std::uint8_t piece : order) {
    if (piece >= game_.piece_count()) continue;
    const Outcome own = slide(piece, direction);
    if (own == Outcome::moved) continue;
    if (own != Outcome::won) return own;
    outcome = Outcome::won;
    if (rules_.arrive == Arrive::touch) in_holes_ |= 1U << piece;
  }
  return outcome;
}

Step Mover::finish(Outcome outcome, Position& position) const {
  if (!Step{outcome}.legal()) return {outcome};
  if (distance_ == 0) return {Outcome::blocked};
  if (broken_) {
    if (position.breaks >= rules_.max_breaks) return {Outcome::too_many_breaks};
    position.broken.insert(position.broken.end(), *broken_);
    ++position.breaks;
  }
  position.pieces = pieces_;
  position.axes = axes_;
  return {outcome, distance_, broken_};
}

}  // namespace

Step step(const Game& game, Position& position, Move move, Trail* trail) {
  Mover mover(game, position, trail);
  if (game.rules().walking()) return mover.finish(mover.walk(move.direction), position);
  if (game.rules().rules == Rules::tilt) return mover.finish(mover.tilt(move.direction), position);
  return mover.finish(mover.slide(move.piece, move.direction), position);
}

}  // namespace carom
