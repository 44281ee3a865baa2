// Makes a stretch of the chain's attempts (chain.hpp), with the result of making them one by one.
// An attempt exchanges the nodes at two stubs, if the graph stays simple and the rule agrees. It is
// written as a process for run_windows (windows.hpp), which takes many attempts at once.
#pragma once

#include <type_traits>

#include "kernels/rewire/chain.hpp"

namespace nullnet {

template <class Rule>
inline constexpr bool is_plain = std::is_same_v<Rule, AnyGraph>;

/// With `Directed` false the chain must not be, and the tests for that drop out of the loop.
template <class Set, class Rule, bool Directed>
struct Switching {
  using Proposal = Exchange;
  using Place = typename Set::Place;
  using Pair = typename Set::Pair;

  /// The two slots.
  struct Operands {
    Pair one, two;

    NN_INLINE bool operator==(const Operands& other) const {
      return ((one ^ other.one) | (two ^ other.two)) == 0;
    }
  };

  /// From a-b and c-d to a-d and c-b.
  struct Addresses {
    Operands before, after;
    Place ab, cd, ad, cb;
  };

  struct Step {
    Verdict verdict;
    Exchange stubs;
    Operands before, after;
    typename Set::Entry ab, cd;
    typename Set::Lookup ad, cb;
  };

  Chain<Set> chain;
  Rule& rule;

  NN_INLINE Exchange propose(u64, u64 word) const { return chain.proposer(word); }
  NN_INLINE Operands fetch(Exchange x) const {
    return {chain.ends.pair(x.p / 2), chain.ends.pair(x.q / 2)};
  }

  NN_INLINE Addresses address(Exchange x, Operands before) const {
    const u32 change = chain.ends.node(before.one, x.p) ^ chain.ends.node(before.two, x.q);
    Operands after{before.one ^ chain.ends.at_stub(change, x.p),
                   before.two ^ chain.ends.at_stub(change, x.q)};
    // A switch that would make a loop asks for an edge that exists instead, and so is refused. Two
    // stubs of one slot need no test of their own: they make a loop or leave the edge as it is.
    after.one = (is_loop(after.one) | is_loop(after.two)) ? before.one : after.one;
    return {before,           after,           place(before.one), place(before.two),
            place(after.one), place(after.two)};
  }

  template <class Team>
  NN_INLINE Step judge(Team& team, Exchange x, const Addresses& at) const {
    Step step{Verdict::refuse,
              x,
              at.before,
              at.after,
              {},
              {},
              chain.set.find(team, at.ad),
              chain.set.find(team, at.cb)};
    const Verdict ruling = rule.screen(x, edge(at.after.one), edge(at.after.two));
    const bool blocked = step.ad.present | step.cb.present | (ruling == Verdict::refuse);
    if (!blocked & (ruling == Verdict::accept)) {
      step.verdict = Verdict::accept;
      step.ab = chain.set.locate(team, at.ab);
      step.cd = chain.set.locate(team, at.cd);
    } else if (!blocked || (Directed && in_a_row(x))) {
      step.verdict = Verdict::together;
    }
    return step;
  }

  template <class Team>
  NN_INLINE void commit(Team& team, const Step& step) const {
    chain.ends.replace(team, step.stubs.p / 2, step.before.one, step.after.one);
    chain.ends.replace(team, step.stubs.q / 2, step.before.two, step.after.two);
    chain.set.erase(team, step.ab);
    chain.set.erase(team, step.cd);
    chain.set.insert(team, step.ad);
    chain.set.insert(team, step.cb);
    rule.exchanged(step.stubs);
  }

  template <class Team>
  NN_INLINE bool together(Team& team, u64 t, Exchange x) const {
    if (Directed && in_a_row(x)) {
      return Chain<Set>(chain).reverse_cycle(team, rule, x, t);
    }
    if constexpr (!is_plain<Rule>) return chain.attempt(team, rule, chain.single(x), t);
    return false;
  }

  /// No two slots hold the same edge, so the old edges also stand for their slots.
  NN_INLINE Names<4> names(const Step&, const Addresses& at) const {
    return {{at.ab.key, at.cd.key, at.ad.key, at.cb.key}};
  }

  NN_INLINE bool cached() const { return chain.cached; }

  NN_INLINE void warm(const Addresses& at) const {
    chain.set.warm(at.ab);
    chain.set.warm(at.cd);
    chain.set.warm(at.ad);
    chain.set.warm(at.cb);
  }

 private:
  NN_INLINE Edge edge(Pair pair) const { return chain.ends.unpack(pair); }
  NN_INLINE u32 source(Pair pair) const { return edge(pair).source; }
  NN_INLINE u32 target(Pair pair) const { return edge(pair).target; }
  NN_INLINE bool is_loop(Pair pair) const { return source(pair) == target(pair); }

  NN_INLINE Place place(Pair pair) const {
    return place_of(chain.set, source(pair), target(pair), Directed && chain.ordered);
  }

  /// Whether these are the heads of two arcs a>b and b>d that could be part of a 3-cycle.
  NN_INLINE bool in_a_row(Exchange x) const {
    const Operands before = fetch(x);
    return __builtin_expect(target(before.one) == source(before.two), 0) && x.p % 2 == 1 &&
           x.p / 2 < chain.proposer.arcs && source(before.one) != target(before.two);
  }
};

/// Makes the attempts from `begin` up to `end` and returns how many were accepted. Starts and ends
/// with a barrier.
template <class Team, class Set, class Rule>
NN_INLINE u64 run_switches(Team& team, const Chain<Set>& chain, Rule& rule, Claims claims,
                           Stream stream, u64 begin, u64 end) {
  const auto run = [&](auto process) {
    return run_windows(team, claims, stream, begin, end, process);
  };
  if constexpr (is_plain<Rule>) {
    if (!chain.directed) return run(Switching<Set, Rule, false>{chain, rule});
  }
  return run(Switching<Set, Rule, true>{chain, rule});
}

}  // namespace nullnet
