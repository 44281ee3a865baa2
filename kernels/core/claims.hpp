// Finds the first stale step of a window: the lowest lane that touches something which a lower lane
// writes. Each lane names the few things that its step touches, and either writes them all or none.
//
// Stale steps are rare, so they are found in two stages. Writers enter their names in a Bloom
// filter that keeps a name's bits in one word (Putze, Sanders and Singler 2007), so one atomic both
// enters a name and tells whether it was there. Of two lanes that clash, at least one thus finds
// its name in the filter, and suspects it. The team then goes through the suspected names, lowest
// lane first, and every lane compares each with its own. Names are compared by a fingerprint; a
// false match only ends the window early.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/team.hpp"

namespace nullnet {

/// What a step touches. The names of a step that writes should differ, or they cost time.
template <u32 N>
struct Names {
  u64 of[N];
};

/// Where a window ends. Of the ends that the lanes ask for, the first in the window holds.
class WindowEnd {
 public:
  /// The steps of this lane and all later ones are left to the next window.
  NN_INLINE static WindowEnd before(u32 lane) { return WindowEnd(lane << lane_shift); }
  /// The same, but this lane's step is not stale, and the team is to take it.
  NN_INLINE static WindowEnd at(u32 lane) { return WindowEnd(lane << lane_shift | last); }

  NN_INLINE u32 lane() const { return code_ >> lane_shift; }
  NN_INLINE bool is_at() const { return (code_ & last) == last; }

 private:
  friend class Claims;
  static constexpr u32 lane_shift = 22;
  static constexpr u32 last = (1U << lane_shift) - 1;
  static_assert(max_lanes <= none >> lane_shift);

  NN_INLINE explicit WindowEnd(u32 code) : code_(code) {}

  u32 code_;
};

class Claims {
 public:
  NN_INLINE explicit Claims(Arena& arena)
      : filter_(arena.fast<u32>(arena.lanes() == 1 ? 0 : words_per_lane * arena.lanes())) {}

  /// Needed before each window, with a barrier in between.
  template <class Team>
  NN_INLINE void clear(Team& team) const {
    auto* mine = static_cast<u32*>(
        __builtin_assume_aligned(filter_ + words_per_lane * team.lane(), 4 * words_per_lane));
    for (u32 i = 0; i < words_per_lane; ++i) mine[i] = 0;
  }

  /// The first of the lanes' `end`s, or the end before the first stale step. Ends in a barrier.
  template <class Team, u32 N>
  NN_INLINE WindowEnd settle(Team& team, const Names<N>& names, bool writes, WindowEnd end) const {
    u32 hash[N], bits[N];
    u32 held[N]{};  // Left undefined, each would hold a register through the whole kernel.
    u32* word[N];
    for (u32 k = 0; k < N; ++k) {
      hash[k] = mix(names.of[k]);
      word[k] = filter_ + roughly_below(hash[k], words_per_lane * team.size());
      bits[k] = single_bit(hash[k]) | single_bit(hash[k] >> 5) | single_bit(hash[k] >> 10);
    }
    if (writes) {
      for (u32 k = 0; k < N; ++k) held[k] = team.bit_or(word[k], bits[k]);
    }
    team.sync();
    for (u32 k = 0; k < N; ++k) held[k] = writes ? held[k] : *word[k];

    // A suspicion is coded so that it sorts between before(lane) and at(lane), and one minimum
    // over the team gives either the next suspicion or the window's end.
    const u32 lane = team.lane();
    const u32 mine = WindowEnd::before(lane).code_ | suspicion | (writes ? by_writer : 0);
    u32 suspects[N];
    for (u32 k = 0; k < N; ++k) {
      suspects[k] = (held[k] & bits[k]) == bits[k] ? mine | (hash[k] & fingerprint) : none;
    }
    for (u32 least = end.code_;;) {
      u32 next = least;
      for (u32 k = 0; k < N; ++k) next = lesser(next, suspects[k]);
      next = team.min(next);
      if ((next & kind) != suspicion) return WindowEnd(next);

      bool shared = false;
      for (u32 k = 0; k < N; ++k) {
        shared |= ((hash[k] ^ next) & fingerprint) == 0;
        suspects[k] = suspects[k] == next ? none : suspects[k];
      }
      const u32 other = WindowEnd(next).lane();
      const bool lower_writes = other < lane ? (next & by_writer) != 0 : writes;
      if (shared && other != lane && lower_writes)
        least = lesser(least, WindowEnd::before(greater(lane, other)).code_);
    }
  }

 private:
  /// With four names a lane, about one warp in six suspects a name without cause.
  static constexpr u32 words_per_lane = 4;

  // The fields of a suspicion, below its lane. The two bits of `kind` are equal in a WindowEnd.
  static constexpr u32 by_writer = 1;
  static constexpr u32 suspicion = 2;
  static constexpr u32 kind = 6;
  static constexpr u32 fingerprint = WindowEnd::last & ~(kind | by_writer);

  /// Both halves of a product, so that the low bits are well mixed too.
  NN_INLINE static u32 mix(u64 name) {
    const u32 folded = u32(name) + u32(name >> 32) * 0x85EBCA77U;
    return high_product(folded, 0x7F4A7C15U) + folded * 0x9E3779B9U;
  }

  u32* filter_;
};

}  // namespace nullnet
