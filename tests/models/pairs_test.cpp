// Statistics of pairs: their sums against the graphs themselves, and their p-values.
#include "nullnet/pairs.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <sstream>

#include "nullnet/report.hpp"
#include "nullnet/run.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

using testing::HasSubstr;

TEST(NodePairs, ListEachPairOnce) {
  for (const NodePairs& pairs : {NodePairs{{1, 4, 5, 8, 9}}, NodePairs{{1, 4, 5, 8}, {}, true},
                                 NodePairs{{1, 4}, {5, 8, 9}}}) {
    Edges expected;
    for (const u32 u : pairs.sources) {
      for (const u32 v : pairs.targets.empty() ? pairs.sources : pairs.targets) {
        if (u < v || (u > v && pairs.ordered)) expected.push_back({u, v});
      }
    }
    ASSERT_EQ(pairs.size(), expected.size());
    for (u64 i = 0; i < pairs.size(); ++i) EXPECT_EQ(pairs[i], expected[i]);
  }
}

TEST(EdgeProbability, IsTheShareOfTheSamplesWithEachEdge) {
  for (const Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) {
    const Network network = random_network(kind, 14, 0.3, 1);
    Options options = seeded(1, {"edge_probability"});
    options.samples = 300;
    std::map<Edge, double> counts;
    for_samples(network, "degree", options, [&](const Graph& graph) {
      for (const Edge edge : graph.edges) ++counts[edge];
    });
    const Result result = compare(network, {"degree"}, options);
    const PairTable table(result, 0);
    double edges = 0;
    for (u64 i = 0; i < table.size(); ++i) {
      const PairSummary s = table[i];
      const double count = counts[s.pair];
      const bool linked = std::ranges::binary_search(network.graph.edges, s.pair);
      EXPECT_EQ(s.observed, linked);
      EXPECT_EQ(s.mean, count / 300);
      EXPECT_NEAR(s.sd, std::sqrt(count * (300 - count) / 300 / 299), 1e-12);
      EXPECT_EQ(s.p_upper, linked ? (1 + count) / 301 : 1);
      EXPECT_EQ(s.p_lower, linked ? 1 : (301 - count) / 301);
      edges += s.mean;
    }
    EXPECT_NEAR(edges, network.graph.edges.size(), 1e-9);
  }
}

TEST(EdgeProbability, IsTheSameOnAnyThreads) {
  Options options = seeded(1, {"edge_probability:min_degree=4"});
  const auto sums_on = [&](unsigned threads) {
    options.threads = threads;
    return *compare(random_network(Kind::undirected, 60, 0.1, 1), {"degree"}, options)
                .ensembles[0]
                .sums[0];
  };
  EXPECT_EQ(sums_on(1), sums_on(5));
  EXPECT_EQ(sums_on(1).samples, 1000U);
}

TEST(PairTable, AdjustsEachTailByBenjaminiHochberg) {
  Result result;
  result.measured = true;
  result.columns.statistics = {{.name = "x",
                                .axis = Axis::pairs,
                                .nodes = std::make_shared<std::vector<std::string>>(
                                    std::vector<std::string>{"a", "b", "c", "007"}),
                                .pairs = {{0, 1, 2, 3}}}};
  result.observed_pairs = {std::make_shared<std::vector<u32>>(std::vector<u32>{3, 3, 3, 0, 0, 0})};
  // Of 99 samples: the last two pairs are always 0, and so are no tests.
  const Sums sums{99,
                  {0, 1, 49, 99, 0, 0},
                  {0, 0, 9, 99, 0, 0},
                  {99, 101, 206, 99, 0, 0},
                  {99, 107, 554, 99, 0, 0}};
  Ensemble& ensemble = result.ensembles.emplace_back();
  ensemble.samples = 99;
  ensemble.sums = {std::make_shared<Sums>(sums)};
  const PairTable table(result, 0);
  EXPECT_EQ(table.tests(), 4U);
  const double upper[] = {0.04, 0.04, 2.0 / 3, 1, 1, 1};
  const double lower[] = {1, 1, 1, 0.04, 1, 1};
  for (u64 i = 0; i < 6; ++i) {
    EXPECT_NEAR(table[i].p_upper_adjusted, upper[i], 1e-12) << i;
    EXPECT_NEAR(table[i].p_lower_adjusted, lower[i], 1e-12) << i;
  }
  EXPECT_EQ(table.significant(true, 0.05), 2U);
  EXPECT_THAT(to_table(result), HasSubstr("for 2 pairs above chance and 1 below"));
  std::ostringstream csv;
  write_pairs(csv, result);
  EXPECT_THAT(csv.str(), HasSubstr("\n\"c\",\"007\",0,0,0,,1,1,1,1\n"));

  result.ensembles[0].mixing = {Mixing{}};
  EXPECT_TRUE(std::isnan(PairTable(result, 0)[0].p_upper));
}

TEST(EdgeProbability, OfTooManyPairsIsRefusedAtOnce) {
  EXPECT_THAT(refusal(path(2'000'000), "degree", seeded(1, {"edge_probability"})),
              HasSubstr("min_degree"));
}

}  // namespace
}  // namespace nullnet::test
