#include "host/engine/executor.hpp"

#include "host/support/platform.hpp"
#include "kernels/cpu/device.hpp"

namespace nullnet {

Executor::Executor() : state_(std::make_shared<State>()) {}

CudaCensus Executor::State::census() {
  const std::lock_guard lock(mutex_);
  if (!census_) census_ = count_gpus();
  return *census_;
}

bool Executor::State::cuda_started() {
  const std::lock_guard lock(mutex_);
  return census_.has_value();
}

std::shared_ptr<Worker> Executor::State::lend(const WorkerSpec& spec) {
  std::unique_lock lock(mutex_);
  auto idle = idle_.extract(spec);
  lock.unlock();
  std::unique_ptr<Worker> worker = idle ? std::move(idle.mapped()) : open(spec);
  return {worker.release(), [state = shared_from_this(), spec](Worker* returned) {
            returned->reset();
            const std::lock_guard locked(state->mutex_);
            state->idle_.emplace(spec, returned);
          }};
}

std::unique_ptr<Worker> Executor::State::open(const WorkerSpec& spec) const {
  if (spec.backend == Backend::reference) return reference_worker();
  if (spec.backend == Backend::cuda) return open_gpu(spec.unit, spec.sharers);
  return device_worker(
      open_cpu(static_cast<Simd>(spec.unit), spec.threads, usable_memory() / spec.sharers));
}

}  // namespace nullnet
