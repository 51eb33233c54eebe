// Makes levels on several threads, and hands them over in order on the calling one.
#pragma once

#include <cstdint>
#include <functional>

#include "design/generate/maker.hpp"

namespace carom::generating {

struct Job {
  std::int64_t count = 0;
  /// Called once for each item, on any thread.
  std::function<Generated(Maker&, std::int64_t item)> make;
  /// Called on the calling thread, with that thread's maker. After a limit it is still given
  /// the levels that are ready, up to the first that is not.
  std::function<void(Maker&, std::int64_t item, Generated)> take;
};

/// Holds only a few levels for each thread at once. Throws LimitReached.
void make_in_order(const GenerateRequest& request, const Room& room, Budget& budget,
                   const Job& job);

}  // namespace carom::generating
