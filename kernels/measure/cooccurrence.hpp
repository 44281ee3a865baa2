// The number of neighbours that two nodes share, for each pair of a table, added to its totals. It
// needs undirected rows.
//
// Each node in turn walks two steps, and counts how often it arrives at each later node. A second
// walk collects the counts and clears them, so the work follows the walks and not the pairs.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/pair_totals.hpp"
#include "kernels/core/team.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

struct CountShared {
  BatchRows rows;
  Parts parts;
  PairTotals totals;

  NN_INLINE u32 lanes() const { return warp_lanes; }
  NN_INLINE u32* scratch(Arena& arena) const { return arena.fast<u32>(rows.nodes); }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, u32* arrivals) const {
    const Rows g = rows[parts.graph(item)];
    fill(team, arrivals, rows.nodes, 0);
    for (u32 u = parts.part(item); u < rows.nodes; u += parts.count) {
      if (totals.rank[u] == none) continue;
      const auto walk = [&](auto arrive) {
        for (u32 i = g.start[u]; i < g.start[u + 1]; ++i) {
          for (u32 j : each(team, g.start[g.to[i]], g.start[g.to[i] + 1])) {
            if (g.to[j] > u) arrive(g.to[j]);
          }
        }
      };
      if (team.stopped()) return;
      walk([&](u32 v) { team.add(&arrivals[v], 1U); });
      team.sync();
      walk([&](u32 v) {
        const u32 count = team.load(&arrivals[v]);
        if (count != 0 && team.swap_if(&arrivals[v], count, 0U) == count)
          totals.add(team, u, v, count);
      });
    }
  }
};

}  // namespace nullnet
