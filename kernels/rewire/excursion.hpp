// Excursions, by which the `triads` chain gets from one graph with the triad census to a distant
// one.
//
// Hardly any switch of an edge that lies on several triangles keeps all counts. So for a fixed
// number of attempts the counts may stray, at a cost of exp(-penalty) for each triangle too many or
// too few, while the penalty falls from 4 to 0.05 and rises again by the same steps. The end is
// kept if it has the census again and passes the test of tempered transitions (Neal 1996): with
// chance min(1, exp(-work)), where the work is the sum of -penalty * (rise in distance) over the
// moves made. A path and its reverse are then equally likely, so the law on graphs with the census
// stays uniform.
//
// Each count may stray to one side only: up if random switches tend to destroy such triangles, and
// else down. The shrinking number of graphs on that side then draws it back, even at a low penalty,
// while the surplus pays for switches that destroy triangles. The sides are read once, from the
// start graph. They and the penalties decide how well the chain mixes, and never its law.
#pragma once

#include "kernels/rewire/boltzmann.hpp"

namespace nullnet {

inline constexpr u32 closed_triads = 7;

/// Each sweep ends in an excursion of so many attempts for each edge.
inline constexpr u32 excursion_sweeps = 3;

/// Where attempt numbers start: of the excursions' switches, of the switches that are weighed, but
/// not made, to choose the sides, and of the coins that keep or undo excursions.
inline constexpr u64 first_excursion = u64{1} << 62;
inline constexpr u64 first_survey = u64{1} << 61;
inline constexpr u64 first_verdict = u64{3} << 61;

/// Penalties are whole multiples of this.
inline constexpr double penalty_unit = 1.0 / 256;

/// At attempt `step` of `length`: 0.05 + 4 u^4, with u going from -1 to 1. Most of the time is
/// spent near the floor, where the graph mixes.
NN_INLINE u32 excursion_penalty(u64 step, u64 length) {
  const u64 u = ((length - 1 - 2 * lesser(step, length - 1 - step)) << 12) / length;
  return 12 + (u * u * u * u >> 38);
}

}  // namespace nullnet
