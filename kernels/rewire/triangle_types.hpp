// The triangles on an edge of a running `mutual` chain, by their class of closed triad.
//
// It walks the row of the end with fewer links, and looks up how each node in it is linked to the
// other end: in a table with a byte for each pair of nodes if that is small, else in the edge set.
#pragma once

#include "kernels/measure/triad_classes.hpp"
#include "kernels/rewire/excursion.hpp"
#include "kernels/rewire/links.hpp"

namespace nullnet {

/// A number for each class of closed triad.
struct ClosedTriads {
  i64 count[closed_triads];

  NN_INLINE void operator+=(const ClosedTriads& other) {
    for (u32 k = 0; k < closed_triads; ++k) count[k] += other.count[k];
  }
  NN_INLINE void operator-=(const ClosedTriads& other) {
    for (u32 k = 0; k < closed_triads; ++k) count[k] -= other.count[k];
  }

  /// The sum over the lanes. A barrier.
  template <class Team>
  NN_INLINE ClosedTriads total(Team& team) const {
    ClosedTriads sum;
    for (u32 k = 0; k < closed_triads; ++k) sum.count[k] = i64(team.sum(u64(count[k])));
    return sum;
  }
};

class TriangleTypes {
 public:
  NN_INLINE TriangleTypes(Arena& arena, const Graphs& graphs, Links links)
      : links_(links),
        side_(u64{graphs.nodes} * graphs.nodes <= lesser<u64>(u64{1024} * graphs.capacity, 1 << 22)
                  ? graphs.nodes
                  : 0),
        table_(arena.large<u8>(side_ * side_)),
        neighbours_(arena.large<u32>(2 * graphs.capacity)),
        units_(arena.fast<u64>(64)) {}

  /// Ends in a barrier.
  template <class Team, class Set>
  NN_BODY void start(Team& team, const Chain<Set>& chain) const {
    for (u32 i : each(team, 64)) {
      const u32 uv = i / 16;
      const u32 uw = i / 4 % 4;
      const u32 vw = i % 4;
      units_[i] =
          uv * uw * vw == 0 ? 0 : u64{1} << field_bits * u32(closed_triad(uv, vw, reversed(uw)));
    }
    fill(team, table_, side_ * side_, 0);
    team.sync();
    for (u32 slot : each(team, chain.proposer.slots)) enter(chain, slot, chain.edge(slot));
    team.sync();
  }

  /// Follows a move that the chain has made or undone. Starts and ends with a barrier.
  template <class Team, class Set, u32 N>
  NN_INLINE void replace(Team& team, const Chain<Set>& chain, const Move<N>& move, const Edge* from,
                         const Edge* to) const {
    once(team, [&] {
      for (u32 i = 0; i < move.edges; ++i) set_link(from[i], 0);
      for (u32 i = 0; i < move.edges; ++i) enter(chain, move.slot[i], to[i]);
    });
  }

  /// This lane's share of the triangles that the edge makes if it is in the slot, or would make,
  /// without those that have any of the `count` other edges.
  template <class Team, class Set>
  NN_INLINE ClosedTriads on_edge(Team& team, const Chain<Set>& chain, u32 slot, Edge edge,
                                 const Edge* others, u32 count) const {
    const bool turned = links_.degree(edge.target) < links_.degree(edge.source);
    const u32 u = turned ? edge.target : edge.source;
    const u32 v = turned ? edge.source : edge.target;
    const u64* units = units_ + 16 * link_at(chain, 2 * slot + turned);
    ClosedTriads census{};
    const u32 end = links_.start[u + 1];
    // A word counts all classes at once, for as many nodes as cannot fill a field.
    for (u32 first = links_.start[u]; first < end; first += field_mask) {
      const Stride entries = each(team, first, lesser(end, first + field_mask));
      u64 fields = 0;
      if (side_ != 0) {
        const u8* from_u = table_ + u * side_;
        const u8* from_v = table_ + v * side_;
        for (u32 j : entries) fields += units[4 * from_u[neighbours_[j]] + from_v[neighbours_[j]]];
      } else {
        for (u32 j : entries) {
          const u32 w = neighbours_[j];
          if (w != v && chain.has(team, {v, w}))
            fields += units[4 * link_at(chain, links_.stubs[j]) + link_in_rows(chain, v, w)];
        }
      }
      if (fields != 0) census += unpacked(fields);
    }
    u64 excluded = 0;
    for (u32 i = 0; i < count && leads(team); ++i) {
      const u32 w = third_node(edge, others[i]);
      bool anew = w != none;
      for (u32 j = 0; j < i; ++j) anew &= third_node(edge, others[j]) != w;
      if (anew) excluded += units[4 * link(team, chain, u, w) + link(team, chain, v, w)];
    }
    if (excluded != 0) census -= unpacked(excluded);
    return census;
  }

  /// This lane's share of the triangles on any of a move's edges, which the graph has, once each.
  template <class Team, class Set, u32 N>
  NN_APART ClosedTriads on(Team& team, const Chain<Set>& chain, const Move<N>& move,
                           const Edge* edges) const {
    ClosedTriads sum{};
    for (u32 i = 0; i < move.edges; ++i)
      sum += on_edge(team, chain, move.slot[i], edges[i], edges, i);
    return sum;
  }

 private:
  static constexpr u32 field_bits = 64 / closed_triads;
  static constexpr u32 field_mask = (1U << field_bits) - 1;

  NN_INLINE static ClosedTriads unpacked(u64 fields) {
    ClosedTriads census;
    for (u32 k = 0; k < closed_triads; ++k) census.count[k] = fields >> field_bits * k & field_mask;
    return census;
  }

  /// The far end of another edge that meets this one, or `none`.
  NN_INLINE static u32 third_node(Edge edge, Edge other) {
    const auto is_end = [&](u32 v) { return (v == edge.source) | (v == edge.target); };
    return is_end(other.source) ? other.target : (is_end(other.target) ? other.source : none);
  }

  /// The link from the node at a stub to the node across it.
  template <class Set>
  NN_INLINE static u32 link_at(const Chain<Set>& chain, u32 stub) {
    if (stub / 2 >= chain.proposer.arcs) return link_mutual;
    return stub % 2 == 0 ? link_out : link_in;
  }

  /// The link from u to its neighbour v, found in the shorter of their rows.
  template <class Set>
  NN_INLINE u32 link_in_rows(const Chain<Set>& chain, u32 u, u32 v) const {
    const bool from_v = links_.degree(v) < links_.degree(u);
    u32 j = links_.start[from_v ? v : u];
    while (neighbours_[j] != (from_v ? u : v)) ++j;
    return link_at(chain, links_.stubs[j] ^ u32{from_v});
  }

  /// The link from one node to another, or 0.
  template <class Team, class Set>
  NN_INLINE u32 link(Team& team, const Chain<Set>& chain, u32 u, u32 v) const {
    if (side_ != 0) return table_[u * side_ + v];
    return chain.has(team, {u, v}) ? link_in_rows(chain, u, v) : 0;
  }

  template <class Set>
  NN_INLINE void enter(const Chain<Set>& chain, u32 slot, Edge e) const {
    neighbours_[links_.place[2 * slot]] = e.target;
    neighbours_[links_.place[2 * slot + 1]] = e.source;
    set_link(e, link_at(chain, 2 * slot));
  }

  NN_INLINE void set_link(Edge e, u32 link) const {
    if (side_ == 0) return;
    table_[e.source * side_ + e.target] = link;
    table_[e.target * side_ + e.source] = reversed(link);
  }

  Links links_;
  u32 side_;         ///< The table's, or 0 without one.
  u8* table_;        ///< The link from each node to each.
  u32* neighbours_;  ///< Links::neighbour for each entry of the rows.
  /// By the links u to v, u to w and v to w: 1 in the field of that triangle's class.
  u64* units_;
};

}  // namespace nullnet
