// The steps `degree`, `mutual`, `joint` and `blocks`: the chain with no rule but its proposals.
#pragma once

#include "kernels/rewire/chain_setup.hpp"

namespace nullnet {

struct SwitchEdges {
  static constexpr bool hot = true;
  ChainTask task;

  NN_INLINE u32 lanes() const { return window_lanes(task.graphs.capacity); }
  NN_INLINE ChainMemory scratch(Arena& arena) const { return {arena, task}; }

  template <class Team>
  NN_INLINE void operator()(Team& team, u32 graph, const ChainMemory& memory) const {
    memory.with_chain(team, task, graph, [&](const auto& chain, const Schedule& schedule) {
      AnyGraph rule;
      return run_sweeps(team, chain, rule, schedule, task.first_sweep, task.last_sweep);
    });
  }
};

}  // namespace nullnet
