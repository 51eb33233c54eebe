#include "support/machine.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <sstream>
#include <vector>

#include "support/platform.hpp"

namespace carom {
namespace {

/// The folders of this process's control group and of each one above it, under v2 and under v1's
/// `controller`.
std::vector<std::string> control_groups(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  if (!platform::is_linux) return folders;
  std::ifstream list(root + "/proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, with no controllers under v2.
  for (std::string line; std::getline(list, line);) {
    std::istringstream fields(line.substr(line.find(':') + 1));
    std::string controllers;
    std::string path;
    std::getline(std::getline(fields, controllers, ':'), path);
    const bool is_v1 = (',' + controllers + ',').find(',' + controller + ',') != std::string::npos;
    if ((!is_v1 && !controllers.empty()) || !path.starts_with('/')) continue;
    const std::string mount = root + "/sys/fs/cgroup" + (is_v1 ? '/' + controller : "");
    if (path == "/") path.clear();
    // A container has its own group mounted as the top, yet may be told the path from the host's.
    std::error_code unknown;
    while (!path.empty() && !std::filesystem::exists(mount + path, unknown)) {
      path.erase(0, path.find('/', 1));
    }
    for (; !path.empty(); path.erase(path.rfind('/'))) folders.push_back(mount + path);
    folders.push_back(mount);
  }
  return folders;
}

}  // namespace

std::uint64_t control_group_memory(const std::string& root) {
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  for (const std::string& folder : control_groups(root, "memory")) {
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
      std::uint64_t bytes = 0;
      if (std::ifstream(folder + file) >> bytes) least = std::min(least, bytes);
    }
  }
  return least;
}

int control_group_cores(const std::string& root) {
  std::int64_t least = std::numeric_limits<int>::max();
  for (const std::string& folder : control_groups(root, "cpu")) {
    // No quota is "max" under v2, and -1 under v1.
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
      std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
      if (quota > 0) std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) least = std::min(least, (quota - 1) / period + 1);
  }
  return static_cast<int>(least);
}

int core_count() {
  if (!platform::has_threads) return 1;
  static const int quota = control_group_cores("/");
  return std::min(platform::cores(), quota);
}

int most_threads() {
  if (!platform::has_threads) return 1;
  // The threads may take up the half that searches leave alone.
  constexpr std::uint64_t bytes_a_thread = std::uint64_t{72} << 20U;
  return static_cast<int>(
      std::clamp<std::uint64_t>(platform::address_space_bytes() / 2 / bytes_a_thread, 1, 1024));
}

std::size_t usable_memory() {
  static const auto bytes = static_cast<std::size_t>(
      std::min<std::uint64_t>({platform::memory_bytes(), control_group_memory("/"),
                               std::numeric_limits<std::size_t>::max()}));
  return bytes;
}

}  // namespace carom
