// Makes levels on several threads, and hands them over in order on the calling one.
#pragma once

#include <cstdint>
#include <functional>

#include "design/generate/workshop.hpp"

namespace carom::generating {

struct Order {
  std::int64_t count = 0;
  /// Called once for each item, on any thread.
  std::function<Generated(Workshop&, std::int64_t item)> make;
  /// Called on the calling thread, with that thread's workshop. After a limit it is still given
  /// the levels that are ready, up to the first that is not.
  std::function<void(Workshop&, std::int64_t item, Generated)> take;
};

/// Holds only a few levels for each thread at once. Throws LimitReached.
void produce(const GenerateRequest& request, const Room& room, Budget& budget, const Order& order);

}  // namespace carom::generating
