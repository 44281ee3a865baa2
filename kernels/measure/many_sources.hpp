// Breadth-first search from many sources at once. It tells how many of the sources reach each node
// at each depth, and if asked how many do so by a hierarchical shortest path: one whose degrees
// only rise and then only fall (Trusina, Maslov, Minnhagen and Sneppen 2004). It needs the rows of
// both directions, which for hierarchy must be undirected. Each source is a bit of a set, as in
// Then et al. (2014), "The more the merrier": 512 on a CPU and 128 on a GPU.
//
// A node's new bits are those of its in-neighbours that it lacks. While the frontier is small only
// its neighbours are looked at, so trees and lattices do not pay for their diameter. For hierarchy,
// two more sets follow the paths that have only risen, and those that rose and then fell.
#pragma once

#include "kernels/core/row_order.hpp"

namespace nullnet {

/// The state of a search, which is clean between passes.
struct Wavefront {
  enum State : u8 { untouched, open, full };

  void* seen;
  void* fresh;  ///< By place in the frontier.
  u8* state;
  u32* listed;  ///< Whether a node is among the candidates.
  u32* frontier;
  u32* candidates;
  u32* touched;
  void* paths;   ///< With hierarchy: two more sets for each node,
  void* staged;  ///< and two for each place.
  RowOrder order;

  NN_INLINE static u32 width(u32 lanes) { return lanes == 1 ? 512 : 128; }

  NN_INLINE Wavefront(Arena& arena, u32 n, bool hierarchy)
      : seen(arena.fast<char>(u64{n} * width(arena.lanes()) / 8)),
        fresh(arena.large<char>(u64{n + 1} * width(arena.lanes()) / 8)),
        state(arena.fast<u8>(n)),
        listed(arena.fast<u32>(n)),
        frontier(arena.fast<u32>(n + 1)),
        candidates(arena.large<u32>(n + 1)),
        touched(arena.large<u32>(n + 1)),
        paths(arena.fast<char>(hierarchy ? 2 * u64{n + 1} * width(arena.lanes()) / 8 : 0)),
        staged(arena.large<char>(hierarchy ? 2 * u64{n} * width(arena.lanes()) / 8 : 0)),
        order(arena, n) {}
};

template <class Team>
class ManySources {
  using Bits = typename Team::Bits;

 public:
  NN_INLINE ManySources(Team& team, Wavefront memory, Rows out, Rows in, u32 nodes, bool hierarchy)
      : team_(team), s_(memory), out_(out), in_(in), nodes_(nodes), hierarchy_(hierarchy) {
    for (u32 v : each(team, nodes)) {
      clean(v);
      s_.listed[v] = 0;
    }
    for (u32 i : each(team, hierarchy ? 2 : 0)) paths()[2 * u64{nodes} + i] = Bits{};
    s_.order.sort(team, in);
  }

  /// Searches from source_at(0) to source_at(count - 1). For each node and depth at which some
  /// sources arrive, one lane calls reach(depth, their number, how many came hierarchically).
  /// Returns the largest depth. Ends in a barrier.
  template <class SourceAt, class Reach>
  NN_INLINE u32 search(u32 count, SourceAt source_at, Reach reach) {
    Tail<Team, 0> frontier(team_);
    Tail<Team, 1> candidates(team_);
    Tail<Team, 2> touched(team_);
    for (u32 i : each(team_, count)) {
      const u32 v = source_at(i);
      seen()[v] = Team::only_bit(i);
      if (hierarchy_) paths()[2 * u64{v}] = paths()[2 * u64{v} + 1] = Team::only_bit(i);
      s_.state[v] = Wavefront::open;
      s_.frontier[i] = v;
      touched.push_if(true, s_.touched, v);
    }
    team_.sync();

    Bits everyone = Team::lowest_bits(count);
    u32 going = hierarchy_ ? rising : neither;
    u32 depth = 0;
    for (u32 active = count;; ++depth) {
      if (active > nodes_ / 8) {
        s_.order.for_rows(team_, [&](auto crew, u32 v) { discover(crew, v, frontier); });
      } else {
        list_neighbours(active, candidates);
        const u32 listed = candidates.settle();
        candidates.restart();
        for (u32 i : each(team_, listed)) s_.listed[s_.candidates[i]] = 0;
        const auto length = [&](u32 i) { return in_.degree(s_.candidates[i]); };
        for_rows(team_, 0, listed, length,
                 [&](auto crew, u32 i) { discover(crew, s_.candidates[i], frontier); });
      }
      active = frontier.settle();
      frontier.restart();
      if (active == 0) break;
      if (going != neither) follow_paths(active, going == rising);

      Bits rose{};
      u32 next = neither;
      for (u32 i : each(team_, active)) {
        const u32 v = s_.frontier[i];
        Bits all = seen()[v] | fresh()[i];
        seen()[v] = all;
        touched.push_if(s_.state[v] == Wavefront::untouched, s_.touched, v);
        s_.state[v] = Team::empty(all ^ everyone) ? Wavefront::full : Wavefront::open;
        u32 hierarchical = 0;
        if (going != neither) {
          for (u32 k = 0; k < 2; ++k)
            paths()[2 * u64{v} + k] = paths()[2 * u64{v} + k] | staged(i)[k];
          hierarchical = Team::count(staged(i)[1]);
          rose = rose | staged(i)[0];
          next |= hierarchical != 0;
        }
        reach(depth + 1, Team::count(fresh()[i]), hierarchical);
      }
      if (going == neither) {
        team_.sync();
      } else {
        going = team_.max(Team::empty(rose) ? next : u32{rising});
      }
    }
    const u32 dirty = touched.settle();
    for (u32 i : each(team_, dirty)) clean(s_.touched[i]);
    team_.sync();
    return depth;
  }

 private:
  /// Which paths went on at the last depth. Both kinds die out long before the search does.
  enum Going : u32 { neither, falling, rising };

  NN_INLINE Bits* seen() const { return static_cast<Bits*>(s_.seen); }
  NN_INLINE Bits* fresh() const { return static_cast<Bits*>(s_.fresh); }
  /// For each node the sources that reach it rising, then those that reach it hierarchically.
  /// A pair of empty sets follows.
  NN_INLINE Bits* paths() const { return static_cast<Bits*>(s_.paths); }
  NN_INLINE Bits* staged(u32 place) const { return static_cast<Bits*>(s_.staged) + 2 * u64{place}; }

  NN_INLINE void clean(u32 v) const {
    seen()[v] = Bits{};
    s_.state[v] = Wavefront::untouched;
    if (hierarchy_) paths()[2 * u64{v}] = paths()[2 * u64{v} + 1] = Bits{};
  }

  NN_INLINE void list_neighbours(u32 active, Tail<Team, 1>& candidates) const {
    const auto length = [&](u32 i) { return out_.degree(s_.frontier[i]); };
    for_rows(team_, 0, active, length, [&](auto crew, u32 i) {
      const u32 u = s_.frontier[i];
      for (u32 j : each(crew, out_.start[u], out_.start[u + 1])) {
        const u32 w = out_.to[j];
        candidates.push_if(team_.bit_or(&s_.listed[w], 1U) == 0, s_.candidates, w);
      }
    });
  }

  /// Puts a node in the frontier if its in-neighbours have sources that it lacks.
  template <class Crew>
  NN_INLINE void discover(Crew crew, u32 v, Tail<Team, 0>& frontier) const {
    if (s_.state[v] == Wavefront::full) return;
    Bits had = seen()[v];
    Bits bits = had;
    for (u32 j : each(crew, in_.start[v], in_.start[v + 1])) bits = bits | seen()[in_.to[j]];
    bits = crew.bit_or(bits) ^ had;
    frontier.append_if(leads(crew) && !Team::empty(bits), [&](u32 place) {
      s_.frontier[place] = v;
      fresh()[place] = bits;
    });
  }

  /// The two sets of node u's paths, or the empty pair. A branch here would be mispredicted.
  NN_INLINE const Bits* paths_unless(bool wrong_way, u32 u) const {
    return paths() + 2 * u64{lesser(nodes_, u | -u32{wrong_way})};
  }

  /// A neighbour that already has one of a node's new sources is one step nearer to it.
  NN_INLINE void follow_paths(u32 active, bool may_rise) const {
    const auto length = [&](u32 i) { return in_.degree(s_.frontier[i]); };
    for_rows(team_, 0, active, length, [&](auto crew, u32 i) {
      const u32 v = s_.frontier[i];
      const u32 degree = in_.degree(v);
      Bits up{};
      Bits down{};
      for (u32 j : each(crew, in_.start[v], in_.start[v + 1])) {
        const u32 u = in_.to[j];
        const u32 other = in_.degree(u);
        if (may_rise) up = up | paths_unless(other > degree, u)[0];
        down = down | paths_unless(other < degree, u)[1];
      }
      up = crew.bit_or(up) & fresh()[i];
      down = crew.bit_or(down) & fresh()[i];
      if (leads(crew)) {
        staged(i)[0] = up;
        staged(i)[1] = up | down;
      }
    });
    team_.sync();
  }

  Team& team_;
  Wavefront s_;
  Rows out_, in_;
  u32 nodes_;
  bool hierarchy_;
};

}  // namespace nullnet
