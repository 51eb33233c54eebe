#include "gil.hpp"

#include <chrono>
#include <thread>

namespace carom::python {
namespace {

thread_local PyThreadState* released_state = nullptr;

/// An interpreter that is exiting ends a thread that asks for the GIL by unwinding its stack, which
/// C++ frames do not survive. This stops the unwinding here, for the moment that the process has
/// left.
template <class Call>
[[gnu::noinline]] void sleep_if_ended(const Call& call) {
  struct Guard {
    bool returned = false;
    ~Guard() {
      while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  call();
  guard.returned = true;
}

void release_gil() { released_state = PyEval_SaveThread(); }

void take_gil() {
  sleep_if_ended([] { PyEval_RestoreThread(released_state); });
}

}  // namespace

GilReleased::GilReleased() { release_gil(); }
GilReleased::~GilReleased() { take_gil(); }
GilHeld::GilHeld() { take_gil(); }
GilHeld::~GilHeld() { release_gil(); }

void call_back(nanobind::handle function, nanobind::handle argument) {
  PyObject* result = nullptr;
  sleep_if_ended([&] { result = PyObject_CallOneArg(function.ptr(), argument.ptr()); });
  if (result == nullptr) throw nanobind::python_error();
  Py_DECREF(result);
}

}  // namespace carom::python
