// The census of a directed graph's 13 connected triads, in the classes of Holland and Leinhardt. It
// needs ranked rows with their links. Only triangles are visited (triangles.hpp): the open triads
// follow from the pairs of links at each node, less those that a triangle closes.
#pragma once

#include "kernels/core/counters.hpp"
#include "kernels/core/exact_sum.hpp"
#include "kernels/measure/triangles.hpp"

namespace nullnet {

/// A node's links of each kind.
struct LinkCounts {
  u32 out, in, mutual;

  NN_INLINE u32 operator[](u32 link) const {
    return link == link_out ? out : (link == link_in ? in : mutual);
  }
};

/// On every lane of the group, which is a crew or a team.
template <class Group>
NN_INLINE LinkCounts count_links(Group& group, const RankedRows& rows, u32 u) {
  u64 arcs = 0;  // Those that leave, and in the high half those that arrive.
  for (u32 uv : each(group, rows.start[u], rows.start[u + 1])) {
    keep_scalar(uv);
    arcs += (rows.link[uv] & link_out) | u64{rows.link[uv] & link_in} << 31;
  }
  arcs = group.sum(arcs);
  const u32 only_out = rows.degree(u) - u32(arcs >> 32);
  const u32 only_in = rows.degree(u) - u32(arcs);
  return {only_out, only_in, u32(arcs) - only_out};
}

struct TriadCounts {
  /// Pairs of links at a node, whether open or closed.
  u64 out_out, in_in, out_in, mutual_in, mutual_out, mutual_mutual;
  u64 closed[7];  ///< By ClosedTriad.
};

struct CountTriads {
  BatchRankedRows ranked;
  Parts parts;
  Cells counts;  ///< TriadCounts

  struct Scratch {
    u32* mark;
    Counters<27> triangles;  ///< By counter_of().
  };

  NN_INLINE u32 lanes() const { return warp_lanes; }

  NN_INLINE Scratch scratch(Arena& arena) const {
    return {arena.fast<u32>(marks_for(ranked.rows)), Counters<27>(arena)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Scratch& s) const {
    const RankedRows rows = ranked[parts.graph(item)];
    auto& result = counts.as<TriadCounts>(parts.graph(item));
    const Stride nodes{parts.part(item), parts.count, ranked.rows.nodes};
    s.triangles.clear(team);
    const auto count = [&](u32 uv, u32 vw, u32 uw) {
      s.triangles.add(team, counter_of(rows.link[uv], rows.link[vw], rows.link[uw]), 1);
    };
    for_lowest_corners(
        team, rows, nodes, s.mark, [&](u32 u) { triangles_by_pairs(team, rows, u, count); },
        [&](u32 u) { return triangles_by_marks(team, rows, u, s.mark, count); });
    s.triangles.report(team, result.closed, [](u32 i) { return class_of(i); });
    count_pairs(team, rows, nodes, result);
  }

 private:
  /// A triangle's three links, each from 1 to 3, as digits in base 3.
  NN_INLINE static u32 counter_of(u32 uv, u32 vw, u32 uw) {
    return 9 * (uv - 1) + 3 * (vw - 1) + (uw - 1);
  }

  NN_INLINE static u32 class_of(u32 counter) {
    return u32(closed_triad(counter / 9 + 1, counter / 3 % 3 + 1, reversed(counter % 3 + 1)));
  }

  template <class Team>
  NN_INLINE static void count_pairs(Team& team, const RankedRows& rows, Stride nodes,
                                    TriadCounts& result) {
    TriadCounts sum{};
    const auto length = [&](u32 i) { return rows.degree(nodes[i]); };
    for_rows(team, 0, nodes.size(), length, [&](auto crew, u32 i) {
      if (length(i) < 2) return;
      const LinkCounts at = count_links(crew, rows, nodes[i]);
      if (!leads(crew)) return;
      sum.out_out += pairs_of(at.out);
      sum.in_in += pairs_of(at.in);
      sum.out_in += u64{at.out} * at.in;
      sum.mutual_in += u64{at.mutual} * at.in;
      sum.mutual_out += u64{at.mutual} * at.out;
      sum.mutual_mutual += pairs_of(at.mutual);
    });
    report(team, result.out_out, sum.out_out);
    report(team, result.in_in, sum.in_in);
    report(team, result.out_in, sum.out_in);
    report(team, result.mutual_in, sum.mutual_in);
    report(team, result.mutual_out, sum.mutual_out);
    report(team, result.mutual_mutual, sum.mutual_mutual);
  }
};

}  // namespace nullnet
