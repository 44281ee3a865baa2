// The edge-switch chain, which every rewiring step runs under some rule.
//
// The state is an array of edge ends: slot e holds stubs 2e and 2e + 1. A switch exchanges the
// nodes at two stubs, turning a-b and c-d into a-d and c-b. The same exchange undoes it, and the
// choice of stubs never looks at the state, so the chain is symmetric and its stationary law is
// uniform. That needs a refused attempt to count as a step, which also makes the chain aperiodic.
//
// Two more moves, symmetric as well, reach what single switches cannot: the reversal of a directed
// 3-cycle, and the detour, a few exchanges in a row of which only the end result must be allowed.
#pragma once

#include "kernels/core/edge_set.hpp"
#include "kernels/core/views.hpp"
#include "kernels/core/windows.hpp"
#include "kernels/rewire/ends.hpp"

namespace nullnet {

struct Exchange {
  u32 p, q;
};

/// Which stubs may exchange their nodes. Slots below `arcs` are directed, and exchange heads.
/// With classes, a stub exchanges with any of its class, and classes keep heads and tails apart.
struct Proposer {
  struct Span {
    u32 first, count;
  };

  u32 slots;
  u32 arcs;
  const Span* class_of;  ///< For each stub, its class's part of `by_class`; null without classes.
  const u32* by_class;

  NN_INLINE Exchange operator()(u64 word) const {
    const u32 p = roughly_below(u32(word), 2 * slots);
    const u32 choice = u32(word >> 32);
    if (class_of != nullptr) {
      return {p, by_class[class_of[p].first + roughly_below(choice, class_of[p].count)]};
    }
    const u32 is_arc = p < 2 * arcs;
    const u32 first = is_arc != 0 ? 0 : 2 * arcs;
    const u32 q = first + roughly_below(choice, is_arc != 0 ? 2 * arcs : 2 * (slots - arcs));
    return {p | is_arc, q | is_arc};
  }
};

/// Up to N exchanges, and the edges that they would change.
template <u32 N>
struct Move {
  u32 exchanges = 0;
  u32 edges = 0;
  Exchange list[N];
  u32 slot[2 * N];
  Edge before[2 * N];
  Edge after[2 * N];

  template <class Set>
  NN_INLINE void add(Exchange next, Ends<Set> ends) {
    list[exchanges++] = next;
    exchange(end_at(next.p, ends), end_at(next.q, ends));
  }

 private:
  template <class Set>
  NN_INLINE u32& end_at(u32 stub, Ends<Set> ends) {
    u32 i = 0;
    while (i < edges && slot[i] != stub / 2) ++i;
    if (i == edges) {
      slot[edges++] = stub / 2;
      before[i] = after[i] = ends.edge(stub / 2);
    }
    return stub % 2 == 0 ? after[i].source : after[i].target;
  }
};

inline constexpr u32 longest_move = 4;

/// Each attempt has a number t, which is its place in the random streams. Switches count from 0,
/// and detours from here, in steps of `longest_move`.
inline constexpr u64 first_detour = u64{1} << 63;

NN_INLINE u64 detour_number(u32 sweep, u32 index) {
  return first_detour | u64{sweep} << 32 | longest_move * index;
}

/// Of the two edges that an exchange makes, the one that it took from the first slot. With the
/// stubs and the edges the other way round, that from the second.
NN_INLINE Edge edge_before(Exchange x, Edge one, Edge two) {
  const u32 given = x.q % 2 == 0 ? two.source : two.target;
  return x.p % 2 == 0 ? Edge{given, one.target} : Edge{one.source, given};
}

/// The rule that allows everything, and the hooks that another rule may replace.
struct AnyGraph {
  /// What one lane can tell of an exchange and the two edges that it makes. It may read only what
  /// changes with the two slots, or in steps that the team takes together.
  NN_INLINE Verdict screen(Exchange, Edge, Edge) const { return Verdict::accept; }
  /// Before the move is made, as attempt t. A refusal here saves making and undoing it.
  template <class Team, class Chain, class Move>
  NN_INLINE bool admits(Team&, const Chain&, const Move&, u64) {
    return true;
  }
  /// On one lane, for each exchange made or undone. Those that screen() accepts come many at once.
  NN_INLINE void exchanged(Exchange) {}
  /// With the move made.
  template <class Team, class Chain, class Move>
  NN_INLINE bool allows(Team&, const Chain&, const Move&, u64) {
    return true;
  }
  /// With a disallowed move undone.
  template <class Team, class Chain, class Move>
  NN_INLINE void undone(Team&, const Chain&, const Move&) {}
};

template <class Set>
struct Chain {
  Set set;
  Ends<Set> ends;
  Proposer proposer;
  bool ordered;   ///< Whether u>v and v>u are different members of the set.
  bool directed;  ///< Whether the arcs could form a 3-cycle.
  bool cached;

  NN_INLINE Edge edge(u32 slot) const { return ends.edge(slot); }
  NN_INLINE auto place(Edge e) const { return place_of(set, e.source, e.target, ordered); }
  NN_INLINE auto key(Edge e) const { return place(e).key; }

  template <class Team>
  NN_INLINE bool has(Team& team, Edge e) const {
    return set.find(team, place(e)).present;
  }

  /// Whether the graph would stay simple with this edge as well.
  template <class Team>
  NN_INLINE bool can_add(Team& team, Edge e) const {
    return e.source != e.target && !has(team, e);
  }

  /// Makes the set agree with the ends. Starts and ends with a barrier.
  template <class Team>
  NN_INLINE void index(Team& team) const {
    assign(team, set, proposer.slots, ordered, [&](u32 slot) { return edge(slot); });
  }

  /// Copies the slots out. No barrier follows.
  template <class Team>
  NN_INLINE void save(Team& team, Edge* saved) const {
    for (u32 slot : each(team, proposer.slots)) saved[slot] = edge(slot);
  }

  /// Goes back to what save() copied. Starts and ends with a barrier.
  template <class Team>
  NN_INLINE void restore(Team& team, const Edge* saved) const {
    team.sync();
    for (u32 slot : each(team, proposer.slots)) ends.set(team, slot, saved[slot]);
    index(team);
  }

  /// One exchange between different slots, laid out without a search.
  NN_INLINE Move<1> single(Exchange x) const {
    const auto change = [&](u32 stub) {
      const u32 bits = ends[x.p] ^ ends[x.q];
      const u32 at_target = bits & -(stub % 2);
      const Edge e = edge(stub / 2);
      return Edge{e.source ^ bits ^ at_target, e.target ^ at_target};
    };
    return {.exchanges = 1,
            .edges = 2,
            .list = {x},
            .slot = {x.p / 2, x.q / 2},
            .before = {edge(x.p / 2), edge(x.q / 2)},
            .after = {change(x.p), change(x.q)}};
  }

  /// Makes a move that keeps the graph simple, and keeps it if the rule allows. The whole team
  /// calls it with the same move. A barrier follows whatever it writes.
  template <class Team, class Rule, u32 N>
  NN_INLINE bool attempt(Team& team, Rule& rule, const Move<N>& move, u64 t) const {
    if (!rule.admits(team, *this, move, t)) return false;
    once(team, [&] {
      replace(team, move, move.before, move.after);
      for (u32 i = 0; i < move.exchanges; ++i) rule.exchanged(move.list[i]);
    });
    if (rule.allows(team, *this, move, t)) return true;
    once(team, [&] {
      replace(team, move, move.after, move.before);
      for (u32 i = move.exchanges; i-- > 0;) rule.exchanged(move.list[i]);
    });
    rule.undone(team, *this, move);
    return false;
  }

  /// attempt() for any move. Returns whether the graph changed.
  template <class Team, class Rule>
  NN_APART bool attempt_if_simple(Team& team, Rule& rule, const Move<longest_move>& move,
                                  u64 t) const {
    bool changes = false;
    for (u32 i = 0; i < move.edges; ++i) {
      const Edge e = move.after[i];
      const bool is_arc = move.slot[i] < proposer.arcs;
      bool freed = false;
      bool kept = false;
      for (u32 j = 0; j < move.edges; ++j) {
        if (j < i && key(move.after[j]) == key(e)) return false;
        const bool same = key(move.before[j]) == key(e);
        freed |= same;
        kept |= same && is_arc == (move.slot[j] < proposer.arcs) &&
                (!is_arc || move.before[j].source == e.source);
      }
      if (e.source == e.target || (!freed && has(team, e))) return false;
      changes |= !kept;
    }
    return attempt(team, rule, move, t) && changes;
  }

  /// Given the heads of a>b and b>d, reverses the cycle if the arc d>a closes it.
  template <class Team, class Rule>
  NN_BODY bool reverse_cycle(Team& team, Rule& rule, Exchange x, u64 t) const {
    const Edge closing{ends[x.q], ends[x.p ^ 1]};
    if (!has(team, closing)) return false;
    // Two slots hardly ever lie on a cycle, so a scan costs less than keeping an index.
    const auto wanted = ends.pack(closing.source, closing.target);
    u32 slot = none;
    for (u32 e : each(team, proposer.arcs)) slot = lesser(slot, ends.pair(e) == wanted ? e : none);
    slot = team.min(slot);
    if (slot == none) return false;
    const Proposer::Span* class_of = proposer.class_of;
    if (class_of != nullptr && class_of[x.q ^ 1].first != class_of[2 * slot].first) return false;
    Move<longest_move> move;
    move.add(x, ends);
    move.add({x.q ^ 1, 2 * slot}, ends);
    return attempt_if_simple(team, rule, move, t);
  }

  /// Detour `index` of a sweep: 2, 3 or 4 exchanges.
  template <class Team, class Rule>
  NN_BODY bool detour(Team& team, Rule& rule, Stream stream, u32 sweep, u32 index) const {
    const u64 t = detour_number(sweep, index);
    Move<longest_move> move;
    for (u32 i = 0; i < 2 + index % 3; ++i) move.add(proposer(stream.word(t + i)), ends);
    return attempt_if_simple(team, rule, move, t);
  }

 private:
  template <class Team, u32 N>
  NN_INLINE void replace(Team& team, const Move<N>& move, const Edge* from, const Edge* to) const {
    for (u32 i = 0; i < move.edges; ++i) set.erase(team, set.locate(team, place(from[i])));
    for (u32 i = 0; i < move.edges; ++i) {
      set.insert(team, set.vacancy(place(to[i])));
      ends.set(team, move.slot[i], to[i]);
    }
  }
};

}  // namespace nullnet
