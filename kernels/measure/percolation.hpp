// Full sequences of node removals, by degree or at random, and the components that each removal
// leaves. It needs undirected rows. The nodes are put back in reverse, so that union-find follows
// the components (Newman and Ziff 2000).
//
// Random orders come in turns of one shuffle: each starts an eighth further along it, and wraps
// around. Every turn is a uniform order, and among the turns each node goes early as often as late,
// which takes most of the noise out of their mean.
#pragma once

#include "kernels/core/forest.hpp"
#include "kernels/core/sort.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

inline constexpr u32 curve_points = 20;
inline constexpr u32 turns_of_a_shuffle = 8;

/// Summed over the orders.
struct Percolation {
  /// One more than the removals until the rest is disconnected or a single node;
  /// 0 if it is disconnected at the start.
  u64 breaks;
  u64 giants;               ///< The largest component after each removal, summed.
  u64 curve[curve_points];  ///< The same after removing i / curve_points of the nodes.
};

struct Percolate {
  enum class Order : u8 { degree, first_degree, random };

  BatchRows rows;  ///< Undirected.
  Parts parts;
  Order order;
  u32 orders;  ///< 1, unless they are random.
  Streams streams;
  Cells result;  ///< Percolation

  struct Scratch {
    u32* sequence;
    u32* count;  ///< First the degrees that remain, then the sizes of components.
    Forest forest;
    Sorter sorter;
  };

  NN_INLINE u32 lanes() const { return warp_lanes; }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 n = rows.nodes;
    return {arena.large<u32>(n), arena.fast<u32>(n), {arena.fast<u32>(n)}, {arena, n}};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 item, const Scratch& s) const {
    const u32 graph = parts.graph(item);
    const Rows g = rows[graph];
    const u32 n = rows.nodes;
    for (u32 round = parts.part(item); round * turns_of_a_shuffle < orders; round += parts.count) {
      if (order == Order::degree) {
        remove_by_degree(team, g, s);
      } else {
        const u64* sorted =
            order == Order::random
                ? s.sorter.shuffle(team, n, streams.of(graph, Purpose::removal), round)
                : s.sorter.rank(team, n, n, [&](u32 v) { return n - g.degree(v); });
        for (u32 i : each(team, n)) s.sequence[i] = u32(sorted[i]);
      }
      const u32 turns = lesser(turns_of_a_shuffle, orders - round * turns_of_a_shuffle);
      for (u32 turn = 0; turn < turns; ++turn) {
        if (team.stopped()) return;
        put_back(team, g, s, u64{turn} * n / turns_of_a_shuffle, result.as<Percolation>(graph));
      }
    }
  }

 private:
  /// No degree rises, so the nodes of the largest one can be taken in order, skipping any that
  /// has lost a neighbour in the meantime. They are sought in a pool that lasts until that degree
  /// has halved, which keeps the work linear. A removed node's count is negative.
  template <class Team>
  NN_BODY void remove_by_degree(Team& team, Rows g, const Scratch& s) const {
    const u32 n = rows.nodes;
    u32* pool = s.forest.parent;
    const auto left = [&](u32 v) { return static_cast<int>(s.count[v]); };
    for (u32 v : each(team, n)) s.count[v] = g.degree(v);
    for (u32 gone = 0; gone < n && !team.stopped();) {
      int top = 0;
      for (u32 v : each(team, n)) top = greater(top, left(v));
      top = team.max(u32(top));
      const int lowest = (top + 1) / 2;
      const u32 size = select(
          team, n, [&](u32 v) { return left(v) >= lowest; }, [&](u32 v, u32 i) { pool[i] = v; });
      for (; top >= lowest; --top) {
        const auto is_top = [&](u32 i) { return left(pool[i]) == top; };
        for (u32 i = 0; (i = find_first(team, i, size, is_top)) != none; ++i, ++gone) {
          const u32 v = pool[i];
          for (u32 j : each(team, g.start[v], g.start[v + 1])) --s.count[g.to[j]];
          if (leads(team)) {
            s.count[v] = none;
            s.sequence[gone] = v;
          }
          team.sync();
        }
      }
    }
  }

  /// The removals start at `first` in the sequence. Each node that returns becomes the root of all
  /// that it joins.
  template <class Team>
  NN_BODY void put_back(Team& team, Rows g, const Scratch& s, u32 first, Percolation& out) const {
    const u32 n = rows.nodes;
    fill(team, s.count, n, 0);
    s.forest.reset(team, n);
    u32 components = 0;
    u32 giant = 0;
    u64 giants = 0;
    u32 breaks = n;
    u32 point = curve_points;
    for (u32 gone = n; gone-- > 0;) {
      const u32 v = s.sequence[first + gone < n ? first + gone : first + gone - n];
      u64 joined = 0;  // Components in the high half, their nodes in the low.
      for (u32 j : each(team, g.start[v], g.start[v + 1])) {
        if (s.count[g.to[j]] == 0) continue;
        const u32 root = s.forest.root(team, g.to[j]);
        if (root != v && team.swap_if(&s.forest.parent[root], root, v) == root) {
          joined += u64{1} << 32 | s.count[root];
        }
      }
      joined = team.sum(joined);
      if (leads(team)) s.count[v] = u32(joined) + 1;
      team.sync();
      components += 1 - u32(joined >> 32);
      giants += giant;
      giant = greater(giant, u32(joined) + 1);
      if (components > 1) breaks = gone + 1;
      for (; point > 0 && u64{point - 1} * n / curve_points == gone; --point) {
        if (leads(team)) team.add_across(&out.curve[point - 1], u64{giant});
      }
    }
    if (leads(team)) {
      team.add_across(&out.breaks, u64{components > 1 ? 0 : breaks});
      team.add_across(&out.giants, giants);
    }
  }
};

}  // namespace nullnet
