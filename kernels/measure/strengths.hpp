// Sums of weights: the nodes' strengths, and the two sums of the weighted rich club (Opsahl,
// Colizza, Panzarasa and Ramasco 2008). The weights must be positive.
#pragma once

#include "kernels/core/sort.hpp"
#include "kernels/measure/degrees.hpp"
#include "kernels/measure/weights.hpp"

namespace nullnet {

struct SumStrengths {
  Graphs graphs;
  const double* weights;
  Cells largest;  ///< The bits of a double.
  Cells by_node;  ///< Optional: the same for each node.

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }
  NN_INLINE Sum128* scratch(Arena& arena) const { return arena.large<Sum128>(graphs.nodes); }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, Sum128* strength) const {
    const EdgeList list = graphs[graph];
    const double* weight = weights + u64{graph} * graphs.capacity;
    const WeightScale scale(largest_weight(team, weight, list.size));
    sum_strengths(team, list, weight, scale, strength);
    u64 most = 0;
    for (u32 v : each(team, list.nodes)) {
      const u64 bits = bits_of(scale.real(strength[v]));
      most = greater(most, bits);
      if (by_node) by_node[graph][v] = bits;
    }
    most = team.max(most);
    if (leads(team)) *largest[graph] = most;
  }
};

/// Clubs lie one within the other. This is what one has that the next lacks, in a unit of weight
/// that a graph's clubs share.
struct ClubShell {
  u64 edges;
  Sum128 weight;
  Sum128 heaviest;  ///< Of as many edges, which follow the inner clubs' in order of falling weight.
};

struct WeighClubs {
  Graphs graphs;
  const double* weights;
  BatchDegrees degrees;
  const u64* least_degrees;  ///< Of each club, rising from 0.
  u32 clubs;
  Cells shells;  ///< A ClubShell for each club.

  struct Scratch {
    Sorter sorter;
    u32* club_of;   ///< The innermost that each node is in.
    u64* first_of;  ///< The edges of the shells outside each club.
  };

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }
  NN_INLINE Scratch scratch(Arena& arena) const {
    return {{arena, graphs.capacity}, arena.large<u32>(graphs.nodes), arena.large<u64>(clubs)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    const double* weight = weights + u64{graph} * graphs.capacity;
    ClubShell* shell = &shells.as<ClubShell>(graph);
    for (u32 v : each(team, list.nodes)) {
      s.club_of[v] = outcome_of(degrees[graph].tail[v], least_degrees, clubs);
    }
    const WeightScale scale(largest_weight(team, weight, list.size));
    for (u32 e : each(team, list.size)) {
      const auto [u, v] = list.edges[e];
      ClubShell& own = shell[lesser(s.club_of[u], s.club_of[v])];
      team.add(&own.edges, u64{1});
      add_128(team, own.weight, scale.fixed(weight[e]));
    }
    once(team, [&] {
      u64 outside = 0;
      for (u32 club = 0; club < clubs; outside += shell[club++].edges) s.first_of[club] = outside;
    });
    const u64* rising =
        s.sorter.sort(team, list.size, 0, 63, [&](u32 e) { return bits_of(weight[e]); });
    for (u32 i : each(team, list.size)) {
      add_128(team, shell[outcome_of(i, s.first_of, clubs)].heaviest,
              scale.fixed(double_of(rising[i])));
    }
  }
};

}  // namespace nullnet
