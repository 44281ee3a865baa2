// Loops over rows of very different lengths. A short row goes to one lane and a long one to a
// whole warp, so that a hub is never left to one lane; the same code serves as the body of both.
#pragma once

#include "kernels/core/team.hpp"

namespace nullnet {

struct LaneCrew {
  NN_INLINE u32 lane() const { return 0; }
  NN_INLINE u32 size() const { return 1; }
  template <class T>
  NN_INLINE T bit_or(T x) const {
    return x;
  }
  NN_INLINE u64 sum(u64 x) const { return x; }
};

/// So many neighbouring lanes of a warp, all of which must take part in bit_or() and sum().
template <class Team, u32 Width = warp_lanes>
struct WarpCrew {
  Team& team;

  NN_INLINE u32 lane() const { return team.lane() % Width; }
  NN_INLINE u32 size() const { return Width; }
  template <class T>
  NN_INLINE T bit_or(T x) const {
    for (u32 gap = Width / 2; gap > 0; gap /= 2) x |= team.shuffle_xor(x, gap, Width);
    return x;
  }
  NN_INLINE u128 bit_or(u128 x) const { return u128{bit_or(u64(x >> 64))} << 64 | bit_or(u64(x)); }
  template <class T>
  NN_INLINE T sum(T x) const {
    for (u32 gap = Width / 2; gap > 0; gap /= 2) x += team.shuffle_xor(x, gap, Width);
    return x;
  }
};

/// Calls visit(crew, i) for each i from `first` up to `last`, where length(i) is the work in it.
/// The crew's lanes share that work with each(crew, ...). No barrier follows.
template <class Team, class Length, class Visit>
NN_INLINE void for_rows(Team& team, u32 first, u32 last, Length length, Visit visit) {
  if constexpr (Team::solo) {
    for (u32 i = first; i < last; ++i) visit(LaneCrew{}, i);
  } else {
    const WarpCrew<Team> warp{team};
    for (u32 base = first + team.lane() - warp.lane(); base < last; base += team.size()) {
      const u32 i = base + warp.lane();
      const bool is_long = i < last && length(i) >= warp_lanes;
      if (i < last && !is_long) visit(LaneCrew{}, i);
      for (u32 rows = team.ballot(is_long, warp_lanes); rows != 0; rows &= rows - 1) {
        visit(warp, base + lowest_bit(rows));
      }
    }
  }
}

}  // namespace nullnet
