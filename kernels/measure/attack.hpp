// Attack by betweenness: how many nodes must go, highest first, until the rest is disconnected or
// one node is left. Scores are computed once, or anew after each removal (Holme, Kim, Yoon and Han
// 2002). Scores within 1e-9 of the highest count as tied, and the lowest node among them goes. It
// needs the rows of both directions.
//
// The whole loop runs in one team, so the host never waits between removals.
#pragma once

#include "kernels/measure/brandes.hpp"
#include "kernels/measure/core_builder.hpp"

namespace nullnet {

struct AttackPaths {
  Graphs graphs;
  BatchRows out, in;
  bool recompute;
  Cells removals;  ///< One more than the number removed; 0 if disconnected at the start.
  Cells faults;

  struct Scratch {
    u8* removed;
    CoreGraph core;
    CoreBuilder builder;
    Brandes brandes;
  };

  NN_INLINE u32 lanes() const { return Brandes::lanes(graphs.nodes); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = graphs.nodes;
    return {arena.large<u8>(n), {arena, graphs}, {arena, n}, {arena, n}};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const u32 n = graphs.nodes;
    const PathGraph g{graphs[graph], out[graph], in[graph], graphs.directed(), s.removed};
    fill(team, s.removed, n, 0);
    u32 gone = 0;
    for (; s.builder.components(team, g) == gone + 1; ++gone) {
      if (gone + 1 == n || team.stopped()) break;
      if (gone == 0 || recompute) {
        s.builder.build(team, g, s.core);
        if (!s.brandes.add_packs(team, s.core, 0, 1)) {
          if (leads(team)) faults[graph][0] = u64(Fault::path_count_overflow);
          return;
        }
      }
      const auto score = [&](u32 v) { return s.core.score[v].as_fixed_point(); };
      u64 best = 0;
      for (u32 v : each(team, n)) best = greater(best, g.has(v) ? bits_of(score(v)) : 0);
      const double tied = double_of(team.max(best)) * (1 - 1e-9);
      const u32 target =
          find_first(team, 0, n, [&](u32 v) { return g.has(v) && score(v) >= tied; });
      if (leads(team)) s.removed[target] = 1;
    }
    if (leads(team)) removals[graph][0] = gone == 0 && n != 1 ? 0 : gone + 1;
  }
};

}  // namespace nullnet
