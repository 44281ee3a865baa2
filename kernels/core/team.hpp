// The team contract, and the loops that kernels build from it.
//
// A kernel body is a template over a team: lanes that work on one item together. On a CPU the
// team is one thread (cpu/team.hpp), and on a GPU a block (cuda/team.cuh). A team provides:
//
//   solo                    whether it has one lane, known at compile time
//   lane(), size()
//   sync()                  a barrier: the only thing that orders memory between lanes
//   sum, min, max, any      of one value from each lane; every lane gets the result
//   scan(x, total)          the sum over lower lanes
//   stopped()               whether the user has cancelled the job
//   add, bit_or, bit_xor, min_into, max_into, swap_if, load, store, count_if
//                           relaxed atomics on the team's own memory
//   add_across, max_across, count_across_if
//                           the same on memory that other teams use too
//   match(cells, key)       a bit for each of 8 aligned cells that equals the key
//   put(cells, bit, key)    stores into the cell that one such bit stands for
//   search(row, i, j, key)  the index from i up to j at which the row has the key, or `none`
//   packs()                 arithmetic on 16 numbers at once (lane_packs.hpp)
//   Bits                    the widest bit set that a lane handles in one go
//
// Every lane must reach each of sync, sum, min, max, any, scan and stopped, and each of them is a
// barrier. Teams of many lanes also have ballot and shuffle_xor within a warp, which are not, and
// load_pair. The CPU team also has window() and draw_words(), for windows.hpp.
#pragma once

#include "kernels/core/base.hpp"

namespace nullnet {

inline constexpr u32 warp_lanes = 32;
inline constexpr u32 max_lanes = 512;
inline constexpr u32 pack_lanes = 16;

/// A team width for loops of about `length` steps.
NN_INLINE u32 lanes_for(u64 length) {
  u32 lanes = warp_lanes;
  while (lanes < max_lanes && lanes * u64{16} < length) lanes *= 2;
  return lanes;
}

struct Stride {
  u32 at, step, limit;

  NN_INLINE Stride begin() const { return *this; }
  NN_INLINE u32 end() const { return limit; }
  NN_INLINE u32 operator*() const { return at; }
  NN_INLINE void operator++() { at += step; }
  NN_INLINE bool operator!=(u32 last) const { return at < last; }
  NN_INLINE u32 size() const { return at < limit ? divide_up(limit - at, step) : 0; }
  NN_INLINE u32 operator[](u32 i) const { return at + i * step; }
};

/// This lane's share of the indices from `first` up to `last`.
template <class Group>
NN_INLINE Stride each(const Group& group, u32 first, u32 last) {
  return {first + group.lane(), group.size(), last};
}

template <class Group>
NN_INLINE Stride each(const Group& group, u32 count) {
  return each(group, 0, count);
}

/// True on one lane of the group.
template <class Group>
NN_INLINE bool leads(const Group& group) {
  return group.lane() == 0;
}

/// No barrier follows.
template <class Team, class T, class U>
NN_INLINE void fill(Team& team, T* array, u32 count, U value) {
  for (u32 i : each(team, count)) array[i] = static_cast<T>(value);
}

/// Runs `action` on one lane, with a barrier on either side.
template <class Team, class Action>
NN_INLINE void once(Team& team, Action action) {
  team.sync();
  if (leads(team)) action();
  team.sync();
}

/// Replaces each value by the sum of those before it and returns the total. Ends in a barrier.
template <class Team>
NN_BODY u32 prefix_sums(Team& team, u32* values, u32 count) {
  u32 carried = 0;
  for (u32 base = 0; base < count; base += team.size()) {
    const u32 i = base + team.lane();
    u32 total = 0;
    const u32 before = team.scan(i < count ? values[i] : 0, total);
    if (i < count) values[i] = carried + before;
    carried += total;
  }
  team.sync();
  return carried;
}

/// Calls emit(i, rank) for each i below `count` that keep(i) accepts, where rank counts the
/// accepted indices below i. Returns their number. Ends in a barrier.
template <class Team, class Keep, class Emit>
NN_INLINE u32 select(Team& team, u32 count, Keep keep, Emit emit) {
  u32 kept = 0;
  for (u32 base = 0; base < count; base += team.size()) {
    const u32 i = base + team.lane();
    const bool chosen = i < count && keep(i);
    u32 total = 0;
    const u32 rank = kept + team.scan(chosen, total);
    if (chosen) emit(i, rank);
    kept += total;
  }
  team.sync();
  return kept;
}

/// The lowest index from `first` up to `last` that passes `test`, or `none`, on every lane.
template <class Team, class Test>
NN_INLINE u32 find_first(Team& team, u32 first, u32 last, Test test) {
  for (u32 base = first; base < last; base += team.size()) {
    const u32 i = base + team.lane();
    const u32 found = team.min(i < last && test(i) ? i : none);
    if (found != none) return found;
  }
  return none;
}

/// Hands out the places of a growing list, in no particular order. A list needs one spare place.
/// Tails that are alive together need different `Slot`s, from 0 to 3.
template <class Team, u32 Slot>
class Tail {
 public:
  /// A barrier.
  NN_INLINE explicit Tail(Team& team) : team_(team) {
    settle();
    restart();
  }

  /// Lets write(place) fill the next place, which is kept if `wanted`. One lane alone writes
  /// either way, which spares it a branch that it could not predict.
  template <class Write>
  NN_INLINE void append_if(bool wanted, Write write) {
    if constexpr (Team::solo) {
      write(length_);
      length_ += wanted;
    } else if (wanted) {
      write(team_.add(team_.counter(Slot), 1U) - base_);
    }
  }

  NN_INLINE void push_if(bool wanted, u32* list, u32 value) {
    append_if(wanted, [&](u32 place) { list[place] = value; });
  }

  /// The list's length. A barrier.
  NN_INLINE u32 settle() {
    if constexpr (!Team::solo) length_ = team_.settled(Slot) - base_;
    return length_;
  }

  /// Starts an empty list. Nothing may have been appended since settle().
  NN_INLINE void restart() {
    base_ += length_;
    length_ = 0;
  }

 private:
  Team& team_;
  u32 base_ = 0;
  u32 length_ = 0;
};

}  // namespace nullnet
