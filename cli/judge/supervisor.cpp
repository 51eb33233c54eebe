#include "judge/supervisor.hpp"

#include <dirent.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <string>

#ifndef __GLIBC__
extern char** environ;
#endif

namespace carom::judge {
namespace {

/// How often the limits are checked. The command's end is noticed at once.
constexpr timespec tick{0, 20'000'000};
/// In seconds. After a longer one the machine was paused, which is no fault of the command.
constexpr double longest_tick = 0.1;

/// Blocks every signal, so that one aimed at Carom's name or terminal cannot cut the clean-up.
void detach() {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  std::signal(SIGCHLD, [](int) {});
  setpgid(0, 0);
  // Shrinking a crash would otherwise leave hundreds of core files.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

/// Starts the command in a process group of its own. Returns 0 or an errno.
int spawn(pid_t& command, char* const* argv, const SupervisorFiles& files) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, files.input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, files.output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, files.errors, STDERR_FILENO);

  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawnp(&command, argv[0], &actions, &attributes, argv, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// 0 where there is no /proc.
double resident_megabytes(pid_t process) {
  double total_pages = 0;
  double resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> total_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 0x1p20;
}

/// Sleeps for a tick, or until a child ends. Returns whether Carom has let go.
bool wait_on(int lifeline) {
  sigset_t all_but_child;
  sigfillset(&all_but_child);
  sigdelset(&all_but_child, SIGCHLD);
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(lifeline, &readable);
  return pselect(lifeline + 1, &readable, nullptr, nullptr, &tick, &all_but_child) > 0;
}

/// Leaves the command unreaped, so that no other process can take its group's number.
Termination watch(pid_t command, int lifeline, const RunLimits& limits) {
  auto last = std::chrono::steady_clock::now();
  for (double seconds = 0;;) {
    const bool abandoned = wait_on(lifeline);
    const auto now = std::chrono::steady_clock::now();
    seconds += std::min(std::chrono::duration<double>(now - last).count(), longest_tick);
    last = now;
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(command), &info, WEXITED | WNOHANG | WNOWAIT);
    if (abandoned) return {StopCause::abandoned, 0, seconds};
    if (seconds > limits.seconds) return {StopCause::time, 0, seconds};
    if (info.si_pid == command) {
      return {info.si_code == CLD_EXITED ? StopCause::exited : StopCause::signalled, info.si_status,
              seconds};
    }
    if (resident_megabytes(command) > limits.megabytes) return {StopCause::memory, 0, seconds};
  }
}

/// Kills this process's children, as /proc lists them. Returns whether it killed any.
bool kill_children() {
  DIR* const processes = opendir("/proc");
  if (processes == nullptr) return false;
  bool killed = false;
  while (const dirent* entry = readdir(processes)) {
    const auto process = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    siginfo_t info{};
    // Only a child can be waited for.
    if (process > 0 &&
        waitid(P_PID, static_cast<id_t>(process), &info, WEXITED | WNOHANG | WNOWAIT) == 0) {
      killed |= kill(process, SIGKILL) == 0;
    }
  }
  closedir(processes);
  return killed;
}

void kill_all(pid_t command) {
  kill(-command, SIGKILL);
  if (kill(command, SIGKILL) == 0) waitpid(command, nullptr, 0);
  // Those that left the group come to this process as their parents die.
  for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped > 0) continue;
    if (!kill_children()) return;
    waitpid(-1, nullptr, 0);
  }
}

}  // namespace

void supervise(char* const* argv, const SupervisorFiles& files, const RunLimits& limits) {
  detach();
  pid_t command = 0;
  Termination termination{StopCause::not_started, spawn(command, argv, files)};
  if (termination.code == 0) {
    termination = watch(command, files.lifeline, limits);
    kill_all(command);
  }
  _exit(write(files.lifeline, &termination, sizeof termination) > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace carom::judge
