// Sums that no order of addition can change: 128-bit integers, which also serve as fixed-point
// reals with 64 bits on either side of the point.
#pragma once

#include "kernels/core/team.hpp"

namespace nullnet {

/// A 128-bit sum in memory.
struct Sum128 {
  u64 low, high;

  NN_INLINE u128 value() const { return u128{high} << 64 | low; }
  NN_INLINE void set(u128 x) {
    low = u64(x);
    high = u64(x >> 64);
  }
  NN_INLINE double as_fixed_point() const { return double(high) + double(low) * 0x1p-64; }
};

NN_INLINE double real(u128 x) { return double(u64(x >> 64)) * 0x1p64 + double(u64(x)); }

/// A real from 0 to 2^63 in fixed point.
NN_INLINE u128 fixed_point(double x) {
  const i64 whole = static_cast<i64>(x);
  return u128{u64(whole)} << 64 | u64(static_cast<i64>((x - double(whole)) * 0x1p63)) << 1;
}

/// Adds to a sum that other lanes and teams add to as well.
template <class Team>
NN_INLINE void add_128(Team& team, Sum128& sum, u128 x) {
  const u64 low = u64(x);
  const u64 carry = team.add_across(&sum.low, low) + low < low;
  team.add_across(&sum.high, u64(x >> 64) + carry);
}

/// The sum over the team's lanes, on every lane. A barrier.
template <class Team>
NN_INLINE u128 sum_128(Team& team, u128 x) {
  const u128 low = team.sum(u64{u32(x)});
  const u128 middle = team.sum(u64(x) >> 32);
  const u128 high = team.sum(u64(x >> 64));
  return low + (middle << 32) + (high << 64);
}

/// Adds the sum over the team's lanes to a result. A barrier.
template <class Team>
NN_INLINE void report(Team& team, Sum128& result, u128 x) {
  const u128 total = sum_128(team, x);
  if (leads(team)) add_128(team, result, total);
}

template <class Team>
NN_INLINE void report(Team& team, u64& result, u64 x) {
  const u64 total = team.sum(x);
  if (leads(team)) team.add_across(&result, total);
}

}  // namespace nullnet
