// A run never holds the values of two functions under one name.
#include <random>

#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

class OwnStatistic : public Scratch {
 protected:
  OwnStatistic() { options.sweeps = 2; }

  void use(std::function<double(const Graph&)> function, const std::string& version = "") {
    options.custom = {{"own", std::move(function), version}};
  }

  static double span(const Graph& graph) {
    double sum = 0;
    for (const Edge& edge : graph.edges) sum += edge.target - edge.source;
    return sum;
  }

  std::string extension() {
    options.samples += 10;
    return refusal([&] { go(into("run", true)); });
  }

  std::string merger(const std::function<void(std::uint32_t)>& prepare) {
    for (const char* name : {"0", "1", "merged"}) fs::remove_all(folder / name);
    for (const std::uint32_t k : {0, 1}) {
      prepare(k);
      RunOptions shard = into(std::to_string(k));
      shard.shard = {k, 2};
      go(shard);
    }
    return refusal([&] { merge({folder / "0", folder / "1"}, into("merged")); });
  }

  const std::string nothing = refusal([] {});
};

TEST_F(OwnStatistic, MustGiveItsStoredValuesAgain) {
  double cap = 1e9;
  double largest = 0;
  use([&](const Graph& graph) { return std::min(span(graph), cap); });
  for (const Ensemble& ensemble : go(into("run")).ensembles) {
    largest = std::max(largest, ensemble.stats.back().max);
  }
  const std::string rows = text_of(folder / "run/samples.csv");
  cap = 1;
  EXPECT_TRUE(contains(extension(), "'own' now gives 1 for the network"));
  cap = largest - 1;
  EXPECT_TRUE(contains(extension(), "for sample"));
  EXPECT_EQ(text_of(folder / "run/samples.csv"), rows);

  use(span, "rewritten");
  EXPECT_EQ(extension(), nothing);
  go(into("whole"));
  EXPECT_TRUE(same_run(folder / "whole", folder / "run"));
}

TEST_F(OwnStatistic, ThatIsRandomGoesByItsVersion) {
  std::mt19937 random(1);
  const auto noisy = [&](const Graph& graph) { return span(graph) + (random() % 20 == 0); };
  use(noisy, "1");
  go(into("run"));
  EXPECT_EQ(extension(), nothing);
  use(noisy, "2");
  EXPECT_TRUE(contains(extension(), "it is random"));
}

TEST_F(OwnStatistic, MustBeTheSameInEveryShard) {
  question.observe = false;
  const auto scaled = [&](double by) { use([by](const Graph& g) { return by * span(g); }); };
  EXPECT_TRUE(contains(merger([&](std::uint32_t k) { scaled(1 + k); }), "'own' is another"));
  std::mt19937 random(1);
  EXPECT_EQ(merger([&](std::uint32_t) { use([&](const Graph&) { return random(); }); }), nothing);
  EXPECT_EQ(merger([&](std::uint32_t) { scaled(3); }), nothing);
  go(into("whole"));
  EXPECT_TRUE(same_run(folder / "whole", folder / "merged"));
}

}  // namespace
}  // namespace nullnet::testing
