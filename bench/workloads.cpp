#include "bench/workloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "host/engine/statistics/registry.hpp"
#include "host/engine/verify.hpp"
#include "nullnet/catalog.hpp"
#include "nullnet/error.hpp"

namespace nullnet::bench {
namespace {

constexpr u32 sweeps = 20;
constexpr const char* hubs = "pa:n={n},m=3";
constexpr const char* arcs = "price:n={n},m=3";
/// The graph of `hubs`, with each edge going from its source on the left to its target on the
/// right.
constexpr const char* two_sides = "two sides of pa:n={n},m=3";
constexpr const char* tree = "pa:n={n},m=1";

struct ModelCase {
  const char* name;
  const char* start;
  const char* model;
  const char* statistic = "none";  ///< Weights are dealt only if something needs them.
};

// Generators get no sweeps, so that they show their own cost and not that of their chain.
constexpr ModelCase generators[] = {
    {"me", hubs, "me"},
    {"sf", "", "sf:n={n},gamma=3,m=3"},
    {"sf.steep", "", "sf:n={n},gamma=4,m=2"},
    {"sf.heavy", "", "sf:n={n},gamma=1.5,m=2"},
    {"yule", "", "yule:n={n},gamma=3,m=3"},
    {"degrees", hubs, "degrees"},
    {"stubs", hubs, "stubs"},
    {"pa", "", hubs},
    {"price", "", arcs},
    {"er", "", "er:n={n},edges={m}"},
    {"er.dense", "", "er:n=300,p=0.5"},
    {"er.directed", "", "er:n={n},edges={m},directed=1"},
    {"ws", "", "ws:n={n},k=6,p=0.1"},
    {"counts", two_sides, "counts"},
    {"correlation", hubs, "correlation:mean=0.2,sd=0.2"},
};

constexpr ModelCase steps[] = {
    {"degree", hubs, "degree"},
    {"degree.directed", arcs, "degree"},
    {"connected", hubs, "connected"},
    {"connected.sparse", "sf:n={n},gamma=2.3,m=1", "connected"},
    {"connected.tree", tree, "connected"},
    {"mutual", arcs, "mutual"},
    {"triads", arcs, "triads"},
    {"joint", hubs, "joint"},
    {"blocks", hubs, "blocks:file={groups}"},
    {"signed", hubs, "signed"},
    {"signed.complete", "er:n=100,p=1", "signed"},
    {"distance", "er:n=300,p=0.1", "distance"},
    {"bias.triangles", hubs, "bias:triangles=max"},
    {"bias.assortativity", hubs, "bias:assortativity=max"},
    {"bias.profile", hubs, "bias:profile=1"},
    {"club", hubs, "club"},
    {"dehub", hubs, "dehub"},
    {"hubify", hubs, "hubify"},
    {"shuffle", hubs, "shuffle", "strength.max"},
    {"strength", hubs, "degree+strength", "strength.max"},
};

bool is_main(std::string_view name) {
  constexpr std::string_view names[] = {"generate/pa",         "step/degree",
                                        "step/connected",      "measure/betweenness",
                                        "measure/path_length", "measure/motif4"};
  return std::ranges::find(names, name) != std::end(names);
}

void check_covered(const std::vector<CatalogEntry>& entries, std::span<const ModelCase> cases) {
  for (const CatalogEntry& entry : entries) {
    const auto runs = [&](const ModelCase& c) {
      const std::string_view name = c.name;
      return name.substr(0, name.find('.')) == entry.name;
    };
    if (std::ranges::none_of(cases, runs)) throw Error(entry.name + " has no benchmark");
  }
}

/// A group whose columns come from different kernels is timed column by column.
std::vector<std::string> parts_of(const std::string& group) {
  if (group == "attack") return {"attack.degree", "attack.betweenness"};
  if (group == "robustness") return {"robustness.degree", "robustness.random:orders=1"};
  if (group.starts_with("robustness.")) return {};  // The curves come with their means.
  return {group};
}

}  // namespace

Network start_network(const Workload& workload) {
  constexpr std::string_view prefix = "two sides of ";
  const bool bipartite = workload.start.starts_with(prefix);
  Graph graph = generated_network(workload.start.substr(bipartite ? prefix.size() : 0)).graph;
  if (bipartite) {
    for (Edge& edge : graph.edges) edge.target += graph.nodes;
    graph = {Kind::bipartite, 2 * graph.nodes, graph.nodes, graph.edges};
  }
  std::vector<double> weights(graph.edges.size());
  for (u32 e = 0; e < weights.size(); ++e) weights[e] = 1 + scatter(e) % 1000;
  for (u32 e = 0; workload.model == "signed" && e < weights.size(); e += 3) weights[e] *= -1;
  Network network = make_network(graph, {}, weights);
  if (workload.model != "distance") return network;
  network.attributes = {{"x", {}}, {"y", {}}};
  for (u32 v = 0; v < graph.nodes; ++v) {
    network.attributes[0].values.push_back(std::to_string(v % 17));
    network.attributes[1].values.push_back(std::to_string(v / 17));
  }
  return network;
}

std::vector<Workload> workloads(u32 nodes, const std::filesystem::path& folder) {
  check_covered(list_generators(), generators);
  check_covered(list_steps(), steps);

  const std::string groups = folder / fmt::format("groups-{}.txt", nodes);
  std::ofstream file(groups);
  for (u32 v = 0; v < nodes; ++v) file << v << ' ' << v % 4 << '\n';

  const auto sized = [&](const char* text) {
    return fmt::format(fmt::runtime(text), fmt::arg("n", nodes), fmt::arg("m", 3 * nodes),
                       fmt::arg("groups", groups));
  };
  std::vector<Workload> all;
  const auto add = [&](const std::string& name, const char* start, const char* model,
                       const std::string& statistic, u32 length) {
    all.push_back({fmt::format("{}/{}", name, nodes), nodes, sized(start), sized(model), statistic,
                   length, is_main(name)});
  };
  for (const auto& c : generators)
    add("generate/" + std::string(c.name), c.start, c.model, c.statistic, 0);
  for (const auto& c : steps)
    add("step/" + std::string(c.name), c.start, c.model, c.statistic, sweeps);

  // A chain of no sweeps hands each statistic a copy of the start graph.
  std::set<std::string> groups_seen{"erased"};  // It comes with the generator stubs.
  for (const Definition& definition : definitions()) {
    for (const Statistic* listed : definition.statistics) {
      const std::string group = completed(*listed).group;
      if (!listed->quotient_of.empty() || !groups_seen.insert(group).second) continue;
      const char* start = listed->needs.arcs ? arcs : group == "weighted.nodf" ? two_sides : hubs;
      for (const std::string& part : parts_of(group)) {
        add("measure/" + part, start, "degree", part, 0);
      }
    }
  }
  for (const std::string name : {"betweenness", "path_length"}) {
    add("measure/" + name + ".directed", "er:n={n},edges={m},directed=1", "degree", name, 0);
  }
  return all;
}

}  // namespace nullnet::bench
