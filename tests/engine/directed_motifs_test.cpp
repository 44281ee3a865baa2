// The triad and four-node censuses of directed graphs: known answers, and agreement of the
// reference path, the CPU and CUDA on graphs of many densities.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "host/engine/verify.hpp"
#include "host/support/platform.hpp"
#include "kernels/cpu/device.hpp"
#include "kernels/measure/tetrad_classes.hpp"
#include "nullnet/read.hpp"
#include "tests/support/cuda.hpp"
#include "tests/support/graphs.hpp"

namespace nullnet::test {
namespace {

using Counts = std::map<std::string, Value>;

/// The classes that occur, by their names within the group.
Counts occurring(const Network& network, const std::string& group) {
  Counts counts;
  for (const auto& [name, count] : measured(network, {group})) {
    if (count != 0) counts[name.substr(group.size() + 1)] = count;
  }
  return counts;
}

/// The graph whose arcs are the bits of an mfinder id.
Network with_id(u32 id, u32 nodes) {
  Edges arcs;
  for (u32 bit = 0; bit < nodes * nodes; ++bit) {
    if ((id >> bit & 1) != 0) arcs.push_back({bit / nodes, bit % nodes});
  }
  return directed(arcs, nodes);
}

Network complete_digraph(u32 nodes) { return random_network(Kind::directed, nodes, 1, 0); }

/// A sparse graph in which the first `hubs` nodes are linked, in any way, to most of the others.
Network with_hubs(u32 nodes, u32 hubs, u32 seed) {
  Edges arcs = random_network(Kind::directed, nodes, 1.5 / nodes, seed).graph.edges;
  std::mt19937 random(seed);
  for (u32 hub = 0; hub < hubs; ++hub) {
    for (u32 v = hub + 1; v < nodes; ++v) {
      const u32 link = random() % 16 == 0 ? 0 : 1 + random() % 3;
      if ((link & link_out) != 0) arcs.push_back({hub, v});
      if ((link & link_in) != 0) arcs.push_back({v, hub});
    }
  }
  return directed(arcs, nodes);
}

/// On CUDA if the parameter is true.
class DirectedCensus : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    if (GetParam()) {
      NULLNET_NEEDS_CUDA();
    }
  }

  /// Against the reference path: on one thread and in parts on several, or in blocks of some
  /// widths.
  static void expect_agreement(const Network& network, const std::vector<u32>& widths) {
    const Trial trial({"", network, "", {"triads", "dmotif4"}});
    const Batch expected = trial.run(*reference_worker(), 1);
    const auto difference = [&](std::unique_ptr<Device> device) {
      return trial.difference(expected, trial.run(*device_worker(std::move(device)), 1), 0);
    };
    if (GetParam()) {
      for (u32 lanes : widths) {
        EXPECT_EQ(difference(open_gpu({.lanes = lanes, .use_shared = lanes == warp_lanes})), "")
            << lanes << " lanes";
      }
    } else {
      EXPECT_EQ(difference(open_cpu(Simd::baseline, 1, usable_memory())), "");
      EXPECT_EQ(difference(open_cpu(simd_levels().back(), 3, usable_memory())), "");
    }
  }
};

INSTANTIATE_TEST_SUITE_P(, DirectedCensus, testing::Bool(),
                         [](const auto& info) { return info.param ? "Cuda" : "Cpu"; });

std::vector<Column> columns_of(const std::string& group) {
  const Study study({directed({{0, 1}}), {}, true}, seeded(1, {group}));
  std::vector<Column> columns(study.outline().columns.size());
  for (std::size_t c = 0; c < columns.size(); ++c) columns[c] = study.outline().columns[c];
  return columns;
}

TEST(DirectedMotifs, EachTriadIsTheOneThatItsLabelNames) {
  const std::vector<Column> columns = columns_of("triads");
  ASSERT_EQ(columns.size(), 13);
  for (const Column& column : columns) {
    const u32 id = std::stoi(column.label.substr(column.label.find("(id ") + 4));
    EXPECT_EQ(occurring(with_id(id, 3), "triads"), (Counts{{column.name.substr(7), 1}}));
  }
  EXPECT_EQ(occurring(directed({{0, 1}, {1, 2}, {0, 2}}), "triads"), (Counts{{"030T", 1}}));
  EXPECT_EQ(occurring(directed({{0, 1}, {1, 0}, {2, 1}}), "triads"), (Counts{{"111D", 1}}));
}

TEST(DirectedMotifs, EachTetradIsTheOneThatItsIdSpells) {
  const std::vector<Column> columns = columns_of("dmotif4");
  ASSERT_EQ(columns.size(), 199);
  for (const Column& column : columns) {
    const std::string id = column.name.substr(8);
    EXPECT_EQ(occurring(with_id(std::stoi(id), 4), "dmotif4"), (Counts{{id, 1}}));
  }
}

TEST(DirectedMotifs, PlainNamesFitTheirArcs) {
  const std::vector<Column> columns = columns_of("dmotif4");
  const std::map<std::string, Edges> named{
      {"bi-fan", {{0, 2}, {0, 3}, {1, 2}, {1, 3}}},
      {"bi-parallel", {{0, 1}, {0, 2}, {1, 3}, {2, 3}}},
      {"four-cycle", {{0, 1}, {1, 2}, {2, 3}, {3, 0}}},
      {"chain", {{0, 1}, {1, 2}, {2, 3}}},
      {"three-way fan-out", {{0, 1}, {0, 2}, {0, 3}}},
      {"three-way fan-in", {{1, 0}, {2, 0}, {3, 0}}},
      {"two-output feed-forward loop", {{0, 1}, {0, 2}, {1, 2}, {0, 3}, {1, 3}}},
      {"two-input feed-forward loop", {{0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}},
      {"clique", complete_digraph(4).graph.edges}};
  for (const auto& [label, arcs] : named) {
    const auto column = std::ranges::find(columns, label, &Column::label);
    ASSERT_NE(column, columns.end()) << label;
    EXPECT_EQ(measured(directed(arcs), {column->name}).at(column->name), 1) << label;
  }
}

TEST_P(DirectedCensus, EmptyTinyAndCompleteGraphs) {
  for (const Network& network :
       {directed({}, 1), directed({}, 6), directed({{0, 1}}), directed({{0, 1}, {1, 0}}, 5)}) {
    EXPECT_EQ(occurring(network, "triads"), Counts{});
    EXPECT_EQ(occurring(network, "dmotif4"), Counts{});
    expect_agreement(network, {32});
  }
  for (u32 nodes : {3, 4, 20}) expect_agreement(complete_digraph(nodes), {32, 64});
  EXPECT_EQ(occurring(complete_digraph(140), "triads"), (Counts{{"300", 447580}}));
  EXPECT_EQ(occurring(complete_digraph(140), "dmotif4"), (Counts{{"31710", 15329615}}));
}

TEST_P(DirectedCensus, RandomGraphsOfEveryDensity) {
  for (u32 seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const double density = 0.03 + 0.1 * (seed % 10);
    expect_agreement(random_network(Kind::directed, 4 + seed * 7 % 23, density, seed),
                     {seed % 7 == 0 ? 128U : 32U});
  }
  expect_agreement(random_network(Kind::directed, 300, 0.01, 1), {32});
}

TEST_P(DirectedCensus, HubsWithMoreNeighboursThanLanes) {
  expect_agreement(with_hubs(42, 3, 1), {32, 512});
  expect_agreement(with_hubs(80, 2, 2), {32, 64});
}

TEST_P(DirectedCensus, CliquesAmongMoreNodesThanAWordHasBits) {
  expect_agreement(random_network(Kind::directed, 68, 0.9, 3), {32, 128});
}

TEST(DirectedMotifs, StarsPass32BitsAndAreRefusedBeyond64) {
  Edges arcs;
  for (u32 leaf = 1; leaf <= 3000; ++leaf) arcs.push_back({0, leaf});
  EXPECT_EQ(occurring(directed(arcs), "dmotif4"), (Counts{{"14", 4495501000}}));

  // A real hub would need five million arcs.
  const Network star = directed(arcs);
  const Plan plan = plan_of(star.graph);
  const Selection selection({.names = {"dmotif4"}, .plans = {&plan}}, {});
  std::vector<u64> cells(selection.cells());
  cells[cells_in<RowHead> + tetrad_classes] = u64{6} << 32;
  Batch batch = selection.empty_batch(0);
  EXPECT_THROW(selection.decode(cells, plan, batch, 0), Error);
}

TEST(DirectedMotifs, UndirectedGraphsAreRefused) {
  for (const char* name : {"triads", "dmotif4"})
    EXPECT_THROW(measured(cycle(5), {name}), InputError);
}

/// The values are igraph's.
TEST(DirectedMotifs, TheWormsNeurons) {
  const std::string file = real_network("celegansneural.gml");
  if (file.empty()) GTEST_SKIP() << "NULLNET_NETWORKS is not set";
  const Network network = read_network(file);
  const Counts triads{{"021D", 7935}, {"021U", 17379}, {"021C", 13029}, {"111D", 2595},
                      {"111U", 2828}, {"030T", 1972},  {"030C", 72},    {"201", 315},
                      {"120D", 312},  {"120U", 542},   {"120C", 179},   {"210", 148},
                      {"300", 16}};
  EXPECT_EQ(occurring(network, "triads"), triads);
  const Counts tetrads = occurring(network, "dmotif4");
  EXPECT_EQ(tetrads.at("204"), 3184);
  EXPECT_EQ(tetrads.at("904"), 5110);
  EXPECT_EQ(tetrads.at("4740"), 118);
}

}  // namespace
}  // namespace nullnet::test
