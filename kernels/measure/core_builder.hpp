// Makes a graph ready for Brandes's algorithm, and scores the paths that need no search. It needs
// the edge list and the rows of both directions.
//
// The trees that hang from an undirected graph are folded into the nodes that they hang from, which
// then stand for several nodes; paths within trees are counted by formula (Baglioni, Geraci,
// Pellegrini and Lastres 2012). The nodes that remain are renumbered by row length, and rows are
// padded to fours, so that a CPU predicts the loops and a warp's lanes end them together. Nearby
// nodes become neighbours in the list of sources, so that a pack reaches a node at few different
// depths. All orders here are fixed, since they decide how sums of reals are rounded.
#pragma once

#include "kernels/core/sort.hpp"
#include "kernels/measure/components.hpp"
#include "kernels/measure/core_graph.hpp"

namespace nullnet {

/// A graph as betweenness takes it: its arcs both ways, less any removed nodes.
struct PathGraph {
  EdgeList list;
  Rows out, in;
  bool directed;
  const u8* removed;  ///< Optional.

  NN_INLINE bool has(u32 v) const { return removed == nullptr || removed[v] == 0; }
};

class CoreBuilder {
 public:
  NN_INLINE CoreBuilder(Arena& arena, u32 n)
      : forest_{arena.large<u32>(n)},
        members_(arena.large<u32>(n)),
        out_degree_(arena.large<u32>(n)),
        in_degree_(arena.large<u32>(n)),
        stands_for_(arena.large<u32>(n)),
        squares_(arena.large<u64>(n)),
        label_(arena.large<u32>(n)),
        queue_(arena.large<u32>(n + 1)),
        sorter_(arena, n) {}

  /// The number of weak components, with each removed node as one. Ends in a barrier.
  template <class Team>
  NN_BODY u32 components(Team& team, const PathGraph& g) const {
    return forest_.components(team, g.list.nodes, g.list.size, [&](u32 e) {
      const Edge edge = g.list.edges[e];
      return g.has(edge.source) && g.has(edge.target) ? edge : Edge{0, 0};
    });
  }

  /// Follows components(), which only an undirected graph needs. Ends in a barrier.
  template <class Team>
  NN_BODY void build(Team& team, const PathGraph& g, const CoreGraph& core) const {
    count_links(team, g, core);
    if (!g.directed) fold_trees(team, g, core);
    Side out{g.out, out_degree_};
    Side in{g.in, g.directed ? in_degree_ : out_degree_};
    if (g.directed && hubs_receive(team, g.list.nodes)) exchange(out, in);
    const u32 size = renumber(team, g, out, in, core);
    transpose(team, out.rows, in.degree, core, core.in, size);
    if (g.directed) transpose(team, in.rows, out.degree, core, core.out, size);
    const u32 sources = gather_sources(team, core, size);
    once(team, [&] { *core.size = {size, sources}; });
  }

 private:
  struct Side {
    Rows rows;
    const u32* degree;
  };

  /// Reversing every arc changes no score. A node is reached by more sources the more arcs it
  /// receives, and each time its rows are read, so hubs had better send.
  template <class Team>
  NN_BODY bool hubs_receive(Team& team, u32 nodes) const {
    u64 surplus = 0;
    for (u32 v : each(team, nodes)) surplus += pairs_of(in_degree_[v]) - pairs_of(out_degree_[v]);
    return static_cast<i64>(team.sum(surplus)) > 0;
  }

  /// Also leaves in label_ the XOR of each node's neighbours, which for a leaf is its neighbour.
  template <class Team>
  NN_BODY void count_links(Team& team, const PathGraph& g, const CoreGraph& core) const {
    for (u32 v : each(team, g.list.nodes)) {
      out_degree_[v] = in_degree_[v] = label_[v] = 0;
      stands_for_[v] = 1;
      squares_[v] = 0;
      core.score[v] = {};
    }
    team.sync();
    for (u32 e : each(team, g.list.size)) {
      const auto [u, v] = g.list.edges[e];
      if (!g.has(u) || !g.has(v)) continue;
      team.add(&out_degree_[u], 1U);
      team.add(&(g.directed ? in_degree_ : out_degree_)[v], 1U);
      team.bit_xor(&label_[u], v);
      team.bit_xor(&label_[v], u);
    }
    team.sync();
  }

  template <class Team>
  NN_BODY void fold_trees(Team& team, const PathGraph& g, const CoreGraph& core) const {
    const u32 n = g.list.nodes;
    u32* degree = out_degree_;
    Tail<Team, 0> leaves(team);
    for (u32 v : each(team, n)) leaves.push_if(degree[v] == 1, queue_, v);
    u32 done = 0;
    for (u32 end = 0; done < (end = leaves.settle()); done = end) {
      // Of two leaves that are all that is left of a tree, the lower stays.
      for (u32 i : each(team, done, end)) {
        const u32 v = queue_[i];
        if (degree[v] != 1 || (degree[label_[v]] == 1 && v < label_[v])) queue_[i] = none;
      }
      team.sync();
      for (u32 i : each(team, done, end)) {
        const u32 v = queue_[i];
        if (v == none) continue;
        const u32 parent = label_[v];
        degree[v] = 0;
        team.bit_xor(&label_[parent], v);
        team.add(&stands_for_[parent], stands_for_[v]);
        team.add(&squares_[parent], u64{stands_for_[v]} * stands_for_[v]);
        leaves.push_if(team.add(&degree[parent], ~0U) == 2, queue_, parent);
      }
    }
    if (done == 0) return;

    // A node lies between any two of its subtrees, and between those and the rest.
    count_members(team, forest_, n, members_);
    for (u32 v : each(team, n)) {
      const u64 below = stands_for_[v] - 1;
      const u64 rest = members_[forest_.root(team, v)] - stands_for_[v];
      core.score[v].high = below * below - squares_[v] + 2 * below * rest;
    }
  }

  template <class Team>
  NN_BODY u32 renumber(Team& team, const PathGraph& g, Side sent, Side received,
                       const CoreGraph& core) const {
    constexpr u32 dropped = 255;
    const u64* order = sorter_.rank(team, g.list.nodes, dropped, [&](u32 v) {
      const u32 out = divide_up(sent.degree[v], 4U);
      const u32 in = divide_up(received.degree[v], 4U);
      return dropped -
             (g.directed ? lesser(in, 15U) * 16 + lesser(out, 15U) : lesser(out, dropped));
    });
    u32 size = 0;
    for (u32 i : each(team, g.list.nodes)) {
      const u32 v = u32(order[i]);
      const bool kept = order[i] >> 32 != dropped;
      label_[v] = kept ? i : none;
      core.node[i] = v;
      core.weight[i] = stands_for_[v];
      size += kept;
    }
    return team.sum(size);
  }

  /// Fills `rows` with the reverse of `from`, one node after another, so each row comes out sorted.
  template <class Team>
  NN_BODY void transpose(Team& team, Rows from, const u32* degree, const CoreGraph& core, Rows rows,
                         u32 size) const {
    u32* next = queue_;
    for (u32 i : each(team, size + 1)) {
      rows.start[i] = i < size ? divide_up(degree[core.node[i]], 4U) * 4 : 0;
    }
    fill(team, rows.to, prefix_sums(team, rows.start, size + 1), size);
    for (u32 i : each(team, size)) next[i] = rows.start[i];
    team.sync();
    for (u32 i = 0; i < size; ++i) {
      const u32 u = core.node[i];
      for (u32 j : each(team, from.start[u], from.start[u + 1])) {
        const u32 w = label_[from.to[j]];
        if (w != none) rows.to[next[w]++] = i;
      }
      team.sync();
    }
  }

  /// Fills packs with the neighbours of hubs, then each with the untaken nodes nearest to a seed.
  /// Nodes without out-links are left out.
  template <class Team>
  NN_BODY u32 gather_sources(Team& team, const CoreGraph& core, u32 size) const {
    constexpr u32 most_rows = 64;
    u32* taken = in_degree_;
    u32* ball_of = label_;
    for (u32 v : each(team, size)) {
      taken[v] = core.out.degree(v) == 0;
      ball_of[v] = none;
    }
    team.sync();
    u32 count = 0;
    const auto untaken = [&](u32 v) { return taken[v] == 0; };
    for (u32 hub = 0; hub < size && core.out.degree(hub) >= pack_lanes; ++hub) {
      const u32* row = core.out.to + core.out.start[hub];
      const u32 found = select(
          team, core.out.degree(hub), [&](u32 j) { return row[j] < size && untaken(row[j]); },
          [&](u32 j, u32 rank) { core.sources[count + rank] = row[j]; });
      const u32 end = count + found / pack_lanes * pack_lanes;
      for (u32 i : each(team, count, end)) taken[core.sources[i]] = 1;
      team.sync();
      count = end;
    }
    for (u32 seed = 0; (seed = find_first(team, seed, size, untaken)) != none;) {
      const u32 goal = (count / pack_lanes + 1) * pack_lanes;
      once(team, [&] {
        core.sources[count] = queue_[0] = ball_of[seed] = seed;
        taken[seed] = 1;
      });
      ++count;
      for (u32 head = 0, tail = 1; head < lesser(tail, most_rows) && count < goal; ++head) {
        const u32 u = queue_[head];
        const u32 end = core.out.start[u + 1];
        for (u32 base = core.out.start[u]; base < end && count < goal; base += team.size()) {
          const u32 w = base + team.lane() < end ? core.out.to[base + team.lane()] : size;
          const bool is_new = w < size && ball_of[w] != seed;
          const bool is_free = is_new && untaken(w);
          u32 both = 0;
          const u32 before = team.scan(u32{is_new} << 16 | u32{is_free}, both);
          if (is_new) {
            queue_[tail + (before >> 16)] = w;
            ball_of[w] = seed;
          }
          if (is_free && count + u16(before) < goal) {
            core.sources[count + u16(before)] = w;
            taken[w] = 1;
          }
          tail += both >> 16;
          count = lesser(goal, count + u16(both));
        }
        team.sync();
      }
    }
    return count;
  }

  Forest forest_;
  u32* members_;
  u32* out_degree_;
  u32* in_degree_;
  u32* stands_for_;
  u64* squares_;  ///< The squared sizes of the subtrees folded into each node, summed.
  u32* label_;
  u32* queue_;
  Sorter sorter_;
};

}  // namespace nullnet
