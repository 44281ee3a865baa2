// Gives a graph's shortest edge the weight of the network's shortest, and so on by rank. Edges of
// equal length take their weights in random order.
#pragma once

#include "kernels/core/sort.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

struct DealByLength {
  Graphs graphs;
  double* weights;     ///< One for each slot of each graph.
  const double* pool;  ///< The network's, by rising length; those of the negative slots last.
  const u32* lengths;  ///< For each ordered pair of nodes, below 2^31. Only their order counts.
  u32 positives;       ///< The slots from here on are ranked apart.
  Streams streams;

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }
  NN_INLINE Sorter scratch(Arena& arena) const { return {arena, graphs.capacity}; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Sorter& sorter) const {
    const EdgeList list = graphs[graph];
    const u64* shuffled = sorter.shuffle(team, list.size, streams.of(graph, Purpose::shuffle));
    const u64* sorted = sorter.sort(team, list.size, 32, 64, [&](u32 i) {
      const u32 e = u32(shuffled[i]);
      const u64 length = lengths[list.edges[e].source * list.nodes + list.edges[e].target];
      return u64{e >= positives} << 63 | length << 32 | e;
    });
    double* dealt = weights + u64{graph} * graphs.capacity;
    for (u32 rank : each(team, list.size)) dealt[u32(sorted[rank])] = pool[rank];
  }
};

}  // namespace nullnet
