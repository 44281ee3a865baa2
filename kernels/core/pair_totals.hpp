// The totals of a statistic of pairs over the samples so far, as in nullnet::Sums. All teams add to
// the same ones; they are integers, so the order does not matter.
#pragma once

#include "kernels/core/base.hpp"

namespace nullnet {

struct PairTotals {
  /// Each node's place among the sources and then the targets of a NodePairs, or `none`.
  const u32* rank;
  u32 sources, targets;
  bool ordered;
  const u32* observed;  ///< Null counts as zeros.
  u32* reaching;
  u32* exceeding;  ///< Null for an indicator, like the next two.
  u64* sum;
  u64* squares;

  /// Enters a value above 0 for the pair of u and v, unless the table does not cover that.
  template <class Team>
  NN_INLINE void add(Team& team, u32 u, u32 v, u32 value) const {
    if (rank[u] == none || rank[v] == none) return;
    const u64 i = index(rank[u], rank[v]);
    const u32 network = observed == nullptr ? 0 : observed[i];
    team.count_across_if(&reaching[i], value >= network);
    if (exceeding == nullptr) return;
    team.count_across_if(&exceeding[i], value > network);
    team.add_across(&sum[i], u64{value});
    team.add_across(&squares[i], u64{value} * value);
  }

 private:
  NN_INLINE u64 index(u64 a, u64 b) const {
    if (ordered) return a * (sources - 1) + b - (b > a);
    const u64 low = lesser(a, b);
    const u64 high = greater(a, b);
    if (targets != 0) return low * targets + high - sources;
    return low * (2 * u64{sources} - low - 1) / 2 + high - low - 1;
  }
};

}  // namespace nullnet
