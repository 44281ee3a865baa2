// Statistics of weights and signs: known answers, the kernels against the reference path on graphs
// of several tiles, the weights' unit, and the values that other programs give for real networks.
#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numbers>
#include <random>

#include "kernels/measure/weights.hpp"
#include "nullnet/error.hpp"
#include "nullnet/read.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

using Names = std::vector<std::string>;

Network weighted(Kind kind, u32 nodes, const Edges& edges, const std::vector<double>& weights,
                 u32 left = 0) {
  return make_network({kind, nodes, left, edges}, {}, weights);
}

/// Whole weights from 1 to 4 make many paths tie; the others span six orders of magnitude.
Network with_random_weights(Network network, bool whole) {
  std::mt19937_64 random(network.graph.edges.size());
  network.weights.resize(network.graph.edges.size());
  for (double& weight : network.weights) {
    weight = whole ? static_cast<double>(1 + random() % 4)
                   : std::pow(10, -6e-6 * static_cast<double>(1 + random() % 1000000));
  }
  return network;
}

Names all_for(Kind kind) {
  Names names{"strength",
              "node.strength",
              "weighted.rich_club",
              "weighted.path_length",
              "weighted.efficiency",
              "weighted.betweenness",
              "node.weighted.betweenness"};
  if (kind == Kind::bipartite) {
    names.emplace_back("weighted.nodf");
  } else {
    names.insert(names.end(), {"weighted.clustering", "weighted.barrat", "local_efficiency",
                               "weighted.local_efficiency"});
  }
  return names;
}

void expect_close(double found, double expected, const std::string& name) {
  if (std::isnan(expected)) {
    EXPECT_TRUE(std::isnan(found)) << name;
  } else {
    EXPECT_NEAR(found, expected, 1e-9 * std::abs(expected)) << name;
  }
}

class WeightedAnswers : public testing::TestWithParam<Backend> {
 protected:
  static void expect(const Network& network, const std::map<std::string, double>& expected) {
    Names names;
    for (const auto& [name, value] : expected) names.push_back(name);
    const auto found = measured(network, names, GetParam());
    for (const auto& [name, value] : expected) expect_close(found.at(name), value, name);
  }
};

TEST_P(WeightedAnswers, TriangleWithAPendant) {
  // The weak edge is a detour, so the shortest paths run along 0 - 1 - 2 - 3.
  expect(weighted(Kind::undirected, 4, {{0, 1}, {1, 2}, {0, 2}, {2, 3}}, {8, 8, 1, 4}),
         {{"strength.max", 16},
          {"node.strength.2", 13},
          {"weighted.clustering", (0.5 + 0.5 + 0.5 / 3) / 4},
          {"weighted.barrat", (1 + 1 + 9.0 / 26) / 4},
          {"weighted.path_length", (1 + 2 + 4 + 1 + 3 + 2) / 8.0 / 6},
          {"weighted.path_length:length=weight", (8 + 1 + 5 + 8 + 12 + 4) / 6.0},
          {"weighted.efficiency", (8 + 4 + 2 + 8 + 8.0 / 3 + 4) / 6},
          {"weighted.betweenness.max", 2},
          {"node.weighted.betweenness.1", 2},
          {"weighted.rich_club.1", 17.0 / 20},
          {"weighted.rich_club.2", undefined},
          {"local_efficiency", 7.0 / 12},
          {"weighted.local_efficiency", (0.5 + 0.5 + 0.5 / 3) / 4}});
}

TEST_P(WeightedAnswers, Arcs) {
  expect(weighted(Kind::directed, 3, {{0, 1}, {1, 2}, {2, 0}}, {1, 8, 8}),
         {{"strength.max", 16},
          {"weighted.clustering", 0.25},
          {"weighted.path_length", 3 * 1.25 / 6},
          {"weighted.betweenness.max", 1},
          {"local_efficiency", 0.5}});
}

TEST_P(WeightedAnswers, PathsTieDespiteRounding) {
  const Edges square{{0, 1}, {1, 2}, {0, 3}, {3, 2}};
  expect(weighted(Kind::directed, 4, square, {0.1, 0.2, 0.15, 0.15}),
         {{"node.weighted.betweenness.1:length=weight", 0.5}});
  expect(weighted(Kind::directed, 4, square, {0.1, 0.2, 0.15, 0.150000001}),
         {{"node.weighted.betweenness.1:length=weight", 1}});
}

TEST_P(WeightedAnswers, AWeightOfOneHasNoLogarithmicLength) {
  expect(weighted(Kind::undirected, 3, {{0, 1}, {1, 2}}, {1, 0.5}),
         {{"weighted.path_length:length=log", 2 * std::numbers::ln2 / 3},
          {"weighted.efficiency:length=log", undefined},
          {"weighted.betweenness.max:length=log", undefined}});
}

TEST_P(WeightedAnswers, Signs) {
  const Edges clique{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};
  expect(weighted(Kind::undirected, 4, clique, {-1, -2, 3, -4, 5, 6}), {{"signed.triangles.0", 0},
                                                                        {"signed.triangles.1", 3},
                                                                        {"signed.triangles.3", 1},
                                                                        {"signed.balance", 0}});
  // Opposite arcs have the sign of their sum, and none if they cancel.
  const Edges arcs{{0, 1}, {1, 0}, {1, 2}, {2, 0}};
  expect(weighted(Kind::directed, 3, arcs, {1, -2, -1, 1}), {{"signed.balance", 1}});
  expect(weighted(Kind::directed, 3, arcs, {2, -2, -1, 1}), {{"signed.balance", undefined}});
}

TEST_P(WeightedAnswers, Nestedness) {
  const Edges edges{{0, 2}, {0, 3}, {1, 2}};
  expect(weighted(Kind::bipartite, 4, edges, {3, 2, 1}, 2), {{"weighted.nodf", 100}});
  expect(weighted(Kind::bipartite, 4, edges, {3, 2, 3}, 2), {{"weighted.nodf", 50}});
}

INSTANTIATE_TEST_SUITE_P(, WeightedAnswers, testing::Values(Backend::cpu, Backend::reference),
                         [](const auto& info) { return info.index == 0 ? "cpu" : "reference"; });

std::vector<Network> assorted_networks() {
  std::vector<Network> networks{grid(9), cycle(70), star(40), complete(34), diamond_chain(20)};
  for (const Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) {
    networks.push_back(random_network(kind, 97, 0.02, 1));
    networks.push_back(random_network(kind, 64, 0.3, 2));
  }
  networks.push_back(random_network(Kind::undirected, 200, 0.06, 3));  // Detours are dropped.
  return networks;
}

TEST(WeightedStatistics, AreThoseOfTheReferencePath) {
  for (const Network& plain : assorted_networks()) {
    for (const bool whole : {true, false}) {
      const Network network = with_random_weights(plain, whole);
      Names names = all_for(network.graph.kind);
      if (!whole) names.emplace_back("weighted.path_length:length=log");
      const auto found = measured(network, names);
      for (const auto& [name, value] : measured(network, names, Backend::reference)) {
        expect_close(found.at(name), value, name);
      }
    }
  }
}

TEST(WeightedStatistics, AreThoseWithoutWeightsIfAllWeighTheSame) {
  // Too many nodes for one team to take the tiles in turn.
  Network network = random_network(Kind::undirected, 2100, 0.002, 4);
  network.weights.assign(network.graph.edges.size(), 1);
  for (const std::string name : {"path_length", "efficiency", "betweenness.max", "clustering"}) {
    const auto found = measured(network, {name, "weighted." + name});
    expect_close(found.at("weighted." + name), found.at(name), name);
  }
}

TEST(WeightedStatistics, OnlyScaleWithTheUnit) {
  for (const Network& plain : assorted_networks()) {
    const Network network = with_random_weights(plain, true);
    const auto expected = measured(network, all_for(network.graph.kind));
    for (const double unit : {1e-12, 1e12}) {
      Network scaled = network;
      for (double& weight : scaled.weights) weight *= unit;
      for (const auto& [name, value] : measured(scaled, all_for(network.graph.kind))) {
        double factor = name == "weighted.path_length" ? 1 / unit : 1;
        if (name.find("strength") != name.npos || name == "weighted.efficiency") factor = unit;
        expect_close(value, expected.at(name) * factor, name);
      }
    }
  }
}

TEST(WeightedStatistics, HaveRootsAndLogarithmsRightToTheLastBits) {
  for (double x = 1e-300; x < 1; x *= 1.37) {
    EXPECT_NEAR(cube_root(x), std::cbrt(x), 2e-15 * std::cbrt(x));
    EXPECT_NEAR(logarithm(x), std::log(x), -1e-15 * std::log(x));
  }
}

TEST(WeightedStatistics, RefuseWhatTheyCannotMean) {
  const Network network = with_random_weights(complete(5), true);
  for (const char* name :
       {"weighted.path_length:length=log", "weighted.efficiency:length=km", "weighted.nodf"}) {
    EXPECT_THROW(measured(network, {name}), InputError) << name;
  }
  EXPECT_THROW(measured(complete(5), {"node.strength"}), InputError);
  EXPECT_FALSE(measured(complete(5), {"node"}).contains("node.strength.0"));
}

TEST(WeightedStatistics, GiveASigmaOnlyForTheDefaultLengths) {
  const auto has_sigma = [](const std::string& paths) {
    const Study study({with_random_weights(complete(5), true), {"degree"}, true},
                      seeded(1, {"weighted.clustering", paths}));
    const ColumnList& columns = study.outline().columns;
    return columns.find("weighted.small_world") < columns.size();
  };
  EXPECT_TRUE(has_sigma("weighted.path_length"));
  EXPECT_FALSE(has_sigma("weighted.path_length:length=weight"));
}

TEST(RealNetworks, HaveTheWeightedValuesThatOtherProgramsGive) {
  if (real_network("").empty()) GTEST_SKIP();
  const auto all = nlohmann::json::parse(std::ifstream(real_network("annotated/expected.json")));
  const auto expect = [](const std::string& file, const nlohmann::json& entry,
                         const std::map<std::string, std::string>& keys) {
    const Network network = read_network(real_network(file));
    for (const auto& [name, key] : keys) {
      const nlohmann::json::json_pointer place("/" + key);
      SCOPED_TRACE(file);
      expect_close(measured(network, {name}).at(name), entry.at(place), name);
    }
  };
  for (const auto& [file, entry] : all.at("weighted_statistics").items()) {
    expect(file.ends_with(".gml") ? file : "annotated/" + file, entry,
           {{"strength.max", "strength_max"},
            {"weighted.clustering", "onnela_over_max[bctpy]"},
            {"weighted.barrat", "barrat_zero[igraph]"},
            {"weighted.path_length", "path_length_inv[igraph]"},
            {"weighted.efficiency", "efficiency_inv[bctpy]"},
            {"weighted.betweenness.max", "betweenness_max[igraph]"},
            {"weighted.local_efficiency", "local_efficiency_wang_over_max[bctpy]"},
            {"weighted.rich_club.9", "rich_club_wu_degree_at_least[bctpy]/10"}});
  }
  const std::string lausanne = "consensusSC_125_wei.npy";
  expect("annotated/" + lausanne, all.at("weighted_statistics").at(lausanne),
         {{"weighted.path_length:length=log", "path_length_neglog[igraph]"}});
  expect("annotated/mouse.npy", all.at("attributes_motifs_signed_other").at("mouse.npy"),
         {{"weighted.clustering", "fagiolo_clustering_over_max[bctpy]"},
          {"weighted.path_length", "path_length_inv[igraph]"}});
  for (const std::string web : {"M_PL_017.csv", "M_PL_054.csv"}) {
    expect("annotated/" + web, all.at("bipartite_and_pairs").at(web),
           {{"weighted.nodf", "weighted_nodf[vegan]"}});
  }
}

}  // namespace
}  // namespace nullnet::test
