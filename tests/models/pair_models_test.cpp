// The steps `signed` and `distance` against enumeration, the weights that they deal, their pilots
// and what they refuse.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <random>

#include "tests/support/enumeration.hpp"

namespace nullnet::test {
namespace {

using testing::HasSubstr;

constexpr u64 samples_in_test = 5000;

/// Every weight has its own magnitude.
Network with_signs(Network network, const std::function<bool(u32)>& is_negative) {
  for (u32 e = 0; e < network.graph.edges.size(); ++e)
    network.weights.push_back(is_negative(e) ? -1.0 - e : 1.0 + e);
  return network;
}

Network with_negative(const Network& network, const Edges& negative) {
  return with_signs(
      network, [&](u32 e) { return std::ranges::count(negative, network.graph.edges[e]) > 0; });
}

/// Node v lies at v on a line.
Network on_a_line(Network network, double unit = 1) {
  network.attributes = {{"x", {}}};
  for (u32 v = 0; v < network.graph.nodes; ++v)
    network.attributes[0].values.push_back(testing::PrintToString(v * unit));
  return network;
}

u32 length(Edge e) { return greater(e.source, e.target) - lesser(e.source, e.target); }

/// Equal bins from length 1 to the longest.
std::vector<u32> edges_by_bin(const Graph& graph, u32 bins) {
  std::vector<u32> counts(bins);
  for (const Edge e : graph.edges)
    ++counts[std::min(bins - 1, (length(e) - 1) * bins / (graph.nodes - 2))];
  return counts;
}

Graph of_sign(const Network& network, bool negative) {
  Graph part{network.graph.kind, network.graph.nodes, network.graph.left, {}};
  for (std::size_t e = 0; e < network.graph.edges.size(); ++e) {
    if ((!network.weights.empty() && network.weights[e] < 0) == negative)
      part.edges.push_back(network.graph.edges[e]);
  }
  return part;
}

/// A signed graph as one sorted list, in which the negative edges have nodes of their own.
Edges key_of(const Graph& positive, const Graph& negative) {
  Edges key = positive.edges;
  for (const Edge e : negative.edges) key.push_back({e.source + 100, e.target + 100});
  return key;
}

/// With `bins` of 0, lengths do not count.
Law uniform_law(const Network& start, u32 bins) {
  Law law;
  const std::vector<Graph> negatives = realisations(of_sign(start, true));
  for (const Graph& positive : realisations(of_sign(start, false))) {
    for (const Graph& negative : negatives) {
      Graph both{positive.kind, positive.nodes, positive.left, {}};
      std::ranges::set_union(positive.edges, negative.edges, std::back_inserter(both.edges));
      if (both.edges.size() == start.graph.edges.size() &&
          (bins == 0 || edges_by_bin(both, bins) == edges_by_bin(start.graph, bins)))
        law[key_of(positive, negative)] = 1;
    }
  }
  return law;
}

Ensemble for_networks(const Network& start, const std::string& model, u64 samples,
                      const std::function<void(const Network&)>& visit) {
  Study study({start, {model}, false}, seeded(5));
  const Ensemble& ensemble = study.outline().ensembles[0];
  study.draw(0, 0, samples, true, [&](const Batch& batch) {
    for (u64 i = 0; i < batch.count; ++i)
      visit(make_network(graph_at(ensemble, batch, i), {}, weights_at(batch, i)));
  });
  return ensemble;
}

/// The sweeps are the pilot's.
void expect_uniform(const Network& start, const std::string& model, u32 bins = 0) {
  const Law law = uniform_law(start, bins);
  EXPECT_GT(law.size(), 3);
  Counts counts;
  for_networks(start, model, samples_in_test, [&](const Network& sample) {
    ++counts[key_of(of_sign(sample, false), of_sign(sample, true))];
  });
  EXPECT_LT(misfit(law, counts), misfit_limit) << model << " over " << law.size() << " graphs";
}

/// The wrong sampler: it retries until a switch or an exchange of signs is accepted.
double misfit_of_retrying(const Law& law) {
  std::map<Edges, std::vector<Edges>> moves;
  for (const auto& [from, weight] : law) {
    for (const auto& to : law) {
      Edges lost;
      std::ranges::set_difference(from, to.first, std::back_inserter(lost));
      if (lost.size() == 2) moves[from].push_back(to.first);
    }
  }
  std::mt19937 random(1);
  Counts counts;
  const Edges* at = &moves.begin()->first;
  for (u64 step = 1; step <= 21 * samples_in_test; ++step) {
    const std::vector<Edges>& choices = moves.at(*at);
    at = &choices[random() % choices.size()];
    if (step % 21 == 0) ++counts[*at];
  }
  return misfit(law, counts);
}

Network sparse_signs() {
  return with_negative(undirected({{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 4}, {3, 5}, {4, 5}}),
                       {{0, 3}, {1, 4}});
}

Network spatial() {
  return on_a_line(undirected({{0, 1}, {0, 2}, {0, 5}, {1, 2}, {1, 3}, {2, 6}, {3, 4}, {4, 6}}));
}

TEST(Signed, IsUniform) {
  expect_uniform(sparse_signs(), "signed");
  expect_uniform(
      with_negative(directed({{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}, {4, 0}}), {{2, 3}, {4, 0}}),
      "signed");
  expect_uniform(with_negative(bipartite(3, {{0, 3}, {0, 4}, {1, 4}, {1, 5}, {2, 5}, {2, 6}}),
                               {{0, 4}, {2, 6}}),
                 "signed");
  EXPECT_GT(misfit_of_retrying(uniform_law(sparse_signs(), 0)), misfit_limit);
}

TEST(Signed, ExchangesTheSignsOfAFullMatrix) {
  const Edges negative{{0, 1}, {0, 2}, {1, 3}, {2, 4}, {0, 5}};
  expect_uniform(with_negative(complete(6), negative), "signed");
  Edges nearly = complete(6).graph.edges;
  std::erase_if(nearly, [](Edge e) { return e == Edge{1, 2} || e == Edge{3, 4}; });
  expect_uniform(with_negative(undirected(nearly), negative), "signed");
}

TEST(Signed, ThePilotFollowsSignsWhereNoEdgeCanMove) {
  const Network start = with_signs(complete(24), [](u32 e) { return scatter(e) % 2 == 0; });
  const Mixing mixing = for_networks(start, "signed", 1, [](const Network&) {}).mixing.at(0);
  EXPECT_TRUE(mixing.mixed);
  EXPECT_NEAR(mixing.overlap, 0.5, 0.08);
}

TEST(Signed, DealsMagnitudesWithinEachSignAndSource) {
  const Network start =
      with_signs(random_network(Kind::directed, 20, 0.3, 1), [](u32 e) { return e % 3 == 0; });
  const auto by_source = [](const Network& network) {
    std::map<double, u32> sources;
    for (std::size_t e = 0; e < network.weights.size(); ++e)
      sources[network.weights[e]] = network.graph.edges[e].source;
    return sources;
  };
  for_networks(start, "signed", 5, [&](const Network& sample) {
    EXPECT_NE(sample.graph, start.graph);
    EXPECT_EQ(by_source(sample), by_source(start));
    for (const bool negative : {false, true})
      EXPECT_EQ(degrees(of_sign(sample, negative)), degrees(of_sign(start, negative)));
  });
}

TEST(Distance, IsUniform) {
  expect_uniform(spatial(), "distance:bins=2", 2);
  expect_uniform(spatial(), "distance:bins=3", 3);
  expect_uniform(on_a_line(directed({{0, 1}, {1, 2}, {2, 0}, {2, 4}, {3, 4}, {4, 0}, {4, 1}})),
                 "distance:bins=2", 2);
  expect_uniform(on_a_line(sparse_signs()), "signed+distance:bins=2", 2);
  EXPECT_GT(misfit_of_retrying(uniform_law(spatial(), 2)), misfit_limit);
}

TEST(Distance, DealsWeightsByRankOfLengthInAnyUnit) {
  Network start = random_network(Kind::undirected, 22, 0.3, 2);
  for (const Edge e : start.graph.edges)
    start.weights.push_back(1.0 / (100 * length(e) + e.source));
  for (const double unit : {1e-12, 0.1, 1e12}) {
    for_networks(on_a_line(start, unit), "distance:bins=5", 3, [&](const Network& sample) {
      EXPECT_NE(sample.graph, start.graph);
      EXPECT_EQ(edges_by_bin(sample.graph, 5), edges_by_bin(start.graph, 5));
      // Each weight stands for a length of the network's, and those rise with the sample's.
      std::vector<std::pair<u32, long>> lengths;
      for (std::size_t e = 0; e < sample.weights.size(); ++e)
        lengths.emplace_back(length(sample.graph.edges[e]), std::lround(0.01 / sample.weights[e]));
      std::ranges::sort(lengths);
      EXPECT_TRUE(std::ranges::is_sorted(lengths, {}, &std::pair<u32, long>::second));
      EXPECT_THAT(sample.weights, testing::UnorderedElementsAreArray(start.weights));
    });
  }
}

TEST(Distance, TakesOneTriangleOfAMatrix) {
  std::string text = ",0,1,2,3,4,5,6";
  for (u32 u = 0; u < 7; ++u) {
    text += "\n" + std::to_string(u);
    for (u32 v = 0; v < 7; ++v) text += "," + std::to_string(v > u ? v - u : 0);
  }
  const std::string model = "distance:bins=2,file=" + temporary_file(text + "\n");
  expect_uniform(spatial(), model, 2);
  EXPECT_THAT(refusal(path(8), model), HasSubstr("no positive distance"));
}

TEST(PairModels, RefuseWhatTheyCannotDo) {
  EXPECT_THAT(refusal(path(5), "signed"), HasSubstr("the network has none"));
  EXPECT_THAT(refusal(path(5), "distance"), HasSubstr("attributes x, y and z"));
  EXPECT_THAT(refusal({}, "pa:n=20,m=2+signed"), HasSubstr("not a generator"));
  EXPECT_THAT(refusal(sparse_signs(), "signed+shuffle"), HasSubstr("undo the signs"));
  EXPECT_THAT(refusal(on_a_line(path(5), 0), "distance"), HasSubstr("not all the same"));
  for (const char* model : {"signed+connected", "joint+distance", "distance+club"})
    EXPECT_THAT(refusal(on_a_line(sparse_signs()), model), HasSubstr("chain of its own")) << model;
}

}  // namespace
}  // namespace nullnet::test
