// The growth and classical models against their known laws, and the published comparisons.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/enumeration.hpp"

namespace nullnet::test {
namespace {

Options samples_of(u64 samples, std::vector<std::string> stats = {"none"}) {
  Options options = seeded(9, std::move(stats));
  options.samples = samples;
  return options;
}

/// How many nodes have received 0, 1, ... links; the last entry holds the rest.
std::vector<u64> received_counts(const std::string& model, u32 own_links, u32 length) {
  std::vector<u64> counts(length);
  for_samples(std::nullopt, model, samples_of(2), [&](const Graph& graph) {
    const std::vector<u32> degree = degrees(graph);
    for (u32 v = 0; v < graph.nodes; ++v)
      ++counts[std::min(length - 1, degree[degree.size() - 1 - v] - own_links)];
  });
  return counts;
}

/// The Yule law: B(k + k0, exponent) / B(k0, exponent - 1).
std::vector<double> yule(double k0, double exponent, u32 length) {
  std::vector<double> law;
  double rest = 1;
  for (u32 k = 0; k + 1 < length; ++k)
    rest -= law.emplace_back(std::beta(k + k0, exponent) / std::beta(k0, exponent - 1));
  law.push_back(rest);
  return law;
}

TEST(Pa, FollowsTheLimitingDegreeLaw) {
  std::vector<double> law;
  for (u32 k = 3; k < 62; ++k) law.push_back(2.0 * 3 * 4 / (k * (k + 1) * (k + 2)));
  law.push_back(3.0 * 4 / (62 * 63));
  EXPECT_LT(misfit(law, received_counts("pa:n=100000,m=3", 3, 60)), misfit_limit);
  EXPECT_GT(misfit(law, received_counts("pa:n=100000,m=3,a=4", 3, 60)), misfit_limit);
}

TEST(Pa, HasTheExponentTwoPlusAOverM) {
  const std::vector<u64> counts = received_counts("pa:n=100000,m=2,a=5", 2, 40);
  EXPECT_LT(misfit(yule(5, 2 + 5 / 2.0, 40), counts), misfit_limit);
  EXPECT_GT(misfit(yule(5, 2 + 5 / 2.0 + 0.2, 40), counts), misfit_limit);
}

TEST(Price, FollowsTheYuleLawOfInDegrees) {
  const std::vector<u64> counts = received_counts("price:n=100000,m=2,k0=3", 0, 40);
  EXPECT_LT(misfit(yule(3, 2 + 3 / 2.0, 40), counts), misfit_limit);
  EXPECT_GT(misfit(yule(2, 3, 40), counts), misfit_limit);
}

TEST(Er, GivesEachGraphItsBinomialWeight) {
  const auto law_at = [](double p) {
    Law law;
    for (const Graph& graph : all_graphs(4))
      law[graph.edges] = std::pow(p / (1 - p), graph.edges.size());
    return law;
  };
  // Sparse graphs are scattered, and dense ones selected from all pairs.
  for (const auto& [model, p] : {std::pair{"er:n=4,p=0.15", 0.15}, {"er:n=4,p=0.35", 0.35}}) {
    const Counts counts = count_samples(std::nullopt, model, samples_of(30000));
    EXPECT_LT(misfit(law_at(p), counts), misfit_limit);
    EXPECT_GT(misfit(law_at(p + 0.02), counts), misfit_limit);
  }

  const Moments edges =
      sampled(std::nullopt, "er:n=300,p=0.02,directed=1", samples_of(4000, {"edges"})).at("edges");
  EXPECT_NEAR(edges.mean, 300 * 299 * 0.02, 4 * edges.error());
  EXPECT_NEAR(edges.sd, std::sqrt(300 * 299 * 0.02 * 0.98), 3 * edges.error());
}

TEST(Er, WithAFixedNumberOfEdgesIsUniform) {
  const Network sides = bipartite(2, {{0, 2}, {0, 3}, {1, 4}});
  for (const auto& [network, model, graphs] :
       {std::tuple<std::optional<Network>, const char*, u32>{std::nullopt, "er:n=5,edges=7", 120},
        {std::nullopt, "er:n=3,edges=3,directed=1", 20},
        {sides, "er", 20},
        {std::nullopt, "er:n=6,edges=2", 105},
        {std::nullopt, "er:n=4,edges=2,directed=1", 66},
        {bipartite(3, {{0, 3}, {2, 6}}), "er", 66}}) {
    const Counts counts = count_samples(network, model, samples_of(12000));
    Law law;
    for (const auto& [edges, count] : counts) law[edges] = 1;
    EXPECT_EQ(law.size(), graphs);
    EXPECT_LT(misfit(law, counts), misfit_limit);
  }
}

TEST(Ws, GivesTheRingAndTheSmallWorldCurve) {
  const auto at = [](const char* p) {
    const auto found = sampled(std::nullopt, std::string("ws:n=1000,k=10,p=") + p,
                               samples_of(20, {"clustering", "path_length"}));
    return std::pair(found.at("clustering").mean / (2.0 / 3),
                     found.at("path_length").mean / (50400.0 / 999));
  };
  EXPECT_NEAR(at("0").first, 1, 1e-12);
  EXPECT_NEAR(at("0").second, 1, 1e-12);
  EXPECT_NEAR(at("0.01").first, std::pow(0.99, 3), 0.005);
  EXPECT_LT(at("0.01").second, 0.2);
  EXPECT_NEAR(at("0.1").first, std::pow(0.9, 3), 0.02);
  EXPECT_LT(at("1").first, 0.02);
}

const std::vector<std::string> figures{"edges",    "assortativity", "transitivity",
                                       "diameter", "attack.degree", "clustering"};

TEST(Ensembles, MatchFiguresMadeWithIgraph) {
  struct Row {
    const char* model;
    std::array<double, 5> means;
  };
  // Means of 150 graphs, rounded as `last_digit` says.
  const std::array<double, 5> last_digit{1, 0.001, 0.0001, 0.1, 0.1};
  for (const Row& row : {Row{"pa:n=1000,m=3", {2994, -0.073, 0.0185, 6.0, 11.0}},
                         Row{"sf:n=1000,gamma=3,m=3", {2547, -0.044, 0.0146, 7.1, 17}},
                         Row{"yule:n=1000,gamma=3,m=3", {2984, -0.064, 0.0213, 6.4, 14}},
                         Row{"sf:n=1000,gamma=2.636,m=3", {3207, -0.103, 0.0279, 5.9, 9.3}},
                         Row{"pa:n=1000,m=2", {1997, -0.091, 0.0103, 7.3, 2.7}},
                         Row{"sf:n=1000,gamma=3,m=2", {1590, -0.039, 0.0083, 12.7, 2.9}}}) {
    const auto found = sampled(std::nullopt, row.model, samples_of(600, figures));
    for (u32 i = 0; i < 5; ++i) {
      const Moments& m = found.at(figures[i]);
      EXPECT_NEAR(m.mean, row.means[i],
                  3.5 * m.sd * std::sqrt(1 / 150.0 + 1 / 600.0) + last_digit[i] / 2)
          << row.model << " " << figures[i];
    }
  }
}

TEST(Modifications, MoveEachEnsembleTowardsTheOther) {
  const auto find = [](const char* model) {
    return sampled(std::nullopt, model, samples_of(600, figures));
  };
  const auto rises = [](const auto& before, const auto& after, const char* name) {
    return (after.at(name).mean - before.at(name).mean) /
           std::hypot(before.at(name).error(), after.at(name).error());
  };
  const auto pa = find("pa:n=1000,m=3");
  const auto dehubbed = find("pa:n=1000,m=3+dehub");
  EXPECT_GT(rises(pa, dehubbed, "assortativity"), 4);
  EXPECT_LT(rises(pa, dehubbed, "clustering"), -4);
  EXPECT_NEAR(rises(pa, find("pa:n=1000,m=3+dehub:strength=0"), "clustering"), 0, 4);
  const auto sf = find("sf:n=1000,gamma=3,m=3");
  const auto hubified = find("sf:n=1000,gamma=3,m=3+hubify");
  EXPECT_LT(rises(sf, hubified, "diameter"), -4);
  EXPECT_GT(rises(sf, hubified, "transitivity"), 4);
}

TEST(Modifications, KeepGraphsSimpleAndConnected) {
  for (const u32 m : {1U, 2U, 3U}) {
    for (const std::string step : {"dehub", "hubify", "club:top=0.05", "club:top=0.05,link=0"}) {
      for_samples(std::nullopt, "pa:n=200,m=" + std::to_string(m) + "+" + step, samples_of(10),
                  [&](const Graph& graph) {
                    EXPECT_EQ(make_network(graph).graph, graph) << step;
                    EXPECT_TRUE(connected(graph)) << step;
                    EXPECT_GE(std::ranges::min(degrees(graph)), step == "dehub" ? 1 : m) << step;
                  });
    }
  }
}

TEST(Club, LinksOrUnlinksTheRichAndKeepsDegrees) {
  Edges edges = random_network(Kind::undirected, 100, 0.08, 2).graph.edges;
  for (u32 hub = 0; hub < 5; ++hub) {
    for (u32 v = hub + 2; v < 100; v += 3) edges.push_back({hub, v});
  }
  const Network start = undirected(edges);
  for (const int link : {0, 1}) {
    for_samples(start, "club:top=0.05,link=" + std::to_string(link), samples_of(5),
                [&](const Graph& graph) {
                  EXPECT_EQ(degrees(graph), degrees(start.graph));
                  EXPECT_EQ(std::ranges::count_if(graph.edges, [](Edge e) { return e.target < 5; }),
                            10 * link);
                });
  }
}

}  // namespace
}  // namespace nullnet::test
