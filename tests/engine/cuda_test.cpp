// The CUDA back end under load: full devices, streams side by side, stopping, and scarce memory.
#include "tests/support/cuda.hpp"

#include <future>
#include <numeric>
#include <thread>

#include "host/engine/pilot/pilot.hpp"
#include "host/engine/verify.hpp"
#include "kernels/cpu/device.hpp"
#include "nullnet/nullnet.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

class Cuda : public testing::Test {
  void SetUp() override { NULLNET_NEEDS_CUDA(); }
};

std::unique_ptr<Device> open_core() { return open_cpu(simd_levels().back(), 1, 1 << 30); }

Batch on_cpu(const Trial& trial) { return trial.run(*device_worker(open_core()), 1); }

Trial small_graphs(u64 samples) {
  return Trial(
      {"", std::nullopt, "sf:n=24,gamma=2.5,m=2", {"triangles", "betweenness"}, samples, 2});
}

TEST_F(Cuda, ALargeStudyGivesTheCpusResults) {
  const Network network = generated_network(interpreted() ? "pa:n=30,m=2" : "pa:n=300,m=3");
  const auto report = [&](Backend backend) {
    Options options;
    options.seed = 5;
    options.samples = interpreted() ? 100 : 20'000;
    options.backend = backend;
    const Result result = compare(network, {"degree"}, options);
    EXPECT_EQ(result.ensembles[0].backend, backend == Backend::cuda ? "cuda" : "cpu");
    return to_csv(result);
  };
  EXPECT_EQ(report(Backend::cuda), report(Backend::cpu));
}

TEST_F(Cuda, BlocksTakeOneGraphAfterAnother) {
  for (const bool shared : {true, false}) {
    auto device = open_gpu({.use_shared = shared});
    const u32 samples = 3 * device->limits().processors * device->limits().teams_per_processor / 2;
    const Trial trial = small_graphs(samples);
    EXPECT_EQ(
        trial.difference(on_cpu(trial), trial.run(*device_worker(std::move(device)), samples), 0),
        "");
  }
}

TEST_F(Cuda, TwoStreamsRunSideBySide) {
  const Trial trial = small_graphs(interpreted() ? 24 : 4000);
  const auto run = [&](u32 batch_size) {
    return trial.run(*device_worker(open_gpu()), batch_size);
  };
  auto other = std::async(std::launch::async, run, 5);
  const Batch expected = on_cpu(trial);
  EXPECT_EQ(trial.difference(expected, run(16), 0), "");
  EXPECT_EQ(trial.difference(expected, other.get(), 0), "");
}

// With betweenness the scratch memory grows, so the host waits to free it rather than for results.
TEST_F(Cuda, StoppingEndsAnEndlessChainAndLeavesTheDeviceUsable) {
  const Trial later = small_graphs(3);
  for (const char* statistic : {"edges", "betweenness"}) {
    const auto worker = device_worker(open_gpu());
    Options options = seeded(1, {statistic});
    options.sweeps = 1;
    const auto engine =
        Study::Engine::prepare({std::nullopt, {"pa:n=200,m=3+degree"}, false}, options);
    std::get<ChainStep>(engine->models[0].plan.steps[0]).sweeps = 1U << 24;
    auto running =
        std::async(std::launch::async, [&] { worker->run(engine->job_of(0, false), 0, 1); });
    while (worker->progress().items == 0 &&
           running.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready)
      continue;
    worker->stop().request();
    EXPECT_THROW(running.get(), Stopped);
    worker->reset();
    EXPECT_EQ(later.difference(on_cpu(later), later.run(*worker, 3), 0), "");
  }
}

TEST_F(Cuda, ScarceMemoryMakesBatchesSmaller) {
  const std::size_t all = open_cuda(0, 1)->limits().memory;
  const auto with_bytes = [&](std::size_t bytes) {
    return device_worker(open_cuda(0, all / bytes));
  };
  const Trial trial({"", std::nullopt, "pa:n=200,m=2", {"triangles"}, 40});
  EXPECT_EQ(trial.difference(on_cpu(trial), trial.run(*with_bytes(64 << 10), 40), 0), "");
  EXPECT_THROW(trial.run(*with_bytes(1 << 10), 40), OutOfMemory);
}

TEST_F(Cuda, MemoryThatAnotherHasTakenIsRefusedWithoutHarm) {
  const auto first = open_cuda(0, 1);
  auto second = open_cuda(0, 1);
  {
    Buffer taken(*first);
    Buffer wanted(*second);
    taken.reserve(first->limits().memory / 4 * 3);
    EXPECT_THROW(wanted.reserve(second->limits().memory), OutOfMemory);
  }
  const Trial trial = small_graphs(3);
  EXPECT_EQ(trial.difference(on_cpu(trial), trial.run(*device_worker(std::move(second)), 3), 0),
            "");
}

// Thrust uses one block up to some thousands of values, and wide loads only on aligned ones.
TEST_F(Cuda, FindsTheLargestOfAnyNumberOfValues) {
  const auto device = open_gpu();
  Buffer memory(*device);
  for (const u32 count : {1U, 300U, 4096U, 5000U, 150'001U, 1'200'000U}) {
    for (const u32 skipped : {0U, 1U}) {
      std::vector<u32> values(skipped + count);
      std::iota(values.rbegin(), values.rend(), 0U);
      values[skipped + count * 2 / 3] = 2 * count;
      auto* copy = static_cast<u32*>(memory.reserve(values.size() * sizeof(u32)));
      device->upload(copy, values.data(), values.size() * sizeof(u32));
      EXPECT_EQ(device->largest(copy + skipped, count), 2 * count);
    }
  }
}

TEST_F(Cuda, ThePilotFindsWhatItDoesOnTheCpu) {
  for (const char* model : {"pa:n=40,m=2+degree", "er:n=20,edges=50,directed=1+mutual"}) {
    const auto engine = Study::Engine::prepare({std::nullopt, {model}, false}, seeded(3));
    const auto pilot = [&](std::unique_ptr<Device> device) {
      Workspace space(std::move(device));
      Plan plan = engine->models[0].plan;
      std::vector<std::string> notes;
      const Mixing mixing = run_pilot(space, plan, 3, std::nullopt, notes).at(0);
      return std::tuple(mixing.sweeps, mixing.acceptance, mixing.overlap);
    };
    EXPECT_EQ(pilot(open_gpu()), pilot(open_core())) << model;
  }
}

}  // namespace
}  // namespace nullnet::test
