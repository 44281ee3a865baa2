#include "host/reference/rules.hpp"

#include <algorithm>
#include <cstdlib>

#include "host/reference/common.hpp"

namespace nullnet::reference {
namespace {

/// A mutual pair of arcs counts twice.
std::vector<u32> stubs_by_node(const Graph& graph) {
  std::vector<u32> stubs(graph.nodes);
  for (const Edge& e : graph.edges) {
    ++stubs[e.source];
    ++stubs[e.target];
  }
  return stubs;
}

i64 profile_distance(const Graph& start, const Graph& graph) {
  const auto [tail, head] = end_degrees(graph);
  std::map<Edge, i64> surplus;
  for (const auto& [edges, sign] : {std::pair{&graph.edges, 1}, {&start.edges, -1}}) {
    for (const Edge& e : *edges) {
      const Edge cell{profile_bin(tail[e.source]), profile_bin(head[e.target])};
      surplus[graph.kind == Kind::undirected ? canonical(cell, graph.kind) : cell] += sign;
    }
  }
  i64 distance = 0;
  for (const auto& [cell, edges] : surplus) distance += std::abs(edges);
  return distance;
}

}  // namespace

std::array<std::vector<u32>, 2> end_degrees(const Graph& graph) {
  if (graph.kind != Kind::directed) return {stubs_by_node(graph), stubs_by_node(graph)};
  std::array degrees{std::vector<u32>(graph.nodes), std::vector<u32>(graph.nodes)};
  for (const Edge& e : graph.edges) {
    ++degrees[0][e.source];
    ++degrees[1][e.target];
  }
  return degrees;
}

DegreeShape degree_shape(const Graph& graph, u32 span) {
  DegreeShape shape{span, graph.edges.size(), 0, 0, 0, graph.kind == Kind::directed};
  for (const u64 degree : stubs_by_node(graph)) {
    shape.leaves += degree == 1;
    shape.twos += degree == 2;
    if (degree > 2) shape.forks += (degree - 1) * (degree - 2);
  }
  return shape;
}

ConnectivityTests connectivity_tests_for(const Graph& graph, u32 span) {
  return connectivity_tests(degree_shape(graph, span));
}

bool has_a_tree(const Graph& graph) {
  const std::vector<u32> stubs = stubs_by_node(graph);
  return std::ranges::any_of(components(graph), [&](const std::vector<u32>& members) {
    u64 ends = 0;
    for (u32 v : members) ends += stubs[v];
    return ends > 0 && ends / 2 < members.size();
  });
}

BlockCounts block_counts(const Graph& graph, const ChainStep& step) {
  BlockCounts counts;
  for (u32 partition = 0; partition < step.keep.partitions; ++partition) {
    const u32* group = step.groups->data() + u64{partition} * graph.nodes;
    const Adjacency out = successors(graph);
    for (const Edge& e : graph.edges) {
      const Edge block{group[e.source], group[e.target]};
      ++counts[{partition, graph.kind == Kind::undirected ? canonical(block, graph.kind) : block,
                step.keep.mutual && linked(out, e.target, e.source)}];
    }
  }
  return counts;
}

std::vector<i64> closed_triad_counts(const Graph& graph) {
  const std::array<u64, 13> census = triad_census(graph);
  std::vector<i64> counts;
  for (const u32 closed : {5, 6, 8, 9, 10, 11, 12}) counts.push_back(i64(census[closed]));
  return counts;
}

i64 energy(const Bias& bias, const Graph& start, const Graph& graph) {
  if (bias.on == Bias::On::triangles) return bias.energy(Triangles(graph).count, bias.target);
  if (bias.on == Bias::On::profile) return profile_distance(start, graph);
  const auto [tail, head] = end_degrees(graph);
  const bool sided = graph.kind != Kind::undirected;
  DegreeSums sums{};
  const auto add = [&](u64 x, u64 y) {
    ++sums.pairs;
    sums.x.low += x;
    sums.y.low += y;
    sums.xx.low += x * x;
    sums.yy.low += y * y;
  };
  i64 products = 0;
  for (const Edge& e : graph.edges) {
    products += i64{tail[e.source]} * head[e.target];
    add(tail[e.source], head[e.target]);
    if (!sided) add(head[e.target], tail[e.source]);
  }
  return bias.energy(products, product_sum_at(bias.target, sums, sided));
}

}  // namespace nullnet::reference
