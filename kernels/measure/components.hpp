// The number of (weak) components, and the size of the largest, by union-find on the edge list.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/forest.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

struct ComponentCount {
  u64 components, largest;
};

/// After Forest::components: the size of each set, at its root. Ends in a barrier.
template <class Team>
NN_BODY void count_members(Team& team, Forest forest, u32 nodes, u32* members) {
  fill(team, members, nodes, 0);
  team.sync();
  for (u32 v : each(team, nodes)) team.add(&members[forest.root(team, v)], 1U);
  team.sync();
}

struct CountComponents {
  Graphs graphs;
  Cells counts;  ///< ComponentCount

  struct Scratch {
    Forest forest;
    u32* members;
  };

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    return {{arena.fast<u32>(graphs.nodes)}, arena.fast<u32>(graphs.nodes)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    const u32 components =
        s.forest.components(team, list.nodes, list.size, [&](u32 e) { return list.edges[e]; });
    u32 largest = list.nodes;
    if (components > 1) {
      count_members(team, s.forest, list.nodes, s.members);
      largest = 0;
      for (u32 v : each(team, list.nodes)) largest = greater(largest, s.members[v]);
      largest = team.max(largest);
    }
    if (leads(team)) counts.as<ComponentCount>(graph) = {components, largest};
  }
};

}  // namespace nullnet
