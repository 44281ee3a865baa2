// The boundary between the host compiler and nvcc.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "kernels/core/arena.hpp"

namespace nullnet {

struct CudaLaunch {
  std::uint32_t serial, items, teams;
};

/// In device memory, and zero at the start of each launch. The host reads it to tell progress.
struct CudaQueue {
  std::uint32_t next_item;
  CudaLaunch running;
};

/// The second argument of every kernel function; the kernel's own struct is the first.
struct CudaTask {
  CudaLaunch launch;
  CudaQueue* queue;
  const std::uint32_t* stop;
  char* scratch;
  std::size_t fast_bytes;
  std::size_t global_bytes;
  bool shared;
  SetKind first_set;
};

/// The __global__ function that runs a kernel with its fast arrays in shared or global memory.
template <class Kernel>
const void* cuda_function(bool shared);

/// Thrust keeps a few kilobytes of partial results, however many values there are.
inline constexpr std::size_t reduction_bytes = 256 << 10;

/// The largest of `count` values on the device, with that much `scratch`. Waits for the stream.
std::uint32_t cuda_largest(const std::uint32_t* values, std::uint32_t count, char* scratch,
                           cudaStream_t stream);

}  // namespace nullnet
