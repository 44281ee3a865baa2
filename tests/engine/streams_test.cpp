// Which ensembles share their random streams: the same model however it is written, and no others.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

constexpr u64 samples = 400;

/// The first `count` graphs of the last model.
std::vector<Graph> graphs_of(const Question& question, u64 count = 2) {
  Options options = seeded(5);
  options.sweeps = 1;
  Study study(question, options);
  std::vector<Graph> graphs;
  study.draw(question.models.size() - 1, 0, count, true, [&](const Batch& batch) {
    for (u64 i = 0; i < batch.count; ++i) {
      graphs.push_back(graph_at(study.outline().ensembles.back(), batch, i));
    }
  });
  return graphs;
}

std::vector<Graph> graphs_of(const std::string& model) {
  return graphs_of({std::nullopt, {model}, false});
}

/// Between two ensembles, of the sum of the neighbours of node 0, in standard errors.
double correlation(const Question& one, const Question& other) {
  const auto standardised = [](const Question& question) {
    std::vector<double> values;
    double sum = 0;
    double squares = 0;
    for (const Graph& graph : graphs_of(question, samples)) {
      double& value = values.emplace_back();
      for (const Edge edge : graph.edges) value += edge.source == 0 ? edge.target : 0;
      sum += value;
      squares += value * value;
    }
    const double mean = sum / samples;
    for (double& value : values) value = (value - mean) / std::sqrt(squares - mean * sum);
    return values;
  };
  const std::vector<double> x = standardised(one);
  const std::vector<double> y = standardised(other);
  return std::abs(std::inner_product(x.begin(), x.end(), y.begin(), 0.0)) * std::sqrt(samples);
}

// Four standard errors are a false alarm once in 16,000.
TEST(Streams, OfDifferentModelsAreIndependent) {
  const auto alone = [](const char* model) { return Question{std::nullopt, {model}, false}; };
  EXPECT_GT(correlation(alone("pa:n=40,m=2"), alone("pa:n=40,m=2")), 19);
  EXPECT_LT(correlation(alone("pa:n=40,m=2"), alone("pa:n=45,m=2")), 4);
  EXPECT_LT(correlation(alone("pa:n=40,m=2"), alone("pa:n=40,m=2,a=2.01")), 4);
  EXPECT_LT(correlation(alone("er:n=30,p=0.4"), alone("er:n=30,p=0.401")), 4);
}

TEST(Streams, OfDifferentNetworksAreIndependent) {
  const Network one = random_network(Kind::undirected, 30, 0.2, 1);
  Network other = one;
  other.graph.edges.back() = {28, 29};
  ASSERT_NE(one.graph, other.graph);
  for (const char* null : {"degree", "er", "pa:n=40,m=2"}) {
    EXPECT_LT(correlation({one, {null}, false}, {other, {null}, false}), 4) << null;
  }
}

TEST(Streams, IgnoreHowAModelIsWritten) {
  EXPECT_EQ(graphs_of("pa:n=40,m=2+degree"), graphs_of("pa:m=2.0, a=2, n=4e1 + degree"));
  EXPECT_EQ(graphs_of("sf:n=40,gamma=2.5,m=2"),
            graphs_of("sf:m=2,n=40,gamma=2.50,kmax=39,connected=1,method=auto"));
  EXPECT_EQ(graphs_of("pa:n=40,m=2+dehub"), graphs_of("pa:n=40,m=2+dehub:poor=0.6-0.60"));
}

TEST(Streams, FollowTheContentsOfFiles) {
  const std::string degrees = "3\n3\n2\n2\n2\n2\n1\n1\n";
  EXPECT_EQ(graphs_of("degrees:file=" + temporary_file(degrees)),
            graphs_of("degrees:file=" + temporary_file("# the same\n" + degrees)));
  const auto law = [](const char* text) { return graphs_of("me:n=30,p=" + temporary_file(text)); };
  EXPECT_EQ(law("2 1\n3 1\n"), law("3 0.5\n2 0.5\n"));
  EXPECT_NE(law("2 1\n3 1\n"), law("2 1\n3 1.001\n"));
}

TEST(Streams, IgnoreTheOtherModelsOfACall) {
  const std::string file = temporary_file("0 1\n1 2\n2 3\n3 4\n4 5\n0 5\n0 3\n") + "+degree";
  const std::string grown = "pa:n=40,m=2";
  EXPECT_EQ(graphs_of({std::nullopt, {file, "er:n=9,p=0.5", grown}, false}), graphs_of(grown));
  EXPECT_EQ(graphs_of({std::nullopt, {grown, file}, false}), graphs_of(file));
  EXPECT_EQ(graphs_of({cycle(9), {file}, false}), graphs_of(file));
}

}  // namespace
}  // namespace nullnet::test
