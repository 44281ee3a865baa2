// The laws of dealt weights and of tables of counts, against enumeration; the fit of strengths; and
// the null of a correlation matrix.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "host/engine/verify.hpp"
#include "nullnet/read.hpp"
#include "nullnet/run.hpp"
#include "tests/support/enumeration.hpp"

namespace nullnet::test {
namespace {

using testing::HasSubstr;
using Weights = std::vector<double>;

Network weighted(Network network, Weights weights) {
  network.weights = std::move(weights);
  return network;
}

Network with_heavy_tail(const Network& network, double unit = 1) {
  std::mt19937 random(1);
  Weights weights(network.graph.edges.size());
  for (double& weight : weights) weight = unit * std::exp(random() % 4000 / 1000.0);
  return weighted(network, weights);
}

/// Calls visit(sample), where a sample has its edges sorted.
template <class Visit>
Ensemble for_weighted(const Network& network, const std::string& model, u64 samples, Visit visit) {
  Study study({network, {model}, false}, seeded(1));
  const Ensemble& ensemble = study.outline().ensembles[0];
  study.draw(0, 0, samples, true, [&](const Batch& batch) {
    for (u64 i = 0; i < batch.count; ++i)
      visit(make_network(graph_at(ensemble, batch, i), {}, weights_at(batch, i)));
  });
  return ensemble;
}

/// Out-strengths and then in-strengths, if it is directed.
Weights strengths(const Network& network) {
  const u32 heads = network.graph.kind == Kind::directed ? network.graph.nodes : 0;
  Weights sums(heads + network.graph.nodes);
  for (std::size_t e = 0; e < network.weights.size(); ++e) {
    sums[network.graph.edges[e].source] += network.weights[e];
    sums[heads + network.graph.edges[e].target] += network.weights[e];
  }
  return sums;
}

Weights sorted(Weights weights) {
  std::ranges::sort(weights);
  return weights;
}

/// Of what was seen, against a law over all outcomes.
double misfit_of(std::map<Weights, double> law, const std::vector<Weights>& seen) {
  std::map<Weights, u64> counts;
  for (const Weights& outcome : seen) ++counts[law.try_emplace(outcome).first->first];
  Weights chances;
  std::vector<u64> found;
  for (const auto& [outcome, chance] : law) {
    chances.push_back(chance);
    found.push_back(counts[outcome]);
  }
  return misfit(chances, found);
}

TEST(Shuffle, IsUniformOverTheOrdersOfTheWeights) {
  const Network network = weighted(path(6), {-2, 1, 3, 4, 5});
  std::map<Weights, double> law;
  Weights order = network.weights;
  do law[order] = 1;
  while (std::ranges::next_permutation(order).found);

  std::vector<Weights> seen;
  for_weighted(network, "shuffle", 6000, [&](const Network& sample) {
    EXPECT_EQ(sample.graph, network.graph);
    seen.push_back(sample.weights);
  });
  EXPECT_LT(misfit_of(law, seen), misfit_limit);

  // The classic mistake: each place is exchanged with any place.
  std::mt19937 random(1);
  for (Weights& weights : seen) {
    weights = network.weights;
    for (double& weight : weights) std::swap(weight, weights[random() % weights.size()]);
  }
  EXPECT_GT(misfit_of(law, seen), misfit_limit);
}

TEST(DealtWeights, AreUniformWithinEachSourceOfArcs) {
  const Network network =
      weighted(directed({{0, 1}, {0, 2}, {0, 3}, {1, 4}, {4, 2}, {4, 3}}), {1, 2, 3, 4, 5, 6});
  std::map<Weights, double> law;
  Weights first{1, 2, 3};
  do {
    law[{first[0], first[1], first[2], 4, 5, 6}] = law[{first[0], first[1], first[2], 4, 6, 5}] = 1;
  } while (std::ranges::next_permutation(first).found);
  const auto misfit_under = [&](const std::string& model) {
    std::vector<Weights> seen;
    for_weighted(network, model, 1200, [&](const Network& g) { seen.push_back(g.weights); });
    return misfit_of(law, seen);
  };
  EXPECT_LT(misfit_under("degree"), misfit_limit);
  EXPECT_GT(misfit_under("degree+shuffle"), misfit_limit);
}

TEST(DealtWeights, AreTheNetworksAndLeaveTheEdgesAlone) {
  const Network bare = generated_network("pa:n=40,m=2");
  const Network network = with_heavy_tail(bare);
  for (const char* model : {"degree", "er", "pa", "hubify"}) {
    std::vector<Graph> graphs;
    EXPECT_FALSE(for_weighted(bare, model, 3, [&](const Network& sample) {
                   EXPECT_TRUE(sample.weights.empty());
                   graphs.push_back(sample.graph);
                 }).weighted);
    auto next = graphs.begin();
    EXPECT_TRUE(for_weighted(network, model, 3, [&](const Network& sample) {
                  EXPECT_EQ(sample.graph, *next++) << model;
                  EXPECT_EQ(sorted(sample.weights), sorted(network.weights)) << model;
                }).weighted);
  }
  for_weighted(network, "er:p=0.1", 3, [](const Network& g) { EXPECT_TRUE(g.weights.empty()); });
}

TEST(Strength, FitsEveryKindInAnyUnit) {
  for (const Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) {
    const Network bare = random_network(kind, 60, 0.3, 1);
    const Network network = with_heavy_tail(bare);
    const Weights wanted = strengths(network);
    const auto error = [&](const Network& sample) {
      const Weights found = strengths(sample);
      double sum = 0;
      for (std::size_t v = 0; v < wanted.size(); ++v) sum += std::abs(found[v] - wanted[v]);
      return sum / std::accumulate(wanted.begin(), wanted.end(), 0.0);
    };
    for_weighted(network, "degree", 1, [&](const Network& g) { EXPECT_GT(error(g), 0.05); });
    Network fitted;
    const Ensemble ensemble =
        for_weighted(network, "degree+strength", 1, [&](const Network& g) { fitted = g; });
    EXPECT_LT(error(fitted), 0.01);
    EXPECT_NE(fitted.graph, network.graph);
    EXPECT_EQ(sorted(fitted.weights), sorted(network.weights));
    EXPECT_THAT(ensemble.notes, testing::Contains(HasSubstr("r = 0.999")));
    for (const double unit : {1e-12, 1e12}) {
      for_weighted(with_heavy_tail(bare, unit), "degree+strength", 1, [&](const Network& sample) {
        for (std::size_t e = 0; e < sample.weights.size(); ++e)
          ASSERT_EQ(sample.weights[e], unit * fitted.weights[e]);
      });
    }
  }
}

TEST(Strength, TakesEqualWeightsAndLoneEdges) {
  for (const Network& network : {weighted(cycle(4), {2, 2, 2, 2}), weighted(path(2), {7})}) {
    for_weighted(network, "strength", 2,
                 [&](const Network& sample) { EXPECT_EQ(sample.weights, network.weights); });
  }
}

/// The cells of a table of two rows and three columns.
Weights table_of_counts(const Network& sample) {
  Weights cells(6);
  for (std::size_t e = 0; const auto [row, column] : sample.graph.edges)
    cells[3 * row + column - 2] = sample.weights[e++];
  return cells;
}

TEST(Counts, FollowTheHypergeometricLaw) {
  // Rows of 9 and 7, and columns of 3, 5 and 8. A table's chance is as 1 / the product of cell!.
  const Network network = weighted(bipartite(2, {{0, 2}, {0, 4}, {1, 3}, {1, 4}}), {3, 6, 5, 2});
  std::map<Weights, double> law;
  for (int a = 0; a <= 3; ++a) {
    for (int b = a == 0 ? 1 : 0; b <= 5; ++b) {
      const Weights cells{1.0 * a, 1.0 * b, 9.0 - a - b, 3.0 - a, 5.0 - b, a + b - 1.0};
      double& chance = law[cells] = 1;
      for (const double cell : cells) chance /= std::tgamma(cell + 1);
    }
  }
  std::vector<Weights> seen;
  for_weighted(network, "counts", 8000,
               [&](const Network& sample) { seen.push_back(table_of_counts(sample)); });
  EXPECT_LT(misfit_of(law, seen), misfit_limit);

  // A sampler that is uniform over the tables keeps the same totals.
  std::mt19937 random(1);
  for (Weights& cells : seen) cells = std::next(law.begin(), random() % law.size())->first;
  EXPECT_GT(misfit_of(law, seen), misfit_limit);
}

TEST(Counts, KeepLargeTotalsAndTheirVariance) {
  const Network network = weighted(bipartite(2, {{0, 2}, {1, 3}, {1, 4}}), {2e7, 1e7, 1e7});
  double squares = 0;
  for_weighted(network, "counts", 200, [&](const Network& sample) {
    EXPECT_EQ(strengths(sample), strengths(network));
    squares += std::pow(sample.weights[0] - 1e7, 2) / 200;
  });
  EXPECT_NEAR(squares / (4e7 / 16), 1, 0.4);  // Four standard errors.
}

/// Pearson's correlations of 100 series of 200 points, of which a common signal has this share.
Network correlations(double share, u32 seed, const ReadOptions& options) {
  constexpr u32 n = 100;
  std::mt19937 random(seed);
  const auto noise = [&] { return (random() + 0.0 + random() + random()) * 0x1p-31 - 3; };
  Weights common(200);
  std::ranges::generate(common, noise);
  std::vector<Weights> series(n, common);
  for (Weights& x : series) {
    for (double& point : x) point = std::sqrt(share) * point + std::sqrt(1 - share) * noise();
    const double mean = std::accumulate(x.begin(), x.end(), 0.0) / 200;
    for (double& point : x) point -= mean;
    const double norm = std::sqrt(std::inner_product(x.begin(), x.end(), x.begin(), 0.0));
    for (double& point : x) point /= norm;
  }
  Edges cells;
  Weights values;
  for (u32 u = 0; u < n; ++u) {
    for (u32 v = u; v < n; ++v) {
      const double r =
          std::inner_product(series[u].begin(), series[u].end(), series[v].begin(), 0.0);
      cells.insert(cells.end(), {{u, v}, {v, u}});
      values.insert(values.end(), {r, r});
    }
  }
  return network_from_matrix(n, n, cells, values, {}, options);
}

TEST(Correlation, DoesNotFindNoiseToBeASmallWorld) {
  ReadOptions reading;
  reading.density = 0.1;
  double sums[2]{};
  constexpr u32 runs = 8;
  for (u32 seed = 0; seed < runs; ++seed) {
    const Network network = correlations(0, seed, reading);
    ASSERT_THAT(default_nulls(network), testing::ElementsAre("degree", "correlation"));
    Options options = seeded(seed, {"small_world"});
    options.samples = 60;
    options.sweeps = 20;
    const Result result = compare(network, default_nulls(network), options);
    for (const u32 e : {0, 1}) sums[e] += result.ensembles[e].stats[0].z;
  }
  EXPECT_GT(sums[0] / std::sqrt(runs), 6);
  EXPECT_LT(std::abs(sums[1]) / std::sqrt(runs), 3);
}

TEST(Correlation, MatchesTheMeanAndSpreadOfTheMatrix) {
  ReadOptions reading;
  reading.threshold = 0;
  const Network network = correlations(0.4, 1, reading);
  const Correlations seen = network.reading.correlations.value();
  ASSERT_EQ(network.weights.size(), 4950);
  double sum = 0;
  double squares = 0;
  for_weighted(network, "correlation", 40, [&](const Network& sample) {
    for (const double r : sample.weights) {
      sum += r / (40 * 4950);
      squares += r * r / (40 * 4950);
    }
  });
  EXPECT_NEAR(sum, seen.mean, 0.005);
  EXPECT_NEAR(std::sqrt(squares - sum * sum) / seen.sd, 1, 0.03);
}

TEST(WeightModels, RefuseWhatTheyCannotUse) {
  const Network triangle = cycle(3);
  EXPECT_THAT(refusal(triangle, "shuffle"), HasSubstr("the network has none"));
  EXPECT_THAT(refusal(weighted(triangle, {1, -2, 3}), "degree+strength"),
              HasSubstr("the edge between '0' and '2' has the weight -2"));
  EXPECT_THAT(refusal(weighted(triangle, {1, 2, undefined}), "shuffle"),
              HasSubstr("'1' and '2' has none"));
  EXPECT_THAT(refusal(weighted(triangle, {HUGE_VAL, 2, 3}), "strength"), HasSubstr("weight inf"));
  EXPECT_THAT(refusal(weighted(triangle, {1, 2, 3}), "er:p=0.5+shuffle"), HasSubstr("its 3 edges"));
  EXPECT_THAT(refusal(weighted(triangle, {1, 2, 3}), "counts"), HasSubstr("bipartite"));
  EXPECT_THAT(refusal(weighted(bipartite(1, {{0, 1}}), {1.5}), "counts"), HasSubstr("weight 1.5"));
  EXPECT_THAT(refusal(weighted(bipartite(1, {{0, 1}}), {2}), "counts+degree"),
              HasSubstr("no steps"));
  EXPECT_THAT(refusal(triangle, "correlation"), HasSubstr("a whole correlation matrix"));
  EXPECT_THAT(default_nulls(triangle), testing::ElementsAre("degree"));
}

}  // namespace
}  // namespace nullnet::test
