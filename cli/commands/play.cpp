#include <fmt/format.h>

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "input.hpp"
#include "output.hpp"
#include "play/view.hpp"
#include "support/machine.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

using namespace playing;

struct PlayFlags {
  InputFlags input;
  std::optional<double> time_limit;
  std::optional<double> memory_limit;

  /// Two searches may run at once, for par and for a hint, so each gets half of the memory.
  [[nodiscard]] Control control() const {
    const double usual = static_cast<double>(usable_memory() >> 20U) / 2;
    return {.time_limit = time_limit.value_or(60),
            .memory_limit = memory_limit.value_or(usual) / 2};
  }
};

#ifdef _WIN32
Exit run(const PlayFlags& /*flags*/) {
  throw Error("play needs a POSIX system; on Windows, use the studio, or run Carom under WSL");
}
#else
/// The levels to play, read only as far as the player has come.
class Playlist {
 public:
  explicit Playlist(const InputFlags& input) : source_(input) {}

  /// The level at this index, with a name, or null past the end. Bad levels do not count.
  const Level* find(std::size_t index) {
    while (index >= levels_.size()) {
      const std::optional<LevelSource::Entry> next = source_.next();
      if (!next) return nullptr;
      try {
        Level level = next->entry.parse();
        validate(level);
        if (level.name.empty()) level.name = next->label;
        levels_.push_back(std::move(level));
      } catch (const Error& error) {
        errors_.push_back(next->explain(error));
      }
    }
    return &levels_[index];
  }

  /// One for each bad level that find() has passed.
  [[nodiscard]] const std::vector<Error>& errors() const { return errors_; }

 private:
  LevelSource source_;
  std::deque<Level> levels_;
  std::vector<Error> errors_;
};

/// A line for each level that was won, by its place in the playlist.
using Wins = std::map<std::size_t, std::string>;

class PlayLoop {
 public:
  PlayLoop(Playlist& playlist, const Control& control, Wins& wins)
      : playlist_(playlist), wins_(wins), solving_{control, [this] { screen_.wake(); }} {
    open(0);
  }

  Exit run() {
    while (true) {
      attempt_->think();
      note_win();
      screen_.show(draw_view(*attempt_, place_, viewport_, screen_.size()));
      const Screen::Input input = screen_.wait(attempt_->pause());
      if (input.timed_out) attempt_->advance();
      if (input.interrupted) return Exit::limit;
      if (input.closed) return Exit::done;
      for (const char byte : input.bytes) {
        if (!press(keys_.take(byte))) return Exit::done;
      }
    }
  }

 private:
  [[nodiscard]] std::size_t index() const { return place_.number - 1; }

  void open(std::size_t index) {
    const Level& level = *playlist_.find(index);
    place_ = {level.name, index + 1, playlist_.find(index + 1) != nullptr};
    attempt_.emplace(level, solving_);
    viewport_ = {};
    // A reader may have printed a note.
    screen_.forget();
  }

  void note_win() {
    if (!attempt_->game().won()) return;
    wins_[index()] =
        fmt::format("{}: won {}: {}\n", printable(place_.name), describe_win(*attempt_),
                    format_route(attempt_->level(), attempt_->game().route()));
  }

  /// Returns false to end play.
  bool press(const Key& key) {
    const bool proceeds = key.action == Action::proceed && attempt_->game().won();
    if (key.action == Action::quit || (proceeds && !place_.has_next)) return false;
    if (key.action == Action::next_level || proceeds) {
      place_.has_next ? open(index() + 1) : attempt_->tell("This is the last level.");
    } else if (key.action == Action::previous_level) {
      index() > 0 ? open(index() - 1) : attempt_->tell("This is the first level.");
    } else if (key.action != Action::none) {
      attempt_->press(key);
      note_win();
    }
    return true;
  }

  Playlist& playlist_;
  Wins& wins_;
  // The attempt's searches wake the screen, so they must end before it does.
  Screen screen_;
  BackgroundSolve::Options solving_;
  std::optional<Attempt> attempt_;
  Place place_;
  render::Viewport viewport_;
  KeyReader keys_;
};

Exit run(const PlayFlags& flags) {
  require_terminal();
  Playlist playlist(flags.input);
  Exit exit = Exit::done;
  if (playlist.find(0) != nullptr) {
    // Whatever is typed or pasted as input must be read before the keys are taken over.
    playlist.find(1);
    Wins wins;
    exit = PlayLoop(playlist, flags.control(), wins).run();
    for (const auto& [index, line] : wins) print(line);
  } else if (playlist.errors().empty()) {
    throw Error("there is no level to play");
  }
  for (const Error& error : playlist.errors()) print_error(error);
  return playlist.errors().empty() ? exit : Exit::bad_input;
}
#endif

}  // namespace

Command play_command() {
  const auto flags = std::make_shared<PlayFlags>();
  Command command{.name = "play",
                  .summary = "Play levels in the terminal",
                  .details = R"(Keys:
  arrows or w a s d   move                 u or Backspace   undo
  Tab or 1 to 9       choose a piece       r                restart
  h                   hint                 n, p             next or previous level
  7 9 1 3             step diagonally      q                quit

Examples:
  carom play cave.txt
  carom generate --size 9x9 --moves 8 --count 5 | carom play -)",
                  .run = [flags] { return run(*flags); }};
  flags->input.add_to(command);
  command.positive("--time-limit", "SECONDS",
                   "Give up a search for par or a hint after this long (default: 60)",
                   flags->time_limit);
  command.positive("--memory-limit", "MB",
                   "What those searches may use (default: half of what the process may use)",
                   flags->memory_limit);
  return command;
}

}  // namespace carom::cli
