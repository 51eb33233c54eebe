#include "output.hpp"

#include <cstdlib>
#include <mutex>
#include <string>

#include "platform.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

constexpr std::size_t buffer_size = 1 << 16;

/// The two streams may be one terminal, so one lock orders both.
struct Console {
  std::mutex mutex;
  std::string pending;
  bool progress_showing = false;
  int failure = 0;

  void wipe_progress() {
    if (progress_showing) write_all(Stream::errors, "\r\x1b[K");
    progress_showing = false;
  }
  void flush() {
    wipe_progress();
    if (failure == 0) failure = write_all(Stream::output, pending);
    pending.clear();
  }
  void check() const {
    if (failure != 0) throw OutputFailed{failure};
  }
};

Console& console() {
  // Never destroyed: a thread that waits for input may outlive main().
  static auto* const instance = new Console;
  return *instance;
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_capable_terminal(Stream stream) {
  return is_terminal(stream) && environment("TERM") != "dumb";
}

}  // namespace

void print(std::string_view text) {
  const std::scoped_lock lock(console().mutex);
  console().pending += text;
  if (console().pending.size() >= buffer_size) console().flush();
  console().check();
}

void flush_output() {
  const std::scoped_lock lock(console().mutex);
  console().flush();
  console().check();
}

void print_note(std::string_view text) {
  const std::string line = "carom: " + printable(text) + '\n';
  const std::scoped_lock lock(console().mutex);
  console().flush();
  write_all(Stream::errors, line);
}

void print_error(const Error& error) { print_note(error.what()); }

bool can_show_progress() {
  static const bool capable = is_capable_terminal(Stream::errors);
  return capable;
}

void show_progress(std::string_view text) {
  // With wrapping off, a line longer than the window still takes one row.
  const std::string line = "\r\x1b[K\x1b[?7l" + printable(text) + "\x1b[?7h";
  const std::scoped_lock lock(console().mutex);
  if (!console().pending.empty()) console().flush();
  write_all(Stream::errors, line);
  console().progress_showing = true;
}

bool use_colour() {
  static const bool wanted = is_capable_terminal(Stream::output) && environment("NO_COLOR").empty();
  return wanted;
}

std::optional<int> terminal_width() { return width_of(Stream::output); }

}  // namespace carom::cli
