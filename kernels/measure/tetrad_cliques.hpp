// Counts of the directed four-node subgraphs with every pair linked. It needs ranked rows with
// their links. Each is found from its lowest node (Chiba and Nishizeki 1985), as a triangle in a
// bit matrix of the links among the nodes above that one.
#pragma once

#include "kernels/core/counters.hpp"
#include "kernels/measure/tetrad_classes.hpp"
#include "kernels/measure/triangles.hpp"

namespace nullnet {

/// The links from one node to 64 others.
struct LinkBits {
  u64 out, in;

  NN_INLINE u64 any() const { return out | in; }
  NN_INLINE u32 link(u32 i) const { return (out >> i & 1) * link_out | (in >> i & 1) * link_in; }
  NN_INLINE u64 with(u32 link) const {
    return ((link & link_out) != 0 ? out : ~out) & ((link & link_in) != 0 ? in : ~in);
  }
};

struct CountTetradCliques {
  BatchRankedRows ranked;
  Parts parts;
  const u8* class_of;  ///< For each tetrad code.
  Cells counts;        ///< TetradCounts

  struct Scratch {
    u32* mark;        ///< Zero between nodes.
    LinkBits* links;  ///< A row for each node above the present one, and a last row for that one.
    Counters<clique_classes> cliques;
  };

  NN_INLINE u32 lanes() const { return warp_lanes; }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u64 most = lesser(ranked.rows.nodes, root_above(ranked.rows.capacity));
    return {arena.fast<u32>(ranked.rows.nodes),
            arena.large<LinkBits>((most + 1) * divide_up<u64>(most, 64)),
            Counters<clique_classes>(arena)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Scratch& s) const {
    const RankedRows rows = ranked[parts.graph(item)];
    fill(team, s.mark, ranked.rows.nodes, 0);
    s.cliques.clear(team);
    team.sync();

    for (u32 u : Stride{parts.part(item), parts.count, ranked.rows.nodes}) {
      if (rows.degree(u) < 3) break;
      if (rows.above(u) < 3) continue;
      const u32 triangles = fill_matrix(team, rows, u, s);
      for (u32 base = 0; triangles >= 3 && base < rows.above(u); base += team.size()) {
        const u32 v = base + team.lane();
        if (v < rows.above(u)) add_cliques(team, rows.above(u), v, s);
        if (triangles > 1000 && team.stopped()) return;
      }
      team.sync();
    }
    s.cliques.report(team, counts.as<TetradCounts>(parts.graph(item)).copies,
                     [](u32 i) { return first_clique_class + i; });
  }

 private:
  /// A link is in the row of its lower node. Returns the links among the nodes above u. A barrier.
  template <class Team>
  NN_INLINE static u32 fill_matrix(Team& team, const RankedRows& rows, u32 u, const Scratch& s) {
    const u32 first = rows.start[u];
    const u32 size = rows.above(u);
    const u32 words = divide_up(size, 64U);
    const auto set = [&](u32 row, u32 column, u32 link) {
      LinkBits& bits = s.links[row * words + column / 64];
      team.bit_or(&bits.out, u64{(link & link_out) != 0} << column % 64);
      team.bit_or(&bits.in, u64{(link & link_in) != 0} << column % 64);
    };
    fill(team, s.links, (size + 1) * words, LinkBits{});
    team.sync();
    for (u32 v : each(team, size)) set(size, v, rows.link[first + v]);
    return triangles_by_marks(team, rows, u, s.mark, [&](u32 uv, u32 vw, u32 uw) {
      set(uv - first, uw - first, rows.link[vw]);
    });
  }

  /// The cliques whose second lowest node has row v of the matrix.
  template <class Team>
  NN_INLINE void add_cliques(Team& team, u32 size, u32 v, const Scratch& s) const {
    const u32 words = divide_up(size, 64U);
    const LinkBits* of_u = s.links + size * words;
    const LinkBits* of_v = s.links + v * words;
    const u32 link = of_u[v / 64].link(v % 64);
    for (u32 word = 0; word < words; ++word) {
      for (u64 bits = of_v[word].any(); bits != 0; bits &= bits - 1) {
        const u32 w = lowest_bit(bits);
        const LinkBits* of_w = s.links + (64 * word + w) * words;
        const u32 wedge = wedge_code(of_u[word].link(w), of_v[word].link(w));
        for (u32 i = 0; i < words; ++i)
          complete(team, tetrad_code(link, wedge, 0), of_u[i], of_v[i], of_w[i], s);
      }
    }
  }

  /// Adds the cliques that 64 nodes make with a triangle: one by one if they are few, and otherwise
  /// by counting bits for each of the 27 ways to be linked to it.
  template <class Team>
  NN_INLINE void complete(Team& team, u32 triangle, LinkBits of_u, LinkBits of_v, LinkBits of_w,
                          const Scratch& s) const {
    const auto add = [&](u32 from_u, u32 from_v, u32 from_w, u32 cliques) {
      const u32 code = triangle | tetrad_code(0, 0, wedge_code(from_u, from_v), from_w);
      s.cliques.add(team, class_of[code] - first_clique_class, cliques);
    };
    u64 common = of_v.any() & of_w.any();
    if (count_bits(common) <= 12) {
      for (; common != 0; common &= common - 1) {
        const u32 x = lowest_bit(common);
        add(of_u.link(x), of_v.link(x), of_w.link(x), 1);
      }
      return;
    }
    for (u32 a = link_out; a <= link_mutual; ++a) {
      for (u32 b = link_out; b <= link_mutual; ++b) {
        const u64 both = of_u.with(a) & of_v.with(b);
        for (u32 c = link_out; c <= link_mutual; ++c) add(a, b, c, count_bits(both & of_w.with(c)));
      }
    }
  }
};

}  // namespace nullnet
