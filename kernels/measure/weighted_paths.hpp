// Shortest paths by length between all pairs, a tile of sources at a time: the sums of distances
// and of their inverses, and each node's betweenness (Brandes 2001).
//
// Brandes's two sums run in the order of distance, which differs from column to column. Here a
// number is infinite until all of its terms are finite, so each is found once, by sweeps like those
// for the distances, and adds its terms in the order of the row.
#pragma once

#include "kernels/measure/tiles.hpp"

namespace nullnet {

/// Paths tie if their lengths differ by less than this share.
inline constexpr double length_tolerance = 1e-10;

/// Over the pairs of a tile's source and another node that it reaches.
struct TileSums {
  double pairs, lengths, inverse_lengths;
  u64 uncountable;  ///< Whether some node's paths overflow, or end in a step that adds no length.
};

struct SumWeightedPaths {
  BatchLengthRows rows;
  Parts parts;
  u32 first_tile, last_tile;
  /// Afterwards, drop the edges that are longer than a way through one of the sources, which in a
  /// connectome are most. For one tile of an undirected graph.
  bool prune;
  bool inverses;  ///< Whether inverse_lengths is wanted.
  Cells sums;     ///< TileSums for each tile.
  Cells scores;  ///< Optional, for sorted rows: each node's betweenness over ordered pairs, a Wide.

  struct Scratch {
    TileSearch search;
    u8* chosen;  ///< For each entry.
    double* paths;
    double* onward;
    LengthRows before, after;  ///< The steps of shortest paths from any of the sources.
  };

  NN_INLINE u32 lanes() const { return lanes_for(u64{tile_columns} * rows.first.nodes); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = scores ? rows.first.nodes : 0;
    const u32 entries = scores ? rows.capacity : 0;
    return {{arena, rows.first.nodes},
            arena.large<u8>(rows.capacity),
            arena.large<double>(u64{n} * tile_columns),
            arena.large<double>(u64{n} * tile_columns),
            LengthRows::carve(arena, n, entries),
            LengthRows::carve(arena, n, entries)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Scratch& s) const {
    const Columns<Team> columns{team};
    const u32 graph = parts.graph(item);
    const LengthRows in = rows.in(graph);
    const auto distance = [&](u32 v, u32 i) { return columns.load(s.search.distance, v, i); };
    const auto zero = columns.all(0);
    for (u32 tile = first_tile + parts.part(item); tile < last_tile; tile += parts.count) {
      if (team.stopped()) return;
      const u32 first = tile * tile_columns;
      s.search.find_distances(team, in, first);
      if (prune) {
        // The margin is far beyond both rounding and the tolerance for ties.
        choose<false>(team, in, in, s.chosen, [&](u32 v, u32 u, double length, u32 i) {
          return distance(v, i) + distance(u, i) < length * 0.999;
        });
      }
      TileSums found{};
      if (scores) found.uncountable = add_scores(team, graph, first, s);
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
  /// Copies the entries for which it is `Wanted` that test(node, neighbour, length, i) holds in
  /// some column. Ends in a barrier.
  template <bool Wanted, class Team, class Test>
  NN_INLINE static void choose(Team& team, const LengthRows& from, const LengthRows& into,
                               u8* chosen, Test test) {
    const Columns<Team> columns{team};
    for (u32 v : each(columns, from.nodes)) {
      for (u32 e = from.start[v], end = from.end[v]; e < end; ++e) {
        const u32 u = from.to[e];
        const double length = from.length[e];
        const bool holds = columns.any_in_row([&](u32 i) { return test(v, u, length, i); });
        if (columns.column() == 0) chosen[e] = holds == Wanted;
      }
    }
    team.sync();
    for (u32 v : each(team, from.nodes)) {
      copy_row(from, v, into, v, [&](u32 e) { return from.to[e] | (chosen[e] - 1U); });
    }
    team.sync();
  }

  /// Returns TileSums::uncountable. A barrier.
  template <class Team>
  NN_INLINE bool add_scores(Team& team, u32 graph, u32 first, const Scratch& s) const {
    using Vector = typename Columns<Team>::Vector;
    constexpr u32 vectors = Columns<Team>::vectors;
    const Columns<Team> columns{team};
    const u32 n = rows.first.nodes;
    const Vector zero = columns.all(0);
    const auto distance = [&](u32 v, u32 i) { return columns.load(s.search.distance, v, i); };
    // A step must gain distance, or ties could make a cycle.
    const auto steps_to = [&](u32 v, u32 u, double length, u32 i) {
      const Vector near = distance(u, i);
      const Vector far = distance(v, i);
      return (near < far) & (near + length < far * (1 + length_tolerance));
    };
    const auto steps_from = [&](u32 u, u32 v, double length, u32 i) {
      return steps_to(v, u, length, i);
    };
    const auto add_steps = [&](const LengthRows& steps, auto is_step, const double* tile, u32 v,
                               Vector* sum) {
      for (u32 e = steps.start[v], end = steps.end[v]; e < end; ++e) {
        const u32 u = steps.to[e];
        const double length = steps.length[e];
        for (u32 i = 0; i < vectors; ++i) {
          const Vector term = columns.load(tile, u, i);
          sum[i] += is_step(v, u, length, i) ? term : zero;
        }
      }
    };
    choose<true>(team, rows.in(graph), s.before, s.chosen, steps_to);
    choose<true>(team, rows.out(graph), s.after, s.chosen, steps_from);

    s.search.clear(team, s.paths, n);
    s.search.set_sources(team, s.paths, n, first, 1);
    s.search.settle(team, s.paths, s.after, [&](u32 v, Vector* row) {
      if (!columns.any([&](u32 i) { return row[i] == infinity(); })) return;
      Vector sum[vectors]{};
      add_steps(s.before, steps_to, s.paths, v, sum);
      for (u32 i = 0; i < vectors; ++i) row[i] = row[i] == infinity() ? sum[i] : row[i];
    });

    // From here on `paths` holds the inverses of their numbers, or 1 for a node out of reach.
    bool uncountable = false;
    for (u32 v : each(columns, n)) {
      for (u32 i = 0; i < vectors; ++i) {
        const Vector paths = columns.load(s.paths, v, i);
        columns.store(s.paths, v, i, 1.0 / (distance(v, i) < infinity() ? paths : columns.all(1)));
      }
      uncountable |= columns.any([&](u32 i) {
        const Vector inverse = columns.load(s.paths, v, i);
        return (inverse == 0) | (inverse == infinity());
      });
    }
    if (team.any(uncountable)) return true;

    // `onward` is (1 + dependency) / paths, which is 1 / paths plus the same of each next node.
    s.search.clear(team, s.onward, n);
    s.search.settle(team, s.onward, s.before, [&](u32 v, Vector* row) {
      if (!columns.any([&](u32 i) { return row[i] == infinity(); })) return;
      for (u32 i = 0; i < vectors; ++i) row[i] = columns.load(s.paths, v, i);
      add_steps(s.after, steps_from, s.onward, v, row);
    });
    if (team.stopped()) return true;
    for (u32 v : each(columns, n)) {
      for (u32 i = 0; i < vectors; ++i) {
        const Vector own = columns.load(s.paths, v, i);
        columns.store(s.onward, v, i, (columns.load(s.onward, v, i) - own) / own);
      }
    }
    s.search.set_sources(team, s.onward, n, first, 0);
    for (u32 v : each(team, n)) {
      add_wide(team, (&scores.as<Wide>(graph))[v],
               fixed_point(TileSearch::across(s.onward + u64{v} * tile_columns)));
    }
    return false;
  }
};

}  // namespace nullnet
