// Distances by length from 32 sources at once. A tile has a row for each node and a column for each
// source, and is multiplied by the graph's sparse matrix of lengths in min-plus algebra, in place,
// until it stays the same (Bellman 1958, with the alternating sweeps of Yen 1970).
//
// Rounded addition is monotone, so there is one fixed point, the one that Dijkstra's method finds.
// Lanes may therefore read rows that others are improving: any order ends in the same bits.
#pragma once

#include <type_traits>

#include "kernels/measure/length_rows.hpp"

namespace nullnet {

inline constexpr u32 tile_columns = warp_lanes;

template <class Team, bool Solo = Team::solo>
struct VectorOf {
  using Type = double;
};

template <class Team>
struct VectorOf<Team, true> {
  using Type = std::remove_cvref_t<decltype(Team::packs().all(0).part[0])>;
};

/// A lane's share of a tile's row: all of it on a CPU, in `vectors` registers, and one number on a
/// GPU, where a warp takes a row. As a group for each(), it gives each warp its own rows.
template <class Team>
struct TileColumns {
  using Vector = typename VectorOf<Team>::Type;
  static constexpr u32 lanes = Team::solo ? 1 : tile_columns;
  static constexpr u32 width = sizeof(Vector) / sizeof(double);
  static constexpr u32 vectors = tile_columns / lanes / width;

  Team& team;

  NN_INLINE u32 lane() const { return team.lane() / lanes; }
  NN_INLINE u32 size() const { return team.size() / lanes; }
  NN_INLINE u32 column() const { return team.lane() % lanes; }
  NN_INLINE static Vector all(double x) { return x - Vector{}; }

  NN_INLINE Vector load(const double* tile, u64 row, u32 i) const {
    return team.load(reinterpret_cast<const Vector*>(tile + row * tile_columns + column()) + i);
  }
  NN_INLINE void store(double* tile, u64 row, u32 i, Vector x) const {
    team.store(reinterpret_cast<Vector*>(tile + row * tile_columns + column()) + i, x);
  }

  /// Whether test(i), a comparison of vectors, holds for any of this lane's numbers.
  template <class Test>
  NN_INLINE static bool any(Test test) {
    auto found = test(0);
    if constexpr (Team::solo) {
      for (u32 i = 1; i < vectors; ++i) found |= test(i);
      for (u32 i = 1; i < width; ++i) found[0] |= found[i];
      return found[0] != 0;
    } else {
      return found;
    }
  }

  /// The same for the whole row, whose lanes must all call it.
  template <class Test>
  NN_INLINE bool any_in_row(Test test) const {
    if constexpr (Team::solo) {
      return any(test);
    } else {
      return team.ballot(any(test), lanes) != 0;
    }
  }
};

/// The sources of a tile are the nodes from `first` on, as far as there are any. Each method starts
/// and ends with a barrier.
class TileSearch {
 public:
  NN_INLINE TileSearch(Arena& arena, u32 nodes)
      : distance(arena.fast<double>(u64{nodes} * tile_columns)),
        due_(arena.fast<u32>(nodes)),
        totals_(arena.fast<double>(tile_columns)) {}

  double* distance;

  /// The rows below `known` must hold their distances already.
  template <class Team>
  NN_BODY void find_distances(Team& team, const LengthRows& in, u32 first, u32 known = 0) const {
    const TileColumns<Team> columns{team};
    double* tile = distance;
    clear(team, tile + u64{known} * tile_columns, in.nodes - known);
    set_sources(team, tile, in.nodes, first, 0);
    settle(team, tile, in, known, [&](u32 v, auto& best) {
      for (u32 e = in.start[v], end = in.end[v]; e < end; ++e) {
        const u32 u = in.to[e];
        const double length = in.length[e];
        for (u32 i = 0; i < columns.vectors; ++i) {
          const auto through = columns.load(tile, u, i) + length;
          best[i] = best[i] < through ? best[i] : through;
        }
      }
    });
  }

  /// Makes all of a tile infinite.
  template <class Team>
  NN_INLINE static void clear(Team& team, double* tile, u32 nodes) {
    const TileColumns<Team> columns{team};
    team.sync();
    for (u32 v : each(columns, nodes)) {
      for (u32 i = 0; i < columns.vectors; ++i) columns.store(tile, v, i, columns.all(infinity()));
    }
    team.sync();
  }

  /// Sets each source's own place in its column.
  template <class Team>
  NN_INLINE static void set_sources(Team& team, double* tile, u32 nodes, u32 first, double value) {
    team.sync();
    for (u32 j : each(team, lesser(tile_columns, nodes - first))) {
      tile[u64{first + j} * tile_columns + j] = value;
    }
    team.sync();
  }

  /// Lets lower(v, row) lower the vectors of each row from `known` on, until none changes. A row
  /// may depend only on the nodes whose `readers` list it. While most rows change, all are tried;
  /// later only those that a change has made due.
  template <class Team, class Lower>
  NN_INLINE void settle(Team& team, double* tile, const LengthRows& readers, u32 known,
                        Lower lower) const {
    const TileColumns<Team> columns{team};
    const u32 n = readers.nodes;
    fill(team, due_, n, 0);
    team.sync();
    bool marked = false;
    bool marking = false;
    for (u32 sweep = 1;; ++sweep) {
      u32 changes = 0;
      for (u32 step : each(columns, n - known)) {
        const u32 v = sweep % 2 == 1 ? known + step : n - 1 - step;
        if (marked && team.load(&due_[v]) < sweep) continue;
        typename TileColumns<Team>::Vector row[TileColumns<Team>::vectors];
        for (u32 i = 0; i < columns.vectors; ++i) row[i] = columns.load(tile, v, i);
        lower(v, row);
        const bool changed = columns.any([&](u32 i) { return row[i] < columns.load(tile, v, i); });
        for (u32 i = 0; i < columns.vectors; ++i) columns.store(tile, v, i, row[i]);
        changes += u32{changed};
        if (!marking || !changed) continue;
        for (u32 e = readers.start[v], end = readers.end[v]; e < end; ++e) {
          team.store(&due_[readers.to[e]], sweep + 1);
        }
      }
      changes = team.max(changes);
      if (changes == 0 || (sweep % 16 == 0 && team.stopped())) return;
      marked = marking;
      marking = 2 * u64{changes} * columns.size() < n - known;
    }
  }

  /// The sum of the vectors term(v, i), down each column and then across, on every lane.
  template <class Team, class Term>
  NN_INLINE double total(Team& team, u32 nodes, Term term) const {
    const TileColumns<Team> columns{team};
    team.sync();
    if (leads(columns)) {
      typename TileColumns<Team>::Vector sum[TileColumns<Team>::vectors]{};
      for (u32 v = 0; v < nodes; ++v) {
        for (u32 i = 0; i < columns.vectors; ++i) sum[i] += term(v, i);
      }
      for (u32 i = 0; i < columns.vectors; ++i) columns.store(totals_, 0, i, sum[i]);
    }
    team.sync();
    const double sum = across(totals_);
    team.sync();
    return sum;
  }

  /// The sum of one row, for one lane.
  NN_INLINE static double across(const double* row) {
    double sum[4]{};
    for (u32 j = 0; j < tile_columns; j += 4) {
      for (u32 k = 0; k < 4; ++k) sum[k] += row[j + k];
    }
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
  }

 private:
  u32* due_;  ///< The last sweep in which each node must be tried.
  double* totals_;
};

/// Copies node v's row to a row of `into`, which may be `from`. Entry e then leads to target(e), or
/// is left out if that is `none`. For one lane.
template <class Target>
NN_INLINE void copy_row(const LengthRows& from, u32 v, const LengthRows& into, u32 row,
                        Target target) {
  u32 next = from.start[v];
  into.start[row] = next;
  for (u32 e = next, end = from.end[v]; e < end; ++e) {
    const u32 to = target(e);
    into.to[next] = to;
    into.length[next] = from.length[e];
    next += u32{to != none};
  }
  into.end[row] = next;
}

/// Copies the entries for which it is `Wanted` that test(node, neighbour, length, i) holds in some
/// column. `chosen` is scratch, with a byte for each entry. Ends in a barrier.
template <bool Wanted, class Team, class Test>
NN_INLINE void choose_entries(Team& team, const LengthRows& from, const LengthRows& into,
                              u8* chosen, Test test) {
  const TileColumns<Team> columns{team};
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

}  // namespace nullnet
