#include "play/film.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace carom::cli::playing {
namespace {

/// A longer move takes several cells a frame.
constexpr std::size_t max_frames = 40;

}  // namespace

Film::Film(render::Standing before, Direction heading, MoveResult move)
    : frame_(std::move(before)), heading_(heading), move_(std::move(move)) {}

std::chrono::milliseconds Film::pause() const {
  return std::chrono::milliseconds(frame_.dead ? 700 : 35);
}

/// The events stop short of the pit or the edge.
void Film::show_death() {
  const Board& board = frame_.game->level().board;
  if (!move_.events.empty()) {
    const Event& last = move_.events.back();
    // Where there are diagonals, a tile is the same from every side.
    const Direction side = std::min(last.direction, Direction::right);
    const Entry entry = board.properties(last.tile).enter[static_cast<std::size_t>(side)];
    if (last.kind == EventKind::bumped && entry == Entry::pit) {
      frame_.dead = last.piece;
      frame_.pieces[last.piece] = last.at;
      return;
    }
  }
  frame_.dead = frame_.chosen.value_or(0);
  // A tilt names no piece, so it is one that has come to the rim.
  for (std::size_t piece = 0;
       !frame_.chosen && heading_ <= Direction::right && piece < frame_.pieces.size(); ++piece) {
    const auto [row, col] = frame_.pieces[piece];
    const std::array at_rim{row == 0, row == board.rows() - 1, col == 0, col == board.cols() - 1};
    if (!frame_.gone[piece] && at_rim[static_cast<std::size_t>(heading_)]) frame_.dead = piece;
  }
}

bool Film::advance() {
  const std::vector<Event>& events = move_.events;
  if (shown_ == events.size()) {
    if (!move_.death || frame_.dead) return false;
    show_death();
    return true;
  }
  const bool kicks = frame_.game->level().settings.push == Push::kick;
  for (std::size_t steps = events.size() / max_frames + 1; shown_ < events.size(); ++shown_) {
    const EventKind kind = events[shown_].kind;
    const bool is_step = kind == EventKind::entered || kind == EventKind::jumped ||
                         (kicks && kind == EventKind::block_entered);
    // A shoved block and a cell that gives way go with the step that follows them.
    const bool leads = is_step || kind == EventKind::pushed || kind == EventKind::changed;
    if (steps == 0 && leads) break;
    frame_.apply(frame_.game->level(), events[shown_]);
    steps -= is_step ? 1 : 0;
  }
  return shown_ < events.size() || move_.death;
}

}  // namespace carom::cli::playing
