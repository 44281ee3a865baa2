// The __global__ function around a kernel body. Blocks stay resident and take items from a
// counter, so scratch memory is per block and uneven items balance out.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/cuda/entry.hpp"
#include "kernels/cuda/team.cuh"

namespace nullnet {

/// Kernels with `hot = true` get a copy for each memory tier, so that the compiler knows which
/// pointers are to shared memory. The others have one, with generic addressing.
template <class Kernel>
concept Hot = Kernel::hot;

enum class Tier { either, shared, global };

/// Must not be NN_INLINE. When a function returns nested structs by value, nvcc 12.9 and 13.0 can
/// give an inner pointer the address space of the outer member with the same index, and so store to
/// shared memory with a global instruction (tests/ptx/faults.cu). In here every pointer comes from
/// an argument, so none has a known space until nvcc has dissolved the structs. Only then does it
/// inline this function into its one caller, and infer each pointer's space correctly.
template <Tier, class Kernel>
static __device__ inline void run_items(const Kernel& kernel, const CudaTask& task,
                                        CudaTeam::Storage& storage, char* fast, char* large) {
  Arena arena(fast, large, blockDim.x, task.first_set);
  const auto scratch = kernel.scratch(arena);
  CudaTeam team(storage, task.stop);
  while (!team.stopped()) {
    const u32 item = team.sum(leads(team) ? atomicAdd(&task.queue->next_item, 1U) : 0U);
    if (item >= task.launch.items) break;
    kernel(team, item, scratch);
  }
}

template <class Kernel, Tier Placement>
__global__ void __launch_bounds__(max_lanes, 1)
    run_kernel(const Kernel kernel, const CudaTask task) {
  extern __shared__ __align__(Arena::alignment) char shared_arrays[];
  __shared__ CudaTeam::Storage storage;

  if (blockIdx.x == 0 && threadIdx.x == 0) task.queue->running = task.launch;
  const bool shared = Placement == Tier::either ? task.shared : Placement == Tier::shared;
  char* global = task.scratch + blockIdx.x * task.global_bytes;
  run_items<Placement>(kernel, task, storage, shared ? shared_arrays : global,
                       shared ? global : global + task.fast_bytes);
}

template <class Kernel>
const void* cuda_function([[maybe_unused]] bool shared) {
  if constexpr (Hot<Kernel>) {
    return reinterpret_cast<const void*>(shared ? &run_kernel<Kernel, Tier::shared>
                                                : &run_kernel<Kernel, Tier::global>);
  } else {
    return reinterpret_cast<const void*>(&run_kernel<Kernel, Tier::either>);
  }
}

}  // namespace nullnet
