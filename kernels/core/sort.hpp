// A stable radix sort for one team, and the shuffles and rankings that are made of it.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/team.hpp"

namespace nullnet {

class Sorter {
 public:
  NN_INLINE Sorter(Arena& arena, u32 capacity)
      : keys_(arena.large<u64>(capacity)),
        spare_(arena.large<u64>(capacity)),
        counters_(arena.large<u32>(arena.lanes() == 1 ? 256 : 16 * arena.lanes())) {}

  /// Sorts key_of(0) to key_of(count - 1) by their bits from `low` up to `high`, keeping the
  /// order of equals. The result lasts until the next call. Starts and ends with a barrier.
  template <class Team, class KeyOf>
  NN_BODY const u64* sort(Team& team, u32 count, u32 low, u32 high, KeyOf key_of) const {
    team.sync();
    for (u32 i : each(team, count)) keys_[i] = key_of(i);
    team.sync();
    return sort_keys(team, count, low, high);
  }

  /// The indices below `count` in the low halves of words, by rising value_of(i) <= `largest`.
  template <class Team, class ValueOf>
  NN_INLINE const u64* rank(Team& team, u32 count, u32 largest, ValueOf value_of) const {
    return sort(team, count, 32, 32 + bit_width(largest),
                [&](u32 i) { return u64{value_of(i)} << 32 | i; });
  }

  /// The indices below `count` in random order, in the low halves of words: sorted by a random
  /// 64-bit word each, a half at a time.
  template <class Team>
  NN_BODY const u64* shuffle(Team& team, u32 count, Stream stream, u32 round = 0) const {
    const u64* sorted =
        sort(team, count, 32, 64, [&](u32 i) { return stream.word(round, i) << 32 | i; });
    return sort(team, count, 32, 64, [&](u32 i) {
      const u32 index = u32(sorted[i]);
      return stream.word(round, index) >> 32 << 32 | index;
    });
  }

 private:
  /// Each lane counts and then places one stretch of the keys, with counters of its own. Not
  /// NN_APART: a real call would let the caller's scratch escape, and hide its address spaces.
  template <class Team>
  NN_BODY const u64* sort_keys(Team& team, u32 count, u32 low, u32 high) const {
    constexpr u32 digit_bits = Team::solo ? 8 : 4;
    const u32 stretch = divide_up(count, team.size());
    const u32 first = lesser(count, team.lane() * stretch);
    const u32 last = lesser(count, first + stretch);
    u64* from = keys_;
    u64* to = spare_;
    for (u32 shift = low; shift < high; shift += digit_bits) {
      const u32 digits = 1U << lesser(digit_bits, high - shift);
      const auto counter = [&](u64 key) -> u32& {
        return counters_[(u32(key >> shift) & (digits - 1)) * team.size() + team.lane()];
      };
      fill(team, counters_, digits * team.size(), 0);
      for (u32 i = first; i < last; ++i) ++counter(from[i]);
      prefix_sums(team, counters_, digits * team.size());
      for (u32 i = first; i < last; ++i) to[counter(from[i])++] = from[i];
      team.sync();
      exchange(from, to);
    }
    return from;
  }

  u64* keys_;
  u64* spare_;
  u32* counters_;
};

}  // namespace nullnet
