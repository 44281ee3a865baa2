// Gives each edge of a graph one of the network's weights: its own, or one drawn without
// replacement from those of the edge's class. A class must have as many edges as weights.
//
// The edges of a class take its weights in the order of a random word each. Such words are spread
// evenly, so a bucket sort with one bucket for each edge orders them in linear time.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/team.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

struct DealWeights {
  Graphs graphs;
  double* weights;     ///< One for each slot of each graph.
  const double* pool;  ///< The weights of each class in turn.
  const u32* starts;   ///< Where each class starts in `pool`. If null, slot e gets pool[e].
  bool by_source;      ///< An arc's class is its source. Otherwise there is one class.
  u32 positives;       ///< The slots from here on have a second set of such classes.
  Streams streams;

  struct Scratch {
    u64* words;
    u32* bucket_ends;
    u32* members;  ///< The slots, bucket by bucket.
  };

  NN_INLINE u32 lanes() const { return lanes_for(graphs.capacity); }
  NN_INLINE Scratch scratch(Arena& arena) const {
    const u32 slots = starts != nullptr ? graphs.capacity : 0;
    return {arena.fast<u64>(slots), arena.fast<u32>(slots), arena.fast<u32>(slots)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const EdgeList list = graphs[graph];
    double* dealt = weights + u64{graph} * graphs.capacity;
    if (starts == nullptr) {
      for (u32 e : each(team, list.size)) dealt[e] = pool[e];
      return;
    }
    const auto bucket_of = [&](u32 e) {
      const u32 sign = e >= positives;
      const u32* start = starts + (by_source ? sign * list.nodes + list.edges[e].source : sign);
      return start[0] + u32(below(s.words[e], start[1] - start[0]));
    };

    WordReader<Team> words(streams.of(graph, Purpose::shuffle));
    for (u32 e : each(team, list.size)) s.words[e] = words[e];
    fill(team, s.bucket_ends, list.size, 0);
    team.sync();
    for (u32 e : each(team, list.size)) team.add(&s.bucket_ends[bucket_of(e)], 1U);
    team.sync();
    prefix_sums(team, s.bucket_ends, list.size);
    for (u32 e : each(team, list.size)) s.members[team.add(&s.bucket_ends[bucket_of(e)], 1U)] = e;
    team.sync();

    for (u32 e : each(team, list.size)) {
      const u32 bucket = bucket_of(e);
      const u32 first = bucket == 0 ? 0 : s.bucket_ends[bucket - 1];
      u32 rank = first;
      NN_ROLLED
      for (u32 i = first; i < s.bucket_ends[bucket]; ++i) {
        keep_scalar(i);
        const u32 other = s.members[i];
        rank += (s.words[other] < s.words[e]) | ((s.words[other] == s.words[e]) & (other < e));
      }
      dealt[e] = pool[rank];
    }
  }
};

}  // namespace nullnet
