// What the rules of a chain read of a whole graph.
#pragma once

#include <tuple>

#include "host/reference/reference.hpp"

namespace nullnet::reference {

/// Each node's degree as a tail and as a head: its out- and in-degree, or its degree twice.
std::array<std::vector<u32>, 2> end_degrees(const Graph& graph);

/// Of the first `span` nodes.
DegreeShape degree_shape(const Graph& graph, u32 span);

/// Whether a component has fewer edges than nodes. Isolated nodes do not count.
bool has_a_tree(const Graph& graph);

/// The number of edges by partition, by pair of groups and, under `mutual`, by whether they are
/// half of a mutual pair.
using BlockCounts = std::map<std::tuple<u32, Edge, bool>, u32>;
BlockCounts block_counts(const Graph& graph, const ChainStep& step);

/// The triads that are triangles.
std::vector<i64> closed_triad_counts(const Graph& graph);

/// `start` has the same degrees, and the profile that is wanted.
i64 energy(const Bias& bias, const Graph& start, const Graph& graph);

}  // namespace nullnet::reference
