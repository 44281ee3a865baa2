// Control groups' limits, from made-up files, and text that is safe to show.
#include <random>

#include "host/support/platform.hpp"
#include "host/support/printable.hpp"
#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

class Groups : public Scratch {
 protected:
  GroupLimits limits(const std::string& own, const std::map<std::string, std::string>& files) {
    const fs::path root = folder / std::to_string(++made_);
    const auto write = [](const fs::path& path, const std::string& text) {
      fs::create_directories(path.parent_path());
      std::ofstream(path) << text << '\n';
    };
    write(root / "proc/self/cgroup", own);
    for (const auto& [name, text] : files) write(root / "sys/fs/cgroup" / name, text);
    return group_limits(root);
  }

 private:
  int made_ = 0;
};

TEST_F(Groups, OfVersion2GiveTheTightestAncestorsLimits) {
  const GroupLimits nested = limits("0::/jobs/a:b/task", {{"jobs/cpu.max", "800000 100000"},
                                                          {"jobs/memory.max", "4096"},
                                                          {"jobs/a:b/cpu.max", "125000 50000"},
                                                          {"jobs/a:b/task/cpu.max", "max 100000"},
                                                          {"jobs/a:b/task/memory.max", "max"},
                                                          {"jobs/other/cpu.max", "1000 100000"}});
  EXPECT_EQ(nested.cores, 3U);
  EXPECT_EQ(nested.memory, 4096U);
  EXPECT_EQ(limits("0::/", {{"cpu.max", "1000 100000"}}).cores, 1U);
  EXPECT_EQ(limits("0::/", {{"cpu.max", "max 100000"}}).cores, GroupLimits().cores);
  EXPECT_EQ(limits("", {}).memory, GroupLimits().memory);
}

TEST_F(Groups, OfVersion1AreFoundUnderTheirControllers) {
  const std::string own = "9:cpuset:/x\n5:memory:/job/task\n4:cpuacct,cpu:/job/task\n0::/";
  const GroupLimits nested = limits(own, {{"cpu/job/cpu.cfs_quota_us", "200000"},
                                          {"cpu/job/cpu.cfs_period_us", "100000"},
                                          {"cpu/job/task/cpu.cfs_quota_us", "-1"},
                                          {"cpu/job/task/cpu.cfs_period_us", "100000"},
                                          {"memory/memory.limit_in_bytes", "9223372036854771712"},
                                          {"memory/job/memory.limit_in_bytes", "8192"}});
  EXPECT_EQ(nested.cores, 2U);
  EXPECT_EQ(nested.memory, 8192U);
  const GroupLimits container = limits(
      "3:cpu,cpuacct:/docker/1f",
      {{"cpu,cpuacct/cpu.cfs_quota_us", "400000"}, {"cpu,cpuacct/cpu.cfs_period_us", "100000"}});
  EXPECT_EQ(container.cores, 4U);
}

TEST(Printable, EscapesControlsAndKeepsLanguages) {
  EXPECT_EQ(printable("a\033[2J\r\n\x7f\u009b\u202e\u202c"),
            R"(a\u001b[2J\u000d\u000a\u007f\u009b\u202e\u202c)");
  EXPECT_EQ(printable("\x9b \xc0\x9b \xe2\x80"), R"(\x9b \xc0\x9b \xe2\x80)");
  EXPECT_EQ(printable("a\tb\r\n", line_controls), "a\tb\\u000d\n");
  EXPECT_EQ(printable("é 網 \u200c 🐝 \\"), "é 網 \u200c 🐝 \\");
  EXPECT_STREQ(InputError("no file a\033b").what(), "no file a\\u001bb");
}

TEST(Printable, ChangesNothingTheSecondTime) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    std::string bytes;
    while (bytes.size() < 12) bytes += static_cast<char>(random());
    const std::string once = printable(bytes);
    EXPECT_EQ(printable(once), once);
    EXPECT_EQ(once.find('\033'), std::string::npos);
  }
}

}  // namespace
}  // namespace nullnet::testing
