// A statistic that runs on the host gets each sample, with its own streams, on every kind of
// worker.
#include <gtest/gtest.h>

#include <set>

#include "host/engine/worker.hpp"
#include "host/support/platform.hpp"
#include "kernels/cpu/device.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

const Statistic random_end{.name = "random_end", .element = Element::count};

Pass plan(Planning& planning) {
  const Output output = planning.output(random_end);
  return {.on_host = [=](const reference::Sample& sample, Row& row) {
    const u64 word = sample.streams.of(0, Purpose::removal).word(0);
    row.set(output, sample.graph.edges[below(word, sample.graph.edges.size())].target);
  }};
}

TEST(HostStatistics, AreTheSameFromEveryWorkerAndBatch) {
  const Network network = random_network(Kind::directed, 30, 0.2, 1);
  Plan graphs = plan_of(network.graph);
  graphs.steps.emplace_back(ChainStep{.name = "degree", .sweeps = 2});
  const std::vector<Definition> own{{{&random_end}, plan}};
  const Selection selection({.names = {"random_end"}, .plans = {&graphs}, .definitions = &own}, {});
  const Job job{graphs, selection, 1, false};
  const auto cpu = device_worker(open_cpu(Simd::baseline, 2, usable_memory()));
  const Array values = cpu->run(job, 0, 20).values.at(0);
  EXPECT_EQ(values, reference_worker()->run(job, 0, 20).values.at(0));
  EXPECT_EQ(values.at(13), cpu->run(job, 13, 1).values.at(0).at(0));
  EXPECT_GT(std::set(values.counts.begin(), values.counts.end()).size(), 5U);
}

}  // namespace
}  // namespace nullnet::test
