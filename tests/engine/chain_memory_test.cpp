// A chain in the compact state that a GPU gives sparse graphs is the reference path's.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "host/engine/verify.hpp"
#include "kernels/core/compact_set.hpp"
#include "tests/support/cuda.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

class CudaChainMemory : public testing::Test {
  void SetUp() override { NULLNET_NEEDS_CUDA(); }
};

void expect_reference(const Case& subject, const Tuning& tuning = {}) {
  const Trial trial(subject);
  const Batch found = trial.run(*device_worker(open_gpu(tuning)), 1);
  EXPECT_EQ(trial.difference(trial.run(*reference_worker(), 1), found, 0), "") << subject.model;
}

TEST_F(CudaChainMemory, PackedSlotsHoldEveryKindOfGraphUnderEveryRule) {
  // The largest ids fill their bits at 512 nodes, and need one more at 513.
  for (const u32 nodes : {512U, 513U}) {
    for (const Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) {
      const Network network = random_network(kind, nodes, 1.5 / nodes, nodes);
      expect_reference({"", network, "degree", {"none"}, 2, 2}, {.use_shared = nodes == 512});
    }
  }
  const Network arcs = random_network(Kind::directed, 260, 0.003, 1);
  for (const char* model : {"mutual", "joint", "triads"})
    expect_reference({"", arcs, model, {"none"}, 1, 1}, {.lanes = 64});
  expect_reference({"", generated_network("pa:n=260,m=2"), "connected", {"none"}, 1, 2});
}

TEST_F(CudaChainMemory, KeysThatFindBothBucketsFullAreStillInTheSet) {
  constexpr u32 nodes = 300;
  constexpr u32 size = 120;
  std::vector<char> memory(CompactSet::bytes(nodes, size) + 4 * size);
  Arena arena(memory.data(), memory.data(), warp_lanes);
  const CompactSet set(arena, nodes, size);

  // All edges want the first two buckets, which have 16 cells.
  Edges edges;
  for (u32 u = 0; u < nodes; ++u) {
    for (u32 v = u + 1; v < nodes && edges.size() < size; ++v) {
      if (std::ranges::max(set.place(u, v).bucket) < 2) edges.push_back({u, v});
    }
  }
  ASSERT_EQ(edges.size(), size);
  expect_reference({"", undirected(edges, nodes), "degree", {"none"}, 20, 1});
}

}  // namespace
}  // namespace nullnet::test
