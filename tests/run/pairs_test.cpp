// The sums of a statistic of pairs are the same however a run is cut up.
#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

class Pairs : public Scratch {
 protected:
  Pairs() { options.stats = {"triangles", "edge_probability", "cooccurrence"}; }

  static std::string pairs_of(const Result& result) {
    std::ostringstream text;
    write_pairs(text, result);
    return text.str();
  }

  /// Stops the run once it has so many samples.
  void interrupt(const std::string& name, std::uint64_t samples) const {
    RunOptions run_options = into(name);
    run_options.on_progress = [&](std::uint64_t done, std::uint64_t) {
      if (done >= samples) throw Error("stopped");
    };
    EXPECT_THROW(go(run_options), Error);
  }
};

TEST_F(Pairs, ReadBackAndMergeFromShards) {
  const std::string expected = pairs_of(go(into("whole")));
  EXPECT_EQ(pairs_of(RunDirectory(folder / "whole").summarise()), expected);
  std::vector<fs::path> shards;
  for (std::uint32_t index = 0; index < 3; ++index) {
    RunOptions shard = into("shard" + std::to_string(index));
    shard.shard = {index, 3};
    EXPECT_NE(pairs_of(go(shard)), expected);
    shards.push_back(shard.directory);
  }
  EXPECT_EQ(pairs_of(merge(shards, into("merged"))), expected);
  EXPECT_TRUE(same_run(folder / "whole", folder / "merged"));
}

TEST_F(Pairs, SurviveAnInterruptionAnExtensionAndALowerTarget) {
  go(into("whole"));
  options.samples = 20;
  go(into("extended"));
  options.samples = 1000;
  interrupt("stopped", 1);
  interrupt("lowered", 1100);
  options.samples = 60;
  for (const char* name : {"extended", "stopped", "lowered"}) {
    go(into(name, true));
    EXPECT_TRUE(same_run(folder / "whole", folder / name)) << name;
  }
}

TEST_F(Pairs, AreCheckedForDamage) {
  go(into("run"));
  std::fstream(folder / "run" / "pairs.2.1.sum.npy").seekp(200).put('x');
  EXPECT_TRUE(
      contains(refusal([&] { RunDirectory(folder / "run").summarise(); }), "pairs.2.1.sum.npy"));
}

TEST_F(Scratch, StoresTheNetworksWeightsAndAttributes) {
  Network& network = *question.network;
  network.weights.assign(network.graph.edges.size(), 0.1);
  network.attributes = {{"kind", network.labels}};
  go(into("run"));
  const Network stored = *RunDirectory(folder / "run").outline().network;
  EXPECT_EQ(stored.weights, network.weights);
  EXPECT_EQ(stored.attributes, network.attributes);
  network.weights[3] = 0.2;
  EXPECT_TRUE(contains(refusal([&] { go(into("run", true)); }), "weights"));
}

}  // namespace
}  // namespace nullnet::testing
