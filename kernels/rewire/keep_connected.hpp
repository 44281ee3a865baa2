// The step `connected` alone: uniform over the connected graphs with the same degrees.
//
// There are three exact methods, and the degrees alone choose among them, so the choice is the
// same in every state. A tree is drawn directly. Where few graphs with these degrees fall apart, or
// few of those in which no component is a tree, a chain on those runs for a window of sweeps, which
// is undone if the result is disconnected: a fixed number of symmetric steps is symmetric.
// Otherwise each switch is checked.
#pragma once

#include "kernels/core/forest.hpp"
#include "kernels/generate/tree.hpp"
#include "kernels/rewire/chain_setup.hpp"
#include "kernels/rewire/connected_rule.hpp"
#include "kernels/rewire/no_trees.hpp"

namespace nullnet {

struct KeepConnected {
  ChainTask task;
  u32 span;  ///< The nodes from `span` on are isolated, and do not count.
  Cells faults;

  struct Scratch {
    ChainMemory chain;
    ConnectedRule rule;
    NoTrees no_trees;
    Forest forest;
    DegreeCounter degrees;
    TreeMaker trees;
  };

  NN_INLINE u32 lanes() const { return window_lanes(task.graphs.capacity); }

  NN_INLINE Scratch scratch(Arena& arena) const {
    const Links links(arena, task.graphs);
    return {{arena, task},
            {arena, span, task.graphs.capacity, links},
            {arena, task.graphs, links},
            {arena.fast<u32>(span)},
            {arena, task.graphs.nodes},
            {arena, span}};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = task.graphs[graph];
    if (!starts_connected(team, s.forest, list, span, faults[graph]) || list.size < 2) return;
    const u32* degree = s.degrees.count(team, list, false).tail;
    if (task.graphs.kind == Kind::undirected && list.size + 1 == span) {
      s.trees.draw(team, degree, task.streams.of(graph, Purpose::shuffle), task.first_sweep,
                   list.edges);
      const u64 switches = u64{list.size} * (task.last_sweep - task.first_sweep);
      return task.count(team, graph, {switches, switches, 0});
    }

    const DegreeShape degrees = shape_of(team, degree, span, list.size, task.graphs.directed());
    const ConnectivityTests tests = connectivity_tests(degrees);
    s.chain.with_chain(team, task, graph, [&](const auto& chain, const Schedule& usual) {
      ConnectedRule rule = s.rule;
      const Schedule schedule = rule.adapt(degrees, usual);
      const auto in_windows = [&](auto weaker, auto start) {
        return run_in_windows(team, chain, weaker, start, schedule, tests.window, list, s.forest);
      };
      if (tests.no_trees)
        return in_windows(s.no_trees, [&] { s.no_trees.start(team, chain, s.rule.tree()); });
      if (tests.window != 0) return in_windows(AnyGraph{}, [] {});
      rule.links.build(team, chain, list.nodes);
      rule.start(team, chain, schedule);
      return run_sweeps(team, chain, rule, schedule, task.first_sweep, task.last_sweep);
    });
  }

 private:
  /// `saved` holds the last connected graph, and start() readies the rule for the chain's graph.
  template <class Team, class Set, class Rule, class Start>
  NN_BODY MoveCounts run_in_windows(Team& team, const Chain<Set>& chain, Rule rule, Start start,
                                    const Schedule& schedule, u32 window, EdgeList saved,
                                    Forest forest) const {
    bool ready = false;
    MoveCounts counts{};
    for (u32 sweep = task.first_sweep; sweep < task.last_sweep; sweep += window) {
      if (!ready) start();
      const MoveCounts moves =
          run_sweeps(team, chain, rule, schedule, sweep, lesser(sweep + window, task.last_sweep));
      if (team.stopped()) break;
      ready = forest.components(team, span, saved.size, [&](u32 e) { return chain.edge(e); }) == 1;
      if (ready) {
        chain.save(team, saved.edges);
      } else {
        chain.restore(team, saved.edges);
      }
      counts += ready ? moves : MoveCounts{0, moves.attempted, 0};
    }
    return counts;
  }
};

}  // namespace nullnet
