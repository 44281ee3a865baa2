// The small worlds of Watts and Strogatz (1998), `ws`. Each node of a ring is linked to the k / 2
// that follow it. Then, lap by lap, each edge's far end moves with probability p to a uniform node
// that is not yet a neighbour, found by rejection (placing.hpp). It needs an even k below the
// number of nodes.
#pragma once

#include "kernels/generate/placing.hpp"

namespace nullnet {

struct RewiredRing {
  u32 laps;    ///< k / 2.
  u64 chance;  ///< p, in units of 2^-63.
};

/// The rule for placing.hpp. Slot i holds an edge from node i modulo the number of nodes.
struct FarEnds {
  static constexpr bool replaces = true;

  u32 nodes;
  u64 chance;

  NN_INLINE Edge candidate(u32 slot, u64 word) const {
    const u32 u = slot % nodes;
    return {u, other_node(u, word, nodes)};
  }

  NN_INLINE Placement propose(u32 slot, u64 word, Stream more) const {
    if (word >> 1 >= chance) return {slot, false, {0, 1}};
    return {slot, true, candidate(slot, more.word(slot, 0))};
  }

  /// A node that is linked to every other keeps its edge. So many tries miss a last free node with
  /// probability e^-64.
  NN_INLINE u32 tries() const { return lesser<u64>(u64{64} * nodes, none / 2); }
};

struct WattsStrogatz {
  Graphs graphs;
  Streams streams;
  RewiredRing ring;

  NN_INLINE u32 lanes() const { return EdgePlacer::lanes(graphs); }
  NN_INLINE EdgePlacer scratch(Arena& arena) const { return {arena, graphs}; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const EdgePlacer& placer) const {
    const u32 n = graphs.nodes;
    Edge* edges = graphs.edges_of(graph);
    for (u32 lap = 0; lap < ring.laps; ++lap) {
      for (u32 u : each(team, n)) {
        const u32 v = u + lap + 1;
        edges[lap * n + u] = {u, v < n ? v : v - n};
      }
    }
    placer.place(team, graphs, graph, ring.laps * n, streams, FarEnds{n, ring.chance});
  }
};

}  // namespace nullnet
