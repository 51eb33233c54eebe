#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <sstream>
#include <system_error>

#include "support/race.hpp"

namespace carom::bench {
namespace {

std::filesystem::path build_dir() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace

std::filesystem::path carom_command() { return build_dir() / "carom"; }

std::filesystem::path scratch_dir() {
  std::filesystem::path folder = build_dir() / "bench" / "scratch";
  std::filesystem::create_directories(folder);
  return folder;
}

ProcessRun run_process(const std::vector<std::string>& command, const std::filesystem::path& input,
                       bool keep_output) {
  // A child inherits the peak memory of the process that starts it, so GNU time, which is small,
  // starts the command and reports its peak.
  const std::filesystem::path peak_file = scratch_dir() / "peak";
  const std::filesystem::path output_file = keep_output ? scratch_dir() / "output" : "/dev/null";
  std::vector<std::string> words{"/usr/bin/time", "-q", "-f", "%M", "-o", peak_file.string()};
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output_file.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0644);
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int problem = posix_spawn(&child, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (problem != 0) throw std::system_error(problem, std::generic_category(), words[0]);
  int status = 0;
  waitpid(child, &status, 0);

  ProcessRun run;
  run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  run.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  std::ifstream(peak_file) >> run.peak_bytes;
  run.peak_bytes *= 1024;
  std::ostringstream output;
  output << std::ifstream(output_file).rdbuf();
  run.output = output.str();
  return run;
}

}  // namespace carom::bench
