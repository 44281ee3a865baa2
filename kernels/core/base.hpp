// Integer types and small helpers that mean the same under nvcc and the host compiler.
#pragma once

#include <cstddef>
#include <cstdint>

// NN_BODY marks a template over a team. NN_INLINE marks everything else that kernels call: it is
// always inlined, or the linker could hand its AVX-512 copy to a processor without AVX-512.
// NN_APART is NN_BODY for long code off the hot path, whose copies would only slow the compilers.
// NN_ROLLED goes before a short loop whose length differs from lane to lane. Unrolled, its main
// part and its remainder would each run with only some of a warp's lanes.
#ifdef __CUDACC__
#define NN_INLINE __device__ __forceinline__
#define NN_BODY __device__ inline
#define NN_APART __device__ __noinline__
#define NN_ROLLED _Pragma("unroll 1")
#else
#define NN_INLINE inline __attribute__((always_inline))
#define NN_BODY inline
#define NN_APART __attribute__((noinline))
#define NN_ROLLED
#endif

namespace nullnet {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;
using u128 = __uint128_t;
using i128 = __int128_t;

inline constexpr u32 none = ~u32{0};

template <class T>
NN_INLINE T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
NN_INLINE T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T>
NN_INLINE void exchange(T& a, T& b) {
  const T kept = a;
  a = b;
  b = kept;
}

template <class T>
NN_INLINE T divide_up(T a, T b) {
  return (a + b - 1) / b;
}

NN_INLINE u64 pairs_of(u64 n) { return n * (n - 1) / 2; }

#ifdef __CUDACC__
NN_INLINE u32 count_bits(u64 x) { return __popcll(x); }
NN_INLINE u32 lowest_bit(u64 x) { return __ffsll(x) - 1; }
NN_INLINE u32 bit_width(u64 x) { return 64 - __clzll(x); }
NN_INLINE double square_root(double x) { return __dsqrt_rn(x); }
NN_INLINE double magnitude(double x) { return fabs(x); }
NN_INLINE u64 bits_of(double x) { return __double_as_longlong(x); }
NN_INLINE double double_of(u64 bits) { return __longlong_as_double(bits); }
NN_INLINE void prefetch(const void*) {}
NN_INLINE void keep_scalar(u32&) {}
#else
NN_INLINE u32 count_bits(u64 x) { return __builtin_popcountll(x); }
NN_INLINE u32 lowest_bit(u64 x) { return __builtin_ctzll(x); }
NN_INLINE u32 bit_width(u64 x) { return x == 0 ? 0 : 64 - __builtin_clzll(x); }
NN_INLINE double square_root(double x) { return __builtin_sqrt(x); }
NN_INLINE double magnitude(double x) { return __builtin_fabs(x); }
NN_INLINE u64 bits_of(double x) { return __builtin_bit_cast(u64, x); }
NN_INLINE double double_of(u64 bits) { return __builtin_bit_cast(double, bits); }
NN_INLINE void prefetch(const void* address) { __builtin_prefetch(address); }
/// Keeps the compiler from vectorising a loop that mostly runs once or twice.
NN_INLINE void keep_scalar(u32& x) { asm("" : "+r"(x)); }
#endif

/// The index from `first` up to `last` at which `row` has the key, or `none`.
NN_INLINE u32 search_in_turn(const u32* row, u32 first, u32 last, u32 key) {
  for (u32 i = first; i < last; ++i) {
    if (row[i] == key) return i;
  }
  return none;
}

/// At least the square root of x, and less than twice it plus one.
NN_INLINE u32 root_above(u64 x) { return u32{1} << (bit_width(x) + 1) / 2; }

/// A well-mixed 32-bit function of a key, for tables. Use its high bits.
NN_INLINE u32 scatter(u64 key) { return (key * 0x9E3779B97F4A7C15ULL) >> 32; }

}  // namespace nullnet
