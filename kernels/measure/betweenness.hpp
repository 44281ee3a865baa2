// The exact betweenness of each node, with the largest and the total, by the method of brandes.hpp.
// It needs the graphs' rows, and takes three launches: prepare each graph, run its packs of sources
// in parts, and summarise. Packs add to the scores in fixed point, so their order does not matter.
#pragma once

#include "kernels/measure/brandes.hpp"
#include "kernels/measure/core_builder.hpp"

namespace nullnet {

/// A CoreGraph for each graph of a batch.
struct BatchCores {
  Graphs graphs;
  char* memory;
  u64 stride;

  NN_INLINE static u64 stride_for(const Graphs& graphs) {
    char nowhere = 0;
    Arena arena(nullptr, &nowhere, 1);
    [[maybe_unused]] const CoreGraph carved(arena, graphs);
    return arena.large_bytes();
  }

  NN_INLINE CoreGraph operator[](u32 graph) const {
    Arena arena(nullptr, memory + graph * stride, 1);
    return {arena, graphs};
  }
};

struct BuildCores {
  BatchCores cores;
  BatchRows out, in;

  NN_INLINE u32 lanes() const { return warp_lanes; }
  NN_INLINE CoreBuilder scratch(Arena& arena) const { return {arena, out.nodes}; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const CoreBuilder& builder) const {
    const PathGraph g{cores.graphs[graph], out[graph], in[graph], cores.graphs.directed(), nullptr};
    if (!g.directed) builder.components(team, g);
    builder.build(team, g, cores[graph]);
  }
};

struct ScorePaths {
  static constexpr bool hot = true;

  BatchCores cores;
  Parts parts;
  Cells faults;

  NN_INLINE u32 lanes() const { return Brandes::lanes(cores.graphs.nodes); }
  NN_INLINE Brandes scratch(Arena& arena) const { return {arena, cores.graphs.nodes}; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Brandes& brandes) const {
    const u32 graph = parts.graph(item);
    if (!brandes.add_packs(team, cores[graph], parts.part(item), parts.count) && leads(team)) {
      team.max_across(faults[graph], u64(Fault::path_count_overflow));
    }
  }
};

struct ScoreSummary {
  u64 largest;   ///< The bits of a double.
  Sum128 total;  ///< In units of 2^-32.
};

struct SummariseScores {
  BatchCores cores;
  Cells summary;  ///< ScoreSummary
  Cells by_node;  ///< Optional: the bits of a double for each node.

  NN_INLINE u32 lanes() const { return lanes_for(cores.graphs.nodes); }
  NN_INLINE int scratch(Arena&) const { return 0; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, int) const {
    const Sum128* score = cores[graph].score;
    const u32 halve = cores.graphs.directed() ? 0 : 1;  // Each unordered pair counts once.
    u64 largest = 0;
    u128 total = 0;
    for (u32 v : each(team, cores.graphs.nodes)) {
      const u64 bits =
          bits_of(score[v].as_fixed_point() * (halve != 0 ? 0.5 : 1));  // Ordered like the doubles.
      largest = greater(largest, bits);
      total += score[v].value() >> (32 + halve);
      if (by_node) by_node[graph][v] = bits;
    }
    largest = team.max(largest);
    if (leads(team)) summary.as<ScoreSummary>(graph).largest = largest;
    report(team, summary.as<ScoreSummary>(graph).total, total);
  }
};

}  // namespace nullnet
