// A simple graph with given degrees, which must be feasible, by the method of Havel (1955) and
// Hakimi (1962): a node is joined to those with the most stubs left, until none has any. Always
// taking the node with the fewest makes the graph connected whenever the degrees allow it (Horvat
// and Modes 2021).
#pragma once

#include "kernels/core/ferrers.hpp"
#include "kernels/core/sort.hpp"

namespace nullnet {

struct Realise {
  Sequences sequences;
  Graphs graphs;

  struct Scratch {
    Ferrers diagram;
    u32* left;  ///< Stubs, by place in the order.
    Sorter sorter;
  };

  NN_INLINE u32 lanes() const { return warp_lanes; }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = sequences.length;
    return {{arena, n}, arena.fast<u32>(n), {arena, n}};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const u32 n = sequences.length;
    const u32* degrees = sequences[graph];
    const u64* order = s.sorter.rank(team, n, n, [&](u32 v) { return n - degrees[v]; });
    for (u32 i : each(team, n)) s.left[i] = degrees[u32(order[i])];
    s.diagram.build(team, degrees);

    Edge* edges = graphs.edges_of(graph);
    u32 size = 0;
    for (u32 active = 0; (active = s.diagram.at_least(1)) > 0;) {
      // Of the nodes tied at the boundary the last are taken, which keeps the order sorted.
      const u32 node = active - 1;
      const u32 degree = s.left[node];
      const u32 tied = s.left[degree - 1];
      const u32 above = s.diagram.at_least(tied + 1);
      const u32 skipped = lesser(s.diagram.at_least(tied), node) - degree;
      team.sync();
      for (u32 j : each(team, degree)) {
        const u32 i = j < above ? j : j + skipped;
        edges[size + j] = {u32(order[node]), u32(order[i])};
        team.add(&s.diagram.at_least(s.left[i]--), ~0U);
        team.add(&s.diagram.at_least(j + 1), ~0U);
      }
      team.sync();
      size += degree;
    }
    if (leads(team)) graphs.sizes[graph] = size;
  }
};

}  // namespace nullnet
