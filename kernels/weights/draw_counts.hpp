// A random table of counts with given row and column totals, as a weighted bipartite graph. Its law
// is that of pairing the rows' individuals with the columns' at random (Patefield 1981): given the
// cells above it and to its left, each cell is hypergeometric.
//
// A cell needs only what is left of its row and its column, so lanes fill a diagonal at a time.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/team.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

/// The marked items among `drawn` of `pool`, of which `marked` are.
struct Hypergeometric {
  /// Outcomes that are this much less likely than the mode are too rare for a 53-bit draw.
  static constexpr double negligible = 0x1p-56;

  u32 pool, marked, drawn;

  /// By inversion. Chances are relative to the mode's, and each follows from its neighbour's by a
  /// ratio, so there are no factorials for a back end to round in its own way.
  NN_INLINE u32 operator()(u64 word) const {
    const auto mode = u32((drawn + u64{1}) * (marked + u64{1}) / (pool + u64{2}));
    double lower = 0;
    double upper = 0;
    walk(mode, false, lower, 0x1p1000);
    walk(mode, true, upper, 0x1p1000);
    const double past_lower = double(i64(word >> 11)) * 0x1p-53 * (lower + 1 + upper) - lower;
    if (past_lower >= 0 && past_lower < 1) return mode;
    double passed = 0;
    return walk(mode, past_lower > 0, passed, past_lower > 0 ? past_lower - 1 : -past_lower);
  }

 private:
  /// Goes from the mode k, adding chances to `sum` until it exceeds `limit` or the tail ends.
  NN_INLINE u32 walk(u32 k, bool up, double& sum, double limit) const {
    const double unmarked_left = double(pool) - marked - drawn;
    for (double chance = 1; sum <= limit;) {
      // chance(j + 1) / chance(j) is out / in. Past either end of the range, one of them is 0.
      const double j = up ? k : k - 1.0;
      const double out = (marked - j) * (drawn - j);
      const double in = (j + 1) * (unmarked_left + j + 1);
      chance *= (up ? out : in) / (up ? in : out);
      if (chance < negligible) break;
      sum += chance;
      k = up ? k + 1 : k - 1;
    }
    return k;
  }
};

struct DrawCounts {
  Graphs graphs;
  double* weights;    ///< One for each slot of each graph.
  const u32* totals;  ///< Of each node: the rows, then the columns.
  u32 rows;
  Streams streams;

  struct Scratch {
    u32* unplaced;  ///< Of each node's total.
    u32* pools;     ///< For each row: what it and later rows have to place from its next cell on.
    u32* cells;
  };

  NN_INLINE u32 columns() const { return graphs.nodes - rows; }
  NN_INLINE u32 lanes() const { return lanes_for(u64{16} * lesser(rows, columns())); }
  NN_INLINE Scratch scratch(Arena& arena) const {
    return {arena.fast<u32>(graphs.nodes), arena.fast<u32>(rows),
            arena.large<u32>(u64{rows} * columns())};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    for (u32 v : each(team, graphs.nodes)) s.unplaced[v] = totals[v];
    for (u32 i : each(team, rows)) s.pools[i] = totals[i];
    const u32 total = prefix_sums(team, s.pools, rows);
    for (u32 i : each(team, rows)) s.pools[i] = total - s.pools[i];

    const Stream stream = streams.of(graph, Purpose::pairs);
    for (u32 diagonal = 0; diagonal + 1 < graphs.nodes; ++diagonal) {
      if (team.stopped()) return;
      const u32 first = diagonal < columns() ? 0 : diagonal + 1 - columns();
      for (u32 i : each(team, first, lesser(diagonal + 1, rows))) {
        const u32 j = diagonal - i;
        const Hypergeometric law{s.pools[i], s.unplaced[rows + j], s.unplaced[i]};
        const u32 cell = i * columns() + j;
        const u32 count = law.marked == 0 || law.drawn == 0 ? 0 : law(stream.word(cell));
        s.cells[cell] = count;
        s.pools[i] -= law.marked;
        s.unplaced[i] -= count;
        s.unplaced[rows + j] -= count;
      }
    }
    team.sync();

    const u32 size = select(
        team, rows * columns(), [&](u32 cell) { return s.cells[cell] != 0; },
        [&](u32 cell, u32 slot) {
          graphs.edges_of(graph)[slot] = {cell / columns(), rows + cell % columns()};
          weights[u64{graph} * graphs.capacity + slot] = s.cells[cell];
        });
    if (leads(team)) graphs.sizes[graph] = size;
  }
};

}  // namespace nullnet
