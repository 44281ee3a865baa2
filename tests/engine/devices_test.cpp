// A cancelled job leaves a study usable, and custom statistics see every graph.
#include <gtest/gtest.h>

#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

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
