#include "judge/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "carom/error.hpp"
#include "limits.hpp"
#include "support/text.hpp"

namespace carom::judge {
namespace {

constexpr std::size_t kept_error_bytes = 8192;
constexpr std::array fatal_signals{SIGTERM, SIGHUP, SIGQUIT};
constexpr int tick_milliseconds = 20;

void require(bool done, std::string_view action) {
  if (!done) throw Error(fmt::format("cannot {}: {}", action, std::strerror(errno)));
}

class File {
 public:
  /// Moves the descriptor clear of the standard three, and keeps it from the command.
  explicit File(int descriptor) : descriptor_(fcntl(descriptor, F_DUPFD_CLOEXEC, 3)) {
    require(descriptor_ >= 0, "open a file");
  }
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~File() { close(); }

  [[nodiscard]] int get() const { return descriptor_; }
  void close() {
    if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
  }

 private:
  int descriptor_;
};

struct Channel {
  File ours;
  File theirs;
};

Channel open_channel(bool both_ways) {
  std::array<int, 2> ends{};
  require((both_ways ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) : pipe(ends.data())) == 0,
          "make a pipe");
  Channel channel{File(ends[0]), File(ends[1])};
  for (const int end : ends) close(end);
  fcntl(channel.ours.get(), F_SETFL, O_NONBLOCK);
  return channel;
}

/// A file, as on the judges, since fast readers ask for its size or map it.
File input_file(std::string_view text) {
  std::FILE* const stream = std::tmpfile();
  require(stream != nullptr, "make a temporary file");
  File file(fileno(stream));
  const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  require(std::fclose(stream) == 0 && written, "write a temporary file");
  lseek(file.get(), 0, SEEK_SET);
  return file;
}

/// Appends what is ready, and closes the file at its end. Returns whether there was any.
bool read_some(File& file, std::string& text) {
  if (file.get() < 0) return false;
  std::array<char, 16384> buffer;
  const ssize_t got = read(file.get(), buffer.data(), buffer.size());
  if (got > 0) text.append(buffer.data(), static_cast<std::size_t>(got));
  if (got == 0) file.close();
  return got > 0;
}

/// Gathers what the command prints until the supervisor reports, or the run has to be cut short.
ProgramRun collect(File& output, File& errors, File& lifeline, const HeldSignals& held) {
  ProgramRun run;
  std::string report;
  for (bool ended = false; !cli::interrupted() && !held.any_waiting();) {
    const bool more_output = read_some(output, run.output);
    const bool more_errors = read_some(errors, run.errors);
    if (run.errors.size() > kept_error_bytes) {
      run.errors.erase(kept_error_bytes / 2, run.errors.size() - kept_error_bytes);
    }
    if (run.output.size() > max_output_bytes) {
      run.termination.cause = StopCause::output;
      break;
    }
    if (ended && !more_output && !more_errors) {
      if (report.size() == sizeof run.termination)
        std::memcpy(&run.termination, report.data(), report.size());
      break;
    }
    read_some(lifeline, report);
    ended = report.size() == sizeof run.termination || lifeline.get() < 0;
    std::array<pollfd, 3> files{
        {{output.get(), POLLIN, 0}, {errors.get(), POLLIN, 0}, {lifeline.get(), POLLIN, 0}}};
    if (!ended) poll(files.data(), files.size(), tick_milliseconds);
  }
  return run;
}

[[noreturn]] void fail_to_start(const std::string& program, int error) {
  std::string mend;
  if (program == "javac" || program == "g++" || program == "python3") {
    mend = fmt::format("; install {}", program == "javac" ? "a JDK" : program);
  } else if (error == EACCES || error == ENOEXEC) {
    mend = "; compile it, or put its interpreter first, as in: -- python3 solution.py";
  } else if (program.find(' ') != std::string::npos) {
    mend = "; no shell is used, so give each word as its own argument";
  } else if (program.find('/') == std::string::npos && access(program.c_str(), F_OK) == 0) {
    mend = fmt::format("; write {}, or put its interpreter first", quote("./" + program));
  }
  throw Error(fmt::format("cannot start {}: {}{}", quote(program), std::strerror(error), mend));
}

}  // namespace

HeldSignals::HeldSignals() {
  sigemptyset(&held_);
  for (const int signal : fatal_signals) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_DFL) sigaddset(&held_, signal);
  }
  sigprocmask(SIG_BLOCK, &held_, &before_);
}

HeldSignals::~HeldSignals() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

bool HeldSignals::any_waiting() const {
  sigset_t waiting;
  sigpending(&waiting);
  return std::ranges::any_of(fatal_signals, [&](int signal) {
    return sigismember(&held_, signal) == 1 && sigismember(&waiting, signal) == 1;
  });
}

ProgramRun run_command(std::vector<std::string> command, const std::string& folder,
                       std::string_view input, const RunLimits& limits) {
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(), [](std::string& word) { return word.data(); });
  const File file = input_file(input);
  Channel output = open_channel(false);
  Channel errors = open_channel(false);
  Channel lifeline = open_channel(true);

  const HeldSignals held;
  const pid_t supervisor = fork();
  require(supervisor >= 0, "start a process");
  if (supervisor == 0) {
    lifeline.ours.close();
    if (!folder.empty() && chdir(folder.c_str()) != 0) _exit(EXIT_FAILURE);
    supervise(argv.data(),
              {file.get(), output.theirs.get(), errors.theirs.get(), lifeline.theirs.get()},
              limits);
  }
  for (Channel* channel : {&output, &errors, &lifeline}) channel->theirs.close();
  ProgramRun run = collect(output.ours, errors.ours, lifeline.ours, held);
  lifeline.ours.close();
  while (waitpid(supervisor, nullptr, 0) < 0 && errno == EINTR) {
  }
  if (run.termination.cause == StopCause::not_started)
    fail_to_start(command.front(), run.termination.code);
  run.read_input = lseek(file.get(), 0, SEEK_CUR) > 0;
  return run;
}

std::string printable_code(std::string_view line) {
  std::string shown;
  for (std::size_t tab = 0; (tab = line.find('\t')) != std::string_view::npos;) {
    shown += printable(line.substr(0, tab)) + '\t';
    line.remove_prefix(tab + 1);
  }
  return shown + printable(line);
}

}  // namespace carom::judge
