// The reference path's statistics.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "kernels/core/random.hpp"
#include "nullnet/graph.hpp"
#include "nullnet/values.hpp"

namespace nullnet::reference {

// Degrees. All but assortativity and the profile take a directed graph as undirected.

std::vector<u32> undirected_degrees(const Graph& graph);

class Degrees {
 public:
  explicit Degrees(const Graph& graph);
  u32 largest() const;
  double mean() const;
  double median() const;
  u32 nodes_between(u32 low, u32 high) const;
  /// `side` is 1 for the right side of a bipartite graph, else 0.
  double mean_neighbour_degree(u32 low, u32 high, u32 side) const;
  double density_above(u32 degree) const;

 private:
  std::vector<std::vector<u32>> neighbours_;
  std::vector<u32> sorted_;
  u32 left_;
};

double assortativity(const Graph& graph);
std::vector<u64> correlation_profile(const Graph& graph, const std::vector<u32>& bin_starts);

/// 1 for a pair that is linked, else 0.
std::function<u32(Edge)> link_indicator(const Graph& graph);

/// The number of neighbours that a pair has in common, ignoring directions.
std::function<u32(Edge)> shared_neighbours(const Graph& graph);

// Subgraphs.

struct Triangles {
  explicit Triangles(const Graph& graph);
  std::vector<u64> at, degree;
  u64 count = 0;
  double transitivity = 0, clustering = 0;
};

/// Star, path, paw, cycle, diamond, clique.
std::array<u64, 6> four_node_motifs(const Graph& graph);

/// 021D, 021U, 021C, 111D, 111U, 030T, 030C, 201, 120D, 120U, 120C, 210, 300.
std::array<u64, 13> triad_census(const Graph& graph);

/// By mfinder id, for the classes that occur.
std::map<u32, u64> directed_four_node_motifs(const Graph& graph);

// Paths.

std::vector<u32> component_sizes(const Graph& graph);

struct Distances {
  explicit Distances(const Graph& graph);
  u32 diameter = 0;
  double mean = 0, efficiency = 0, reachable = 0;
};

double hierarchy(const Graph& graph);
std::vector<double> betweenness(const Graph& graph);

// Removals.

std::vector<u32> removal_by_degree(const Graph& graph, bool recompute);
/// The order of this number, among the random ones that the stream gives.
std::vector<u32> random_removal(u32 nodes, Stream stream, u32 number);
/// The largest component after 0, 1, ... removals.
std::vector<u32> giant_sizes(const Graph& graph, const std::vector<u32>& order);
Value attack_in_order(const Graph& graph, const std::vector<u32>& order);
Value attack_by_betweenness(const Graph& graph, bool recompute);

}  // namespace nullnet::reference
