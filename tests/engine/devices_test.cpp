// The engine on emulated GPUs: barriers matter, tiers follow the limits, and a cancelled job
// leaves a study usable.
#include <gtest/gtest.h>
#include <unistd.h>

#include "host/engine/verify.hpp"
#include "tests/emulated/device.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

using emulated::Probe;

/// What a kernel without one of its barriers must print as it fails.
#ifdef __SANITIZE_THREAD__
constexpr const char* symptom = "ThreadSanitizer: data race";
#else
constexpr const char* symptom = "";
#endif

/// Exits with 0 only if a kernel without one of its barriers still gives the right answer.
[[noreturn]] void run_without_barrier(const Trial& trial, const Batch& expected,
                                      const std::string& file, int line) {
  alarm(5);
  Probe probe;
  probe.watched_file = file;
  probe.skipped_line = line;
  const Batch found = trial.run(*device_worker(emulated::open({.lanes = 64}, &probe)), 3);
  _exit(trial.difference(expected, found, 0).empty() ? 0 : 1);
}

TEST(EmulatedTeamDeathTest, TakingOutAnyBarrierOfTheseKernelsFails) {
  const Trial trial(
      {"", generated_network("pa:n=150,m=3"), "degree", {"path_length", "clustering"}});
  const Batch expected = trial.run(*reference_worker(), 1);
  const auto failed = [](int status) { return !WIFEXITED(status) || WEXITSTATUS(status) != 0; };
  // The second kernel may follow a junk index and crash before any race is reported.
  for (const char* file : {"measure/rows.hpp", "measure/ranked_rows.hpp"}) {
    const char* message = std::string_view(file) == "measure/rows.hpp" ? symptom : "";
    Probe probe;
    probe.watched_file = file;
    ASSERT_EQ(
        trial.difference(expected, trial.run(*device_worker(emulated::open({}, &probe)), 3), 1e-9),
        "");
    ASSERT_FALSE(probe.barrier_lines.empty());
    for (int line : probe.barrier_lines) {
      EXPECT_EXIT(run_without_barrier(trial, expected, file, line), failed, message)
          << file << ":" << line;
    }
  }
}

TEST(Tiers, FollowTheDevicesLimits) {
  const Trial trial({"", std::nullopt, "pa:n=1000,m=3+degree", {"none"}, 1, 1});
  for (const auto& [kilobytes, shared] : {std::pair{227U, true}, {64U, false}, {16U, false}}) {
    Limits limits = emulated::small_h100;
    limits.shared_per_team = limits.shared_per_processor = kilobytes << 10;
    Probe probe;
    trial.run(*device_worker(emulated::open({}, &probe, limits)), 1);
    EXPECT_EQ(probe.kernels.at("SwitchEdges").shared, shared) << kilobytes;
  }
}

TEST(Cancelling, StopsAnEndlessChainAndLeavesTheStudyUsable) {
  struct Cancel {};
  Options options = seeded(1, {"edges"});
  options.sweeps = 1U << 24;
  options.heartbeat = [](const char* stage) {
    if (stage == std::string("sampling")) throw Cancel{};
  };
  Study study({std::nullopt, {"pa:n=2000,m=3+degree", "pa:n=9,m=1"}, false}, options);
  EXPECT_THROW(study.draw(0, 0, 4, false, [](const Batch&) {}), Cancel);
  study.draw(1, 0, 1, false, [](const Batch& batch) { EXPECT_EQ(batch.values.at(0).at(0), 8); });
}

TEST(CustomStatistics, SeeTheNetworkAndEverySample) {
  Options options = seeded(1, {"edges"});
  options.custom = {
      {"size", [](const Graph& graph) { return static_cast<double>(graph.edges.size()); }}};
  Study study({cycle(9), {"er:p=0.5"}, true}, options);
  EXPECT_EQ(study.outline().observed, (std::vector<Value>{9, 9}));
  u64 seen = 0;
  study.draw(0, 0, 50, false, [&](const Batch& batch) {
    for (u64 i = 0; i < batch.count; ++i) seen += batch.values[0].at(i) == batch.values[1].at(i);
  });
  EXPECT_EQ(seen, 50U);
}

}  // namespace
}  // namespace nullnet::test
