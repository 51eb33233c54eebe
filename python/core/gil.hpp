// Letting go of the GIL during work. nanobind's guards abort the process if it exits while a daemon
// thread is at work; with these that thread just sleeps, as it does from Python 3.14 on.
#pragma once

#include <nanobind/nanobind.h>

namespace carom::python {

class GilReleased {
 public:
  GilReleased();
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;
  ~GilReleased();
};

/// Only within a GilReleased of the same thread.
class GilHeld {
 public:
  GilHeld();
  GilHeld(const GilHeld&) = delete;
  GilHeld& operator=(const GilHeld&) = delete;
  ~GilHeld();
};

/// Calls Python code, which may let go of the GIL itself. Throws what it raises.
void call_back(nanobind::handle function, nanobind::handle argument);

template <class Work>
auto without_gil(const Work& work) {
  const GilReleased released;
  return work();
}

}  // namespace carom::python
