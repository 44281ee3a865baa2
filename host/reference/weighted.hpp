// The reference path's statistics of weights and signs. `weights` has one for each of graph.edges.
#pragma once

#include <array>
#include <vector>

#include "kernels/core/base.hpp"
#include "nullnet/graph.hpp"

namespace nullnet::reference {

using Weights = std::vector<double>;

std::vector<double> strengths(const Graph& graph, const Weights& weights);
/// Among the nodes of degree above `degree`.
double weighted_rich_club(const Graph& graph, const Weights& weights, u32 degree);
double weighted_nodf(const Graph& graph, const Weights& weights);

double onnela_clustering(const Graph& graph, const Weights& weights);
double barrat_clustering(const Graph& graph, const Weights& weights);
/// By their number of negative edges.
std::array<u64, 4> signed_triangles(const Graph& graph, const Weights& weights);

/// Over the ordered pairs of distinct nodes that have a path.
struct WeightedDistances {
  WeightedDistances(const Graph& graph, const Weights& lengths);
  double pairs = 0, sum = 0, sum_of_inverses = 0;
};

/// Over ordered pairs. Empty if the shortest paths cannot be counted.
std::vector<double> weighted_betweenness(const Graph& graph, const Weights& lengths,
                                         double tolerance);
double local_efficiency(const Graph& graph, const Weights& weights);

}  // namespace nullnet::reference
