// Counts of the directed four-node subgraphs of every shape but the clique, induced or not, without
// visiting any of them. It needs ranked rows with their links and the neighbours below. The host
// turns the counts into those of induced subgraphs.
//
// One walk of two steps down from each node (Chiba and Nishizeki 1985) gives, by kind of link, the
// triangles on each edge and the wedges to each node further down. Stars, paths, paws, diamonds and
// cycles are sums of products of those counts and of the degrees.
#pragma once

#include "kernels/measure/tetrad_classes.hpp"
#include "kernels/measure/triads.hpp"

namespace nullnet {

/// The wedges between two nodes, by wedge_code.
class Wedges {
 public:
  /// A bit for each code that has any.
  NN_INLINE u32 codes() const { return cells_[0]; }
  NN_INLINE u32 operator[](u32 code) const { return cells_[code - below_codes]; }

  /// Adds one if `wanted`, and returns whether that was the first.
  template <class Team>
  NN_INLINE bool add_if(Team& team, bool wanted, u32 code) {
    if (!Team::solo && !wanted) return false;
    team.add(&cells_[code - below_codes], u32{wanted});
    return (team.bit_or(&cells_[0], u32{wanted} << code) == 0) & wanted;
  }

  NN_INLINE void set(u32 code, u32 count) {
    cells_[code - below_codes] = count;
    cells_[0] |= u32{count != 0} << code;
  }

 private:
  static constexpr u32 below_codes = 4;
  u32 cells_[16 - below_codes];
};

struct CountTetrads {
  BatchRankedRows ranked;
  Parts parts;
  const u8* class_of;  ///< For each tetrad code.
  Cells counts;        ///< TetradCounts

  struct Scratch {
    u8* link_to;     ///< From the present node; zero between nodes.
    Wedges* wedges;  ///< Likewise.
    u32* reached;
    Counters<tetrad_classes + star_classes> copies;
  };

  NN_INLINE u32 lanes() const { return warp_lanes; }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = ranked.rows.nodes;
    return {arena.fast<u8>(n), arena.large<Wedges>(n), arena.large<u32>(n + 1),
            Counters<tetrad_classes + star_classes>(arena)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Scratch& s) const {
    const RankedRows rows = ranked[parts.graph(item)];
    fill(team, s.link_to, ranked.rows.nodes, 0);
    fill(team, s.wedges, ranked.rows.nodes, Wedges{});
    s.copies.clear(team);
    Tail<Team, 0> tail(team);

    for (u32 u : Stride{parts.part(item), parts.count, ranked.rows.nodes}) {
      const u32 degree = rows.degree(u);
      if (degree < 2) break;
      if (degree == 2 && rows.above(u) == 2) continue;
      const LinkCounts at_u = count_links(team, rows, u);
      if (degree > 2 && leads(team)) add_stars(team, at_u, s);
      if (rows.above(u) < degree) walk_down(team, rows, u, at_u, s, tail);
      if (degree > 100 && team.stopped()) return;
    }
    s.copies.report(team, counts.as<TetradCounts>(parts.graph(item)).copies,
                    [](u32 i) { return i; });
  }

 private:
  /// The shapes whose middle edge goes down from u, and the cycles whose highest node is u.
  template <class Team>
  NN_INLINE void walk_down(Team& team, const RankedRows& rows, u32 u, LinkCounts at_u,
                           const Scratch& s, Tail<Team, 0>& tail) const {
    const u32 last = rows.start[u + 1];
    for (u32 uw : each(team, rows.start[u], last)) s.link_to[rows.to[uw]] = rows.link[uw];
    team.sync();
    const auto length = [&](u32 uv) { return rows.degree(rows.to[uv]); };
    for_rows(team, rows.split[u], last, length, [&](auto crew, u32 uv) {
      const u32 v = rows.to[uv];
      const u32 link = rows.link[uv];
      if (rows.degree(v) < 2) return;
      u32 seen[16] = {};  // The neighbours of v, by the wedge from u and v.
      for (u32 vw : each(crew, rows.start[v], rows.start[v + 1])) {
        const u32 w = rows.to[vw];
        const u32 onward = rows.link[vw];
        ++seen[wedge_code(s.link_to[w], onward)];
        const bool first = s.wedges[w].add_if(team, w > u, wedge_code(link, reversed(onward)));
        tail.push_if(first, s.reached, w);
      }
      for (u32 code = wedge_code(0, link_out); code < 16; ++code) seen[code] = crew.sum(seen[code]);
      if (leads(crew)) add_around_edge(team, link, at_u, seen, s);
    });
    const u32 reached = tail.settle();
    tail.restart();
    for (u32 i : each(team, reached)) {
      add_wedge_pairs(team, 0, s.wedges[s.reached[i]], s);
      s.wedges[s.reached[i]] = {};
    }
    for (u32 uw : each(team, rows.start[u], last)) s.link_to[rows.to[uw]] = 0;
    team.sync();
  }

  /// The paths with this edge in the middle, the diamonds with it as chord, and the paws with it in
  /// the triangle and the tail at either end.
  template <class Team>
  NN_INLINE void add_around_edge(Team& team, u32 link, LinkCounts at_u, const u32* seen,
                                 const Scratch& s) const {
    u64 from_u[4] = {};  // The other links at each end.
    u64 from_v[4] = {};
    for (u32 b = link_out; b <= link_mutual; ++b) {
      from_u[b] = at_u[b] - (b == link);
      for (u32 a = 0; a <= link_mutual; ++a) from_v[b] += seen[wedge_code(a, b)];
      from_v[b] -= b == reversed(link);
    }
    Wedges triangles{};
    for (u32 a = link_out; a <= link_mutual; ++a) {
      for (u32 b = link_out; b <= link_mutual; ++b) {
        const u32 closed = seen[wedge_code(a, b)];
        triangles.set(wedge_code(a, b), closed);
        add(team, tetrad_code(link, wedge_code(a, 0), wedge_code(0, b)),
            from_u[a] * from_v[b] - closed, s);
      }
    }
    add_wedge_pairs(team, link, triangles, s);
    for (u32 codes = triangles.codes(); codes != 0; codes &= codes - 1) {
      const u32 code = lowest_bit(codes);
      for (u32 tail = link_out; tail <= link_mutual; ++tail) {
        add(team, tetrad_code(link, code, wedge_code(tail, 0)),
            triangles[code] * (from_u[tail] - (tail == code % 4)), s);
        add(team, tetrad_code(link, code, wedge_code(0, tail)),
            triangles[code] * (from_v[tail] - (tail == code / 4)), s);
      }
    }
  }

  /// Two wedges make a diamond with the link between their ends, and a cycle without it.
  template <class Team>
  NN_INLINE void add_wedge_pairs(Team& team, u32 link, const Wedges& wedges,
                                 const Scratch& s) const {
    for (u32 codes = wedges.codes(); codes != 0;) {
      const u32 one = lowest_bit(codes);
      const u64 count = wedges[one];
      add(team, tetrad_code(link, one, one), pairs_of(count), s);
      codes &= codes - 1;
      for (u32 rest = codes; rest != 0; rest &= rest - 1) {
        const u32 other = lowest_bit(rest);
        add(team, tetrad_code(link, one, other), count * wedges[other], s);
      }
    }
  }

  template <class Team>
  NN_INLINE void add_stars(Team& team, LinkCounts at, const Scratch& s) const {
    for (u32 a = link_out; a <= link_mutual; ++a) {
      for (u32 b = a; at[a] != 0 && b <= link_mutual; ++b) {
        const u64 pairs = u64{at[a]} * (at[b] - (b == a));
        for (u32 c = b; pairs != 0 && c <= link_mutual; ++c) {
          const u128 triples = u128{pairs} * (at[c] - (c == a) - (c == b));
          const u32 star = class_of[tetrad_code(a, wedge_code(b, 0), wedge_code(c, 0))];
          s.copies.add(team, star, u32(triples));
          s.copies.add(team, tetrad_classes + star, u64(triples >> 32));
        }
      }
    }
  }

  template <class Team>
  NN_INLINE void add(Team& team, u32 code, u64 copies, const Scratch& s) const {
    s.copies.add(team, class_of[code], copies);
  }
};

}  // namespace nullnet
