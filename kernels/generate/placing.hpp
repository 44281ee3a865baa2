// Fills a graph's edge slots in turn, drawing each edge again and again until it is new: the
// rejection sampling that sparse Erdos-Renyi graphs and Watts-Strogatz graphs share. It is a
// process for windows.hpp, so a team takes many slots at once.
//
// A rule provides:
//   replaces                    whether the slots already hold edges, known at compile time
//   propose(slot, word, more)   the Placement to try first
//   candidate(slot, word)       a later one, from a word of the stream `more`
//   tries()                     after how many candidates a slot is left as it is
#pragma once

#include "kernels/core/edge_set.hpp"
#include "kernels/core/views.hpp"
#include "kernels/core/windows.hpp"

namespace nullnet {

/// A uniform node other than u.
NN_INLINE u32 other_node(u32 u, u64 word, u32 nodes) {
  const u32 v = below(word, nodes - 1);
  return v + (v >= u);
}

struct Placement {
  u32 slot;
  u32 wanted;  ///< Zero if the slot keeps its edge.
  Edge edge;
};

template <class Set, class Rule>
struct Placing {
  using Pair = typename Set::Pair;
  using Operands = Pair;  ///< Always 0: the state never changes where an edge goes.
  using Addresses = typename Set::Place;
  using Proposal = Placement;
  struct Step {
    Verdict verdict;
    Proposal proposal;
    typename Set::Lookup added;
    typename Set::Entry removed;
  };

  Set set;
  Edge* edges;
  Rule rule;
  Stream more;
  bool directed;
  bool small;

  NN_INLINE auto place(Edge e) const { return place_of(set, e.source, e.target, directed); }

  NN_INLINE Proposal propose(u64 t, u64 word) const { return rule.propose(u32(t), word, more); }

  NN_INLINE Operands fetch(Proposal) const { return 0; }
  NN_INLINE Addresses address(Proposal p, Operands) const { return place(p.edge); }

  template <class Team>
  NN_INLINE Step judge(Team& team, Proposal p, Addresses at) const {
    Step step{Verdict::refuse, p, {}, {}};
    if (!p.wanted) return step;
    step.added = set.find(team, at);
    step.verdict = step.added.present ? Verdict::together : Verdict::accept;
    if constexpr (Rule::replaces) step.removed = set.locate(team, place(edges[p.slot]));
    return step;
  }

  template <class Team>
  NN_INLINE void commit(Team& team, const Step& step) const {
    if constexpr (Rule::replaces) set.erase(team, step.removed);
    set.insert(team, step.added);
    edges[step.proposal.slot] = step.proposal.edge;
  }

  /// The first candidate was taken, so each lane tries a later one.
  template <class Team>
  NN_INLINE bool together(Team& team, u64, Proposal p) const {
    const auto later = [&](u32 i) { return rule.candidate(p.slot, more.word(p.slot, i)); };
    const u32 i = find_first(team, 1, rule.tries(),
                             [&](u32 k) { return !set.find(team, place(later(k))).present; });
    if (i != none)
      once(team, [&] { commit(team, judge(team, {p.slot, true, later(i)}, place(later(i)))); });
    return i != none;
  }

  NN_INLINE auto names([[maybe_unused]] const Step& step, Addresses at) const {
    if constexpr (Rule::replaces) {
      return Names<2>{{at.key, step.removed.key}};
    } else {
      return Names<1>{{at.key}};
    }
  }

  NN_INLINE bool cached() const { return small; }
  NN_INLINE void warm(Addresses at) const { set.warm(at); }
};

/// A team's memory for placing edges.
class EdgePlacer {
 public:
  NN_INLINE static u32 lanes(const Graphs& graphs) { return lanes_for(graphs.capacity / 4); }

  NN_INLINE EdgePlacer(Arena& arena, const Graphs& graphs)
      : set_(arena, graphs.nodes, graphs.capacity), claims_(arena) {}

  /// Gives one of the graphs `size` edges by the rule.
  template <class Team, class Rule>
  NN_INLINE void place(Team& team, const Graphs& graphs, u32 graph, u32 size, Streams streams,
                       Rule rule) const {
    Edge* edges = graphs.edges_of(graph);
    if (leads(team)) graphs.sizes[graph] = size;
    set_.with([&](auto set) {
      assign(team, set, Rule::replaces ? size : 0, false, [&](u32 e) { return edges[e]; });
      run_windows(
          team, claims_, streams.of(graph, Purpose::pairs), 0, size,
          Placing<decltype(set), Rule>{set, edges, rule, streams.of(graph, Purpose::more_pairs),
                                       graphs.directed(), set_.bytes() <= cache_bytes});
    });
  }

 private:
  EdgeSetMemory set_;
  Claims claims_;
};

}  // namespace nullnet
