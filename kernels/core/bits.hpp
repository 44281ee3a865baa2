// Operations on 32-bit words that are one instruction each on a GPU. Written through 64-bit numbers
// they would cost several.
#pragma once

#include "kernels/core/base.hpp"

namespace nullnet {

// high_product() is the upper half of a product. A funnel shift moves the 64 bits of `high` and
// `low` by count % 32, and returns the half that they move towards.
#ifdef __CUDACC__
NN_INLINE u32 high_product(u32 a, u32 b) { return __umulhi(a, b); }
NN_INLINE u32 funnel_left(u32 high, u32 low, u32 count) {
  return __funnelshift_l(low, high, count);
}
NN_INLINE u32 funnel_right(u32 high, u32 low, u32 count) {
  return __funnelshift_r(low, high, count);
}
NN_INLINE u32 count_ones(u32 x) { return __popc(x); }
NN_INLINE u32 leading_zeros(u32 x) { return __clz(x); }
#else
NN_INLINE u32 high_product(u32 a, u32 b) { return u64{a} * b >> 32; }
NN_INLINE u32 funnel_left(u32 high, u32 low, u32 count) {
  return (u64{high} << 32 | low) << count % 32 >> 32;
}
NN_INLINE u32 funnel_right(u32 high, u32 low, u32 count) {
  return (u64{high} << 32 | low) >> count % 32;
}
NN_INLINE u32 count_ones(u32 x) { return count_bits(x); }
NN_INLINE u32 leading_zeros(u32 x) { return 32 - bit_width(x); }
#endif

/// Returns x, and keeps the compiler from moving what is computed from it out of a loop.
NN_INLINE u32 unhoisted(u32 x) {
  asm volatile("" : "+r"(x));
  return x;
}

/// The word with only bit index % 32 set.
NN_INLINE u32 single_bit(u32 index) { return funnel_left(1, 0, index); }

}  // namespace nullnet
