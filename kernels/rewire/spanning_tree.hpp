// Keeps a graph connected, move by move, at a cost that grows with its distances.
//
// A rooted spanning tree is the proof. A move that removes none of its edges needs no work. One
// that does leaves orphans, and each searches outwards for a node that still hangs from the root;
// usually that is a neighbour. Which tree is kept never changes whether a move is allowed.
#pragma once

#include "kernels/core/forest.hpp"
#include "kernels/rewire/links.hpp"

namespace nullnet {

/// Whether the first `span` nodes are connected. If not, it sets the fault. Ends in a barrier.
template <class Team>
NN_INLINE bool starts_connected(Team& team, Forest forest, EdgeList list, u32 span, u64* fault) {
  if (forest.components(team, span, list.size, [&](u32 e) { return list.edges[e]; }) <= 1)
    return true;
  if (leads(team)) *fault = u64(Fault::disconnected);
  return false;
}

class StayConnected : public LinkedRule {
 public:
  NN_INLINE StayConnected(Arena& arena, u32 nodes, Links shared)
      : LinkedRule{{}, shared},
        nodes_(nodes),
        up_(arena.fast<u32>(nodes_)),
        came_from_(arena.large<u32>(nodes_)),
        queue_(arena.large<u32>(nodes_ + 1)) {}

  /// Builds a breadth-first tree from the largest hub, which keeps climbs short.
  /// Returns that root. Ends in a barrier.
  template <class Team, class Set>
  NN_BODY u32 grow(Team& team, const Chain<Set>& chain) const {
    u64 best = 0;
    for (u32 v : each(team, nodes_)) best = greater(best, u64{links.degree(v)} << 32 | v);
    const u32 root = u32(team.max(best));
    for (u32 v : each(team, nodes_)) {
      up_[v] = v == root ? nodes_ : none;
      came_from_[v] = none;
    }
    Tail<Team, 0> tail(team);
    tail.push_if(leads(team), queue_, root);
    for (u32 reached = 0, end = 0; reached < (end = tail.settle()); reached = end) {
      for (u32 i : each(team, reached, end)) {
        const u32 u = queue_[i];
        for (u32 j = links.start[u]; j < links.start[u + 1]; ++j) {
          const u32 w = links.neighbour(chain, j);
          tail.push_if(team.swap_if(&up_[w], none, u) == none, queue_, w);
        }
      }
    }
    return root;
  }

  NN_INLINE u32 parent(u32 v) const { return up_[v]; }

  /// Whether one of the edges would join two leaves, which would be a component of their own.
  NN_INLINE bool joins_leaves(Edge one, Edge two) const {
    const auto degrees = [&](Edge e) { return links.degree(e.source) + links.degree(e.target); };
    return lesser(degrees(one), degrees(two)) == 2;
  }

  NN_INLINE Verdict screen(Exchange x, Edge one, Edge two) const {
    const auto in_tree = [&](Edge e) {
      return (up_[e.source] == e.target) | (up_[e.target] == e.source);
    };
    if (!(in_tree(edge_before(x, one, two)) | in_tree(edge_before({x.q, x.p}, two, one))))
      return Verdict::accept;
    return joins_leaves(one, two) ? Verdict::refuse : Verdict::together;
  }

  template <class Team, class Set, u32 N>
  NN_INLINE bool allows(Team& team, const Chain<Set>& chain, const Move<N>& move, u64) const {
    return mend(team, chain, move.before, move.edges);
  }

  /// Both lists of edges have the same ends, so this also finds the orphans that were left over.
  template <class Team, class Set, u32 N>
  NN_INLINE void undone(Team& team, const Chain<Set>& chain, const Move<N>& move) const {
    mend(team, chain, move.after, move.edges);
  }

 private:
  template <class Team, class Set>
  NN_INLINE bool mend(Team& team, const Chain<Set>& chain, const Edge* removed, u32 count) const {
    once(team, [&] {
      for (u32 i = 0; i < count; ++i) {
        const auto [u, v] = removed[i];
        up_[u] |= -u32{up_[u] == v};
        up_[v] |= -u32{up_[v] == u};
      }
    });
    for (u32 i = 0; i < count; ++i) {
      const auto [u, v] = removed[i];
      while (up_[u] == none || up_[v] == none) {
        if (!adopt(team, chain, up_[u] == none ? u : v)) return false;
      }
    }
    return true;
  }

  NN_INLINE bool rooted(u32 v) const {
    while (v < nodes_) v = up_[v];
    return v == nodes_;
  }

  /// Hangs an orphan from the tree again, if its component has the root in it.
  template <class Team, class Set>
  NN_INLINE bool adopt(Team& team, const Chain<Set>& chain, u32 orphan) const {
    // A leaf is connected exactly if its neighbour turns out to be.
    const u32 first = links.neighbour(chain, links.start[orphan]);
    const bool leaf = links.degree(orphan) == 1;
    if (leaf && links.degree(first) == 1) return false;
    const u32 parent = leaf ? first : rooted_neighbour(team, chain, orphan);
    if (parent == none) return search(team, chain, orphan);
    once(team, [&] { up_[orphan] = parent; });
    return true;
  }

  template <class Team, class Set>
  NN_INLINE u32 rooted_neighbour(Team& team, const Chain<Set>& chain, u32 u) const {
    const u32 found = find_first(team, links.start[u], links.start[u + 1], [&](u32 j) {
      const u32 w = links.neighbour(chain, j);
      return up_[w] != u && came_from_[w] == none && rooted(w);
    });
    return found == none ? none : links.neighbour(chain, found);
  }

  /// Breadth first from the orphan; on success the path found becomes its way to the root.
  template <class Team, class Set>
  NN_APART bool search(Team& team, const Chain<Set>& chain, u32 orphan) const {
    Tail<Team, 0> tail(team);
    tail.push_if(leads(team), queue_, orphan);
    once(team, [&] { came_from_[orphan] = orphan; });
    u32 u = orphan;
    u32 parent = none;
    u32 seen = 1;
    for (u32 next = 1; parent == none; ++next) {
      for (u32 j : each(team, links.start[u], links.start[u + 1])) {
        const u32 w = links.neighbour(chain, j);
        tail.push_if(links.degree(w) > 1 && team.swap_if(&came_from_[w], none, u) == none, queue_,
                     w);
      }
      seen = tail.settle();
      if (next == seen) break;
      u = queue_[next];
      parent = rooted_neighbour(team, chain, u);
    }
    once(team, [&] {
      for (u32 v = u, above = parent; parent != none && above != orphan; v = came_from_[v]) {
        up_[v] = above;
        above = v;
      }
    });
    for (u32 i : each(team, seen)) came_from_[queue_[i]] = none;
    team.sync();
    return parent != none;
  }

  u32 nodes_;
  u32* up_;  ///< Each node's parent: `nodes_` for the root, `none` for an orphan.
  u32* came_from_;
  u32* queue_;
};

}  // namespace nullnet
