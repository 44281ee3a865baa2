// The rule that a connected graph stays connected after each move. Two methods give the same
// answers, at different costs: a spanning tree where paths are short, and a lookahead elsewhere.
#pragma once

#include "kernels/rewire/connectivity_tests.hpp"
#include "kernels/rewire/lookahead.hpp"
#include "kernels/rewire/spanning_tree.hpp"

namespace nullnet {

/// `degree` has each of the first `span` nodes' edges, whichever way they point. A barrier.
template <class Team>
NN_BODY DegreeShape shape_of(Team& team, const u32* degree, u32 span, u32 edges, bool directed) {
  u64 counts = 0;
  u64 forks = 0;
  for (u32 v : each(team, span)) {
    counts += u64{degree[v] == 1} << 32 | u64{degree[v] == 2};
    forks += u64{degree[v] - 1} * (degree[v] - 2);
  }
  counts = team.sum(counts);
  return {span, edges, counts >> 32, u32(counts), team.sum(forks), directed};
}

class ConnectedRule : public LinkedRule {
 public:
  /// With sizes of 0 it takes no memory, and must not be used.
  NN_INLINE ConnectedRule(Arena& arena, u32 span, u32 edges, Links shared)
      : LinkedRule{{}, shared}, tree_(arena, span, shared), lookahead_(arena, span, edges) {}

  NN_INLINE const StayConnected& tree() const { return tree_; }

  /// Chooses the method, and returns the schedule that graphs with these degrees need.
  NN_INLINE Schedule adapt(const DegreeShape& degrees, Schedule schedule) {
    looks_ahead_ = has_long_paths(degrees);
    if (needs_many_detours(degrees)) schedule.detours_per_sweep += degrees.edges / 2;
    return schedule;
  }

  /// With the links built. Ends in a barrier.
  template <class Team, class Set>
  NN_INLINE void start(Team& team, const Chain<Set>& chain, const Schedule& schedule) {
    lookahead_.start(schedule);
    if (!looks_ahead_) tree_.grow(team, chain);
  }

  NN_INLINE Verdict screen(Exchange x, Edge one, Edge two) const {
    if (!looks_ahead_) return tree_.screen(x, one, two);
    return tree_.joins_leaves(one, two) ? Verdict::refuse : Verdict::together;
  }

  template <class Team, class Set, u32 N>
  NN_INLINE bool allows(Team& team, const Chain<Set>& chain, const Move<N>& move, u64 t) {
    return looks_ahead_ ? lookahead_.allows(team, chain, move, t)
                        : tree_.allows(team, chain, move, t);
  }

  template <class Team, class Set, u32 N>
  NN_INLINE void undone(Team& team, const Chain<Set>& chain, const Move<N>& move) const {
    if (!looks_ahead_) tree_.undone(team, chain, move);
  }

 private:
  StayConnected tree_;
  Lookahead lookahead_;
  bool looks_ahead_ = false;
};

}  // namespace nullnet
