// A plan from its source to its last step, and the generators that place edges one by one.
#include <algorithm>

#include "host/reference/common.hpp"

namespace nullnet::reference {
namespace {

void select_pairs(Graph& graph, u32 size, Stream stream) {
  std::vector<Edge> pairs;
  for (u32 u = 0; u < graph.nodes; ++u) {
    for (u32 v = 0; v < graph.nodes; ++v) {
      const bool across = graph.kind != Kind::bipartite || (u < graph.left && v >= graph.left);
      if (across && (graph.kind == Kind::directed ? u != v : u < v)) pairs.push_back({u, v});
    }
  }
  for (u64 t = 0; t < pairs.size(); ++t) {
    if (below(stream.word(t), pairs.size() - t) < size - graph.edges.size())
      graph.edges.push_back(pairs[t]);
  }
}

u32 other_than(u32 u, u64 word, u32 nodes) {
  const u32 v = below(word, nodes - 1);
  return v < u ? v : v + 1;
}

void watts_strogatz(Graph& graph, const RewiredRing& ring, Streams streams) {
  const u32 n = graph.nodes;
  std::set<Edge> present;
  for (u32 slot = 0; slot < ring.laps * n; ++slot) {
    graph.edges.push_back({slot % n, (slot % n + slot / n + 1) % n});
    present.insert(canonical(graph.edges.back(), graph.kind));
  }
  const Stream more = streams.of(0, Purpose::more_pairs);
  for (u32 slot = 0; slot < graph.edges.size(); ++slot) {
    if (streams.of(0, Purpose::pairs).word(slot) >> 1 >= ring.chance) continue;
    const Edge old = graph.edges[slot];
    for (u32 i = 0; i < u64{64} * n; ++i) {
      const Edge edge{old.source, other_than(old.source, more.word(slot, i), n)};
      if (!present.insert(canonical(edge, graph.kind)).second) continue;
      present.erase(canonical(old, graph.kind));
      graph.edges[slot] = edge;
      break;
    }
  }
}

}  // namespace

void grow(Graph& graph, const Growth& growth, Streams streams) {
  const Stream stream = streams.of(0, Purpose::growth);
  std::vector<u32> receivers;
  for (u32 v = 0; v < graph.nodes; ++v) {
    std::vector<u32> targets;
    while (v <= growth.links && targets.size() < v) targets.push_back(targets.size());
    const u64 of_links = u64{receivers.size()} << growth.unit_bits;
    for (u32 step = 0; v > growth.links && targets.size() < growth.links; ++step) {
      const u64 x = below(stream.word(v, step), of_links + growth.constant * v);
      const u32 target =
          x < of_links ? receivers[x >> growth.unit_bits] : (x - of_links) / growth.constant;
      if (std::ranges::count(targets, target) == 0) targets.push_back(target);
    }
    for (u32 target : targets) {
      graph.edges.push_back({v, target});
      if (v > growth.links || growth.seed_counts) receivers.push_back(target);
    }
  }
}

void scatter(Graph& graph, const FromScattering& source, Streams streams) {
  const Scattering& how = source.how;
  const u32 n = graph.nodes;
  const u64 count_word = streams.of(0, Purpose::edge_count).word(0) >> 1;
  const u32 size = how.fewest + (std::ranges::upper_bound(*source.starts, count_word) -
                                 source.starts->begin() - 1);
  const Stream first = streams.of(0, Purpose::pairs);
  const Stream more = streams.of(0, Purpose::more_pairs);
  if (how.dense_pairs != 0) return select_pairs(graph, size, first);
  std::set<Edge> present;
  for (u32 slot = 0; slot < size; ++slot) {
    for (u32 i = 0;; ++i) {
      const u64 word = i == 0 ? first.word(slot) : more.word(slot, i);
      const bool sided = graph.kind == Kind::bipartite;
      const u32 u = below(word, sided ? how.left : n);
      const u32 v = sided ? how.left + below(rest(word, how.left), n - how.left)
                          : other_than(u, rest(word, n), n);
      if (!present.insert(canonical({u, v}, graph.kind)).second) continue;
      graph.edges.push_back({u, v});
      break;
    }
  }
}

Sample draw(const Plan& plan, u64 seed, u64 index) {
  Sample sample{
      {plan.kind, plan.nodes, plan.left, {}}, 0, {seed, index, statistics_stage}, plan.is_network};
  Graph& graph = sample.graph;
  Streams streams{seed, index, 0};
  std::visit(
      Match{[&](const FromGraph& source) { graph.edges = *source.edges; },
            [&](const FromDegrees& source) { from_degrees(sample, source, plan.span, streams); },
            [&](const FromCounts& source) { draw_counts(sample, *source.totals, streams); },
            [&](const RandomSeries& series) { correlate(sample, series, streams); },
            [&](const Growth& growth) { grow(graph, growth, streams); },
            [&](const RewiredRing& ring) { watts_strogatz(graph, ring, streams); },
            [&](const FromScattering& source) { scatter(graph, source, streams); }},
      plan.source);
  for (const Step& step : plan.steps) {
    ++streams.stage;
    std::visit(
        Match{[&](const ChainStep& chain) { run_chain(graph, chain, plan.span, streams); },
              [&](const ReshapeStep& how) { reshape(graph, how, plan.span, streams); },
              [&](const HubifyStep& how) { hubify(graph, how.treatment, plan.span, streams); }},
        step);
  }
  if (plan.weighting.pool) deal_weights(sample, plan.weighting, {seed, index, weights_stage});
  return sample;
}

}  // namespace nullnet::reference
