// The degree distribution of an undirected graph, and the sums by degree that the mean neighbour
// degree and the rich-club coefficient are made of. It needs the degrees, and bins for them.
#pragma once

#include "kernels/core/ferrers.hpp"
#include "kernels/core/random.hpp"
#include "kernels/measure/degrees.hpp"

namespace nullnet {

/// Which side of a bipartite graph a node is on: 0 for the left, and for any node of another graph.
NN_INLINE u32 side_of(u32 node, u32 left) { return left != 0 && node >= left; }

struct DegreeSummary {
  u64 edges, largest, middle_low, middle_high;
};

/// The nodes whose degree is in one bin.
struct DegreeBin {
  u64 nodes, right_nodes;
  u64 stubs, neighbour_degrees;  ///< Of the nodes on the chosen side.
  u64 edges;                     ///< Those whose end of lower degree is here.
};

struct TabulateDegrees {
  Graphs graphs;
  BatchDegrees degrees;
  Cells summary;  ///< DegreeSummary
  Cells table;    ///< A DegreeBin for each bin.
  u32 bins;
  const u64* bin_starts;  ///< Rising from 0.
  u32 left;               ///< As in Graph.
  u32 side;

  struct Scratch {
    Ferrers diagram;
    u32* bin_of;
  };

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    return {{arena, graphs.nodes}, arena.large<u32>(graphs.nodes)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    const u32 n = list.nodes;
    const u32* degree = degrees[graph].tail;
    s.diagram.build(team, degree);
    if (leads(team) && n > 0) {
      summary.as<DegreeSummary>(graph) = {list.size, s.diagram.sorted(0), s.diagram.sorted(n / 2),
                                          s.diagram.sorted((n - 1) / 2)};
    }
    if (bins == 0) return;

    DegreeBin* rows = &table.as<DegreeBin>(graph);
    for (u32 v : each(team, n)) {
      s.bin_of[v] = outcome_of(degree[v], bin_starts, bins);
      team.add(&rows[s.bin_of[v]].nodes, u64{1});
      if (side_of(v, left) == 1) team.add(&rows[s.bin_of[v]].right_nodes, u64{1});
      if (side_of(v, left) == side) team.add(&rows[s.bin_of[v]].stubs, u64{degree[v]});
    }
    team.sync();
    for (u32 e : each(team, list.size)) {
      const auto [u, v] = list.edges[e];
      if (side_of(u, left) == side) team.add(&rows[s.bin_of[u]].neighbour_degrees, u64{degree[v]});
      if (side_of(v, left) == side) team.add(&rows[s.bin_of[v]].neighbour_degrees, u64{degree[u]});
      team.add(&rows[lesser(s.bin_of[u], s.bin_of[v])].edges, u64{1});
    }
  }
};

}  // namespace nullnet
