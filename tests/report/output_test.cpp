#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "host/report/stored.hpp"
#include "host/report/text.hpp"
#include "tests/report/made_up.hpp"

namespace nullnet::testing {
namespace {

using nlohmann::json;

::testing::AssertionResult in_order(const std::string& text,
                                    const std::vector<std::string>& parts) {
  std::size_t position = 0;
  for (const std::string& part : parts) {
    position = text.find(part, position);
    if (position == std::string::npos) {
      return ::testing::AssertionFailure() << "no '" << part << "' in its place in\n" << text;
    }
  }
  return ::testing::AssertionSuccess();
}

Result small_comparison() {
  Result outline =
      outline_of({scalar("triangles", Element::count), scalar("assortativity", Element::real)},
                 {18446744073709551615U, undefined}, {"er:n=3,p=1+degree"});
  outline.ensembles[0].mixing = {{"connected", 5, 0.1, 0.9, false, false, {}},
                                 {"degree", 20, 0.73, 0.1, true, false, {{1, 0.5, 8, 2}}}};
  return summarise(outline, {{1, 0.5}, {2, undefined}, {3, 0.25}});
}

TEST(Json, KeepsItsNamesAndExactIntegers) {
  const json report = json::parse(to_json(small_comparison()));
  EXPECT_EQ(report["network"]["edges"], 2);
  EXPECT_EQ(report["network"]["directed"], false);
  EXPECT_EQ(report["network"]["self_loops_dropped"], 1);
  EXPECT_EQ(report["observed"]["triangles"].dump(), "18446744073709551615");
  EXPECT_TRUE(report["observed"].at("assortativity").is_null());
  const json& ensemble = report["ensembles"][0];
  EXPECT_EQ(ensemble["seed"].dump(), "18446744073709551615");
  EXPECT_EQ(ensemble["samples"], 3);
  EXPECT_EQ(ensemble["sweeps"], 20);
  EXPECT_EQ(ensemble["mixing"]["acceptance"], 0.73);
  EXPECT_EQ(ensemble["mixing"]["mixed"], true);
  EXPECT_EQ(ensemble["chains"][1]["trace"][0]["overlap"], 0.5);
  EXPECT_EQ(ensemble["stats"]["triangles"]["median"].dump(), "2");
  EXPECT_EQ(ensemble["stats"]["triangles"]["p_upper"], 0.25);
  EXPECT_EQ(ensemble["stats"]["assortativity"]["undefined"], 1);
  EXPECT_TRUE(ensemble["stats"]["assortativity"].at("z").is_null());
}

TEST(Json, HasOnlyThePartsThatWereAskedFor) {
  const json measured =
      json::parse(to_json(outline_of({scalar("edges", Element::count)}, {2}, {})));
  EXPECT_FALSE(measured.contains("ensembles"));
  const json sampled = json::parse(to_json(summarise(outline_of({}, {}), {{}, {}})));
  EXPECT_FALSE(sampled.contains("observed"));
  EXPECT_EQ(sampled["ensembles"][0]["samples"], 2);
  EXPECT_TRUE(sampled["ensembles"][0].at("mixing").is_null());
  EXPECT_EQ(sampled["ensembles"][0]["stats"], json::object());
}

TEST(Csv, QuotesModelsAndLeavesUndefinedValuesEmpty) {
  EXPECT_TRUE(in_order(to_csv(small_comparison()),
                       {"model,statistic,observed,mean,sd,min,q025,median,q975,max,undefined,z,",
                        "\n\"er:n=3,p=1+degree\",triangles,18446744073709551615,2,1,1,1.05,2,",
                        "\n\"er:n=3,p=1+degree\",assortativity,,0.375,"}));
  EXPECT_EQ(to_csv(outline_of({scalar("x", Element::real)}, {0.1}, {})),
            "statistic,observed\nx,0.1\n");
}

TEST(Table, SaysHowTheChainsDid) {
  Result result = small_comparison();
  result.ensembles[0].mixing.push_back({"joint", 1, 0, 1, false, true, {}});
  EXPECT_TRUE(in_order(to_table(result), {"1 self-loop dropped", "18446744073709551615",
                                          "NOT MIXED", "degree chain mixed", "FROZEN"}));
  EXPECT_TRUE(to_table(result).starts_with(to_notes(result)));
}

TEST(Table, RanksMotifsAndFoldsEmptyClasses) {
  const Result outline =
      outline_of({classes("triads", {{"021D"}, {"030C"}, {"030T", "feed-forward loop"}, {"300"}},
                          Significance::z)},
                 {2, 0, 40, 1});
  EXPECT_TRUE(in_order(
      to_table(summarise(outline, {{1, 0, 6, 0}, {4, 0, 8, 0}})),
      {"\n300 ", "unseen!", "\n030T feed-forward loop", "\n021D ", "Never occurring: 030C."}));
}

TEST(Table, MarksTheObservedValue) {
  const Histogram histogram{0, 1, {0, 8, 4, 1}};
  EXPECT_EQ(report::histogram_text(histogram, 2.2), " █|▄▁" + std::string(12, ' '));
  EXPECT_EQ(report::histogram_text(histogram, -3), "< █▄▁" + std::string(12, ' '));
  EXPECT_EQ(report::histogram_text(histogram, 99), " █▄▁" + std::string(12, ' ') + ">");
}

TEST(Reports, GiveADriftingColumnNoTest) {
  Result outline = outline_of({classes("m", numbered(6), Significance::z)}, {9, 9, 9, 9, 9, 9});
  outline.ensembles[0].drifts = {{1, 2781, 4012}};
  outline.ensembles[0].drift_sweeps = 128;
  const Result result = summarise(outline, {{1, 1, 1, 1, 1, 1}, {2, 2, 2, 2, 2, 2}});
  const json stats = json::parse(to_json(result))["ensembles"][0]["stats"];
  for (const char* field : {"z", "p", "p_upper", "p_lower", "p_adjusted", "significance"}) {
    EXPECT_TRUE(stats["m.1"].at(field).is_null()) << field;
    EXPECT_TRUE(stats["m.0"].at(field).is_number()) << field;
  }
  EXPECT_EQ(stats["m.1"]["drift"],
            (json{{"from", 2781}, {"to", 4012}, {"sweeps", 128}, {"seen", true}}));
  EXPECT_TRUE(in_order(to_csv(result),
                       {"unseen,drift_from,drift_to\n", "m.1,", ",0,,,,,,6,,0,2781,4012\n"}));
  EXPECT_TRUE(
      in_order(to_table(result), {"unmixed", "(drifts from 2,781 to 4,012)", "No z and no p"}));
}

TEST(Reports, SayWhyAValueIsUndefined) {
  const Result result = outline_of(
      {{.name = "r", .group = "r", .undefined_when = "nothing varies"}}, {undefined}, {});
  const std::string note = "r is undefined for the network, because nothing varies.";
  EXPECT_TRUE(in_order(to_table(result), {note}));
  EXPECT_TRUE(in_order(to_notes(result), {note}));
  EXPECT_EQ(json::parse(to_json(result))["notes"], json::array({note}));
}

TEST(Table, ShowsNoControlCharacterOfALabel) {
  Statistic of_nodes{.name = "n", .group = "n", .axis = Axis::nodes};
  of_nodes.nodes = std::make_shared<std::vector<std::string>>(1, "a\x1b[2J\u009b\u202e");
  EXPECT_TRUE(in_order(to_table(outline_of({of_nodes}, {1.0}, {})), {"a\\u001b[2J\\u009b\\u202e"}));
}

/// A statistic on each axis that has columns.
std::vector<Statistic> every_axis() {
  std::vector<Key> motifs = numbered(60);
  auto labels = std::make_shared<std::vector<std::string>>();
  for (std::uint32_t k = 0; k < 60; ++k) {
    motifs[k].label = k % 9 == 0 ? "a motif's plain name" : "";
    motifs[k].motif = {4, 0x7BDE & k * 1000, true};
    labels->push_back(std::string(k, 'x') + "é\n");
  }
  return {scalar("triangles", Element::count),
          scalar("attack.betweenness_static", Element::real),
          classes("motifs", motifs, Significance::abundance),
          {.name = "curve",
           .group = "curve",
           .axis = Axis::bins,
           .keys = numbered(60),
           .as_ratio = true},
          {.name = "node.x", .group = "node.x", .axis = Axis::nodes, .nodes = labels},
          {.name = "grid",
           .group = "grid",
           .element = Element::count,
           .axis = Axis::grid,
           .keys = numbered(8),
           .column_keys = numbered(8)}};
}

TEST(Table, FitsThePageAndIsTheSameOnceStored) {
  std::mt19937_64 random(2);
  for (std::uint64_t trial = 0; trial < 60; trial += 3) {
    const std::vector<std::string> models(trial % 7, "sf:n=1000,gamma=2.5,m=3+hubify:strength=0.5");
    const bool observe = trial % 2 == 0 || models.empty();
    Result outline = outline_of(every_axis(), std::vector<Value>(observe ? 1 : 0), models);
    ColumnList& columns = outline.columns;
    std::erase_if(columns.places, [&](auto) { return random() % 60 >= trial; });
    Rows rows(6);
    for (auto& row : rows) {
      for (std::size_t c = 0; c < columns.size(); ++c) {
        const Value count = random() >> (trial + 3);
        row.push_back(random() % 7 == 0    ? Value()
                      : columns[c].integer ? count
                                           : Value(double{count}));
      }
    }
    if (observe) outline.observed = rows[0];
    rows.erase(rows.begin());
    const Result result = summarise(outline, rows);
    Result restored = report::parse_stored(report::stored_json(result));
    restored.network = result.network;
    ASSERT_EQ(to_table(restored), to_table(result));
    ASSERT_EQ(to_json(restored), to_json(result));
    std::istringstream lines(to_table(result));
    for (std::string line; std::getline(lines, line);) {
      ASSERT_LE(report::width_of(line), 100U) << lines.str();
    }
  }
}

}  // namespace
}  // namespace nullnet::testing
