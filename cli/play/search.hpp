// A search in the background, so that a hard position never holds up the keys.
#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "carom/solve.hpp"

namespace carom::cli::playing {

struct SearchPolicy {
  /// Its limits and threads.
  Control control;
  /// Called on the search's own thread when it ends.
  std::function<void()> on_done;
};

class Search {
 public:
  /// Looks for the best way on after `played`. The level must outlive it.
  Search(const Level& level, Route played, const SearchPolicy& policy);
  /// Stops it.
  ~Search();
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// Null until it ends.
  [[nodiscard]] const Result* result() const { return done_ ? &result_ : nullptr; }

 private:
  std::atomic<bool> stop_ = false;
  std::atomic<bool> done_ = false;
  Result result_;
  std::thread thread_;
};

}  // namespace carom::cli::playing
