// Exchanges the weights of pairs of edges until the nodes' strengths are close to given ones, by
// simulated annealing on the sum of their squared errors (Milisav et al. 2025). It is a search, and
// has no stated law. The weights must be positive.
//
// Weights are rounded to whole units for the search, so errors never drift and the weights' own
// unit does not matter. A proposal pairs any edge with one whose weight is heavy for the
// temperature: light weights move freely anyway, while a heavy one has to find one of its few good
// places before it freezes.
//
// A sweep makes a proposal for each edge, in windows. All of a window's are judged against the
// errors at its start, and an accepted one is carried out unless an earlier accepted one shares a
// node with it. So lanes work side by side, and every exchange has the effect that it was judged
// by.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/team.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

struct Annealing {
  static constexpr u32 temperatures = 128;

  double scale;    ///< Units in a weight of 1. No weight has more than 2^24.
  double hottest;  ///< The first temperature, at which some weight must be heavy,
  double cooling;  ///< and the factor from each to the next.
  u32 sweeps;      ///< At each temperature.
  u32 window;      ///< The proposals in a window.

  /// The temperature below which a weight is heavy: too much so to move to just any edge.
  NN_INLINE static double freezing_point(u32 units) { return double(units) * units / 8; }
};

/// By rounding, since whole multiples of a unit are common and must not depend on their last bit.
NN_INLINE u32 units_of(double weight, double scale) { return u32(i64(2 * weight * scale + 1) / 2); }

struct FitStrengths {
  Graphs graphs;
  const double* dealt;  ///< A weight for each slot of each graph,
  double* fitted;       ///< and the same weights after the search.
  const u64* targets;   ///< Strengths in units. If directed, in-strengths follow out-strengths.
  Annealing how;
  Streams streams;

  struct Held {
    u32 units;
    u32 origin;  ///< The slot that this weight was dealt to.
  };
  struct Exchange {
    u32 e, f;
    u32 turn;  ///< The lowest wins a node. It falls from window to window, to outbid old claims.
  };
  struct Scratch {
    Edge* ends;  ///< As indices of `errors`.
    Held* held;
    u32* slots;   ///< Where each origin's weight is now.
    u32* heavy;   ///< Origins.
    u64* errors;  ///< Strength less target, modulo 2^64.
    u32* claims;
    Exchange* accepted;
  };

  NN_INLINE u32 strengths() const { return graphs.nodes * (graphs.directed() ? 2 : 1); }
  NN_INLINE u32 lanes() const { return lanes_for(u64{16} * how.window); }
  NN_INLINE Scratch scratch(Arena& arena) const {
    return {arena.fast<Edge>(graphs.capacity),   arena.fast<Held>(graphs.capacity),
            arena.fast<u32>(graphs.capacity),    arena.fast<u32>(graphs.capacity),
            arena.fast<u64>(strengths()),        arena.fast<u32>(strengths()),
            arena.fast<Exchange>(how.window + 1)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    const u64 first_slot = u64{graph} * graphs.capacity;
    for (u32 v : each(team, strengths())) s.errors[v] = 0 - targets[v];
    team.sync();
    for (u32 e : each(team, list.size)) {
      const Edge ends{list.edges[e].source, list.edges[e].target + strengths() - graphs.nodes};
      const u32 units = units_of(dealt[first_slot + e], how.scale);
      s.ends[e] = ends;
      s.held[e] = {units, e};
      s.slots[e] = e;
      team.add(&s.errors[ends.source], u64{units});
      team.add(&s.errors[ends.target], u64{units});
    }

    WordReader<Team> words(streams.of(graph, Purpose::switches));
    double temperature = how.hottest;
    for (u32 level = 0; level < Annealing::temperatures; ++level, temperature *= how.cooling) {
      for (u32 again = 0; again < how.sweeps; ++again) {
        if (team.stopped()) return;
        sweep(team, list.size, u64{level} * how.sweeps + again, temperature, words, s);
      }
    }
    for (u32 e : each(team, list.size))
      fitted[first_slot + e] = dealt[first_slot + s.held[e].origin];
  }

 private:
  /// Ends in a barrier.
  template <class Team>
  NN_INLINE void sweep(Team& team, u32 size, u64 number, double temperature,
                       WordReader<Team>& words, const Scratch& s) const {
    const u32 windows = divide_up(size, how.window);
    const u32 heavy = select(
        team, size,
        [&](u32 e) { return temperature <= Annealing::freezing_point(s.held[e].units); },
        [&](u32 e, u32 rank) { s.heavy[rank] = s.held[e].origin; });
    fill(team, s.claims, strengths(), none);
    Tail<Team, 0> tail(team);
    for (u32 w = 0; w < windows; ++w) {
      for (u32 i : each(team, how.window)) {
        const u64 word = words[(number * windows + w) * how.window + i];
        const u64 left = rest(word, size);
        const Exchange x{s.slots[s.heavy[below(left, heavy)]], u32(below(word, size)),
                         (windows - 1 - w) * how.window + i};
        // A word has k leading zeros or more with chance 2^-k: Metropolis's rule, in steps.
        const u32 zeros = 32 - bit_width(rest(left, heavy) >> 32 | 1);
        const bool differ = s.held[x.e].units != s.held[x.f].units;
        tail.append_if(differ & (rise(x, s) < temperature * zeros),
                       [&](u32 at) { s.accepted[at] = x; });
      }
      const u32 count = tail.settle();
      tail.restart();
      for (u32 i : each(team, count)) {
        const Exchange x = s.accepted[i];
        at_nodes(x, s, [&](u32 v, int) { team.min_into(&s.claims[v], x.turn); });
      }
      team.sync();
      for (u32 i : each(team, count)) {
        const Exchange x = s.accepted[i];
        u32 outbid = 0;
        at_nodes(x, s, [&](u32 v, int) { outbid |= s.claims[v] ^ x.turn; });
        if (outbid != 0) continue;
        const i64 gain = i64{s.held[x.f].units} - s.held[x.e].units;
        at_nodes(x, s, [&](u32 v, int sign) { s.errors[v] += u64(sign * gain); });
        exchange(s.held[x.e], s.held[x.f]);
        s.slots[s.held[x.e].origin] = x.e;
        s.slots[s.held[x.f].origin] = x.f;
      }
      team.sync();
    }
  }

  /// Calls visit(v, 1) for the ends of e, and visit(v, -1) for those of f.
  template <class Visit>
  NN_INLINE static void at_nodes(Exchange x, const Scratch& s, Visit visit) {
    const Edge e = s.ends[x.e];
    const Edge f = s.ends[x.f];
    visit(e.source, 1);
    visit(e.target, 1);
    visit(f.source, -1);
    visit(f.target, -1);
  }

  /// Half the rise in the sum of squared errors. If e gains g, each of its ends adds
  /// 2 g error + g^2, and each of f's the same for -g; an end of both keeps its strength.
  NN_INLINE static double rise(Exchange x, const Scratch& s) {
    const Edge e = s.ends[x.e];
    const Edge f = s.ends[x.f];
    const i64 gain = i64{s.held[x.f].units} - s.held[x.e].units;
    const bool meet = (e.source == f.source) | (e.source == f.target) | (e.target == f.source) |
                      (e.target == f.target);
    const auto excess =
        i64(s.errors[e.source] + s.errors[e.target] - s.errors[f.source] - s.errors[f.target]);
    return double(gain) * double(excess + gain * (2 - i64{meet}));
  }
};

}  // namespace nullnet
