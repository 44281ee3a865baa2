// What each step promises to keep, and the check that a model is uniform over the graphs that do.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "host/plan/term.hpp"
#include "host/reference/reference.hpp"
#include "tests/support/enumeration.hpp"

namespace nullnet::test {

/// Two partitions of up to 9 nodes. In the tests' models, `blocks` and `halves` stand for them.
inline const std::vector<u32> block_groups{0, 1, 0, 1, 1, 0, 0, 1, 0};
inline const std::vector<u32> half_groups{0, 0, 1, 1, 0, 1, 0, 1, 1};

inline std::string blocks_of(const std::vector<u32>& groups) {
  std::string text = "node,group\n";
  for (u32 v = 0; v < groups.size(); ++v)
    text += std::to_string(v) + "," + std::to_string(groups[v]) + "\n";
  return "blocks:file=" + temporary_file(text);
}

/// The model as a user would write it.
inline std::string with_files(const std::string& model) {
  std::string text;
  for (const std::string& term : split_terms(model)) {
    const bool grouped = term == "blocks" || term == "halves";
    text += "+" + (grouped ? blocks_of(term == "blocks" ? block_groups : half_groups) : term);
  }
  return text.substr(1);
}

inline bool is_mutual(const Graph& graph, Edge e) {
  return std::ranges::count(graph.edges, Edge{e.target, e.source}) > 0;
}

/// The labels at the two ends of every edge, sorted. With `apart`, a mutual pair has both of its
/// nodes' labels as tails and as heads, so that it equals no one-way arc.
inline std::vector<u64> label_pairs(const Graph& graph, const u32* tails, const u32* heads,
                                    bool apart) {
  std::vector<u64> pairs;
  for (const Edge& e : graph.edges) {
    u64 x = tails[e.source];
    u64 y = heads[e.target];
    if (graph.kind == Kind::undirected && x > y) std::swap(x, y);
    if (apart && is_mutual(graph, e)) {
      x |= (heads[e.source] + 1) << 16;
      y |= (tails[e.target] + 1) << 16;
    }
    pairs.push_back(x << 32 | y);
  }
  std::ranges::sort(pairs);
  return pairs;
}

inline std::vector<u64> degree_pairs(const Graph& graph, bool apart = false) {
  const std::vector<u32> degree = degrees(graph);
  return label_pairs(graph, degree.data(), degree.data() + degree.size() - graph.nodes, apart);
}

/// All that the steps keep beyond the degrees.
inline std::vector<u64> kept_by(const std::vector<std::string>& steps, const Graph& graph) {
  const auto has = [&](const char* step) { return std::ranges::count(steps, step) > 0; };
  const bool mutual = has("mutual") || has("triads");
  std::vector<u64> kept(graph.nodes);
  const auto add = [&](const auto& more) { kept.insert(kept.end(), more.begin(), more.end()); };
  for (const Edge& e : graph.edges) kept[e.source] += mutual && is_mutual(graph, e);
  if (has("connected")) kept.push_back(connected(graph));
  if (has("triads")) add(reference::triad_census(graph));
  if (has("joint")) add(degree_pairs(graph, mutual));
  if (has("blocks")) add(label_pairs(graph, block_groups.data(), block_groups.data(), mutual));
  if (has("halves")) add(label_pairs(graph, half_groups.data(), half_groups.data(), mutual));
  return kept;
}

inline Law uniform_law(const Network& start, const std::string& model) {
  const std::vector<std::string> steps = split_terms(model);
  const std::vector<u64> wanted = kept_by(steps, start.graph);
  Law law;
  for (const Graph& graph : realisations(start.graph)) {
    if (kept_by(steps, graph) == wanted) law[graph.edges] = 1;
  }
  return law;
}

/// Returns the size of the ensemble.
inline std::size_t expect_uniform(const Network& start, const std::string& model,
                                  std::optional<u32> sweeps = {}, u64 per_graph = 200) {
  const Law law = uniform_law(start, model);
  Options options = seeded(7);
  options.samples = std::clamp<u64>(per_graph * law.size(), 10 * per_graph,
                                    std::max<u64>(50 * per_graph, 15 * law.size()));
  options.sweeps = sweeps;
  EXPECT_LT(misfit(law, count_samples(start, with_files(model), options)), misfit_limit)
      << model << " over " << law.size() << " graphs";
  return law.size();
}

/// One attempt of a plain switching chain, from which the tests build wrong samplers. Returns
/// whether it changed the graph.
inline bool try_switch(Graph& graph, std::mt19937_64& random) {
  Edges& edges = graph.edges;
  Edge& one = edges[random() % edges.size()];
  Edge& two = edges[random() % edges.size()];
  const bool flip = graph.kind == Kind::undirected && random() % 2 == 1;
  const auto edge = [&](u32 u, u32 v) {
    return graph.kind == Kind::undirected && v < u ? Edge{v, u} : Edge{u, v};
  };
  const Edge x = edge(one.source, flip ? two.source : two.target);
  const Edge y = edge(one.target, flip ? two.target : two.source);
  const Edge z = graph.kind == Kind::undirected ? y : Edge{y.target, y.source};
  const auto bad = [&](Edge e) { return e.source == e.target || std::ranges::count(edges, e) > 0; };
  if (bad(x) || bad(z)) return false;
  one = x;
  two = z;
  return true;
}

/// The wrong way to keep something: mixes well, then goes on to the first graph that is wanted.
inline Counts first_wanted(const Network& start, const Law& wanted, u64 samples) {
  std::mt19937_64 random(1);
  Counts counts;
  Graph graph = start.graph;
  for (u64 sample = 0; sample < samples; ++sample) {
    for (u32 attempt = 0; attempt < 40; ++attempt) try_switch(graph, random);
    for (std::ranges::sort(graph.edges); !wanted.contains(graph.edges);
         std::ranges::sort(graph.edges))
      try_switch(graph, random);
    ++counts[graph.edges];
  }
  return counts;
}

}  // namespace nullnet::test
