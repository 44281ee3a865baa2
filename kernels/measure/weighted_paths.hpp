// Shortest paths by length between all pairs, a tile of sources at a time: the sums of distances
// and of their inverses, and each node's betweenness.
//
// On an undirected graph of a connectome's size, one team takes the tiles in turn, and each helps
// the later ones. Its columns are their first rows, so fewer rows are left, with shorter chains
// between them. And it shows which edges are longer than a way through one of its sources: those
// are on no shortest path, and are dropped from the rows.
#pragma once

#include "kernels/measure/weighted_brandes.hpp"

namespace nullnet {

/// Over the pairs of a tile's source and another node that it reaches.
struct TileSums {
  double pairs, lengths, inverse_lengths;
  u64 uncountable;  ///< Whether WeightedBrandes failed.
};

struct SumWeightedPaths {
  BatchLengthRows rows;
  Parts parts;    ///< At most most_parts().
  bool inverses;  ///< Whether inverse_lengths is wanted.
  Cells sums;     ///< TileSums for each tile.
  Cells
      scores;  ///< Optional, for sorted rows: each node's betweenness over ordered pairs, a Sum128.

  struct Scratch {
    TileSearch search;
    WeightedBrandes brandes;
    double* earlier;  ///< The tiles so far.
    u8* chosen;
  };

  NN_INLINE u32 tiles() const { return divide_up(rows.first.nodes, tile_columns); }
  /// Up to 32 MB of distances. Rounding depends on this, so it must not depend on the device.
  NN_INLINE bool in_turn() const { return !rows.directed() && rows.first.nodes <= 2048; }
  NN_INLINE u32 most_parts() const { return in_turn() ? 1 : tiles(); }
  NN_INLINE u32 lanes() const { return lanes_for(u64{tile_columns} * rows.first.nodes); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = rows.first.nodes;
    return {{arena, n},
            {arena, scores ? n : 0, scores ? rows.capacity : 0},
            arena.large<double>(in_turn() ? u64{tiles()} * n * tile_columns : 0),
            arena.large<u8>(in_turn() ? rows.capacity : 0)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Scratch& s) const {
    const TileColumns<Team> columns{team};
    const u32 graph = parts.graph(item);
    const LengthRows in = rows.in(graph);
    const auto distance = [&](u32 v, u32 i) { return columns.load(s.search.distance, v, i); };
    const auto zero = columns.all(0);
    for (u32 tile = parts.part(item); tile < tiles() && !team.stopped(); tile += parts.count) {
      const u32 first = tile * tile_columns;
      if (in_turn()) copy_known_rows(team, first, s);
      s.search.find_distances(team, in, first, in_turn() ? first : 0);
      if (in_turn()) help_later_tiles(team, in, tile, s);
      TileSums found{};
      if (scores) {
        found.uncountable = !s.brandes.add_scores(team, s.search, in, rows.out(graph), first,
                                                  &scores.as<Sum128>(graph));
      }
      s.search.set_sources(team, s.search.distance, in.nodes, first, infinity());
      found.pairs = s.search.total(team, in.nodes, [&](u32 v, u32 i) {
        return distance(v, i) < infinity() ? columns.all(1) : zero;
      });
      found.lengths = s.search.total(team, in.nodes, [&](u32 v, u32 i) {
        const auto d = distance(v, i);
        return d < infinity() ? d : zero;
      });
      if (inverses) {
        found.inverse_lengths =
            s.search.total(team, in.nodes, [&](u32 v, u32 i) { return 1.0 / distance(v, i); });
      }
      if (leads(team)) (&sums.as<TileSums>(graph))[tile] = found;
    }
  }

 private:
  /// No barrier follows.
  template <class Team>
  NN_INLINE void copy_known_rows(Team& team, u32 first, const Scratch& s) const {
    const TileColumns<Team> columns{team};
    const u32 n = rows.first.nodes;
    for (u32 v : each(columns, first)) {
      const double* column =
          s.earlier + (v / tile_columns * n + first) * tile_columns + v % tile_columns;
      double* row = s.search.distance + u64{v} * tile_columns;
      for (u32 j = columns.column(); j < tile_columns; j += columns.lanes) {
        row[j] = j < n - first ? column[u64{j} * tile_columns] : infinity();
      }
    }
  }

  template <class Team>
  NN_INLINE void help_later_tiles(Team& team, const LengthRows& in, u32 tile,
                                  const Scratch& s) const {
    const TileColumns<Team> columns{team};
    const auto distance = [&](u32 v, u32 i) { return columns.load(s.search.distance, v, i); };
    for (u32 v : each(columns, (tile + 1) * tile_columns, in.nodes)) {
      for (u32 i = 0; i < columns.vectors; ++i) {
        columns.store(s.earlier, tile * in.nodes + v, i, distance(v, i));
      }
    }
    // Looking for detours costs a sweep, and pays while many tiles are still to come. The margin
    // is far beyond both rounding and the tolerance for ties.
    if (6 * (tile + 1) > tiles()) return;
    choose_entries<false>(team, in, in, s.chosen, [&](u32 v, u32 u, double length, u32 i) {
      return distance(v, i) + distance(u, i) < length * 0.999;
    });
  }
};

}  // namespace nullnet
