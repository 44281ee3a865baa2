// The reference path: every model and statistic once more, as short, slow, textbook code that
// shares only the random streams and the plan with the kernels. It exists to check them.
#pragma once

#include <vector>

#include "host/plan/plan.hpp"
#include "host/reference/statistics.hpp"
#include "kernels/device/stop.hpp"
#include "kernels/rewire/connectivity_tests.hpp"

namespace nullnet::reference {

struct Sample {
  Graph graph;
  u64 erased = 0;
  Streams streams{};              ///< For statistics that draw; this is their graph 0.
  bool is_network = false;        ///< As in Plan.
  std::vector<double> weights{};  ///< One for each of graph.edges, if the plan has any.
};

Sample draw(const Plan& plan, u64 seed, u64 index);

/// Makes this thread's long loops throw Stopped once `stop` is set.
void watch(const Stop* stop);

/// The numbers below `count`, ordered by a random word each.
std::vector<u32> shuffled(u32 count, Stream stream, u32 round = 0);

/// How `connected` treats a graph whose nodes from `span` on are isolated.
ConnectivityTests connectivity_tests_for(const Graph& graph, u32 span);

}  // namespace nullnet::reference
