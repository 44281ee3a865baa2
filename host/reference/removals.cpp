// Attacks, by removing a node's edges and looking at what is left.
#include <algorithm>

#include "host/reference/common.hpp"
#include "kernels/measure/percolation.hpp"

namespace nullnet::reference {
namespace {

void isolate(Graph& graph, u32 node) {
  std::erase_if(graph.edges, [&](Edge e) { return e.source == node || e.target == node; });
}

/// The lowest remaining node whose score is within 1e-9 of the best.
template <class Score>
u32 highest(const std::vector<Score>& scores, const std::vector<bool>& removed) {
  double best = 0;
  for (u32 v = 0; v < scores.size(); ++v) best = std::max<double>(best, removed[v] ? 0 : scores[v]);
  u32 v = 0;
  while (removed[v] || scores[v] < best * (1 - 1e-9)) ++v;
  return v;
}

/// next(graph, removed, count) names each node to remove.
template <class Next>
Value attack(Graph graph, Next next) {
  if (component_sizes(graph).size() > 1) return undefined;
  std::vector<bool> removed(graph.nodes);
  u32 gone = 0;
  for (; gone + 1 < graph.nodes && component_sizes(graph).size() == gone + 1; ++gone) {
    const u32 node = next(graph, removed, gone);
    removed[node] = true;
    isolate(graph, node);
  }
  return gone;
}

}  // namespace

std::vector<u32> removal_by_degree(const Graph& graph, bool recompute) {
  if (!recompute) return by_falling(undirected_degrees(graph));
  Graph rest = graph;
  std::vector<bool> removed(graph.nodes);
  std::vector<u32> order;
  while (order.size() < graph.nodes) {
    check_stop();
    order.push_back(highest(undirected_degrees(rest), removed));
    removed[order.back()] = true;
    isolate(rest, order.back());
  }
  return order;
}

std::vector<u32> random_removal(u32 nodes, Stream stream, u32 number) {
  std::vector<u32> order = shuffled(nodes, stream, number / turns_of_a_shuffle);
  const i64 start = i64{number % turns_of_a_shuffle} * nodes / turns_of_a_shuffle;
  std::rotate(order.begin(), order.begin() + start, order.end());
  return order;
}

std::vector<u32> giant_sizes(const Graph& graph, const std::vector<u32>& order) {
  Graph rest = graph;
  std::vector<u32> sizes;
  for (u32 node : order) {
    sizes.push_back(std::ranges::max(component_sizes(rest)));
    isolate(rest, node);
  }
  sizes.push_back(0);
  return sizes;
}

Value attack_in_order(const Graph& graph, const std::vector<u32>& order) {
  return attack(graph,
                [&](const Graph&, const std::vector<bool>&, u32 gone) { return order[gone]; });
}

Value attack_by_betweenness(const Graph& graph, bool recompute) {
  std::vector<double> scores;
  return attack(graph, [&](const Graph& rest, const std::vector<bool>& removed, u32 gone) {
    if (recompute || gone == 0) scores = betweenness(rest);
    return highest(scores, removed);
  });
}

}  // namespace nullnet::reference
