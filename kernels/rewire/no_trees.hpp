// The rule that no component of a graph is a tree, which is how nearly all switches that split a
// sparse graph split it. It is much cheaper to keep than connectivity.
//
// The proof is that each node owns one of its edges, and no edge has two owners. A node keeps what
// it owns through an exchange, so most exchanges need no work. Where two owners meet, one looks for
// a free edge, or for a neighbour that can take one and pass on its own; that fails only in a tree.
// Who owns what never changes whether a move is allowed.
#pragma once

#include "kernels/rewire/spanning_tree.hpp"

namespace nullnet {

class NoTrees : public LinkedRule {
 public:
  NN_INLINE NoTrees(Arena& arena, const Graphs& graphs, Links shared)
      : LinkedRule{{}, shared},
        nodes_(graphs.nodes),
        holds_(arena.large<Hold>(2 * graphs.capacity)),
        queue_(arena.large<Visit>(graphs.nodes + 1)) {}

  /// For a connected graph that is not a tree. `tree` has the same links, which this builds. Ends
  /// in a barrier.
  template <class Team, class Set>
  NN_BODY void start(Team& team, const Chain<Set>& chain, const StayConnected& tree) const {
    links.build(team, chain, nodes_);
    const u32 root = tree.grow(team, chain);
    for (u32 stub : each(team, 2 * chain.proposer.slots)) {
      const u32 v = chain.ends[stub];
      const u32 w = chain.ends[stub ^ 1];
      // Of a mutual pair of arcs, a node owns the one that it sends.
      const bool second = chain.ordered && stub % 2 == 1 && chain.has(team, {v, w});
      const u32 owns = (tree.parent(v) == w) & !second;
      holds_[stub] = Hold(owns * (links.degree(v) == 1 ? leaf : owner));
    }
    team.sync();
    house(team, chain, root);
  }

  NN_INLINE Verdict screen(Exchange x, Edge, Edge) const {
    const u32 met = (holds_[x.p ^ 1] & holds_[x.q]) | (holds_[x.q ^ 1] & holds_[x.p]);
    return met == 0 ? Verdict::accept : (met == leaf ? Verdict::refuse : Verdict::together);
  }

  NN_INLINE void exchanged(Exchange x) const {
    links.exchanged(x);
    exchange(holds_[x.p], holds_[x.q]);
  }

  template <class Team, class Set, u32 N>
  NN_INLINE bool allows(Team& team, const Chain<Set>& chain, const Move<N>& move, u64) const {
    for (u32 i = 0; i < move.edges; ++i) {
      const u32 first = 2 * move.slot[i];
      const u32 met = holds_[first] & holds_[first + 1];
      if (met == 0) continue;
      if (met == leaf) return false;
      const u32 yields = first + (holds_[first] == leaf);
      once(team, [&] { holds_[yields] = nothing; });
      if (house(team, chain, chain.ends[yields])) continue;
      once(team, [&] { holds_[yields] = owner; });
      return false;
    }
    return true;
  }

  /// After one exchange nothing has changed hands, but a longer move may have got halfway.
  template <class Team, class Set, u32 N>
  NN_INLINE void undone(Team& team, const Chain<Set>& chain, const Move<N>& move) const {
    if constexpr (N > 1) allows(team, chain, move, 0);
  }

 private:
  /// Whether a stub's node owns the edge. A leaf is an owner that has no other choice.
  enum Hold : u8 { nothing = 0, owner = 1, leaf = 3 };

  /// A node, by the stub that it owns, and the visit to the node at that edge's other end.
  struct Visit {
    u32 stub, from;
  };

  /// Finds an edge for a node that owns none, breadth first. A node is only reached by the edge
  /// that it owns, so none is reached twice. Ends in a barrier.
  template <class Team, class Set>
  NN_INLINE bool house(Team& team, const Chain<Set>& chain, u32 v) const {
    Tail<Team, 0> tail(team);
    for (u32 at = none;; v = chain.ends[queue_[at].stub]) {
      const u32 found = find_first(team, links.start[v], links.start[v + 1], [&](u32 j) {
        const u32 stub = links.stubs[j];
        tail.append_if((holds_[stub] == nothing) & (holds_[stub ^ 1] == owner), [&](u32 place) {
          queue_[place] = {stub ^ 1, at};
        });
        return (holds_[stub] | holds_[stub ^ 1]) == nothing;
      });
      if (found != none) {
        once(team, [&] { pass_on(links.stubs[found], at); });
        return true;
      }
      if (++at == tail.settle()) return false;
    }
  }

  /// The node of visit `at` takes a free edge, and each node on the way to it the next one's.
  NN_INLINE void pass_on(u32 free, u32 at) const {
    for (holds_[free] = owner; at != none; at = queue_[at].from) {
      holds_[queue_[at].stub] = nothing;
      holds_[queue_[at].stub ^ 1] = owner;
    }
  }

  u32 nodes_;
  Hold* holds_;
  Visit* queue_;
};

}  // namespace nullnet
