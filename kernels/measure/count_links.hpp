// Counts each graph's edges into the totals of their pairs of nodes.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/pair_totals.hpp"
#include "kernels/core/team.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

struct CountLinks {
  Graphs graphs;
  PairTotals totals;

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }
  NN_INLINE int scratch(Arena&) const { return 0; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, int) const {
    const EdgeList list = graphs[graph];
    for (u32 e : each(team, list.size))
      totals.add(team, list.edges[e].source, list.edges[e].target, 1);
  }
};

}  // namespace nullnet
