// Compressed sparse rows from an edge list and its degrees, by a counting sort. The order within a
// row is arbitrary.
#pragma once

#include "kernels/measure/degrees.hpp"

namespace nullnet {

/// A directed graph's rows list one of the two ends, and an undirected graph's both.
struct BuildRows {
  Graphs graphs;
  BatchDegrees degrees;
  BatchRows rows;
  bool forward;   ///< List each edge's target in its source's row,
  bool backward;  ///< and its source in its target's.

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }
  NN_INLINE u32* scratch(Arena& arena) const { return arena.fast<u32>(graphs.nodes); }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, u32* next) const {
    const EdgeList list = graphs[graph];
    const Rows out = rows[graph];
    const u32* degree = forward ? degrees[graph].tail : degrees[graph].head;
    for (u32 v : each(team, list.nodes)) next[v] = degree[v];
    const u32 entries = prefix_sums(team, next, list.nodes);
    for (u32 v : each(team, list.nodes)) out.start[v] = next[v];
    if (leads(team)) out.start[list.nodes] = entries;
    team.sync();
    for (u32 e : each(team, list.size)) {
      const auto [u, v] = list.edges[e];
      if (forward) out.to[team.add(&next[u], 1U)] = v;
      if (backward) out.to[team.add(&next[v], 1U)] = u;
    }
  }
};

}  // namespace nullnet
