// How the degrees at an edge's two ends go together: the integer sums behind assortativity, and
// the correlation profile of Maslov and Sneppen. An undirected edge counts in both orientations,
// an arc from its tail to its head, and a bipartite edge from left to right.
#pragma once

#include "kernels/core/exact_sum.hpp"
#include "kernels/measure/degrees.hpp"

namespace nullnet {

/// Sums over oriented edges, with x the degree at the tail and y at the head.
struct DegreeSums {
  u64 edges, pairs;
  Sum128 x, y, xx, yy, xy;

  /// pairs^2 times the product of the standard deviations; exactly 0 if either is.
  NN_INLINE double spread() const {
    return square_root(real(pairs * xx.value() - x.value() * x.value()) *
                       real(pairs * yy.value() - y.value() * y.value()));
  }
};

/// With `left`, the tails are the nodes below it and the heads the others.
template <class Team>
NN_BODY DegreeSums degree_sums(Team& team, EdgeList list, EndDegrees degrees, bool directed,
                               u32 left = 0) {
  u128 xy = 0;
  for (u32 e : each(team, list.size)) {
    xy += u64{degrees.tail[list.edges[e].source]} * degrees.head[list.edges[e].target];
  }
  DegreeSums sums{};
  sums.edges = list.size;
  sums.pairs = u64{list.size} * (directed ? 1 : 2);
  sums.xy.set(sum_128(team, xy) * (directed ? 1 : 2));
  // A node of degree d is at d ends. With squares in halves no sum passes 64 bits.
  const auto moments = [&](const u32* degree, Stride nodes, Sum128& first, Sum128& second) {
    u64 squares = 0;
    u64 low = 0;
    u64 high = 0;
    for (u32 v : nodes) {
      const u64 square = u64{degree[v]} * degree[v];
      squares += square;
      low += u64{degree[v]} * u32(square);
      high += u64{degree[v]} * u32(square >> 32);
    }
    first.set(team.sum(squares));
    const u128 cubes = team.sum(low);
    second.set(cubes + (u128{team.sum(high)} << 32));
  };
  moments(degrees.tail, each(team, left != 0 ? left : list.nodes), sums.x, sums.xx);
  sums.y = sums.x;
  sums.yy = sums.xx;
  if (directed) moments(degrees.head, each(team, left, list.nodes), sums.y, sums.yy);
  return sums;
}

inline constexpr u32 max_profile_bins = 18;

/// Bins start at 1, 3, 10, 30, 100 and so on.
NN_INLINE u32 profile_bin(u32 degree) {
  u32 bin = 0;
  for (; degree >= 10; degree /= 10) bin += 2;
  return bin + (degree >= 3);
}

struct MixDegrees {
  Graphs graphs;
  BatchDegrees degrees;
  Cells sums;     ///< DegreeSums
  Cells profile;  ///< Optional: bins * bins counts, by the tail's bin and then the head's.
  u32 bins;
  u32 left;  ///< As in Graph.

  struct Scratch {
    EndDegrees bin_of;
    u32* counts;
  };

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = profile ? graphs.nodes : 0;
    return {{arena.large<u32>(n), arena.large<u32>(n)}, arena.fast<u32>(bins * bins)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    const bool directed = graphs.kind != Kind::undirected;
    const EndDegrees ends = degrees[graph];
    const DegreeSums found = degree_sums(team, list, ends, directed, left);
    if (leads(team)) sums.as<DegreeSums>(graph) = found;
    if (!profile) return;

    fill(team, s.counts, bins * bins, 0);
    for (u32 v : each(team, list.nodes)) {
      s.bin_of.tail[v] = profile_bin(ends.tail[v]);
      s.bin_of.head[v] = profile_bin(ends.head[v]);
    }
    team.sync();
    for (u32 e : each(team, list.size)) {
      const auto [u, v] = list.edges[e];
      team.add(&s.counts[s.bin_of.tail[u] * bins + s.bin_of.head[v]], 1U);
    }
    team.sync();
    for (u32 i : each(team, bins * bins)) {
      profile[graph][i] = u64{s.counts[i]} + (directed ? 0 : s.counts[i % bins * bins + i / bins]);
    }
  }
};

}  // namespace nullnet
