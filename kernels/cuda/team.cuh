// The CUDA team: a block of 32 to 512 threads, in whole warps.
#pragma once

#include <cub/version.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <type_traits>

#include "kernels/core/many_lanes.hpp"

namespace nullnet {

class CudaTeam : public ManyLanes<CudaTeam> {
  static constexpr u32 max_warps = max_lanes / warp_lanes;
  using Ull = unsigned long long;  // What CUDA's 64-bit atomics take.

  // CUB reduces a warp in one instruction if it recognises the operator, and it renamed them.
#if CUB_VERSION >= 200800
  using Plus = cuda::std::plus<>;
  using Minimum = cuda::minimum<>;
  using Maximum = cuda::maximum<>;
#else
  using Plus = cub::Sum;
  using Minimum = cub::Min;
  using Maximum = cub::Max;
#endif

 public:
  struct Storage {
    cub::WarpReduce<u32>::TempStorage reduce32[max_warps];
    cub::WarpReduce<u64>::TempStorage reduce64[max_warps];
    cub::WarpScan<u32>::TempStorage scan[max_warps];
    u64 partial[max_warps];
    u32 counters[4];
  };

  NN_INLINE CudaTeam(Storage& storage, const u32* stop) : storage_(storage), stop_(stop) {
    if (lane() < 4) storage.counters[lane()] = 0;
    sync();
  }

  NN_INLINE static u32 lane() { return threadIdx.x; }
  NN_INLINE static u32 size() { return blockDim.x; }
  NN_INLINE static void sync() { __syncthreads(); }
  NN_INLINE static bool any(bool x) { return __syncthreads_or(x) != 0; }
  NN_INLINE bool stopped() const { return any(lane() == 0 && *stop_ != 0); }
  NN_INLINE u32* counter(u32 slot) const { return &storage_.counters[slot]; }

  template <class T>
  NN_INLINE T sum(T x) const {
    return reduce(x, Plus{});
  }
  template <class T>
  NN_INLINE T min(T x) const {
    return reduce(x, Minimum{});
  }
  template <class T>
  NN_INLINE T max(T x) const {
    return reduce(x, Maximum{});
  }

  NN_INLINE u32 scan(u32 x, u32& total) const {
    u32 before = 0;
    u32 warp_total = 0;
    cub::WarpScan<u32>(storage_.scan[warp()]).ExclusiveSum(x, before, warp_total);
    publish(warp_total);
    total = 0;
#pragma unroll 1
    for (u32 w = 0; w < size() / warp_lanes; ++w) {
      if (w == warp()) before += total;
      total += u32(storage_.partial[w]);
    }
    sync();
    return before;
  }

  /// Both are among the `width` (a power of two up to 32) neighbouring lanes, which must all call
  /// them.
  NN_INLINE static u32 ballot(bool x, u32 width) {
    return (__ballot_sync(members(width), x) & members(width)) >> first_member(width);
  }

  template <class T>
  NN_INLINE static T shuffle_xor(T x, u32 gap, u32 width) {
    return __shfl_xor_sync(members(width), x, gap, width);
  }

  // Relaxed, with the block as their scope, so the L1 cache serves them. A volatile access has the
  // scope of the system, which costs nothing only in shared memory. cuda::atomic_ref would use
  // generic addresses, where the tests below vanish once the compiler knows a pointer's space.
  template <class T>
  NN_INLINE static T load(const T* at) {
    if (__isShared(at)) return *static_cast<const volatile T*>(at);
    return load_global(at);
  }

  /// Two neighbouring doubles at a multiple of 16 bytes, each as by load(), in one instruction.
  NN_INLINE static void load_pair(const double* at, double& first, double& second) {
    if (__isShared(at)) {
      asm volatile("ld.relaxed.cta.shared.v2.f64 {%0, %1}, [%2];"
                   : "=d"(first), "=d"(second)
                   : "r"(u32(__cvta_generic_to_shared(at)))
                   : "memory");
    } else {
      asm volatile("ld.relaxed.cta.global.v2.f64 {%0, %1}, [%2];"
                   : "=d"(first), "=d"(second)
                   : "l"(__cvta_generic_to_global(at))
                   : "memory");
    }
  }

  template <class T>
  NN_INLINE static void store(T* at, T x) {
    if (__isShared(at)) {
      *static_cast<volatile T*>(at) = x;
    } else {
      store_global(at, x);
    }
  }

  // clang-format off
  NN_INLINE static u32 add(u32* at, u32 x) { return atomicAdd(at, x); }
  NN_INLINE static u64 add(u64* at, u64 x) { return atomicAdd(wide(at), x); }
  NN_INLINE static u32 bit_or(u32* at, u32 x) { return atomicOr(at, x); }
  NN_INLINE static u64 bit_or(u64* at, u64 x) { return atomicOr(wide(at), x); }
  NN_INLINE static void bit_xor(u32* at, u32 x) { atomicXor(at, x); }
  NN_INLINE static u32 min_into(u32* at, u32 x) { return atomicMin(at, x); }
  NN_INLINE static void max_into(u64* at, u64 x) { atomicMax(wide(at), x); }
  NN_INLINE static u32 swap_if(u32* at, u32 expected, u32 x) { return atomicCAS(at, expected, x); }
  NN_INLINE static u64 swap_if(u64* at, u64 expected, u64 x) { return atomicCAS(wide(at), expected, x); }
  // clang-format on

 private:
  NN_INLINE static u32 warp() { return lane() / warp_lanes; }
  NN_INLINE static u32 first_member(u32 width) { return lane() & (warp_lanes - width); }
  NN_INLINE static u32 members(u32 width) {
    return ~0U >> (warp_lanes - width) << first_member(width);
  }
  NN_INLINE static Ull* wide(u64* at) { return reinterpret_cast<Ull*>(at); }

  template <class T>
  NN_INLINE static T load_global(const T* at) {
    const auto address = __cvta_generic_to_global(at);
    std::conditional_t<sizeof(T) == 8, u64, u32> word;
    if constexpr (sizeof(T) == 8) {
      asm volatile("ld.relaxed.cta.global.u64 %0, [%1];" : "=l"(word) : "l"(address) : "memory");
    } else {
      asm volatile("ld.relaxed.cta.global.u%2 %0, [%1];"
                   : "=r"(word)
                   : "l"(address), "n"(8 * sizeof(T))
                   : "memory");
    }
    if constexpr (std::is_same_v<T, double>) {
      return double_of(word);
    } else {
      return T(word);
    }
  }

  template <class T>
  NN_INLINE static void store_global(T* at, T x) {
    const auto address = __cvta_generic_to_global(at);
    if constexpr (std::is_same_v<T, double>) {
      store_global(reinterpret_cast<u64*>(at), bits_of(x));
    } else if constexpr (sizeof(T) == 8) {
      asm volatile("st.relaxed.cta.global.u64 [%0], %1;" ::"l"(address), "l"(u64{x}) : "memory");
    } else {
      asm volatile("st.relaxed.cta.global.u%2 [%0], %1;" ::"l"(address), "r"(u32{x}),
                   "n"(8 * sizeof(T))
                   : "memory");
    }
  }

  /// Makes the value of each warp's first lane known to the block.
  NN_INLINE void publish(u64 x) const {
    if (lane() % warp_lanes == 0) storage_.partial[warp()] = x;
    sync();
  }

  template <class T, class Op>
  NN_INLINE T reduce(T x, Op op) const {
    if constexpr (sizeof(T) == 4) {
      publish(cub::WarpReduce<u32>(storage_.reduce32[warp()]).Reduce(x, op));
    } else {
      publish(cub::WarpReduce<u64>(storage_.reduce64[warp()]).Reduce(x, op));
    }
    T result = T(storage_.partial[0]);
#pragma unroll 1
    for (u32 w = 1; w < size() / warp_lanes; ++w) result = op(result, T(storage_.partial[w]));
    sync();
    return result;
  }

  Storage& storage_;
  const volatile u32* stop_;  ///< The host writes it while the kernel runs.
};

}  // namespace nullnet
