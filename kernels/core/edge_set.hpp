// Which pairs of nodes are linked: a bit matrix for small or dense graphs, else a hash table.
// compact_set.hpp has a third set with the same interface:
//
//   place(u, v)           where the pair belongs, by arithmetic alone; its `key` names the pair
//   find(team, place)     a Lookup, which says whether the pair is `present`
//   vacancy(place)        the Lookup of a pair that is known to be absent; it reads nothing
//   locate(team, place)   the Entry of a pair that is known to be present
//   insert(team, lookup), erase(team, entry), clear(team), and warm(place) to prefetch
//
// A set is used in two phases, with a barrier in between. find() and locate() only read; insert()
// and erase() only use atomics, so many lanes may change different pairs at once.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/team.hpp"

namespace nullnet {

class BitMatrix {
 public:
  using Pair = u32;  ///< Holds two node ids.
  struct Place {
    u32 key;
  };
  struct Lookup {
    u32 key;
    bool present;
  };
  using Entry = Lookup;

  NN_INLINE BitMatrix(void* memory, u32 nodes) : words_(static_cast<u32*>(memory)), nodes_(nodes) {}
  NN_INLINE static u64 bytes(u32 nodes) { return divide_up<u64>(u64{nodes} * nodes, 32) * 4; }

  NN_INLINE Place place(u32 u, u32 v) const { return {u * nodes_ + v}; }
  NN_INLINE void warm(Place at) const { prefetch(&words_[at.key / 32]); }

  template <class Team>
  NN_INLINE void clear(Team& team) const {
    fill(team, words_, bytes(nodes_) / 4, 0);
  }
  template <class Team>
  NN_INLINE Lookup find(Team&, Place at) const {
    return {at.key, (words_[at.key / 32] >> at.key % 32 & 1) != 0};
  }
  template <class Team>
  NN_INLINE Entry locate(Team&, Place at) const {
    return {at.key, true};
  }
  NN_INLINE Lookup vacancy(Place at) const { return {at.key, false}; }
  template <class Team>
  NN_INLINE void insert(Team& team, const Lookup& at) const {
    team.bit_xor(&words_[at.key / 32], 1U << at.key % 32);
  }
  template <class Team>
  NN_INLINE void erase(Team& team, const Entry& at) const {
    insert(team, at);
  }

 private:
  u32* words_;
  u32 nodes_;
};

/// Buckets of seven keys and a count of the keys that found the bucket full and went on, so a
/// search is nearly always one vector comparison and erasing leaves no tombstones. Zero marks a
/// free cell; it is the key of a self-loop, which is never stored.
template <class Key>
class Buckets {
 public:
  using Pair = Key;
  struct Place {
    Key key, home;
  };
  struct Lookup {
    Key key;
    u32 home;
    u32 bucket;
    u32 cells;  ///< The bit of the key's cell or, if it is absent, those that may be free.
    bool present;
  };
  using Entry = Lookup;

  NN_INLINE Buckets(void* memory, u32 buckets)
      : cells_(static_cast<Key*>(memory)), count_(buckets) {}
  NN_INLINE static u64 bytes(u32 buckets) { return u64{buckets} * 8 * sizeof(Key); }

  NN_INLINE Place place(u32 u, u32 v) const {
    const Key key = Key{u} << 4 * sizeof(Key) | v;
    // In 32-bit arithmetic, which vectorises.
    const u32 mixed = u * 0x9E3779B1U + v * 0x85EBCA77U;
    return {key, roughly_below((mixed ^ mixed >> 15) * 0xC2B2AE3DU, count_) * 8};
  }
  NN_INLINE void warm(Place at) const { prefetch(cells_ + at.home); }

  template <class Team>
  NN_INLINE void clear(Team& team) const {
    fill(team, cells_, count_ * 8, 0);
  }

  template <class Team>
  NN_INLINE Lookup find(Team& team, Place at) const {
    u32 bucket = at.home;
    do {
      const u32 found = cells_with(team, bucket, at.key);
      if (found != 0) return {at.key, u32(at.home), bucket, found, true};
      if (__builtin_expect(cells_[u64{bucket} + 7] == 0, 1)) break;
      bucket = next(bucket);
    } while (bucket != at.home);
    return {at.key, u32(at.home), u32(at.home),
            Team::solo ? all_cells : cells_with(team, at.home, 0), false};
  }

  template <class Team>
  NN_INLINE Entry locate(Team& team, Place at) const {
    for (u32 bucket = at.home;; bucket = next(bucket)) {
      const u32 found = cells_with(team, bucket, at.key);
      if (__builtin_expect(found != 0, 1)) return {at.key, u32(at.home), bucket, found, true};
    }
  }

  NN_INLINE Lookup vacancy(Place at) const {
    return {at.key, u32(at.home), u32(at.home), all_cells, false};
  }

  template <class Team>
  NN_INLINE void insert(Team& team, const Lookup& at) const {
    for (u32 bucket = at.home, free = at.cells;; bucket = next(bucket), free = all_cells) {
      if constexpr (Team::solo) {
        free = cells_with(team, bucket, 0);
        if (__builtin_expect(free != 0, 1)) return team.put(cells_ + bucket, free & -free, at.key);
      }
      for (; free != 0; free &= free - 1) {
        if (team.swap_if(&cells_[bucket + lowest_bit(free)], Key{0}, at.key) == 0) return;
      }
      team.add(&cells_[bucket + 7], Key{1});
    }
  }

  template <class Team>
  NN_INLINE void erase(Team& team, const Entry& at) const {
    team.put(cells_ + at.bucket, at.cells, Key{0});
    for (u32 bucket = at.home; __builtin_expect(bucket != at.bucket, 0); bucket = next(bucket)) {
      team.add(&cells_[bucket + 7], ~Key{0});
    }
  }

 private:
  static constexpr u32 all_cells = 127;

  template <class Team>
  NN_INLINE u32 cells_with(Team& team, u32 bucket, Key key) const {
    return team.match(cells_ + bucket, key) & all_cells;
  }
  NN_INLINE u32 next(u32 bucket) const { return bucket + 8 == count_ * 8 ? 0 : bucket + 8; }

  Key* cells_;
  u32 count_;
};

/// Which set suits graphs of a size, and the arena's team. It never changes a result.
struct EdgeSetLayout {
  bool narrow;  ///< Whether node ids take 16 bits.
  u32 buckets;
  bool matrix;
  u64 bytes;

  NN_INLINE EdgeSetLayout(const Arena& arena, u32 nodes, u32 edges)
      : narrow(nodes < 65536 && arena.first_set() <= SetKind::narrow),
        // A GPU wants many teams in shared memory; a CPU wants a bucket that is never full.
        buckets(2 + u32(arena.lanes() == 1 ? u64{edges} * 2 / 5 : edges / 4)) {
    const u64 table = narrow ? Buckets<u32>::bytes(buckets) : Buckets<u64>::bytes(buckets);
    // The matrix is the quickest, and is worth more memory than the table while it stays in a
    // core's cache, or is too small to keep any team off a multiprocessor.
    const u64 affordable =
        arena.lanes() == 1 ? lesser<u64>(u64{2} << 20, u64{512} * edges) : 8 << 10;
    matrix = narrow && arena.first_set() == SetKind::matrix &&
             BitMatrix::bytes(nodes) <= greater(table, affordable);
    bytes = matrix ? BitMatrix::bytes(nodes) : table;
  }
};

/// Memory for a set of up to `edges` pairs.
class EdgeSetMemory {
 public:
  NN_INLINE EdgeSetMemory(Arena& arena, u32 nodes, u32 edges)
      : nodes_(nodes), layout_(arena, nodes, edges), memory_(arena.fast<char>(layout_.bytes)) {}

  NN_INLINE bool narrow() const { return layout_.narrow; }
  NN_INLINE u64 bytes() const { return layout_.bytes; }

  /// Calls use(set) with the set, which still has to be cleared.
  template <class Use>
  NN_INLINE void with(Use use) const {
    if (layout_.matrix) {
      use(BitMatrix(memory_, nodes_));
    } else if (layout_.narrow) {
      use(Buckets<u32>(memory_, layout_.buckets));
    } else {
      use(Buckets<u64>(memory_, layout_.buckets));
    }
  }

 private:
  u32 nodes_;
  EdgeSetLayout layout_;
  void* memory_;
};

/// The place of an arc if `ordered`, else of the pair.
template <class Set>
NN_INLINE auto place_of(const Set& set, u32 u, u32 v, bool ordered) {
  const u32 if_ordered = -u32{ordered};  // All ones or zero, which spares a branch.
  return set.place(lesser(u, v | if_ordered), greater(v, u & ~if_ordered));
}

/// Makes the set hold edge_at(0) to edge_at(count - 1). Starts and ends with a barrier.
template <class Team, class Set, class EdgeAt>
NN_BODY void assign(Team& team, Set set, u32 count, bool ordered, EdgeAt edge_at) {
  team.sync();
  set.clear(team);
  team.sync();
  for (u32 e : each(team, count)) {
    const auto edge = edge_at(e);
    set.insert(team, set.vacancy(place_of(set, edge.source, edge.target, ordered)));
    const auto later = edge_at(lesser(e + 16, count - 1));
    set.warm(place_of(set, later.source, later.target, ordered));
  }
  team.sync();
}

}  // namespace nullnet
