// A graph in the form that brandes.hpp searches, and the scores that it adds to. core_builder.hpp
// makes it.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/exact_sum.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

struct alignas(16) Quad {
  u32 node[4];
};

/// Rows whose lengths are multiples of four.
struct PaddedRows : Rows {
  NN_INLINE const Quad* begin(u64 v) const { return reinterpret_cast<const Quad*>(to + start[v]); }
  NN_INLINE const Quad* end(u64 v) const { return begin(v + 1); }
};

struct CoreGraph {
  struct Size {
    u32 nodes, sources;
  };

  Size* size;
  PaddedRows out, in;  ///< Padded with the node size->nodes, which is never reached.
  u32* node;           ///< The original number of each node.
  u32* sources;
  double* weight;  ///< How many nodes each stands for.
  Sum128* score;   ///< By original number: betweenness over ordered pairs, in fixed point.

  NN_INLINE CoreGraph(Arena& arena, const Graphs& graphs) : size(arena.large<Size>(1)) {
    const u64 n = graphs.nodes;
    const u64 entries = u64{graphs.capacity} * (graphs.directed() ? 1 : 2) + 3 * n;
    out = {{arena.large<u32>(n + 1), arena.large<u32>(entries)}};
    in = graphs.directed() ? PaddedRows{{arena.large<u32>(n + 1), arena.large<u32>(entries)}} : out;
    node = arena.large<u32>(n);
    sources = arena.large<u32>(n);
    weight = arena.large<double>(n);
    score = arena.large<Sum128>(n);
  }
};

}  // namespace nullnet
