// Loads a graph into a chain, sorts its stubs into classes, and stores the result.
#pragma once

#include "kernels/core/crew.hpp"
#include "kernels/core/sort.hpp"
#include "kernels/measure/degrees.hpp"
#include "kernels/rewire/chain_memory.hpp"
#include "kernels/rewire/sweeps.hpp"

namespace nullnet {

/// What a chain keeps, beyond the degrees.
struct Keep {
  /// Mutual pairs become undirected slots, which switch among themselves. `joint` and the
  /// partitions then count one-way arcs and mutual pairs apart.
  bool mutual = false;
  bool triads = false;  ///< Needs `mutual`.
  bool connected = false;
  /// Only stubs whose nodes have the same degree exchange (Czabarka et al. 2015).
  bool joint = false;
  /// Partitions of the nodes, each of which keeps the number of edges between any two of its
  /// groups. Without `joint`, only stubs whose nodes share a group of the first exchange.
  u32 partitions = 0;

  /// Whether proposals are restricted to classes of stubs.
  NN_INLINE bool classes() const { return joint || partitions != 0; }
  /// The partitions that proposals do not keep, which are the last.
  NN_INLINE u32 checked_partitions() const { return classes() ? partitions + joint - 1 : 0; }
};

/// The arguments that all chain kernels share.
struct ChainTask {
  Graphs graphs;
  Streams streams;
  u32 first_sweep;
  u32 last_sweep;
  Keep keep;
  const u32* groups;  ///< For each partition, a number below graphs.nodes for each node.
  bool detours;
  Cells moves;  ///< Optional: MoveCounts to add to.

  template <class Team>
  NN_INLINE void count(Team& team, u32 graph, const MoveCounts& counts) const {
    if (moves && leads(team)) moves.as<MoveCounts>(graph) += counts;
  }
};

/// The classes of stubs within which a chain exchanges.
class StubClasses {
 public:
  NN_INLINE StubClasses(Arena& arena, u32 nodes, u32 edges)
      : sorter_(arena, 2 * edges),
        degrees_(arena, nodes),
        starts_(arena.large<u32>(3 * nodes)),
        class_of_(arena.large<Proposer::Span>(2 * edges)),
        by_class_(arena.large<u32>(2 * edges)) {}

  /// Restricts the proposals of a chain that holds the list's graph. Ends in a barrier.
  template <class Team, class Set>
  NN_INLINE void restrict(Team& team, const ChainTask& task, EdgeList list,
                          Chain<Set>& chain) const {
    Proposer& proposer = chain.proposer;
    for (u32 stub : each(team, 2 * proposer.slots)) class_of_[stub].first = chain.ends[stub];
    // On a copy: nvcc forgets the address spaces of all pointers that a real call can reach.
    StubClasses(*this).classify(team, task.keep, task.groups, task.graphs.directed(), list,
                                2 * proposer.slots, 2 * proposer.arcs);
    proposer.class_of = class_of_;
    proposer.by_class = by_class_;
  }

 private:
  /// Stubs share a class if they are of one sort (tails, heads, or ends of undirected slots) and
  /// their nodes have one label. An exchange leaves every stub in its class, so this is done once.
  /// On entry `class_of_` has each stub's node, which spares this a copy for each type of chain.
  template <class Team>
  NN_APART void classify(Team& team, Keep keep, const u32* groups, bool directed, EdgeList list,
                         u32 stubs, u32 arc_stubs) const {
    const u32 sorts = keep.mutual ? 3 : 2;
    const EndDegrees degrees = degrees_.count(team, list, directed);
    const auto key = [&](u32 stub) {
      const u32 sort = stub < arc_stubs ? stub % 2 : sorts - 1;
      const u32* label = !keep.joint ? groups : (sort == 1 ? degrees.head : degrees.tail);
      return sorts * label[class_of_[stub].first] + sort;
    };
    // The end of a mutual pair is both a tail and a head, so `joint` needs its in-degree as well.
    const bool two_keys = keep.mutual && keep.joint;
    const auto second_key = [&](u32 stub) {
      return two_keys && stub >= arc_stubs ? degrees.head[class_of_[stub].first] : 0;
    };
    const u64* order = two_keys ? sorter_.rank(team, stubs, list.nodes, second_key) : nullptr;
    const u64* sorted =
        sorter_.sort(team, stubs, 32, 32 + bit_width(sorts * list.nodes - 1), [&](u32 i) {
          const u32 stub = two_keys ? u32(order[i]) : i;
          return u64{key(stub)} << 32 | stub;
        });
    const u32 classes = select(
        team, stubs,
        [&](u32 i) {
          by_class_[i] = u32(sorted[i]);
          return i == 0 || sorted[i - 1] >> 32 != sorted[i] >> 32 ||
                 second_key(u32(sorted[i - 1])) != second_key(u32(sorted[i]));
        },
        [&](u32 i, u32 rank) { starts_[rank] = i; });
    const auto span = [&](u32 c) {
      return Proposer::Span{starts_[c], (c + 1 < classes ? starts_[c + 1] : stubs) - starts_[c]};
    };
    for_rows(
        team, 0, classes, [&](u32 c) { return span(c).count; },
        [&](auto crew, u32 c) {
          const Proposer::Span members = span(c);
          for (u32 i : each(crew, members.count)) class_of_[by_class_[members.first + i]] = members;
        });
    team.sync();
  }

  Sorter sorter_;
  DegreeCounter degrees_;
  u32* starts_;  ///< Of the classes: a node brings one of each sort at most.
  Proposer::Span* class_of_;
  u32* by_class_;
};

class ChainMemory {
 public:
  NN_INLINE ChainMemory(Arena& arena, const ChainTask& task)
      : state_(arena, task.graphs), classes_start_(arena) {
    if (task.keep.classes()) StubClasses(arena, task.graphs.nodes, task.graphs.capacity);
  }

  /// Calls body(chain, schedule), which returns its MoveCounts, with the graph in a chain.
  /// A graph without edges is left alone.
  template <class Team, class Body>
  NN_INLINE void with_chain(Team& team, const ChainTask& task, u32 graph, Body body) const {
    const EdgeList list = task.graphs[graph];
    if (list.size == 0) return;
    const Schedule schedule{state_.claims(), task.streams.of(graph, Purpose::switches),
                            task.streams.of(graph, Purpose::detours), list.size,
                            task.detours ? usual_detours : 0};
    state_.with(team, [&](auto set, auto ends) {
      const auto chain = load(team, task, list, set, ends);
      const MoveCounts counts = body(chain, schedule);
      team.sync();
      store(team, chain, list);
      task.count(team, graph, counts);
    });
  }

  /// Puts a graph into the chain's memory. Graphs with the same degrees and the same number of
  /// mutual pairs give the same Chain. Starts and ends with a barrier.
  template <class Team, class Set>
  NN_BODY Chain<Set> load(Team& team, const ChainTask& task, EdgeList list, Set set,
                          Ends<Set> ends) const {
    team.sync();
    const bool directed = task.graphs.directed();
    Chain<Set> chain{.set = set,
                     .ends = ends,
                     .proposer = {list.size, task.graphs.kind == Kind::undirected ? 0 : list.size,
                                  nullptr, nullptr},
                     .ordered = directed && !task.keep.mutual,
                     .directed = directed,
                     .cached = state_.cached()};
    const auto place = [&](u32 e, u32 slot) { chain.ends.set(team, slot, list.edges[e]); };
    if (task.keep.mutual) {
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
    if (task.keep.classes()) {
      // Carved again here, so that its arrays take no registers while the chain runs.
      Arena arena = classes_start_;
      StubClasses(arena, unhoisted(task.graphs.nodes), unhoisted(task.graphs.capacity))
          .restrict(team, task, list, chain);
    }
    return chain;
  }

 private:
  /// Slots go back in order; the return arcs of mutual pairs follow them.
  template <class Team, class Set>
  NN_INLINE static void store(Team& team, const Chain<Set>& chain, EdgeList list) {
    const u32 slots = chain.proposer.slots;
    chain.save(team, list.edges);
    for (u32 e : each(team, slots, list.size)) {
      const Edge pair = chain.edge(chain.proposer.arcs + e - slots);
      list.edges[e] = {pair.target, pair.source};
    }
  }

  ChainState state_;
  Arena classes_start_;
};

}  // namespace nullnet
