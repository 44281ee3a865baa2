// Turns any list of edges into a simple, sorted graph, and cuts out its largest component.
#include "nullnet/network.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/io/raw.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"

namespace nullnet {
namespace {

void check(const Network& network) {
  const Graph& graph = network.graph;
  const std::vector<std::string>& labels = network.labels;
  if (!network.weights.empty() && network.weights.size() != graph.edges.size()) {
    io::fail("{} weights were given for {} edges", network.weights.size(), graph.edges.size());
  }
  if (graph.nodes > max_nodes || graph.edges.size() > max_edges) {
    throw InputError(
        fmt::format("a network can have at most {} nodes and {} edges", max_nodes, max_edges));
  }
  if (!labels.empty() && labels.size() != graph.nodes) {
    throw InputError(fmt::format("{} labels were given for {} nodes", labels.size(), graph.nodes));
  }
  if (graph.left > graph.nodes) {
    throw InputError(fmt::format("one side has {} of only {} nodes", graph.left, graph.nodes));
  }
  const auto name = [&](std::uint32_t v) { return labels.empty() ? std::to_string(v) : labels[v]; };
  for (const auto [u, v] : graph.edges) {
    if (std::max(u, v) >= graph.nodes) {
      throw InputError(fmt::format("an edge names node {}, but there are only {} nodes, from 0",
                                   std::max(u, v), graph.nodes));
    }
    if (graph.kind == Kind::bipartite && (u < graph.left) == (v < graph.left)) {
      throw InputError(
          fmt::format("the edge from '{}' to '{}' stays on one side of a bipartite network; {} "
                      "ignores the sides",
                      name(u), name(v), option("undirected")));
    }
  }
}

// A counting sort by source, which needs only 4 more bytes per edge. An entry's lowest bit tells
// whether the edge was turned round, so that "each edge in both directions" is told from repeats.
std::uint64_t sort_edges(Graph& graph, Reading& reading) {
  std::vector<Edge>& edges = graph.edges;
  std::vector<std::uint32_t> ends(std::size_t{graph.nodes} + 1);
  reading.self_loops_dropped = std::erase_if(edges, [](Edge e) { return e.source == e.target; });
  const bool directed = graph.kind == Kind::directed;
  for (Edge& edge : edges) {
    const auto [u, v] = edge;
    edge = directed ? Edge{u, v * 2} : Edge{std::min(u, v), std::max(u, v) * 2 + (u > v)};
    ++ends[edge.source + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<std::uint32_t> entries(edges.size());
  constexpr std::size_t ahead = 16;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (i + 2 * ahead < edges.size()) {
      __builtin_prefetch(&ends[edges[i + 2 * ahead].source]);
      __builtin_prefetch(&entries[ends[edges[i + ahead].source]], 1);
    }
    entries[ends[edges[i].source]++] = edges[i].target;
  }

  edges.clear();
  std::size_t mirrored = 0;
  for (std::uint32_t u = 0, begin = 0; u < graph.nodes; begin = ends[u++]) {
    std::sort(entries.begin() + begin, entries.begin() + ends[u]);
    for (std::uint32_t i = begin; i < ends[u]; ++i) {
      if (i == begin || entries[i] / 2 != entries[i - 1] / 2) {
        edges.push_back({u, entries[i] / 2});
      } else if (entries[i] != entries[i - 1]) {
        ++mirrored;
      }
    }
  }
  reading.duplicates_merged = entries.size() - edges.size();
  if (mirrored != 0 && mirrored == edges.size()) {
    reading.notes.emplace_back("Every edge is listed in both directions; the two were merged.");
  }
  if (edges.size() < entries.size() / 4 * 3) edges.shrink_to_fit();
  return mirrored;
}

// Gives each of the sorted edges the largest weight that `listed` has for it.
void merge_weights(Network& network, const std::vector<Edge>& listed) {
  const std::vector<Edge>& edges = network.graph.edges;
  std::vector<std::uint32_t> starts(std::size_t{network.graph.nodes} + 1);
  for (const Edge edge : edges) ++starts[edge.source + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<double> merged(edges.size(), io::no_weight);
  bool unequal = false;
  for (std::size_t i = 0; i < listed.size(); ++i) {
    auto [u, v] = listed[i];
    if (u == v) continue;
    if (network.graph.kind != Kind::directed && u > v) std::swap(u, v);
    const auto at =
        std::lower_bound(edges.begin() + starts[u], edges.begin() + starts[u + 1], Edge{u, v});
    double& weight = merged[at - edges.begin()];
    unequal = unequal || std::islessgreater(weight, network.weights[i]);
    weight = std::fmax(weight, network.weights[i]);
  }
  network.weights = std::move(merged);
  if (unequal) network.reading.notes.emplace_back("A merged edge has the largest of its weights.");
}

}  // namespace

std::uint64_t io::simplify(Network& network) {
  check(network);
  if (network.weights.empty()) return sort_edges(network.graph, network.reading);
  const std::vector<Edge> listed = network.graph.edges;
  const std::uint64_t mirrored = sort_edges(network.graph, network.reading);
  merge_weights(network, listed);
  return mirrored;
}

std::vector<std::string> io::values_at(const std::vector<std::string>& values,
                                       const std::vector<std::uint32_t>& nodes) {
  std::vector<std::string> chosen;
  chosen.reserve(nodes.size());
  for (const std::uint32_t v : nodes) {
    if (v < values.size()) chosen.push_back(values[v]);
  }
  return chosen;
}

Network make_network(Graph graph, std::vector<std::string> labels, std::vector<double> weights) {
  if (graph.kind != Kind::bipartite) graph.left = 0;
  Network network{std::move(graph), std::move(labels), {}, std::move(weights)};
  io::simplify(network);
  network.labels.reserve(network.graph.nodes);
  while (network.labels.size() < network.graph.nodes) {
    network.labels.push_back(std::to_string(network.labels.size()));
  }
  return network;
}

Network largest_component(const Network& network) {
  const Graph& graph = network.graph;
  if (graph.nodes == 0) return network;
  std::vector<std::uint32_t> parent(graph.nodes);
  std::iota(parent.begin(), parent.end(), 0U);
  const auto root = [&](std::uint32_t v) {
    while (parent[v] != v) v = parent[v] = parent[parent[v]];
    return v;
  };
  for (const Edge edge : graph.edges) {
    const std::uint32_t a = root(edge.source);
    const std::uint32_t b = root(edge.target);
    parent[std::max(a, b)] = std::min(a, b);
  }
  std::vector<std::uint32_t> size(graph.nodes);
  for (std::uint32_t v = 0; v < graph.nodes; ++v) ++size[parent[v] = root(v)];
  const std::uint32_t largest = std::max_element(size.begin(), size.end()) - size.begin();

  Network result{{graph.kind, 0, 0, {}}, {}, network.reading};
  Graph& kept = result.graph;
  std::vector<std::uint32_t> index(graph.nodes);
  std::vector<std::uint32_t> nodes;
  for (std::uint32_t v = 0; v < graph.nodes; ++v) {
    if (parent[v] != largest) continue;
    index[v] = kept.nodes++;
    kept.left += v < graph.left;
    nodes.push_back(v);
  }
  result.labels = io::values_at(network.labels, nodes);
  for (const auto& [name, values] : network.attributes) {
    result.attributes.push_back({name, io::values_at(values, nodes)});
  }
  kept.edges.reserve(graph.edges.size());
  for (std::size_t i = 0; i < graph.edges.size(); ++i) {
    const auto [u, v] = graph.edges[i];
    if (parent[u] != largest) continue;
    kept.edges.push_back({index[u], index[v]});
    if (i < network.weights.size()) result.weights.push_back(network.weights[i]);
  }
  if (kept.nodes != graph.nodes) {
    result.reading.notes.push_back(
        fmt::format("Kept the largest component: {} of {} nodes and {} of {} edges.", kept.nodes,
                    graph.nodes, kept.edges.size(), graph.edges.size()));
  }
  return result;
}

}  // namespace nullnet
