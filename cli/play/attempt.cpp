#include "play/attempt.hpp"

#include <fmt/format.h>

#include <utility>

#include "formats/instructions.hpp"

namespace carom::cli::playing {
namespace {

void collect(std::optional<BackgroundSolve>& search, std::optional<Result>& result) {
  if (!search || search->result() == nullptr) return;
  result = *search->result();
  search.reset();
}

}  // namespace

Attempt::Attempt(const Level& level, BackgroundSolve::Options solving)
    : game_(level), solving_(std::move(solving)), par_search_(std::in_place, game_, solving_) {
  for (std::size_t piece = 0; piece < level.pieces.size(); ++piece) {
    if (!level.goals.empty() && level.pieces[piece].name == level.goals.front().piece)
      piece_ = piece;
  }
}

std::optional<std::size_t> Attempt::chosen() const {
  return has_choice_of_piece(level()) ? std::optional(piece_) : std::nullopt;
}

render::Standing Attempt::standing() const {
  if (film_) return film_->frame();
  render::Standing now = render::Standing::of(game_);
  now.chosen = chosen();
  return now;
}

std::optional<std::chrono::milliseconds> Attempt::pause() const {
  return film_ ? std::optional(film_->pause()) : std::nullopt;
}

void Attempt::advance() {
  if (film_ && !film_->advance()) film_.reset();
}

void Attempt::press(const Key& key) {
  const std::size_t pieces = level().pieces.size();
  remark_.clear();
  film_.reset();
  wants_hint_ = key.action == Action::hint;
  switch (key.action) {
    case Action::move:
      if (!game_.won()) try_move({key.direction, static_cast<std::uint8_t>(chosen().value_or(0))});
      break;
    case Action::choose_piece:
      if (level().settings.diagonal > Diagonal::never) {
        // With its one piece, the digits are free to be a keypad.
        const char letter = std::string_view("1D3L5R7U9")[key.piece];
        if (letter != '5' && !game_.won()) try_move(parse_route(level(), {&letter, 1}).front());
      } else if (key.piece < pieces) {
        piece_ = key.piece;
      }
      break;
    case Action::next_piece:
      piece_ = (piece_ + 1) % pieces;
      break;
    case Action::previous_piece:
      piece_ = (piece_ + pieces - 1) % pieces;
      break;
    case Action::undo:
      if (!game_.route().empty()) piece_ = game_.route().back().piece;
      game_.undo() ? forget_onward() : tell("There is nothing to undo.");
      break;
    case Action::restart:
      game_ = Playthrough(level());
      forget_onward();
      break;
    default:
      break;
  }
  if (wants_hint_) think();
}

void Attempt::think() {
  collect(par_search_, par_);
  collect(onward_search_, onward_);
  const bool at_start = game_.route().empty();
  // What is known from the start holds at the start, and a level with no win has none anywhere.
  if (!onward_ && par_ && (at_start || par_->status == Status::unsolvable)) onward_ = par_;
  if (!onward_ && !onward_search_ && !at_start && !game_.won()) {
    onward_search_.emplace(game_, solving_);
  }
  if (wants_hint_ && onward_ && !onward_->route.empty()) piece_ = onward_->route.front().piece;
}

void Attempt::try_move(Move move) {
  render::Standing before = standing();
  const MoveResult made = game_.move(move);
  if (made.death || (made.legal && render::has_moving_parts(level()))) {
    film_.emplace(std::move(before), move.direction, made);
    advance();
  }
  if (!made.legal) {
    tell(fmt::format("Not allowed: {}.", made.reason));
  } else if (onward_ && !onward_->route.empty() && onward_->route.front() == move) {
    // The rest of a best route is still best, as a lost position stays lost.
    onward_->route.erase(onward_->route.begin());
    --onward_->moves;
  } else if (!onward_ || onward_->status != Status::unsolvable) {
    forget_onward();
  }
}

void Attempt::forget_onward() {
  onward_search_.reset();
  onward_.reset();
}

}  // namespace carom::cli::playing
