// How a chain that has to stay connected is tested for that. The degrees alone decide, so the
// choice is the same in every state. Every choice is exact; a poor one only wastes sweeps.
//
// The estimates pair the 2m stubs at random. A large graph then falls apart by shedding small
// components, whose number is about Poisson. With l leaves, and a share r of the stubs on nodes
// that have two (so that r is the chance that a path goes on):
//
//   paths between two leaves   l^2 / 4m * (1 + r + r^2 + ...) = l^2 / (4m (1 - r))
//   cycles                     C(r) = the sum of r^k / 2k over k >= 3
//
// A digraph has up to twice as many cycles, and also those with k = 2.
#pragma once

#include "kernels/core/base.hpp"

namespace nullnet {

/// What the choices read of a connected graph's degrees. A mutual pair of arcs counts twice.
struct DegreeShape {
  u64 nodes, edges;
  u64 leaves, twos;  ///< Nodes of degree 1 and 2.
  u64 forks;         ///< The sum of (d - 1)(d - 2) over the degrees d.
  bool directed;
};

struct ConnectivityTests {
  u32 window;     ///< Sweeps between tests, or 0 to check each switch.
  bool no_trees;  ///< Whether windows run under that rule.
};

/// For a chain that keeps nothing else. Windows of one sweep are used where about half of them pass
/// (a quarter in a digraph), and longer ones only where all those of 12 sweeps would fail for under
/// one sample in 10^8. In a digraph, where C(r) starts at r^2, that is nowhere.
NN_INLINE ConnectivityTests connectivity_tests(const DegreeShape& d) {
  const bool longer = d.nodes >= 64 && !d.directed;
  const auto r_up_to = [&](u64 above, u64 below) { return below * d.twos <= above * d.edges; };
  if (d.leaves == 0 && longer && r_up_to(1, 2)) {
    // At r = 0 the likeliest loss is a 4-clique from a cubic graph: (0.074 / 64^2)^2 = 3e-10 for
    // two windows. Otherwise C(1/3)^4 = 0.0083^4 = 5e-9, and C(1/2)^6 = 0.034^6 = 2e-9.
    return {d.twos == 0 ? 8U : (r_up_to(1, 3) ? 3U : 2U), false};
  }
  // C(4/5) = 0.24 cycles, and half a path.
  if (r_up_to(4, 5) && d.leaves * d.leaves <= 2 * (d.edges - d.twos)) return {1, false};

  // If no component may be a tree, only cycles are left, with trees hanging from them. Without the
  // leaves there are n - l nodes and m - l edges, and at worst every node has two neighbours.
  const auto inner_r_up_to = [&](u64 above, u64 below) {
    return below * (d.nodes - d.leaves) <= above * (d.edges - d.leaves);
  };
  if (!inner_r_up_to(7, 8)) return {0, false};  // C(7/8) = 0.41
  return {longer && inner_r_up_to(1, 2) ? 2U : 1U, true};
}

/// Whether typical graphs have paths so long that a spanning tree is dear to mend. Paths end at
/// cycles, after about (m - l) / (m - n) steps, and in a tree they are about n / sqrt(forks) long
/// (Aldous 1991). Below the limit a spanning tree is the quicker method.
NN_INLINE bool has_long_paths(const DegreeShape& d) {
  constexpr u64 limit = 8;
  const u64 side = d.nodes / limit;
  return limit * d.edges < limit * d.nodes + d.edges - d.leaves && d.forks < side * side;
}

/// Every switch cuts a directed ring or path in two, so detours have to do all the work.
NN_INLINE bool needs_many_detours(const DegreeShape& d) { return d.directed && d.forks == 0; }

}  // namespace nullnet
