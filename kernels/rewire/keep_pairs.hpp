// The steps `signed` and `distance`: the chain under the rules of pair_rules.hpp. An edge's sign is
// that of its slot, so a graph has to come with its positive edges first, and leaves that way.
#pragma once

#include "kernels/rewire/chain_setup.hpp"
#include "kernels/rewire/pair_rules.hpp"

namespace nullnet {

struct KeepPairs {
  ChainTask task;
  u32 positives;  ///< The slots from here on are negative. `none` if signs are not kept.
  bool exchanges_signs;
  const u8* bins;
  Rings rings;

  struct Scratch {
    Claims claims;
    EdgeSetMemory set;
    u32* ends;
    u32* slots;
    Proposer::Span* class_of;
    u32* by_class;
    Links links;
  };

  NN_INLINE u32 lanes() const { return window_lanes(task.graphs.capacity); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u64 nodes = task.graphs.nodes;
    const u64 edges = task.graphs.capacity;
    const u64 signed_stubs = positives != none ? 2 * edges : 0;
    const Claims claims(arena);
    const EdgeSetMemory set(arena, task.graphs.nodes, task.graphs.capacity);
    return {claims,
            set,
            arena.fast<u32>(set.narrow() ? edges : 2 * edges),
            arena.large<u32>(exchanges_signs ? nodes * nodes : 0),
            arena.large<Proposer::Span>(signed_stubs),
            arena.large<u32>(signed_stubs),
            Links(arena, rings.nodes != nullptr ? task.graphs : Graphs{})};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = task.graphs[graph];
    if (list.size == 0) return;
    const bool directed = task.graphs.directed();
    const Schedule schedule{s.claims, task.streams.of(graph, Purpose::switches),
                            task.streams.of(graph, Purpose::detours), list.size, usual_detours};
    team.sync();
    const Proposer proposer = proposer_for(team, list.size, s);
    s.set.with([&](auto set) {
      using Set = decltype(set);
      const Ends<Set> ends(s.ends, list.nodes);
      const Chain<Set> chain{set, ends, proposer, directed, directed, s.set.bytes() <= cache_bytes};
      PairRules<Set> rules{
          {},    ends,   list.nodes, directed, positives, bins, exchanges_signs ? s.slots : nullptr,
          rings, s.links};
      chain.restore(team, list.edges);
      if (rings.nodes != nullptr) s.links.build(team, chain, list.nodes);
      for (u32 slot : each(team, exchanges_signs ? list.size : 0)) rules.note(slot);
      team.sync();
      const MoveCounts counts =
          run_sweeps(team, chain, rules, schedule, task.first_sweep, task.last_sweep);
      team.sync();
      chain.save(team, list.edges);
      task.count(team, graph, counts);
    });
  }

 private:
  /// A class is the stubs of one sign: its tails and its heads apart, unless the graph is
  /// undirected. No barrier follows.
  template <class Team>
  NN_INLINE Proposer proposer_for(Team& team, u32 edges, const Scratch& s) const {
    const u32 arcs = task.graphs.kind == Kind::undirected ? 0 : edges;
    if (positives == none) return {edges, arcs, nullptr, nullptr};
    for (u32 stub : each(team, 2 * edges)) {
      const u32 first = stub / 2 < positives ? 0 : positives;
      const u32 count = stub / 2 < positives ? positives : edges - positives;
      const Proposer::Span span = arcs == 0 ? Proposer::Span{2 * first, 2 * count}
                                            : Proposer::Span{2 * first + stub % 2 * count, count};
      s.class_of[stub] = span;
      s.by_class[arcs == 0 ? stub : span.first + stub / 2 - first] = stub;
    }
    return {edges, arcs, s.class_of, s.by_class};
  }
};

}  // namespace nullnet
