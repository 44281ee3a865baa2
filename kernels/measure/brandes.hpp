// Exact betweenness of an unweighted graph: for each node, the sum over ordered pairs of other
// nodes of the share of their shortest paths that pass through it. It needs a CoreGraph, and adds
// to that graph's scores. The method is that of Brandes (2001), "A faster algorithm for betweenness
// centrality": a breadth-first search from a source counts the shortest paths to each node, and a
// pass back from the deepest level sums each node's dependency on that source. It takes time in
// proportion to nodes times edges.
//
// Sixteen sources form a pack, and share each pass over the rows. A level is then a list of nodes,
// each with a mask of the sources that reach it at that depth. Nodes pull from their neighbours, so
// sums of reals need no atomics and have a fixed order. The sums need no masks either: levels still
// to come are zero, and a level is told from the one before it by parity. Path counts have an array
// for each parity, and dependencies alternate in sign.
//
// Paths are counted in 16 bits until a pack needs more, and then in doubles, because a 35 by 35
// grid already overflows 64-bit integers. Either way the counts are the same.
#pragma once

#include "kernels/measure/core_graph.hpp"

namespace nullnet {

/// A pack's numbers for each node.
template <class Number>
struct PackRows {
  Number* numbers;

  NN_INLINE Number* operator[](u32 v) const { return numbers + u64{v} * pack_lanes; }
};

template <class Count>
struct PathCounts {
  PackRows<Count> even, odd;
  double limit;  ///< Larger counts may be wrong.

  /// By arithmetic, since a choice between the two would hide their address space from nvcc.
  NN_INLINE PackRows<Count> at(u32 depth) const {
    return {even.numbers + depth % 2 * (odd.numbers - even.numbers)};
  }
};

class Brandes {
 public:
  NN_INLINE Brandes(Arena& arena, u32 n)
      : value_{arena.fast<double>(numbers(n))},
        small_{{arena.fast<u16>(numbers(n))}, {arena.fast<u16>(numbers(n))}, 0xFFFE},
        large_{{arena.large<double>(numbers(n))}, {arena.large<double>(numbers(n))}, 0x1p1023},
        source_weight_(arena.fast<double>(pack_lanes)),
        seen_(arena.fast<u32>(n + 1)),
        entries_(arena.large<Entry>(numbers(n))),
        level_start_(arena.large<u32>(n + 2)),
        touched_(arena.large<u32>(n + 1)) {}

  /// A lane for every two nodes, or more. The arrays grow with the nodes too, so the teams that
  /// fill a multiprocessor's shared memory also fill its registers.
  NN_INLINE static u32 lanes(u32 nodes) { return lanes_for(u64{8} * nodes); }

  /// Adds the paths from packs first, first + step, ... to core.score. Returns false if a count
  /// passed the range of a double. Ends in a barrier.
  template <class Team>
  NN_BODY bool add_packs(Team& team, const CoreGraph& core, u32 first, u32 step) const {
    first = add_packs(team, core, first, step, small_);
    return first == none || add_packs(team, core, first, step, large_) == none;
  }

 private:
  static constexpr u32 all_sources = (1U << pack_lanes) - 1;

  struct alignas(8) Entry {
    u32 node, mask;
  };

  struct Reach {
    u32 depths;
    u32 touched;  ///< The length of that list, or `none` if any node may have been reached.
  };

  NN_INLINE static u64 numbers(u32 nodes) { return u64{nodes + 1} * pack_lanes; }

  /// Returns the pack that it stopped at, for a count above the limit, or `none`.
  template <class Team, class Count>
  NN_BODY u32 add_packs(Team& team, const CoreGraph& graph, u32 first, u32 step,
                        PathCounts<Count> counts) const {
    // Local copies, which no store through a pointer can change.
    Brandes self = *this;
    CoreGraph core = graph;
    const CoreGraph::Size size = *core.size;
    const auto packs = team.packs();
    for (u32 v : each(packs, size.nodes + 1)) self.clean(packs, counts, v);
    for (u32 v : each(team, size.nodes + 1)) seen_[v] = v < size.nodes ? 0 : all_sources;
    fill(team, source_weight_, pack_lanes, 0);

    for (u32 pack = first; !team.stopped() && pack * pack_lanes < size.sources; pack += step) {
      const u32 count = lesser(pack_lanes, size.sources - pack * pack_lanes);
      const Reach reach =
          self.count_paths(team, core, core.sources + pack * pack_lanes, count, counts);
      if (!self.gather_values(team, core, reach.depths, counts)) return pack;
      self.add_scores(team, core, reach.touched, counts);
    }
    return none;
  }

  template <class Packs, class Count>
  NN_INLINE void clean(const Packs& packs, PathCounts<Count> counts, u32 v) const {
    packs.clear(counts.even[v]);
    packs.clear(counts.odd[v]);
    packs.clear(value_[v]);
  }

  /// The sum of the rows of a node's neighbours: of all numbers, or of those with the sign.
  template <int Sign = 0, class Packs, class Number>
  NN_INLINE static auto pull(const Packs& packs, PaddedRows rows, u32 v, PackRows<Number> from) {
    decltype(packs.load(from[0])) sum{};
    const Quad* end = rows.end(v);
    NN_ROLLED
    for (const Quad* at = rows.begin(v); at != end; ++at) {
      const Quad to = *at;
      auto a = packs.load(from.numbers, to.node[0]);
      auto b = packs.load(from.numbers, to.node[1]);
      auto c = packs.load(from.numbers, to.node[2]);
      auto d = packs.load(from.numbers, to.node[3]);
      sum = packs.template add_four<Sign>(sum, a, b, c, d);
    }
    return sum;
  }

  template <class Team, class Count>
  NN_INLINE Reach count_paths(Team& team, const CoreGraph& core, const u32* sources, u32 count,
                              PathCounts<Count> counts) const {
    const auto packs = team.packs().template of<Count>();
    const u32 nodes = core.size->nodes;
    Tail<Team, 0> entries(team);
    Tail<Team, 1> touched(team);
    for (u32 i : each(team, count)) {
      const u32 v = sources[i];
      counts.even[v][i] = 1;
      source_weight_[i] = core.weight[v];
      seen_[v] = 1U << i;
      entries.append_if(true, [&](u32 place) { entries_[place] = {v, 1U << i}; });
      touched.push_if(true, touched_, v);
    }

    bool swept = false;
    u32 begin = 0;
    u32 end = entries.settle();
    for (u32 depth = 1;; ++depth) {
      PackRows<Count> before = counts.at(depth - 1);
      PackRows<Count> now = counts.at(depth);
      if (end - begin > nodes / 4) {
        swept = true;
        for (u32 v : each(packs, nodes)) {
          const u32 seen = team.load(&seen_[v]);
          if (seen == (1U << count) - 1) continue;
          auto paths = pull(packs, core.in, v, before);
          const u32 mask = packs.nonzero(paths) & ~seen;
          packs.insert(now[v], mask, paths);
          if (!leads(packs.crew())) continue;
          entries.append_if(mask != 0, [&](u32 place) { entries_[place] = {v, mask}; });
          team.store(&seen_[v], seen | mask);
        }
      } else {
        const u32 listed = list_neighbours(team, core, begin, end, entries, touched);
        for (u32 i : each(packs, end, listed)) {
          auto [v, mask] = entries_[i];
          packs.insert(now[v], mask, pull(packs, core.in, v, before));
        }
      }
      begin = end;
      end = entries.settle();
      if (leads(team)) level_start_[depth] = begin;
      if (begin != end) continue;
      const u32 listed = touched.settle();
      return {depth, swept ? none : listed};
    }
  }

  /// Appends the next level, and returns its end. Ends in a barrier.
  template <class Team>
  NN_INLINE u32 list_neighbours(Team& team, const CoreGraph& core, u32 begin, u32 end,
                                Tail<Team, 0>& entries, Tail<Team, 1>& touched) const {
    const auto packs = team.packs().template of<u16>();
    for (u32 i : each(packs, begin, end)) {
      Entry from = entries_[i];
      const Quad* last = core.out.end(from.node);
      NN_ROLLED
      for (const Quad* to = core.out.begin(from.node); to != last; ++to) {
        for (u32 k : each(packs.crew(), 4)) {
          const u32 w = to->node[k];
          const u32 mask = from.mask & ~team.load(&seen_[w]);
          if (!Team::solo && mask == 0) continue;
          const bool first = team.bit_or(&seen_[w], mask << pack_lanes) <= all_sources;
          entries.append_if(first & (mask != 0), [&](u32 place) { entries_[place].node = w; });
        }
      }
    }
    const u32 listed = entries.settle();
    for (u32 i : each(team, end, listed)) {
      const u32 v = entries_[i].node;
      const u32 arriving = seen_[v] >> pack_lanes;
      const u32 seen = seen_[v] & all_sources;
      entries_[i].mask = arriving;
      seen_[v] = seen | arriving;
      touched.push_if(seen == 0, touched_, v);
    }
    team.sync();
    return listed;
  }

  /// A node's value is (weight + dependency) / count, and negative at odd depths. Returns false if
  /// a count is above the limit. A barrier.
  template <class Team, class Count>
  NN_INLINE bool gather_values(Team& team, const CoreGraph& core, u32 depths,
                               PathCounts<Count> counts) const {
    const auto packs = team.packs();
    auto most = packs.all(0);
    for (u32 depth = depths - 1; depth > 0; --depth) {
      if (depth % 2 == 0) {
        gather_level<1>(packs, core, depth, depth + 1 == depths, counts.even, most);
      } else {
        gather_level<-1>(packs, core, depth, depth + 1 == depths, counts.odd, most);
      }
      team.sync();
    }
    return !team.any(packs.total(packs.if_above(most, counts.limit)) != 0);
  }

  /// Of a node's neighbours, only its successors have values of the other sign yet. Raises `most`
  /// to the level's counts.
  template <int Sign, class Packs, class Count, class Real>
  NN_INLINE void gather_level(const Packs& packs, const CoreGraph& core, u32 depth, bool deepest,
                              PackRows<Count> counts, Real& most) const {
    for (u32 i : each(packs, level_start_[depth], level_start_[depth + 1])) {
      auto [v, mask] = entries_[i];
      auto paths = packs.real(packs.load(counts.numbers, v));
      most = packs.max(most, paths);
      auto value = packs.divide(Sign * core.weight[v], paths);
      if (!deepest) value = value - pull<-Sign>(packs, core.out, v, value_);
      packs.insert(value_[v], mask, value);
    }
  }

  /// A node's path counts with the signs of its values. One of the two parities is always zero.
  template <class Packs, class Count>
  NN_INLINE static auto signed_paths(const Packs& packs, PathCounts<Count> counts, u32 v) {
    return packs.real(packs.load(counts.even[v])) - packs.real(packs.load(counts.odd[v]));
  }

  /// A score that is not 0 is at least 1 / n, so dropping what rounding leaves of a dependency of 0
  /// does no harm. Cleans the nodes too.
  template <class Team, class Count>
  NN_INLINE void add_scores(Team& team, const CoreGraph& core, u32 touched,
                            PathCounts<Count> counts) const {
    const auto packs = team.packs();
    auto source_weight = packs.load(source_weight_);
    const u32 count = touched == none ? core.size->nodes : touched;
    // A pack sums a node for each of its lanes, and then all lanes add to the scores at once.
    for (u32 base = packs.lane(); base < count; base += team.size()) {
      u32 node = none;
      double score = 0;
      for (u32 k = 0, i = base; k < packs.crew().size() && i < count; ++k, i += packs.size()) {
        const u32 v = touched == none ? i : touched_[i];
        const double weight = core.weight[v];
        auto dependency =
            signed_paths(packs, counts, v) * packs.load(value_[v]) - packs.all(weight);
        const double sum =
            packs.total(packs.if_above(dependency, weight * 0x1p-50) * source_weight);
        clean(packs, counts, v);
        if (k != packs.crew().lane()) continue;
        node = v;
        score = sum;
      }
      if (!Team::solo && node == none) break;
      add_128(team, core.score[core.node[node]], fixed_point(score));
      seen_[node] = 0;
    }
  }

  PackRows<double> value_;
  PathCounts<u16> small_;
  PathCounts<double> large_;
  double* source_weight_;
  /// The sources that have reached each node, and in the high half those that are arriving while a
  /// level is listed. The padding has seen all, so it is never listed.
  u32* seen_;
  Entry* entries_;
  u32* level_start_;
  u32* touched_;
};

}  // namespace nullnet
