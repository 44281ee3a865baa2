// The triangles at each node and on each edge, and the 4-cycles and 4-cliques, on ranked rows.
//
// A clique is found from its lowest node and a cycle from its highest. With SumSubgraphs these give
// all six four-node motifs by formula (Pinar, Seshadhri and Vishal 2017).
#pragma once

#include "kernels/core/exact_sum.hpp"
#include "kernels/measure/triangles.hpp"

namespace nullnet {

/// Subgraphs that need not be induced.
struct SubgraphCounts {
  u64 corners;  ///< Three for each triangle.
  u64 wedges;
  Sum128 clustering;  ///< The sum of the local coefficients, in fixed point.
  Sum128 stars_thrice;
  Sum128 walks;  ///< Three edges in a row: paths, and each triangle three times.
  Sum128 paws;
  Sum128 diamonds;
  u64 cycles;
  u64 cliques;
};

/// Counts of triangles, which start as zeros.
struct TriangleCounts {
  u32* at_nodes;
  /// Only for four-node motifs. Laid out like the rows; an edge counts in its lower node's row.
  u32* on_edges;

  NN_INLINE bool four_nodes() const { return on_edges != nullptr; }

  NN_INLINE TriangleCounts of(u32 graph, const BatchRows& rows) const {
    return {at_nodes + u64{graph} * rows.nodes,
            four_nodes() ? on_edges + u64{graph} * rows.capacity : nullptr};
  }
};

struct FindSubgraphs {
  BatchRankedRows ranked;
  Parts parts;
  TriangleCounts triangles;
  Cells counts;  ///< SubgraphCounts

  struct Scratch {
    u32* mark;  ///< Zero between nodes.
    u32* reached;
    u64* linked;  ///< A bit matrix of the links among the nodes above one node.
  };

  NN_INLINE u32 lanes() const { return warp_lanes; }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = ranked.rows.nodes;
    const u64 most = triangles.four_nodes() ? lesser(n, root_above(ranked.rows.capacity)) : 0;
    return {arena.fast<u32>(triangles.four_nodes() ? n : marks_for(ranked.rows)),
            arena.large<u32>(triangles.four_nodes() ? n + 1 : 0),
            arena.large<u64>(most * divide_up<u64>(most, 64))};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Scratch& s) const {
    const u32 graph = parts.graph(item);
    RankedRows rows = ranked[graph];
    TriangleCounts tally = triangles.of(graph, ranked.rows);
    const Stride nodes{parts.part(item), parts.count, ranked.rows.nodes};
    u64 cliques = 0;
    for_lowest_corners(
        team, rows, nodes, s.mark, [&](u32 u) { cliques += count_by_pairs(team, rows, u, tally); },
        [&](u32 u) {
          if (!tally.four_nodes()) return count_by_marks<false>(team, rows, u, s.mark, tally);
          const u32 found = count_by_marks<true>(team, rows, u, s.mark, tally);
          if (found >= 3) cliques += cliques_from(team, rows, u, s);
          return found;
        });
    if (!tally.four_nodes() || team.stopped()) return;

    fill(team, s.mark, ranked.rows.nodes, 0);
    u64 cycles = 0;
    Tail<Team, 0> tail(team);
    for (u32 u : nodes) {
      if (rows.degree(u) < 2) break;
      if (rows.degree(u) - rows.above(u) >= 2) cycles += cycles_from(team, rows, u, s, tail);
    }
    report(team, counts.as<SubgraphCounts>(graph).cycles, cycles);
    report(team, counts.as<SubgraphCounts>(graph).cliques, cliques);
  }

 private:
  /// Of an 8 by 8 bit matrix.
  NN_INLINE static u8 row_of(u64 matrix, u32 row) { return matrix >> row * few_above; }

  /// Returns the cliques whose lowest node is u, if four-node motifs are wanted.
  template <class Team>
  NN_INLINE static u32 count_by_pairs(Team& team, RankedRows rows, u32 u, TriangleCounts tally) {
    u64 linked = 0;  // A bit matrix of the links among the nodes above u.
    triangles_by_pairs(team, rows, u, [&](u32 uv, u32 vw, u32 uw) {
      team.add_across(&tally.at_nodes[u], 1U);
      team.add_across(&tally.at_nodes[rows.to[uv]], 1U);
      team.add_across(&tally.at_nodes[rows.to[uw]], 1U);
      if (!tally.four_nodes()) return;
      team.add_across(&tally.on_edges[uv], 1U);
      team.add_across(&tally.on_edges[vw], 1U);
      team.add_across(&tally.on_edges[uw], 1U);
      linked |= u64{1} << ((uv - rows.start[u]) * few_above + uw - rows.start[u]);
    });
    u32 cliques = 0;
    for (u64 bits = linked; bits != 0; bits &= bits - 1) {
      const u32 bit = lowest_bit(bits);
      cliques += count_bits(row_of(linked, bit / few_above) & row_of(linked, bit % few_above));
    }
    return cliques;
  }

  /// triangles_by_marks() without a branch on each wedge: a mark is one more than the triangles
  /// found so far on the edge from u to its node.
  template <bool OnEdges, class Team>
  NN_INLINE static u32 count_by_marks(Team& team, RankedRows rows, u32 u, u32* mark,
                                      TriangleCounts tally) {
    const u32 first = rows.start[u];
    const u32 last = rows.split[u];
    for (u32 uw : each(team, first, last)) mark[rows.to[uw]] = 1;
    team.sync();
    const auto length = [&](u32 uv) { return rows.above(rows.to[uv]); };
    for_rows(team, first, last, length, [&](auto crew, u32 uv) {
      const u32 v = rows.to[uv];
      u32 found = 0;
      for (u32 vw : each(crew, rows.start[v], rows.split[v])) {
        const bool closes = team.load(&mark[rows.to[vw]]) != 0;
        team.count_if(&mark[rows.to[vw]], closes);
        if constexpr (OnEdges) team.count_across_if(&tally.on_edges[vw], closes);
        found += closes;
      }
      if (Team::solo || found != 0) team.add(&mark[v], found);
    });
    team.sync();
    u32 twice = 0;
    for (u32 uw : each(team, first, last)) {
      const u32 found = mark[rows.to[uw]] - 1;
      mark[rows.to[uw]] = 0;
      twice += found;
      if (found == 0) continue;
      team.add_across(&tally.at_nodes[rows.to[uw]], found);
      if constexpr (OnEdges) team.add_across(&tally.on_edges[uw], found);
    }
    const u32 found = team.sum(twice) / 2;
    if (leads(team)) team.add_across(&tally.at_nodes[u], found);
    return found;
  }

  /// This lane's share of the triangles among the nodes above u.
  template <class Team>
  NN_BODY static u64 cliques_from(Team& team, const RankedRows& rows, u32 u, const Scratch& s) {
    const u32 first = rows.start[u];
    const u32 words = divide_up(rows.above(u), 64U);
    fill(team, s.linked, rows.above(u) * words, 0);
    triangles_by_marks(team, rows, u, s.mark, [&](u32 uv, u32, u32 uw) {
      team.bit_or(&s.linked[(uv - first) * words + (uw - first) / 64], u64{1} << (uw - first) % 64);
    });
    u64 cliques = 0;
    for (u32 v : each(team, rows.above(u))) {
      const u64* of_v = s.linked + v * words;
      for (u32 word = 0; word < words; ++word) {
        for (u64 bits = of_v[word]; bits != 0; bits &= bits - 1) {
          const u64* of_w = s.linked + (64 * word + lowest_bit(bits)) * words;
          for (u32 i = 0; i < words; ++i) cliques += count_bits(of_v[i] & of_w[i]);
        }
      }
    }
    team.sync();
    return cliques;
  }

  /// This lane's share of the pairs of two-step walks that go down from u and meet again.
  template <class Team>
  NN_INLINE static u64 cycles_from(Team& team, const RankedRows& rows, u32 u, const Scratch& s,
                                   Tail<Team, 0>& tail) {
    u64 cycles = 0;
    const auto length = [&](u32 uv) { return rows.degree(rows.to[uv]); };
    for_rows(team, rows.split[u], rows.start[u + 1], length, [&](auto crew, u32 uv) {
      const u32 v = rows.to[uv];
      for (u32 vw : each(crew, rows.start[v], rows.start[v + 1])) {
        const u32 w = rows.to[vw];
        const u32 earlier = team.add(&s.mark[w], u32{w > u});
        cycles += earlier;
        tail.push_if((earlier == 0) & (w > u), s.reached, w);
      }
    });
    const u32 reached = tail.settle();
    tail.restart();
    for (u32 i : each(team, reached)) s.mark[s.reached[i]] = 0;
    team.sync();
    return cycles;
  }
};

}  // namespace nullnet
