// Whole sweeps of the chain: one attempted switch for each edge, then the sweep's detours.
#pragma once

#include "kernels/rewire/switching.hpp"

namespace nullnet {

/// What a chain has done. Moves in a stretch that was undone as a whole count as refused.
struct MoveCounts {
  u64 accepted;   ///< Switches, with the reversals of 3-cycles that take their turn.
  u64 attempted;  ///< The same, accepted or not.
  u64 detours;    ///< Those that changed the graph.

  NN_INLINE void operator+=(const MoveCounts& other) {
    accepted += other.accepted;
    attempted += other.attempted;
    detours += other.detours;
  }
};

/// In each sweep, where switches may leave gaps.
inline constexpr u32 usual_detours = 32;

/// One graph's share of a run of sweeps.
struct Schedule {
  Claims claims;
  Stream switches;
  Stream detours;
  u32 attempts_per_sweep;
  u32 detours_per_sweep;
};

/// Runs the sweeps from `first` up to `last`. Ends in a barrier.
template <class Team, class Set, class Rule>
NN_BODY MoveCounts run_sweeps(Team& team, const Chain<Set>& chain, Rule& rule,
                              const Schedule& schedule, u32 first, u32 last) {
  const u64 length = schedule.attempts_per_sweep;
  // Stretches of about a million attempts, between which the job can be cancelled.
  const u32 stride = schedule.detours_per_sweep != 0 ? 1 : 1 + (1U << 20) / length;
  u64 accepted = 0;
  u64 detours = 0;
  for (u32 sweep = first; sweep < last && !team.stopped(); sweep += stride) {
    accepted += run_switches(team, chain, rule, schedule.claims, schedule.switches, sweep * length,
                             lesser(sweep + stride, last) * length);
    for (u32 i = 0; i < schedule.detours_per_sweep; ++i) {
      detours += Chain<Set>(chain).detour(team, rule, schedule.detours, sweep, i);
    }
    team.sync();
  }
  return {accepted, (last - first) * length, detours};
}

}  // namespace nullnet
