// What a tile's sources add to each node's betweenness (Brandes 2001), given their distances.
//
// Where no paths tie, as with most real weights, a source's shortest paths are a tree, and a node
// gets the number of nodes below it. Otherwise Brandes's two sums are needed. They run in the order
// of distance, which differs from column to column. So a number is infinite until all of its terms
// are finite, and is found by sweeps like those for the distances, in the order of its row.
#pragma once

#include "kernels/measure/tiles.hpp"

namespace nullnet {

/// Paths tie if their lengths differ by less than this share.
inline constexpr double length_tolerance = 1e-10;

class WeightedBrandes {
 public:
  NN_INLINE WeightedBrandes(Arena& arena, u32 nodes, u32 entries)
      : paths_(arena.large<double>(u64{nodes} * tile_columns)),
        onward_(arena.large<double>(u64{nodes} * tile_columns)),
        trees_(arena.large<u32>(tree_words(nodes) * lesser(arena.lanes(), tile_columns))),
        passing_(arena.large<u64>(nodes)),
        chosen_(arena.large<u8>(entries)),
        before_(LengthRows::carve(arena, nodes, entries)),
        after_(LengthRows::carve(arena, nodes, entries)) {}

  /// The rows must be sorted, and the scores are over ordered pairs. False if some node's paths
  /// overflow, or all end in a step that adds nothing to their length. A barrier.
  template <class Team>
  NN_INLINE bool add_scores(Team& team, const TileSearch& search, const LengthRows& in,
                            const LengthRows& out, u32 first, Sum128* scores) const {
    const TileColumns<Team> columns{team};
    // Whether u is the node before v. A step must gain distance, or ties could make a cycle.
    const auto steps_to = [&](u32 v, u32 u, double length, u32 i) {
      const auto near = columns.load(search.distance, u, i);
      const auto far = columns.load(search.distance, v, i);
      return (near < far) & (near + length < far * (1 + length_tolerance));
    };
    return find_parents(team, search.distance, in, steps_to)
               ? add_trees(team, in.nodes, first, scores)
               : add_with_ties(team, search, in, out, first, steps_to, scores);
  }

 private:
  /// Four arrays, for the nodes and two more.
  NN_INLINE static u64 tree_words(u32 nodes) { return 4 * (u64{nodes} + 2); }

  /// Puts the node before each node into paths_: n for a root, and n + 1 for a node out of reach.
  /// False if there is a tie. A barrier.
  template <class Team, class StepsTo>
  NN_INLINE bool find_parents(Team& team, const double* distance, const LengthRows& in,
                              StepsTo steps_to) const {
    const TileColumns<Team> columns{team};
    const auto root = columns.all(in.nodes);
    // Each step to v adds its node and 2^34, which no single node reaches.
    constexpr double one_step = 0x1p34;
    bool tied = false;
    for (u32 v : each(columns, in.nodes)) {
      typename TileColumns<Team>::Vector sum[TileColumns<Team>::vectors]{};
      for (u32 e = in.start[v], end = in.end[v]; e < end; ++e) {
        const u32 u = in.to[e];
        const double length = in.length[e];
        for (u32 i = 0; i < columns.vectors; ++i) {
          sum[i] += steps_to(v, u, length, i) ? columns.all(one_step + u) : columns.all(0);
        }
      }
      tied = columns.any([&](u32 i) { return sum[i] >= 2 * one_step; });
      if (tied) break;
      for (u32 i = 0; i < columns.vectors; ++i) {
        const auto no_parent = columns.load(distance, v, i) < infinity() ? root : root + 1;
        columns.store(paths_, v, i, sum[i] == 0 ? no_parent : sum[i] - one_step);
      }
    }
    return !team.any(tied);
  }

  /// A lane takes a source, and peels its tree from the leaves.
  template <class Team>
  NN_INLINE bool add_trees(Team& team, u32 n, u32 first, Sum128* scores) const {
    fill(team, passing_, n, 0);
    team.sync();
    bool other_roots = false;
    for (u32 j : each(team, lesser(tile_columns, n - first))) {
      u32* parent = trees_ + team.lane() * tree_words(n);
      u32* children = parent + n + 2;  // That are not yet peeled.
      u32* below = children + n + 2;
      u32* leaves = below + n + 2;
      for (u32 v = 0; v < n + 2; ++v) children[v] = below[v] = 0;
      for (u32 v = 0; v < n; ++v) {
        parent[v] = static_cast<u32>(paths_[u64{v} * tile_columns + j]);
        ++children[parent[v]];
      }
      other_roots |= children[n] != 1;
      children[n] = children[n + 1] = none;
      u32 count = 0;
      for (u32 v = 0; v < n; ++v) {
        leaves[count] = v;
        count += u32{children[v] == 0};
      }
      for (u32 i = 0; i < count; ++i) {
        const u32 v = leaves[i];
        const u32 up = parent[v];
        below[up] += below[v] + 1;
        leaves[count] = up;
        count += u32{--children[up] == 0};
      }
      below[first + j] = 0;
      for (u32 v = 0; v < n; ++v) team.add(&passing_[v], u64{below[v]});
    }
    other_roots = team.any(other_roots);
    for (u32 v : each(team, n)) team.add_across(&scores[v].high, passing_[v]);
    return !other_roots;
  }

  template <class Team, class StepsTo>
  NN_INLINE bool add_with_ties(Team& team, const TileSearch& search, const LengthRows& in,
                               const LengthRows& out, u32 first, StepsTo steps_to,
                               Sum128* scores) const {
    using Vector = typename TileColumns<Team>::Vector;
    constexpr u32 vectors = TileColumns<Team>::vectors;
    const TileColumns<Team> columns{team};
    const u32 n = in.nodes;
    const auto steps_from = [&](u32 u, u32 v, double length, u32 i) {
      return steps_to(v, u, length, i);
    };
    const auto is_open = [&](const Vector* row) {
      return columns.any([&](u32 i) { return row[i] == infinity(); });
    };
    const auto add_steps = [&](const LengthRows& steps, auto is_step, const double* tile, u32 v,
                               Vector* sum) {
      for (u32 e = steps.start[v], end = steps.end[v]; e < end; ++e) {
        const u32 u = steps.to[e];
        const double length = steps.length[e];
        for (u32 i = 0; i < vectors; ++i) {
          const Vector term = columns.load(tile, u, i);
          sum[i] += is_step(v, u, length, i) ? term : columns.all(0);
        }
      }
    };
    choose_entries<true>(team, in, before_, chosen_, steps_to);
    choose_entries<true>(team, out, after_, chosen_, steps_from);

    search.clear(team, paths_, n);
    search.set_sources(team, paths_, n, first, 1);
    search.settle(team, paths_, after_, 0, [&](u32 v, Vector* row) {
      if (!is_open(row)) return;
      Vector sum[vectors]{};
      add_steps(before_, steps_to, paths_, v, sum);
      for (u32 i = 0; i < vectors; ++i) row[i] = row[i] == infinity() ? sum[i] : row[i];
    });

    // From here on paths_ holds the inverses of their numbers, or 1 for a node out of reach.
    bool uncountable = false;
    for (u32 v : each(columns, n)) {
      for (u32 i = 0; i < vectors; ++i) {
        const Vector paths = columns.load(paths_, v, i);
        const Vector distance = columns.load(search.distance, v, i);
        columns.store(paths_, v, i, 1.0 / (distance < infinity() ? paths : columns.all(1)));
      }
      uncountable |= columns.any([&](u32 i) {
        const Vector inverse = columns.load(paths_, v, i);
        return (inverse == 0) | (inverse == infinity());
      });
    }
    if (team.any(uncountable)) return false;

    // onward_ is (1 + dependency) / paths, which is 1 / paths plus the same of each next node.
    search.clear(team, onward_, n);
    search.settle(team, onward_, before_, 0, [&](u32 v, Vector* row) {
      if (!is_open(row)) return;
      for (u32 i = 0; i < vectors; ++i) row[i] = columns.load(paths_, v, i);
      add_steps(after_, steps_from, onward_, v, row);
    });
    if (team.stopped()) return false;
    for (u32 v : each(columns, n)) {
      for (u32 i = 0; i < vectors; ++i) {
        const Vector own = columns.load(paths_, v, i);
        columns.store(onward_, v, i, (columns.load(onward_, v, i) - own) / own);
      }
    }
    search.set_sources(team, onward_, n, first, 0);
    for (u32 v : each(team, n)) {
      add_128(team, scores[v], fixed_point(TileSearch::across(onward_ + u64{v} * tile_columns)));
    }
    return true;
  }

  double* paths_;
  double* onward_;
  u32* trees_;
  u64* passing_;  ///< The paths through each node, over the tile's trees.
  u8* chosen_;
  LengthRows before_, after_;  ///< The steps of shortest paths from any of the sources.
};

}  // namespace nullnet
