// Subgraph counts, by visiting every subgraph.
#include <algorithm>
#include <numeric>

#include "host/reference/common.hpp"

namespace nullnet::reference {

Triangles::Triangles(const Graph& graph) : at(graph.nodes) {
  const Adjacency adjacency = neighbours(graph);
  for (u32 u = 0; u < graph.nodes; ++u) {
    for (u32 v : adjacency[u]) {
      // Each edge once, from the end with the shorter row.
      if (std::pair(adjacency[u].size(), u) > std::pair(adjacency[v].size(), v)) continue;
      for (u32 w : adjacency[u]) at[w] += linked(adjacency, v, w);
    }
  }
  double wedges = 0;
  for (u32 v = 0; v < graph.nodes; ++v) {
    degree.push_back(adjacency[v].size());
    const double pairs = degree[v] * (degree[v] - 1.0) / 2;
    wedges += pairs;
    count += at[v];
    if (pairs > 0) clustering += at[v] / pairs;
  }
  transitivity = wedges == 0 ? undefined : count / wedges;
  clustering /= graph.nodes;
  count /= 3;
}

std::array<u64, 6> four_node_motifs(const Graph& graph) {
  const Adjacency adjacency = neighbours(graph);
  std::array<u64, 6> counts{};
  for_connected_sets(adjacency, 4, [&](const std::vector<u32>& nodes) {
    u32 ends = 0;
    u32 largest = 0;
    for (u32 u : nodes) {
      const u32 degree =
          std::ranges::count_if(nodes, [&](u32 v) { return linked(adjacency, u, v); });
      ends += degree;
      largest = std::max(largest, degree);
    }
    const u32 edges = ends / 2;
    ++counts[edges >= 5 ? edges - 1 : 2 * (edges - 3) + (largest == 2)];
  });
  return counts;
}

std::array<u64, 13> triad_census(const Graph& graph) {
  constexpr std::array<u32, 13> ids{6, 36, 12, 74, 14, 38, 98, 78, 108, 46, 102, 110, 238};
  const Adjacency out = successors(graph);
  std::array<u64, 13> counts{};
  for_connected_sets(neighbours(graph), 3, [&](const std::vector<u32>& nodes) {
    ++counts[std::ranges::find(ids, motif_id(out, nodes)) - ids.begin()];
  });
  return counts;
}

std::map<u32, u64> directed_four_node_motifs(const Graph& graph) {
  const Adjacency out = successors(graph);
  std::map<u32, u64> counts;
  for_connected_sets(neighbours(graph), 4,
                     [&](const std::vector<u32>& nodes) { ++counts[motif_id(out, nodes)]; });
  return counts;
}

u32 motif_id(const Adjacency& out, const std::vector<u32>& nodes) {
  const u32 k = nodes.size();
  std::vector<Edge> arcs;
  for (u32 i = 0; i < k; ++i) {
    for (u32 j = 0; j < k; ++j) {
      if (linked(out, nodes[i], nodes[j])) arcs.push_back({i, j});
    }
  }
  std::vector<u32> place(k);
  std::iota(place.begin(), place.end(), 0);
  u32 smallest = none;
  do {
    u32 id = 0;
    for (const auto [i, j] : arcs) id |= 1U << (k * place[i] + place[j]);
    smallest = std::min(smallest, id);
  } while (std::next_permutation(place.begin(), place.end()));
  return smallest;
}

}  // namespace nullnet::reference
