// The undirected graph under a directed one: an edge for each linked pair, with a note of whether
// the link is mutual. It needs only the arcs, and looks each one's reverse up in a set of them.
#pragma once

#include "kernels/core/edge_set.hpp"
#include "kernels/core/views.hpp"
#include "kernels/measure/triad_classes.hpp"

namespace nullnet {

struct MergeArcs {
  Graphs arcs;
  Graphs pairs;
  u8* links;  ///< Laid out like pairs.edges: the link from each source to its target.

  NN_INLINE u32 lanes() const { return lanes_for(arcs.capacity); }
  NN_INLINE EdgeSetMemory scratch(Arena& arena) const { return {arena, arcs.nodes, arcs.capacity}; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const EdgeSetMemory& memory) const {
    const EdgeList list = arcs[graph];
    Edge* edges = pairs.edges_of(graph);
    u8* link = links + u64{graph} * pairs.capacity;
    memory.with([&](auto set) {
      assign(team, set, list.size, true, [&](u32 e) { return list.edges[e]; });
      bool mutual = false;
      const u32 size = select(
          team, list.size,
          [&](u32 e) {
            const auto [u, v] = list.edges[e];
            mutual = set.find(team, set.place(v, u)).present;
            return !mutual || u < v;
          },
          [&](u32 e, u32 place) {
            edges[place] = list.edges[e];
            link[place] = mutual ? link_mutual : link_out;
          });
      if (leads(team)) pairs.sizes[graph] = size;
    });
  }
};

}  // namespace nullnet
