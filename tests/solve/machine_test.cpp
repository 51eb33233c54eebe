#include "support/machine.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <limits>
#include <random>
#include <string>

#include "support/platform.hpp"

namespace carom::test {
namespace {

namespace fs = std::filesystem;

/// A made-up /proc and /sys.
class ControlGroups : public testing::Test {
 protected:
  void SetUp() override {
    if (!platform::is_linux) GTEST_SKIP() << "only Linux has control groups";
  }
  void TearDown() override { fs::remove_all(root_); }

  void belong_to(const std::string& lines) const { write("proc/self/cgroup", lines); }
  void set(const std::string& file, const std::string& value) const {
    write("sys/fs/cgroup/" + file, value + '\n');
  }
  [[nodiscard]] std::uint64_t memory() const { return control_group_memory(root_.string()); }
  [[nodiscard]] int cores() const { return control_group_cores(root_.string()); }

 private:
  void write(const std::string& file, const std::string& text) const {
    fs::create_directories((root_ / file).parent_path());
    std::ofstream(root_ / file) << text;
  }

  fs::path root_ =
      fs::path(testing::TempDir()) / ("carom-groups-" + std::to_string(std::random_device()()));
};

TEST_F(ControlGroups, NoneSetNoLimit) {
  EXPECT_EQ(cores(), std::numeric_limits<int>::max());
  belong_to("nonsense\n0::/\n");
  set("memory.max", "max");
  set("cpu.max", "max 100000");
  EXPECT_EQ(memory(), std::numeric_limits<std::uint64_t>::max());
  EXPECT_EQ(cores(), std::numeric_limits<int>::max());
}

TEST_F(ControlGroups, TheTightestAboveCountsUnderV2) {
  belong_to("0::/jobs/mine\n");
  set("jobs/memory.max", "3000");
  set("jobs/cpu.max", "400000 100000");
  set("jobs/mine/memory.max", "5000");
  set("jobs/mine/cpu.max", "250000 100000");
  set("jobs/other/memory.max", "1");
  EXPECT_EQ(memory(), 3000);
  EXPECT_EQ(cores(), 3);
}

TEST_F(ControlGroups, EachControllerHasItsOwnGroupUnderV1) {
  belong_to("5:cpuset:/other\n4:memory:/job:1\n3:cpu,cpuacct:/slow\n0::/\n");
  set("memory/memory.limit_in_bytes", "9223372036854771712");
  set("memory/job:1/memory.limit_in_bytes", "4096");
  set("cpu/cpu.cfs_quota_us", "-1");
  set("cpu/cpu.cfs_period_us", "100000");
  set("cpu/slow/cpu.cfs_quota_us", "100000");
  set("cpu/slow/cpu.cfs_period_us", "50000");
  set("cpu/other/cpu.cfs_quota_us", "1");
  set("cpu/other/cpu.cfs_period_us", "50000");
  EXPECT_EQ(memory(), 4096);
  EXPECT_EQ(cores(), 2);
}

TEST_F(ControlGroups, AContainerSeesItsOwnGroupAsTheTop) {
  belong_to("4:memory:/docker/abc/inner\n3:cpu,cpuacct:/docker/abc\n");
  set("memory/memory.limit_in_bytes", "8192");
  set("memory/inner/memory.limit_in_bytes", "2048");
  set("cpu/cpu.cfs_quota_us", "10000");
  set("cpu/cpu.cfs_period_us", "100000");
  EXPECT_EQ(memory(), 2048);
  EXPECT_EQ(cores(), 1);
}

}  // namespace
}  // namespace carom::test
