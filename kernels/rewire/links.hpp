// Each node's stubs, kept up to date as a chain runs, for rules that read neighbourhoods.
// Degrees never change, so the rows keep their bounds and an exchange costs four writes.
#pragma once

#include "kernels/core/sort.hpp"
#include "kernels/rewire/chain.hpp"

namespace nullnet {

struct Links {
  u32* start;
  u32* stubs;  ///< By node, and within a node in the order of the graph that was loaded.
  u32* place;  ///< Where each stub is in `stubs`.
  Sorter sorter;

  NN_INLINE Links(Arena& arena, const Graphs& graphs)
      : start(arena.fast<u32>(graphs.nodes + 1)),
        stubs(arena.large<u32>(2 * graphs.capacity)),
        place(arena.large<u32>(2 * graphs.capacity)),
        sorter(arena, 2 * graphs.capacity) {}

  /// Ends in a barrier.
  template <class Team, class Set>
  NN_BODY void build(Team& team, const Chain<Set>& chain, u32 nodes) const {
    const u32 count = 2 * chain.proposer.slots;
    fill(team, start, nodes + 1, 0);
    const u64* sorted = sorter.rank(team, count, nodes, [&](u32 stub) { return chain.ends[stub]; });
    for (u32 i : each(team, count)) {
      stubs[i] = u32(sorted[i]);
      place[u32(sorted[i])] = i;
      team.add(&start[sorted[i] >> 32], 1U);
    }
    team.sync();
    prefix_sums(team, start, nodes + 1);
  }

  NN_INLINE u32 degree(u32 v) const { return start[v + 1] - start[v]; }

  /// The node across the i-th entry of the rows.
  template <class Set>
  NN_INLINE u32 neighbour(const Chain<Set>& chain, u32 i) const {
    return chain.ends[stubs[i] ^ 1];
  }

  NN_INLINE void exchanged(Exchange x) const {
    const u32 of_p = place[x.p];
    const u32 of_q = place[x.q];
    stubs[of_p] = x.q;
    stubs[of_q] = x.p;
    place[x.p] = of_q;
    place[x.q] = of_p;
  }
};

/// The base of rules that read neighbourhoods. Whoever starts one builds its links first.
struct LinkedRule : AnyGraph {
  Links links;

  NN_INLINE void exchanged(Exchange x) const { links.exchanged(x); }
};

}  // namespace nullnet
