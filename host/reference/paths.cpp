// Components, distances and betweenness, by one breadth-first search from each node.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/plan/fault.hpp"
#include "host/reference/common.hpp"

namespace nullnet::reference {
namespace {

/// The nodes that were reached, nearest first.
std::vector<u32> by_distance(const std::vector<u32>& distance) {
  std::vector<u32> order;
  for (u32 v = 0; v < distance.size(); ++v) {
    if (distance[v] != none) order.push_back(v);
  }
  std::ranges::stable_sort(order, {}, [&](u32 v) { return distance[v]; });
  return order;
}

}  // namespace

std::vector<u32> component_sizes(const Graph& graph) {
  std::vector<u32> sizes;
  for (const std::vector<u32>& members : components(graph)) sizes.push_back(members.size());
  return sizes;
}

Distances::Distances(const Graph& graph) {
  const Adjacency out = successors(graph);
  std::vector<double> pairs_at(graph.nodes);
  for (u32 source = 0; source < graph.nodes; ++source) {
    for (u32 distance : distances_from(out, source)) {
      if (distance != none) ++pairs_at[distance];
    }
  }
  for (u32 distance = 1; distance < graph.nodes && pairs_at[distance] > 0; ++distance) {
    diameter = distance;
    reachable += pairs_at[distance];
    mean += pairs_at[distance] * distance;
    efficiency += pairs_at[distance] / distance;
  }
  const double all = graph.nodes < 2 ? undefined : graph.nodes * (graph.nodes - 1.0);
  mean = reachable == 0 ? undefined : mean / reachable;
  efficiency /= all;
  reachable /= all;
}

double hierarchy(const Graph& graph) {
  const Adjacency adjacency = neighbours(graph);
  double pairs = 0;
  double hierarchical = 0;
  for (u32 source = 0; source < graph.nodes; ++source) {
    const std::vector<u32> distance = distances_from(adjacency, source);
    std::vector<bool> rising(graph.nodes);
    std::vector<bool> fine(graph.nodes);
    rising[source] = fine[source] = true;
    for (u32 u : by_distance(distance)) {
      pairs += u != source;
      hierarchical += u != source && fine[u];
      for (u32 v : adjacency[u]) {
        if (distance[v] != distance[u] + 1) continue;
        if (rising[u] && adjacency[v].size() >= adjacency[u].size()) rising[v] = fine[v] = true;
        if (fine[u] && adjacency[v].size() <= adjacency[u].size()) fine[v] = true;
      }
    }
  }
  return pairs == 0 ? undefined : hierarchical / pairs;
}

std::vector<double> betweenness(const Graph& graph) {
  const Adjacency out = successors(graph);
  std::vector<double> scores(graph.nodes);
  for (u32 source = 0; source < graph.nodes; ++source) {
    const std::vector<u32> distance = distances_from(out, source);
    std::vector<u32> order = by_distance(distance);
    std::vector<double> paths(graph.nodes);
    paths[source] = 1;
    for (u32 u : order) {
      if (std::isinf(paths[u])) raise(Fault::path_count_overflow);
      for (u32 v : out[u]) paths[v] += distance[v] == distance[u] + 1 ? paths[u] : 0;
    }
    std::ranges::reverse(order);
    std::vector<double> dependency(graph.nodes);
    for (u32 u : order) {
      for (u32 v : out[u]) {
        if (distance[v] == distance[u] + 1)
          dependency[u] += paths[u] / paths[v] * (1 + dependency[v]);
      }
      if (u != source) scores[u] += dependency[u] / (graph.kind == Kind::directed ? 1 : 2);
    }
  }
  return scores;
}

}  // namespace nullnet::reference
