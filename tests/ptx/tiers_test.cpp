// Where a chain's arrays go, on an H100 and on cards with less shared memory.
#include <gtest/gtest.h>

#include <utility>

#include "host/engine/verify.hpp"
#include "kernels/cuda/device.hpp"
#include "tests/ptx/interpreter.hpp"

namespace nullnet::ptx {
namespace {

constexpr u64 h100 = 227 << 10;

/// Runs a chain against the reference path. Returns its block's shared memory, 0 in the global
/// tier.
u32 shared_bytes_of(const char* model, u64 available) {
  const u64 before = std::exchange(settings().shared, available);
  const Trial trial({"", std::nullopt, model, {"none"}, 1, 1});
  take_counts();
  const Batch found = trial.run(*device_worker(open_cuda(0, 1)), 1);
  EXPECT_EQ(trial.difference(trial.run(*reference_worker(), 1), found, 0), "") << model;
  settings().shared = before;
  return take_counts()["SwitchEdges/shared"].shared_bytes;
}

TEST(InterpretedTiers, TwelveChainsOfAThousandNodesFitAMultiprocessor) {
  const u32 bytes = shared_bytes_of("pa:n=1000,m=3+degree", h100);
  EXPECT_GT(bytes, 0U);
  // A block also takes the driver's kilobyte, which a multiprocessor has once more, and its team's.
  EXPECT_LE(12 * (bytes + 1024 + 256), h100 + 1024);
}

TEST(InterpretedTiers, AChainOfThirtyThousandEdgesIsInSharedMemory) {
  EXPECT_GT(shared_bytes_of("pa:n=9000,m=3+degree", h100), 0U);
}

TEST(InterpretedTiers, AChainThatDoesNotFitGoesToGlobalMemory) {
  EXPECT_EQ(shared_bytes_of("pa:n=1000,m=3+degree", 16 << 10), 0U);
}

}  // namespace
}  // namespace nullnet::ptx
