// Runs a plan on a device: which kernels make a batch of graphs, and which rewire it.
#pragma once

#include "host/engine/pipeline/workspace.hpp"
#include "host/plan/fault.hpp"
#include "host/plan/plan.hpp"

namespace nullnet {

/// The first cells of each graph's row of results.
struct RowHead {
  Fault fault;
  u64 erased;  ///< Loops and repeats that stub matching made.
};

struct Drawn {
  Graphs graphs;
  const double* weights = nullptr;  ///< As in Views.
};

/// The whole of a plan. Weights are dealt only if they are `wanted`. `streams` are those of stage
/// 0, here and below.
Drawn draw_samples(Workspace& space, const Plan& plan, Streams streams, Cells heads, bool wanted);

/// The graphs of the plan's source.
Graphs generate(Workspace& space, const Plan& plan, Streams streams, Cells heads);

/// Sequences from a law, with their numbers of edges in `sizes`.
Sequences draw_degrees(Workspace& space, const FromDegrees& source, u32 nodes, Streams streams,
                       u32* sizes, Cells heads);

Graphs copy_graphs(Workspace& space, Graphs graphs);

/// Part of a chain, for the pilot.
struct Stretch {
  u32 first_sweep;
  u32 last_sweep;
  Graphs start;  ///< The graphs at sweep 0.
  Cells moves;   ///< Optional: MoveCounts to add to.
};

void run_chain(Workspace& space, const Plan& plan, u32 step, Graphs graphs, Streams streams,
               Cells heads, const Stretch& stretch);

/// The whole of a step.
void run_step(Workspace& space, const Plan& plan, u32 step, Graphs graphs, Streams streams,
              Cells heads);

}  // namespace nullnet
