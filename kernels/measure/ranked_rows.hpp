// Rows of an undirected graph whose nodes are renumbered by falling degree: the order in which
// Chiba and Nishizeki (1985) count subgraphs. It needs the edge list and the degrees.
//
// Each row lists first the neighbours above its node (with a lower number), of which there are at
// most the square root of 2m, and then those below. Ties and the order in each part are arbitrary.
#pragma once

#include "kernels/core/ferrers.hpp"
#include "kernels/measure/degrees.hpp"
#include "kernels/measure/triad_classes.hpp"

namespace nullnet {

struct RankedRows : Rows {
  u32* split;  ///< Where the neighbours below each node start.
  u32* node;   ///< The original number of each node.
  u8* link;    ///< Directed graphs only: for each entry, the link from the row's node to it.

  NN_INLINE u32 above(u32 v) const { return split[v] - start[v]; }
};

struct BatchRankedRows {
  BatchRows rows;
  u32* split;
  u32* node;
  u8* link;

  NN_INLINE RankedRows operator[](u32 graph) const {
    return {rows[graph], split + u64{graph} * rows.nodes, node + u64{graph} * rows.nodes,
            link == nullptr ? nullptr : link + u64{graph} * rows.capacity};
  }
};

struct RankRows {
  Graphs graphs;
  BatchDegrees degrees;
  const u8* links;  ///< Optional, as MergeArcs leaves them.
  BatchRankedRows ranked;
  bool below;  ///< Whether to list the neighbours below too, which triangles do not need.

  struct Scratch {
    Ferrers diagram;
    u32* rank;
    u32* next;  ///< For each node, the next free entry from the front and from the back.
  };

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = graphs.nodes;
    return {{arena, n}, arena.fast<u32>(n), arena.fast<u32>(2 * n)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    const RankedRows rows = ranked[graph];
    const u32* degree = degrees[graph].tail;
    s.diagram.build(team, degree);
    for (u32 v : each(team, list.nodes)) {
      const u32 rank = team.add(&s.diagram.at_least(degree[v] + 1), 1U);
      s.rank[v] = rank;
      rows.node[rank] = v;
      rows.start[rank] = degree[v];
    }
    if (leads(team)) rows.start[list.nodes] = 0;
    team.sync();
    prefix_sums(team, rows.start, list.nodes + 1);
    for (u32 v : each(team, list.nodes)) {
      s.next[2 * u64{v}] = rows.start[v];
      s.next[2 * u64{v} + 1] = rows.start[v + 1] - 1;
    }
    team.sync();

    for (u32 e : each(team, list.size)) {
      const u32 source = s.rank[list.edges[e].source];
      const u32 target = s.rank[list.edges[e].target];
      const u32 upper = lesser(source, target);
      const u32 lower = source ^ target ^ upper;
      const u32 up = team.add(&s.next[2 * lower], 1U);
      rows.to[up] = upper;
      if (!below) continue;
      const u32 down = team.add(&s.next[2 * upper + 1], ~0U);
      rows.to[down] = lower;
      if (links != nullptr) {
        const u32 link = links[u64{graph} * graphs.capacity + e];
        rows.link[source == lower ? up : down] = link;
        rows.link[source == lower ? down : up] = reversed(link);
      }
    }
    team.sync();
    for (u32 v : each(team, list.nodes)) rows.split[v] = s.next[2 * u64{v}];
  }
};

}  // namespace nullnet
