// The steps that reshape a connected graph around its hubs by switches chosen for that.
//
// `club` (Xu, Zhang and Small 2010) links or unlinks the rich nodes. The first half of `dehub`
// (Zhang, Small and Judd 2015) takes away rich-rich and rich-poor links: by a switch where one is
// found, else by deleting the link if the graph stays connected.
#pragma once

#include "kernels/core/forest.hpp"
#include "kernels/rewire/chain_setup.hpp"
#include "kernels/rewire/ranks.hpp"
#include "kernels/rewire/spanning_tree.hpp"

namespace nullnet {

struct Reshape {
  enum class Goal : u8 { link_rich, unlink_rich, dehub };

  ChainTask task;
  Goal goal;
  Treatment treatment;
  u32 span;  ///< The nodes from `span` on are isolated, and do not count.
  Cells faults;

  struct Scratch {
    ChainMemory chain;
    StayConnected rule;
    Ranks ranks;
    Forest forest;
    u8* stuck;  ///< For each slot: it was to go, and no switch took it away.
  };

  NN_INLINE u32 lanes() const { return warp_lanes; }

  NN_INLINE Scratch scratch(Arena& arena) const {
    return {{arena, task},
            {arena, task.graphs.nodes, {arena, task.graphs}},
            {arena, task.graphs.nodes},
            {arena.large<u32>(span)},
            arena.large<u8>(task.graphs.capacity)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = task.graphs[graph];
    if (!starts_connected(team, s.forest, list, span, faults[graph])) return;
    s.ranks.build(team, list);
    fill(team, s.stuck, list.size, 0);
    s.chain.with_chain(team, task, graph, [&](const auto& chain, const Schedule&) {
      s.rule.links.build(team, chain, list.nodes);
      s.rule.grow(team, chain);
      if (goal == Goal::link_rich) {
        link_rich(team, chain, graph, s);
      } else {
        take_links_away(team, chain, graph, s);
      }
      return MoveCounts{};
    });
    if (goal == Goal::dehub) delete_stuck(team, graph, s);
  }

 private:
  /// Makes the first of a link's candidate switches that is `wanted` and leaves the graph simple
  /// and connected. Each lane checks a candidate.
  template <class Team, class Set, class Candidate, class Wanted>
  NN_INLINE bool switch_first(Team& team, const Chain<Set>& chain, StayConnected rule,
                              Stream stream, u32 link, Candidate candidate, Wanted wanted) const {
    for (u32 i = 0;; ++i) {
      i = find_first(team, i, tries_per_link, [&](u32 k) {
        const Move<1> move = chain.single(candidate(stream.word(link, k)));
        return wanted(move) && chain.can_add(team, move.after[0]) &&
               chain.can_add(team, move.after[1]);
      });
      if (i == none) return false;
      if (chain.attempt(team, rule, chain.single(candidate(stream.word(link, i))), 0)) return true;
    }
  }

  template <class Team, class Set>
  NN_BODY void link_rich(Team& team, const Chain<Set>& chain, u32 graph, const Scratch& s) const {
    const Stream eligibility = task.streams.of(graph, Purpose::eligibility);
    const Links& links = s.rule.links;
    u32 pair = 0;
    for (u32 j = 1; j < treatment.rich && !team.stopped(); ++j) {
      for (u32 i = 0; i < j; ++i, ++pair) {
        const u32 u = s.ranks.node[i];
        const u32 v = s.ranks.node[j];
        if (chain.has(team, {u, v}) || !treatment.treats(eligibility, pair)) continue;
        const auto stub_of = [&](u32 node, u32 choice) {
          return links.stubs[links.start[node] + roughly_below(choice, links.degree(node))];
        };
        switch_first(
            team, chain, s.rule, task.streams.of(graph, Purpose::partners), pair,
            [&](u64 word) {
              return Exchange{stub_of(u, u32(word)) ^ 1, stub_of(v, word >> 32)};
            },
            [&](const Move<1>& move) { return top_rank(move.after[1], s) >= treatment.rich; });
      }
    }
  }

  template <class Team, class Set>
  NN_BODY void take_links_away(Team& team, const Chain<Set>& chain, u32 graph,
                               const Scratch& s) const {
    const Stream eligibility = task.streams.of(graph, Purpose::eligibility);
    const u32 first_poor = goal == Goal::dehub ? treatment.first_poor(eligibility, span) : none;
    const auto unwanted = [&](Edge e) {
      const u32 lower = greater(s.ranks.rank[e.source], s.ranks.rank[e.target]);
      return top_rank(e, s) < treatment.rich && (lower < treatment.rich || lower >= first_poor);
    };
    const u32 slots = chain.proposer.slots;
    for (u32 slot = 0;; ++slot) {
      slot = find_first(team, slot, slots, [&](u32 e) {
        return unwanted(chain.edge(e)) && treatment.treats(eligibility, e);
      });
      if (slot == none) return;
      const bool moved = switch_first(
          team, chain, s.rule, task.streams.of(graph, Purpose::partners), slot,
          [&](u64 word) {
            return Exchange{2 * slot + 1, u32(below(word, 2 * slots))};
          },
          [&](const Move<1>& move) {
            return !unwanted(move.after[0]) && !unwanted(move.after[1]);
          });
      if (leads(team)) s.stuck[slot] = !moved;
    }
  }

  /// Keeps, in order, only those stuck links that join two components of the rest.
  template <class Team>
  NN_BODY void delete_stuck(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = task.graphs[graph];
    team.sync();
    s.forest.components(team, span, list.size, [&](u32 e) {
      return s.stuck[e] != 0 ? Edge{0, 0} : list.edges[e];
    });
    for (u32 e = 0; (e = find_first(team, e, list.size, [&](u32 i) { return s.stuck[i]; })) != none;
         ++e) {
      once(team,
           [&] { s.stuck[e] = !s.forest.join(team, list.edges[e].source, list.edges[e].target); });
    }
    Edge held{};
    const u32 kept = select(
        team, list.size,
        [&](u32 e) {
          held = list.edges[e];
          return s.stuck[e] == 0;
        },
        [&](u32, u32 place) { list.edges[place] = held; });
    if (leads(team)) task.graphs.sizes[graph] = kept;
  }

  NN_INLINE static u32 top_rank(Edge e, const Scratch& s) {
    return lesser(s.ranks.rank[e.source], s.ranks.rank[e.target]);
  }
};

}  // namespace nullnet
