// Edges to uniformly random places: sparse `er`, and `ws`.
//
// Slot by slot, an edge is drawn again and again until it is new. G(n, p) first draws its number
// of edges from the binomial law. Watts-Strogatz starts from the ring, lap by lap, and with
// probability p redraws the far end of each edge.
#pragma once

#include "kernels/core/edge_set.hpp"
#include "kernels/core/views.hpp"
#include "kernels/core/windows.hpp"

namespace nullnet {

struct Scattering {
  u32 left;    ///< Bipartite: the size of the first side.
  bool ring;   ///< Watts-Strogatz.
  u64 chance;  ///< Its p, in units of 2^-63.
  u32 fewest;  ///< The number of edges is this plus an outcome of `starts`, which end at 2^63.
  u32 outcomes;
  const u64* starts;
  u64 dense_pairs;  ///< The number of pairs if edges are to be sifted from them instead, else 0.

  NN_INLINE u32 size(Streams streams, u32 graph) const {
    return fewest +
           outcome_of(streams.of(graph, Purpose::edge_count).word(0) >> 1, starts, outcomes);
  }
};

template <class Set>
struct Placing {
  using Pair = typename Set::Pair;
  using Operands = Pair;  ///< Always 0: the state never changes where an edge goes.
  using Addresses = typename Set::Place;
  struct Proposal {
    u32 slot;
    u32 wanted;
    Edge edge;
  };
  struct Step {
    Verdict verdict;
    Proposal proposal;
    typename Set::Lookup added;
    typename Set::Entry removed;
  };

  Set set;
  Edge* edges;
  u32 nodes;
  Kind kind;
  Scattering how;
  Stream more;
  bool small;

  NN_INLINE Edge candidate(u32 slot, u64 word) const {
    if (kind == Kind::bipartite) {
      return {u32(below(word, how.left)),
              u32(how.left + below(rest(word, how.left), nodes - how.left))};
    }
    const u32 u = how.ring ? slot % nodes : below(word, nodes);
    const u32 v = below(how.ring ? word : rest(word, nodes), nodes - 1);
    return {u, v + (v >= u)};
  }

  NN_INLINE auto place(Edge e) const {
    return place_of(set, e.source, e.target, kind == Kind::directed);
  }

  NN_INLINE Proposal propose(u64 t, u64 word) const {
    const u32 slot = u32(t);
    if (!how.ring) return {slot, true, candidate(slot, word)};
    if (word >> 1 >= how.chance) return {slot, false, {0, 1}};
    return {slot, true, candidate(slot, more.word(slot, 0))};
  }

  NN_INLINE Operands fetch(Proposal) const { return 0; }
  NN_INLINE Addresses address(Proposal p, Operands) const { return place(p.edge); }

  template <class Team>
  NN_INLINE Step judge(Team& team, Proposal p, Addresses at) const {
    Step step{Verdict::refuse, p, {}, {}};
    if (!p.wanted) return step;
    step.added = set.find(team, at);
    step.verdict = step.added.present ? Verdict::together : Verdict::accept;
    if (how.ring) step.removed = set.locate(team, place(edges[p.slot]));
    return step;
  }

  template <class Team>
  NN_INLINE void commit(Team& team, const Step& step) const {
    if (how.ring) set.erase(team, step.removed);
    set.insert(team, step.added);
    edges[step.proposal.slot] = step.proposal.edge;
  }

  /// The first candidate was taken, so each lane tries a later one. A ring node that is linked to
  /// every other keeps its edge, after enough tries to be sure.
  template <class Team>
  NN_INLINE bool together(Team& team, u64, Proposal p) const {
    const auto later = [&](u32 i) { return candidate(p.slot, more.word(p.slot, i)); };
    const u32 tries = how.ring ? lesser<u64>(u64{64} * nodes, none / 2) : none - max_lanes;
    const u32 i =
        find_first(team, 1, tries, [&](u32 k) { return !set.find(team, place(later(k))).present; });
    if (i != none)
      once(team, [&] { commit(team, judge(team, {p.slot, true, later(i)}, place(later(i)))); });
    return i != none;
  }

  /// No pair has the name that a slot gets if nothing is removed from it.
  NN_INLINE Names<2> names(const Step& step, Addresses at) const {
    return {{at.key, how.ring ? step.removed.key : ~u64{step.proposal.slot}}};
  }

  NN_INLINE bool cached() const { return small; }
  NN_INLINE void warm(Addresses at) const { set.warm(at); }
};

struct Scatter {
  Graphs graphs;
  Streams streams;
  Scattering how;

  struct Scratch {
    EdgeSetMemory set;
    Claims claims;
  };

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity / 4); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    return {{arena, graphs.nodes, graphs.capacity}, Claims(arena)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const u32 size = how.size(streams, graph);
    const u32 n = graphs.nodes;
    Edge* edges = graphs.edges_of(graph);
    if (leads(team)) graphs.sizes[graph] = size;
    for (u32 lap = 0; how.ring && lap < size / n; ++lap) {
      for (u32 u : each(team, n)) {
        edges[lap * n + u] = {u, u + lap + 1 < n ? u + lap + 1 : u + lap + 1 - n};
      }
    }
    s.set.with([&](auto set) {
      assign(team, set, how.ring ? size : 0, false, [&](u32 e) { return edges[e]; });
      run_windows(team, s.claims, streams.of(graph, Purpose::pairs), 0, size,
                  Placing<decltype(set)>{set, edges, n, graphs.kind, how,
                                         streams.of(graph, Purpose::more_pairs),
                                         s.set.bytes() <= cache_bytes});
    });
  }
};

}  // namespace nullnet
