// The parts of a start graph that the pilot follows one by one, so that a small slow part cannot
// hide in a sum over the whole.
#pragma once

#include "host/plan/plan.hpp"

namespace nullnet {

/// Sets of start edges. Each edge is in `per_edge` of them.
struct EdgeParts {
  u32 per_edge = 0;
  u32 pooled = 0;  ///< The parts below this are unions of many nodes' edges.
  u32 count = 0;
  std::vector<u32> of_edges;
};

/// How readily an edge leaves. Pace 0 is that of the edges that no chain has lost.
using Paces = std::vector<u8>;

/// From a flag for each edge, chain after chain, which says that the chain still has it.
Paces paces_of(const std::vector<u8>& is_kept, u32 chains);

/// The edges at each node, with arcs in and out apart.
EdgeParts parts_by_node(const Plan& plan, const std::vector<Edge>& edges);

/// The edges of each pace, which are the first parts; of each pace between each pair of `groups`,
/// if there are any; and the slow and the other edges at each node.
EdgeParts parts_by_pace(const Plan& plan, const std::vector<Edge>& edges, const Paces& paces,
                        const std::vector<u32>* groups);

}  // namespace nullnet
