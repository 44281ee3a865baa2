// Impossible requests fail before any sampling, and say why and what to do.
#include <gtest/gtest.h>

#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

testing::AssertionResult says(const std::string& message, const std::string& part) {
  if (message.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << message << "' lacks '" << part << "'";
}

TEST(Refusals, OfGenerators) {
  const auto degrees = [](const char* text) { return "degrees:file=" + temporary_file(text); };
  const auto law = [](const char* text) { return "me:n=7,p=" + temporary_file(text); };
  for (const auto& [model, part] : std::vector<std::pair<std::string, std::string>>{
           {"sf:n=100,gama=3,m=2", "did you mean 'gamma'"},
           {"yul:n=100", "did you mean 'yule'"},
           {"pa:n=10,m=2+dehb", "did you mean 'dehub'"},
           {"pa:n=10,m=2+", "is not a step"},
           {"pa:n=10,m=2+er:n=5,p=0.1", "has to come first"},
           {"degree", "pass a network"},
           {"pa:m=3", "n is missing"},
           {"pa:n=3,m=3", "m must be below n"},
           {"sf:n=3,gamma=3,m=3", "m must be below"},
           {"pa:n=10.5,m=3", "whole number"},
           {"pa:n=ten,m=3", "not 'ten'"},
           {"pa:n=10,n=20,m=3", "twice"},
           {"pa:n=1e12,m=3", "n must be a number from 1"},
           {"er:n=1e6,p=0.5", "the limit is"},
           {"er:n=10,p=-0.1", "from 0 to 1"},
           {"er:n=10,edges=46", "room for only 45"},
           {"er:n=10", "either p or edges"},
           {"ws:n=10,k=3,p=0", "even"},
           {"sf:n=1000,gamma=3,m=1", "force=1"},
           {"sf:n=7,gamma=3,m=3,kmax=3", "no sequence"},
           {"er:n=30,edges=10+connected", "disconnected"},
           {"pa:n=10,m=2+mutual", "Kind::directed"},
           {"price:n=10,m=2+dehub", "Kind::undirected"},
           {"pa:n=10,m=2+bias", "give one of"},
           {degrees("3\n3\n1\n1\n"), "not graphical"},
           {degrees("1\n1\n1\n"), "odd"},
           {degrees("1\n1\n1\n1\n") + "+connected", "no connected realisation"},
           {degrees("2\n2\nx\n"), "line 3"},
           {degrees(""), ".txt"},
           {law("2 0.5\n3 -0.1\n"), "line 2: the probability"},
           {law("2 0\n3 0\n"), "all zero"},
           {law("9 1\n"), "no weight"},
           {"me:n=7,p=no-such-file", "no-such-file"}}) {
    EXPECT_TRUE(says(refusal(std::nullopt, model), part)) << model;
  }
  EXPECT_EQ(refusal(std::nullopt, "pa:n=1e+3, m=3 + degree"), "accepted");
}

TEST(Refusals, OfNullModels) {
  EXPECT_TRUE(says(refusal(undirected({{0, 1}, {2, 3}}), "connected"), "largest_component"));
  EXPECT_TRUE(says(refusal(directed({{0, 1}, {1, 2}}), "sf"), "Kind::undirected"));
  EXPECT_TRUE(says(refusal(cycle(5), "price:n=9,m=1"), "the network is undirected"));
  EXPECT_TRUE(
      says(refusal(cycle(3), "blocks:file=" + temporary_file("0 a\n1 a\n")), "has no group"));
  Network unsorted = cycle(4);
  std::swap(unsorted.graph.edges[0], unsorted.graph.edges[1]);
  EXPECT_TRUE(says(refusal(unsorted, "degree"), "make_network"));
}

TEST(Refusals, OfStatistics) {
  const auto of = [](const Network& network, const char* model, const char* name) {
    return refusal(network, model, seeded(1, {name}));
  };
  EXPECT_TRUE(says(of(cycle(6), "degree", "triangels"), "did you mean 'triangles'"));
  EXPECT_TRUE(says(of(cycle(6), "degree", "motif4.clicke"), "did you mean 'motif4.clique'"));
  EXPECT_TRUE(says(of(cycle(6), "degree", "triads"), "Kind::directed"));
  EXPECT_TRUE(says(of(cycle(6), "pa", "node.betweenness"), "own nodes"));
  EXPECT_TRUE(says(of(bipartite(1, {{0, 1}}), "degree", "clustering"), "motif4.cycle"));
  EXPECT_TRUE(says(refusal(std::nullopt, "pa:n=9,m=2", seeded(1, {"small_world"})), "compare"));
}

}  // namespace
}  // namespace nullnet::test
