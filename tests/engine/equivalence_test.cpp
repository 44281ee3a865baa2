// Reference = CPU at every SIMD level = CUDA, on a GPU or interpreted. Back ends agree with the
// reference path on graphs and integers and to 1e-9 on reals, and with each other on every bit.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "host/engine/statistics/registry.hpp"
#include "host/engine/verify.hpp"
#include "host/reference/rules.hpp"
#include "host/support/platform.hpp"
#include "kernels/cpu/device.hpp"
#include "nullnet/catalog.hpp"
#include "tests/support/cuda.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

const std::vector<std::string> cheap{"edges",   "degree",    "degree_histogram", "assortativity",
                                     "profile", "knn",       "rich_club",        "components",
                                     "giant",   "triangles", "clustering"};

std::vector<std::string> everything(Kind kind) {
  std::vector<std::string> stats{"edges",
                                 "degree",
                                 "assortativity",
                                 "profile",
                                 "knn",
                                 "rich_club",
                                 "giant",
                                 "diameter",
                                 "path_length",
                                 "efficiency",
                                 "hierarchy",
                                 "betweenness",
                                 "node.betweenness",
                                 "motif4",
                                 "attack",
                                 "robustness:orders=2"};
  if (kind != Kind::bipartite)
    stats.insert(stats.end(), {"transitivity", "clustering", "node.triangles"});
  return stats;
}

Network joined(const Network& a, const Network& b) {
  Edges edges = a.graph.edges;
  for (const Edge& e : b.graph.edges)
    edges.push_back({e.source + a.graph.nodes, e.target + a.graph.nodes});
  return undirected(edges, a.graph.nodes + b.graph.nodes);
}

std::vector<Case> awkward_cases() {
  std::vector<Case> cases;
  const auto add = [&](const std::string& name, const Network& network, bool rewire = true) {
    cases.push_back({name, network, "", everything(network.graph.kind)});
    if (rewire) cases.push_back({name + ", rewired", network, "degree", {"none"}});
  };
  add("one node", undirected({}, 1));
  add("no edges", undirected({}, 5));
  add("no arcs", directed({}, 3));
  add("one edge", path(2));
  add("path", path(19));
  add("cycle", cycle(17));
  add("star", star(40));
  add("complete", complete(7));
  add("grid", grid(5), false);
  add("disconnected", joined(joined(grid(3), star(4)), joined(path(2), undirected({}, 2))));
  add("dense", random_network(Kind::undirected, 14, 0.85, 1));
  add("dense digraph", random_network(Kind::directed, 9, 0.7, 2));
  add("bipartite", random_network(Kind::bipartite, 24, 0.3, 3));
  const Network hubs = generated_network("pa:n=90,m=2,a=0.05");
  cases.push_back(
      {"hub-heavy", hubs, "degree", {"hierarchy", "path_length", "betweenness", "motif4"}, 1});
  cases.push_back({"given degrees", hubs, "degrees+connected", {"assortativity"}, 2});
  cases.push_back({"dense motifs", random_network(Kind::undirected, 70, 0.97, 4), "", {"motif4"}});
  cases.push_back({"path counts past 16 bits", grid(11), "", {"node.betweenness"}});
  cases.push_back({"distances without hierarchy", grid(9), "", {"path_length", "efficiency"}});

  const Network sides = random_network(Kind::bipartite, 30, 0.4, 5);
  for (const char* model : {"er", "connected", "joint", "bias:assortativity=max"}) {
    cases.push_back({std::string("bipartite ") + model, sides, model, {"edges"}, 2, 2});
  }
  cases.push_back(
      {"sparse bipartite er", random_network(Kind::bipartite, 40, 0.1, 7), "er", {"edges"}});
  std::string groups;
  for (int v = 0; v < 30; ++v) groups += std::to_string(v) + " g" + std::to_string(v % 3) + "\n";
  const std::string blocks = "blocks:file=" + temporary_file(groups);
  cases.push_back({"blocks", grid(5), blocks, {"none"}});
  cases.push_back(
      {"directed blocks", random_network(Kind::directed, 12, 0.3, 6), blocks, {"none"}});
  cases.push_back({"joint and blocks", grid(5), "joint+connected+" + blocks, {"none"}});
  cases.push_back({"triads and blocks",
                   random_network(Kind::directed, 12, 0.3, 6),
                   "triads+joint+" + blocks,
                   {"none"},
                   1});
  cases.push_back({"triads, with too many nodes for a table of links",
                   directed(random_network(Kind::directed, 10, 0.3, 1).graph.edges, 200),
                   "triads",
                   {"none"},
                   1});
  cases.push_back({"a law from a file",
                   std::nullopt,
                   "me:n=30,p=" + temporary_file("2 0.5\n3 0.3\n6 0.2\n"),
                   {"degree"}});
  cases.push_back({"cycle, connected", cycle(20), "connected", {"none"}});
  cases.push_back({"fitted with isolated nodes",
                   joined(hubs, undirected({}, 3)),
                   "sf+dehub",
                   {"components"},
                   2});
  for (const char* model :
       {"er:n=12,p=1", "er:n=9,p=0.9,directed=1", "er:n=25,p=0.15,directed=1", "er:n=5,edges=0",
        "er:n=1,p=0.5", "ws:n=8,k=6,p=1", "pa:n=4,m=3", "price:n=70,m=3,k0=0.5",
        "sf:n=40,gamma=1.5,m=1,connected=0", "pa:n=60,m=1+dehub+hubify", "sf:n=70,gamma=3,m=2"}) {
    cases.push_back({model, std::nullopt, model, {"edges"}});
  }
  return cases;
}

/// Node ids take 16 bits below 65,536 nodes. Few edges keep these quick, on the highest nodes.
std::vector<Case> sixteen_bit_cases() {
  std::vector<Case> cases;
  for (const u32 nodes : {65535U, 65536U, 65537U}) {
    Edges edges;
    for (const Edge& e : random_network(Kind::undirected, 40, 0.2, nodes).graph.edges) {
      edges.push_back({e.source < 5 ? e.source : nodes - 40 + e.source, nodes - 40 + e.target});
    }
    cases.push_back(
        {std::to_string(nodes) + " nodes", undirected(edges, nodes), "degree", cheap, 1, 2});
    cases.push_back({std::to_string(nodes) + " nodes, directed",
                     directed(edges, nodes),
                     "mutual",
                     {"edges"},
                     1,
                     2});
  }
  return cases;
}

/// Too slow to interpret at every shape: full tables, several passes of sources, several parts.
std::vector<Case> large_cases() {
  const Network pa = generated_network("pa:n=1100,m=3");
  return {
      {"paths", pa, "degree", {"path_length", "hierarchy", "node.betweenness", "clustering"}, 2, 2},
      {"directed paths",
       generated_network("er:n=700,edges=1500,directed=1"),
       "degree",
       {"efficiency", "node.betweenness"},
       2,
       2},
      {"arcs towards hubs", generated_network("price:n=700,m=3"), "", {"node.betweenness"}},
      {"lattice",
       grid(30),
       "",
       {"path_length", "node.betweenness", "motif4", "robustness:orders=1"}},
      {"diameter alone", std::nullopt, "er:n=1500,edges=1100", {"diameter"}, 6},
      {"diameter alone, of a small world", std::nullopt, "ws:n=1100,k=4,p=0.05", {"diameter"}, 4},
      {"diameter alone, of a cycle", joined(cycle(1031), star(40)), "", {"diameter"}},
      {"diameter alone, of a lattice", grid(34), "", {"diameter"}},
      {"many links", std::nullopt, "pa:n=90,m=12", {"triangles"}},
      {"narrow table", std::nullopt, "er:n=20000,edges=30000+degree", cheap, 2, 1},
      {"broad table", std::nullopt, "pa:n=70000,m=1+degree", cheap, 1, 1},
      {"large ring", std::nullopt, "ws:n=66000,k=2,p=0.2", {"edges"}, 1}};
}

/// A random tree and up to `extra` more edges. Bipartite sides are the two halves of the nodes.
Network near_tree(Kind kind, u32 half, u32 extra, u64 seed) {
  std::mt19937_64 random(seed);
  std::set<Edge> edges{{0, half}};
  const auto link = [&](u32 left, u32 right) {
    const Edge edge{left, half + right};
    const bool back = kind == Kind::directed && random() % 2 == 0;
    edges.insert(back ? Edge{edge.target, edge.source} : edge);
  };
  for (u32 v = 1; v < half; ++v) {
    link(v, random() % v);
    link(random() % v, v);
  }
  for (u32 i = 0; i < extra; ++i) link(random() % half, random() % half);
  const Edges list(edges.begin(), edges.end());
  if (kind == Kind::bipartite) return bipartite(half, list);
  return kind == Kind::directed ? directed(list) : undirected(list);
}

/// Each way of staying connected, for each kind of graph.
std::vector<Case> near_tree_cases() {
  std::vector<Case> cases;
  std::set<std::tuple<Kind, bool, bool>> ways;
  for (u32 seed = 0; seed < 45; ++seed) {
    const auto kind = static_cast<Kind>(seed % 3);
    const u32 half = 6 + seed * 11 % 31;
    const Network start = near_tree(kind, half, 1 + half * (seed % 5) * (seed % 5) / 8, seed);
    const auto tests = reference::connectivity_tests_for(start.graph, 2 * half);
    ways.emplace(kind, tests.window == 0, tests.no_trees);
    cases.push_back({"seed " + std::to_string(seed), start, "connected", {"none"}, 1, 5});
  }
  EXPECT_EQ(ways.size(), 9U);
  return cases;
}

/// A ring with some chords, each of which closes a 3-cycle if it may, and a path hanging from it.
Network ring(Kind kind, u32 half, u32 chords, u32 hanging) {
  // Neighbours on the ring are in different halves of the nodes.
  const auto node = [&](u32 place) { return place / 2 + place % 2 * half; };
  const u32 length = 2 * half - hanging;
  Edges edges{{node(length - 1), node(0)}};
  for (u32 i = 1; i < 2 * half; ++i) edges.push_back({node(i - 1), node(i)});
  for (u32 i = 0; i < chords; ++i)
    edges.push_back({node(5 * i + (kind == Kind::bipartite ? 3 : 2)), node(5 * i)});
  if (kind == Kind::directed) return directed(edges);
  for (Edge& e : edges) e = {std::min(e.source, e.target), std::max(e.source, e.target)};
  return kind == Kind::bipartite ? bipartite(half, edges) : undirected(edges);
}

/// Chains that look ahead along long paths.
std::vector<Case> ring_cases() {
  std::vector<Case> cases;
  for (const Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) {
    for (const auto& [chords, hanging] : {std::pair{0U, 0U}, {0U, 6U}, {2U, 4U}}) {
      const Network start = ring(kind, 60, chords, hanging);
      EXPECT_TRUE(has_long_paths(reference::degree_shape(start.graph, 120)));
      cases.push_back({std::string(name_of(kind)) + " " + std::to_string(chords + hanging),
                       start,
                       hanging == 6 ? "joint+connected" : "connected",
                       {"none"},
                       1,
                       3});
    }
  }
  return cases;
}

struct Shape {
  std::string name;
  std::unique_ptr<Worker> worker;
  u32 batch_size;
};

std::unique_ptr<Worker> tuned(std::unique_ptr<Device> device, const Tuning& tuning) {
  device->tuning = tuning;
  return device_worker(std::move(device));
}

std::vector<Shape> cpu_shapes() {
  std::vector<Shape> shapes;
  for (Simd level : simd_levels()) {
    for (const auto& [threads, window, batch] :
         {std::tuple{1U, 64U, 5U}, {3U, 1U, 1U}, {2U, 7U, 2U}, {1U, 128U, 1U}}) {
      shapes.push_back({std::string(name_of(level)) + ", window " + std::to_string(window),
                        tuned(open_cpu(level, threads, usable_memory()), {.solo_window = window}),
                        batch});
    }
  }
  return shapes;
}

std::vector<Shape> gpu_shapes(const std::vector<Tuning>& tunings) {
  std::vector<Shape> shapes;
  shapes.reserve(tunings.size());
  for (const Tuning& tuning : tunings) {
    shapes.push_back({std::to_string(tuning.lanes) + " lanes, " +
                          (tuning.use_shared ? "shared" : "global") + ", edge set " +
                          std::to_string(static_cast<int>(tuning.first_set)),
                      device_worker(open_gpu(tuning)), tuning.use_shared ? 3U : 1U});
  }
  return shapes;
}

void expect_agreement(const std::vector<Case>& cases, const std::vector<Shape>& shapes,
                      bool with_reference) {
  const auto cpu = device_worker(open_cpu(Simd::baseline, 1, usable_memory()));
  for (const Case& subject : cases) {
    const Trial trial(subject);
    const Batch expected = trial.run(*cpu, 1);
    if (with_reference) {
      EXPECT_EQ(trial.difference(trial.run(*reference_worker(), 1), expected, reference_tolerance),
                "")
          << subject.name;
    }
    for (const Shape& shape : shapes) {
      SCOPED_TRACE(subject.name + " on " + shape.name);
      EXPECT_EQ(trial.difference(expected, trial.run(*shape.worker, shape.batch_size), 0), "");
    }
  }
}

struct Suite {
  const char* name;
  std::vector<Case> (*cases)();
};

void PrintTo(const Suite& suite, std::ostream* out) { *out << suite.name; }

class Equivalence : public testing::TestWithParam<Suite> {
 protected:
  static bool large() {
    return GetParam().cases == large_cases || GetParam().cases == sixteen_bit_cases;
  }
};

TEST_P(Equivalence, Cpu) { expect_agreement(GetParam().cases(), cpu_shapes(), true); }

TEST_P(Equivalence, Cuda) {
  NULLNET_NEEDS_CUDA();
  std::vector<Case> cases = GetParam().cases();
  std::vector<Tuning> tunings{{}};
  if (!interpreted()) {
    for (const u32 lanes : {32U, 128U, 512U})
      tunings.insert(tunings.end(), {{.lanes = lanes}, {.lanes = lanes, .use_shared = false}});
  } else if (large()) {
    for (Case& subject : cases) subject.samples = 1;
  } else {
    tunings.push_back({.lanes = 64, .use_shared = false});
  }
  expect_agreement(cases, gpu_shapes(tunings), false);
}

// A chain is compiled once for each kind of edge set, and the plain one for each tier as well.
TEST_P(Equivalence, CudaInTheEdgeSetsOfLargeGraphs) {
  NULLNET_NEEDS_CUDA();
  if (large()) GTEST_SKIP() << "these graphs are in them anyway";
  std::vector<Case> cases = GetParam().cases();
  std::erase_if(cases, [](const Case& subject) { return subject.model.empty(); });
  for (Case& subject : cases) subject.samples = 1;
  std::vector<Tuning> tunings;
  for (const SetKind kind : {SetKind::compact, SetKind::narrow, SetKind::broad})
    tunings.insert(tunings.end(), {{.first_set = kind}, {.use_shared = false, .first_set = kind}});
  expect_agreement(cases, gpu_shapes(tunings), false);
}

INSTANTIATE_TEST_SUITE_P(
    , Equivalence,
    testing::Values(Suite{"registry", registry_cases}, Suite{"standard", standard_cases},
                    Suite{"awkward", awkward_cases}, Suite{"near_trees", near_tree_cases},
                    Suite{"rings", ring_cases}, Suite{"sixteen_bit", sixteen_bit_cases},
                    Suite{"large", large_cases}),
    [](const auto& info) { return info.param.name; });

TEST(Registry, HasAnEquivalenceCaseForEveryModelAndStatistic) {
  std::set<std::string> covered;
  for (const auto suite : {registry_cases, standard_cases, awkward_cases}) {
    for (const Case& subject : suite()) {
      for (const std::string& term : split_terms(subject.model))
        covered.insert("model " + Term::name_in(term));
      if (suite != registry_cases) continue;
      const Trial trial(subject);
      for (const Statistic& statistic : trial.columns().statistics) covered.insert(statistic.name);
    }
  }
  for (const auto& models : {list_generators(), list_steps()}) {
    for (const CatalogEntry& model : models)
      EXPECT_TRUE(covered.contains("model " + model.name)) << model.name;
  }
  for (const Definition& definition : definitions()) {
    for (const Statistic* listed : definition.statistics)
      EXPECT_TRUE(covered.contains(listed->name)) << listed->name;
  }
}

TEST(RandomGraphs, EveryStatisticMatchesTheReference) {
  std::vector<Case> cases;
  for (u32 seed = 0; seed < 150; ++seed) {
    const auto kind = static_cast<Kind>(seed % 3);
    const u32 nodes = 3 + seed * 7 % 38;
    const double density = seed % 5 == 0 ? 0.6 : (1.0 + seed % 4) / nodes;
    cases.push_back({"seed " + std::to_string(seed), random_network(kind, nodes, density, seed),
                     "degree", everything(kind), 1, 1});
  }
  std::vector<Shape> cpu;
  cpu.push_back({"cpu", device_worker(open_cpu(simd_levels().back(), 1, usable_memory())), 1});
  expect_agreement(cases, cpu, true);
}

}  // namespace
}  // namespace nullnet::test
