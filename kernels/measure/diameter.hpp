// A lower bound on the diameter of an undirected graph, and the nodes that could still be the end
// of a longer path. It needs the edge list and the rows. When only the diameter of a large graph is
// wanted, SumDistances then searches from those few nodes alone.
//
// Each search bounds every node's eccentricity from both sides (Takes and Kosters 2011), and one
// end of any path longer than D is more than D / 2 from a central node (Crescenzi et al. 2013).
// All components are searched at once, from one source each.
#pragma once

#include "kernels/core/forest.hpp"
#include "kernels/measure/distances.hpp"

namespace nullnet {

struct BoundDiameter {
  static constexpr u32 rounds = 12;

  Graphs graphs;
  BatchRows rows;
  SourceLists candidates;
  Cells sums;  ///< DistanceSums, of which this sets the diameter so far.

  struct Scratch {
    Forest forest;
    u32* distance;
    u32* from_centre;
    u32* lower;
    u32* upper;
    u64* best;  ///< For each component, at its root.
    u32* queue;
  };

  NN_INLINE u32 lanes() const { return lanes_for(rows.nodes); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = rows.nodes;
    return {{arena.large<u32>(n)}, arena.fast<u32>(n),  arena.large<u32>(n),    arena.large<u32>(n),
            arena.large<u32>(n),   arena.large<u64>(n), arena.large<u32>(n + 1)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    const Rows g = rows[graph];
    const u32 n = list.nodes;
    u32* root = s.forest.parent;
    s.forest.components(team, n, list.size, [&](u32 e) { return list.edges[e]; });
    for (u32 v : each(team, n)) s.queue[v] = s.forest.root(team, v);
    team.sync();
    for (u32 v : each(team, n)) {
      root[v] = s.queue[v];
      s.lower[v] = 0;
      s.upper[v] = n;
    }

    u32 diameter = 0;
    const auto open = [&](u32 v) {
      return s.upper[v] > diameter && 2 * s.from_centre[v] > diameter;
    };
    // In a small world a search from 512 nodes at once costs about as much as two from one.
    const auto few = [&](u32 left) { return left <= (diameter <= 24 ? 512 : 0); };
    for (u32 round = 0, left = n; round < rounds && !few(left); ++round) {
      // A central node, then two far ones. Degree breaks ties, roughly, and then the index.
      const bool central = round % 3 == 0 || round + 1 == rounds;
      fill(team, s.best, n, 0);
      team.sync();
      for (u32 v : each(team, n)) {
        const u64 merit = central ? n - s.lower[v] : (open(v) ? s.upper[v] : 0);
        const u32 hub = central ? lesser(bit_width(g.degree(v)) / 2, 7U) : 0;
        team.max_into(&s.best[root[v]], (merit * 8 + hub) << 32 | v);
      }
      team.sync();
      diameter = greater(diameter, flood(team, g, n, s));
      u32 count = 0;
      for (u32 v : each(team, n)) {
        const u32 steps = s.distance[v];
        const u32 eccentricity = s.best[root[v]];
        s.lower[v] = greater(s.lower[v], greater(steps, eccentricity - steps));
        s.upper[v] = lesser(s.upper[v], eccentricity + steps);
        if (central) s.from_centre[v] = steps;
        count += open(v);
      }
      left = team.sum(count);
    }
    u32* sources = candidates.nodes + u64{graph} * n;
    const u32 count = select(team, n, open, [&](u32 v, u32 i) { sources[i] = v; });
    if (leads(team)) {
      candidates.counts[graph] = count;
      sums.as<DistanceSums>(graph).diameter = diameter;
    }
  }

 private:
  /// Searches from the node in each component's `best`, which then holds its eccentricity.
  /// Returns the largest. Ends in a barrier.
  template <class Team>
  NN_BODY static u32 flood(Team& team, Rows g, u32 n, const Scratch& s) {
    const u32* root = s.forest.parent;
    Tail<Team, 0> tail(team);
    for (u32 v : each(team, n)) {
      const bool source = u32(s.best[root[v]]) == v;
      s.distance[v] = source ? 0 : none;
      tail.push_if(source, s.queue, v);
    }
    u32 depth = 0;
    for (u32 begin = 0, end = 0; begin < (end = tail.settle()); begin = end, ++depth) {
      const auto length = [&](u32 i) { return g.degree(s.queue[i]); };
      for_rows(team, begin, end, length, [&](auto crew, u32 i) {
        const u32 u = s.queue[i];
        team.store(&s.best[root[u]], u64{depth});
        for (u32 j : each(crew, g.start[u], g.start[u + 1])) {
          const u32 w = g.to[j];
          tail.push_if(team.min_into(&s.distance[w], depth + 1) == none, s.queue, w);
        }
      });
    }
    return depth - 1;
  }
};

}  // namespace nullnet
