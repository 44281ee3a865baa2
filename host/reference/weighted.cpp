#include "host/reference/weighted.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "host/reference/common.hpp"

namespace nullnet::reference {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

/// A sparse matrix, by rows.
using Matrix = std::vector<std::map<u32, double>>;

/// With `symmetric`, the matrix of arcs plus its transpose.
Matrix matrix_of(const Graph& graph, const Weights& values, bool symmetric = false) {
  Matrix matrix(graph.nodes);
  for (std::size_t e = 0; e < graph.edges.size(); ++e) {
    const auto [u, v] = graph.edges[e];
    matrix[u][v] += values[e];
    if (symmetric || graph.kind != Kind::directed) matrix[v][u] += values[e];
  }
  return matrix;
}

/// The cube roots of the weights over the largest.
Weights roots_of(Weights weights) {
  const double largest = weights.empty() ? 0 : std::ranges::max(weights);
  for (double& weight : weights) weight = std::cbrt(weight / largest);
  return weights;
}

/// Calls visit(ij, ih, jh) with the entries of each triangle i, j, h, in both orders of j and h.
template <class Visit>
void for_triangles_at(const Matrix& matrix, u32 i, Visit visit) {
  check_stop();
  for (const auto& [j, ij] : matrix[i]) {
    for (const auto& [h, ih] : matrix[i]) {
      if (matrix[j].contains(h)) visit(ij, ih, matrix[j].at(h));
    }
  }
}

/// The ordered pairs of a node's arcs that lead to different neighbours, from its row of counts.
double pairs_of_arcs(const std::map<u32, double>& arcs) {
  double sum = 0;
  double squares = 0;
  for (const auto& [neighbour, count] : arcs) {
    sum += count;
    squares += count * count;
  }
  return sum * sum - squares;
}

/// Dijkstra's method.
struct Search {
  Search(const Matrix& lengths, u32 source) : distance(lengths.size(), infinite) {
    check_stop();
    distance[source] = 0;
    for (std::set<std::pair<double, u32>> open{{0, source}}; !open.empty();) {
      const u32 u = open.extract(open.begin()).value().second;
      order.push_back(u);
      for (const auto& [v, length] : lengths[u]) {
        if (distance[u] + length >= distance[v]) continue;
        open.erase({distance[v], v});
        distance[v] = distance[u] + length;
        open.insert({distance[v], v});
      }
    }
  }

  std::vector<double> distance;
  std::vector<u32> order;  ///< The nodes that were reached, nearest first.
};

}  // namespace

std::vector<double> strengths(const Graph& graph, const Weights& weights) {
  std::vector<double> strength(graph.nodes);
  for (std::size_t e = 0; e < graph.edges.size(); ++e) {
    strength[graph.edges[e].source] += weights[e];
    strength[graph.edges[e].target] += weights[e];
  }
  return strength;
}

double weighted_rich_club(const Graph& graph, const Weights& weights, u32 degree) {
  const std::vector<u32> degrees = undirected_degrees(graph);
  Weights falling = weights;
  std::ranges::sort(falling, std::greater{});
  double within = 0;
  double heaviest = 0;
  std::size_t edges = 0;
  for (std::size_t e = 0; e < graph.edges.size(); ++e) {
    if (std::min(degrees[graph.edges[e].source], degrees[graph.edges[e].target]) <= degree)
      continue;
    within += weights[e];
    heaviest += falling[edges++];
  }
  return heaviest == 0 ? undefined : within / heaviest;
}

double weighted_nodf(const Graph& graph, const Weights& weights) {
  const Matrix matrix = matrix_of(graph, weights);
  double shares = 0;
  double pairs = 0;
  for (u32 i = 0; i < graph.nodes; ++i) {
    check_stop();
    for (u32 j = 0; j < graph.nodes; ++j) {
      if ((i < graph.left) != (j < graph.left)) continue;
      if (i < j) ++pairs;
      if (matrix[i].size() <= matrix[j].size()) continue;
      for (const auto& [shared, weight] : matrix[j]) {
        if (matrix[i].contains(shared) && matrix[i].at(shared) > weight) {
          shares += 1.0 / static_cast<double>(matrix[j].size());
        }
      }
    }
  }
  return pairs == 0 ? undefined : 100 * shares / pairs;
}

double onnela_clustering(const Graph& graph, const Weights& weights) {
  const Matrix roots = matrix_of(graph, roots_of(weights), true);
  const Matrix arcs = matrix_of(graph, Weights(weights.size(), 1), true);
  const double ways = graph.kind == Kind::directed ? 2 : 1;  // Of the third side.
  double sum = 0;
  for (u32 i = 0; i < graph.nodes; ++i) {
    const double most = ways * pairs_of_arcs(arcs[i]);
    for_triangles_at(roots, i, [&](double a, double b, double c) { sum += a * b * c / most; });
  }
  return sum / graph.nodes;
}

double barrat_clustering(const Graph& graph, const Weights& weights) {
  const Matrix matrix = matrix_of(graph, weights, true);
  const std::vector<double> strength = strengths(graph, weights);
  double sum = 0;
  for (u32 i = 0; i < graph.nodes; ++i) {
    const double most = strength[i] * (static_cast<double>(matrix[i].size()) - 1);
    for_triangles_at(matrix, i, [&](double a, double b, double) { sum += (a + b) / 2 / most; });
  }
  return sum / graph.nodes;
}

std::array<u64, 4> signed_triangles(const Graph& graph, const Weights& weights) {
  const Matrix matrix = matrix_of(graph, weights, true);
  std::array<u64, 4> counts{};
  for (u32 i = 0; i < graph.nodes; ++i) {
    for_triangles_at(matrix, i, [&](double a, double b, double c) {
      if (a != 0 && b != 0 && c != 0) ++counts.at(u32{a < 0} + u32{b < 0} + u32{c < 0});
    });
  }
  for (u64& count : counts) count /= 6;
  return counts;
}

WeightedDistances::WeightedDistances(const Graph& graph, const Weights& lengths) {
  const Matrix matrix = matrix_of(graph, lengths);
  for (u32 source = 0; source < graph.nodes; ++source) {
    const Search search(matrix, source);
    for (const u32 v : search.order) {
      if (v == source) continue;
      ++pairs;
      sum += search.distance[v];
      sum_of_inverses += search.distance[v] == 0 ? infinite : 1 / search.distance[v];
    }
  }
}

std::vector<double> weighted_betweenness(const Graph& graph, const Weights& lengths,
                                         double tolerance) {
  const Matrix matrix = matrix_of(graph, lengths);
  std::vector<double> score(graph.nodes);
  for (u32 source = 0; source < graph.nodes; ++source) {
    const Search search(matrix, source);
    const std::vector<double>& distance = search.distance;
    Adjacency next(graph.nodes);
    std::vector<double> paths(graph.nodes);
    paths[source] = 1;
    for (const u32 u : search.order) {
      if (paths[u] == 0 || paths[u] == infinite) return {};
      for (const auto& [v, length] : matrix[u]) {
        if (distance[u] < distance[v] && distance[u] + length < distance[v] * (1 + tolerance)) {
          next[u].push_back(v);
          paths[v] += paths[u];
        }
      }
    }
    std::vector<double> dependency(graph.nodes);
    for (auto u = search.order.rbegin(); *u != source; ++u) {
      for (const u32 v : next[*u]) dependency[*u] += paths[*u] / paths[v] * (1 + dependency[v]);
      score[*u] += dependency[*u];
    }
  }
  return score;
}

double local_efficiency(const Graph& graph, const Weights& weights) {
  const Weights roots = roots_of(weights);
  const Matrix matrix = matrix_of(graph, roots);
  const Matrix ties = matrix_of(graph, roots, true);
  const Matrix arcs = matrix_of(graph, Weights(weights.size(), 1), true);
  double sum = 0;
  for (u32 i = 0; i < graph.nodes; ++i) {
    Matrix among(graph.nodes);
    for (const auto& [j, tie] : ties[i]) {
      for (const auto& [h, root] : matrix[j]) {
        if (ties[i].contains(h)) among[j][h] = 1 / root;
      }
    }
    const double most = pairs_of_arcs(arcs[i]);
    for (const auto& [j, tie] : ties[i]) {
      const Search search(among, j);
      for (const u32 h : search.order) {
        if (h != j) sum += tie * ties[i].at(h) / search.distance[h] / most;
      }
    }
  }
  return sum / graph.nodes;
}

}  // namespace nullnet::reference
