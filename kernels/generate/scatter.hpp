// Sparse Erdos-Renyi graphs, `er`: G(n, m) of Erdos and Renyi (1959), and G(n, p) of Gilbert
// (1959), which first draws its number of edges from the binomial law. They may be directed or
// bipartite. Each edge goes to a uniform pair of nodes that has none yet, by rejection
// (placing.hpp), which is quick while under a third of the pairs are taken. select_pairs.hpp makes
// the denser ones.
#pragma once

#include "kernels/generate/placing.hpp"

namespace nullnet {

struct Scattering {
  u32 left;    ///< Bipartite: the size of the first side.
  u32 fewest;  ///< The number of edges is this plus an outcome of `starts`, which end at 2^63.
  u32 outcomes;
  const u64* starts;
  u64 dense_pairs;  ///< The number of pairs if SelectPairs is to make the graph, else 0.

  NN_INLINE u32 size(Streams streams, u32 graph) const {
    return fewest +
           outcome_of(streams.of(graph, Purpose::edge_count).word(0) >> 1, starts, outcomes);
  }
};

/// The rule for placing.hpp.
struct UniformPairs {
  static constexpr bool replaces = false;

  u32 nodes;
  u32 left;
  bool bipartite;

  NN_INLINE Edge candidate(u32, u64 word) const {
    if (bipartite) {
      return {u32(below(word, left)), u32(left + below(rest(word, left), nodes - left))};
    }
    const u32 u = below(word, nodes);
    return {u, other_node(u, rest(word, nodes), nodes)};
  }

  NN_INLINE Placement propose(u32 slot, u64 word, Stream) const {
    return {slot, true, candidate(slot, word)};
  }

  /// As many as a team can count.
  NN_INLINE static u32 tries() { return none - max_lanes; }
};

struct Scatter {
  Graphs graphs;
  Streams streams;
  Scattering how;

  NN_INLINE u32 lanes() const { return EdgePlacer::lanes(graphs); }
  NN_INLINE EdgePlacer scratch(Arena& arena) const { return {arena, graphs}; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const EdgePlacer& placer) const {
    placer.place(team, graphs, graph, how.size(streams, graph), streams,
                 UniformPairs{graphs.nodes, how.left, graphs.kind == Kind::bipartite});
  }
};

}  // namespace nullnet
