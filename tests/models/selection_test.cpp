// Which statistics a list of names gives, and those whose answer depends on the kind of network.
#include <gmock/gmock.h>

#include <cmath>

#include "nullnet/error.hpp"
#include "nullnet/report.hpp"
#include "nullnet/run.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> columns_for(const Network& network, const std::vector<std::string>& stats,
                                     const std::vector<std::string>& models = {}) {
  const Study study({network, models, true}, seeded(1, stats));
  std::vector<std::string> names(study.outline().columns.size());
  for (std::size_t c = 0; c < names.size(); ++c) names[c] = study.outline().columns[c].name;
  return names;
}

/// Left degrees 3, 2, 1 and right degrees 3, 2, 1, 0, fully nested.
Network nested() { return bipartite(3, {{0, 3}, {0, 4}, {0, 5}, {1, 3}, {1, 4}, {2, 3}}, 7); }

TEST(Names, KeepTheirOrderAndTheirParametersAsTyped) {
  EXPECT_THAT(columns_for(nested(), {"motif4.cycle", "edges", "motif4.dense", "knn.2:side=right",
                                     "knn.2", "edges"}),
              ElementsAre("motif4.cycle", "edges", "motif4.dense", "knn.2:side=right", "knn.2"));
  EXPECT_THAT(columns_for(cycle(9), {"robustness:orders=02"}),
              testing::IsSupersetOf({"robustness.degree", "robustness.random:orders=02",
                                     "robustness.random_curve.5:orders=02"}));
}

TEST(Names, WithBadParametersAreRefused) {
  const auto error = [](const std::vector<std::string>& stats) {
    return refusal(cycle(9), "degree", seeded(1, stats));
  };
  EXPECT_THAT(error({"triangles:k=3"}), HasSubstr("takes no parameters"));
  EXPECT_THAT(error({"robustness.random:order=3"}), HasSubstr("orders"));
  // A list is cut at the commas between parameters too.
  EXPECT_THAT(error({"robustness.random:orders=3", "orders=4"}), HasSubstr("given twice"));
  EXPECT_THAT(error({"knn:side=right"}), HasSubstr("only a bipartite network has sides"));
  EXPECT_THAT(error({"degree.maxx"}), HasSubstr("degree.max"));
}

TEST(Names, BringWhatIsNeededToJudgeThem) {
  EXPECT_THAT(columns_for(cycle(9), {"small_world"}, {"degree"}),
              ElementsAre("small_world", "clustering", "path_length", "components"));
  EXPECT_THAT(columns_for(cycle(9), {}, {"degree"}), Contains("small_world"));
  EXPECT_THAT(columns_for(cycle(9), {}), Not(Contains("small_world")));
  EXPECT_THAT(columns_for(cycle(9), {"path_length"}), Not(Contains("reachable")));
  EXPECT_THAT(columns_for(nested(), {"path_length"}), Contains("reachable"));
  EXPECT_EQ(measured(directed({{0, 1}, {1, 2}}), {"path_length"}).at("reachable"), 0.5);
}

TEST(Names, TheDefaultSaysWhatItLeavesOut) {
  EXPECT_THAT(to_notes(measure(path(110'000), seeded(1, {}))), HasSubstr("leave out diameter"));
  EXPECT_THAT(to_notes(measure(path(9), seeded(1, {}))), Not(HasSubstr("leave out")));
}

TEST(Bipartite, StatisticsPairLeftDegreesWithRightOnes) {
  for (const Backend backend : {Backend::cpu, Backend::reference}) {
    // Two complete blocks, 1 by 4 and 2 by 6: pooled, the unequal sides would give a negative r.
    Edges edges;
    for (u32 v = 3; v < 7; ++v) edges.push_back({0, v});
    for (u32 v = 7; v < 13; ++v) edges.insert(edges.end(), {{1, v}, {2, v}});
    auto found = measured(bipartite(3, edges),
                          {"assortativity", "profile", "knn", "knn:side=right"}, backend);
    EXPECT_DOUBLE_EQ(found.at("assortativity"), 1);
    EXPECT_EQ(found.at("profile.3_1"), 16);
    EXPECT_EQ(found.at("profile.1_3"), 0);
    EXPECT_EQ(found.at("knn.6"), 2);
    EXPECT_EQ(found.at("knn.2:side=right"), 6);
    EXPECT_FALSE(found.contains("knn.2"));

    found = measured(nested(), {"rich_club"}, backend);
    EXPECT_EQ(found.at("rich_club.1"), 1);
    EXPECT_EQ(found.at("rich_club.2"), 1);
  }
}

TEST(Robustness, ToRandomFailureHardlyDependsOnTheSeed) {
  const auto spread = [](const std::string& name) {
    std::vector<double> values;
    for (u64 seed = 0; seed < 10; ++seed)
      values.push_back(measure(star(20), seeded(seed, {name})).observed[0]);
    const auto [low, high] = std::ranges::minmax(values);
    // After k removals the hub is still there in (n - k) / n of the orders.
    double exact = 0;
    for (int k = 1; k < 21; ++k) exact += ((21 - k) * (21 - k) + k) / std::pow(21.0, 3);
    return std::max(high - exact, exact - low);
  };
  EXPECT_LT(spread("robustness.random"), 0.002);
  EXPECT_GT(spread("robustness.random:orders=1"), 0.05);
}

TEST(Drift, WithholdsTheTestsOfAChainThatIsTooShort) {
  Options options = seeded(1, {"triangles", "edges"});
  options.samples = 200;
  options.sweeps = 1;
  Edges ring;
  for (u32 v = 0; v < 300; ++v)
    ring.insert(ring.end(), {{v, (v + 1) % 300}, {v, (v + 2) % 300}, {v, (v + 3) % 300}});
  // The pairs in the clique can hardly move.
  for (u32 u = 0; u < 60; ++u) {
    for (u32 v = 0; v < u; ++v) ring.push_back({u, v});
  }
  const Ensemble hasty = compare(undirected(ring), {"degree"}, options).ensembles[0];
  ASSERT_EQ(hasty.drifts.size(), 1U);
  EXPECT_GT(hasty.drifts[0].from, hasty.drifts[0].to);
  EXPECT_NEAR(hasty.drifts[0].from, hasty.stats[0].mean, hasty.stats[0].sd);
  EXPECT_TRUE(std::isnan(hasty.stats[0].z) && std::isnan(hasty.stats[0].p));
  EXPECT_EQ(hasty.stats[1].p, 1);

  options.sweeps.reset();
  const Ensemble mixed = compare(undirected(ring), {"degree"}, options).ensembles[0];
  EXPECT_TRUE(mixed.drifts.empty());
  EXPECT_GT(mixed.stats[0].z, 0);
}

}  // namespace
}  // namespace nullnet::test
