// Kernels for faults_test.cpp, most of them wrong on purpose. Each runs as two blocks of `count`,
// 64, threads with as many words of shared memory, on 128 words of which the first 64 are zeros.
extern __shared__ unsigned words[];

#define KERNEL(name) extern "C" __global__ void name(unsigned* data, unsigned count)

KERNEL(correct) {
  words[threadIdx.x] = threadIdx.x;
  __syncthreads();
  atomicAdd(&data[threadIdx.x], words[count - 1 - threadIdx.x]);
}

KERNEL(missing_barrier) {
  words[threadIdx.x] = 0;
  __syncthreads();
  words[threadIdx.x] = threadIdx.x;
  atomicAdd(&data[threadIdx.x], words[count - 1 - threadIdx.x]);
}

KERNEL(race_within_a_warp) {
  if (threadIdx.x < 2) words[0] = threadIdx.x;
}

KERNEL(write_after_read) {
  if (blockIdx.x == 0) data[threadIdx.x] = data[threadIdx.x ^ 1];
}

KERNEL(race_between_blocks) { data[threadIdx.x] = blockIdx.x; }

KERNEL(atomic_of_too_small_a_scope) { atomicAdd_block(data, 1); }

KERNEL(neighbouring_bytes) { reinterpret_cast<char*>(data)[blockIdx.x * count + threadIdx.x] = 1; }

KERNEL(byte_under_a_word) {
  if (blockIdx.x > 0) return;
  if (threadIdx.x == 0) data[0] = 1;
  if (threadIdx.x == 40) reinterpret_cast<char*>(data)[count / 32] = 1;
}

KERNEL(global_overrun) { data[blockIdx.x * count + threadIdx.x + 1] = 0; }

KERNEL(shared_overrun) { words[threadIdx.x + 1] = 0; }

KERNEL(misaligned) { atomicAdd(reinterpret_cast<unsigned long long*>(data + 1), 1); }

KERNEL(uninitialised_global) { atomicAdd(&data[threadIdx.x], data[count + threadIdx.x]); }

KERNEL(uninitialised_shared) { atomicAdd(data, words[threadIdx.x]); }

KERNEL(different_barriers) {
  if (threadIdx.x < 32) {
    __syncthreads();
  } else {
    atomicAdd(data, __syncthreads_or(count));
  }
}

KERNEL(barrier_after_exit) {
  if (threadIdx.x < count / 2) __syncthreads();
}

KERNEL(lane_outside_its_mask) { atomicAdd(data, __shfl_xor_sync(0xFFFF, threadIdx.x, 1)); }

KERNEL(shuffle_from_outside_the_mask) {
  if (threadIdx.x < 16) atomicAdd(data, __shfl_xor_sync(0xFFFF, threadIdx.x, 16));
}

KERNEL(absent_lanes) {
  if (threadIdx.x < 16) atomicAdd(data, __ballot_sync(~0U, threadIdx.x < count));
}

KERNEL(unknown_instruction) {
  if (count == 0) __nanosleep(1);
}

/// Notes the order in which the threads come.
KERNEL(take_tickets) {
  const unsigned ticket = atomicAdd(data, 1);
  if (ticket + 1 < count) data[ticket + 1] = blockIdx.x * count + threadIdx.x;
}

// This one is right, but nvcc 12.9 and 13.0 give `inner.shared` the address space of `global`,
// because both are second in their structs. kernels/cuda/function.cuh has the cure.
namespace {

struct Inner {
  unsigned count;
  unsigned* shared;

  __device__ __forceinline__ Inner(unsigned count, char* memory)
      : count(count), shared(reinterpret_cast<unsigned*>(memory)) {}
};

struct Outer {
  Inner inner;
  unsigned* global;
};

__device__ __forceinline__ Outer nest(unsigned count, char* shared, unsigned* global) {
  return {{count, shared}, global};
}

}  // namespace

KERNEL(miscompiled) {
  const Outer s = nest(count, reinterpret_cast<char*>(words), data);
  s.inner.shared[threadIdx.x] = threadIdx.x;
  __syncthreads();
  atomicAdd(&s.global[threadIdx.x], s.inner.shared[s.inner.count - 1 - threadIdx.x]);
}
