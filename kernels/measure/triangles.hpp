// The triangles of ranked rows, each found from its lowest node (Chiba and Nishizeki 1985), so that
// no step loops over the pairs of a hub's neighbours. Most nodes have few neighbours above them,
// and one lane tries their pairs; the team takes the other nodes together, and marks neighbours.
#pragma once

#include "kernels/core/crew.hpp"
#include "kernels/measure/ranked_rows.hpp"

namespace nullnet {

inline constexpr u32 few_above = 8;

/// How many marks the functions below use. They mark only nodes above one with more than few_above
/// neighbours, and each of those has as many entries in the rows.
NN_INLINE u32 marks_for(const BatchRows& rows) {
  return lesser(rows.nodes, rows.capacity / (few_above + 1));
}

/// Calls visit(uv, vw, uw) with the row entries of each triangle whose lowest node is u and whose
/// highest is w. For one lane.
template <class Team, class Visit>
NN_INLINE void triangles_by_pairs(Team& team, const RankedRows& rows, u32 u, Visit visit) {
  const u32 first = rows.start[u];
  const u32 last = rows.split[u];
  for (u32 i = first + 1; i < last; ++i) {
    for (u32 j = first; j < i; ++j) {
      const u32 w = lesser(rows.to[i], rows.to[j]);
      const u32 v = rows.to[i] ^ rows.to[j] ^ w;
      const u32 vw = team.search(rows.to, rows.start[v], rows.split[v], w);
      if (vw != none) visit(rows.to[i] == v ? i : j, vw, rows.to[i] == v ? j : i);
    }
  }
}

/// The same for the team, which gets their number. `mark` is zero before and after. A barrier.
template <class Team, class Visit>
NN_INLINE u32 triangles_by_marks(Team& team, const RankedRows& rows, u32 u, u32* mark,
                                 Visit visit) {
  const u32 first = rows.start[u];
  const u32 last = rows.split[u];
  for (u32 uw : each(team, first, last)) mark[rows.to[uw]] = uw + 1;
  team.sync();
  u32 found = 0;
  const auto length = [&](u32 uv) { return rows.above(rows.to[uv]); };
  for_rows(team, first, last, length, [&](auto crew, u32 uv) {
    const u32 v = rows.to[uv];
    for (u32 vw : each(crew, rows.start[v], rows.split[v])) {
      const u32 marked = mark[rows.to[vw]];
      if (marked == 0) continue;
      visit(uv, vw, marked - 1);
      ++found;
    }
  });
  found = team.sum(found);
  for (u32 uw : each(team, first, last)) mark[rows.to[uw]] = 0;
  team.sync();
  return found;
}

/// Calls few(u) on one lane for each of the nodes that has few above it. Then zeroes `mark` and
/// calls many(u), which returns its triangles, on all lanes for each of the others. Ends in a
/// barrier.
template <class Team, class Few, class Many>
NN_INLINE void for_lowest_corners(Team& team, const RankedRows& rows, Stride nodes, u32* mark,
                                  Few few, Many many) {
  u32 end = 0;
  for (u32 i : each(team, nodes.size())) {
    if (rows.degree(nodes[i]) < 2) break;
    if (rows.above(nodes[i]) > few_above) {
      end = i + 1;
    } else {
      few(nodes[i]);
    }
  }
  end = team.max(end);
  if (end == 0) return;
  fill(team, mark, nodes[end - 1], 0);
  const auto has_many = [&](u32 i) { return rows.above(nodes[i]) > few_above; };
  for (u32 i = 0; (i = find_first(team, i, end, has_many)) != none; ++i) {
    if (many(nodes[i]) > 1000 && team.stopped()) return;
  }
}

}  // namespace nullnet
