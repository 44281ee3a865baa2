// What the kernels of weighted statistics share. Roots and logarithms are made of the operations
// that IEEE 754 rounds exactly, since a library's functions differ between devices in the last bit.
#pragma once

#include "kernels/core/exact_sum.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

NN_INLINE double infinity() { return double_of(u64{0x7FF} << 52); }

/// Of x >= 0, by Newton's method for r = x^(-1/3), which needs no division. A third of the exponent
/// gives r within 4%, and each step takes the error e to 2e^2.
NN_INLINE double cube_root(double x) {
  double r = double_of(u64{0x553EF0FFU - u32(bits_of(x) >> 32) / 3} << 32);
  for (u32 step = 0; step < 4; ++step) r += r * (1.0 / 3) * (1 - x * r * (r * r));
  return x * r * r;
}

/// Of x > 0. With x = 2^k m and m within a factor of root 2 of 1, log m = 2 atanh(s) for
/// s = (m - 1) / (m + 1). As s^2 < 0.03, eleven terms of its series reach the last bit.
NN_INLINE double logarithm(double x) {
  constexpr u64 root_of_half = 0x3FE6A09E667F3BCD;
  const u64 bits = bits_of(x * 0x1p64);  // Subnormal numbers have no exponent to read.
  const i64 k = i64(bits - root_of_half) >> 52;
  const double m = double_of(bits - (u64(k) << 52));
  const double s = (m - 1) / (m + 1);
  double series = 0;
  for (int odd = 21; odd > 0; odd -= 2) series = series * (s * s) + 1.0 / odd;
  return double(k - 64) * 0.6931471805599453 + 2 * s * series;
}

/// The largest magnitude of the weights, or 1 if there are none. A barrier.
template <class Team>
NN_INLINE double largest_weight(Team& team, const double* weights, u32 count) {
  u64 bits = 0;  // Ordered like the doubles.
  for (u32 e : each(team, count)) bits = greater(bits, bits_of(magnitude(weights[e])));
  bits = team.max(bits);
  return bits == 0 ? 1 : double_of(bits);
}

/// Fixed point for sums of up to 2^32 weights. Its unit is a power of two, so whole weights have
/// exact sums, and it keeps 93 bits below the largest weight.
class WeightScale {
 public:
  NN_INLINE explicit WeightScale(double largest)
      : unit_(double_of((greater(bits_of(largest) >> 52, u64{31}) - 30) << 52)) {}

  NN_INLINE u128 fixed(double weight) const { return fixed_point(weight / unit_); }
  NN_INLINE double real(Sum128 sum) const { return sum.as_fixed_point() * unit_; }

 private:
  double unit_;
};

/// Adds up the weights at each node, those of arcs in and out alike. Ends in a barrier.
template <class Team>
NN_BODY void sum_strengths(Team& team, EdgeList list, const double* weights, WeightScale scale,
                           Sum128* strength) {
  for (u32 v : each(team, list.nodes)) strength[v] = {};
  team.sync();
  for (u32 e : each(team, list.size)) {
    const u128 weight = scale.fixed(weights[e]);
    add_128(team, strength[list.edges[e].source], weight);
    add_128(team, strength[list.edges[e].target], weight);
  }
  team.sync();
}

}  // namespace nullnet
