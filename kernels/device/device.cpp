#include "kernels/device/device.hpp"

#include <algorithm>

namespace nullnet {

void* Buffer::reserve(std::size_t bytes) {
  if (bytes <= bytes_) return memory_;
  release();
  if (bytes <= device_.free_memory()) memory_ = device_.allocate(bytes);
  if (memory_ == nullptr) {
    throw OutOfMemory("the job does not fit in memory: " + device_.name() + " needs at least " +
                      std::to_string((device_.used_ + bytes) >> 20) + " MB for one graph, of " +
                      std::to_string(device_.limits().memory >> 20) + " MB at most");
  }
  bytes_ = bytes;
  device_.used_ += bytes;
  return memory_;
}

void Buffer::release() {
  if (memory_ != nullptr) device_.release(memory_);
  device_.used_ -= bytes_;
  memory_ = nullptr;
  bytes_ = 0;
}

Launch Device::plan(const Arena& arena, u32 items, Buffer& scratch) {
  Launch launch{.items = items,
                .lanes = arena.lanes(),
                .fast_bytes = arena.fast_bytes(),
                .large_bytes = arena.large_bytes()};
  std::size_t resident =
      std::clamp(limits_.lanes_per_processor / launch.lanes, 1U, limits_.teams_per_processor);

  // Shared memory is worth having while it leaves a multiprocessor a warp for each scheduler.
  if (limits_.is_gpu() && tuning.use_shared && launch.fast_bytes <= limits_.shared_per_team) {
    // The driver's kilobyte, and the team's own storage. Were it more, the last teams would wait.
    constexpr std::size_t overhead = 1024 + 256;
    const std::size_t fitting =
        std::max<std::size_t>(1, limits_.shared_per_processor / (launch.fast_bytes + overhead));
    launch.shared = fitting * launch.lanes >= 4 * warp_lanes;
    if (launch.shared) resident = std::min(resident, fitting);
  }

  const std::size_t affordable =
      (free_memory() + scratch.bytes()) / std::max<std::size_t>(1, launch.global_bytes());
  launch.teams =
      std::clamp<std::size_t>(std::min(affordable, resident * limits_.processors), 1, items);
  for (;; launch.teams /= 2) {
    try {
      launch.scratch = static_cast<char*>(scratch.reserve(launch.teams * launch.global_bytes()));
      return launch;
    } catch (const OutOfMemory&) {
      if (launch.teams == 1) throw;
    }
  }
}

}  // namespace nullnet
