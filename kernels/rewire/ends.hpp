// The chain's state: an array of slots, each with the two nodes of an edge. Slot e holds stubs 2e
// and 2e + 1, and is read as one word, a pair, with the source in its low bits.
//
// Beside a CompactSet memory is what counts, so a node takes only as many bits as the largest id,
// and slots follow each other without a gap. Otherwise a slot is a word.
#pragma once

#include <type_traits>

#include "kernels/core/compact_set.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

/// Lanes may write different slots at once, but none may read a slot meanwhile.
template <class Set>
class Ends {
 public:
  using Pair = typename Set::Pair;

  /// The memory must be initialised if the slots are packed.
  NN_INLINE Ends(void* memory, u32 nodes)
      : words_(static_cast<Pair*>(memory)), id_bits_(bit_width(nodes - 1)) {}

  NN_INLINE static u64 bytes(u32 nodes, u32 slots) {
    return (packed ? u64{slots} * bit_width(nodes - 1) / 16 + 2 : slots) * sizeof(Pair);
  }

  NN_INLINE Pair pack(u32 source, u32 target) const { return source | Pair{target} << half(); }
  /// Puts `bits` where a pair has the node of that stub.
  NN_INLINE Pair at_stub(u32 bits, u32 stub) const { return Pair{bits} << stub % 2 * half(); }
  NN_INLINE u32 node(Pair pair, u32 stub) const {
    return pair >> stub % 2 * half() & ((Pair{1} << half()) - 1);
  }
  NN_INLINE Edge unpack(Pair pair) const { return {node(pair, 0), u32(pair >> half())}; }

  NN_INLINE Pair pair(u32 slot) const {
    return read(slot, [](const Pair* word) { return *word; });
  }
  NN_INLINE u32 operator[](u32 stub) const { return node(pair(stub / 2), stub); }
  NN_INLINE Edge edge(u32 slot) const { return unpack(pair(slot)); }

  template <class Team>
  NN_INLINE void set(Team& team, u32 slot, Edge e) const {
    const Pair before = packed ? read(slot, [&](const Pair* word) { return team.load(word); }) : 0;
    replace(team, slot, before, pack(e.source, e.target));
  }

  /// set() for a caller who knows what the slot holds.
  template <class Team>
  NN_INLINE void replace(Team& team, u32 slot, Pair before, Pair after) const {
    if constexpr (packed) {
      const u32 first = slot * 2 * half();
      u32* word = &words_[first / 32];
      team.bit_xor(word, funnel_left(before ^ after, 0, first));
      team.bit_xor(word + 1, funnel_left(0, before ^ after, first));
    } else {
      words_[slot] = after;
    }
  }

 private:
  static constexpr bool packed = std::is_same_v<Set, CompactSet>;

  NN_INLINE u32 half() const { return packed ? id_bits_ : 4 * sizeof(Pair); }

  template <class Load>
  NN_INLINE Pair read(u32 slot, Load load) const {
    if constexpr (packed) {
      const u32 first = slot * 2 * half();
      const Pair* word = &words_[first / 32];
      return funnel_right(load(word + 1), load(word), first) & ~0U >> (32 - 2 * half());
    } else {
      return load(&words_[slot]);
    }
  }

  Pair* words_;
  u32 id_bits_;
};

}  // namespace nullnet
