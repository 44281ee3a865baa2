// The chain's attempts as a process for run_windows.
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
  using Spot = typename Set::Spot;
  using Place = typename Set::Place;
  using Pair = typename Set::Pair;

  /// The two slots.
  struct Sight {
    Pair one, two;

    NN_INLINE bool operator==(const Sight& other) const {
      return ((one ^ other.one) | (two ^ other.two)) == 0;
    }
  };

  /// From a-b and c-d to a-d and c-b.
  struct Aim {
    Sight after;
    Place ab, cd, ad, cb;
  };

  struct Step {
    Verdict verdict;
    Exchange stubs;
    Sight after;
    Spot ab, cd, ad, cb;
  };

  Chain<Set> chain;
  Rule& rule;

  NN_INLINE Exchange propose(u64, u64 word) const { return chain.proposer(word); }
  NN_INLINE Sight look(Exchange x) const {
    return {chain.ends.slots[x.p / 2], chain.ends.slots[x.q / 2]};
  }

  NN_INLINE Aim aim(Exchange x, Sight sight) const {
    const Pair change = Ends<Pair>::node(sight.one, x.p) ^ Ends<Pair>::node(sight.two, x.q);
    Sight after{sight.one ^ change << x.p % 2 * Ends<Pair>::half,
                sight.two ^ change << x.q % 2 * Ends<Pair>::half};
    // A switch that would make a loop aims at an edge that exists instead, and is refused for that.
    // Two stubs of one slot need no test of their own: they make a loop or leave the edge as it is.
    after.one = (is_loop(after.one) | is_loop(after.two)) ? sight.one : after.one;
    return {after, place(sight.one), place(sight.two), place(after.one), place(after.two)};
  }

  template <class Team>
  NN_INLINE Step judge(Team& team, Exchange x, const Aim& aim) const {
    Step step{Verdict::refuse,
              x,
              aim.after,
              {},
              {},
              chain.set.find(team, aim.ad),
              chain.set.find(team, aim.cb)};
    const Verdict ruling = rule.screen(x, edge(aim.after.one), edge(aim.after.two));
    const bool blocked = step.ad.present | step.cb.present | (ruling == Verdict::refuse);
    if (!blocked & (ruling == Verdict::accept)) {
      step.verdict = Verdict::accept;
      step.ab = chain.set.locate(team, aim.ab);
      step.cd = chain.set.locate(team, aim.cd);
    } else if (!blocked || (Directed && in_a_row(x))) {
      step.verdict = Verdict::together;
    }
    return step;
  }

  template <class Team>
  NN_INLINE void commit(Team& team, const Step& step) const {
    chain.ends.slots[step.stubs.p / 2] = step.after.one;
    chain.ends.slots[step.stubs.q / 2] = step.after.two;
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

  template <class Name>
  NN_INLINE void reads(const Step& step, Name name) const {
    name(slot_name(step.stubs.p));
    name(slot_name(step.stubs.q));
    name(step.ad.key);
    name(step.cb.key);
  }

  template <class Name>
  NN_INLINE void writes(const Step& step, Name name) const {
    reads(step, name);
    name(step.ab.key);
    name(step.cd.key);
  }

  NN_INLINE bool cached() const { return chain.cached; }

  NN_INLINE void warm(const Aim& aim) const {
    chain.set.warm(aim.ab);
    chain.set.warm(aim.cd);
    chain.set.warm(aim.ad);
    chain.set.warm(aim.cb);
  }

 private:
  NN_INLINE static u64 slot_name(u32 stub) { return ~u64{stub / 2}; }
  NN_INLINE static u32 source(Pair pair) { return Ends<Pair>::node(pair, 0); }
  NN_INLINE static u32 target(Pair pair) { return Ends<Pair>::node(pair, 1); }
  NN_INLINE static bool is_loop(Pair pair) { return source(pair) == target(pair); }
  NN_INLINE static Edge edge(Pair pair) { return {source(pair), target(pair)}; }

  NN_INLINE Place place(Pair pair) const {
    return place_of(chain.set, source(pair), target(pair), Directed && chain.ordered);
  }

  /// Whether these are the heads of two arcs a>b and b>d that could be part of a 3-cycle.
  NN_INLINE bool in_a_row(Exchange x) const {
    const Sight sight = look(x);
    return __builtin_expect(target(sight.one) == source(sight.two), 0) && x.p % 2 == 1 &&
           x.p / 2 < chain.proposer.arcs && source(sight.one) != target(sight.two);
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
