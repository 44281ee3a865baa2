// Sums over the triangles of a weighted graph: the mean clustering of Onnela, Saramaki, Kertesz and
// Kaski (2005), which for arcs is Fagiolo's (2007), that of Barrat, Barthelemy, Pastor-Satorras and
// Vespignani (2004), and the triangles with each number of negative edges. For the last two, a pair
// of opposite arcs is one edge with the sum of their weights.
//
// A mean over nodes is a sum over triangles, if each corner's term is divided by that node's
// denominator. So lanes add up in fixed point, and nothing is tallied at the nodes.
#pragma once

#include "kernels/measure/triangles.hpp"
#include "kernels/measure/weights.hpp"

namespace nullnet {

struct TriangleWeights {
  /// A triangle adds at most 1 for each corner, which leaves a signed word 61 bits.
  static constexpr double one = 0x1p61;

  Sum128 onnela, barrat;  ///< Over the nodes, in units of 1 / one.
  u64 by_negatives[4];
};

struct WeighTriangles {
  Graphs graphs;
  const double* weights;
  BatchDegrees degrees;
  BatchRankedRows ranked;
  bool onnela, barrat, signs;  ///< Which sums are wanted.
  Cells sums;                  ///< TriangleWeights

  struct Scratch {
    u32* rank;
    u32* mark;
    double* onnela_share;  ///< By rank: one over the node's denominator.
    double* barrat_share;
    Sum128* strength;
    double* slot_root;  ///< The cube root of each weight over the largest.
    double* root;       ///< By entry of the rows.
    double* weight;
  };

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = graphs.nodes;
    const u32 entries = ranked.rows.capacity;
    return {arena.large<u32>(n),          arena.fast<u32>(marks_for(ranked.rows)),
            arena.large<double>(n),       arena.large<double>(n),
            arena.large<Sum128>(n),       arena.large<double>(graphs.capacity),
            arena.large<double>(entries), arena.large<double>(entries)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const RankedRows rows = ranked[graph];
    prepare(team, graph, rows, s);
    u128 onnela_sum = 0;
    u128 barrat_sum = 0;
    u64 by_negatives[4]{};
    const auto from = [&](u32 u) {
      return [&, u](u32 uv, u32 vw, u32 uw) {
        const u32 v = rows.to[uv];
        const u32 w = rows.to[uw];
        // Ranks break ties arbitrarily, so no rounding may depend on which corner is which.
        if (onnela) {
          onnela_sum += fixed(s.root[uv] * s.root[uw] * (s.root[vw] * s.onnela_share[u])) +
                        fixed(s.root[uv] * s.root[vw] * (s.root[uw] * s.onnela_share[v])) +
                        fixed(s.root[uw] * s.root[vw] * (s.root[uv] * s.onnela_share[w]));
        }
        if (!barrat && !signs) return;
        const double a = s.weight[uv];
        const double b = s.weight[vw];
        const double c = s.weight[uw];
        if (barrat) {
          barrat_sum += fixed((a + c) * s.barrat_share[u]) + fixed((a + b) * s.barrat_share[v]) +
                        fixed((b + c) * s.barrat_share[w]);
        }
        if (signs && a != 0 && b != 0 && c != 0) {
          const u32 negatives = u32{a < 0} + u32{b < 0} + u32{c < 0};
          for (u32 k = 0; k < 4; ++k) by_negatives[k] += u32{k == negatives};
        }
      };
    };
    for_lowest_corners(
        team, rows, Stride{0, 1, graphs.nodes}, s.mark,
        [&](u32 u) { triangles_by_pairs(team, rows, u, from(u)); },
        [&](u32 u) { return triangles_by_marks(team, rows, u, s.mark, from(u)); });
    auto& result = sums.as<TriangleWeights>(graph);
    report(team, result.onnela, onnela_sum);
    report(team, result.barrat, barrat_sum);
    for (u32 k = 0; k < 4; ++k) report(team, result.by_negatives[k], by_negatives[k]);
  }

 private:
  /// The shares have the factor TriangleWeights::one in them.
  NN_INLINE static u64 fixed(double term) { return static_cast<i64>(term); }

  /// Ends in a barrier.
  template <class Team>
  NN_INLINE void prepare(Team& team, u32 graph, const RankedRows& rows, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    const double* weight = weights + u64{graph} * graphs.capacity;
    const double largest = largest_weight(team, weight, list.size);
    const WeightScale scale(largest);
    if (barrat) sum_strengths(team, list, weight, scale, s.strength);
    if (onnela) {
      for (u32 e : each(team, list.size)) s.slot_root[e] = cube_root(weight[e] / largest);
    }
    for (u32 r : each(team, list.nodes)) {
      const u32 v = rows.node[r];
      const double k = rows.degree(r);
      double pairs = k * (k - 1) / 2;
      if (graphs.directed()) {
        const double arcs = degrees[graph].tail[v] + degrees[graph].head[v];
        pairs = arcs * (arcs - 1) - 2 * (arcs - k);
      }
      const double strength = barrat ? scale.real(s.strength[v]) : 0;
      s.rank[v] = r;
      s.onnela_share[r] = k < 2 ? 0 : TriangleWeights::one / pairs;
      s.barrat_share[r] = k < 2 || strength == 0 ? 0 : TriangleWeights::one / (strength * (k - 1));
    }
    fill(team, s.root, rows.start[list.nodes], 0);
    fill(team, s.weight, rows.start[list.nodes], 0);
    team.sync();

    // Opposite arcs share an entry, so those that point up wait for a second round.
    for (u32 round = 0; round <= u32{graphs.directed()}; ++round) {
      for (u32 e : each(team, list.size)) {
        const u32 source = s.rank[list.edges[e].source];
        const u32 target = s.rank[list.edges[e].target];
        if (graphs.directed() && u32{target < source} != round) continue;
        const u32 lower = greater(source, target);
        const u32 entry =
            team.search(rows.to, rows.start[lower], rows.split[lower], lesser(source, target));
        s.weight[entry] += weight[e];
        if (onnela) s.root[entry] += s.slot_root[e];
      }
      team.sync();
    }
  }
};

}  // namespace nullnet
