// The pilot: its sweeps are enough on hard cases, not wasteful on easy ones, and honestly reported.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "nullnet/read.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

Mixing pilot(const std::optional<Network>& network, const std::string& model,
             const Options& options = seeded(1)) {
  return Study({network, {model}, false}, options).outline().ensembles[0].mixing.back();
}

/// The default must agree with far longer chains to four standard errors, which fails a right pilot
/// once in 16,000 statistics. Chains of one sweep must not, and must be reported.
void expect_long_enough(const Network& network, const std::string& model,
                        std::vector<std::string> stats, u64 long_samples) {
  const Mixing mixing = pilot(network, model);
  EXPECT_TRUE(mixing.mixed);
  Options options = seeded(1, stats);
  const auto edges_kept = [&](const Graph& graph) {
    return std::ranges::count_if(
        graph.edges, [&](Edge e) { return std::ranges::binary_search(network.graph.edges, e); });
  };
  options.custom = {{stats.emplace_back("edges kept"), edges_kept}};
  options.samples = 5 * long_samples;
  const auto automatic = sampled(network, model, options);
  options.seed = 2;
  options.samples = long_samples;
  options.sweeps = 10 * mixing.sweeps;
  const auto longer = sampled(network, model, options);
  options.sweeps = 1;
  const auto hasty = sampled(network, model, options);
  EXPECT_FALSE(pilot(network, model, options).mixed);
  bool haste_shows = false;
  for (const std::string& name : stats) {
    const double limit = 4 * std::hypot(automatic.at(name).error(), longer.at(name).error());
    EXPECT_NEAR(automatic.at(name).mean, longer.at(name).mean, limit) << name;
    haste_shows |= std::abs(hasty.at(name).mean - longer.at(name).mean) > limit;
  }
  EXPECT_TRUE(haste_shows) << "one sweep would have passed too";
}

/// All pairs of 20 nodes but those of two triangles, beside a ring of 200 that is quick to mix.
/// With `both_ways` the 20 have mutual pairs, and each has an arc to the ring.
Edges core_and_ring(bool both_ways) {
  Edges edges;
  for (const Edge& e : complete(20).graph.edges) {
    if (e.target < 6 && e.source / 3 == e.target / 3) continue;
    edges.push_back(e);
    if (both_ways) edges.push_back({e.target, e.source});
  }
  for (u32 v = 0; v < 200; ++v) {
    edges.push_back({20 + v, 20 + (v + 1) % 200});
    if (both_ways && v < 20) edges.push_back({v, 20 + v});
  }
  return edges;
}

/// The core of core_and_ring as one group, and the ring as another.
std::string core_as_a_block() {
  std::string text;
  for (u32 v = 0; v < 220; ++v) text += std::to_string(v) + (v < 20 ? " core\n" : " ring\n");
  return "blocks:file=" + temporary_file(text);
}

/// The mean number of the core's six missing pairs that are still missing.
Moments still_missing(const Network& network, const std::string& model, Options options) {
  options.samples = 200;
  options.custom = {{"missing", [](const Graph& graph) {
                       const auto filled = std::ranges::count_if(graph.edges, [](Edge e) {
                         return e.source < 6 && e.source / 3 == e.target / 3;
                       });
                       return 6 - filled / (graph.kind == Kind::directed ? 2 : 1);
                     }}};
  return sampled(network, model, options).at("missing");
}

TEST(AutoSweeps, DenseCoreInASparseGraph) {
  const std::pair<Network, std::string> cases[] = {
      {undirected(core_and_ring(false)), core_as_a_block()},
      {undirected(core_and_ring(false)), "joint"},
      {directed(core_and_ring(true)), "mutual"}};
  for (const auto& [network, model] : cases) {
    SCOPED_TRACE(model);
    // Six nodes miss six of their 15 pairs, and by symmetry any pair is as likely as any other.
    constexpr double exact = 6 * 6 / 15.0;
    Options options = seeded(1);
    EXPECT_TRUE(pilot(network, model).mixed);
    const Moments automatic = still_missing(network, model, options);
    EXPECT_NEAR(automatic.mean, exact, 4 * automatic.error());
    options.sweeps = 12;
    EXPECT_FALSE(pilot(network, model, options).mixed);
    EXPECT_GT(still_missing(network, model, options).mean, exact + 4 * automatic.error());
  }
}

TEST(AutoSweeps, NearlyFullHubOrRow) {
  for (const Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) {
    SCOPED_TRACE(name_of(kind));
    // Node 0 misses only the last ten nodes, each of which has one edge. The rest have ten or more.
    Edges edges;
    for (u32 v = 80; v < 160; ++v) {
      edges.push_back({0, v});
      for (u32 i = 0; i < 10; ++i) edges.push_back({1 + (v + 7 * i) % 79, v});
    }
    for (u32 v = 160; v < 180; ++v) edges.push_back({v < 170 ? 0 : v - 169, v});
    const Network network =
        make_network({kind, 180, kind == Kind::bipartite ? 80U : 0, std::move(edges)});
    Options options = seeded(1);
    const Mixing mixing = pilot(network, "degree");
    EXPECT_TRUE(mixing.mixed);
    // The hub is as likely to have one node of degree 1 as any other.
    options.samples = 400;
    options.custom = {{"surplus", [](const Graph& graph) {
                         double surplus = 0;
                         for (const Edge& e : graph.edges) {
                           if (e.source == 0 && e.target >= 160) surplus += e.target < 170 ? 1 : -1;
                         }
                         return surplus;
                       }}};
    const Moments automatic = sampled(network, "degree", options).at("surplus");
    EXPECT_NEAR(automatic.mean, 0, 4 * automatic.error());
    options.sweeps = 2;
    EXPECT_FALSE(pilot(network, "degree", options).mixed);
    EXPECT_GT(sampled(network, "degree", options).at("surplus").mean, 4 * automatic.error());
  }
}

void expect_easy(const Mixing& mixing) {
  EXPECT_TRUE(mixing.mixed);
  EXPECT_LE(mixing.sweeps, 24U);
  EXPECT_LE(mixing.trace.back().sweeps, 12U) << "the quick trial was not enough";
}

TEST(AutoSweeps, DenseGraph) {
  // Density 0.9: all that is missing is ten cliques, which is far from typical.
  Edges edges;
  for (const Edge& e : complete(60).graph.edges) {
    if (e.source / 7 != e.target / 7) edges.push_back(e);
  }
  expect_long_enough(undirected(edges), "degree", {"triangles", "motif4.cycle"}, 100);
}

TEST(AutoSweeps, NestedBipartiteMatrix) {
  Edges edges;
  for (u32 u = 0; u < 30; ++u) {
    for (u32 v = 0; v < 30; ++v) {
      if ((u + v < 30) != (u + v >= 27 && u + v < 33 && (u + 2 * v) % 5 == 0))
        edges.push_back({u, 30 + v});
    }
  }
  expect_long_enough(bipartite(30, edges), "degree", {"assortativity", "motif4.cycle"}, 100);
}

TEST(AutoSweeps, HavelHakimiStartWithAHeavyTail) {
  Options first = seeded(5);
  first.samples = 1;
  first.sweeps = 0;
  Network start;
  for_samples(std::nullopt, "sf:n=1000,gamma=2,m=2", first,
              [&](const Graph& graph) { start = make_network(graph); });
  expect_long_enough(start, "degree", {"assortativity", "triangles"}, 100);
}

TEST(AutoSweeps, PowerGridUnderConnected) {
  if (real_network("").empty()) GTEST_SKIP();
  expect_long_enough(read_network(real_network("power.gml")), "connected",
                     {"triangles", "assortativity", "path_length"}, 12);
}

TEST(AutoSweeps, InternetUnderJointAndDegree) {
  if (real_network("").empty()) GTEST_SKIP();
  const Network internet = read_network(real_network("as20000102.txt"));
  expect_long_enough(internet, "joint", {"triangles", "clustering"}, 30);
  for (u64 seed = 0; seed < 3; ++seed) expect_easy(pilot(internet, "degree", seeded(seed)));
}

TEST(AutoSweeps, EasyGraphsDoNotPay) {
  for (u64 seed = 0; seed < 10; ++seed) {
    expect_easy(pilot(std::nullopt, "pa:n=1000,m=3+degree", seeded(seed)));
    expect_easy(pilot(grid(20), "degree", seeded(seed)));
  }
}

TEST(AutoSweeps, FixedPartsAreNotTakenForSlowOnes) {
  Edges wheel = cycle(60).graph.edges;
  for (u32 v = 0; v < 60; ++v) wheel.push_back({v, 60});
  const Mixing mixing = pilot(undirected(wheel), "degree");
  EXPECT_TRUE(mixing.mixed);
  EXPECT_LE(mixing.sweeps, 48U);
}

TEST(Pilot, ReportsSweepsThatAreTooFew) {
  Options options = seeded(1);
  options.sweeps = 1;
  EXPECT_FALSE(pilot(grid(20), "degree", options).mixed);
  options.sweeps = 20;
  EXPECT_TRUE(pilot(grid(20), "degree", options).mixed);
  EXPECT_EQ(pilot(grid(20), "degree", options).sweeps, 20U);
}

TEST(Pilot, SaysWhenABiasMissesItsTarget) {
  const auto notes = [](const char* model) {
    return Study({grid(6), {model}, false}, seeded(1)).outline().ensembles[0].notes;
  };
  EXPECT_TRUE(notes("bias:assortativity=-0.1").empty());
  EXPECT_TRUE(notes("bias:triangles=10").empty());
  EXPECT_NE(notes("bias:triangles=1000,beta=1").at(0).find("misses its target"), std::string::npos);
}

TEST(Pilot, ReportsAChainThatCannotMove) {
  // Other graphs have these degrees, but with each node a group of its own none may be reached.
  const Mixing mixing =
      pilot(cycle(5), "blocks:file=" + temporary_file("0 a\n1 b\n2 c\n3 d\n4 e\n"));
  EXPECT_TRUE(mixing.frozen);
  EXPECT_FALSE(mixing.mixed);
  EXPECT_EQ(mixing.overlap, 1);
}

TEST(Pilot, IgnoresSamplesStatisticsThreadsAndBackEnd) {
  Options other = seeded(1, {"betweenness"});
  other.samples = 7;
  other.threads = 3;
  other.backend = Backend::reference;
  const Mixing one = pilot(std::nullopt, "sf:n=200,gamma=2.2,m=2");
  const Mixing two = pilot(std::nullopt, "sf:n=200,gamma=2.2,m=2", other);
  EXPECT_EQ(one.sweeps, two.sweeps);
  EXPECT_EQ(one.trace.back().triangles, two.trace.back().triangles);
  const Network hard = undirected(core_and_ring(false));
  EXPECT_EQ(pilot(hard, "joint").sweeps, pilot(hard, "joint", other).sweeps);
  EXPECT_EQ(pilot(hard, "joint").overlap, pilot(hard, "joint", other).overlap);
}

}  // namespace
}  // namespace nullnet::test
