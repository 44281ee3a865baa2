// What stands behind an Executor: the machine's GPUs, and the workers that no study is using.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "host/engine/worker.hpp"
#include "kernels/cuda/device.hpp"
#include "nullnet/executor.hpp"

namespace nullnet {

struct WorkerSpec {
  Backend backend = Backend::cpu;
  int unit = 0;  ///< A GPU's ordinal, or the CPU's Simd level.
  unsigned threads = 1;
  unsigned sharers = 1;  ///< The workers among which the memory is divided.

  // NOLINTNEXTLINE(modernize-use-nullptr): the compiler writes a comparison with 0.
  auto operator<=>(const WorkerSpec&) const = default;
};

struct Executor::State : std::enable_shared_from_this<State> {
  // Tests put made-up GPUs here.
  bool may_have_gpus = cuda_built();
  std::function<CudaCensus()> count_gpus = cuda_census;
  std::function<std::unique_ptr<Worker>(int, unsigned)> open_gpu = [](int gpu, unsigned sharers) {
    return device_worker(open_cuda(gpu, sharers));
  };

  /// Starts CUDA, the first time.
  CudaCensus census();
  bool cuda_started();

  /// An idle worker, or a new one. It comes back when the last pointer to it goes.
  std::shared_ptr<Worker> lend(const WorkerSpec& spec);

 private:
  std::unique_ptr<Worker> open(const WorkerSpec& spec) const;

  std::mutex mutex_;
  std::optional<CudaCensus> census_;
  std::multimap<WorkerSpec, std::unique_ptr<Worker>> idle_;
};

}  // namespace nullnet
