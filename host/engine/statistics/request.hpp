// The graphs that statistics are asked of.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "host/plan/plan.hpp"
#include "nullnet/network.hpp"

namespace nullnet {

struct Definition;

struct Request {
  std::vector<std::string> names;    ///< As in Options::stats.
  const Network* network = nullptr;  ///< Null if there is none.
  std::vector<const Plan*> plans{};  ///< Of all that is measured: the network, the ensembles.
  bool compared = false;
  /// A name for each node, if all those graphs are on the network's nodes.
  std::function<std::vector<std::string>()> node_names{};
  const std::vector<Definition>* definitions = nullptr;  ///< In place of the registry, for tests.

  /// Whether some of the graphs are of this kind, and whether all are.
  bool some(Kind kind) const { return std::ranges::count(plans, kind, &Plan::kind) > 0; }
  bool all(Kind kind) const {
    return std::ranges::count(plans, kind, &Plan::kind) == std::ssize(plans);
  }

  /// Of the largest graphs.
  u32 nodes() const { return std::ranges::max(plans, {}, &Plan::nodes)->nodes; }
  double edges() const { return std::ranges::max(plans, {}, &Plan::typical_edges)->typical_edges; }
};

}  // namespace nullnet
