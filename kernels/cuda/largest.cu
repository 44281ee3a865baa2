// A count has 32 bits, so the kernels for larger ones could never run.
#define THRUST_FORCE_32_BIT_OFFSET_TYPE

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

#include <new>
#include <utility>

#include "kernels/cuda/entry.hpp"

namespace nullnet {
namespace {

/// Thrust's own allocator would call cudaFree, which waits for the other streams' kernels too.
struct Lender {
  using value_type = char;
  char* memory;

  char* allocate(std::size_t bytes) {
    if (bytes > reduction_bytes || memory == nullptr) throw std::bad_alloc();
    return std::exchange(memory, nullptr);
  }
  void deallocate(char* lent, std::size_t) { memory = lent; }
};

struct Larger {
  __host__ __device__ std::uint32_t operator()(std::uint32_t a, std::uint32_t b) const {
    return a < b ? b : a;
  }
};

}  // namespace

std::uint32_t cuda_largest(const std::uint32_t* values, std::uint32_t count, char* scratch,
                           cudaStream_t stream) {
  Lender lender{scratch};
  return thrust::reduce(thrust::cuda::par(lender).on(stream), values, values + count, 0U, Larger{});
}

}  // namespace nullnet
