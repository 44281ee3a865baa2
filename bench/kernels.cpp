// Times each generator, step and statistic on each back end, as KIND/NAME/NODES/PROCESSOR.
// A timed draw is what a run repeats: launches, and the results' way back to the host.
#include <unistd.h>

#include <chrono>
#include <iostream>

#include "bench/processors.hpp"
#include "bench/workloads.hpp"
#include "host/engine/verify.hpp"
#include "host/support/platform.hpp"
#include "kernels/cuda/device.hpp"

namespace nullnet::bench {
namespace {

std::unique_ptr<Study::Engine> engine_for(const Workload& workload) {
  Question question{std::nullopt, {workload.model}, false};
  if (!workload.start.empty()) question.network = start_network(workload);
  Options options;
  options.stats = {workload.statistic};
  options.seed = 1;
  options.sweeps = workload.sweeps;
  options.backend = Backend::cpu;
  return Study::Engine::prepare(std::move(question), options);
}

/// A workload on a processor, with its memory allocated and a size of draw that keeps it busy.
class Rig {
 public:
  Rig(const Study::Engine& engine, const Processor& processor) : engine_(engine) {
    u64 full = 1;
    if (processor.backend == Backend::cuda) {
      std::unique_ptr<Device> device = open_cuda(0, 1);
      device->tuning = processor.tuning;
      graphs_ = device->limits().processors;
      full = 2 * graphs_ * device->limits().teams_per_processor;
      workers_.push_back(device_worker(std::move(device)));
    } else {
      for (graphs_ = 0; graphs_ < processor.threads; ++graphs_) {
        workers_.push_back(
            processor.backend == Backend::reference
                ? reference_worker()
                : device_worker(open_cpu(processor.level, 1, usable_memory() / processor.threads)));
      }
    }
    // Workers quadruple their batches too. A slow kernel stops short of two full waves.
    draw();
    for (double seconds = 0; (seconds = draw()) < (graphs_ < full ? 0.25 : 0.02);) graphs_ *= 4;
  }

  u64 graphs() const { return graphs_; }

  /// Gives the seconds that it took.
  double draw() {
    const auto began = std::chrono::steady_clock::now();
    const Job job = engine_.job_of(0, false);
    schedule(workers_, job, next_, next_ + graphs_, {engine_.options, ""}, [](Batch&) {});
    next_ += graphs_;
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  }

 private:
  const Study::Engine& engine_;
  Workers workers_;
  u64 graphs_ = 1;
  u64 next_ = 0;
};

/// Google Benchmark calls a benchmark several times, and set-up can outlast the timing. So the
/// latest engine and rig are kept, and only those, since each may hold much of a GPU's memory.
class Runner {
 public:
  void run(benchmark::State& state, const Workload& workload, const Processor& processor) {
    if (workload_ != workload.name) {
      rig_.reset();
      engine_ = engine_for(workload);
      workload_ = workload.name;
    }
    if (!rig_ || processor_ != processor.name) {
      rig_.emplace(*engine_, processor);
      processor_ = processor.name;
    }
    while (state.KeepRunning()) rig_->draw();

    const auto graphs = static_cast<double>(state.iterations() * rig_->graphs());
    const Plan& plan = engine_->models[0].plan;
    state.counters["batch"] = static_cast<double>(rig_->graphs());
    count_rate(state, "graphs", graphs);
    if (workload.sweeps > 0 && std::holds_alternative<ChainStep>(plan.steps.front())) {
      count_rate(state, "attempts", graphs * workload.sweeps * plan.typical_edges);
    }
  }

 private:
  std::string workload_, processor_;
  std::unique_ptr<Study::Engine> engine_;
  std::optional<Rig> rig_;
};

void add_all(Runner& runner, const std::filesystem::path& folder) {
  const auto add_on = [&](const Workload& workload, const std::vector<Processor>& processors) {
    for (const Processor& processor : processors) {
      add(workload.name, processor,
          [=, &runner](benchmark::State& state) { runner.run(state, workload, processor); });
    }
  };
  const std::vector<Processor> tuned = tuned_processors();
  const std::vector<Processor> shapes = launch_shapes();
  for (const Workload& workload : workloads(100, folder)) {
    add_on(workload, {reference_processor()});
    if (workload.main) add_on(workload, tuned);
  }
  for (const Workload& workload : workloads(1000, folder)) {
    add_on(workload, tuned);
    if (workload.main) add_on(workload, shapes);
  }
  for (const Workload& workload : workloads(10'000, folder)) {
    if (!workload.main) continue;
    add_on(workload, tuned);
    add_on(workload, shapes);
  }
}

}  // namespace
}  // namespace nullnet::bench

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / ("nullnet-bench-" + std::to_string(getpid()));
  fs::create_directory(folder);
  int status = 1;
  try {
    nullnet::bench::Runner runner;
    nullnet::bench::add_all(runner, folder);
    status = nullnet::bench::run_benchmarks(argc, argv);
  } catch (const nullnet::Error& error) {
    std::cerr << error.what() << '\n';
  }
  fs::remove_all(folder);
  return status;
}
