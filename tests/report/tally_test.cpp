#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

#include "nullnet/error.hpp"
#include "tests/report/made_up.hpp"

namespace nullnet::testing {
namespace {

Summary summary_of(const Statistic& column, Value observed, const std::vector<Value>& values) {
  Rows rows;
  rows.reserve(values.size());
  for (const Value value : values) rows.push_back({value});
  return summarise(outline_of({column}, {observed}), rows).ensembles[0].stats[0];
}

TEST(Tally, MatchesAWorkedExample) {
  const Summary s = summary_of(scalar("x", Element::count), 7, {2, 4, 4, undefined, 4, 5, 5, 7, 9});
  EXPECT_EQ(s.mean, 5);
  EXPECT_DOUBLE_EQ(s.sd, std::sqrt(32.0 / 7));
  EXPECT_DOUBLE_EQ(s.z, 2 / std::sqrt(32.0 / 7));
  EXPECT_DOUBLE_EQ(s.q025, 2.35);
  EXPECT_DOUBLE_EQ(s.median, 4.5);
  EXPECT_DOUBLE_EQ(s.q975, 8.65);
  EXPECT_EQ(s.min, 2);
  EXPECT_EQ(s.max, 9);
  EXPECT_EQ(s.undefined_samples, 1U);
  EXPECT_DOUBLE_EQ(s.p_upper, 3.0 / 9);
  EXPECT_DOUBLE_EQ(s.p_lower, 8.0 / 9);
  EXPECT_DOUBLE_EQ(s.p, 6.0 / 9);
  EXPECT_DOUBLE_EQ(s.ratio, 1.4);
  EXPECT_FALSE(s.unseen);
  EXPECT_EQ(std::accumulate(s.histogram.counts.begin(), s.histogram.counts.end(), 0U), 8U);
}

TEST(Tally, AOneMemberEnsembleHasNoZAndPOfOne) {
  // Rounding noise in a real statistic is not variation.
  const Summary s =
      summary_of(scalar("x", Element::real), 0.3, {0.1 + 0.2, 0.3, 0.3 * (1 - 1e-12)});
  EXPECT_EQ(s.sd, 0);
  EXPECT_TRUE(std::isnan(s.z));
  EXPECT_EQ(s.p_upper, 1);
  EXPECT_EQ(s.p_lower, 1);
  EXPECT_FALSE(s.unseen);
}

TEST(Tally, FlagsWhatNoSampleHas) {
  const Summary constant = summary_of(scalar("x", Element::count), 3, {0, 0, 0});
  EXPECT_TRUE(constant.unseen);
  EXPECT_TRUE(std::isnan(constant.z));
  EXPECT_EQ(constant.p_upper, 0.25);
  EXPECT_TRUE(summary_of(scalar("x", Element::count), 0, {1, 2}).unseen);
  EXPECT_TRUE(summary_of(scalar("x", Element::real), 1, {undefined, undefined}).unseen);
  const Summary unobserved = summary_of(scalar("x", Element::real), undefined, {1, 2});
  EXPECT_FALSE(unobserved.unseen);
  EXPECT_TRUE(std::isnan(unobserved.p_upper));
}

TEST(Tally, TellsApartCountsThatDoublesCannot) {
  const std::uint64_t huge = std::uint64_t{1} << 63;
  const Summary s = summary_of(scalar("x", Element::count), huge + 3, {huge, huge + 1, huge + 2});
  EXPECT_EQ(s.sd, 1);
  EXPECT_EQ(s.z, 2);
  EXPECT_EQ(s.p_upper, 0.25);
}

TEST(Tally, AgreesWithTwoPassesWhateverTheBatches) {
  std::mt19937_64 random(1);
  Rows rows(5000);
  for (auto& row : rows)
    row = {1e9 + static_cast<double>(random() % 1000) / 7, Value(random() % 9)};
  const Result outline =
      outline_of({scalar("a", Element::real), scalar("b", Element::count)}, {1e9, 4}, {"x", "y"});
  const Result whole = summarise(outline, rows, rows.size());
  for (const std::size_t batch : {1, 7, 4999}) {
    EXPECT_EQ(to_json(summarise(outline, rows, batch)), to_json(whole));
  }
  double excess = 0;
  double squares = 0;
  for (const auto& row : rows) excess += (row[0] - 1e9) / 5000;
  for (const auto& row : rows) squares += std::pow(row[0] - 1e9 - excess, 2);
  EXPECT_NEAR(whole.ensembles[1].stats[0].mean, 1e9 + excess, 1e-6);
  EXPECT_NEAR(whole.ensembles[1].stats[0].sd, std::sqrt(squares / 4999), 1e-9);
}

TEST(Tally, OnlyQuantilesStopAtTheFirstHundredThousand) {
  std::vector<Value> values(100'000, 0);
  values.resize(400'000, 4);
  const Summary s = summary_of(scalar("x", Element::count), 4, values);
  EXPECT_EQ(s.q975, 0);
  EXPECT_EQ(s.mean, 3);
  EXPECT_EQ(s.max, 4);
  EXPECT_DOUBLE_EQ(s.p_upper, 300'001.0 / 400'001);
}

TEST(Tally, AnOutlierDoesNotSquashTheHistogram) {
  std::vector<Value> values{1'000'000'000};
  for (int i = 0; i < 999; ++i) values.emplace_back(i % 4);
  const Histogram histogram = summary_of(scalar("x", Element::count), 2, values).histogram;
  EXPECT_EQ(histogram.low, -0.5);
  EXPECT_EQ(histogram.bin_width, 1);
  EXPECT_EQ(histogram.counts[1], 250U);
  EXPECT_EQ(histogram.counts.back(), 1U);
}

TEST(Tally, RefusesAForeignBatch) {
  const Result outline = outline_of({scalar("x", Element::count)}, {});
  Tally tally(outline);
  EXPECT_THROW(tally.add({1, 0, 1, outline.columns.arrays(1)}), InputError);
  EXPECT_THROW(tally.add({0, 0, 2, outline.columns.arrays(1)}), InputError);
}

// Each varying column takes the values 1 to `samples` once; the last two are always 0.
Result motif_study(Significance rule, const std::vector<Value>& observed, int samples) {
  Rows rows;
  for (int i = 1; i <= samples; ++i) {
    rows.emplace_back(observed.size() - 2, i).resize(observed.size(), 0);
  }
  return summarise(outline_of({classes("m", numbered(observed.size()), rule)}, observed), rows);
}

TEST(Inference, AdjustsByBenjaminiHochberg) {
  const Ensemble ensemble =
      motif_study(Significance::z, {200, 99, 98, 80, 50, 0, 0}, 99).ensembles[0];
  // The p-values are 0.02, 0.04, 0.06, 0.42 and 1; the empty classes are no tests.
  const double expected[] = {0.1, 0.1, 0.1, 0.525, 1, 1, 1};
  for (int c = 0; c < 7; ++c) EXPECT_NEAR(ensemble.stats[c].p_adjusted, expected[c], 1e-12) << c;
  ASSERT_EQ(ensemble.families.size(), 1U);
  EXPECT_EQ(ensemble.families[0].tests, 5U);
  EXPECT_EQ(ensemble.families[0].samples_needed, 199U);
  ASSERT_EQ(ensemble.notes.size(), 1U);
  EXPECT_NE(ensemble.notes[0].find("199 samples"), std::string::npos);

  const Ensemble enough =
      motif_study(Significance::z, {200, 99, 98, 80, 50, 0, 0}, 199).ensembles[0];
  EXPECT_LE(enough.stats[0].p_adjusted, 0.05);
  EXPECT_TRUE(enough.notes.empty());
}

TEST(Inference, SignificanceProfilesHaveUnitLength) {
  const auto triads = motif_study(Significance::z, {5, 6, 0, 9}, 3).ensembles[0].stats;
  EXPECT_DOUBLE_EQ(triads[0].significance, 0.6);
  EXPECT_DOUBLE_EQ(triads[1].significance, 0.8);
  EXPECT_EQ(triads[2].significance, 0);
  EXPECT_TRUE(std::isnan(triads[3].significance));

  const auto tetrads = motif_study(Significance::abundance, {10, 0, 0, 4}, 3).ensembles[0].stats;
  const double length = std::sqrt(0.25 + 1.0 / 9 + 0.25);
  EXPECT_DOUBLE_EQ(tetrads[0].significance, 0.5 / length);
  EXPECT_DOUBLE_EQ(tetrads[1].significance, -1 / (3 * length));
  EXPECT_EQ(tetrads[2].significance, 0);
  EXPECT_DOUBLE_EQ(tetrads[3].significance, 0.5 / length);

  const Rows rows{{1}, {2}, {3}};
  const Result lone =
      summarise(outline_of({classes("m", numbered(1), Significance::abundance)}, {10}), rows);
  EXPECT_TRUE(std::isnan(lone.ensembles[0].stats[0].significance));
}

TEST(Inference, GivesTheMeanDegreeAndTheDisconnectedShare) {
  const std::vector<Statistic> statistics{
      {.name = "far", .group = "far", .needs_connection = true},
      {.name = "parts",
       .group = "parts",
       .element = Element::count,
       .headline = Headline::disconnected_share},
      {.name = "k", .group = "k", .headline = Headline::mean_degree}};
  const Rows rows{{2, 1, 3}, {2, 1, 3}, {2, 1, 5}, {2, 3, 5}};
  Result outline = outline_of(statistics, {3, 1, 4});
  outline.ensembles[0].connected_model = "joint+connected";
  const Ensemble ensemble = summarise(outline, rows).ensembles[0];
  EXPECT_EQ(ensemble.mean_degree, 4);
  EXPECT_EQ(ensemble.disconnected_share, 0.25);
  ASSERT_EQ(ensemble.notes.size(), 1U);
  EXPECT_NE(ensemble.notes[0].find("joint+connected"), std::string::npos);
  EXPECT_TRUE(summarise(outline_of(statistics, {3, 2, 4}), rows).ensembles[0].notes.empty());
}

TEST(Inference, AQuotientIsRelativeToTheMeansAndHasItsOwnTest) {
  const std::vector<Statistic> statistics{
      scalar("c", Element::real),
      scalar("l", Element::real),
      {.name = "s", .group = "s", .headline = Headline::small_world, .quotient_of = {"c", "l"}}};
  const Result result =
      summarise(outline_of(statistics, {0.6, 3, undefined}), {{0.05, 2}, {0.1, 2}, {0.15, 2}});
  const Summary& sigma = result.ensembles[0].stats[2];
  EXPECT_DOUBLE_EQ(result.ensembles[0].small_world, 4);
  EXPECT_DOUBLE_EQ(result.observed[2], 4);
  EXPECT_DOUBLE_EQ(sigma.mean, 1);
  EXPECT_DOUBLE_EQ(sigma.sd, 0.5);
  EXPECT_DOUBLE_EQ(sigma.z, 6);
  EXPECT_EQ(sigma.p_upper, 0.25);
}

}  // namespace
}  // namespace nullnet::testing
