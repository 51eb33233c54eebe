#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>

namespace carom {

enum class Status : std::uint8_t {
  solved,      ///< Proved optimal.
  unsolvable,  ///< Proved.
  limit,       ///< Stopped by time, memory or the caller.
  feasible,    ///< Valid, but not proved fewest. Only connect() gives it.
};

/// How far a piece of long work has come.
struct Progress {
  double seconds = 0;
  /// The answer is proved to be at least this.
  std::int64_t lower_bound = 0;
  /// The best answer found so far, where the work keeps one.
  std::optional<std::int64_t> best;
  /// Positions or candidates examined.
  std::int64_t states = 0;
  std::int64_t memory_bytes = 0;
  /// Work that comes in items, such as levels, has finished `done` of `total`; otherwise 0 of 0.
  std::int64_t done = 0;
  std::int64_t total = 0;
};

/// The means to bound, watch and stop long work. Reaching a limit gives Status::limit.
struct Control {
  /// In seconds, above 0.
  std::optional<double> time_limit;
  /// In MB of 2^20 bytes, above 0. The default is half of what the process may use.
  std::optional<double> memory_limit;
  /// 0 means one for each core. No thread is started for 1.
  int threads = 1;
  /// The work ends soon after this turns true. It may be set from any thread or a signal handler.
  const std::atomic<bool>* stop = nullptr;
  /// Called about 20 times a second, on the calling thread. What it throws reaches the caller.
  std::function<void(const Progress&)> progress;
};

}  // namespace carom
