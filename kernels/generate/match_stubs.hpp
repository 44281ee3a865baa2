// The generator `stubs`, which is the erased configuration model: stubs are paired at random, then
// loops and repeats are erased. It needs degrees with an even sum. Hubs lose links that way, so
// this is a biased baseline and not a null model.
#pragma once

#include "kernels/core/ferrers.hpp"
#include "kernels/generate/tree.hpp"

namespace nullnet {

struct MatchStubs {
  Sequences sequences;
  Graphs graphs;
  Streams streams;
  Cells erased;

  struct Scratch {
    u32* offsets;
    u32* owner;
    Sorter sorter;
  };

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    return {arena.large<u32>(sequences.length + 1),
            arena.large<u32>(2 * graphs.capacity),
            {arena, 2 * graphs.capacity}};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const u32* degrees = sequences[graph];
    const u32 stubs = repeat_nodes(
        team, sequences.length, [&](u32 v) { return degrees[v]; }, s.offsets, s.owner);
    const u64* order = s.sorter.shuffle(team, stubs, streams.of(graph, Purpose::shuffle));
    Edge* edges = graphs.edges_of(graph);
    for (u32 e : each(team, stubs / 2)) {
      const u32 u = s.owner[u32(order[2 * e])];
      const u32 v = s.owner[u32(order[2 * e + 1])];
      edges[e] = {lesser(u, v), greater(u, v)};
    }

    const u32 bits = bit_width(sequences.length);
    const u64* keys = s.sorter.sort(team, stubs / 2, 0, 2 * bits, [&](u32 e) {
      return u64{edges[e].source} << bits | edges[e].target;
    });
    const auto edge_at = [&](u32 i) {
      return Edge{u32(keys[i] >> bits), u32(keys[i]) & ((1U << bits) - 1)};
    };
    const u32 kept = select(
        team, stubs / 2,
        [&](u32 i) {
          return edge_at(i).source != edge_at(i).target && (i == 0 || keys[i] != keys[i - 1]);
        },
        [&](u32 i, u32 place) { edges[place] = edge_at(i); });
    if (leads(team)) {
      graphs.sizes[graph] = kept;
      erased[graph][0] = stubs / 2 - kept;
    }
  }
};

}  // namespace nullnet
