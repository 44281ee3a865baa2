// Which processors run a study's jobs.
#pragma once

#include "host/engine/executor.hpp"
#include "host/engine/scheduler.hpp"

namespace nullnet {

/// A job, and how many of its samples a study means to draw.
struct Demand {
  Job job;
  u64 samples;
};

class Hardware {
 public:
  /// The options have to outlive it.
  explicit Hardware(const Options& options);

  /// Throws InputError if CUDA or a device is asked for that is not there.
  void choose(const std::vector<Demand>& demands);
  /// Under Backend::automatic, leaves out each chosen GPU that fails on these jobs.
  void check(const std::vector<Demand>& demands);

  /// As in Ensemble.
  std::string backend() const;
  /// What was chosen, and why.
  std::string note() const;

  /// One worker on each chosen GPU.
  Workers open_gpus() const;
  void draw(const Job& job, u64 first, u64 count, const char* stage,
            const std::function<void(Batch&)>& deliver);
  /// Gives the workers back, and with them their memory, until the next draw.
  void rest() { employ({}); }

 private:
  unsigned threads_beside_gpus() const;
  std::vector<WorkerSpec> cpu_specs(u64 count, unsigned threads) const;
  std::vector<WorkerSpec> specs_for(const Job& job, u64 count);
  void employ(const std::vector<WorkerSpec>& specs);

  const Options& options_;
  std::shared_ptr<Executor::State> executor_;
  unsigned threads_;
  std::vector<int> gpus_;
  std::string reason_ = "as asked";
  // Both fall when memory runs out, since fewer workers each have more.
  unsigned most_cpu_workers_;
  unsigned most_streams_ = 2;
  std::vector<WorkerSpec> specs_;
  Workers workers_;
};

unsigned thread_count(const Options& options);

/// One device with all the threads and all the memory, for set-up work.
std::unique_ptr<Device> open_all_cores(const Options& options);

}  // namespace nullnet
