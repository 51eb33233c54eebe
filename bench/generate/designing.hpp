// The parts on difficulty and mechanics.
#pragma once

#include <chrono>

namespace carom::bench {

void time_difficulty();
void time_mechanics();

template <class Work>
double seconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace carom::bench
