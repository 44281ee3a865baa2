// The steps club, dehub and hubify.
#include <algorithm>

#include "host/plan/fault.hpp"
#include "host/reference/common.hpp"

namespace nullnet::reference {
namespace {

std::vector<u32> inverse(const std::vector<u32>& order) {
  std::vector<u32> place(order.size());
  for (u32 i = 0; i < order.size(); ++i) place[order[i]] = i;
  return place;
}

bool joined(const Graph& graph, Edge edge) {
  return distances_from(neighbours(graph), edge.source)[edge.target] != none;
}

/// A graph whose stubs have names, so that a node can pick "its third stub" wherever that now is.
struct Stubs {
  explicit Stubs(Graph& graph, u32 span) : graph(graph), span(span), of_node(graph.nodes) {
    for (u32 stub = 0; stub < 2 * graph.edges.size(); ++stub) {
      of_node[end(stub)].push_back(stub);
      name_at.push_back(stub);
    }
  }

  u32& end(u32 stub) {
    return stub % 2 == 0 ? graph.edges[stub / 2].source : graph.edges[stub / 2].target;
  }

  u32 pick(u32 node, u32 choice) const {
    const u32 name = of_node[node][roughly_below(choice, of_node[node].size())];
    return std::ranges::find(name_at, name) - name_at.begin();
  }

  /// Switches if both new edges are new and wanted, and the graph stays connected.
  bool try_switch(u32 p, u32 q, const std::function<bool(Edge, Edge)>& wanted) {
    const Edge one{end(p ^ 1), end(q)};
    const Edge two{end(q ^ 1), end(p)};
    if (!wanted(one, two) || one.source == one.target || two.source == two.target) return false;
    const Adjacency before = neighbours(graph);
    if (linked(before, one.source, one.target) || linked(before, two.source, two.target))
      return false;
    std::swap(end(p), end(q));
    const bool connected = is_connected(graph, span);
    if (connected) {
      std::swap(name_at[p], name_at[q]);
    } else {
      std::swap(end(p), end(q));
    }
    return connected;
  }

  Graph& graph;
  u32 span;
  std::vector<std::vector<u32>> of_node;
  std::vector<u32> name_at;
};

/// The graph without the marked edges.
Graph without(const Graph& graph, const std::vector<bool>& marked) {
  Graph rest{graph.kind, graph.nodes, graph.left, {}};
  for (std::size_t e = 0; e < marked.size(); ++e) {
    if (!marked[e]) rest.edges.push_back(graph.edges[e]);
  }
  return rest;
}

}  // namespace

void reshape(Graph& graph, const ReshapeStep& step, u32 span, Streams streams) {
  if (!is_connected(graph, span)) raise(Fault::disconnected);
  const Treatment& treatment = step.treatment;
  const std::vector<u32> node = by_falling(undirected_degrees(graph));
  const std::vector<u32> rank = inverse(node);
  const Stream eligibility = streams.of(0, Purpose::eligibility);
  const Stream partners = streams.of(0, Purpose::partners);
  const auto rich = [&](u32 v) { return rank[v] < treatment.rich; };
  Stubs stubs(graph, span);

  if (step.goal == Reshape::Goal::link_rich) {
    for (u32 j = 1, pair = 0; j < treatment.rich; ++j) {
      for (u32 i = 0; i < j; ++i, ++pair) {
        bool done =
            linked(neighbours(graph), node[i], node[j]) || !treatment.treats(eligibility, pair);
        for (u32 k = 0; k < tries_per_link && !done; ++k) {
          const u64 word = partners.word(pair, k);
          done = stubs.try_switch(
              stubs.pick(node[i], word) ^ 1, stubs.pick(node[j], word >> 32),
              [&](Edge, Edge other) { return !rich(other.source) && !rich(other.target); });
        }
      }
    }
    return;
  }

  const bool dehub = step.goal == Reshape::Goal::dehub;
  const auto poor = [&](u32 v) {
    return dehub && rank[v] >= treatment.first_poor(eligibility, span);
  };
  const auto unwanted = [&](Edge e) {
    return (rich(e.source) && (rich(e.target) || poor(e.target))) ||
           (poor(e.source) && rich(e.target));
  };
  std::vector<bool> stuck(graph.edges.size());
  for (u32 e = 0; e < graph.edges.size(); ++e) {
    stuck[e] = unwanted(graph.edges[e]) && treatment.treats(eligibility, e);
    for (u32 k = 0; k < tries_per_link && stuck[e]; ++k) {
      stuck[e] =
          !stubs.try_switch(2 * e + 1, below(partners.word(e, k), 2 * graph.edges.size()),
                            [&](Edge one, Edge two) { return !unwanted(one) && !unwanted(two); });
    }
  }
  if (!dehub) return;
  for (u32 e = 0; e < graph.edges.size(); ++e)
    stuck[e] = stuck[e] && joined(without(graph, stuck), graph.edges[e]);
  graph = without(graph, stuck);
}

void hubify(Graph& graph, const Treatment& treatment, u32 span, Streams streams) {
  std::vector<u32> degree = undirected_degrees(graph);
  const std::vector<u32> node = by_falling(degree);
  const std::vector<u32> rank = inverse(node);
  const u32 smallest = degree[node[span - 1]];
  const Stream eligibility = streams.of(0, Purpose::eligibility);
  const u32 first_poor = treatment.first_poor(eligibility, span);
  std::vector<u32> rich_stubs;
  for (u32 i = 0; i < treatment.rich; ++i)
    rich_stubs.insert(rich_stubs.end(), degree[node[i]], node[i]);

  std::vector<bool> pending;
  for (const Edge& e : graph.edges) {
    pending.push_back(rank[e.source] >= first_poor && rank[e.target] >= first_poor &&
                      treatment.treats(eligibility, pending.size()));
  }
  for (u32 e = 0; e < graph.edges.size(); pending[e++] = false) {
    if (!pending[e] || !joined(without(graph, pending), graph.edges[e])) continue;
    auto [stays, leaves] = graph.edges[e];
    if (degree[leaves] < degree[stays]) std::swap(stays, leaves);
    const Adjacency adjacency = neighbours(graph);
    for (u32 k = 0; k < tries_per_link && degree[leaves] > smallest; ++k) {
      const u32 rich =
          rich_stubs[below(streams.of(0, Purpose::partners).word(e, k), rich_stubs.size())];
      if (linked(adjacency, stays, rich)) continue;
      graph.edges[e] = {stays, rich};
      --degree[leaves];
      break;
    }
  }
}

}  // namespace nullnet::reference
