// What the kernel benchmarks run: a workload for each generator, step and statistic.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kernels/core/base.hpp"
#include "nullnet/network.hpp"

namespace nullnet::bench {

struct Workload {
  std::string name;  ///< Such as "step/degree/1000", which ends in the number of nodes.
  u32 nodes;
  std::string start;  ///< The generator of the graph that the model starts from, if it needs one.
  std::string model;
  std::string statistic;
  u32 sweeps;
  bool main;  ///< Most jobs spend their time here, so it runs at more sizes and launch shapes.
};

/// With weights, which only the models and statistics that need them will read.
Network start_network(const Workload& workload);

/// Writes the files that some models read into `folder`. Throws Error if the library has a
/// generator or step with no workload.
std::vector<Workload> workloads(u32 nodes, const std::filesystem::path& folder);

}  // namespace nullnet::bench
