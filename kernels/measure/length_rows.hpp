// Rows of a graph's neighbours, whichever way their arcs point, with the length of the way in from
// each and out to it. The length is infinite where there is no such arc. Weights must be positive.
#pragma once

#include "kernels/core/sort.hpp"
#include "kernels/measure/weights.hpp"

namespace nullnet {

/// How an edge's weight w becomes its length.
enum class Length : u8 {
  one,           ///< Weights are not read.
  inverse,       ///< 1 / w
  log,           ///< -log w, or 0 for a weight above 1.
  weight,        ///< w
  inverse_root,  ///< 1 / the cube root of w over the largest weight.
};

/// Rows may have gaps between them.
struct LengthRows {
  u32 nodes;
  u32* start;
  u32* end;
  u32* to;
  double* length;

  /// Room for rows that start where those of a graph do.
  NN_INLINE static LengthRows carve(Arena& arena, u32 nodes, u32 entries) {
    return {nodes, arena.large<u32>(nodes), arena.large<u32>(nodes), arena.large<u32>(entries),
            arena.large<double>(entries)};
  }
};

struct BatchLengthRows {
  LengthRows first;
  double* out_length;  ///< Is first.length, unless the graphs are directed.
  u32 capacity;        ///< Entries for each graph.

  NN_INLINE bool directed() const { return out_length != first.length; }
  NN_INLINE LengthRows in(u32 graph) const { return with(first.length, graph); }
  NN_INLINE LengthRows out(u32 graph) const { return with(out_length, graph); }

 private:
  NN_INLINE LengthRows with(double* length, u64 graph) const {
    return {first.nodes, first.start + graph * first.nodes, first.end + graph * first.nodes,
            first.to + graph * capacity, length + graph * capacity};
  }
};

struct BuildLengthRows {
  Graphs graphs;
  const double* weights;
  Length rule;
  bool sorted;  ///< Whether each row must rise, so that sums along it have one order.
  BatchLengthRows rows;

  struct Scratch {
    Sorter sorter;
    double* length;  ///< Of each slot.
  };

  NN_INLINE u32 lanes() const { return lanes_for(rows.capacity); }
  NN_INLINE Scratch scratch(Arena& arena) const {
    return {{arena, rows.capacity}, arena.large<double>(graphs.capacity)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    const LengthRows in = rows.in(graph);
    const LengthRows out = rows.out(graph);
    find_lengths(team, graph, s.length);
    fill(team, in.start, list.nodes, 0);
    fill(team, in.end, list.nodes, 0);

    // Stub 2e is edge e at its source, and stub 2e + 1 at its target.
    const u32 stubs = 2 * list.size;
    const auto node_at = [&](u32 stub) {
      const Edge edge = list.edges[stub / 2];
      return stub % 2 == 0 ? edge.source : edge.target;
    };
    const bool directed = graphs.directed();
    const u64* order = nullptr;
    for (u32 far_end = u32{sorted || directed} + 1; far_end-- > 0;) {
      order = s.sorter.sort(team, stubs, 32, 32 + bit_width(list.nodes), [&](u32 i) {
        const u32 stub = order == nullptr ? i : u32(order[i]);
        return u64{node_at(stub ^ far_end)} << 32 | stub;
      });
    }

    const auto row_of = [&](u32 i) { return i < stubs ? u32(order[i] >> 32) : none; };
    const auto repeats = [&](u32 i) {  // The second of two opposite arcs.
      return directed && row_of(i) == row_of(i - 1) &&
             node_at(u32(order[i]) ^ 1) == node_at(u32(order[i - 1]) ^ 1);
    };
    select(
        team, stubs, [&](u32 i) { return !repeats(i); },
        [&](u32 i, u32 entry) {
          const u32 stub = u32(order[i]);
          const bool mutual = repeats(i + 1);
          in.to[entry] = node_at(stub ^ 1);
          if (directed) {
            (stub % 2 == 0 ? in.length : out.length)[entry] =
                mutual ? s.length[u32(order[i + 1]) / 2] : infinity();
          }
          (stub % 2 == 0 ? out.length : in.length)[entry] = s.length[stub / 2];
          if (row_of(i - 1) != row_of(i)) in.start[row_of(i)] = entry;
          if (row_of(i + 1 + u32{mutual}) != row_of(i)) in.end[row_of(i)] = entry + 1;
        });
  }

 private:
  template <class Team>
  NN_INLINE void find_lengths(Team& team, u32 graph, double* length) const {
    const u32 size = graphs.sizes[graph];
    if (rule == Length::one) return fill(team, length, size, 1);
    const double* weight = weights + u64{graph} * graphs.capacity;
    const double largest = rule == Length::inverse_root ? largest_weight(team, weight, size) : 1;
    for (u32 e : each(team, size)) {
      const double w = weight[e];
      if (rule == Length::log) {
        length[e] = w >= 1 ? 0 : -logarithm(w);
      } else if (rule == Length::inverse_root) {
        length[e] = 1 / cube_root(w / largest);
      } else {
        length[e] = rule == Length::inverse ? 1 / w : w;
      }
    }
  }
};

}  // namespace nullnet
