#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "nullnet/graph.hpp"

namespace nullnet {

/// The entries of a correlation matrix off its diagonal, before the weaker ones were dropped.
struct Correlations {
  double mean = 0;
  double sd = 0;
  std::optional<double> threshold{};  ///< Unless they were cut to a density.
};

/// How a network was obtained from its source.
struct Reading {
  std::string format;  ///< Such as "edge list" or "GML"; empty for a graph built in memory.
  std::uint64_t self_loops_dropped = 0;
  std::uint64_t duplicates_merged = 0;
  std::vector<std::string> notes;  ///< Sentences for the user, such as where the weights came from.
  /// Those of the notes that say that an option, such as a density, could not be met.
  std::vector<std::string> warnings{};
  std::optional<Correlations> correlations{};  ///< If the source is a correlation matrix.
};

/// Something that is known about each node, such as its group or a coordinate.
struct Attribute {
  std::string name;
  std::vector<std::string> values;  ///< One for each node, as written; empty where it is missing.

  friend bool operator==(const Attribute&, const Attribute&) = default;
};

/// A user's network: a simple graph with sorted edges, and a label for each node.
struct Network {
  Graph graph;
  std::vector<std::string> labels;
  Reading reading;
  /// Empty, or one for each of graph.edges; NaN where an edge has none.
  std::vector<double> weights{};
  std::vector<Attribute> attributes{};  ///< Their names are distinct.
};

/// Makes a network of any list of edges: drops self-loops, merges repeats and counts both. A merged
/// edge has the largest of its weights. Without labels, nodes are labelled by their index. Throws
/// InputError if an edge names a node that does not exist or, in a bipartite graph, stays on one
/// side, or if the labels or weights are neither empty nor complete.
Network make_network(Graph graph, std::vector<std::string> labels = {},
                     std::vector<double> weights = {});

/// The attribute with this name. Throws InputError, listing the others, if there is none.
const Attribute& attribute_of(const Network& network, const std::string& name);

/// An attribute's values as numbers, with NaN for the missing ones. Empty if one of them is text,
/// or a code with leading zeros such as 007. TRUE and FALSE are 1 and 0.
std::vector<double> numbers_of(const Attribute& attribute);

/// The labels, made distinct: if a bipartite network's sides share one, all get "left:" or
/// "right:".
std::vector<std::string> distinct_names(const Network& network);

/// The largest (weakly) connected component, with its nodes in their former order, their
/// attributes and the weights of its edges.
Network largest_component(const Network& network);

}  // namespace nullnet
