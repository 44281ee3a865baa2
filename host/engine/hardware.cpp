#include "host/engine/hardware.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "host/engine/gpu_check.hpp"
#include "host/support/option.hpp"
#include "host/support/platform.hpp"
#include "kernels/cpu/device.hpp"
#include "nullnet/catalog.hpp"

namespace nullnet {
namespace {

constexpr double most_bytes_of_sums = 0x1p27;

/// Why these jobs would gain nothing from a GPU, if they would not.
const char* too_small(const std::vector<Demand>& demands, const Options& options, bool started) {
  double core_seconds = 0;
  double independent_items = 0;  // Samples or, for all-pairs statistics, packs of sources.
  for (const auto& [job, samples] : demands) {
    const double seconds = job.core_seconds(options.sweeps);
    const bool all_pairs = 2 * job.all_pairs_seconds() > seconds;
    core_seconds += static_cast<double>(samples) * seconds;
    independent_items +=
        static_cast<double>(samples) * (all_pairs ? job.plan.nodes / 512.0 + 1 : 1);
  }
  // Starting CUDA takes some tenths of a second, and one chain is faster on a core than on a block.
  const unsigned threads = thread_count(options);
  if (core_seconds / threads < (started ? 0.1 : 0.5))
    return "the job is too short to gain from a GPU";
  if (independent_items < 2.0 * threads) return "the job has too few samples to fill a GPU";
  return nullptr;
}

std::vector<int> chosen_devices(std::vector<int> asked, int present) {
  if (asked.empty()) {
    asked.resize(present);
    std::iota(asked.begin(), asked.end(), 0);
  }
  for (const int device : asked) {
    if (device < 0 || device >= present) {
      throw InputError(
          fmt::format("there is no CUDA device {}; this machine has 0 to {}", device, present - 1));
    }
  }
  return asked;
}

std::string cpu_text(unsigned threads) {
  return fmt::format("cpu ({}, {} thread{})", name_of(simd_levels().back()), threads,
                     threads > 1 ? "s" : "");
}

}  // namespace

Hardware::Hardware(const Options& options)
    : options_(options),
      executor_(options.executor != nullptr ? options.executor->state() : Executor().state()),
      threads_(thread_count(options)),
      most_cpu_workers_(threads_) {}

void Hardware::choose(const std::vector<Demand>& demands) {
  if (options_.backend == Backend::reference || options_.backend == Backend::cpu) return;
  const bool asked = options_.backend == Backend::cuda || !options_.devices.empty();
  if (!asked && executor_->may_have_gpus) {
    if (const char* why = too_small(demands, options_, executor_->cuda_started())) {
      reason_ = fmt::format("because {}", why);
      return;
    }
  }
  const CudaCensus census = executor_->census();
  if (census.devices > 0) {
    gpus_ = chosen_devices(options_.devices, census.devices);
    if (!asked) reason_ = "because the job is large";
  } else if (asked) {
    throw InputError(fmt::format("CUDA was asked for, but no GPU can be used: {}; pass {}",
                                 census.why_none, option("backend", "cpu")));
  } else {
    reason_ = fmt::format("because no GPU can be used: {}", census.why_none);
  }
}

void Hardware::check(const std::vector<Demand>& demands) {
  if (options_.backend != Backend::automatic || gpus_.empty()) return;
  const GpuCheck check(demands, options_);
  std::vector<std::string> objections;
  std::erase_if(gpus_, [&](int gpu) {
    const std::string why = check.objection([&] { return executor_->lend({Backend::cuda, gpu}); });
    if (!why.empty()) objections.push_back(fmt::format("GPU {} is left out, as {}", gpu, why));
    return !why.empty();
  });
  if (objections.empty()) return;
  reason_ =
      fmt::format("{}{}", gpus_.empty() ? "because " : reason_ + "; ", fmt::join(objections, "; "));
}

std::string Hardware::backend() const {
  if (options_.backend == Backend::reference) return "reference";
  return gpus_.empty() ? "cpu" : "cuda";
}

std::string Hardware::note() const {
  if (options_.backend == Backend::reference) return "the reference path, " + reason_;
  if (gpus_.empty()) return fmt::format("{}, {}", cpu_text(threads_), reason_);
  const unsigned beside = threads_beside_gpus();
  return fmt::format("cuda, device{} {}{}, {}", gpus_.size() > 1 ? "s" : "", fmt::join(gpus_, ","),
                     beside > 0 ? ", and " + cpu_text(beside) : "", reason_);
}

Workers Hardware::open_gpus() const {
  Workers workers;
  for (const int gpu : gpus_) workers.push_back(executor_->lend({Backend::cuda, gpu}));
  return workers;
}

/// Each GPU keeps a core, to launch its kernels and decode their results.
unsigned Hardware::threads_beside_gpus() const {
  if (options_.backend == Backend::cuda) return 0;
  return threads_ - std::min<unsigned>(threads_, gpus_.size());
}

/// With fewer samples than threads, each worker has several threads.
std::vector<WorkerSpec> Hardware::cpu_specs(u64 count, unsigned threads) const {
  const auto workers = static_cast<unsigned>(std::min<u64>({count, threads, most_cpu_workers_}));
  const Backend backend =
      options_.backend == Backend::reference ? Backend::reference : Backend::cpu;
  const auto level = static_cast<int>(simd_levels().back());
  std::vector<WorkerSpec> specs;
  for (unsigned i = 0; i < workers; ++i) {
    specs.push_back({backend, level, (threads + i) / workers, workers});
  }
  return specs;
}

std::vector<WorkerSpec> Hardware::specs_for(const Job& job, u64 count) {
  // Each worker has sums of its own, so large ones go to a few workers with several threads each.
  const u64 most =
      std::clamp(most_bytes_of_sums / (job.selection.bytes_of_sums() + 1), 1.0, 1.0 * count);
  if (gpus_.empty()) return cpu_specs(most, threads_);
  // Cores come first, so that each has a sample to show its speed on before a GPU takes the rest.
  const unsigned beside = threads_beside_gpus();
  std::vector<WorkerSpec> specs = cpu_specs(most, count >= 2 * u64{threads_} ? beside : 0);

  // A second stream computes while the first one's results come back, if there is work to fill
  // both.
  if (workers_.empty()) workers_ = open_gpus();
  const bool plenty = count >= 2 * gpus_.size() * workers_.back()->resident(job);
  const unsigned streams = plenty ? most_streams_ : 1;
  for (u64 i = 0; i < std::min<u64>(count, gpus_.size() * streams); ++i) {
    specs.push_back({Backend::cuda, gpus_[i % gpus_.size()], 1, streams});
  }
  return specs;
}

void Hardware::employ(const std::vector<WorkerSpec>& specs) {
  if (specs == specs_) return;
  specs_.clear();
  workers_.clear();
  Workers workers;
  for (const WorkerSpec& spec : specs) workers.push_back(executor_->lend(spec));
  workers_ = std::move(workers);
  specs_ = specs;
}

void Hardware::draw(const Job& job, u64 first, u64 count, const char* stage,
                    const std::function<void(Batch&)>& deliver) {
  const auto locate = [&] {
    const LaunchProgress launch = workers_.back()->progress();
    return Position{launch.launch, static_cast<double>(launch.done) / std::max(1U, launch.items)};
  };
  for (const u64 last = first + count; first < last;) {
    employ(specs_for(job, last - first));
    try {
      schedule(workers_, job, first, last, {options_, stage, locate}, [&](Batch& batch) {
        first += batch.count;
        deliver(batch);
      });
    } catch (const OutOfMemory&) {
      const auto on_gpus = std::ranges::count(specs_, Backend::cuda, &WorkerSpec::backend);
      const unsigned on_cpu = specs_.size() - on_gpus;
      const bool alone = on_gpus == 0 ? on_cpu == 1 : on_cpu == 0 && specs_.back().sharers == 1;
      if (alone) throw;
      most_cpu_workers_ = on_cpu / 2;
      most_streams_ = 1;
    }
  }
}

unsigned thread_count(const Options& options) {
  if (options.threads > 4096) throw InputError("the number of threads must be 4096 or less");
  return options.threads != 0 ? options.threads : usable_cores();
}

std::unique_ptr<Device> open_all_cores(const Options& options) {
  return open_cpu(simd_levels().back(), thread_count(options), usable_memory());
}

int cuda_device_count() { return cuda_census().devices; }

}  // namespace nullnet
