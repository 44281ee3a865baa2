// Each rewiring step against the full enumeration of what it claims to be uniform over.
#include "tests/models/uniformity.hpp"

#include <cmath>

namespace nullnet::test {
namespace {

TEST(Degree, SixCycle) { EXPECT_EQ(expect_uniform(cycle(6), "degree"), 70U); }

TEST(Degree, TheTestFailsAChainThatCountsOnlyAcceptedSwitches) {
  std::mt19937_64 random(1);
  const Network start = cycle(6);
  Counts counts;
  for (int sample = 0; sample < 10000; ++sample) {
    Graph graph = start.graph;
    for (int accepted = 0; accepted < 30;) accepted += try_switch(graph, random);
    std::ranges::sort(graph.edges);
    ++counts[graph.edges];
  }
  EXPECT_GT(misfit(uniform_law(start, "degree"), counts), misfit_limit);
}

TEST(Degree, IsNotPeriodic) {
  // Three edges, so an odd number of sweeps is an odd number of attempts.
  for (const u32 sweeps : {40U, 41U}) {
    EXPECT_EQ(expect_uniform(path(4), "degree", sweeps), 2U);
    EXPECT_EQ(expect_uniform(directed({{0, 1}, {2, 3}, {4, 5}}), "degree", sweeps), 6U);
  }
}

TEST(Degree, ReversesDirectedCycles) {
  EXPECT_EQ(expect_uniform(directed({{0, 1}, {1, 2}, {2, 0}}), "degree"), 2U);
  EXPECT_EQ(expect_uniform(directed({{0, 1}, {1, 2}, {2, 0}}), "mutual"), 2U);
  EXPECT_EQ(expect_uniform(directed({{0, 1}, {1, 2}, {2, 0}, {3, 0}, {3, 1}, {3, 2}}), "degree"),
            2U);
}

TEST(Degree, MutualPairs) {
  const Network pairs = directed({{0, 1}, {1, 0}, {2, 3}, {3, 2}});
  EXPECT_EQ(expect_uniform(pairs, "degree"), 9U);
  EXPECT_EQ(expect_uniform(pairs, "mutual"), 3U);
}

TEST(Degree, Bipartite) {
  EXPECT_EQ(expect_uniform(bipartite(3, {{0, 3}, {1, 4}, {1, 5}, {2, 4}}), "degree"), 5U);
}

const Network near_tree = undirected({{0, 1}, {0, 2}, {0, 3}, {1, 4}, {1, 5}, {2, 6}});

TEST(Degree, UnevenDegrees) { EXPECT_EQ(expect_uniform(near_tree, "degree"), 42U); }

TEST(Connected, Trees) {
  EXPECT_EQ(expect_uniform(near_tree, "connected"), 30U);
  EXPECT_EQ(expect_uniform(path(7), "connected"), 120U);
}

TEST(Connected, NearTrees) {
  EXPECT_EQ(expect_uniform(cycle(6), "connected"), 60U);
  expect_uniform(undirected({{0, 1}, {1, 2}, {2, 0}, {0, 3}, {3, 4}, {1, 5}, {5, 6}}), "connected");
  expect_uniform(undirected({{0, 1}, {1, 2}, {2, 0}, {0, 3}, {0, 4}, {1, 5}, {2, 6}, {6, 7}}),
                 "connected");
}

TEST(Connected, ByWindows) {
  // Two leaves among 18 stubs are few enough for windows, and one graph in 11 falls apart.
  const Network start =
      undirected({{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 4}, {3, 4}, {4, 5}, {0, 6}});
  EXPECT_LT(expect_uniform(start, "connected"), uniform_law(start, "degree").size());
}

TEST(Connected, ByWindowsWithoutTrees) {
  // With these degrees a triangle, or a mutual pair, can split off, which only the window undoes.
  const Edges leaves{{0, 1}, {0, 2}, {3, 0}, {4, 0}};
  Edges edges{{0, 5}, {5, 6}, {6, 0}, {0, 7}, {7, 8}, {8, 9}, {9, 10}, {10, 5}};
  Edges arcs{{0, 5}, {5, 6}, {6, 0}, {0, 7}, {7, 8}, {8, 0}};
  edges.insert(edges.end(), leaves.begin(), leaves.end());
  arcs.insert(arcs.end(), leaves.begin(), leaves.end());
  for (const auto& [start, size] : {std::pair{undirected(edges), 10640U}, {directed(arcs), 252U}}) {
    ASSERT_TRUE(reference::connectivity_tests_for(start.graph, start.graph.nodes).no_trees);
    EXPECT_EQ(expect_uniform(start, "connected"), size);
  }
}

TEST(Connected, TheTestFailsAChainThatStopsAtTheFirstConnectedGraph) {
  const Law law = uniform_law(near_tree, "connected");
  EXPECT_GT(misfit(law, first_wanted(near_tree, law, 200 * law.size())), misfit_limit);
}

TEST(Connected, DirectedRingsAndPaths) {
  // No single switch leaves them in one piece.
  EXPECT_EQ(expect_uniform(directed({{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 0}}), "connected"),
            120U);
  EXPECT_EQ(expect_uniform(directed({{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}}), "connected"), 24U);
}

/// Under `mutual`, it has no room for a single switch.
const Network all_pairs_linked =
    directed({{0, 1}, {1, 0}, {2, 3}, {3, 2}, {0, 2}, {2, 1}, {1, 3}, {3, 0}});

TEST(Mutual, DetoursCloseAGapThatSwitchesLeave) {
  EXPECT_EQ(expect_uniform(all_pairs_linked, "mutual"), 6U);
}

TEST(Triads, ExcursionsLeaveTheLawUniform) {
  // Most graphs with these degrees have other triangles, so that excursions stray.
  const Network start =
      directed({{0, 2}, {0, 3}, {0, 5}, {1, 4}, {1, 5}, {2, 1}, {2, 6}, {4, 0}, {4, 6}, {6, 0}});
  const Law law = uniform_law(start, "triads");
  ASSERT_LT(2 * law.size(), uniform_law(start, "mutual").size());
  expect_uniform(start, "triads", 16, 100);
  EXPECT_GT(misfit(law, first_wanted(start, law, 16000)), misfit_limit);
}

struct Step {
  std::string model;
  Kind kind;
};

void PrintTo(const Step& step, std::ostream* out) {
  *out << step.model << " " << name_of(step.kind);
}

class RandomStarts : public testing::TestWithParam<Step> {};

TEST_P(RandomStarts, AreUniformWithThePilotsSweeps) {
  const Step& step = GetParam();
  const std::vector<std::string> terms = split_terms(step.model);
  const bool combined = terms.size() > 1;
  const u32 nodes =
      step.kind == Kind::directed ? 5 + combined : (step.kind == Kind::bipartite ? 9 : 7);
  int tested = 0;
  for (u64 seed = 0; tested < (combined ? 1 : 6); ++seed) {
    ASSERT_LT(seed, 5000U) << "no start graph tells these steps apart";
    const double density = (combined ? 0.2 : 0.3) + 0.1 * static_cast<double>(seed % 3);
    const Network start = random_network(step.kind, nodes, density, seed);
    if (!connected(start.graph)) continue;
    // A combination is tested only where neither its first step nor its last is all that matters.
    const std::size_t size = uniform_law(start, step.model).size();
    const auto says_it_all = [&](const std::string& term) {
      return combined && uniform_law(start, term).size() == size;
    };
    if (size < 2 || says_it_all(terms.front()) || says_it_all(terms.back())) continue;
    SCOPED_TRACE(seed);
    expect_uniform(start, step.model, {}, 40);
    ++tested;
  }
}

std::vector<Step> steps() {
  std::vector<Step> all;
  for (const char* model :
       {"mutual", "triads", "mutual+connected", "mutual+joint", "blocks+mutual", "connected+triads",
        "triads+joint", "triads+blocks", "mutual+joint+blocks+connected"}) {
    all.push_back({model, Kind::directed});
  }
  for (Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) {
    for (const char* model : {"degree", "connected", "joint", "blocks", "joint+connected",
                              "connected+blocks", "joint+blocks", "blocks+halves"}) {
      all.push_back({model, kind});
    }
  }
  return all;
}

INSTANTIATE_TEST_SUITE_P(, RandomStarts, testing::ValuesIn(steps()), [](const auto& info) {
  std::string name = info.param.model + "_" + name_of(info.param.kind);
  std::ranges::replace(name, '+', '_');
  return name;
});

double degree_product(const Graph& graph) {
  double sum = 0;
  for (u64 pair : degree_pairs(graph)) sum += static_cast<double>((pair >> 32) * u32(pair));
  return sum;
}

TEST(Bias, FollowsTheBoltzmannLaw) {
  const Network start =
      undirected({{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 5}, {2, 6}, {3, 4}, {5, 6}});
  const auto triangles = [](const Graph& graph) {
    return double(reference::Triangles(graph).count);
  };
  const auto profile_distance = [&](const Graph& graph) {
    // Cells off the diagonal appear twice, and those on it count each edge twice.
    const auto here = reference::correlation_profile(graph, {1, 3});
    const auto there = reference::correlation_profile(start.graph, {1, 3});
    double distance = 0;
    for (u32 i = 0; i < 4; ++i) distance += std::abs(double(here[i]) - double(there[i])) / 2;
    return distance;
  };
  const std::vector<std::pair<std::string, std::function<double(const Graph&)>>> energies{
      {"triangles=max", [&](const Graph& g) { return -triangles(g); }},
      {"triangles=min", triangles},
      {"triangles=1", [&](const Graph& g) { return std::abs(triangles(g) - 1); }},
      {"assortativity=max", [](const Graph& g) { return -degree_product(g); }},
      {"assortativity=" + std::to_string(double(reference::assortativity(start.graph))),
       [&](const Graph& g) { return std::abs(degree_product(g) - degree_product(start.graph)); }},
      {"profile=1", profile_distance}};
  Options options = seeded(5);
  options.samples = 10000;
  for (const auto& [target, energy] : energies) {
    const Counts counts = count_samples(start, "bias:beta=0.5," + target, options);
    const auto law_at = [&, &energy = energy](double beta) {
      Law law;
      for (const Graph& graph : realisations(start.graph))
        law[graph.edges] = std::exp(-beta * energy(graph));
      return law;
    };
    EXPECT_LT(misfit(law_at(0.5), counts), misfit_limit) << target;
    EXPECT_GT(misfit(law_at(1), counts), misfit_limit) << target;
  }
}

TEST(Bias, WeighsTheReversalOfACycleLikeAnyMove) {
  // The nodes of 0>1>2>0 differ in their degrees, so reversing it changes the energy.
  const Network start = directed({{0, 1}, {1, 2}, {2, 0}, {0, 3}, {4, 1}});
  Law law;
  for (const Graph& graph : realisations(start.graph))
    law[graph.edges] = std::exp(degree_product(graph));
  Options options = seeded(5);
  options.samples = 4000;
  options.sweeps = 100;
  EXPECT_LT(misfit(law, count_samples(start, "bias:assortativity=max,beta=1", options)),
            misfit_limit);
}

TEST(Acceptance, IsTheShareOfSwitches) {
  const auto report = [](const Network& start) {
    Options options = seeded(1);
    options.samples = 1;
    return for_samples(start, "mutual", options, [](const Graph&) {}).mixing.at(0);
  };
  // Of the 9 pairs of heads, 6 can always be switched.
  EXPECT_NEAR(report(directed({{0, 1}, {2, 3}, {4, 5}})).acceptance, 2.0 / 3, 0.08);
  const Mixing by_detours = report(all_pairs_linked);
  EXPECT_EQ(by_detours.acceptance, 0);
  EXPECT_FALSE(by_detours.frozen);
}

TEST(OneMember, IsRecognisedExactlyWhenEnumerationFindsOneGraph) {
  int rigid = 0;
  for (u64 seed = 0; seed < 300; ++seed) {
    const Network start = random_network(static_cast<Kind>(seed % 3), 3 + seed % 4,
                                         0.2 + 0.15 * double(seed % 5), seed);
    Options options = seeded(1);
    options.samples = 1;
    const Ensemble ensemble = for_samples(start, "degree", options, [](const Graph&) {});
    const bool alone = realisations(start.graph).size() == 1;
    rigid += alone;
    EXPECT_EQ(ensemble.mixing[0].sweeps == 0, alone) << seed;
    EXPECT_EQ(ensemble.mixing[0].frozen, alone) << seed;
    EXPECT_EQ(ensemble.notes.size(), alone ? 1U : 0U) << seed;
  }
  EXPECT_GT(rigid, 50);
  EXPECT_LT(rigid, 250);
}

}  // namespace
}  // namespace nullnet::test
