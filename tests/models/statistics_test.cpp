// Statistics against known answers: small graphs, counts that overflow, and real networks.
#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "nullnet/error.hpp"
#include "nullnet/read.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

class KnownAnswers : public testing::TestWithParam<Backend> {
 protected:
  static std::map<std::string, Value> of(const Network& network,
                                         const std::vector<std::string>& stats) {
    return measured(network, stats, GetParam());
  }
};

TEST_P(KnownAnswers, TriangleWithAPendant) {
  const auto found = of(
      undirected({{0, 1}, {1, 2}, {0, 2}, {2, 3}}),
      {"triangles", "clustering", "transitivity", "motif4", "degree", "knn", "efficiency", "node"});
  EXPECT_EQ(found.at("triangles"), 1);
  EXPECT_DOUBLE_EQ(found.at("clustering"), 7.0 / 12);
  EXPECT_DOUBLE_EQ(found.at("transitivity"), 3.0 / 5);
  EXPECT_EQ(found.at("motif4.paw"), 1);
  EXPECT_EQ(found.at("motif4.moderate"), 1);
  EXPECT_EQ(found.at("degree.median"), 2);
  EXPECT_EQ(found.at("knn.2"), 2.5);
  EXPECT_DOUBLE_EQ(found.at("efficiency"), 5.0 / 6);
  EXPECT_EQ(found.at("node.betweenness.2"), 2);
  EXPECT_DOUBLE_EQ(found.at("node.clustering.2"), 1.0 / 3);
}

TEST_P(KnownAnswers, WhatIsUndefined) {
  EXPECT_TRUE(std::isnan(of(cycle(9), {"assortativity"}).at("assortativity")));
  EXPECT_EQ(of(star(9), {"assortativity"}).at("assortativity"), -1);
  const auto empty =
      of(undirected({}, 3), {"path_length", "transitivity", "attack.degree", "diameter"});
  for (const char* name : {"path_length", "transitivity", "attack.degree"})
    EXPECT_TRUE(std::isnan(empty.at(name)));
  EXPECT_EQ(empty.at("diameter"), 0);
}

TEST_P(KnownAnswers, Attacks) {
  for (const auto& [network, removals] :
       {std::pair{star(5), 1}, {complete(6), 5}, {path(2), 1}, {cycle(8), 2}}) {
    const auto found = of(network, {"attack"});
    EXPECT_EQ(found.at("attack.degree"), removals);
    EXPECT_EQ(found.at("attack.betweenness"), removals);
  }
  // Ranked once, a cycle loses its nodes in order and stays a path.
  EXPECT_EQ(of(cycle(8), {"attack"}).at("attack.degree_static"), 7);
  EXPECT_EQ(of(cycle(8), {"attack"}).at("attack.betweenness_static"), 7);
  EXPECT_DOUBLE_EQ(of(star(9), {"robustness"}).at("robustness.degree"), 9.0 / 100);
  EXPECT_DOUBLE_EQ(of(complete(10), {"robustness"}).at("robustness.random"), 45.0 / 100);
  EXPECT_DOUBLE_EQ(of(complete(10), {"robustness"}).at("robustness.random_curve.30"), 0.7);
}

TEST_P(KnownAnswers, PathCountsPastIntegersAndFloats) {
  for (const u32 k : {15U, 16U, 17U, 64U, 128U, 1000U}) {
    const auto found = of(diamond_chain(k), {"node.betweenness"});
    for (const u32 i : {1U, k / 3, k / 2}) {
      const double expected = 9.0 * i * (k - i) + 1;
      EXPECT_NEAR(found.at("node.betweenness." + std::to_string(3 * i)), expected, 1e-9 * expected);
    }
  }
}

TEST_P(KnownAnswers, PathCountsPastDoublesAreAnError) {
  EXPECT_THROW(of(diamond_chain(1024), {"betweenness"}), Error);
  EXPECT_THROW(of(diamond_chain(1030), {"attack.betweenness"}), Error);
}

INSTANTIATE_TEST_SUITE_P(, KnownAnswers, testing::Values(Backend::cpu, Backend::reference),
                         [](const auto& info) { return info.index == 0 ? "cpu" : "reference"; });

TEST(Overflow, MotifCountsTakeSixtyFourBitsAndNoMore) {
  EXPECT_EQ(measured(star(3000), {"motif4"}).at("motif4.star").count(), 4495501000U);
  EXPECT_EQ(measured(star(4000001), {"motif4"}).at("motif4.star").count(), 10666666666666000000U);
  EXPECT_THROW(measured(star(4900000), {"motif4"}), Error);
}

TEST(RichClub, IsNormalisedByTheNullsMean) {
  const Network network = undirected({{0, 1}, {0, 2}, {1, 3}, {4, 5}});
  Options options = seeded(1, {"rich_club"});
  options.samples = 20000;
  EXPECT_NEAR(measured(network, {"rich_club"}).at("rich_club.1") /
                  sampled(network, "degree", options).at("rich_club.1").mean,
              1.5, 0.03);
}

TEST(Nodes, OnTwoSidesWithOneLabelKeepTheirOwnColumns) {
  const auto found = measured(
      make_network({Kind::bipartite, 4, 2, {{0, 2}, {0, 3}, {1, 3}}}, {"1", "2", "1", "2"}),
      {"node.betweenness"});
  EXPECT_EQ(found.at("node.betweenness.left:1"), 2);
  EXPECT_EQ(found.at("node.betweenness.right:1"), 0);
}

Network coli() {
  ReadOptions options;
  options.kind = Kind::directed;
  options.columns = {"2", "1"};
  return read_network(real_network("coliInterNoAutoRegVec.txt"), options);
}

TEST(RealNetworks, HaveTheValuesThatIgraphGives) {
  if (real_network("").empty()) GTEST_SKIP();
  const auto expected = nlohmann::json::parse(std::ifstream(real_network("expected.json")));
  for (const auto& [file, entry] : expected.items()) {
    const std::string flags = entry.at("options");
    ReadOptions options;
    if (flags.find("--directed") != std::string::npos) options.kind = Kind::directed;
    if (flags.find("--threshold") != std::string::npos) options.threshold = 0;
    const Network network = flags.find("--columns") != std::string::npos
                                ? coli()
                                : read_network(real_network(file), options);
    std::vector<std::string> stats;
    for (const auto& item : entry.at("observed").items()) stats.push_back(item.key());
    const auto found = measured(network, stats);
    for (const auto& [name, value] : entry.at("observed").items()) {
      const double tolerance = value.is_number_integer() ? 0 : 1e-9 * std::abs(value.get<double>());
      EXPECT_NEAR(found.at(name), value.get<double>(), tolerance) << file << " " << name;
    }
  }
}

TEST(RealNetworks, HaveTheNullsThatIgraphGives) {
  if (real_network("").empty()) GTEST_SKIP();
  const auto expect = [](const Moments& found, double mean, double sd, double their_samples) {
    const double error = sd * std::sqrt(1 / found.count + 1 / their_samples);
    EXPECT_NEAR(found.mean, mean, 4 * error + 0.05);
    EXPECT_NEAR(found.sd, sd, 4 * error + 0.05);
  };
  Options options = seeded(1, {"triangles"});
  options.samples = 300;
  const Network internet = read_network(real_network("as20000102.txt"));
  expect(sampled(internet, "degree", options).at("triangles"), 8620, 235, 200);
  options.stats = {"hierarchy"};
  options.samples = 10;
  EXPECT_NEAR(sampled(internet, "degree", options).at("hierarchy").mean, 0.985, 0.005);

  options.stats = {"triads.030T", "dmotif4.204"};
  options.samples = 3000;
  const auto by_degree = sampled(coli(), "degree", options);
  expect(by_degree.at("triads.030T"), 7.5, 3.1, 3000);
  expect(by_degree.at("dmotif4.204"), 60.6, 14.3, 3000);
  options.samples = 100;
  const auto by_triads = sampled(coli(), "triads", options);
  EXPECT_EQ(by_triads.at("triads.030T").mean, 40);
  expect(by_triads.at("dmotif4.204"), 47.5, 12.3, 100);
}

}  // namespace
}  // namespace nullnet::test
