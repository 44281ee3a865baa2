// Where a chain still has its start graph's edges, and which degrees its edges join: the counts
// that the pilot follows. Both graphs must have the same degrees.
#pragma once

#include "kernels/core/edge_set.hpp"
#include "kernels/measure/degrees.hpp"

namespace nullnet {

/// The places of one graph's counts. A degree's class is its number of bits, and a pair of classes
/// is (tail, head), or (lower, higher) if the graph is undirected.
struct OverlapLayout {
  u32 classes;
  u32 parts;  ///< Sets of start edges that the host chooses.

  NN_INLINE u32 pairs() const { return classes * classes; }
  /// All edges, by pair. The rest count start edges only.
  NN_INLINE u32 linked(u32 pair) const { return pair; }
  NN_INLINE u32 kept(u32 pair) const { return pairs() + pair; }
  NN_INLINE u32 kept_at_tail(u32 of_class) const { return kept(pairs()) + of_class; }
  NN_INLINE u32 kept_at_head(u32 of_class) const { return kept_at_tail(classes) + of_class; }
  NN_INLINE u32 kept_in(u32 part) const { return kept_at_head(classes) + part; }
  NN_INLINE u32 size() const { return kept_in(parts); }
};

struct CountOverlap {
  Graphs start;
  Graphs graphs;
  u32 positives;  ///< The slots from here on are negative, and an edge is kept only with its sign.
  BatchDegrees degrees;
  OverlapLayout layout;
  u32 parts_per_edge;
  const u32* parts;  ///< Those of each start edge in turn, for all graphs alike.
  u32* counts;       ///< layout.size() for each graph, which start as zeros.
  u8* is_kept;       ///< For each start edge; start.capacity for each graph.

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }
  NN_INLINE EdgeSetMemory scratch(Arena& arena) const {
    return {arena, graphs.nodes, graphs.capacity};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const EdgeSetMemory& memory) const {
    const EdgeList before = start[graph];
    const EdgeList now = graphs[graph];
    const EndDegrees ends = degrees[graph];
    u8* present = is_kept + u64{graph} * start.capacity;
    memory.with([&](auto set) {
      const auto place = [&](u32 e) {
        return place_of(set, before.edges[e].source, before.edges[e].target, graphs.directed());
      };
      for (u32 first = 0; first < now.size;) {
        const u32 last = first < positives ? lesser(positives, now.size) : now.size;
        assign(team, set, last - first, graphs.directed(),
               [&](u32 e) { return now.edges[first + e]; });
        for (u32 e : each(team, first, last)) {
          set.warm(place(lesser(e + 16, last - 1)));
          present[e] = set.find(team, place(e)).present;
        }
        first = last;
      }
    });
    team.sync();

    u32* row = counts + u64{graph} * layout.size();
    const auto count = [&](u32 place) { team.add(&row[place], 1U); };
    for (u32 e : each(team, now.size)) {
      count(layout.linked(pair_of(classes_of(now.edges[e], ends))));
      if (present[e] == 0) continue;
      const Edge classes = classes_of(before.edges[e], ends);
      count(layout.kept(pair_of(classes)));
      count(layout.kept_at_tail(classes.source));
      count(graphs.kind == Kind::undirected ? layout.kept_at_tail(classes.target)
                                            : layout.kept_at_head(classes.target));
      for (u32 i = 0; i < parts_per_edge; ++i) {
        count(layout.kept_in(parts[u64{e} * parts_per_edge + i]));
      }
    }
  }

 private:
  NN_INLINE Edge classes_of(Edge e, EndDegrees ends) const {
    const u32 tail = bit_width(ends.tail[e.source]);
    const u32 head = bit_width(ends.head[e.target]);
    if (graphs.kind != Kind::undirected) return {tail, head};
    return {lesser(tail, head), greater(tail, head)};
  }

  NN_INLINE u32 pair_of(Edge classes) const {
    return classes.source * layout.classes + classes.target;
  }
};

}  // namespace nullnet
