#include "platform.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// This needs windows.h first.
#include <shellapi.h>

#include <filesystem>
#include <span>
#else
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <iostream>
#include <system_error>

#include "support/platform.hpp"
#endif

namespace carom::cli {

#ifdef _WIN32

namespace {

HANDLE handle_of(Stream stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(static_cast<int>(stream)));
}

}  // namespace

std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
  for (const Stream stream : {Stream::input, Stream::output, Stream::errors}) {
    DWORD mode = 0;
    const bool is_console = GetConsoleMode(handle_of(stream), &mode) != 0;
    // Typed input stays text, so that Ctrl-Z ends it.
    if (stream != Stream::input || !is_console) _setmode(static_cast<int>(stream), _O_BINARY);
    if (stream != Stream::input && is_console) {
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  SetConsoleOutputCP(CP_UTF8);
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (const wchar_t* word : std::span(wide, static_cast<std::size_t>(count)).subspan(1)) {
    const std::u8string text = std::filesystem::path(word).u8string();
    words.emplace_back(text.begin(), text.end());
  }
  LocalFree(wide);
  return words;
}

int write_all(Stream stream, std::string_view text) {
  while (!text.empty()) {
    const auto size = static_cast<unsigned>(std::min<std::size_t>(text.size(), 1U << 30U));
    const int written = _write(static_cast<int>(stream), text.data(), size);
    if (written < 0) return _doserrno == ERROR_NO_DATA ? EPIPE : errno;
    text.remove_prefix(written);
  }
  return 0;
}

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

std::optional<int> width_of(Stream stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(stream), &screen) == 0) return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

// Windows drops the handler once it has run, so a second Ctrl-C ends the process.
void handle_interrupts(void (*handler)(int)) { std::signal(SIGINT, handler); }

#else

#ifdef _LIBCPP_VERSION
namespace {

/// libc++'s own std::cin has no buffer, so it is slow and cannot tell how much has come.
class StandardInput : public std::streambuf {
  int_type underflow() override {
    const std::int64_t got = platform::read_some(STDIN_FILENO, buffer_);
    if (got < 0) throw std::ios::failure("read", {errno, std::generic_category()});
    setg(buffer_.data(), buffer_.data(), buffer_.data() + got);
    return got == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_[0]);
  }

  std::array<char, 65536> buffer_{};
};

}  // namespace
#endif

std::vector<std::string> start_process(int argc, char** argv) {
#ifdef _LIBCPP_VERSION
  // Never destroyed: a thread that waits for input may outlive main().
  std::cin.rdbuf(new StandardInput);
#endif
  // A failed write must unwind, so that no half-written file stays behind.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return {argv + 1, argv + argc};
}

int write_all(Stream stream, std::string_view text) {
  const auto descriptor = static_cast<int>(stream);
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd writable{descriptor, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

std::optional<int> width_of(Stream stream) {
  winsize size{};
  if (ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col > 0 ? size.ws_col : 80;
}

void handle_interrupts(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

#endif

}  // namespace carom::cli
