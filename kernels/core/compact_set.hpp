// A set of edges in about 3.3 bytes each, for chains in a GPU's shared memory. It has the interface
// of the sets in edge_set.hpp, and needs node ids of 16 bits.
//
// A warp is as slow as its slowest lane, so a search must not probe. A key goes to the emptier of
// two buckets (Azar, Broder, Karlin and Upfal 1999), and a search compares all cells of both. The
// bucket implies the key's high bits, so a cell holds only the low ones, and the set is still
// exact. About one key in ten thousand finds both buckets full, and goes to a list in global
// memory.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/team.hpp"

namespace nullnet {

class CompactSet {
 public:
  using Pair = u32;
  struct Place {
    u32 key;
    u32 bucket[2];
    u32 tags[2];  ///< What the key's cell would hold in each bucket, in both halves of a word.
  };
  struct Lookup : Place {
    bool present;
  };
  struct Entry {
    u32 key;
    u32 cell;  ///< `none` if the key is in the list.
    u32 tags;
  };

  /// For no edges it takes no memory, and cannot be used.
  NN_INLINE CompactSet(Arena& arena, u32 nodes, u32 edges)
      : nodes_(nodes),
        edges_(edges),
        buckets_(buckets_for(nodes, edges)),
        words_(arena.fast<u32>(edges == 0 ? 0 : word_count(buckets_))),
        used_(words_ + 4 * buckets_),
        list_(arena.large<u32>(edges)) {}

  /// Its share of fast memory.
  NN_INLINE static u64 bytes(u32 nodes, u32 edges) {
    return u64{4} * word_count(buckets_for(nodes, edges));
  }

  /// For one remainder, each choice maps quotients to buckets one to one.
  NN_INLINE Place place(u32 u, u32 v) const {
    const u32 key = u * nodes_ + v;
    const auto bucket = [&](u32 multiplier) {
      const u32 sum = key / remainders + roughly_below(key % remainders * multiplier, buckets_);
      return lesser(sum, sum - buckets_);  // sum % buckets_, as the difference wraps if negative.
    };
    // A tag is the remainder and the choice, in 15 bits. Zero marks a free cell, and remainder 0
    // can do without it, since its two buckets are the same.
    const u32 tags = key % remainders * 2 * low_bits;
    return {key,
            {bucket(0x9E3779B1U), bucket(0xC2B2AE3DU)},
            {greater(tags, low_bits), tags | low_bits}};
  }
  NN_INLINE void warm(Place) const {}

  template <class Team>
  NN_INLINE void clear(Team& team) const {
    fill(team, words_, word_count(buckets_), 0);
    fill(team, list_, edges_, 0);
  }

  template <class Team>
  NN_INLINE Lookup find(Team&, Place at) const {
    u32 differing = top_bits;
    compare(at, [&](u32, u32 flags) { differing &= flags; });
    bool present = differing != top_bits;
    for (u32 i = 0, left = *listed(); left != 0; ++i) {
      const bool is_key = list_[i] != 0;
      present |= is_key && list_[i] == at.key;
      left -= is_key;
    }
    return {at, present};
  }

  template <class Team>
  NN_INLINE Entry locate(Team&, Place at) const {
    // Word i leaves its flags in bit 15 - i of each half, so the leading zeros above the one cell
    // that is equal count 16 for a low half, 4 for the second bucket and 1 for each earlier word.
    u32 differing = 0;
    compare(at, [&](u32 i, u32 flags) { differing |= (flags & top_bits) >> i; });
    const u32 equal = differing ^ 0xFF00FF00;
    const u32 zeros = leading_zeros(equal);
    const bool second = (zeros & 4) != 0;
    const u32 cell = 8 * (second ? at.bucket[1] : at.bucket[0]) + zeros % 4 * 2 + (zeros < 16);
    return {at.key, equal == 0 ? none : cell, second ? at.tags[1] : at.tags[0]};
  }

  NN_INLINE Lookup vacancy(Place at) const { return {at, false}; }

  template <class Team>
  NN_INLINE void insert(Team& team, const Lookup& at) const {
    const auto* used_in = reinterpret_cast<const u8*>(used_);
    u32 cell = 0;
    bool second = false;
    // Other lanes may be taking cells too, so only the atomic says whether one is still free.
    for (u32 bit = 0, held = 0; (held & bit) == bit;) {
      const u32 first = team.load(used_in + at.bucket[0]);
      const u32 other = team.load(used_in + at.bucket[1]);
      second = count_ones(other) < count_ones(first);
      const u32 free = (second ? other : first) ^ 0xFF;
      if (free == 0) {
        replace_listed(team, 0, at.key);
        team.add(listed(), 1U);
        return;
      }
      cell = 8 * (second ? at.bucket[1] : at.bucket[0]) + 31 - leading_zeros(free);
      bit = single_bit(cell);
      held = team.bit_or(&used_[cell / 32], bit);
    }
    flip(team, cell, second ? at.tags[1] : at.tags[0]);
  }

  template <class Team>
  NN_INLINE void erase(Team& team, const Entry& entry) const {
    if (entry.cell != none) {
      flip(team, entry.cell, entry.tags);
      team.bit_xor(&used_[entry.cell / 32], single_bit(entry.cell));
    } else {
      replace_listed(team, entry.key, 0);
      team.add(listed(), ~0U);
    }
  }

 private:
  static constexpr u32 remainders = 1 << 14;
  static constexpr u32 low_bits = 0x00010001;
  static constexpr u32 top_bits = 0x80008000;

  /// 5.1 keys to a bucket of eight, and a bucket for each quotient.
  NN_INLINE static u32 buckets_for(u32 nodes, u32 edges) {
    return greater(u64{edges} * 10 / 51, u64{nodes} * nodes / remainders) + 1;
  }

  // The words are four for each bucket, then a bit for each cell in use, then the list's length.
  NN_INLINE static u32 word_count(u32 buckets) { return 4 * buckets + buckets / 4 + 2; }
  NN_INLINE u32* listed() const { return words_ + word_count(buckets_) - 1; }

  /// Calls use(i, flags) for the eight words of both buckets. The top bit of each half of the flags
  /// is set if that cell differs from the key's tag: adding 0x7FFF carries into it from any other.
  template <class Use>
  NN_INLINE void compare(Place at, Use use) const {
    for (u32 choice = 0; choice < 2; ++choice) {
      const auto* cells =
          static_cast<const u32*>(__builtin_assume_aligned(words_ + 4 * at.bucket[choice], 16));
      for (u32 i = 0; i < 4; ++i) use(4 * choice + i, (cells[i] ^ at.tags[choice]) + ~top_bits);
    }
  }

  /// Exclusive ors commute, so a lane may fill a cell that another is still emptying.
  template <class Team>
  NN_INLINE void flip(Team& team, u32 cell, u32 tags) const {
    team.bit_xor(&words_[cell / 2], tags & funnel_left(0xFFFF, 0, 16 * cell));
  }

  /// Zero marks a free place; it is the key of a self-loop, which is never stored.
  template <class Team>
  NN_INLINE void replace_listed(Team& team, u32 old_key, u32 new_key) const {
    for (u32 i = 0; team.swap_if(&list_[i], old_key, new_key) != old_key;) {
      i = i + 1 == edges_ ? 0 : i + 1;
    }
  }

  u32 nodes_;
  u32 edges_;
  u32 buckets_;
  u32* words_;
  u32* used_;
  u32* list_;
};

}  // namespace nullnet
