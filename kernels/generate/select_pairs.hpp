// Dense Erdos-Renyi graphs, where the edges of scatter.hpp would mostly land on others. It needs
// the number of pairs of nodes. The method is selection sampling (Knuth, The Art of Computer
// Programming, 3.4.2, Algorithm S): the pairs pass by in order, and each is taken with the
// probability edges still wanted / pairs still to come.
#pragma once

#include "kernels/generate/scatter.hpp"

namespace nullnet {

struct SelectPairs {
  Graphs graphs;
  Streams streams;
  Scattering how;

  NN_INLINE u32 lanes() const { return lanes_for(4 * u64{graphs.nodes}); }
  NN_INLINE int scratch(Arena&) const { return 0; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, int) const {
    const u32 size = how.size(streams, graph);
    const bool directed = graphs.directed();
    const u64 pairs = how.dense_pairs;
    Edge* edges = graphs.edges_of(graph);
    if (leads(team)) graphs.sizes[graph] = size;
    WordReader<Team> words(streams.of(graph, Purpose::pairs));
    u64 passed = 0;
    u32 made = 0;
    for (u32 u = 0; made < size; ++u) {
      const u32 first = graphs.kind == Kind::bipartite ? how.left : (directed ? 1 : u + 1);
      const u32 length = graphs.nodes - first;
      for (u32 base = 0; base < length && made < size; base += team.size()) {
        const u32 i = base + team.lane();
        const u64 draw = i < length ? below(words[passed + i], pairs - passed - i) : size;
        // Each lane's choice depends on those before it, and each round settles one more at least.
        u32 before = 0;
        u32 taken = 0;
        for (bool settled = false; !settled;) {
          const u32 guess = before;
          before = team.scan(draw + made + guess < size, taken);
          settled = !team.any(before != guess);
        }
        // One lane alone writes either way, which spares it a branch that it could not predict.
        if (Team::solo || draw + made + before < size) {
          edges[made + before] = {u, first + i - (directed && i < u)};
        }
        made += taken;
      }
      passed += length;
    }
  }
};

}  // namespace nullnet
