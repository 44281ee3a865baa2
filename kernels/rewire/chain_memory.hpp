// The memory that a chain touches at every attempt: its slots, the set of its edges and the claims
// of a window. On a GPU its size decides how many chains a multiprocessor runs at once, so there a
// sparse graph gets a compact set and packed slots, in half the space. No choice changes a result.
#pragma once

#include "kernels/rewire/chain.hpp"

namespace nullnet {

/// Room for one chain on a graph of the batch.
class ChainState {
 public:
  NN_INLINE ChainState(Arena& arena, const Graphs& graphs)
      : claims_(arena),
        start_(arena),
        nodes_(graphs.nodes),
        edges_(graphs.capacity),
        cached_(Arrays(arena, nodes_, edges_).cached()) {}

  NN_INLINE Claims claims() const { return claims_; }

  /// Whether it all stays in the cache of a CPU core.
  NN_INLINE bool cached() const { return cached_; }

  /// Calls use(set, ends), both still to be filled, in the types that suit the graphs.
  template <class Team, class Use>
  NN_INLINE void with(Team& team, Use use) const {
    // Carved again for each graph. Otherwise what every kind of set needs would be worked out once,
    // and fill a GPU's registers while only one of them runs.
    Arena arena = start_;
    const u32 nodes = unhoisted(nodes_);
    const Arrays arrays(arena, nodes, unhoisted(edges_));
    const auto use_with_ends = [&](auto set) { use(set, Ends<decltype(set)>(arrays.ends, nodes)); };
    if constexpr (!Team::solo) {
      if (arrays.is_compact) {
        team.sync();
        fill(team, arrays.ends, arrays.ends_bytes / 4, 0);
        team.sync();
        return use_with_ends(arrays.compact);
      }
    }
    arrays.set.with(use_with_ends);
  }

 private:
  /// One of the two sets is empty.
  struct Arrays {
    bool is_compact;
    CompactSet compact;
    EdgeSetMemory set;
    u64 ends_bytes;
    u32* ends;

    NN_INLINE Arrays(Arena& arena, u32 nodes, u32 edges)
        : is_compact(suits_compact(arena, nodes, edges)),
          compact(arena, is_compact ? nodes : 0, is_compact ? edges : 0),
          set(arena, is_compact ? 0 : nodes, is_compact ? 0 : edges),
          ends_bytes(is_compact ? Ends<CompactSet>::bytes(nodes, edges)
                                : u64{edges} * (set.narrow() ? 4 : 8)),
          ends(arena.fast<u32>(ends_bytes / 4)) {}

    NN_INLINE bool cached() const { return set.bytes() + ends_bytes <= cache_bytes; }
  };

  /// A chain with more edges fits no GPU's shared memory, and in global memory one bucket is
  /// quicker to read than two.
  static constexpr u32 most_compact_edges = 36000;

  NN_INLINE static bool suits_compact(const Arena& arena, u32 nodes, u32 edges) {
    const EdgeSetLayout usual(arena, nodes, edges);
    if (arena.lanes() == 1 || !usual.narrow || usual.matrix) return false;
    if (arena.first_set() != SetKind::matrix) return arena.first_set() == SetKind::compact;
    return edges <= most_compact_edges && CompactSet::bytes(nodes, edges) < usual.bytes;
  }

  Claims claims_;
  Arena start_;
  u32 nodes_;
  u32 edges_;
  bool cached_;
};

}  // namespace nullnet
