// What a team of many lanes builds on the primitives of the CUDA team.
#pragma once

#include "kernels/core/lane_packs.hpp"

namespace nullnet {

template <class Team>
struct ManyLanes {
  static constexpr bool solo = false;
  using Bits = u128;

  NN_INLINE static Bits only_bit(u32 i) { return Bits{1} << i; }
  NN_INLINE static Bits lowest_bits(u32 count) { return ~Bits{0} >> (128 - count); }
  NN_INLINE static u32 count(Bits bits) {
    return count_bits(u64(bits)) + count_bits(u64(bits >> 64));
  }
  NN_INLINE static bool empty(Bits bits) { return bits == 0; }

  NN_INLINE LanePacks<Team, 2> packs() { return {self()}; }

  template <class Key>
  NN_INLINE static u32 match(const Key* cells, Key key) {
    const auto* aligned = static_cast<const Key*>(__builtin_assume_aligned(cells, 32));
    u32 found = 0;
    for (u32 i = 0; i < 8; ++i) found |= u32{aligned[i] == key} << i;
    return found;
  }

  template <class Key>
  NN_INLINE void put(Key* cells, u32 mask, Key key) {
    self().store(&cells[lowest_bit(mask)], key);
  }

  NN_INLINE static u32 search(const u32* row, u32 first, u32 last, u32 key) {
    return search_in_turn(row, first, last, key);
  }

  template <class T>
  NN_INLINE T add_across(T* at, T x) {
    return self().add(at, x);
  }

  NN_INLINE void max_across(u64* at, u64 x) { self().max_into(at, x); }
  NN_INLINE void count_across_if(u32* at, bool wanted) { count_if(at, wanted); }

  NN_INLINE void count_if(u32* at, bool wanted) {
    if (wanted) self().add(at, 1U);
  }

  /// A counter's value once every lane has stopped adding to it.
  NN_INLINE u32 settled(u32 slot) {
    self().sync();
    const u32 value = *self().counter(slot);
    self().sync();
    return value;
  }

 private:
  NN_INLINE Team& self() { return static_cast<Team&>(*this); }
};

}  // namespace nullnet
