// The levels to play, read only as far as the player has come.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "input.hpp"

namespace carom::cli::playing {

class Playlist {
 public:
  explicit Playlist(const InputFlags& input) : source_(input) {}

  /// The level at this index, with a name, or null past the end. Bad levels do not count.
  [[nodiscard]] const Level* find(std::size_t index);
  /// One for each bad level that find() has passed.
  [[nodiscard]] const std::vector<Error>& errors() const { return errors_; }

 private:
  LevelSource source_;
  bool ended_ = false;
  std::deque<Level> levels_;
  std::vector<Error> errors_;
};

}  // namespace carom::cli::playing
