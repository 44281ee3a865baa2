// Steps in a row make one chain that keeps all that each of them does, or are refused.
#include <gmock/gmock.h>

#include <cmath>

#include "host/engine/models/model.hpp"
#include "host/engine/pipeline/pipeline.hpp"
#include "host/engine/verify.hpp"
#include "host/support/platform.hpp"
#include "kernels/cpu/device.hpp"
#include "nullnet/read.hpp"
#include "tests/models/uniformity.hpp"

namespace nullnet::test {
namespace {

using testing::HasSubstr;

Options few(u64 samples, std::optional<u32> sweeps, std::vector<std::string> stats = {"none"}) {
  Options options = seeded(3, std::move(stats));
  options.samples = samples;
  options.sweeps = sweeps;
  return options;
}

std::vector<std::string> chains_of(const std::optional<Network>& start, const std::string& model) {
  std::vector<std::string> names;
  for (const Mixing& chain : for_samples(start, model, few(1, 1), [](const Graph&) {}).mixing)
    names.push_back(chain.step);
  return names;
}

TEST(Combinations, AreOneChainInAnyOrder) {
  using Names = std::vector<std::string>;
  const Network arcs = generated_network("price:n=9,m=2");
  EXPECT_EQ(chains_of(arcs, "connected+joint"), Names{"joint+connected"});
  EXPECT_EQ(chains_of(arcs, "joint+degree+connected+joint"), Names{"joint+connected"});
  EXPECT_EQ(chains_of(arcs, "connected+degree"), Names{"connected"});
  EXPECT_EQ(chains_of(arcs, with_files("bias:profile=1+blocks+triads+mutual")),
            Names{"triads+blocks+bias"});
  EXPECT_EQ(chains_of({}, "sf:n=20,gamma=3,m=2+degree"), Names{"connected"});
  EXPECT_EQ(chains_of({}, "sf:n=20,gamma=3,m=2+joint"), (Names{"connected", "joint+connected"}));
  EXPECT_EQ(chains_of(grid(3), "degrees+joint+connected"), (Names{"connected", "joint+connected"}));
  EXPECT_EQ(chains_of({}, "pa:n=20,m=2+club+joint"), Names{"joint+connected"});
}

TEST(Combinations, NoStepDisconnectsWhatAnEarlierOneKeptConnected) {
  const auto components = [](const std::string& model) {
    return sampled({}, model, few(20, 8, {"components"})).at("components").mean;
  };
  for (const std::string step :
       {"degree", "joint", "bias:assortativity=max", "bias:triangles=max"}) {
    EXPECT_EQ(components("sf:n=60,gamma=2.3,m=1+" + step), 1) << step;
    EXPECT_EQ(components("pa:n=60,m=1+connected+" + step), 1) << step;
    EXPECT_GT(components("pa:n=60,m=1+" + step), 1) << step;
  }
}

TEST(Combinations, ThatCannotBeHonouredAreRefused) {
  for (const auto& [model, reason] : std::vector<std::pair<std::string, std::string>>{
           {"joint+club", "would undo"},
           {"blocks+connected+dehub", "would undo"},
           {"bias:triangles=max+hubify", "would undo"},
           {"club+degree", "shuffle away"},
           {"hubify+connected", "shuffle away"},
           {"dehub+bias:triangles=min", "shuffle away"},
           {"joint+bias:assortativity=max", "fixes the assortativity"},
           {"bias:assortativity=0.1+joint", "fixes the assortativity"},
           {"bias:triangles=max+connected+bias:profile=1", "one bias"}}) {
    EXPECT_THAT(refusal(grid(3), with_files(model)), HasSubstr(reason)) << model;
  }
  EXPECT_THAT(refusal(undirected({{0, 1}, {2, 3}}), "joint+connected"), HasSubstr("2 components"));
}

TEST(Combinations, JointAndBlocksKeepNoMoreThanEach) {
  const Network start = random_network(Kind::undirected, 8, 0.35, 4);
  const Law law = uniform_law(start, "joint+blocks");
  expect_uniform(start, "joint+blocks", {}, 40);
  // The wrong sampler keeps the edges between each two pairs of a degree and a group.
  std::vector<u32> both = degrees(start.graph);
  for (u32 v = 0; v < both.size(); ++v) both[v] = 2 * both[v] + block_groups[v];
  EXPECT_GT(misfit(law, count_samples(start, blocks_of(both), few(40 * law.size(), 40))),
            misfit_limit);
}

TEST(Combinations, ABiasWeighsOnlyTheGraphsThatTheOthersAllow) {
  const Network arcs = directed({{0, 1}, {1, 0}, {2, 3}, {3, 2}, {0, 2}, {0, 4}, {4, 5}, {5, 1}});
  const Network edges =
      undirected({{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 4}, {3, 4}, {4, 5}, {5, 6}});
  for (const auto& [start, steps] : {std::pair{edges, "connected"},
                                     {edges, "blocks+connected"},
                                     {arcs, "mutual+connected"},
                                     {arcs, "triads"}}) {
    const std::string model = with_files(steps) + "+bias:assortativity=max,beta=0.5";
    const Counts counts = count_samples(start, model, few(1500, 16));
    Law law = uniform_law(start, steps);
    EXPECT_GT(misfit(law, counts), misfit_limit) << steps;
    for (auto& [sample, weight] : law) {
      for (u64 pair : degree_pairs({start.graph.kind, start.graph.nodes, 0, sample}))
        weight *= std::exp(0.5 * static_cast<double>((pair >> 32) * u32(pair)));
    }
    EXPECT_LT(misfit(law, counts), misfit_limit) << steps;
  }
}

TEST(Combinations, OnRealNetworks) {
  if (real_network("karate.gml").empty()) GTEST_SKIP() << "NULLNET_NETWORKS is not set";
  const Moments karate = sampled(read_network(real_network("karate.gml")), "joint+connected",
                                 few(50, {}, {"assortativity"}))
                             .at("assortativity");
  EXPECT_NEAR(karate.mean, -0.4756, 1e-4);
  EXPECT_LT(karate.sd, 1e-6);

  const Network worm = read_network(real_network("celegansneural.gml"));
  const Moments loops =
      sampled(worm, "mutual+connected", few(200, 24, {"triads"})).at("triads.030T");
  const auto observed = static_cast<double>(measured(worm, {"triads"}).at("triads.030T"));
  EXPECT_NEAR((observed - loops.mean) / loops.sd, 12.2, 2);
}

TEST(Triads, ExcursionsLeaveLittleDriftInBifans) {
  if (real_network("celegansneural.gml").empty()) GTEST_SKIP() << "NULLNET_NETWORKS is not set";
  const Network worm = read_network(real_network("celegansneural.gml"));
  Workspace space(open_cpu(simd_levels().back(), 1, usable_memory()));
  const Plan plan = plan_model("triads", {&worm, space}).plan;
  constexpr u32 chains = 8;
  space.begin(chains);
  const Streams streams{1, 0, 0};
  const Cells heads = space.new_cells(cells_in<RowHead>);
  const Graphs start = generate(space, plan, streams, heads);
  const Graphs graphs = copy_graphs(space, start);
  // As many switches that each keep the census give about 3,400 and then 3,900.
  for (const auto& [first, last] : {std::pair{0U, 32U}, {32U, 128U}}) {
    run_chain(space, plan, 0, graphs, streams, heads, {first, last, start, {}});
    const Edges all = space.download(graphs.edges, graphs.capacity);
    double sum = 0;
    for (auto from = all.begin(); from != all.end(); from += graphs.capacity) {
      const Network sample = directed({from, from + graphs.capacity});
      sum += measured(sample, {"dmotif4.204"}).at("dmotif4.204");
    }
    EXPECT_NEAR(sum / chains, 2750, 250) << last;
  }
}

}  // namespace
}  // namespace nullnet::test
