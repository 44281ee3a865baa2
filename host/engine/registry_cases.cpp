// Equivalence cases made from the lists of models and statistics, so that a new one is checked on
// every back end as soon as it is listed.
#include "host/engine/statistics/registry.hpp"
#include "host/engine/verify.hpp"
#include "nullnet/catalog.hpp"

namespace nullnet {
namespace {

/// Whole numbers with ties, over two orders of magnitude, and something to fit `correlation` to.
Network with_weights(Network network) {
  for (u32 e = 0; e < network.graph.edges.size(); ++e) {
    network.weights.push_back(1 + (e * e % 13) * (e % 9));
  }
  network.reading.correlations = Correlations{0.2, 0.25};
  return network;
}

/// A third of the weights change their sign.
Network with_signs(Network network) {
  for (std::size_t e = 0; e < network.weights.size(); e += 3) network.weights[e] *= -1;
  return network;
}

/// A small network with hubs, triangles if its kind allows, and a few mutual pairs if directed.
Network network_of(Kind kind) {
  Graph graph = generated_network("pa:n=30,m=3").graph;
  graph.kind = kind;
  if (kind == Kind::bipartite) {
    graph.left = graph.nodes;
    graph.nodes += graph.nodes - 1;
    for (Edge& edge : graph.edges) edge.target += graph.left - 1;
    return largest_component(make_network(graph));
  }
  for (std::size_t e = 0, edges = graph.edges.size(); kind == Kind::directed && e < edges; e += 2) {
    const Edge back{graph.edges[e].target, graph.edges[e].source};
    (e % 6 == 0 ? graph.edges.emplace_back() : graph.edges[e]) = back;
  }
  return make_network(graph);
}

bool suits(const Network& network, const std::string& statistic) {
  const Plan plan = plan_of(network);
  try {
    const Selection accepted(
        {{statistic}, &network, {&plan}, true, [&] { return distinct_names(network); }}, {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

bool fits(const Network& network, const std::string& model, Workspace& setup) {
  try {
    plan_model(model, {&network, setup});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<Case> registry_cases() {
  Options one_thread;
  one_thread.threads = 1;
  Workspace setup(open_all_cores(one_thread));
  std::vector<Case> cases;
  for (const Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) {
    const Network network = with_weights(network_of(kind));
    const std::string suffix = std::string(", ") + name_of(kind);
    for (const Definition& definition : definitions()) {
      std::vector<std::string> names;
      for (const Statistic* listed : definition.statistics) names.push_back(listed->name);
      if (!definition.checked_as.empty()) names = definition.checked_as;
      std::erase_if(names, [&](const std::string& name) { return !suits(network, name); });
      if (names.empty()) continue;
      const bool compared = std::ranges::any_of(definition.statistics, [](const Statistic* listed) {
        return listed->needs.comparison || listed->axis == Axis::pairs;
      });
      const bool signs = std::ranges::all_of(
          definition.statistics, [](const Statistic* listed) { return listed->needs.signs; });
      cases.push_back({"statistics with " + names[0] + suffix,
                       signs ? with_signs(network) : network, "degree", names, 2, 2, compared});
    }
    for (const auto& models : {list_generators(), list_steps()}) {
      for (const CatalogEntry& model : models) {
        if (fits(network, model.name, setup))
          cases.push_back({model.name + suffix, network, model.name, {"none"}, 2, 2});
      }
    }
  }
  return cases;
}

}  // namespace nullnet
