// Statistics of each node's neighbours, from sorted rows of lengths.
#pragma once

#include "kernels/core/crew.hpp"
#include "kernels/measure/tiles.hpp"

namespace nullnet {

/// The sum of the nodes' local efficiencies (Latora and Marchiori 2001), in the form of Wang et al.
/// (2017) for weights and of Rubinov and Sporns (2010) for arcs. A neighbour's tie is the sum of
/// 1 / length over its arcs to and from the node. Each ordered pair of neighbours adds the product
/// of their ties over their distance among the neighbours, and the sum is divided by what it would
/// be if all those lengths and distances were 1.
struct SumLocalEfficiency {
  BatchLengthRows rows;
  bool unit;  ///< Whether each arc's length is 1.
  Parts parts;
  Cells sum;  ///< A Sum128, in fixed point.

  struct Scratch {
    TileSearch search;
    u32* place;   ///< Of each node among the neighbours, or `none`.
    double* tie;  ///< By place, with zeros up to the end of a tile.
    LengthRows among;
    u64* links;  ///< By place: the places from which an arc comes.
  };

  NN_INLINE u32 lanes() const { return 4 * warp_lanes; }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = rows.first.nodes;
    return {{arena, n},
            arena.large<u32>(n),
            arena.large<double>(u64{n} + tile_columns),
            LengthRows::carve(arena, n, rows.capacity),
            arena.fast<u64>(64)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Scratch& s) const {
    const u32 graph = parts.graph(item);
    const LengthRows in = rows.in(graph);
    fill(team, s.place, in.nodes, none);
    team.sync();
    u128 total = 0;
    for (u32 v = parts.part(item); v < in.nodes; v += parts.count) {
      if (in.end[v] - in.start[v] < 2) continue;
      total += fixed_point(efficiency_at(team, in, rows.out(graph).length, v, s));
    }
    if (leads(team)) add_128(team, sum.as<Sum128>(graph), total);
  }

 private:
  /// Ends in a barrier.
  template <class Team>
  NN_INLINE double efficiency_at(Team& team, const LengthRows& in, const double* out_length, u32 v,
                                 const Scratch& s) const {
    const u32 start = in.start[v];
    const u32 k = in.end[v] - start;
    const u32* neighbour = in.to + start;
    u64 arcs = 0;
    u64 squares = 0;
    for (u32 j : each(team, k)) {
      const double inward = in.length[start + j];
      const double outward = out_length[start + j];
      const u64 both = u64{inward < infinity()} + u64{outward < infinity()};
      arcs += both;
      squares += both * both;
      s.place[neighbour[j]] = j;
      s.tie[j] = 1 / inward + 1 / outward;
    }
    fill(team, s.tie + k, tile_columns, 0);
    arcs = team.sum(arcs);
    squares = team.sum(squares);

    const double pairs = unit && k <= 64 ? sum_by_bits(team, in, neighbour, k, s)
                                         : sum_by_tiles(team, in, neighbour, k, s);
    for (u32 j : each(team, k)) s.place[neighbour[j]] = none;
    team.sync();
    return pairs == 0 ? 0 : pairs / double(arcs * arcs - squares);
  }

  /// The sum over the pairs of k neighbours. A barrier follows the last use of their places.
  template <class Team>
  NN_INLINE static double sum_by_tiles(Team& team, const LengthRows& in, const u32* neighbour,
                                       u32 k, const Scratch& s) {
    const TileColumns<Team> columns{team};
    LengthRows among = s.among;
    among.nodes = k;
    bool linked = false;
    for (u32 j : each(team, k)) {
      copy_row(in, neighbour[j], among, j, [&](u32 e) { return s.place[in.to[e]]; });
      linked |= among.end[j] != among.start[j];
    }
    if (!team.any(linked)) return 0;
    double pairs = 0;
    for (u32 first = 0; first < k && !team.stopped(); first += tile_columns) {
      s.search.find_distances(team, among, first);
      s.search.set_sources(team, s.search.distance, k, first, infinity());
      pairs += s.search.total(team, k, [&](u32 j, u32 i) {
        return columns.load(s.tie + first, 0, i) * s.tie[j] / columns.load(s.search.distance, j, i);
      });
    }
    return pairs;
  }

  /// The same if all lengths are 1 and a word has a bit for each neighbour: a lane searches breadth
  /// first from each. Ties are 1 or 2, so the sum is below 2^14 and has room for 48 more bits.
  template <class Team>
  NN_INLINE static double sum_by_bits(Team& team, const LengthRows& in, const u32* neighbour, u32 k,
                                      const Scratch& s) {
    u64 mutual = 0;
    for (u32 j : each(team, k)) {
      u64 links = 0;
      for (u32 e = in.start[neighbour[j]], end = in.end[neighbour[j]]; e < end; ++e) {
        const u32 place = s.place[in.to[e]];
        links |= (u64{place != none} & u64{in.length[e] < 2}) << place % 64;
      }
      s.links[j] = links;
      mutual |= u64{s.tie[j] > 1} << j;
    }
    mutual = team.sum(mutual);
    const u64 all = ~u64{0} >> (64 - k);
    u64 pairs = 0;
    for (u32 j : each(team, k)) {
      double reached = 0;
      u64 seen = u64{1} << j;
      u64 level = s.links[j];
      for (double distance = 1; level != 0; ++distance) {
        reached += (count_bits(level) + count_bits(level & mutual)) / distance;
        seen |= level;
        u64 next = 0;
        for (; level != 0 && seen != all; level &= level - 1) next |= s.links[lowest_bit(level)];
        level = next & ~seen;
      }
      pairs += static_cast<i64>(reached * s.tie[j] * 0x1p48);
    }
    return double(i64(team.sum(pairs))) * 0x1p-48;
  }
};

/// The sum of the pairs' shares in the weighted NODF of a bipartite graph (Almeida-Neto and Ulrich
/// 2011), from rows whose lengths are the weights. A pair's share is the part of the smaller
/// degree's edges for which the node of larger degree has a heavier edge to the same neighbour.
struct SumNestedness {
  BatchLengthRows rows;
  Cells sum;  ///< A Sum128, in fixed point.

  NN_INLINE u32 lanes() const { return lanes_for(rows.capacity); }
  NN_INLINE u32* scratch(Arena& arena) const { return arena.large<u32>(rows.capacity); }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, u32* degree_at) const {
    const LengthRows in = rows.in(graph);
    const auto degree = [&](u32 v) { return in.end[v] - in.start[v]; };
    for_rows(team, 0, in.nodes, degree, [&](auto crew, u32 v) {
      for (u32 e : each(crew, in.start[v], in.end[v])) degree_at[e] = degree(in.to[e]);
    });
    team.sync();
    u128 shares = 0;
    for_rows(team, 0, in.nodes, degree, [&](auto crew, u32 v) {
      for (u32 e : each(crew, in.start[v], in.end[v])) {
        u32 above = 0;
        for (u32 f = in.start[v]; f < in.end[v]; ++f) {
          above += u32{degree_at[f] > degree_at[e]} & u32{in.length[f] > in.length[e]};
        }
        shares += fixed_point(double(above) / degree_at[e]);
      }
    });
    report(team, sum.as<Sum128>(graph), shares);
  }
};

}  // namespace nullnet
