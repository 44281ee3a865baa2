// The interpreter catches what it claims to, in the kernels of faults.cu, and passes what is right.
#include <cuda_runtime_api.h>
#include <gmock/gmock.h>

#include <array>
#include <set>
#include <vector>

#include "tests/ptx/interpreter.hpp"

// What nvcc calls a kernel on the host.
using Kernel = void(unsigned*, unsigned);
extern "C" Kernel correct, missing_barrier, race_within_a_warp, write_after_read,
    race_between_blocks, atomic_of_too_small_a_scope, neighbouring_bytes, byte_under_a_word,
    global_overrun, shared_overrun, misaligned, uninitialised_global, uninitialised_shared,
    different_barriers, barrier_after_exit, lane_outside_its_mask, shuffle_from_outside_the_mask,
    absent_lanes, unknown_instruction, take_tickets, miscompiled;

namespace nullnet::ptx {
namespace {

using testing::AnyOf;
using testing::HasSubstr;

struct Outcome {
  std::string fault;
  std::vector<u32> data;
};

/// Runs a kernel on device 0, with its data on the device `owner`.
Outcome run(Kernel* kernel, u64 seed = 0, int owner = 0) {
  settings().seed = seed;
  settings().devices = 2;
  u32 count = 64;
  const std::size_t bytes = count * sizeof(u32);
  void* data = nullptr;
  cudaStream_t stream = nullptr;
  cudaSetDevice(owner);
  cudaMalloc(&data, 2 * bytes);
  cudaSetDevice(0);
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  if (owner == 0) cudaMemsetAsync(data, 0, bytes, stream);
  std::array<void*, 2> arguments{&data, &count};
  cudaLaunchKernel(reinterpret_cast<const void*>(kernel), 2, count, arguments.data(), bytes,
                   stream);
  Outcome outcome{"", std::vector<u32>(count)};
  cudaMemcpyAsync(outcome.data.data(), data, bytes, cudaMemcpyDeviceToHost, stream);
  if (const cudaError_t error = cudaGetLastError()) outcome.fault = cudaGetErrorString(error);
  cudaDeviceReset();
  cudaStreamDestroy(stream);
  cudaFree(data);
  return outcome;
}

void expect_correct(const Outcome& outcome) {
  ASSERT_EQ(outcome.fault, "");
  for (u32 i = 0; i < 64; ++i) EXPECT_EQ(outcome.data[i], 2 * (63 - i));
}

void expect_fault(Kernel* kernel, const char* fault) {
  for (u64 seed = 0; seed < 4; ++seed) EXPECT_THAT(run(kernel, seed).fault, HasSubstr(fault));
}

TEST(Interpreter, PassesWhatIsRight) {
  for (u64 seed = 0; seed < 4; ++seed) {
    expect_correct(run(correct, seed));
    EXPECT_EQ(run(neighbouring_bytes, seed).fault, "");
  }
}

TEST(Interpreter, CatchesAMiscompiledAddressSpace) {
  const Outcome outcome = run(miscompiled);
  if (outcome.fault.empty()) {
    expect_correct(outcome);
    GTEST_SKIP() << "this nvcc compiles it correctly for this architecture";
  }
  EXPECT_THAT(outcome.fault,
              AnyOf(HasSubstr("no global address, by st.global"), HasSubstr("no shared address")));
}

TEST(Interpreter, CatchesRacesUnderAnySchedule) {
  for (Kernel* kernel : {missing_barrier, race_within_a_warp, write_after_read, byte_under_a_word})
    expect_fault(kernel, "a race within a block");
  for (Kernel* kernel : {race_between_blocks, atomic_of_too_small_a_scope})
    expect_fault(kernel, "a race between blocks");
}

TEST(Interpreter, CatchesBadAccesses) {
  expect_fault(global_overrun, "out of bounds, at byte 512 of 512");
  expect_fault(shared_overrun, "out of bounds, at byte 256 of 256");
  expect_fault(misaligned, "misaligned");
  expect_fault(uninitialised_global, "uninitialised");
  expect_fault(uninitialised_shared, "uninitialised");
  EXPECT_THAT(run(correct, 0, 1).fault, HasSubstr("another device"));
}

TEST(Interpreter, CatchesBadBarriersAndMasks) {
  expect_fault(different_barriers, "different barriers");
  expect_fault(barrier_after_exit, "some threads exit");
  expect_fault(lane_outside_its_mask, "not in its own mask");
  expect_fault(shuffle_from_outside_the_mask, "outside its mask");
  expect_fault(absent_lanes, "never come");
}

TEST(Interpreter, RefusesAnUnknownInstructionThatWouldNotEvenRun) {
  expect_fault(unknown_instruction, "unknown instruction nanosleep");
}

TEST(Interpreter, NamesTheKernelAndBothLinesOfARace) {
  EXPECT_THAT(run(missing_barrier).fault,
              testing::MatchesRegex(
                  "missing_barrier: .* at faults.cu:[0-9]+; the other is .* at faults.cu:[0-9]+"));
}

TEST(Interpreter, EachSeedIsAScheduleOfItsOwn) {
  std::set<std::vector<u32>> orders;
  for (u64 seed = 0; seed < 4; ++seed) orders.insert(run(take_tickets, 1000 * seed).data);
  EXPECT_EQ(orders.size(), 4U);
  EXPECT_TRUE(orders.contains(run(take_tickets, 1000).data));
}

TEST(Interpreter, CountsRequestsOfWarps) {
  settings().count = 1;
  take_counts();
  run(correct);
  const Counts counts = take_counts().at("correct");
  settings().count = 0;
  constexpr u64 warps = 4;
  EXPECT_EQ(counts.active_lanes, 32 * counts.instructions);
  EXPECT_EQ(counts.barriers, 2U);
  EXPECT_EQ(counts.global_requests, warps);
  EXPECT_EQ(counts.sectors, 4 * warps);
  EXPECT_EQ(counts.shared_requests, 2 * warps);
  EXPECT_EQ(counts.shared_passes, 2 * warps);
}

}  // namespace
}  // namespace nullnet::ptx
