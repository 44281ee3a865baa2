// The rule of the step `triads`: the `mutual` chain keeps the triad census (Milo et al. 2002), or
// strays from it during an excursion. Each node's in, out and mutual counts fix the six open triads
// once the seven closed ones are fixed, so only the triangles on the changed edges need counting.
#pragma once

#include "kernels/rewire/excursion.hpp"
#include "kernels/rewire/triangle_types.hpp"

namespace nullnet {

class TriadRule {
 public:
  NN_INLINE TriadRule(Arena& arena, const Graphs& graphs, Links links)
      : triangles_(arena, graphs, links) {}

  /// With the links built. Ends in a barrier.
  template <class Team, class Set>
  NN_INLINE void start(Team& team, const Chain<Set>& chain, Stream coins, const Boltzmann& test) {
    triangles_.start(team, chain);
    coins_ = coins;
    test_ = &test;
    stray_ = {};
    distance_ = 0;
  }

  /// Chooses the side to which each count may stray, by what `attempts` switches would do to it.
  template <class Team, class Set>
  NN_APART void survey(Team& team, const Chain<Set>& chain, Stream switches, u32 attempts) {
    WordReader<Team> words(switches);
    ClosedTriads drift{};
    for (u32 i = 0; i < attempts; ++i) {
      const Move<1> move = chain.single(chain.proposer(words[first_survey + i]));
      if (chain.can_add(team, move.after[0]) && chain.can_add(team, move.after[1]))
        drift += change(team, chain, move);
    }
    for (u32 k = 0; k < closed_triads; ++k) strays_down_ |= u32{drift.count[k] > 0} << k;
  }

  /// The attempts from `first` on, `length` of them, are an excursion.
  NN_INLINE void leave(u64 first, u64 length) {
    first_ = first;
    length_ = length;
    work_ = 0;
  }

  /// Whether the excursion at the end of a sweep is kept. If not, start() has to follow.
  NN_INLINE bool returns(u32 sweep) {
    length_ = 0;
    return distance_ == 0 && test_->accepts(work_, coin(first_verdict + sweep));
  }

  template <class Team, class Set, u32 N>
  NN_INLINE bool admits(Team& team, const Chain<Set>& chain, const Move<N>& move, u64 t) {
    if constexpr (N == 1) return weigh(change(team, chain, move), t);
    lost_ = triangles_.on(team, chain, move, move.before);
    return true;
  }

  template <class Team, class Set, u32 N>
  NN_INLINE bool allows(Team& team, const Chain<Set>& chain, const Move<N>& move, u64 t) {
    triangles_.replace(team, chain, move, move.before, move.after);
    if constexpr (N == 1) return true;
    ClosedTriads gained = triangles_.on(team, chain, move, move.after);
    gained -= lost_;
    return weigh(gained.total(team), t);
  }

  /// After all rules have allowed the move.
  NN_INLINE void keep() {
    stray_ = next_;
    distance_ = next_distance_;
    work_ -= rise_;
  }

  template <class Team, class Set, u32 N>
  NN_INLINE void undone(Team& team, const Chain<Set>& chain, const Move<N>& move) const {
    triangles_.replace(team, chain, move, move.after, move.before);
  }

 private:
  NN_INLINE u64 coin(u64 t) const { return coins_.draw(t).second; }

  /// What a switch would do to the census. No triangle has both of its old edges, or both new ones.
  template <class Team, class Set>
  NN_APART ClosedTriads change(Team& team, const Chain<Set>& chain, const Move<1>& move) const {
    ClosedTriads sum{};
    for (u32 i = 0; i < 2; ++i) {
      sum += triangles_.on_edge(team, chain, move.slot[i], move.after[i], move.before, 2);
      sum -= triangles_.on_edge(team, chain, move.slot[i], move.before[i], nullptr, 0);
    }
    return sum.total(team);
  }

  /// Whether attempt t may change the census so.
  NN_INLINE bool weigh(const ClosedTriads& change, u64 t) {
    bool wrong_side = false;
    next_distance_ = 0;
    for (u32 k = 0; k < closed_triads; ++k) {
      next_.count[k] = stray_.count[k] + change.count[k];
      const i64 away = (strays_down_ >> k & 1) != 0 ? -next_.count[k] : next_.count[k];
      wrong_side |= away < 0;
      next_distance_ += away;
    }
    rise_ = 0;
    if (wrong_side || next_distance_ == distance_) return !wrong_side;
    if (length_ == 0) return false;
    rise_ = (next_distance_ - distance_) * excursion_penalty(t - first_, length_);
    return rise_ < 0 || test_->accepts(rise_, coin(t));
  }

  TriangleTypes triangles_;
  Stream coins_{};
  const Boltzmann* test_ = nullptr;
  u32 strays_down_ = 0;         ///< A bit for each class.
  u64 first_ = 0, length_ = 0;  ///< Of the excursion; the length is 0 between them.
  ClosedTriads stray_{};        ///< The census, less the one that is kept.
  i64 distance_ = 0;            ///< The sum of its absolute values.
  i64 work_ = 0;
  // Of the move that is being judged.
  ClosedTriads lost_{}, next_{};
  i64 next_distance_ = 0;
  i64 rise_ = 0;
};

}  // namespace nullnet
