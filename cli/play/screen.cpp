#include "play/screen.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

#include "carom/error.hpp"
#include "output.hpp"

namespace carom::cli::playing {
namespace {

// The other screen, no cursor and no wrapping; then back again.
constexpr std::string_view enter_codes = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view leave_codes = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Passed to wait() through a pipe.
constexpr std::array relayed_signals{SIGINT, SIGTSTP, SIGCONT, SIGWINCH};
constexpr std::array fatal_signals{SIGHUP, SIGQUIT, SIGTERM, SIGABRT, SIGSEGV, SIGBUS, SIGFPE,
                                   SIGILL, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGTRAP};

/// What a signal handler needs.
struct {
  termios modes{};
  int keyboard = -1;
  int wake_writer = -1;
  std::atomic<bool> entered = false;
} saved;

void leave() {
  if (!saved.entered.exchange(false)) return;
  [[maybe_unused]] const ssize_t written =
      write(STDOUT_FILENO, leave_codes.data(), leave_codes.size());
  // Keys not yet read must not reach the shell.
  tcflush(saved.keyboard, TCIFLUSH);
  tcsetattr(saved.keyboard, TCSANOW, &saved.modes);
}

void relay(int signal_number) {
  const int error_number = errno;
  const auto byte = static_cast<char>(signal_number);
  [[maybe_unused]] const ssize_t written = write(saved.wake_writer, &byte, 1);
  errno = error_number;
}

void leave_and_die(int signal_number) {
  leave();
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

/// A signal that the parent had us ignore stays ignored.
void handle(int signal_number, void (*handler)(int)) {
  struct sigaction action{};
  sigaction(signal_number, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;
  action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal_number, &action, nullptr);
}

int open_keyboard() {
  const int keyboard = isatty(STDIN_FILENO) != 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                 : open("/dev/tty", O_RDWR | O_CLOEXEC);
  if (keyboard < 0) {
    throw Error(
        "play needs a terminal to read keys from; to check a route without one, use "
        "carom replay");
  }
  return keyboard;
}

}  // namespace

void require_terminal() {
  if (isatty(STDOUT_FILENO) == 0) {
    throw Error(
        "play needs a terminal, but standard output is not one; to check a route without "
        "one, use carom replay");
  }
  const char* kind = std::getenv("TERM");
  if (kind != nullptr && std::string_view(kind) == "dumb") {
    throw Error("play needs a terminal that can move its cursor, but TERM is dumb");
  }
}

Screen::Screen() : keyboard_(open_keyboard()) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    const int error_number = errno;
    close(keyboard_);
    throw Error(fmt::format("cannot start play: {}", std::strerror(error_number)));
  }
  for (const int end : ends) fcntl(end, F_SETFL, O_NONBLOCK);
  wake_reader_ = ends[0];
  wake_writer_ = ends[1];
  saved.keyboard = keyboard_;
  saved.wake_writer = wake_writer_;
  for (const int signal_number : relayed_signals) handle(signal_number, relay);
  for (const int signal_number : fatal_signals) handle(signal_number, leave_and_die);
  enter();
}

Screen::~Screen() {
  leave();
  for (const int signal_number : relayed_signals) handle(signal_number, SIG_DFL);
  for (const int signal_number : fatal_signals) handle(signal_number, SIG_DFL);
  for (const int descriptor : {keyboard_, wake_reader_, wake_writer_}) close(descriptor);
}

void Screen::enter() {
  // In the background this stops the process, until the shell hands over the terminal and its
  // modes.
  tcdrain(keyboard_);
  if (!saved.entered) tcgetattr(keyboard_, &saved.modes);
  termios modes = saved.modes;
  modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | IEXTEN);
  // Ctrl-S lies next to the keys that move, and would seem to hang the game.
  modes.c_iflag &= ~static_cast<tcflag_t>(IXON);
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  const bool first = !saved.entered.exchange(true);
  tcsetattr(keyboard_, TCSANOW, &modes);
  if (first) {
    [[maybe_unused]] const ssize_t written =
        write(STDOUT_FILENO, enter_codes.data(), enter_codes.size());
  }
  forget();
}

void Screen::suspend() {
  leave();
  handle(SIGTSTP, SIG_DFL);
  std::raise(SIGTSTP);
  handle(SIGTSTP, relay);
  enter();
}

Screen::Size Screen::size() const {
  winsize window{};
  if (ioctl(keyboard_, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0) {
    return {};
  }
  return {window.ws_col, window.ws_row};
}

void Screen::show(std::vector<std::string> lines) {
  lines.resize(static_cast<std::size_t>(size().height));
  std::string codes;
  if (shown_.size() != lines.size()) {
    codes = "\x1b[2J";
    shown_.assign(lines.size(), "");
  }
  for (std::size_t row = 0; row < lines.size(); ++row) {
    if (lines[row] != shown_[row]) codes += fmt::format("\x1b[{};1H\x1b[K{}", row + 1, lines[row]);
  }
  shown_ = std::move(lines);
  print(codes);
  flush_output();
}

void Screen::forget() { shown_.clear(); }

void Screen::heed(char signal_number, Input& input) {
  if (signal_number == SIGINT) input.interrupted = true;
  if (signal_number == SIGTSTP) suspend();
  if (signal_number == SIGCONT) enter();
  if (signal_number == SIGWINCH) forget();
}

Screen::Input Screen::wait(std::optional<std::chrono::milliseconds> at_most) {
  const auto microseconds = std::chrono::microseconds(at_most.value_or(std::chrono::seconds()));
  timeval timeout{.tv_sec = static_cast<time_t>(microseconds.count() / 1'000'000),
                  .tv_usec = static_cast<suseconds_t>(microseconds.count() % 1'000'000)};
  fd_set sources;
  int ready = 0;
  while (true) {
    FD_ZERO(&sources);
    FD_SET(wake_reader_, &sources);
    FD_SET(keyboard_, &sources);
    // On macOS, poll() refuses /dev/tty.
    ready = select(std::max(wake_reader_, keyboard_) + 1, &sources, nullptr, nullptr,
                   at_most ? &timeout : nullptr);
    if (ready >= 0) break;
    if (errno != EINTR) return {.closed = true};
  }
  if (ready == 0) return {.timed_out = true};
  Input input;
  // Signals go first, and alone: Ctrl-C and Ctrl-Z discard the keys that select() saw.
  if (FD_ISSET(wake_reader_, &sources)) {
    for (char byte = 0; read(wake_reader_, &byte, 1) == 1;) heed(byte, input);
    return input;
  }
  std::array<char, 256> buffer{};
  const ssize_t count = read(keyboard_, buffer.data(), buffer.size());
  if (count > 0) input.bytes.assign(buffer.data(), static_cast<std::size_t>(count));
  input.closed = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
  return input;
}

void Screen::wake() const {
  const char byte = 0;
  [[maybe_unused]] const ssize_t written = write(wake_writer_, &byte, 1);
}

}  // namespace carom::cli::playing
