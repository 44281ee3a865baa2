// Loads a graph into a chain, sorts its stubs into classes, and stores the result.
#pragma once

#include "kernels/core/sort.hpp"
#include "kernels/measure/degrees.hpp"
#include "kernels/rewire/chain_memory.hpp"
#include "kernels/rewire/switching.hpp"

namespace nullnet {

/// What an exchange keeps, beyond the degrees.
enum class Keep : u8 {
  degrees,
  mutual,  ///< Mutual pairs become undirected slots, which switch among themselves.
  joint,   ///< Only stubs whose nodes have the same degree exchange (Czabarka et al. 2015).
  groups,  ///< Only stubs whose nodes are in the same group.
};

/// The arguments that all chain kernels share.
struct ChainTask {
  Graphs graphs;
  Streams streams;
  u32 first_sweep;
  u32 last_sweep;
  Keep keep;
  const u32* groups;  ///< A number below graphs.nodes for each node.
  bool detours;
  Cells accepted;  ///< Optional: counts the moves that changed the graph.

  NN_INLINE bool classes() const { return keep == Keep::joint || keep == Keep::groups; }
};

class ChainMemory {
 public:
  NN_INLINE ChainMemory(Arena& arena, const ChainTask& task)
      : state_(arena, task.graphs),
        classed_(task.classes() ? 2 * task.graphs.capacity : 0),
        sorter_(arena, classed_),
        degrees_(arena, task.classes() ? task.graphs.nodes : 0),
        bounds_(arena.large<u32>(task.classes() ? 4 * task.graphs.nodes : 0)),
        class_of_(arena.large<Proposer::Span>(classed_)),
        by_class_(arena.large<u32>(classed_)) {}

  /// Calls body(chain, schedule), which returns a count of moves, with the graph in a chain.
  /// A graph without edges is left alone.
  template <class Team, class Body>
  NN_INLINE void with_chain(Team& team, const ChainTask& task, u32 graph, Body body) const {
    const EdgeList list = task.graphs[graph];
    if (list.size == 0) return;
    const Schedule schedule{state_.claims(), task.streams.of(graph, Purpose::switches),
                            task.streams.of(graph, Purpose::detours), list.size, task.detours};
    state_.with([&](auto set, auto ends) {
      const auto chain = load(team, task, list, set, ends);
      const u64 accepted = body(chain, schedule);
      team.sync();
      store(team, chain, list);
      if (task.accepted && leads(team)) task.accepted[graph][0] += accepted;
    });
  }

 private:
  template <class Team, class Set>
  NN_BODY Chain<Set> load(Team& team, const ChainTask& task, EdgeList list, Set set,
                          Ends<typename Set::Pair> ends) const {
    const bool directed = task.graphs.directed();
    Chain<Set> chain{.set = set,
                     .ends = ends,
                     .proposer = {list.size, task.graphs.kind == Kind::undirected ? 0 : list.size,
                                  nullptr, nullptr},
                     .ordered = directed && task.keep != Keep::mutual,
                     .directed = directed,
                     .cached = state_.cached()};
    const auto place = [&](u32 e, u32 slot) { chain.ends.set(slot, list.edges[e]); };
    if (task.keep == Keep::mutual) {
      assign(team, set, list.size, true, [&](u32 e) { return list.edges[e]; });
      const auto is_mutual = [&](u32 e) {
        return set.find(team, set.place(list.edges[e].target, list.edges[e].source)).present;
      };
      const u32 arcs = select(
          team, list.size, [&](u32 e) { return !is_mutual(e); }, place);
      const u32 pairs = select(
          team, list.size,
          [&](u32 e) { return list.edges[e].source < list.edges[e].target && is_mutual(e); },
          [&](u32 e, u32 rank) { place(e, arcs + rank); });
      chain.proposer = {arcs + pairs, arcs, nullptr, nullptr};
    } else {
      for (u32 e : each(team, list.size)) place(e, e);
    }
    chain.index(team);
    if (task.classes()) {
      classify(team, task, list);
      chain.proposer.class_of = class_of_;
      chain.proposer.by_class = by_class_;
    }
    return chain;
  }

  /// An exchange within a class leaves every stub in its class, so this is done once.
  template <class Team>
  NN_BODY void classify(Team& team, const ChainTask& task, EdgeList list) const {
    const u32 stubs = 2 * list.size;
    const EndDegrees degrees = degrees_.count(team, list, task.graphs.directed());
    const u64* sorted = sorter_.rank(team, stubs, 2 * list.nodes - 1, [&](u32 stub) {
      const bool head = stub % 2 == 1;
      const u32 node = head ? list.edges[stub / 2].target : list.edges[stub / 2].source;
      const u32 label = task.keep == Keep::groups ? task.groups[node]
                                                  : (head ? degrees.head : degrees.tail)[node];
      return 2 * label + (head && task.graphs.kind != Kind::undirected);
    });
    for (u32 i : each(team, stubs)) {
      const u64 label = sorted[i] >> 32;
      if (i == 0 || sorted[i - 1] >> 32 != label) bounds_[2 * label] = i;
      if (i + 1 == stubs || sorted[i + 1] >> 32 != label) bounds_[2 * label + 1] = i + 1;
      by_class_[i] = u32(sorted[i]);
    }
    team.sync();
    for (u32 i : each(team, stubs)) {
      const u32* bounds = bounds_ + 2 * (sorted[i] >> 32);
      class_of_[by_class_[i]] = {bounds[0], bounds[1] - bounds[0]};
    }
    team.sync();
  }

  /// Slots go back in order; the return arcs of mutual pairs follow them.
  template <class Team, class Set>
  NN_INLINE static void store(Team& team, const Chain<Set>& chain, EdgeList list) {
    const u32 slots = chain.proposer.slots;
    for (u32 slot : each(team, slots)) list.edges[slot] = chain.edge(slot);
    for (u32 e : each(team, slots, list.size)) {
      const Edge pair = chain.edge(chain.proposer.arcs + e - slots);
      list.edges[e] = {pair.target, pair.source};
    }
  }

  ChainState state_;
  u32 classed_;
  Sorter sorter_;
  DegreeCounter degrees_;
  u32* bounds_;
  Proposer::Span* class_of_;
  u32* by_class_;
};

}  // namespace nullnet
