// Statistics of degrees.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/reference/common.hpp"

namespace nullnet::reference {
namespace {

/// The degrees at the tail and the head of each arc, with an undirected edge as two arcs and a
/// bipartite one as an arc from left to right.
std::vector<std::pair<u32, u32>> end_degrees(const Graph& graph) {
  Adjacency out = successors(graph);
  if (graph.kind == Kind::bipartite) out.resize(graph.left);
  std::vector<u32> in(graph.nodes);
  for (const std::vector<u32>& row : out) {
    for (u32 v : row) ++in[v];
  }
  std::vector<std::pair<u32, u32>> pairs;
  for (const std::vector<u32>& row : out) {
    for (u32 v : row) pairs.emplace_back(row.size(), in[v]);
  }
  return pairs;
}

}  // namespace

std::vector<u32> undirected_degrees(const Graph& graph) {
  std::vector<u32> degrees;
  for (const std::vector<u32>& row : neighbours(graph)) degrees.push_back(row.size());
  return degrees;
}

Degrees::Degrees(const Graph& graph)
    : neighbours_(neighbours(graph)), sorted_(undirected_degrees(graph)), left_(graph.left) {
  std::ranges::sort(sorted_);
}

u32 Degrees::largest() const { return sorted_.back(); }
double Degrees::mean() const {
  return std::accumulate(sorted_.begin(), sorted_.end(), 0.0) / sorted_.size();
}
double Degrees::median() const {
  return (sorted_[sorted_.size() / 2] + sorted_[(sorted_.size() - 1) / 2]) / 2.0;
}

u32 Degrees::nodes_between(u32 low, u32 high) const {
  return std::ranges::upper_bound(sorted_, high) - std::ranges::lower_bound(sorted_, low);
}

double Degrees::mean_neighbour_degree(u32 low, u32 high, u32 side) const {
  double sum = 0;
  double count = 0;
  for (u32 u = 0; u < neighbours_.size(); ++u) {
    const std::vector<u32>& row = neighbours_[u];
    if (row.size() < low || row.size() > high || (left_ > 0 && (u >= left_) != (side == 1)))
      continue;
    for (u32 v : row) sum += neighbours_[v].size();
    count += row.size();
  }
  return count == 0 ? undefined : sum / count;
}

double Degrees::density_above(u32 degree) const {
  double nodes = 0;
  double on_left = 0;
  double ends = 0;
  for (u32 u = 0; u < neighbours_.size(); ++u) {
    if (neighbours_[u].size() <= degree) continue;
    ++nodes;
    on_left += u < left_;
    for (u32 v : neighbours_[u]) ends += neighbours_[v].size() > degree;
  }
  const double pairs = left_ > 0 ? on_left * (nodes - on_left) : nodes * (nodes - 1) / 2;
  return pairs == 0 ? undefined : ends / 2 / pairs;
}

double assortativity(const Graph& graph) {
  const auto pairs = end_degrees(graph);
  const i128 count = pairs.size();
  i128 sum_x = 0;
  i128 sum_y = 0;
  for (const auto& [x, y] : pairs) {
    sum_x += x;
    sum_y += y;
  }
  i128 xx = 0;
  i128 yy = 0;
  i128 xy = 0;
  for (const auto& [x, y] : pairs) {
    // A deviation times the count is a whole number, so a zero comes out exactly.
    xx += (x * count - sum_x) * x;
    yy += (y * count - sum_y) * y;
    xy += (x * count - sum_x) * y;
  }
  return xx == 0 || yy == 0 ? undefined : double(xy) / std::sqrt(double(xx) * double(yy));
}

std::vector<u64> correlation_profile(const Graph& graph, const std::vector<u32>& bin_starts) {
  const auto bin = [&](u32 degree) {
    return std::ranges::upper_bound(bin_starts, degree) - bin_starts.begin() - 1;
  };
  std::vector<u64> counts(bin_starts.size() * bin_starts.size());
  if (counts.empty()) return counts;
  for (const auto& [x, y] : end_degrees(graph)) ++counts[bin(x) * bin_starts.size() + bin(y)];
  return counts;
}

std::function<u32(Edge)> link_indicator(const Graph& graph) {
  return [out = successors(graph)](Edge pair) { return linked(out, pair.source, pair.target); };
}

std::function<u32(Edge)> shared_neighbours(const Graph& graph) {
  return [adjacency = neighbours(graph)](Edge pair) {
    return std::ranges::count_if(adjacency[pair.source],
                                 [&](u32 v) { return linked(adjacency, pair.target, v); });
  };
}

}  // namespace nullnet::reference
