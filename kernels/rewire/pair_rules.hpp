// The rules and moves of the chain (chain.hpp) that are about an edge's sign and its length.
//
// `signed` keeps each node's positive and negative degree. The positive edges hold the first slots,
// and stubs exchange only within a sign. If both edges that a switch would make are there with the
// other sign, the four edges exchange their signs instead (Rubinov and Sporns 2011), which is how a
// complete matrix moves. Either sign proposes that move as often as it proposes the way back.
//
// `distance` refuses a move that changes the number of edges in some bin of length (Betzel and
// Bassett 2018). Both leave the proposals symmetric, so the law is uniform on what can be reached.
#pragma once

#include "kernels/rewire/links.hpp"
#include "kernels/rewire/switching.hpp"

namespace nullnet {

/// For each node and then each bin, the nodes at such a distance from it.
struct Rings {
  const u32* starts;
  const u16* nodes;  ///< Null if all proposals are the plain chain's.
  u32 bins;
};

template <class Set>
struct PairRules : AnyGraph {
  Ends<Set> ends;
  u32 nodes;
  bool ordered;
  u32 positives;
  const u8* bins;  ///< For each ordered pair of nodes, or null.
  u32* slots;      ///< For each pair that is linked, its slot. Null if signs are not exchanged.
  Rings rings;
  Links links;  ///< Only with rings.

  NN_INLINE u32 bin(Edge e) const { return bins[e.source * nodes + e.target]; }
  NN_INLINE u32& slot_of(Edge e) const {
    const bool turned = !ordered && e.target < e.source;
    return slots[turned ? u64{e.target} * nodes + e.source : u64{e.source} * nodes + e.target];
  }
  NN_INLINE bool differ_in_sign(u32 slot, u32 other) const {
    return (slot < positives) != (other < positives);
  }
  NN_INLINE void note(u32 slot) const { slot_of(ends.edge(slot)) = slot; }

  NN_INLINE Verdict screen(Exchange x, Edge one, Edge two) const {
    if (bins == nullptr) return Verdict::accept;
    const u32 ab = bin(edge_before(x, one, two));
    const u32 cd = bin(edge_before({x.q, x.p}, two, one));
    // Two numbers are known, but for their order, by their sum and their product.
    const bool same = (ab + cd == bin(one) + bin(two)) & (ab * cd == bin(one) * bin(two));
    return same ? Verdict::accept : Verdict::refuse;
  }

  template <class Team, u32 N>
  NN_INLINE bool admits(Team&, const Chain<Set>&, const Move<N>& move, u64) const {
    for (u32 i = 0; bins != nullptr && i < move.edges; ++i) {
      const u32 wanted = bin(move.before[i]);
      int gain = 0;
      for (u32 j = 0; j < move.edges; ++j)
        gain += int{bin(move.after[j]) == wanted} - int{bin(move.before[j]) == wanted};
      if (gain != 0) return false;
    }
    return true;
  }

  NN_INLINE void exchanged(Exchange x) const {
    if (rings.nodes != nullptr) links.exchanged(x);
    if (slots == nullptr) return;
    note(x.p / 2);
    note(x.q / 2);
  }
};

/// A switch, or else an exchange of signs. That touches the same four pairs, so it has their names.
template <class Set>
struct SignedSwitching : Switching<Set, PairRules<Set>, true> {
  using Plain = Switching<Set, PairRules<Set>, true>;

  struct Step : Plain::Step {
    u32 slot_ad, slot_cb;  ///< `none` for a switch.
  };

  template <class Team>
  NN_INLINE Step judge(Team& team, Exchange x, const typename Plain::Addresses& at) const {
    const PairRules<Set>& rules = this->rule;
    Step step{Plain::judge(team, x, at), none, none};
    if (rules.slots == nullptr || !(step.ad.present & step.cb.present)) return step;
    // A switch that would make a loop asks for a-b as a-d, and so gets no further than this.
    const u32 slot_ad = rules.slot_of(rules.ends.unpack(at.after.one));
    if (!rules.differ_in_sign(x.p / 2, slot_ad)) return step;
    const u32 slot_cb = rules.slot_of(rules.ends.unpack(at.after.two));
    if (!rules.differ_in_sign(x.p / 2, slot_cb)) return step;
    step.verdict = Verdict::accept;
    step.slot_ad = slot_ad;
    step.slot_cb = slot_cb;
    return step;
  }

  template <class Team>
  NN_INLINE void commit(Team& team, const Step& step) const {
    if (step.slot_ad == none) return Plain::commit(team, step);
    const PairRules<Set>& rules = this->rule;
    const auto put = [&](u32 slot, typename Plain::Pair pair) {
      rules.ends.set(team, slot, rules.ends.unpack(pair));
      rules.note(slot);
    };
    put(step.stubs.p / 2, step.after.one);
    put(step.stubs.q / 2, step.after.two);
    put(step.slot_ad, step.before.one);
    put(step.slot_cb, step.before.two);
  }
};

/// Switches that aim at keeping the bins, as two random edges seldom do. From a-b it takes d from
/// the ring of a that b is in, and then the k-th stub of d, for a k below the greater of the two
/// degrees. The way back has the same ring and the same bound, so it is just as likely.
template <class Set>
struct RingSwitching : Switching<Set, PairRules<Set>, true> {
  using Plain = Switching<Set, PairRules<Set>, true>;
  using Pair = typename Plain::Pair;
  using Step = typename Plain::Step;
  using Operands = Pair;

  struct Proposal {
    u32 p, low, high;  ///< A stub, and what is left of the word.
  };
  struct Addresses {
    Pair entry;  ///< Of the other stub in Links, or `none`.
  };

  NN_INLINE Proposal propose(u64, u64 word) const {
    const u32 stubs = 2 * this->chain.proposer.slots;
    return {u32(below(word, stubs)), u32(rest(word, stubs)), u32(rest(word, stubs) >> 32)};
  }
  NN_INLINE Pair fetch(Proposal x) const { return this->chain.ends.pair(x.p / 2); }

  NN_INLINE Addresses address(Proposal x, Pair pair) const {
    const PairRules<Set>& rules = this->rule;
    const u32 a = rules.ends.node(pair, x.p ^ 1);
    const u32 b = rules.ends.node(pair, x.p);
    const u32* ring = rules.rings.starts + a * rules.rings.bins + rules.bin({a, b});
    const u64 word = u64{x.high} << 32 | x.low;
    const u32 d = rules.rings.nodes[ring[0] + below(word, ring[1] - ring[0])];
    const u32 degree = rules.links.degree(d);
    const u32 k = below(rest(word, ring[1] - ring[0]), greater(degree, rules.links.degree(b)));
    return {(rules.links.start[d] + k) | -u32{k >= degree}};
  }

  template <class Team>
  NN_INLINE Step judge(Team& team, Proposal proposal, Addresses at) const {
    const PairRules<Set>& rules = this->rule;
    const u32 p = proposal.p;
    const Exchange x{p, at.entry == none ? p : rules.links.stubs[at.entry]};
    const u32 b = rules.ends[p];
    const u32 c = rules.ends[x.q ^ 1];
    const u32 d = rules.ends[x.q];
    const bool alike = (this->chain.proposer.arcs == 0) | ((x.p ^ x.q) % 2 == 0);
    if (!(alike & (b != d) & (rules.bin({c, b}) == rules.bin({c, d}))))
      return {Verdict::refuse, x, {}, {}, {}, {}, {}, {}};
    Step step = Plain::judge(team, x, Plain::address(x, Plain::fetch(x)));
    // These proposals would not reverse a 3-cycle as often as they turn it back.
    if (step.verdict == Verdict::together) step.verdict = Verdict::refuse;
    return step;
  }

  /// An entry of Links changes only with the edge that it leads to, so it needs no name.
  NN_INLINE Names<4> names(const Step& step, Addresses) const {
    return Plain::names(step, Plain::address(step.stubs, Plain::fetch(step.stubs)));
  }

  template <class Team>
  NN_INLINE bool together(Team&, u64, Proposal) const {
    return false;
  }
  NN_INLINE bool cached() const { return true; }
  NN_INLINE void warm(Addresses) const {}
};

/// With rings, so many of a sweep's attempts are still the plain chain's. They come first.
NN_INLINE u64 plain_attempts(u64 sweep_length) { return divide_up<u64>(sweep_length, 16); }

/// The overload that run_sweeps finds for these rules. It gets one sweep at a time.
template <class Team, class Set>
NN_INLINE u64 run_switches(Team& team, const Chain<Set>& chain, PairRules<Set>& rules,
                           Claims claims, Stream stream, u64 begin, u64 end) {
  const u64 middle = rules.rings.nodes != nullptr ? begin + plain_attempts(end - begin) : end;
  const u64 accepted =
      run_windows(team, claims, stream, begin, middle, SignedSwitching<Set>{{chain, rules}});
  if (middle == end) return accepted;
  return accepted +
         run_windows(team, claims, stream, middle, end, RingSwitching<Set>{{chain, rules}});
}

}  // namespace nullnet
