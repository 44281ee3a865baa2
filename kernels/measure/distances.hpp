// Sums over the distances between all pairs of nodes, from which the host gets the diameter, the
// mean path length, the efficiency (Latora and Marchiori 2001) and the hierarchy. It needs the rows
// of both directions, and searches from every node as many_sources.hpp describes.
//
// Only integers are summed, so neither the number of sources in a search nor the cut into parts
// changes anything.
#pragma once

#include "kernels/core/exact_sum.hpp"
#include "kernels/measure/many_sources.hpp"

namespace nullnet {

/// Over ordered pairs of different nodes with a path between them.
struct DistanceSums {
  u64 pairs;
  u64 diameter;
  u64 hierarchical;
  Sum128 lengths;
  Sum128 inverse_lengths;  ///< In units of 2^-63.
};

/// Some nodes of each graph, with room for all.
struct SourceLists {
  u32* nodes;
  u32* counts;
};

struct SumDistances {
  static constexpr bool hot = true;

  BatchRows out, in;
  Parts parts;
  bool hierarchy;      ///< For undirected rows only.
  Cells sums;          ///< DistanceSums
  SourceLists only{};  ///< Optional: the sources, if not all nodes are.

  NN_INLINE u32 lanes() const { return lanes_for(4 * u64{out.nodes}); }
  NN_INLINE Wavefront scratch(Arena& arena) const { return {arena, out.nodes, hierarchy}; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Wavefront& memory) const {
    const u32 graph = parts.graph(item);
    const u32 n = out.nodes;
    const u32 width = Wavefront::width(team.size());
    const u32 count = only.nodes == nullptr ? n : only.counts[graph];
    if (parts.part(item) * width >= count) return;
    ManySources<Team> sources(team, memory, out[graph], in[graph], n, hierarchy);

    u64 pairs = 0;
    u64 hierarchical = 0;
    u128 lengths = 0;
    u128 inverses = 0;
    u64 pending = 0;  // Pairs at `current` depth that are not yet in the sums.
    u32 current = 1;
    const auto flush = [&] {
      pairs += pending;
      lengths += u128{pending} * current;
      inverses += u128{pending} * ((u64{1} << 63) / current);
      pending = 0;
    };
    u32 diameter = 0;
    for (u32 first = parts.part(item) * width; first < count && !team.stopped();
         first += parts.count * width) {
      const u32 depth = sources.search(
          lesser(width, count - first),
          [&](u32 i) {
            return only.nodes == nullptr ? first + i : only.nodes[u64{graph} * n + first + i];
          },
          [&](u32 at, u32 arrived, u32 by_hierarchy) {
            if (at != current) flush();
            current = at;
            pending += arrived;
            hierarchical += by_hierarchy;
          });
      diameter = greater(diameter, depth);
    }
    flush();

    auto& result = sums.as<DistanceSums>(graph);
    report(team, result.pairs, pairs);
    report(team, result.hierarchical, hierarchical);
    report(team, result.lengths, lengths);
    report(team, result.inverse_lengths, inverses);
    if (leads(team)) team.max_across(&result.diameter, diameter);
  }
};

}  // namespace nullnet
