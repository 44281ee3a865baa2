// The chain under any mixture of rules: partitions that proposals do not keep, connectivity, the
// triad census and a bias. A move is kept if each allows it. Independent Metropolis tests multiply,
// so the law is that of the bias, or uniform, on the graphs that keep everything.
#pragma once

#include "kernels/rewire/bias.hpp"
#include "kernels/rewire/block_rule.hpp"
#include "kernels/rewire/chain_setup.hpp"
#include "kernels/rewire/connected_rule.hpp"
#include "kernels/rewire/triad_rule.hpp"

namespace nullnet {

/// Which rules apply is chosen at run time, so that one compiled chain serves every mixture.
struct Rules : LinkedRule {
  bool keeps_connected, keeps_triads, biased;
  BlockRule blocks;
  ConnectedRule connected;
  TriadRule triads;
  BiasRule bias;

  NN_INLINE Verdict screen(Exchange x, Edge one, Edge two) const {
    if (blocks.partitions != 0 && !blocks.keeps(x, one, two)) return Verdict::refuse;
    const Verdict verdict = keeps_connected ? connected.screen(x, one, two) : Verdict::accept;
    return verdict == Verdict::accept && (keeps_triads || biased) ? Verdict::together : verdict;
  }

  template <class Team, class Set, u32 N>
  NN_INLINE bool admits(Team& team, const Chain<Set>& chain, const Move<N>& move, u64 t) {
    if (N > 1 && !blocks.keeps(move.slot, move.before, move.after, move.edges)) return false;
    if (keeps_triads && !triads.admits(team, chain, move, t)) return false;
    if (biased) bias.prepare(team, chain, move);
    return true;
  }

  /// The first two rules have to see every move that is made, as they undo it in their own tables.
  template <class Team, class Set, u32 N>
  NN_INLINE bool allows(Team& team, const Chain<Set>& chain, const Move<N>& move, u64 t) {
    const bool by_triads = !keeps_triads || triads.allows(team, chain, move, t);
    const bool by_bias = !biased || bias.allows(team, chain, move, t);
    asked_connected = keeps_connected && by_triads && by_bias;
    if (!by_triads || !by_bias || (keeps_connected && !connected.allows(team, chain, move, t)))
      return false;
    if (keeps_triads) triads.keep();
    bias.keep();
    return true;
  }

  template <class Team, class Set, u32 N>
  NN_INLINE void undone(Team& team, const Chain<Set>& chain, const Move<N>& move) const {
    if (keeps_triads) triads.undone(team, chain, move);
    if (biased) bias.undone(team, chain, move);
    if (asked_connected) connected.undone(team, chain, move);
  }

  bool asked_connected = false;  ///< Whether `connected` saw the last move.
};

struct KeepRules {
  ChainTask task;
  Graphs start;  ///< The graphs at sweep 0.
  u32 span;      ///< The nodes from `span` on are isolated, and do not count.
  Cells faults;
  Bias bias;
  Boltzmann penalty;  ///< For excursions, with beta = penalty_unit.

  struct Scratch {
    ChainMemory chain;
    Rules rules;
    Forest forest;
    DegreeCounter degrees;
  };

  NN_INLINE u32 lanes() const { return warp_lanes; }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const Keep keep = task.keep;
    const bool biased = bias.on != Bias::On::nothing;
    const auto if_used = [&](bool used) { return used ? task.graphs : Graphs{}; };
    const u32 connected_nodes = keep.connected ? span : 0;
    const u32 checked = keep.checked_partitions();
    const Links links(arena, task.graphs);
    return {{arena, task},
            {{{}, links},
             keep.connected,
             keep.triads,
             biased,
             {task.groups + u64{keep.partitions - checked} * task.graphs.nodes, checked,
              task.graphs.nodes, 0},
             {arena, connected_nodes, if_used(keep.connected).capacity, links},
             {arena, if_used(keep.triads), links},
             {arena, if_used(biased), links}},
            {arena.large<u32>(connected_nodes)},
            {arena, if_used(keep.connected).nodes}};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = task.graphs[graph];
    const Stream coins = task.streams.of(graph, Purpose::coins);
    Rules rules = s.rules;
    DegreeShape degrees{};
    if (rules.keeps_connected) {
      if (!starts_connected(team, s.forest, list, span, faults[graph])) return;
      degrees = shape_of(team, s.degrees.count(team, list, false).tail, span, list.size,
                         task.graphs.directed());
    }
    if (rules.biased) rules.bias.set_goal(team, bias, start[graph], task.graphs.kind, coins);
    s.chain.with_chain(team, task, graph, [&](const auto& chain, const Schedule& usual) {
      const Schedule schedule =
          rules.keeps_connected ? rules.connected.adapt(degrees, usual) : usual;
      rules.blocks.arcs = chain.proposer.arcs;
      if (rules.keeps_triads) {
        // A chain that is run in stretches must choose the same sides in each.
        const bool has_moved = task.first_sweep != 0;
        if (has_moved) s.chain.load(team, task, start[graph], chain.set, chain.ends);
        ready(team, chain, rules, schedule, coins);
        rules.triads.survey(team, chain, schedule.switches, list.size);
        if (has_moved) s.chain.load(team, task, list, chain.set, chain.ends);
      }
      ready(team, chain, rules, schedule, coins);
      MoveCounts counts{};
      for (u32 sweep = task.first_sweep; sweep < task.last_sweep && !team.stopped(); ++sweep) {
        counts += run_sweeps(team, chain, rules, schedule, sweep, sweep + 1);
        if (!rules.keeps_triads) continue;
        const u64 length = u64{excursion_sweeps} * list.size;
        const u64 first = first_excursion + sweep * length;
        chain.save(team, list.edges);
        rules.triads.leave(first, length);
        const u64 accepted = run_switches(team, chain, rules, schedule.claims, schedule.switches,
                                          first, first + length);
        const bool kept = rules.triads.returns(sweep);
        counts += {kept ? accepted : 0, length, 0};
        if (kept) continue;
        chain.restore(team, list.edges);
        ready(team, chain, rules, schedule, coins);
      }
      return counts;
    });
  }

 private:
  /// Readies the rules for the chain's present graph. Starts and ends with a barrier.
  template <class Team, class Set>
  NN_APART void ready(Team& team, const Chain<Set>& chain, Rules& rules, const Schedule& schedule,
                      Stream coins) const {
    team.sync();
    rules.links.build(team, chain, task.graphs.nodes);
    if (rules.keeps_connected) rules.connected.start(team, chain, schedule);
    if (rules.keeps_triads) rules.triads.start(team, chain, coins, penalty);
    if (rules.biased) rules.bias.start(team, chain);
  }
};

}  // namespace nullnet
