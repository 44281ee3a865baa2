// A batch's rows of lengths, for the passes that follow weighted paths.
#pragma once

#include "host/engine/statistics/views.hpp"
#include "kernels/measure/length_rows.hpp"

namespace nullnet {

/// New rows, which the caller may change. The arguments are those of BuildLengthRows.
inline BatchLengthRows length_rows(Views& views, Length rule, bool sorted) {
  Workspace& space = views.space;
  const u32 nodes = views.graphs.nodes;
  const u32 entries = 2 * views.graphs.capacity;
  const LengthRows in{nodes, space.array<u32>(nodes), space.array<u32>(nodes),
                      space.array<u32>(entries), space.array<double>(entries)};
  const BatchLengthRows rows{in, views.graphs.directed() ? space.array<double>(entries) : in.length,
                             entries};
  space.launch(BuildLengthRows{views.graphs, views.weights, rule, sorted, rows});
  return rows;
}

}  // namespace nullnet
