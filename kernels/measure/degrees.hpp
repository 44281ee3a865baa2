// The degree of each node, or its out- and in-degree, counted from an edge list.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/team.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

/// The degree that counts at either end of an edge: out- and in-degree when directed, else one
/// array for both.
struct EndDegrees {
  u32* tail;
  u32* head;
};

/// Starts and ends with a barrier.
template <class Team>
NN_BODY void count_degrees(Team& team, EdgeList list, EndDegrees degrees) {
  team.sync();
  fill(team, degrees.tail, list.nodes, 0);
  if (degrees.head != degrees.tail) fill(team, degrees.head, list.nodes, 0);
  team.sync();
  for (u32 e : each(team, list.size)) {
    const auto [u, v] = list.edges[e];
    team.add(&degrees.tail[u], 1U);
    team.add(&degrees.head[v], 1U);
  }
  team.sync();
}

/// For a kernel that counts degrees for itself.
class DegreeCounter {
 public:
  NN_INLINE DegreeCounter(Arena& arena, u32 nodes) : counts_(arena.large<u32>(2 * u64{nodes})) {}

  /// Starts and ends with a barrier.
  template <class Team>
  NN_INLINE EndDegrees count(Team& team, EdgeList list, bool directed) const {
    const EndDegrees degrees{counts_, directed ? counts_ + list.nodes : counts_};
    count_degrees(team, list, degrees);
    return degrees;
  }

 private:
  u32* counts_;
};

struct BatchDegrees {
  EndDegrees first;
  u32 stride;  ///< 0 if all graphs have the same degrees.

  NN_INLINE EndDegrees operator[](u32 graph) const {
    return {first.tail + u64{graph} * stride, first.head + u64{graph} * stride};
  }
};

struct CountDegrees {
  Graphs graphs;
  BatchDegrees degrees;

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }
  NN_INLINE int scratch(Arena&) const { return 0; }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, int) const {
    count_degrees(team, graphs[graph], degrees[graph]);
  }
};

}  // namespace nullnet
