// Hands a command's levels out to its worker threads.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "input.hpp"

namespace carom::cli {

/// Input that can stall, such as a pipe, is read by a thread of its own, so that a level is
/// answered as soon as it has arrived and Ctrl-C never waits for the writer.
class Feed {
 public:
  explicit Feed(const InputFlags& flags);
  ~Feed();
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;

  enum class Patience : std::uint8_t { a_moment, unbounded };
  /// Reads ahead until `count` levels are ready or the input ends. Returns how many are ready.
  std::size_t look_ahead(std::size_t count, Patience patience);
  /// Whether the levels that are ready are the last.
  [[nodiscard]] bool ended() const;

  /// Up to `most` levels, waiting only for the first. None at the end, or after Ctrl-C or close().
  std::vector<LevelSource::Entry> take(std::size_t most);
  void close();

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
  bool has_reader_;
};

}  // namespace carom::cli
