// Studies on made-up GPUs, which report a card's limits and compute on a core: their batches, their
// checks and their reuse. Then progress, as the caller sees it.
#include "host/engine/executor.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "host/engine/engine.hpp"
#include "kernels/cpu/device.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

using testing::HasSubstr;

constexpr Limits h100{.processors = 132,
                      .memory = std::size_t{64} << 30,
                      .lanes_per_processor = 1024,
                      .teams_per_processor = 32,
                      .shared_per_team = 226 << 10,
                      .shared_per_processor = 228 << 10};

enum class Flaw : u8 { nothing, wrong_bits, throws, does_not_open, watchdog, scarce, no_memory };

/// Plans batches as a GPU's worker does, and has a core draw them.
class MadeUpGpu final : public Worker {
 public:
  MadeUpGpu(Flaw flaw, std::vector<u32>& batches, std::mutex& mutex)
      : flaw_(flaw), batches_(batches), mutex_(mutex) {}

  std::string name() const override { return "made up"; }
  bool has_watchdog() const override { return flaw_ == Flaw::watchdog; }
  u32 resident(const Job& job) override { return resident_samples(h100, job); }
  u32 batch_size(const Job& job) override { return resident(job); }
  Stop& stop() override { return core_->stop(); }
  void reset() override { core_->reset(); }

  Batch run(const Job& job, u64 first, u32 count) override {
    if (flaw_ == Flaw::throws) throw std::runtime_error("thrust: illegal address");
    {
      const std::lock_guard lock(mutex_);
      batches_.push_back(count);
    }
    Batch batch = core_->run(job, first, count);
    if (flaw_ == Flaw::wrong_bits) batch.values.back().set(0, 0, 12345);
    return batch;
  }

 private:
  Flaw flaw_;
  std::vector<u32>& batches_;
  std::mutex& mutex_;
  std::size_t memory_ = flaw_ == Flaw::no_memory ? 64 : flaw_ == Flaw::scarce ? 40 << 10 : 1 << 30;
  std::unique_ptr<Worker> core_ = device_worker(open_cpu(simd_levels().back(), 1, memory_));
};

class OnMadeUpGpus : public testing::Test {
 protected:
  void install(const std::vector<Flaw>& flaws) {
    executor = Executor();
    Executor::State& state = *executor.state();
    state.count_gpus = [this, flaws] {
      ++starts;
      return CudaCensus{static_cast<int>(flaws.size()), ""};
    };
    state.open_gpu = [this, flaws](int gpu, unsigned) {
      if (flaws[gpu] == Flaw::does_not_open) throw Error("busy");
      ++opened;
      return std::make_unique<MadeUpGpu>(flaws[gpu], batches, mutex);
    };
    options.executor = &executor;
    options.backend = Backend::automatic;
    options.threads = 1;
    options.devices.clear();
    for (int gpu = 0; gpu < std::ssize(flaws); ++gpu) options.devices.push_back(gpu);
  }

  static std::pair<std::vector<Value>, Edges> draw(Study&& study, u64 count = 40) {
    std::pair<std::vector<Value>, Edges> all;
    study.draw(0, 3, count, true, [&](const Batch& batch) {
      for (u64 i = 0; i < batch.count; ++i) {
        for (const Array& array : batch.values) all.first.push_back(array.at(i));
      }
      all.second.insert(all.second.end(), batch.edges.begin(), batch.edges.end());
    });
    return all;
  }

  void expect_the_cpus_samples() {
    EXPECT_EQ(draw({question, options}), draw({question, seeded(3, options.stats)}));
  }

  std::string note() const { return Study(question, options).outline().backend_note; }

  Question question{std::nullopt, {"sf:n=40,gamma=2.5,m=2"}, false};
  Options options = seeded(3, {"triangles", "path_length"});
  std::mutex mutex;
  std::vector<u32> batches;
  int starts = 0;
  int opened = 0;
  Executor executor;
};

TEST_F(OnMadeUpGpus, AnH100GetsTheDefaultJobInOneBatch) {
  install({Flaw::nothing});
  options.backend = Backend::cuda;
  options.stats = {};
  const auto engine = Study::Engine::prepare({std::nullopt, {"pa:n=1000,m=3"}, false}, options);
  for (const bool graphs : {false, true}) {
    EXPECT_EQ(resident_samples(h100, engine->job_of(0, graphs)), 132 * 32);
  }
  options.stats = {"edges"};
  draw({{std::nullopt, {"pa:n=1000,m=3"}, false}, options}, 1000);
  EXPECT_EQ(batches, std::vector<u32>{1000});
}

TEST_F(OnMadeUpGpus, NoBatchOfALongJobLeavesTeamsIdle) {
  install({Flaw::nothing});
  options.backend = Backend::cuda;
  options.stats = {"edges"};
  draw({{std::nullopt, {"pa:n=5,m=1"}, false}, options}, 20'001);
  EXPECT_GE(batches.size(), 2U);
  EXPECT_GE(std::ranges::min(batches), 132 * 32);
}

TEST_F(OnMadeUpGpus, CoresWorkBesideThemUnlessCudaIsAskedFor) {
  install({Flaw::nothing, Flaw::nothing});
  options.threads = 4;
  Study study(question, options);
  EXPECT_THAT(study.outline().backend_note, HasSubstr("devices 0,1, and cpu"));
  batches.clear();
  draw(std::move(study));
  // Each of the two cores has a sample before the cards divide the rest.
  EXPECT_THAT(batches, testing::UnorderedElementsAre(20, 18));
  expect_the_cpus_samples();
  options.backend = Backend::cuda;
  EXPECT_EQ(note(), "cuda, devices 0,1, as asked");
}

TEST_F(OnMadeUpGpus, EachThatFailsItsCheckIsLeftOut) {
  for (const auto& [flaw, why] : {std::pair{Flaw::wrong_bits, "differ from the CPU's"},
                                  {Flaw::throws, "illegal address"},
                                  {Flaw::does_not_open, "busy"},
                                  {Flaw::no_memory, "does not fit"}}) {
    install({Flaw::nothing, flaw});
    EXPECT_THAT(note(), AllOf(HasSubstr("cuda, device 0,"), HasSubstr("GPU 1"), HasSubstr(why)));
    expect_the_cpus_samples();
    install({flaw});
    EXPECT_EQ(Study(question, options).outline().ensembles[0].backend, "cpu");
    expect_the_cpus_samples();
  }
}

TEST_F(OnMadeUpGpus, AMeasurementIsCheckedToo) {
  question = {cycle(9), {}, true};
  install({Flaw::wrong_bits});
  EXPECT_THAT(note(), HasSubstr("differ from the CPU's"));
  EXPECT_EQ(Study(question, options).outline().observed, (std::vector<Value>{0, 2.5, 1}));
}

TEST_F(OnMadeUpGpus, OneWithAWatchdogGetsOnlyShortKernels) {
  install({Flaw::watchdog});
  EXPECT_THAT(note(), HasSubstr("cuda, device 0"));
  options.stats = {"betweenness"};
  question.models = {"pa:n=2000,m=3"};
  EXPECT_THAT(note(), HasSubstr("watchdog"));
}

TEST_F(OnMadeUpGpus, ScarceMemoryMakesBatchesSmaller) {
  install({Flaw::scarce});
  options.backend = Backend::cuda;
  expect_the_cpus_samples();
  install({Flaw::no_memory, Flaw::no_memory});
  options.backend = Backend::cuda;
  EXPECT_THROW(draw({question, options}), OutOfMemory);
}

TEST_F(OnMadeUpGpus, StudiesShareAnExecutorsWorkers) {
  install({Flaw::nothing});
  for (const u32 nodes : {9, 30, 12}) {
    question = {cycle(nodes), {"degree"}, true};
    expect_the_cpus_samples();
  }
  EXPECT_EQ(starts, 1);
  EXPECT_EQ(opened, 1);
  // Two at once each have their own, and outlive the executor.
  Study one(question, options);
  Study other(question, options);
  executor = Executor();
  EXPECT_EQ(opened, 2);
  EXPECT_EQ(draw(std::move(one)), draw(std::move(other)));
}

/// Draws nothing, and ends only when it is stopped.
struct Stuck final : Worker {
  std::string name() const override { return "stuck"; }
  u32 resident(const Job&) override { return 20; }
  Stop& stop() override { return flag; }
  Batch run(const Job&, u64, u32) override {
    while (!flag.requested()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    throw Stopped{};
  }
  Stop flag;
};

TEST(Scheduler, RecallsABatchThatNeverEnds) {
  const auto engine = Study::Engine::prepare({std::nullopt, {"pa:n=9,m=1"}, false}, seeded(1));
  u64 next = 0;
  schedule({std::make_shared<Stuck>(), reference_worker()}, engine->job_of(0, false), 0, 40,
           {engine->options, ""},
           [&](Batch& batch) { EXPECT_EQ(batch.first, std::exchange(next, next + batch.count)); });
  EXPECT_EQ(next, 40U);
}

TEST(Forecast, ExtrapolatesEachPartByItself) {
  Forecast forecast;
  EXPECT_FALSE(forecast.at("", {7, 0.25}, 1).seconds_left);
  EXPECT_EQ(forecast.at("", {7, 0.5}, 3).seconds_left, 4);
  EXPECT_EQ(forecast.at("", {7, 0.5}, 4).seconds_left, 6);
  const Progress next = forecast.at("", {9, 0.75}, 5);
  EXPECT_EQ(next.part, 2U);
  EXPECT_FALSE(next.seconds_left);
}

TEST(Progress, AdvancesWithinOneLongKernelOnOneCore) {
  struct Enough {};
  Options options = seeded(1, {"betweenness"});
  options.threads = 1;
  options.on_stage = [](const Progress& progress) {
    if (progress.stage == std::string("measuring") && progress.share < 0.5 &&
        progress.seconds_left > 0) {
      throw Enough{};
    }
  };
  EXPECT_THROW(Study({grid(130), {}, true}, options), Enough);
}

}  // namespace
}  // namespace nullnet::test
