// The rule that a move keeps the number of edges between any two groups of some partitions of the
// nodes, for partitions that the proposals do not keep by themselves. It needs no state.
#pragma once

#include "kernels/rewire/chain.hpp"

namespace nullnet {

struct BlockRule {
  const u32* groups;  ///< For each partition, each node's group.
  u32 partitions;
  u32 nodes;
  u32 arcs;  ///< As in Proposer.

  /// Whether the edges in the slots join the same pairs of groups after as before.
  NN_INLINE bool keeps(const u32* slots, const Edge* before, const Edge* after, u32 count) const {
    for (u32 partition = 0; partition < partitions; ++partition) {
      const u32* group = groups + u64{partition} * nodes;
      const auto block = [&](const Edge* edges, u32 i) {
        const u64 x = group[edges[i].source];
        const u64 y = group[edges[i].target];
        return slots[i] < arcs ? x << 32 | y : ~(lesser(x, y) << 32 | greater(x, y));
      };
      for (u32 i = 0; i < count; ++i) {
        const u64 wanted = block(before, i);
        int gain = 0;
        for (u32 j = 0; j < count; ++j)
          gain += int{block(after, j) == wanted} - int{block(before, j) == wanted};
        if (gain != 0) return false;
      }
    }
    return true;
  }

  /// The same for an exchange and the two edges that it makes.
  NN_INLINE bool keeps(Exchange x, Edge one, Edge two) const {
    const u32 slots[2]{x.p / 2, x.q / 2};
    const Edge before[2]{edge_before(x, one, two), edge_before({x.q, x.p}, two, one)};
    const Edge after[2]{one, two};
    return keeps(slots, before, after, 2);
  }
};

}  // namespace nullnet
