// The triangles, wedges and clustering of an undirected graph, and its stars, three-edge walks,
// paws and diamonds, induced or not. It needs ranked rows and the triangles that FindSubgraphs
// counted. Each is a sum over nodes or edges of a formula in those counts and the degrees (Pinar,
// Seshadhri and Vishal 2017).
#pragma once

#include "kernels/measure/subgraphs.hpp"

namespace nullnet {

struct NodeTriangles {
  u64 triangles, degree;
};

struct SumSubgraphs {
  BatchRankedRows ranked;
  TriangleCounts triangles;
  Cells counts;   ///< SubgraphCounts
  Cells by_node;  ///< Optional: NodeTriangles for each node.

  NN_INLINE u32 lanes() const { return lanes_for(ranked.rows.nodes); }
  NN_INLINE int scratch(Arena&) const { return 0; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, int) const {
    RankedRows rows = ranked[graph];
    const TriangleCounts tally = triangles.of(graph, ranked.rows);
    u64 corners = 0;
    u64 wedges = 0;
    u128 clustering = 0;
    for (u32 u : each(team, ranked.rows.nodes)) {
      const u64 degree = rows.degree(u);
      const u64 here = tally.at_nodes[u];
      corners += here;
      wedges += pairs_of(degree);
      if (here != 0) clustering += fixed_point(double(i64(here)) / double(i64(pairs_of(degree))));
      if (by_node) (&by_node.as<NodeTriangles>(graph))[rows.node[u]] = {here, degree};
    }
    auto& result = counts.as<SubgraphCounts>(graph);
    report(team, result.corners, corners);
    report(team, result.wedges, wedges);
    report(team, result.clustering, clustering);
    if (tally.four_nodes()) sum_four_nodes(team, rows, tally, result);
  }

 private:
  template <class Team>
  NN_INLINE void sum_four_nodes(Team& team, RankedRows rows, TriangleCounts tally,
                                SubgraphCounts& result) const {
    u128 stars_thrice = 0;
    u128 walks = 0;
    u128 paws = 0;
    u128 diamonds = 0;
    for (u32 u : each(team, ranked.rows.nodes)) {
      u64 onward = 0;
      u64 pairs = 0;
      for (u32 uv = rows.start[u]; uv < rows.split[u]; ++uv) {
        keep_scalar(uv);
        onward += rows.degree(rows.to[uv]) - 1;
        pairs += pairs_of(tally.on_edges[uv]);
      }
      const u64 degree = rows.degree(u);
      stars_thrice += u128{pairs_of(degree)} * (degree - 2);
      walks += u128{onward} * (degree - 1);
      paws += tally.at_nodes[u] * (degree - 2);
      diamonds += pairs;
    }
    report(team, result.stars_thrice, stars_thrice);
    report(team, result.walks, walks);
    report(team, result.paws, paws);
    report(team, result.diamonds, diamonds);
  }
};

}  // namespace nullnet
