#include "play/attempt.hpp"

#include <utility>

namespace carom::cli::playing {
namespace {

void collect(std::unique_ptr<Search>& search, std::optional<Result>& result) {
  if (!search || search->result() == nullptr) return;
  result = *search->result();
  search.reset();
}

}  // namespace

Attempt::Attempt(const Level& level, const SearchPolicy& policy)
    : level_(level),
      policy_(policy),
      rules_(level.settings),
      state_(replay(level, {})),
      par_search_(std::make_unique<Search>(level, Route{}, policy)) {
  for (std::size_t piece = 0; piece < level.pieces.size(); ++piece) {
    if (level.pieces[piece].name == level.goals.front().piece) piece_ = piece;
  }
}

std::optional<std::size_t> Attempt::chosen() const {
  if (level_.pieces.size() == 1 || rules_.rules == Rules::tilt) return std::nullopt;
  return piece_;
}

void Attempt::press(const Key& key) {
  const std::size_t pieces = level_.pieces.size();
  remark_.clear();
  wants_hint_ = key.action == Action::hint;
  switch (key.action) {
    case Action::move:
      if (!state_.won) try_move({key.direction, static_cast<std::uint8_t>(chosen().value_or(0))});
      break;
    case Action::choose_piece:
      if (key.piece < pieces) piece_ = key.piece;
      break;
    case Action::next_piece:
      piece_ = (piece_ + 1) % pieces;
      break;
    case Action::previous_piece:
      piece_ = (piece_ + pieces - 1) % pieces;
      break;
    case Action::undo:
      if (route_.empty()) {
        remark_ = "There is nothing to undo.";
      } else {
        piece_ = route_.back().piece;
        rewind(route_.size() - 1);
      }
      break;
    case Action::restart:
      rewind(0);
      break;
    default:
      break;
  }
  if (wants_hint_) think();
}

void Attempt::think() {
  collect(par_search_, par_);
  collect(onward_search_, onward_);
  // What is known from the start holds at the start, and a level with no win has none anywhere.
  if (!onward_ && par_ && (route_.empty() || par_->status == Status::unsolvable)) onward_ = par_;
  if (!onward_ && !onward_search_ && !route_.empty() && !state_.won) {
    onward_search_ = std::make_unique<Search>(level_, route_, policy_);
  }
  if (wants_hint_ && onward_ && !onward_->route.empty()) piece_ = onward_->route.front().piece;
}

void Attempt::try_move(Move move) {
  route_.push_back(move);
  Replay next = replay(level_, route_);
  if (next.bad_move) {
    route_.pop_back();
    remark_ = "Not allowed: " + next.reason + ".";
    return;
  }
  state_ = std::move(next);
  // A lost position stays lost, and the rest of a best route is still best.
  std::optional<Result> onward = std::move(onward_);
  if (onward && !onward->route.empty() && onward->route.front() == move) {
    onward->route.erase(onward->route.begin());
    --onward->moves;
  } else if (onward && onward->status != Status::unsolvable) {
    onward.reset();
  }
  moved_on(std::move(onward));
}

void Attempt::rewind(std::size_t moves) {
  route_.resize(moves);
  state_ = replay(level_, route_);
  moved_on(std::nullopt);
}

void Attempt::moved_on(std::optional<Result> onward) {
  onward_search_.reset();
  onward_ = std::move(onward);
}

}  // namespace carom::cli::playing
